//! How good are the checks? Breaks the core in 200 seeded ways, and counts what they catch.
//!
//!     cargo run --release -p tttm-synth --example mutants [SEED]
//!
//! It needs yosys and Icarus Verilog, and fails if the checks catch less than 97%.

mod mutants;

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::time::Duration;

use tttm_synth::prove::{Answer, PROPERTIES, Prover, Step};

use mutants::{Mutants, Result};

const MUTANTS: usize = 200;
const TARGET_PERCENT: f64 = 97.0;
const LIMIT: Duration = Duration::from_secs(300);

/// The proofs about the opponent alone, and about the rest.
/// `netlist` is left out: it would only say that a mutant is not the original.
const OF_OPPONENT: &[&str] = &["rules", "answers", "never-lost"];
const OF_THE_REST: &[&str] = &[
    "squares",
    "one-lamp",
    "digits",
    "timer",
    "reset",
    "lamps-return",
    "marks",
    "results",
    "mode",
    "turns",
    "clock",
    "fair-play",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Equivalent,
    CaughtBy(&'static str),
    Survived,
}

fn main() -> Result<ExitCode> {
    ctrlc::set_handler(tttm_support::interrupt::request)?;
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    let mutants = Mutants::new(MUTANTS, seed)?;

    let fates = tttm_support::parallel::map(0..=MUTANTS, |number| -> Result<Fate> {
        let fate = fate(&mutants, number)?;
        // Number 0 has no mutation. If a check fails on that, nothing that it catches counts.
        if number == 0 && fate != Fate::Survived {
            return Err(format!("the core itself was {fate:?}").into());
        }
        eprintln!("{number:3}/{MUTANTS} {fate:?}");
        Ok(fate)
    })?;

    let mut tally = BTreeMap::<Fate, usize>::new();
    for (number, &fate) in fates.iter().enumerate().skip(1) {
        *tally.entry(fate).or_default() += 1;
        if fate == Fate::Survived {
            println!("Survivor {number}: {}", mutants.mutation(number));
        }
    }
    for (fate, count) in &tally {
        match fate {
            Fate::Equivalent => println!("{count:3} proved equivalent, and set aside"),
            Fate::CaughtBy(check) => println!("{count:3} caught by {check}"),
            Fate::Survived => println!("{count:3} survived"),
        }
    }
    let count = |fate| tally.get(&fate).copied().unwrap_or(0);
    let rest = MUTANTS - count(Fate::Equivalent);
    let caught = rest - count(Fate::Survived);
    let percent = 100.0 * caught as f64 / rest as f64;
    println!("Caught {caught} of {rest}: {percent:.1}%");
    Ok(ExitCode::from(u8::from(percent < TARGET_PERCENT)))
}

/// The games go before the search for equivalence, since a mutant that fails one is not equivalent.
fn fate(mutants: &Mutants, number: usize) -> Result<Fate> {
    if !mutants.passes_the_games(number)? {
        return Ok(Fate::CaughtBy("the 18 games"));
    }
    let Some(subject) = mutants.subject(number)? else {
        return Ok(Fate::CaughtBy("the proofs' rule of one clock"));
    };
    if number != 0 && mutants.is_equivalent(number)? {
        return Ok(Fate::Equivalent);
    }
    let names = match mutants.is_in_opponent(number) {
        _ if number == 0 => &[OF_OPPONENT, OF_THE_REST].concat(),
        true => OF_OPPONENT,
        false => OF_THE_REST,
    };
    let prover = Prover::new(&subject, LIMIT)?;
    for &name in names {
        let property = PROPERTIES.iter().find(|property| property.name == name);
        if prover.ask(property.ok_or(name)?, Step::Proof)? == Answer::Fails {
            return Ok(Fate::CaughtBy(name));
        }
    }
    Ok(Fate::Survived)
}
