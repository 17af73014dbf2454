//! Finds the controller's transitions and outputs in its formulas.

use std::collections::BTreeSet;

use tttm_netlist::{BlockInfo, Formulas, Role, Word};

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

/// A control signal or a lamp that a state switches on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// The code of the state.
    pub state: u64,
    /// The controller's port.
    pub signal: SignalId,
    /// When it is high in that state, unless there is a reset.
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
    /// What each state that can be reached switches on. All else is low.
    pub outputs: Vec<Output>,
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

        let mut known = Vec::new();

        // A flip-flop that this opponent has no use for never leaves its first value.
        for &(q, d) in &registers {
            let first = [(q, design[q].initial)];
            if formulas.value(d, &first) == Some(first[0].1) {
                known.extend(first);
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
                    known.push((signal, (!level).into()));
                    next = formulas.given(next, &known);
                }
            }
        }

        let is_port = |signal: SignalId| {
            design[signal].block == controller && design[signal].role == Role::Output
        };
        let driven = formulas.driven.iter().map(|(&port, &word)| (port, word));
        let ports: Vec<_> = driven.filter(|&(port, _)| is_port(port)).collect();

        let (mut transitions, mut outputs) = (Vec::new(), Vec::new());
        let (mut reached, mut pending) = (BTreeSet::from([state.initial]), vec![state.initial]);
        while let Some(from) = pending.pop() {
            let known = [&known[..], &[(state.id, from)]].concat();
            let too_hard = || Error::Hardware {
                block: design.blocks()[controller].path.clone(),
                cause: format!(
                    "state {} cannot be drawn: it may test only single bits, {MOST_SIGNALS} at most",
                    state.labels[from as usize]
                ),
            };
            let mut cases = |formula| {
                let formula = formulas.given(formula, &known);
                cases(design, &mut formulas, formula).ok_or_else(too_hard)
            };
            for (to, condition) in cases(next)?.into_iter().filter(|(to, _)| *to != from) {
                pending.extend(reached.insert(to).then_some(to));
                transitions.push(Transition {
                    from,
                    to,
                    condition,
                });
            }
            for &(signal, formula) in &ports {
                let high = cases(formula)?.into_iter().filter(|(level, _)| *level != 0);
                outputs.extend(high.map(|(_, condition)| Output {
                    state: from,
                    signal,
                    condition,
                }));
            }
        }
        transitions.sort_by_key(|transition| (transition.from, transition.to));
        Ok(Self {
            states: state.labels.clone(),
            start: state.initial,
            reset: Condition(resets),
            transitions,
            outputs,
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

/// Each value that `formula` can take, and when it does.
fn cases(design: &Design, formulas: &mut Formulas, formula: Word) -> Option<Vec<(u64, Condition)>> {
    let signals = Vec::from_iter(formulas.reads(formula));
    if signals.len() > MOST_SIGNALS || signals.iter().any(|&signal| design[signal].width > 1) {
        return None;
    }
    let value = |row: u64| {
        let levels = (0..).map(|bit| row >> bit & 1);
        let known: Vec<_> = signals.iter().copied().zip(levels).collect();
        formulas.value(formula, &known)
    };
    let values: Vec<_> = (0..1 << signals.len()).map(value).collect::<Option<_>>()?;
    let case = |&wanted: &u64| {
        let table: Vec<_> = values.iter().map(|&value| value == wanted).collect();
        (wanted, Condition::from_table(&signals, &table))
    };
    Some(BTreeSet::from_iter(&values).into_iter().map(case).collect())
}
