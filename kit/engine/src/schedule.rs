//! Sorts a netlist into clusters that can be skipped while nothing that they read has changed.
//!
//! The registers of one block form a group, and the input pins form another. A node's *triggers*
//! are the groups that it depends on, and nodes with the same triggers form a cluster.
//!
//! A state changes far more often than any one control signal decoded from it. So a bit that is
//! decoded from one group and feeds much logic is *watched*: it is a group of its own, which
//! counts as changed only when its value has.

use std::collections::{BTreeMap, BTreeSet};

use tttm_netlist::{Netlist, Node, Op, Word, Words};

/// A set of groups, one bit each.
pub type Groups = u64;

/// The group of the input pins.
pub const INPUTS: Groups = 1;

/// A bit is watched if at least this many nodes depend on it.
const WORTH_WATCHING: u32 = 200;

/// The groups of a netlist's registers and memories.
pub struct Owners {
    pub registers: Vec<Groups>,
    pub memories: Vec<Groups>,
    /// The first group that none of them has; 0 if there is none.
    free: Groups,
}

impl Owners {
    pub fn of(netlist: &Netlist) -> Self {
        let registers = netlist.registers.iter().map(|register| register.owner);
        let memories = netlist.memories.iter().map(|memory| memory.owner);
        let owners = BTreeSet::from_iter(registers.clone().chain(memories.clone()));
        let owners = Vec::from_iter(owners);
        // Past 63 blocks, groups are shared. That costs some speed and no correctness.
        let group = |owner| 2 << (owners.partition_point(|&other| other < owner) % 63);
        Self {
            registers: registers.map(group).collect(),
            memories: memories.map(group).collect(),
            free: Groups::unbounded_shl(2, owners.len() as u32),
        }
    }
}

pub struct Schedule {
    /// Each node's triggers.
    pub triggers: Vec<Groups>,
    /// The group of each node that is watched; 0 for the others.
    pub watches: Vec<Groups>,
    /// The nodes that are needed, by their triggers. A cluster comes after those that it reads.
    pub clusters: Vec<(Groups, Vec<Word>)>,
}

impl Schedule {
    /// Plans the work that gives `results`.
    pub fn new(owners: &Owners, words: &Words, results: &[Word]) -> Self {
        let (nodes, needed) = (words.nodes(), words.cone(results.iter().copied()));
        let mut free_group = owners.free;
        let mut triggers: Vec<Groups> = Vec::with_capacity(nodes.len());
        let mut watches: Vec<Groups> = vec![0; nodes.len()];
        for (index, (node, readers)) in nodes.iter().zip(readers(nodes, &needed)).enumerate() {
            let passed_on = |word: Word| match watches[word.0] {
                0 => triggers[word.0],
                watch => watch,
            };
            let groups = match *node {
                Node::Input(_) => INPUTS,
                Node::Register(index) => owners.registers[index],
                Node::Read(index, address) => owners.memories[index] | passed_on(address),
                _ => node.operands().map(passed_on).fold(0, |a, b| a | b),
            };
            triggers.push(groups);
            let is_decoded = matches!(node, Node::Binary(Op::Eq | Op::Ne, ..));
            if is_decoded && groups.is_power_of_two() && readers >= WORTH_WATCHING {
                watches[index] = free_group;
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
        Self {
            triggers,
            watches,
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
