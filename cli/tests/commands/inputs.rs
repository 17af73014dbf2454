//! Nothing that the command line names is skipped or misread in silence.

use std::fs::File;

use crate::{DRAW, Ran, Workdir};

#[test]
fn a_game_saved_by_notepad_is_played_and_near_misses_are_named() {
    let workdir = Workdir::new();
    for name in ["a.toml.txt", "b.txt", "c.toml.rtf", "d.toml.1.bak"] {
        workdir.write(name, DRAW);
    }
    workdir.write("notes.txt", "about my games");
    let ran = workdir.run(&["replay", "."], 0);
    assert_eq!(ran.out, "pass  a  Caf\u{e9} draw\n1 passed, 0 failed\n");
    assert_eq!(ran.err.lines().count(), 2, "{ran:?}");
    assert!(ran.err.contains("b.txt") && ran.err.contains("c.toml.rtf"));
}

#[test]
fn other_toml_is_skipped_with_a_note_but_a_broken_game_is_an_error() {
    let workdir = Workdir::new();
    workdir.write(
        "Cargo.toml",
        "[package]\nname = 'game'\n[[bin]]\nname = 'a'",
    );
    workdir.write("board.toml", "title = 'Mine'\nfpga = 'hx1k'");
    assert!(workdir.run(&["replay", "."], 2).err.contains("holds no"));
    workdir.write("a.toml", DRAW);
    let ran = workdir.run(&["replay", "."], 0);
    assert!(ran.err.contains("Cargo.toml") && ran.err.contains("board.toml"));
    workdir.run(&["replay", "Cargo.toml"], 2);
    for broken in [
        "",
        "title = 'a'",
        "[[gmae]]\nturns = []",
        "symbol = 'red'",
        "[[game",
    ] {
        workdir.write("b.toml", broken);
        assert!(
            workdir
                .run(&["replay", "."], 2)
                .out
                .ends_with("1 not run\n")
        );
    }
}

#[cfg(unix)]
#[test]
fn linked_folders_are_searched_once_each() {
    let workdir = Workdir::new();
    workdir.write("games/a.toml", DRAW);
    workdir.write("far/b.toml", DRAW);
    workdir.write("unrelated.toml", DRAW);
    for (link, target) in [
        ("games/far", "../far"),
        ("games/far-again", "../far"),
        ("games/gone", "../gone"),
        ("games/up", ".."),
        ("games/.#a.toml", "an editor's lock"),
        ("far/back", "../games"),
    ] {
        std::os::unix::fs::symlink(target, workdir.path(link)).unwrap();
    }
    let ran = workdir.run(&["replay", "games"], 0);
    assert!(ran.out.ends_with("2 passed, 0 failed\n"), "{ran:?}");
    assert_eq!(ran.err.matches("skipped").count(), 4, "{ran:?}");
}

#[test]
fn a_recording_goes_from_standard_output_to_standard_input() {
    let workdir = Workdir::new();
    let feed = |args: &[&str], input: &str| {
        workdir.write("input", input);
        let input = File::open(workdir.path("input")).unwrap();
        Ran::of(workdir.command(args).stdin(input)).out
    };
    let game = feed(&["play", "--record", "-"], "r\ny\n1\n\n0\n");
    let out = feed(&["replay", "-"], &game);
    assert!(out.starts_with("pass  stdin"), "{game}{out}");
    assert_eq!(workdir.list("."), ["input"]);
}

#[test]
fn a_slip_is_answered_with_its_cure() {
    let workdir = Workdir::new();
    workdir.write("chip.v", "module tttm; endmodule");
    workdir.write("chip.vhd", "entity tttm is end;");
    workdir.write("a.toml.txt", DRAW);
    for (line, cure) in [
        ("replay 19", "numbered 1 to 18"),
        ("wave 19", "numbered 1 to 18"),
        ("replay chip.v", "`tttm check chip.v`"),
        ("wave chip.vhd", "`--design chip.vhd`"),
        ("check -", "not standard input"),
        ("check chip.v --csv - --junit -", "cannot share standard"),
        ("check chip.v --csv - --json", "cannot share standard"),
        ("replay --junit - --json", "cannot share standard"),
        ("play --record - --vcd -", "cannot share standard"),
        ("verilog --testbench -", "cannot share standard"),
        ("replay a.toml", "there is a.toml.txt"),
        ("replay --minute-cycles 100,000", "write 100000,"),
        ("play --minute-cycles 100.000", "write 100000,"),
        ("verify --soak 100,000", "write 100000,"),
        ("prove --time-limit 1,000", "write 1000,"),
        ("verilog --clock-hz 12,000,000", "write 12000000,"),
        ("export --clock-hz 12,000,000", "write 12000000,"),
        ("verilog --clock-hz 1,5", "a whole number"),
        ("verilog --clock-hz 1.25e1", "a whole number"),
        ("verilog --clock-hz 1e30", "a whole number"),
    ] {
        let ran = workdir.run(&line.split(' ').collect::<Vec<_>>(), 2);
        assert!(ran.err.contains(cure), "{line}: {ran:?}");
    }
}

#[test]
fn a_number_may_be_written_as_in_toml() {
    let workdir = Workdir::new();
    let verilog = |hz| workdir.run(&["verilog", "--clock-hz", hz], 0).out;
    let plain = verilog("12500000");
    for hz in ["12_500_000", "12.5e6", "125E5"] {
        assert_eq!(verilog(hz), plain);
    }
}
