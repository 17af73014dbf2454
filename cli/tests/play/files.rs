//! `--record` and `--vcd`, and what is refused before the game starts.

use std::fs;

use tempfile::TempDir;

use crate::pty::Pty;
use crate::{ANSWERS, PROGRAM, names_in, replayed, tttm};

/// Returns what was said on standard error.
fn play(folder: &TempDir, args: &str, input: &str, status: i32) -> String {
    let mut play = tttm(folder.path(), &format!("play {args}"));
    let ended = play.write_stdin(input).assert().code(status);
    assert_eq!(ended.get_output().stdout.is_empty(), status != 0);
    String::from_utf8_lossy(&ended.get_output().stderr).into()
}

#[test]
fn a_recording_replaces_a_file_only_when_asked() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.toml");
    fs::write(&path, "precious").unwrap();
    let args = format!("{ANSWERS} --record game.toml");
    assert!(play(&folder, &args, "0\n", 2).contains("game.toml exists; --force"));
    assert!(play(&folder, "--record game.toml --force", "", 0).contains("No game"));
    assert_eq!(fs::read_to_string(path).unwrap(), "precious");

    play(&folder, &format!("{args} --force"), "0\n", 0);
    assert!(replayed(folder.path(), "game.toml").contains("user = 0"));
}

#[test]
fn reset_ends_the_recording() {
    let folder = TempDir::new().unwrap();
    let args = format!("{ANSWERS} --record game.toml");
    assert!(play(&folder, &args, "0\n!\ng\ny\n2\n8\n", 0).contains("up to RESET"));
    let game = replayed(folder.path(), "game.toml");
    assert!(game.contains("user = 0") && !game.contains("user = 8"));
}

#[test]
fn the_recording_is_on_disk_while_the_game_goes_on() {
    let folder = TempDir::new().unwrap();
    let args = format!("{ANSWERS} --record game.toml");
    let mut pty = Pty::play(PROGRAM, folder.path(), &args);
    pty.see("● Your turn").send("0").see("I play 4");
    pty.send("i").see("Inspector");
    assert!(replayed(folder.path(), "game.toml").contains("user = 0"));
}

#[test]
fn the_waveform_holds_the_game_through_any_front_end() {
    let folder = TempDir::new().unwrap();
    for io in ["panel", "console", "matrix", "trainer"] {
        play(
            &folder,
            &format!("{ANSWERS} --io {io} --vcd {io}.vcd"),
            "0\n",
            0,
        );
        let vcd = fs::read_to_string(folder.path().join(format!("{io}.vcd"))).unwrap();
        assert!(vcd.contains("\nsPlaceMachine ") && vcd.contains("\nscentre "));
    }
    assert_eq!(names_in(folder.path()).len(), 8);
}

#[test]
fn bad_options_are_refused_before_the_game_and_leave_nothing() {
    let folder = TempDir::new().unwrap();
    for (args, cause) in [
        ("--record missing/game.toml", "cannot write missing"),
        (
            "--record game.toml --vcd missing/game.vcd",
            "cannot write missing",
        ),
        ("--record . --force", "is a folder"),
        ("--record game --vcd ./game", "a file each"),
        ("--minutes 0", "from 1 to 9"),
        ("--symbol blue", "green"),
        ("--minute-cycles 1", "cannot hold a minute"),
        ("--opponent pic --order 0,1,2,3,4,5,6,7,8", "takes no order"),
    ] {
        let said = play(&folder, args, "r\n", 2);
        assert!(said.contains(cause), "{args}: {said}");
    }
    assert!(names_in(folder.path()).is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_for_one_file_does_not_cost_the_other() {
    let folder = TempDir::new().unwrap();
    let mut play = tttm(folder.path(), &format!("play {ANSWERS} --record game.toml"));
    let ended = play
        .args(["--vcd", "/dev/full"])
        .write_stdin("0\n")
        .assert()
        .code(2);
    let said = String::from_utf8_lossy(&ended.get_output().stderr);
    assert!(said.contains("cannot write /dev/full"), "{said}");
    replayed(folder.path(), "game.toml");
}

#[test]
fn a_backup_made_during_the_game_is_reported_after_it() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.toml"), "precious").unwrap();
    let args = format!("{ANSWERS} --record game.toml --force");
    let mut pty = Pty::play(PROGRAM, folder.path(), &args);
    pty.see("● Your turn").send("0").see("I play 4");
    pty.send("q").ends_with(0).see("backup game.toml.1.bak");
    assert_eq!(names_in(folder.path()), ["game.toml", "game.toml.1.bak"]);
}
