//! Sorts a design's registers into groups, whose changes the engine follows.
//!
//! The registers of one block form a group, and the input pins form another. The main state is one
//! of its own, since it changes so often. Two groups that feed nearly the same logic, as the squares
//! of a board do, are joined: telling them apart would cost more than it saves.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use tttm_netlist::{Netlist, Node, Word};

/// A set of groups, one bit each.
pub type Groups = u64;

/// The group of the input pins.
pub const INPUTS: Groups = 1;

/// Two groups are joined if this many nodes in a hundred that read either read both.
const ALIKE: usize = 75;

/// The groups of a netlist's registers and memories.
pub struct Owners {
    pub registers: Vec<Groups>,
    /// A ROM never changes, and has none.
    pub memories: Vec<Groups>,
    /// The first group that none of them has; 0 if there is none.
    pub free: Groups,
}

impl Owners {
    pub fn of(netlist: &Netlist, state: Option<Word>) -> Self {
        let state = state.map(|state| netlist.words[state]);
        let registers = (netlist.registers.iter().enumerate())
            .map(|(index, it)| (state != Some(Node::Register(index))).then_some(it.owner));
        let rams = netlist.memories.iter().filter(|it| it.write.is_some());
        let owners = registers.clone().chain(rams.map(|ram| Some(ram.owner)));
        let owners = Vec::from_iter(BTreeSet::from_iter(owners));
        // Past 63 blocks, groups are shared. That costs some speed and no correctness.
        let group = |owner| 2 << (owners.partition_point(|&other| other < owner) % 63);
        let memories = netlist.memories.iter();
        let by_block = Self {
            registers: registers.map(group).collect(),
            memories: (memories.map(|it| it.write.map_or(0, |_| group(Some(it.owner))))).collect(),
            free: 0,
        };
        by_block.joined(netlist, state)
    }

    /// The groups that a node reads itself.
    pub fn read_by(&self, node: Node) -> Groups {
        match node {
            Node::Input(_) => INPUTS,
            Node::Register(index) => self.registers[index],
            Node::Read(index, _) => self.memories[index],
            _ => 0,
        }
    }

    fn joined(self, netlist: &Netlist, state: Option<Node>) -> Self {
        let (mut reads, mut counts) = (Vec::<Groups>::new(), FxHashMap::<_, usize>::default());
        for &node in netlist.words.nodes() {
            let operands = node.operands().map(|word| reads[word.0]);
            let all = operands.fold(self.read_by(node), |a, b| a | b);
            *counts.entry(all).or_default() += 1;
            reads.push(all);
        }
        let apart = state.filter(|it| matches!(it, Node::Register(_)));
        let apart = apart.map_or(0, |state| self.read_by(state));
        let are_alike = |a: Groups, b: Groups| {
            let (mut either, mut both) = (0, 0);
            for (groups, count) in &counts {
                either += count * usize::from(groups & (a | b) != 0);
                both += count * usize::from(groups & a != 0 && groups & b != 0);
            }
            (a | b) & apart == 0 && 100 * both >= ALIKE * either
        };
        let all = BTreeSet::from_iter(self.registers.iter().chain(&self.memories).copied());
        let mut sets: Vec<Groups> = Vec::new();
        for group in all.into_iter().filter(|&group| group != 0) {
            match sets.iter_mut().find(|set| are_alike(**set, group)) {
                Some(set) => *set |= group,
                None => sets.push(group),
            }
        }
        let new = |old: &Groups| (sets.iter().position(|set| set & old != 0)).map_or(0, |n| 2 << n);
        Self {
            registers: self.registers.iter().map(new).collect(),
            memories: self.memories.iter().map(new).collect(),
            free: Groups::unbounded_shl(2, sets.len() as u32),
        }
    }
}
