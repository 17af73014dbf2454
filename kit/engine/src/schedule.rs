//! Sorts a netlist into clusters that can be skipped while nothing that they read has changed.
//!
//! A node's *triggers* are the groups that it depends on. Nodes with the same triggers form a cluster.
//!
//! A state changes far more often than any one control signal decoded from it. So a bit that is
//! decoded from one group and feeds much logic is *watched*: it is a group of its own, which
//! counts as changed only when its value has.

use std::collections::BTreeMap;

use tttm_netlist::{Node, Op, Word, Words};

use crate::groups::{Groups, INPUTS, Owners};

/// A bit is watched if at least this many nodes depend on it.
const WORTH_WATCHING: u32 = 40;
/// It is decoded from at least this many bits, or it would change as often as they do.
const FEWEST_DECODED_BITS: u32 = 3;
/// A cluster with fewer operations than this is not worth a test of its own.
const WORTH_SKIPPING: usize = 6;

pub struct Schedule {
    /// Each node's triggers.
    pub triggers: Vec<Groups>,
    /// The group of each node that is watched; 0 for the others.
    pub watches: Vec<Groups>,
    /// The inputs, and the watched nodes that follow them.
    pub from_inputs: Groups,
    /// The nodes that are needed, by their triggers. A cluster comes after those that it reads.
    pub clusters: Vec<(Groups, Vec<Word>)>,
}

impl Schedule {
    /// Plans the work that gives `results`.
    pub fn new(owners: &Owners, words: &Words, results: &[Word]) -> Self {
        let (nodes, needed) = (words.nodes(), words.cone(results.iter().copied()));
        let (mut free_group, mut from_inputs) = (owners.free, INPUTS);
        let mut triggers: Vec<Groups> = Vec::with_capacity(nodes.len());
        let mut watches: Vec<Groups> = vec![0; nodes.len()];
        for (index, (node, readers)) in nodes.iter().zip(readers(nodes, &needed)).enumerate() {
            let passed_on = |word: Word| match watches[word.0] {
                0 => triggers[word.0],
                watch => watch,
            };
            let operands = node.operands().map(passed_on);
            let groups = operands.fold(owners.read_by(*node), |a, b| a | b);
            triggers.push(groups);
            let is_decoded = match *node {
                Node::Binary(Op::Eq | Op::Ne | Op::Lt, subject, _) | Node::Read(_, subject) => {
                    let bits = words.reach(subject).count_ones();
                    words.reach(Word(index)) == 1 && bits >= FEWEST_DECODED_BITS
                }
                _ => false,
            };
            if is_decoded && groups.is_power_of_two() && readers >= WORTH_WATCHING {
                watches[index] = free_group;
                from_inputs |= if groups & from_inputs == 0 {
                    0
                } else {
                    free_group
                };
                free_group <<= 1;
            }
        }

        // A reader has all its operand's triggers, or a newer group, so its number is no smaller.
        let mut clusters: BTreeMap<Groups, Vec<Word>> = BTreeMap::new();
        for index in (0..nodes.len()).filter(|&index| needed[index] && triggers[index] != 0) {
            clusters
                .entry(triggers[index])
                .or_default()
                .push(Word(index));
        }
        // A small one joins the next that runs whenever it does, which is no later than its readers.
        // A host stays where it is, since its guests may have readers that it has not.
        let mut hosts = Vec::new();
        for own in Vec::from_iter(clusters.keys().copied()) {
            let cluster = &clusters[&own];
            let operations = cluster
                .iter()
                .filter(|it| words[**it].operands().next().is_some());
            let is_small = operations.count() < WORTH_SKIPPING;
            let mut later = clusters.range(own..).skip(1).map(|(&other, _)| other);
            if is_small
                && !hosts.contains(&own)
                && cluster.iter().all(|word| watches[word.0] == 0)
                && let Some(host) = later.find(|other| other & own == own)
                && (host & from_inputs == 0) == (own & from_inputs == 0)
            {
                hosts.push(host);
                let guests = clusters.remove(&own).unwrap_or_default();
                guests.iter().for_each(|word| triggers[word.0] = host);
                let cluster = clusters.entry(host).or_default();
                cluster.extend(guests);
                cluster.sort_unstable();
            }
        }
        Self {
            triggers,
            watches,
            from_inputs,
            clusters: clusters.into_iter().collect(),
        }
    }
}

/// For each node, how many that are needed depend on it before the next register.
fn readers(nodes: &[Node], needed: &[bool]) -> Vec<u32> {
    let mut counts = vec![0; nodes.len()];
    // 128 readers at a time, one in each bit.
    for first in (0..nodes.len()).step_by(128) {
        let end = nodes.len().min(first + 128);
        let mut sets = vec![0_u128; end];
        for index in (0..end).rev().filter(|&index| needed[index]) {
            counts[index] += sets[index].count_ones();
            let set = sets[index] | index.checked_sub(first).map_or(0, |bit| 1 << bit);
            nodes[index].operands().for_each(|word| sets[word.0] |= set);
        }
    }
    counts
}
