//! Sorts a netlist into clusters that can be skipped while nothing that they read has changed.
//!
//! The registers of one block form a group, and the input pins form another. A node's *triggers*
//! are the groups that it depends on, and nodes with the same triggers form a cluster.
//!
//! A state changes far more often than any one control signal decoded from it. So a bit that is
//! decoded from one group and feeds much logic is *watched*: it is a group of its own, which
//! counts as changed only when its value has.

use std::collections::BTreeMap;

use tttm_netlist::{Netlist, Node, Op, Word};

/// A set of groups, one bit each.
pub type Groups = u64;

/// The group of the input pins.
pub const INPUTS: Groups = 1;

/// A bit is watched if at least this many nodes depend on it.
const WORTH_WATCHING: u32 = 200;

pub struct Schedule {
    /// Each register's group.
    pub register_groups: Vec<Groups>,
    /// Each memory's group.
    pub memory_groups: Vec<Groups>,
    /// Each node's triggers.
    pub triggers: Vec<Groups>,
    /// The group of each node that is watched; 0 for the others.
    pub watches: Vec<Groups>,
    /// The nodes that are needed, by their triggers. A cluster comes after those that it reads.
    pub clusters: Vec<(Groups, Vec<Word>)>,
}

impl Schedule {
    /// Plans the work that gives `results`.
    pub fn new(netlist: &Netlist, results: impl Iterator<Item = Word>) -> Self {
        let nodes = netlist.words.nodes();
        let mut owners: Vec<_> = netlist
            .registers
            .iter()
            .map(|register| register.owner)
            .chain(netlist.memories.iter().map(|memory| memory.owner))
            .collect();
        owners.sort_unstable();
        owners.dedup();
        // Past 63 blocks, groups are shared. That costs some speed and no correctness.
        let group = |owner| 2 << (owners.partition_point(|&other| other < owner) % 63);
        let register_groups: Vec<Groups> =
            netlist.registers.iter().map(|r| group(r.owner)).collect();
        let memory_groups: Vec<Groups> = netlist.memories.iter().map(|m| group(m.owner)).collect();

        let mut free_group = Groups::unbounded_shl(2, owners.len() as u32);
        let mut triggers: Vec<Groups> = Vec::with_capacity(nodes.len());
        let mut watches: Vec<Groups> = vec![0; nodes.len()];
        for (index, (node, readers)) in nodes.iter().zip(readers(nodes)).enumerate() {
            let passed_on = |word: Word| match watches[word.0] {
                0 => triggers[word.0],
                watch => watch,
            };
            let groups = match *node {
                Node::Input(_) => INPUTS,
                Node::Register(index) => register_groups[index],
                Node::Read(index, address) => memory_groups[index] | passed_on(address),
                _ => node.operands().map(passed_on).fold(0, |a, b| a | b),
            };
            triggers.push(groups);
            let is_decoded = matches!(node, Node::Binary(Op::Eq | Op::Ne, ..));
            if is_decoded && groups.is_power_of_two() && readers >= WORTH_WATCHING {
                watches[index] = free_group;
                free_group <<= 1;
            }
        }

        let mut needed = vec![false; nodes.len()];
        results.for_each(|word| needed[word.0] = true);
        for (index, node) in nodes.iter().enumerate().rev() {
            if needed[index] {
                node.operands().for_each(|word| needed[word.0] = true);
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
        Self {
            register_groups,
            memory_groups,
            triggers,
            watches,
            clusters: clusters.into_iter().collect(),
        }
    }
}

/// For each node, how many others depend on it before the next register.
fn readers(nodes: &[Node]) -> Vec<u32> {
    let mut counts = vec![0; nodes.len()];
    // 128 readers at a time, one in each bit.
    for first in (0..nodes.len()).step_by(128) {
        let end = nodes.len().min(first + 128);
        let mut sets = vec![0_u128; end];
        for index in (0..end).rev() {
            counts[index] += sets[index].count_ones();
            let set = sets[index] | index.checked_sub(first).map_or(0, |bit| 1 << bit);
            nodes[index].operands().for_each(|word| sets[word.0] |= set);
        }
    }
    counts
}
