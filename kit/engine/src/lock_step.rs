//! Holds the compiled engines to rust-hdl's own simulator.

use tttm_netlist::Role;

use crate::{Circuit, EngineKind, Keep};

/// Runs both engines on one word of input a cycle, dealt to the pins from the lowest bit up.
///
/// # Panics
/// If any signal ever differs.
pub fn assert_lock_step(design: &Circuit, inputs: impl Iterator<Item = u64>) {
    let mut reference = design.engine(EngineKind::RustHdl, Keep::All).unwrap();
    let mut all = design.engine(EngineKind::Compiled, Keep::All).unwrap();
    let mut pins = design.engine(EngineKind::Compiled, Keep::Pins).unwrap();
    let signals: Vec<_> = design.signals().iter().map(|signal| signal.id).collect();
    let mut expected = vec![0; signals.len()];
    for (cycle, mut word) in inputs.enumerate() {
        for pin in design.pins(Role::Input) {
            for engine in [&mut reference, &mut all, &mut pins] {
                engine.set(pin.id, word);
            }
            word >>= pin.width;
        }
        reference.read_many(&signals, &mut expected);
        for (signal, &expected) in design.signals().iter().zip(&expected) {
            let path = &signal.path;
            assert_eq!(all.read(signal.id), expected, "{path} on cycle {cycle}");
            // Reading settles the logic, so some cycles must go unread.
            if signal.is_pin(Role::Output) && cycle % 3 == 0 {
                assert_eq!(
                    pins.read(signal.id),
                    expected,
                    "pin {path} on cycle {cycle}"
                );
            }
        }
        for engine in [&mut reference, &mut all, &mut pins] {
            engine.step();
        }
    }
}
