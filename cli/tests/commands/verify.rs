use serde_json::json;

use crate::Workdir;

#[test]
fn json_gives_the_counts_for_one_colour() {
    let json = Workdir::new().run(&["verify", "--json"], 0).json();
    let tally = |wins, draws, losses| json!({ "wins": wins, "draws": draws, "losses": losses });
    assert_eq!(json["user_first"], tally(378, 79, 0));
    assert_eq!(json["machine_first"], tally(72, 4, 0));
    assert_eq!(json["beginner"]["user_first"], tally(315, 38, 184));
    assert_eq!(json["beginner"]["machine_first"], tally(73, 8, 13));
}

#[test]
fn the_original_loses_and_each_loss_is_saved_once() {
    let workdir = Workdir::new();
    let ran = workdir.run(
        &[
            "verify",
            "--opponent",
            "original",
            "--save-losses",
            "my losses",
        ],
        1,
    );
    assert!(
        ran.out.contains("The shortest: U4 M0 U8 M1 U2 M5 U6"),
        "{ran:?}"
    );
    assert!(
        workdir
            .run(&["replay", "my losses"], 0)
            .out
            .ends_with("9 passed, 0 failed\n")
    );
    workdir.run(&["wave", "my losses/original-U4M0U8M1U2M5U6.toml"], 0);
    let mended = workdir.run(&["replay", "my losses", "--opponent", "expert"], 1);
    assert!(mended.out.ends_with("0 passed, 9 failed\n"));
}

#[test]
fn a_soak_passes_only_if_games_were_finished() {
    let workdir = Workdir::new();
    let json = workdir
        .run(&["verify", "--soak", "1280000", "--json"], 0)
        .json();
    assert_eq!(json["cycles"], 1_280_000);
    assert!(json["games"].as_u64().unwrap() > 1000);
    for cycles in ["0", "1000"] {
        assert!(
            workdir
                .run(&["verify", "--soak", cycles], 1)
                .out
                .contains("no game was finished")
        );
    }
    workdir.run(&["verify", "--seed", "2"], 2);
}

#[test]
fn a_failed_soak_gives_its_seed_and_a_waveform() {
    let workdir = Workdir::new();
    let args = [
        "verify",
        "--soak",
        "100000000",
        "--seed",
        "42",
        "--opponent",
        "original",
    ];
    let out = workdir.run(&args, 1).out;
    assert!(
        out.contains("the expert never loses") && out.contains("--seed 42"),
        "{out}"
    );
    assert_eq!(
        workdir.list("waves"),
        ["soak-original-42.gtkw", "soak-original-42.vcd"]
    );
}
