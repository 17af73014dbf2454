//! `tttm export`, judged by FuseSoC.

use std::process::Command;

use crate::Home;

/// Whether the target ran well, and what it printed.
fn fusesoc(home: &Home, args: &[&str]) -> (bool, String) {
    let mut fusesoc = Command::new("fusesoc");
    fusesoc
        .current_dir(home.path(""))
        .env("XDG_CACHE_HOME", home.path("cache"));
    let output = fusesoc
        .args(["--cores-root", "my core", "run"])
        .args(args)
        .arg("tttm")
        .output();
    let output = output.expect("fusesoc is installed");
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.success(), printed)
}

#[test]
fn the_sim_target_plays_the_18_games() {
    let home = Home::with_real_tools();
    home.expect("export my~core", 0, &["tttm.core"]);
    assert_eq!(home.list("my core"), "boards sim tttm.core tttm.v");
    let boards = home.expect("boards", 0, &[]).lines().count() - 1;
    assert_eq!(home.list("my core/boards").split(' ').count(), boards);
    assert_eq!(
        home.list("my core/boards/ulx3s-45f-console"),
        "tttm.lpf tttm.v wiring.txt"
    );
    assert_eq!(home.read("my core/tttm.v"), home.expect("verilog", 0, &[]));

    let (passed, printed) = fusesoc(&home, &["--target", "sim"]);
    assert!(
        passed && printed.contains("PASS: all 18 games"),
        "{printed}"
    );
    assert!(!printed.contains("deprecated"), "{printed}");
    for target in [
        "icestick-console",
        "ulx3s-85f-console",
        "tang-nano-9k-console",
        "basys3-trainer",
    ] {
        let (ready, printed) = fusesoc(&home, &["--setup", "--target", target]);
        assert!(ready && !printed.contains("deprecated"), "{printed}");
    }
}

#[test]
fn the_sim_target_fails_on_the_1997_rules() {
    let home = Home::with_real_tools();
    let export = "export my~core --opponent original --board icebreaker --io matrix";
    home.expect(export, 0, &["the moves of `expert`"]);
    assert_eq!(home.list("my core/boards"), "icebreaker-matrix");
    let (passed, printed) = fusesoc(&home, &["--target", "sim"]);
    assert!(
        !passed && printed.contains("FAIL  08-fork-guard"),
        "{printed}"
    );
}

#[test]
fn the_name_of_a_file_is_not_made_into_a_folder() {
    let home = Home::with_no_tools();
    for name in ["a.v", "A.SV", "-"] {
        home.expect(
            &format!("export {name}"),
            2,
            &["whole folder", "tttm verilog -o"],
        );
    }
    assert_eq!(home.list(""), "");
}
