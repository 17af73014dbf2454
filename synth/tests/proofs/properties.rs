//! Other opponents, and chips whose Verilog has been spoiled.

use tttm_hdl::{Minute, Opponent};
use tttm_synth::prove::{Answer, Counterexample, Outcome, Prover, Step, Subject};

use crate::LIMIT;

fn subject(opponent: &Opponent) -> Subject {
    Subject::chip(opponent, Minute::at_clock_hz(12_000_000).unwrap()).unwrap()
}

/// The expert, with another value for the one wire that is assigned under this name.
fn spoiled(wire: &str, value: &str) -> Subject {
    edited(
        &format!("assign {wire} = [^;]*;"),
        &format!("assign {wire} = {value};"),
    )
}

fn edited(pattern: &str, replacement: &str) -> Subject {
    let pattern = regex::Regex::new(pattern).unwrap();
    let mut subject = subject(&Opponent::default());
    for text in [&mut subject.verilog, &mut subject.short_verilog] {
        assert_eq!(pattern.find_iter(text).count(), 1, "{pattern}");
        *text = pattern.replace(text, replacement).into();
    }
    subject
}

fn outcomes(subject: &Subject, names: &[&str]) -> Vec<(&'static str, Outcome)> {
    let prover = Prover::new(subject, LIMIT).unwrap();
    let mut plan = prover.plan(|property| names.contains(&property.name));
    plan.retain(|property| names.contains(&property.name));
    let outcomes = prover.prove(&plan, || ()).unwrap();
    plan.iter().map(|p| p.name).zip(outcomes).collect()
}

fn run_of(outcome: &Outcome) -> &Counterexample {
    match outcome {
        Outcome::Fails(run) => run,
        other => panic!("{other:?}"),
    }
}

#[test]
fn two_people_keep_every_property_that_is_not_about_the_machine() {
    let subject = subject(&Opponent::named("human").unwrap());
    let prover = Prover::new(&subject, LIMIT).unwrap();
    let plan = prover.plan(|_| true);
    assert_eq!(plan.len(), 11);
    for property in plan {
        let answer = prover.ask(property, Step::Proof).unwrap();
        assert_eq!(answer, Answer::Holds, "{}", property.name);
    }
}

#[test]
fn the_other_machines_answer_in_time_and_equal_their_netlists() {
    let priority = Opponent::named("priority").unwrap();
    let priority = priority.with_order(&[0, 2, 6, 8, 4, 1, 3, 5, 7]).unwrap();
    for opponent in [priority, Opponent::named("pic").unwrap()] {
        let subject = subject(&opponent);
        let prover = Prover::new(&subject, LIMIT).unwrap();
        for property in prover.plan(|p| ["answers", "netlist"].contains(&p.name)) {
            let answer = prover.ask(property, Step::Proof).unwrap();
            assert_eq!(answer, Answer::Holds, "{opponent:?}: {}", property.name);
        }
    }
}

#[test]
fn verilog_that_differs_from_the_rust_gets_a_waveform_of_both() {
    let subject = spoiled("lamps_q3", "up");
    let outcomes = outcomes(&subject, &["netlist"]);
    let run = run_of(&outcomes[0].1);
    assert_eq!(run.assertion, "the lamps agree");
    assert!(run.waveform.contains("simulated.led_q3") && run.waveform.contains("chip.led_q3"));
}

#[test]
fn a_fault_that_only_odd_register_values_show_is_replayed() {
    let subject = edited(
        r"(tttm_time_left time_left [^;]*\.clear\()",
        "${1}minutes_left < 10 && ",
    );
    let outcomes = outcomes(&subject, &["reset"]);
    assert_eq!(run_of(&outcomes[0].1).assertion, "all is cleared");
}

#[test]
fn a_property_is_not_proved_while_a_lemma_fails() {
    let mut subject = subject(&Opponent::default());
    subject.verilog = spoiled("minute_is_up", "!run").verilog;
    let outcomes = outcomes(&subject, &["one-lamp", "timer"]);
    assert_eq!(run_of(&outcomes[1].1).assertion, "the timer was running");
    assert!(
        matches!(&outcomes[0].1, Outcome::Unknown(why) if why == "it rests on the lemma `timer`"),
        "{:?}",
        outcomes[0]
    );
}

#[test]
fn a_property_whose_states_cannot_be_reached_is_not_proved() {
    let subject = spoiled("lamps_q3", "0");
    let outcomes = outcomes(&subject, &["one-lamp"]);
    assert!(
        matches!(&outcomes[0].1, Outcome::Unknown(why) if why.contains("never reached")),
        "{outcomes:?}"
    );
}
