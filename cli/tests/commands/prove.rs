//! `tttm prove`.

use std::fs;

use tttm_testgames::model::{Position, Strategy};
use tttm_testgames::{Outcome, Side, Square};

use crate::Workdir;

/// The manual shows these runs, but they are too slow to be run a second time for its sake.
fn assert_in_manual(output: &str) {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/proofs.md");
    let page = fs::read_to_string(page).unwrap().replace('\r', "");
    assert!(page.contains(output), "docs/proofs.md lacks:\n{output}");
}

#[test]
fn every_property_of_the_expert_is_proved() {
    let workdir = Workdir::new();
    let ran = workdir.run(&["prove", "--time-limit", "900"], 0);
    assert!(ran.out.ends_with("17 proved, 0 failed, 0 unknown\n"));
    assert_in_manual(&ran.out);
    assert!(workdir.list(".").is_empty());
}

#[test]
fn it_finds_a_loss_of_the_original_rules_that_the_model_confirms() {
    let workdir = Workdir::new();
    let ran = workdir.run(
        &[
            "prove",
            "never-lost",
            "--opponent",
            "original",
            "--standard-vcd",
        ],
        1,
    );
    assert!(ran.out.starts_with("FAILS    never-lost"), "{}", ran.out);
    assert!(!ran.out.contains("stand-ins"), "{}", ran.out);
    // Each release of the tools finds a game of its own.
    let lines = ran.out.split_inclusive('\n').take(4);
    (lines.filter(|line| !line.contains("game: "))).for_each(assert_in_manual);

    let (_, rest) = ran.out.split_once("game: ").unwrap();
    let mut position = Position::default();
    for word in rest.lines().next().unwrap().split(' ') {
        let square: Square = word[1..].parse().unwrap();
        assert_eq!((position.outcome(), position.at(square)), (None, None));
        let mut side = Side::User;
        if word.starts_with('M') {
            assert_eq!(Strategy::Original.choices(position)[0].0, square);
            side = Side::Machine;
        }
        position = position.with(square, side);
    }
    assert_eq!(position.outcome(), Some(Outcome::User));

    crate::wave::assert_standard(&workdir.path("waves/original-never-lost.vcd"));
    let waveform = fs::read_to_string(workdir.path("waves/original-never-lost.vcd")).unwrap();
    assert!(waveform.contains(" pb_enter ") && waveform.contains(" chip.sq4 "));
}

#[test]
fn a_proof_that_runs_out_of_time_is_unknown() {
    let ran = Workdir::new().run(&["prove", "clock", "--time-limit", "0"], 3);
    assert!(ran.out.starts_with("unknown  clock"), "{}", ran.out);
    assert!(ran.out.ends_with("0 proved, 0 failed, 1 unknown\n"));
}

#[test]
fn a_property_that_does_not_apply_is_refused() {
    let ran = Workdir::new().run(&["prove", "never-lost", "--opponent", "human"], 2);
    assert!(ran.err.contains("`never-lost` does not apply to `human`"));
}

#[test]
fn a_missing_prover_is_named() {
    let workdir = Workdir::new();
    let ran = crate::Ran::of(workdir.command(&["prove"]).env("PATH", workdir.path("")));
    assert_eq!(ran.status, Some(2));
    assert!(
        ran.err.contains("yosys-abc is not installed"),
        "{}",
        ran.err
    );
    assert!(!ran.err.contains("--install"), "that build cannot prove");
}
