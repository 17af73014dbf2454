use std::path::Path;

use wellen::VarType;

use crate::{DRAW, Workdir};

/// Checks that a VCD has only the types of IEEE 1364.
pub fn assert_standard(vcd: &Path) {
    let wave = wellen::simple::read(vcd).unwrap();
    let hierarchy = wave.hierarchy();
    let types: Vec<_> = (hierarchy.all_vars().map(|it| hierarchy[it].var_type())).collect();
    let is_standard = |it: &VarType| {
        matches!(
            it,
            VarType::Wire | VarType::Reg | VarType::Integer | VarType::Event
        )
    };
    assert!(types.len() > 48 && types.iter().all(is_standard), "{vcd:?}");
}

#[test]
fn with_no_screen_it_prints_the_paths() {
    let workdir = Workdir::new();
    for name in ["8", "fork-guard", "08-Fork-Guard"] {
        let ran = workdir.run(&["wave", name], 0);
        assert!(ran.out.contains("08-fork-guard.vcd\n") && ran.out.ends_with(".gtkw\n"));
    }
    assert_eq!(
        workdir.list("waves"),
        ["08-fork-guard.gtkw", "08-fork-guard.vcd"]
    );
    assert!(
        workdir
            .run(&["wave", "19"], 2)
            .err
            .contains("neither a file nor a built-in game")
    );
}

#[test]
fn a_failing_game_and_a_missing_viewer_still_give_the_files() {
    let workdir = Workdir::new();
    workdir.write("mine.toml", DRAW.replace("'draw'", "'user'"));
    workdir.run(&["wave", "mine.toml", "--out", "."], 1);
    assert_eq!(workdir.list("."), ["mine.gtkw", "mine.toml", "mine.vcd"]);

    let ran = workdir.run(&["wave", "3", "--viewer", "no-such-viewer"], 2);
    assert!(ran.err.contains("no-such-viewer is not installed"));
    assert_eq!(workdir.list("waves"), ["03-block.gtkw", "03-block.vcd"]);
}

#[test]
fn a_turn_can_be_chosen_unless_the_layout_is_the_users() {
    let workdir = Workdir::new();
    let ran = workdir.run(&["wave", "block", "--turn", "5"], 0);
    assert!(ran.out.contains("It opens on turn 5: the user plays 7.\n"));
    for turn in ["0", "6"] {
        let ran = workdir.run(&["wave", "block", "--turn", turn], 2);
        assert!(ran.err.contains("03-block has 5"), "{}", ran.err);
    }
    workdir.write("waves/03-block.gtkw", "[*] mine\n");
    let ran = workdir.run(&["wave", "block", "--turn", "1"], 0);
    assert!(ran.err.contains("was kept") && !ran.out.contains("It opens"));
}

#[test]
fn each_simulation_writes_a_standard_vcd_when_asked() {
    let workdir = Workdir::new();
    for (command, status, vcd) in [
        ("wave 3", 0, "waves/03-block.vcd"),
        ("replay 6 --vcd waves", 0, "waves/06-corner.vcd"),
        ("play --plain --vcd live.vcd", 0, "live.vcd"),
        (
            "verify --soak 10000000 --seed 42 --opponent original",
            1,
            "waves/soak-original-42.vcd",
        ),
    ] {
        let args: Vec<_> = command.split(' ').chain(["--standard-vcd"]).collect();
        workdir.run(&args, status);
        assert_standard(&workdir.path(vcd));
    }
    assert!(
        workdir
            .run(&["replay", "--standard-vcd"], 2)
            .err
            .contains("--vcd")
    );
}

#[cfg(unix)]
#[test]
fn gtkwave_gets_the_layout_and_other_viewers_the_waveform_alone() {
    let workdir = Workdir::new();
    workdir.write("-x; y.toml", DRAW);
    std::os::unix::fs::symlink("/bin/echo", workdir.path("gtkwave")).unwrap();
    let given = |viewer| {
        let ran = workdir.run(&["wave", "./-x; y.toml", "--out=-w", "--viewer", viewer], 0);
        ran.out.lines().last().unwrap().to_owned()
    };
    assert_eq!(given("./gtkwave"), "./-w/-x; y.vcd ./-w/-x; y.gtkw");
    assert_eq!(given("echo"), "./-w/-x; y.vcd");
}
