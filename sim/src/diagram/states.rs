//! Finds the controller's transitions in the formula for its next state.

use std::collections::BTreeSet;

use tttm_netlist::BlockInfo;
use tttm_netlist::Formulas;
use tttm_netlist::Word;

use super::Condition;
use crate::{Design, Error, SignalId};

/// A state's truth table has a row for each combination of the signals that it reads.
const MOST_SIGNALS: usize = 12;

/// A change of state. A state's code is its value in an engine, and its place in `states`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transition {
    /// The code of the state before the clock edge.
    pub from: u64,
    /// The code of the state after it.
    pub to: u64,
    /// When it is taken, unless there is a reset.
    pub condition: Condition,
}

/// The controller as built for one opponent.
#[derive(Clone, Debug)]
pub struct StateMachine {
    /// The name of each state.
    pub states: Vec<String>,
    /// The code of the state in which it starts.
    pub start: u64,
    /// What sends it there from any state.
    pub reset: Condition,
    /// Every other change from a state that can be reached. When none applies, the state stays.
    pub transitions: Vec<Transition>,
}

/// The arrows of the state diagram: every change of state other than by a reset.
pub fn transitions(design: &Design) -> Result<Vec<Transition>, Error> {
    Ok(StateMachine::of(design)?.transitions)
}

impl StateMachine {
    /// Reads it from the chip in `design`.
    pub fn of(design: &Design) -> Result<Self, Error> {
        let state = &design[design.require_probes()?.state];
        let owns_state = |block: &BlockInfo| block.children.contains(&state.block);
        let controller = design.blocks().iter().position(owns_state).unwrap_or(0);
        let mut formulas = Formulas::of(design.hierarchy(), controller)?;
        let registers = registers(design, controller, &formulas);
        let next = registers.iter().find(|(q, _)| *q == state.id);
        let (_, mut next) = *next.ok_or_else(|| Error::NoSuchSignal(state.path.clone()))?;

        // A flip-flop that this opponent has no use for never leaves its first value.
        for &(q, d) in &registers {
            let first = [(q, design[q].initial)];
            if formulas.value(d, &first) == Some(first[0].1) {
                next = formulas.given(next, &first);
            }
        }

        // A level that alone decides the next state is a reset.
        let mut resets = Vec::new();
        for signal in formulas.reads(next) {
            for level in [false, true] {
                let next_state = formulas.value(next, &[(signal, level.into())]);
                if design[signal].width == 1 && next_state == Some(state.initial) {
                    resets.push(vec![(signal, level)]);
                    next = formulas.given(next, &[(signal, (!level).into())]);
                }
            }
        }

        let mut transitions = Vec::new();
        let (mut reached, mut pending) = (BTreeSet::from([state.initial]), vec![state.initial]);
        while let Some(from) = pending.pop() {
            let next = formulas.given(next, &[(state.id, from)]);
            let exits = exits(design, &mut formulas, from, next).ok_or_else(|| Error::Hardware {
                block: design.blocks()[controller].path.clone(),
                cause: format!(
                    "state {} cannot be drawn: it may test only single bits, {MOST_SIGNALS} at most",
                    state.labels[from as usize]
                ),
            })?;
            let targets = exits.iter().map(|exit| exit.to);
            pending.extend(targets.filter(|&to| reached.insert(to)));
            transitions.extend(exits);
        }
        transitions.sort_by_key(|transition| (transition.from, transition.to));
        Ok(Self {
            states: state.labels.clone(),
            start: state.initial,
            reset: Condition(resets),
            transitions,
        })
    }

    /// The name of the state with this code.
    pub fn name(&self, code: u64) -> &str {
        &self.states[code as usize]
    }

    /// The transitions out of the state with this code.
    pub fn exits(&self, code: u64) -> impl Iterator<Item = &Transition> {
        self.transitions.iter().filter(move |way| way.from == code)
    }
}

/// The output of each flip-flop in a block, with the formula for its input.
fn registers(design: &Design, block: usize, formulas: &Formulas) -> Vec<(SignalId, Word)> {
    let children = design.blocks()[block].children.iter();
    let flip_flops = children.filter(|&&child| design.blocks()[child].is_flip_flop());
    let register = |&child: &usize| {
        let port = |name| (design.hierarchy().signals_of(child)).find(|port| port.name == name);
        Some((port("q")?.id, *formulas.driven.get(&port("d")?.id)?))
    };
    flip_flops.filter_map(register).collect()
}

/// The ways out of state `from`, whose formula for the next state is `next`.
fn exits(
    design: &Design,
    formulas: &mut Formulas,
    from: u64,
    next: Word,
) -> Option<Vec<Transition>> {
    let signals = Vec::from_iter(formulas.reads(next));
    if signals.len() > MOST_SIGNALS || signals.iter().any(|&signal| design[signal].width > 1) {
        return None;
    }
    let target = |row: u64| {
        let levels = (0..).map(|bit| row >> bit & 1);
        let known: Vec<_> = signals.iter().copied().zip(levels).collect();
        formulas.value(next, &known)
    };
    let targets: Vec<_> = (0..1 << signals.len()).map(target).collect::<Option<_>>()?;
    let others = BTreeSet::from_iter(targets.iter().filter(|&&to| to != from));
    let transition = |&to| {
        let table: Vec<_> = targets.iter().map(|&target| target == to).collect();
        Transition {
            from,
            to,
            condition: Condition::from_table(&signals, &table),
        }
    };
    Some(others.into_iter().map(transition).collect())
}
