//! Every possible game, against the counts of the contract.

use std::sync::atomic::{AtomicU64, Ordering};

use tttm_hdl::Opponent;
use tttm_sim::replay::replay;
use tttm_sim::verify::{ModeReport, PROGRESS_STEPS, Verification, verify};
use tttm_sim::{Design, EngineKind, Keep};
use tttm_testgames::Sitting;

use crate::chip;

fn verified(design: &Design) -> Verification {
    verify(design, EngineKind::Compiled, &|_| ()).unwrap()
}

fn counts(report: &ModeReport) -> [[u64; 3]; 2] {
    [report.user_first, report.machine_first].map(|tally| [tally.wins, tally.draws, tally.losses])
}

fn corners_first() -> Design {
    let priority = Opponent::named("priority").unwrap();
    let opponent = priority.with_order(&[0, 2, 6, 8, 4, 1, 3, 5, 7]).unwrap();
    Design::chip(&opponent, chip("expert").minute())
}

#[test]
fn each_machine_has_the_contracts_counts() {
    for (design, expected) in [
        (chip("expert"), [[378, 79, 0], [72, 4, 0]]),
        (chip("compact"), [[378, 79, 0], [72, 4, 0]]),
        (chip("original"), [[378, 70, 9], [72, 4, 0]]),
        (chip("priority"), [[350, 127, 12], [80, 14, 0]]),
        (corners_first(), [[408, 139, 46], [85, 10, 2]]),
        (chip("pic"), [[564, 194, 6], [348, 36, 0]]),
    ] {
        let found = verified(&design);
        assert_eq!(counts(&found.expert), expected);
        assert_eq!(found.losses.len() as u64, expected[0][2] + expected[1][2]);
        assert_eq!(found.passed(), found.losses.is_empty());
        assert_eq!(found.coverage.unwrap().visited.len(), 28);
        assert_eq!(
            counts(&found.beginner.unwrap()),
            [[315, 38, 184], [73, 8, 13]]
        );
    }
}

#[test]
fn two_people_can_play_255168_games_from_either_start() {
    let found = verified(&chip("human"));
    let expected = [[77_904, 46_080, 131_184], [131_184, 46_080, 77_904]];
    assert_eq!(counts(&found.expert), expected);
    assert!(found.passed() && found.beginner.is_none());
}

#[test]
fn the_expert_is_optimal_in_all_379_positions_and_the_original_is_not() {
    let expert = verified(&chip("expert")).expert;
    assert_eq!((expert.optimal_moves, expert.moves), (379, 379));
    assert_eq!((expert.rules.len(), expert.rules["win"]), (7, 378 + 72));
    let original = verified(&chip("original"));
    assert!(original.expert.optimal_moves < original.expert.moves);
    assert_eq!(original.losses[0].to_string(), "U4 M0 U8 M1 U2 M5 U6");
}

#[test]
fn progress_adds_up() {
    let done = AtomicU64::new(0);
    let progress = |steps| _ = done.fetch_add(steps, Ordering::Relaxed);
    verify(&chip("pic"), EngineKind::Compiled, &progress).unwrap();
    assert_eq!(done.into_inner(), PROGRESS_STEPS);
}

#[test]
fn each_loss_replays_as_a_test_game() {
    for design in [chip("original"), chip("pic"), corners_first()] {
        for loss in verified(&design).losses {
            let text = loss.as_loss(design.opponent().unwrap()).to_toml();
            let sitting = Sitting::parse(text.as_bytes()).unwrap();
            assert_eq!(
                sitting.order.is_some(),
                design.opponent().unwrap().order().is_some()
            );
            let engine = design.engine(EngineKind::Compiled, Keep::Pins).unwrap();
            let failure = replay(&design, engine, &sitting, &|_| ()).unwrap().failure;
            assert!(failure.is_none(), "{text}{failure:?}");
        }
    }
}

#[test]
fn a_chip_that_breaks_a_rule_gets_a_verdict() {
    let square = "datapath.decision.opponent.io.square";
    for (path, value, cause) in [
        (square, 0, "places no mark"),
        (square, 0b11, "more than one square"),
        (
            "datapath.decision.opponent.io.done",
            0,
            "the controller is in Decide",
        ),
        (
            "controller.status.game_finished",
            0,
            "but the board does not show that result",
        ),
        ("controller.status.user_time_is_up", 0, "no forfeit"),
        ("controller.control.count_result", 0, "is in expert mode"),
        ("controller.control.more_time", 1, "time_set is"),
    ] {
        let found = verified(&chip("expert").with_stuck_signal(path, value).unwrap());
        assert!(!found.passed());
        let fault = found.fault.unwrap();
        assert!(fault.cause.contains(cause), "{path}: {}", fault.cause);
    }
}
