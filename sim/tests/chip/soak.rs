//! The soak test passes on the chip, and each of its checks fails on a broken one.

use std::num::NonZero;

use tttm_netlist::Role;
use tttm_sim::Design;
use tttm_sim::soak::{MINUTE_CYCLES, Property, Soak, Soaked, Stimulus};
use tttm_sim::verify::Log;
use tttm_sim::waveform::Files;
use tttm_sim::{EngineKind, Keep};

use crate::chip_with_minute;
use crate::waveform::changes;

fn chip(opponent: &str) -> Design {
    chip_with_minute(opponent, MINUTE_CYCLES)
}

fn soak(design: &Design, seed: u64, threads: usize) -> Soaked {
    let threads = NonZero::new(threads).unwrap();
    let soak = Soak::new(design, seed).unwrap();
    soak.run(20_000_000, threads, &|_| ()).unwrap()
}

#[test]
fn the_expert_and_two_people_finish_games_and_break_nothing() {
    for opponent in ["expert", "human"] {
        let soaked = soak(&chip(opponent), 1, 2);
        assert_eq!((soaked.failure, soaked.cycles), (None, 20_000_000));
        assert!(soaked.games > 50_000, "{soaked:?}");
    }
}

#[test]
fn the_result_follows_the_seed_and_not_the_threads() {
    let expert = chip("expert");
    assert_eq!(soak(&expert, 7, 1), soak(&expert, 7, 3));
    assert_ne!(soak(&expert, 7, 1), soak(&expert, 8, 1));
    let original = chip("original");
    assert_eq!(soak(&original, 7, 1).failure, soak(&original, 7, 3).failure);
}

#[test]
fn each_check_fails_on_a_broken_design() {
    for (path, value, property) in [
        ("sq5", 0b11, Property::OneColour),
        (
            "datapath.decision.opponent.io.square",
            1 << 4,
            Property::MarksStay,
        ),
        ("controller.control.machine_turn", 1, Property::TakeTurns),
        ("controller.status.game_finished", 0, Property::PlayEnds),
        ("led_q4", 1, Property::OneLamp),
        ("time_left", 10, Property::Digits),
        ("time_set", 12, Property::Digits),
        (
            "datapath.decision.opponent.io.beginner",
            1,
            Property::NeverLoses,
        ),
    ] {
        let broken = chip("expert").with_stuck_signal(path, value).unwrap();
        let failure = soak(&broken, 1, 2).failure;
        assert_eq!(
            failure.map(|failure| failure.property),
            Some(property),
            "{path}"
        );
    }
}

#[test]
fn a_failures_waveform_ends_in_the_failure() {
    let design = chip("original");
    let failure = soak(&design, 3, 2).failure.unwrap();
    let folder = tempfile::tempdir().unwrap();
    let files = Files::at(&folder.path().join("loss.vcd"));
    Soak::new(&design, 3)
        .unwrap()
        .record(failure, &files)
        .unwrap();

    let changes = changes(&files.vcd);
    let rising_edge = (2 * failure.cycle - 1) * 41_667;
    let mut lamp = changes["tttm.led_you_won"].iter();
    assert!(lamp.any(|change| *change == (rising_edge, "1".into())));
    assert_eq!(
        changes["tttm.datapath.mode_master.mode"].last().unwrap().1,
        "Expert"
    );
}

#[test]
fn the_stimulus_takes_every_transition_and_reaches_both_time_limits() {
    let design = chip("expert");
    let log = Log::new(&design).unwrap();
    let mut engine = log.watch(design.engine(EngineKind::Compiled, Keep::Pins).unwrap());
    let time_set = design.signal("time_set").unwrap();
    let mut stimulus = Stimulus::new(1, 0);
    let mut limits = [false; 10];
    for _ in 0..1_000_000 {
        stimulus.advance();
        let mut word = stimulus.lane(5);
        for pin in design.pins(Role::Input) {
            engine.set(pin.id, word);
            word >>= pin.width;
        }
        engine.step();
        limits[engine.read(time_set) as usize] = true;
    }
    let coverage = log.coverage(&design);
    assert_eq!(coverage.unvisited, [""; 0]);
    assert_eq!(coverage.untaken, Some(vec![]));
    assert!(limits[1] && limits[9]);
    assert!(
        coverage
            .transitions
            .contains(&("Decide".into(), "Reset".into()))
    );
}
