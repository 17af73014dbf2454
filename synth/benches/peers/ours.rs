//! The loop of `peer.cpp`, on our own engine.

use std::fs::File;
use std::num::NonZero;
use std::path::Path;
use std::time::Instant;

use tttm_netlist::Role;
use tttm_sim::soak::Soak;
use tttm_sim::{CLOCK_HZ, Design, Engine, EngineKind, Keep, SignalId};
use tttm_waveform::Recorder;

use crate::{Outcome, Run};

const OUTPUT_WIDTHS: [u32; 19] = [1, 1, 1, 1, 1, 1, 1, 1, 4, 4, 2, 2, 2, 2, 2, 2, 2, 2, 2];

pub fn run(design: &Design, stimulus: &[u16], cycles: u64) -> Outcome<Run> {
    let mut engine = design.compiled(Keep::Pins)?;
    let start = Instant::now();
    let hash = drive(design, &mut engine, stimulus, cycles);
    Ok(Run::since(start, hash))
}

pub fn run_on_rust_hdl(design: &Design, stimulus: &[u16], cycles: u64) -> Outcome<Run> {
    let mut engine = design.engine(EngineKind::RustHdl, Keep::Pins)?;
    let start = Instant::now();
    let hash = drive(design, &mut engine, stimulus, cycles);
    Ok(Run::since(start, hash))
}

pub fn record(design: &Design, stimulus: &[u16], cycles: u64, vcd: &Path) -> Outcome<Run> {
    let engine = design.compiled(Keep::All)?;
    let start = Instant::now();
    let mut recorder = Recorder::new(design, engine, File::create(vcd)?, "", CLOCK_HZ);
    let hash = drive(design, &mut recorder, stimulus, cycles);
    recorder.finish()?;
    Ok(Run::since(start, hash))
}

/// On one thread. Its outputs are checked, not hashed.
pub fn soak(design: &Design, cycles: u64) -> Outcome<f64> {
    let soak = Soak::new(design, 1)?;
    let start = Instant::now();
    let soaked = soak.run(cycles, NonZero::<usize>::MIN, &|_| ())?;
    assert!(soaked.failure.is_none() && soaked.games > 0);
    Ok(start.elapsed().as_secs_f64())
}

fn pins<const N: usize>(design: &Design, role: Role) -> [SignalId; N] {
    let pins: Vec<_> = design.pins(role).map(|pin| pin.id).collect();
    pins.try_into().expect("the chip has the contract's pins")
}

fn drive(design: &Design, engine: &mut impl Engine, stimulus: &[u16], cycles: u64) -> u64 {
    let inputs = pins::<5>(design, Role::Input);
    let outputs = pins::<19>(design, Role::Output);
    let mut values = [0; 19];
    let mut hash = 0_u64;
    for cycle in 0..cycles as usize {
        let word = u64::from(stimulus[cycle & (stimulus.len() - 1)]);
        for (bit, pin) in inputs.into_iter().enumerate() {
            engine.set(pin, word >> bit);
        }
        engine.read_many(&outputs, &mut values);
        let widths = values.iter().zip(OUTPUT_WIDTHS);
        let word = widths.fold(0, |word, (value, width)| word << width | value);
        hash = hash.wrapping_mul(1_000_003).wrapping_add(word);
        engine.step();
    }
    hash
}
