//! Compiles a netlist into one function that settles a single chip and can give it a clock edge.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tttm_netlist::{Netlist, Node, Op, SignalId, Word, mask};

use crate::Error;
use crate::jit::{self, Function, Table, Value, Variable};
use crate::schedule::{Groups, Schedule};

type Code<'a> = jit::Code<'a, u64>;

/// The cell that holds the groups changed since the logic last settled.
pub const UNSETTLED: usize = 0;
/// The cell that holds the groups that changed, and were settled, since the last clock edge.
const SINCE_EDGE: usize = 1;
/// The cell of a signal that is not kept. Reading it is out of bounds.
const NOWHERE: usize = usize::MAX;

/// The code for a design, shared by every engine that runs it.
pub struct Program {
    /// Settles the logic, and then gives a clock edge if its argument is 1.
    pub function: Function<u64>,
    /// The memory at power-up.
    pub initial: Vec<u64>,
    /// Where each signal's value is.
    pub cells: Vec<usize>,
    /// For each signal, the bits that can be set from outside: none unless it is an input pin.
    pub settable: Vec<u64>,
}

impl Program {
    pub fn compile(netlist: &Netlist, kept: impl Iterator<Item = SignalId>) -> Result<Self, Error> {
        let inputs = netlist.inputs.iter().map(|&(pin, _)| pin);
        let ports = netlist.memories.iter().filter_map(|memory| memory.write);
        let kept: Vec<Word> = kept
            .chain(inputs)
            .map(|signal| netlist.word(signal))
            .chain(ports.flat_map(|port| port.words()))
            .collect();
        let nexts = netlist.registers.iter().map(|register| register.next);
        let schedule = Schedule::new(netlist, kept.iter().copied().chain(nexts));
        let layout = Layout::new(netlist, &schedule, &kept);
        let function = Function::compile(true, |code| {
            let unsettled = code.load(UNSETTLED);
            let changed = code.variable(unsettled);
            code.when(unsettled, |code| {
                for (triggers, words) in &schedule.clusters {
                    let so_far = code.get(changed);
                    let due = code.with_constant(Op::And, so_far, *triggers);
                    code.when(due, |code| {
                        layout.write_cluster(code, &schedule, words, changed)
                    });
                }
            });
            let changed = code.get(changed);
            layout.write_edge(code, &schedule, changed);
        })?;

        let mut settable = vec![0; netlist.signals.len()];
        for &(pin, width) in &netlist.inputs {
            settable[pin.0] = mask(width);
        }
        Ok(Self {
            function,
            cells: netlist
                .signals
                .iter()
                .map(|word| layout.cells[word.0])
                .collect(),
            initial: layout.initial,
            settable,
        })
    }
}

/// Which values live in memory, and where.
struct Layout<'a> {
    netlist: &'a Netlist,
    initial: Vec<u64>,
    /// Each node's cell.
    cells: Vec<usize>,
    /// Each register's cell. Its next value has the cell after.
    registers: Vec<usize>,
    /// Each memory's cells.
    memories: Vec<Table>,
    /// For a node, the registers whose next value it is.
    feeds: FxHashMap<Word, Vec<usize>>,
}

impl<'a> Layout<'a> {
    fn new(netlist: &'a Netlist, schedule: &Schedule, kept: &[Word]) -> Self {
        let words = &netlist.words;
        let mut initial = vec![Groups::MAX; 2];
        let mut registers = Vec::new();
        let mut feeds: FxHashMap<Word, Vec<usize>> = FxHashMap::default();
        for (index, register) in netlist.registers.iter().enumerate() {
            registers.push(initial.len());
            initial.extend([register.initial, words.value(register.next).unwrap_or(0)]);
            feeds.entry(register.next).or_default().push(index);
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
            netlist,
            initial,
            cells,
            registers,
            feeds,
        }
    }

