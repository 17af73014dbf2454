//! Finds a design's main state machine.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use tttm_netlist::{Netlist, Node, Op, Word, Words};

/// A state machine has at least this many states.
const FEWEST_STATES: usize = 6;
/// If they are numbered, it has at most this many.
const MOST_STATES: u64 = 64;
/// If each has a flip-flop of its own, it has at most this many.
const MOST_ONE_HOT: usize = 32;

/// The node of the main state, if the design has one.
pub fn find(netlist: &Netlist) -> Option<Word> {
    numbered(&netlist.words).or_else(|| one_hot(netlist))
}

/// The values that are worth code of their own. `None` stands for all the others.
pub fn values(words: &Words, state: Word) -> Vec<Option<u64>> {
    match words.reach(state) {
        reach @ ..MOST_STATES => (0..=reach).map(Some).collect(),
        reach => (0..=reach.ilog2())
            .map(|bit| Some(1 << bit))
            .chain([None])
            .collect(),
    }
}

/// The narrow value that is compared with the most constants.
fn numbered(words: &Words) -> Option<Word> {
    let mut comparisons: FxHashMap<Word, usize> = FxHashMap::default();
    for node in words.nodes() {
        let subject = match *node {
            Node::Binary(Op::Eq, subject, constant) if words.value(constant).is_some() => subject,
            // Most of a decoder has become tables by now.
            Node::Read(_, subject) if matches!(words[subject], Node::Register(_)) => subject,
            _ => continue,
        };
        if words.reach(subject) < MOST_STATES {
            *comparisons.entry(subject).or_default() += 1;
        }
    }
    let (state, count) = (comparisons.into_iter()).max_by_key(|&(word, count)| (count, word))?;
    (count >= FEWEST_STATES).then_some(state)
}

/// A register that is loaded with many constants, of which each is a single bit.
fn one_hot(netlist: &Netlist) -> Option<Word> {
    let words = &netlist.words;
    (0..words.nodes().len()).map(Word).find(|&word| {
        let Node::Register(index) = words[word] else {
            return false;
        };
        let register = &netlist.registers[index];
        let mut loaded = constants(words, register.next);
        // A reader may put 0 in branches that are never taken.
        loaded.retain(|value| *value != 0);
        register.width <= MOST_ONE_HOT
            && loaded.len() >= FEWEST_STATES
            && loaded.iter().all(|value| value.is_power_of_two())
    })
}

/// The constants among which a tree of muxes chooses.
fn constants(words: &Words, tree: Word) -> Vec<u64> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![tree]);
    while let Some(word) = pending.pop() {
        if let (true, Node::Mux(_, yes, no)) = (seen.insert(word), words[word]) {
            pending.extend([yes, no]);
        }
    }
    seen.into_iter()
        .filter_map(|word| words.value(word))
        .collect()
}

#[cfg(test)]
mod tests {
    use tttm_netlist::Register;

    use super::*;

    fn has_state(loaded: &[u64]) -> bool {
        let mut netlist = Netlist::default();
        let mut next = netlist.words.source(Node::Register(0), 8);
        for (input, value) in loaded.iter().enumerate() {
            let test = netlist.words.source(Node::Input(input), 1);
            let value = netlist.words.constant(*value);
            next = netlist.words.mux(test, value, next);
        }
        netlist.registers.push(Register {
            next,
            initial: 1,
            width: 8,
            owner: 0,
        });
        find(&netlist).is_some()
    }

    #[test]
    fn a_one_hot_state_may_also_be_loaded_with_zero() {
        assert!(has_state(&[1, 2, 4, 0, 8, 16, 32]));
        assert!(!has_state(&[1, 2, 4, 3, 8, 16, 32]));
    }
}
