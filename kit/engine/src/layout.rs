//! Which of one chip's values live in memory, and where.

use rustc_hash::FxHashMap;
use tttm_netlist::{Netlist, Node, SignalId, Word};

use crate::edge::{Edge, Update};
use crate::groups::Groups;
use crate::jit::Table;
use crate::schedule::Schedule;

/// The cell that holds the groups changed since the logic behind the inputs last settled.
pub const UNSETTLED: usize = 0;
/// The cell that holds the groups that changed, and were settled, since the last clock edge.
pub const SINCE_EDGE: usize = 1;
/// The cell that holds every group until the logic has first settled, and then none.
pub const POWER_UP: usize = 2;
/// The cell that holds the groups whose usual updates the present state has overridden.
pub const OVERRIDDEN: usize = 3;
/// The cell that holds how many clock edges are yet to be given.
pub const EDGES: usize = 4;
/// The cell of the first signal.
pub const SIGNALS: usize = 5;
/// The cell of a node that is not kept. Reading it is out of bounds.
pub const NOWHERE: usize = usize::MAX;

pub struct Layout {
    /// The memory at power-up.
    pub initial: Vec<u64>,
    /// Each node's cell.
    pub cells: Vec<usize>,
    /// How many of the first signals have their cells in order. As a rule that covers the pins.
    pub in_order: usize,
    /// Each register's cell.
    pub registers: Vec<usize>,
    /// The cell of each register's usual next value.
    pub nexts: Vec<usize>,
    /// Each RAM's cells. A ROM is part of the code.
    pub memories: Vec<Option<Table>>,
    /// For a node, the cells of the registers whose usual next value it is.
    pub feeds: FxHashMap<Word, Vec<usize>>,
    /// The first of the cells that have a bit for each wire, which is set when the wire changes.
    pub marks: usize,
    /// The numbers of the wires that a cell holds.
    pub wires: FxHashMap<usize, Vec<usize>>,
    /// For an input pin that is such a wire, the cell of its value before it was last set.
    pub earlier: FxHashMap<Word, usize>,
}

impl Layout {
    /// Gives a cell to each node of `kept`, and to whatever else must outlast its cluster.
    pub fn new(
        netlist: &Netlist,
        edge: &Edge,
        schedule: &Schedule,
        kept: &[Word],
        wires: &[SignalId],
    ) -> Self {
        let words = &edge.words;
        let mut initial = vec![Groups::MAX; SIGNALS];
        initial[OVERRIDDEN] = 0;
        let mut add = |value| {
            initial.push(value);
            initial.len() - 1
        };
        let first_value = |word| match words[word] {
            Node::Register(index) => netlist.registers[index].initial,
            _ => words.value(word).unwrap_or(0),
        };

        let (mut cells, mut in_order) = (vec![NOWHERE; words.nodes().len()], 0);
        for &word in &netlist.signals {
            if words.value(word).is_none() && (cells[word.0] != NOWHERE || !kept.contains(&word)) {
                break;
            }
            cells[word.0] = add(first_value(word));
            in_order += 1;
        }

        // A cluster may be skipped, so what other clusters read from it must be remembered.
        let shared = schedule.clusters.iter().flat_map(|(triggers, cluster)| {
            let operands = cluster.iter().flat_map(|word| words[*word].operands());
            operands.filter(|word| ![0, *triggers].contains(&schedule.triggers[word.0]))
        });
        let held = (0..cells.len()).map(Word);
        let held = held.filter(|&word| matches!(words[word], Node::Register(_)));
        let mut registers = vec![NOWHERE; netlist.registers.len()];
        for word in held.chain(kept.iter().copied()).chain(shared) {
            if cells[word.0] == NOWHERE {
                cells[word.0] = add(first_value(word));
            }
            if let Node::Register(index) = words[word] {
                registers[index] = cells[word.0];
            }
        }

        let mut nexts = vec![NOWHERE; registers.len()];
        let mut feeds: FxHashMap<Word, Vec<usize>> = FxHashMap::default();
        for update in &edge.usual {
            if let Update::Load(register, next) = *update {
                nexts[register] = add(first_value(next));
                feeds.entry(next).or_default().push(nexts[register]);
            }
        }

        let (mut numbers, mut earlier) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        for (number, &wire) in wires.iter().enumerate() {
            let word = netlist.word(wire);
            numbers.entry(cells[word.0]).or_default().push(number);
            if let Node::Input(_) = words[word] {
                earlier.insert(word, add(0));
            }
        }
        let marks = initial.len();
        initial.resize(marks + wires.len().div_ceil(64), 0);

        let memories = netlist.memories.iter().map(|memory| {
            let (first, cells) = (initial.len(), memory.initial.len());
            memory.write?;
            initial.extend(&memory.initial);
            Some(Table { first, cells })
        });
        Self {
            memories: memories.collect(),
            wires: numbers,
            initial,
            cells,
            in_order,
            registers,
            nexts,
            feeds,
            marks,
            earlier,
        }
    }
}