    fn write_cluster(
        &self,
        code: &mut Code,
        schedule: &Schedule,
        cluster: &[Word],
        changed: Variable,
    ) {
        let words = &self.netlist.words;
        let mut values: FxHashMap<Word, Value> = FxHashMap::default();
        for &word in cluster {
            let fetch = |code: &mut Code, word: Word| match (values.get(&word), words.value(word)) {
                (Some(value), _) => *value,
                (_, Some(constant)) => code.constant(constant),
                _ => code.load(self.cells[word.0]),
            };
            let computed = match words[word] {
                Node::Binary(op, a, b) => {
                    let (a, b) = (fetch(code, a), fetch(code, b));
                    Some(code.binary(op, a, b))
                }
                Node::Mux(test, yes, no) => {
                    let (test, yes, no) = (fetch(code, test), fetch(code, yes), fetch(code, no));
                    Some(code.select(test, yes, no))
                }
                Node::Read(memory, address) => {
                    let address = fetch(code, address);
                    Some(code.load_from(self.memories[memory], address))
                }
                _ => None,
            };
            for &register in self.feeds.get(&word).into_iter().flatten() {
                let next = computed.unwrap_or_else(|| fetch(code, word));
                code.store(self.registers[register] + 1, next);
            }
            if let Some(value) = computed {
                values.insert(word, value);
                if self.cells[word.0] != NOWHERE {
                    if schedule.watches[word.0] != 0 {
                        let old = code.load(self.cells[word.0]);
                        let difference = code.xor(old, value);
                        note_change(code, changed, schedule.watches[word.0], difference);
                    }
                    code.store(self.cells[word.0], value);
                }
            }
        }
    }

    /// Stores what each RAM's write port offers.
    fn write_stores(&self, code: &mut Code, schedule: &Schedule, unsettled: Variable) {
        for (index, memory) in self.netlist.memories.iter().enumerate() {
            let Some(port) = memory.write else { continue };
            let [enable, address, data] = port.words().map(|word| code.load(self.cells[word.0]));
            code.when(enable, |code| {
                code.store_in(self.memories[index], address, data);
            });
            note_change(code, unsettled, schedule.memory_groups[index], enable);
        }
    }

    /// Moves next values into the registers, and notes the groups in which that changed anything.
    fn write_edge(&self, code: &mut Code, schedule: &Schedule, settled_now: Value) {
        let mut groups: BTreeMap<Groups, (Groups, Vec<usize>)> = BTreeMap::new();
        for (index, register) in self.netlist.registers.iter().enumerate() {
            let group = schedule.register_groups[index];
            let (triggers, cells) = groups.entry(group).or_insert((group, Vec::new()));
            *triggers |= schedule.triggers[register.next.0];
            cells.push(self.registers[index]);
        }

        let zero = code.constant(0);
        let earlier = code.load(SINCE_EDGE);
        let since_edge = code.or(earlier, settled_now);
        code.store(UNSETTLED, zero);
        code.store(SINCE_EDGE, since_edge);
        code.when(code.argument(), |code| {
            let unsettled = code.variable(zero);
            // First, since a write port may be wired straight to a register.
            self.write_stores(code, schedule, unsettled);
            for (group, (triggers, cells)) in groups {
                let may_differ = code.with_constant(Op::And, since_edge, triggers);
                code.when(may_differ, |code| {
                    let differences = cells.into_iter().fold(zero, |so_far, cell| {
                        let (old, new) = (code.load(cell), code.load(cell + 1));
                        code.store(cell, new);
                        let difference = code.xor(old, new);
                        code.or(so_far, difference)
                    });
                    note_change(code, unsettled, group, differences);
                });
            }
            let unsettled = code.get(unsettled);
            code.store(UNSETTLED, unsettled);
            code.store(SINCE_EDGE, zero);
        });
    }
}

/// Adds `group` to `groups` unless `difference` is 0.
fn note_change(code: &mut Code, groups: Variable, group: Groups, difference: Value) {
    let without = code.get(groups);
    let with = code.with_constant(Op::Or, without, group);
    let either = code.select(difference, with, without);
    code.set(groups, either);
}
