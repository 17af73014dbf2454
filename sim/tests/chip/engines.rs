//! The compiled engine against rust-hdl's, on the chip.

use tttm_engine::assert_lock_step;
use tttm_hdl::Opponent;
use tttm_sim::soak::Stimulus;
use tttm_sim::{EngineKind, Keep};

use crate::{chip, chip_with_minute};

#[test]
fn the_engines_agree_on_every_signal_for_every_opponent() {
    for (seed, opponent) in (0..).zip(Opponent::all()) {
        let mut stimulus = Stimulus::new(seed, 0);
        let inputs = (0..4000).map(|_| {
            stimulus.advance();
            stimulus.lane(0)
        });
        assert_lock_step(&chip_with_minute(opponent.name(), 20), inputs);
    }
}

#[test]
fn a_snapshot_goes_its_own_way() {
    let design = chip("expert");
    let [enter, q1] = ["pb_enter", "led_q1"].map(|name| design.signal(name).unwrap());
    for kind in [EngineKind::Compiled, EngineKind::RustHdl] {
        let mut engine = design.engine(kind, Keep::Pins).unwrap();
        engine.run(4);
        let mut copy = engine.snapshot();
        engine.set(enter, 1);
        engine.step();
        copy.step();
        assert_eq!((engine.read(q1), copy.read(q1)), (0, 1));
    }
}

#[test]
fn an_unknown_signal_is_named() {
    let error = chip("expert").signal("led_q5").unwrap_err();
    assert_eq!(error.to_string(), "the design has no signal `led_q5`");
}
