//! Which of one chip's values live in memory, and where.

use rustc_hash::FxHashMap;
use tttm_netlist::{Netlist, Node, Word};

use crate::edge::{Edge, Update};
use crate::jit::Table;
use crate::schedule::{Groups, Schedule};

/// The cell that holds the groups changed since the logic last settled.
pub const UNSETTLED: usize = 0;
/// The cell that holds the groups that changed, and were settled, since the last clock edge.
pub const SINCE_EDGE: usize = 1;
/// The cell of a node that is not kept. Reading it is out of bounds.
pub const NOWHERE: usize = usize::MAX;

pub struct Layout {
    /// The memory at power-up.
    pub initial: Vec<u64>,
    /// Each node's cell.
    pub cells: Vec<usize>,
    /// Each register's cell. Its next value has the cell after.
    pub registers: Vec<usize>,
    /// Each memory's cells.
    pub memories: Vec<Table>,
    /// For a node, the cells of the registers whose usual next value it is.
    pub feeds: FxHashMap<Word, Vec<usize>>,
}

impl Layout {
    /// Gives a cell to each node of `kept`, and to whatever else must outlast its cluster.
    pub fn new(netlist: &Netlist, edge: &Edge, schedule: &Schedule, kept: &[Word]) -> Self {
        let words = &edge.words;
        let mut initial = vec![Groups::MAX; 2];
        let mut registers = Vec::new();
        for register in &netlist.registers {
            registers.push(initial.len());
            initial.extend([register.initial, 0]);
        }
        let mut feeds: FxHashMap<Word, Vec<usize>> = FxHashMap::default();
        for update in &edge.usual {
            if let Update::Load(register, next) = *update {
                initial[registers[register] + 1] = words.value(next).unwrap_or(0);
                feeds.entry(next).or_default().push(registers[register] + 1);
            }
        }
        let register_cell = |node: &Node| match node {
            Node::Register(index) => registers[*index],
            _ => NOWHERE,
        };
        let mut cells: Vec<usize> = words.nodes().iter().map(register_cell).collect();

        // A cluster may be skipped, so what other clusters read from it must be remembered.
        let shared = schedule.clusters.iter().flat_map(|(triggers, cluster)| {
            let operands = cluster.iter().flat_map(|word| words[*word].operands());
            operands.filter(|word| ![0, *triggers].contains(&schedule.triggers[word.0]))
        });
        for word in kept.iter().copied().chain(shared) {
            if cells[word.0] == NOWHERE {
                cells[word.0] = initial.len();
                initial.push(words.value(word).unwrap_or(0));
            }
        }
        let memories = netlist.memories.iter().map(|memory| {
            let (first, cells) = (initial.len(), memory.initial.len());
            initial.extend(&memory.initial);
            Table { first, cells }
        });
        Self {
            memories: memories.collect(),
            initial,
            cells,
            registers,
            feeds,
        }
    }
}
