//! Writes the code for one chip, as its edge, its schedule and its layout say.
//!
//! No value outlives a branch but in memory. That compiles sooner, and runs no slower than what
//! Cranelift makes of values that cross so many branches.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tttm_netlist::{Netlist, Node, Op, Word};

use crate::edge::{Case, Edge, Update};
use crate::groups::{Groups, Owners};
use crate::jit::{self, Value};
use crate::layout::{EDGES, Layout, NOWHERE, OVERRIDDEN, POWER_UP, SINCE_EDGE, UNSETTLED};
use crate::schedule::Schedule;

type Code<'a> = jit::Code<'a, u64>;
/// The nodes that the present stretch of code has computed.
type Values = FxHashMap<Word, Value>;

/// One test passes over this many pieces of code, if none of them is due.
const PIECES_TO_A_TEST: usize = 6;

pub struct Writer<'a> {
    pub netlist: &'a Netlist,
    pub owners: &'a Owners,
    pub edge: &'a Edge,
    pub schedule: &'a Schedule,
    pub layout: &'a Layout,
}

/// The bits in which a value has changed.
#[derive(Clone, Copy)]
struct Difference {
    bits: Value,
    /// It can only be 0 or 1.
    is_flag: bool,
}

/// The bits that the present stretch of code has yet to set, by their cells.
#[derive(Default)]
struct Notes(BTreeMap<usize, Value>);

impl Writer<'_> {
    pub fn write(&self, code: &mut Code) {
        let clusters = self.schedule.clusters.iter();
        let (before_edge, after_edge): (Vec<_>, Vec<_>) = clusters
            .map(|(triggers, cluster)| (*triggers, &cluster[..]))
            .partition(|(triggers, _)| triggers & self.schedule.from_inputs != 0);
        let settle = |code: &mut Code, clusters: &[(Groups, &[Word])]| {
            let write = |code: &mut Code, cluster: &[Word]| self.write_cluster(code, cluster);
            when_due(code, UNSETTLED, clusters, write);
        };
        code.store(EDGES, code.argument());
        code.repeat(|code| {
            settle(code, &before_edge);
            let settled = code.load(UNSETTLED);
            set_bits(code, SINCE_EDGE, settled);
            copy(code, POWER_UP, UNSETTLED);
            let edges = code.load(EDGES);
            code.when(edges, |code| {
                self.write_edge(code);
                // After an edge that changes nothing, so will all the others.
                let edges = code.load(EDGES);
                let (rest, changed) = (code.with_constant(Op::Sub, edges, 1), code.load(UNSETTLED));
                let rest = code.select(changed, rest, changed);
                code.store(EDGES, rest);
            });
            let changed = code.load(UNSETTLED);
            code.when(changed, |code| settle(code, &after_edge));
            code.load(EDGES)
        });
    }

    fn write_cluster(&self, code: &mut Code, cluster: &[Word]) {
        let (mut values, mut notes) = (Values::default(), Notes::default());
        for &word in cluster {
            let (cell, watch) = (self.layout.cells[word.0], self.schedule.watches[word.0]);
            let is_flag = self.edge.words.reach(word) == 1;
            if let Some(value) = self.compute(code, &mut values, word)
                && cell != NOWHERE
            {
                if watch != 0 || self.layout.wires.contains_key(&cell) {
                    let difference = replace(code, cell, value, is_flag);
                    self.mark_wires(code, &mut notes, cell, difference);
                    notes.add(code, UNSETTLED, watch, difference);
                } else {
                    code.store(cell, value);
                }
            }
            if let Some(&earlier) = self.layout.earlier.get(&word) {
                let value = code.load(cell);
                let difference = replace(code, earlier, value, is_flag);
                self.mark_wires(code, &mut notes, cell, difference);
            }
            for &next in self.layout.feeds.get(&word).into_iter().flatten() {
                let value = self.fetch(code, &values, word);
                code.store(next, value);
            }
        }
        notes.store(code);
    }

    fn mark_wires(&self, code: &mut Code, notes: &mut Notes, cell: usize, difference: Difference) {
        for wire in self.layout.wires.get(&cell).into_iter().flatten() {
            notes.add(
                code,
                self.layout.marks + wire / 64,
                1 << (wire % 64),
                difference,
            );
        }
    }

    /// Makes the updates, and notes the groups in which that changed anything.
    fn write_edge(&self, code: &mut Code) {
        let mut groups: BTreeMap<Groups, (Groups, Vec<usize>)> = BTreeMap::new();
        let mut stores = Vec::new();
        for update in &self.edge.usual {
            match *update {
                Update::Load(register, next) => {
                    let group = self.owners.registers[register];
                    let (triggers, registers) = groups.entry(group).or_insert((group, Vec::new()));
                    *triggers |= self.schedule.triggers[next.0];
                    registers.push(register);
                }
                // The port is read now, since it may be wired straight to a register.
                Update::Store(memory, port) => {
                    let values = Values::default();
                    stores.push((memory, port.words().map(|it| self.fetch(code, &values, it))));
                }
            }
        }

        let mut may_be_overridden = 0;
        if let Some((state, cases)) = &self.edge.switch {
            let usual = groups.keys().fold(0, |all, group| all | group);
            may_be_overridden = cases.iter().fold(0, |all, case| all | case.overrides);
            let subject = self.fetch(code, &Values::default(), *state);
            let lists: Vec<_> = cases.iter().map(|case| &case.states[..]).collect();
            code.switch(subject, &lists, |code, index| {
                self.write_case(code, &cases[index]);
                let overridden = code.constant(cases[index].overrides & usual);
                code.store(OVERRIDDEN, overridden);
            });
        }
        for (memory, port) in stores {
            self.write_store(code, memory, port);
        }
        let loads = groups.values().map(|(triggers, own)| (*triggers, &own[..]));
        when_due(
            code,
            SINCE_EDGE,
            &Vec::from_iter(loads),
            |code, registers| {
                let group = self.owners.registers[registers[0]];
                let write = |code: &mut Code| {
                    let mut notes = Notes::default();
                    let next =
                        |code: &mut Code, register: usize| code.load(self.layout.nexts[register]);
                    self.write_loads(code, &mut notes, registers, next);
                    notes.store(code);
                };
                if group & may_be_overridden == 0 {
                    return write(code);
                }
                let passed_over = bits_of(code, OVERRIDDEN, group);
                let applies = code.with_constant(Op::Eq, passed_over, 0);
                code.when(applies, write);
            },
        );
        // A usual update that was passed over is due at the next edge.
        copy(code, OVERRIDDEN, SINCE_EDGE);
    }

    fn write_case(&self, code: &mut Code, case: &Case) {
        let mut values = Values::default();
        for &word in &case.own {
            self.compute(code, &mut values, word);
        }
        // A register is read before any is written. Other cells keep until the logic settles.
        let mut loads: BTreeMap<Groups, Vec<usize>> = BTreeMap::new();
        let (mut nexts, mut stores) = (FxHashMap::default(), Vec::new());
        for update in &case.updates {
            match *update {
                Update::Load(register, next) => {
                    if let Node::Register(_) = self.edge.words[next] {
                        values.insert(next, self.fetch(code, &values, next));
                    }
                    nexts.insert(register, next);
                    (loads.entry(self.owners.registers[register]).or_default()).push(register);
                }
                Update::Store(memory, port) => {
                    stores.push((memory, port.words().map(|it| self.fetch(code, &values, it))));
                }
            }
        }
        let mut notes = Notes::default();
        for registers in loads.values() {
            let next = |code: &mut Code, register| self.fetch(code, &values, nexts[&register]);
            self.write_loads(code, &mut notes, registers, next);
        }
        notes.store(code);
        for (memory, port) in stores {
            self.write_store(code, memory, port);
        }
    }

    /// Gives some registers of one group their `next` values.
    fn write_loads(
        &self,
        code: &mut Code,
        notes: &mut Notes,
        registers: &[usize],
        next: impl Fn(&mut Code, usize) -> Value,
    ) {
        let mut all: Option<Difference> = None;
        for &register in registers {
            let (cell, new) = (self.layout.registers[register], next(code, register));
            let is_flag = self.netlist.registers[register].width == 1;
            let difference = replace(code, cell, new, is_flag);
            self.mark_wires(code, notes, cell, difference);
            all = Some(all.map_or(difference, |all| Difference {
                bits: code.or(all.bits, difference.bits),
                is_flag: is_flag && all.is_flag,
            }));
        }
        if let Some(all) = all {
            notes.add(code, UNSETTLED, self.owners.registers[registers[0]], all);
        }
    }

    fn write_store(&self, code: &mut Code, memory: usize, [enable, address, data]: [Value; 3]) {
        let table = self.layout.memories[memory].expect("only a RAM is written");
        code.when(enable, |code| {
            code.store_in(table, address, data);
            let group = code.constant(self.owners.memories[memory]);
            set_bits(code, UNSETTLED, group);
        });
    }

    /// Writes the code for a node, unless it is a constant, an input or a register.
    fn compute(&self, code: &mut Code, values: &mut Values, word: Word) -> Option<Value> {
        let mut fetch = |word| self.fetch(code, values, word);
        let value = match self.edge.words[word] {
            Node::Binary(op, a, b) => {
                let (a, b) = (fetch(a), fetch(b));
                code.binary(op, a, b)
            }
            Node::Mux(test, yes, no) => {
                let [test, no, yes] = [test, no, yes].map(fetch);
                code.select(test, yes, no)
            }
            Node::Read(memory, address) => {
                let address = fetch(address);
                match self.layout.memories[memory] {
                    Some(table) => code.load_from(table, address),
                    None => code.look_up(&self.netlist.memories[memory].initial, address),
                }
            }
            Node::Const(_) | Node::Input(_) | Node::Register(_) => return None,
        };
        values.insert(word, value);
        Some(value)
    }

    fn fetch(&self, code: &mut Code, values: &Values, word: Word) -> Value {
        match (values.get(&word), self.edge.words.value(word)) {
            (Some(value), _) => *value,
            (_, Some(constant)) => code.constant(constant),
            _ => code.load(self.layout.cells[word.0]),
        }
    }
}

impl Notes {
    /// Has `bit`, if there is one, set in `cell` unless there is no difference.
    fn add(&mut self, code: &mut Code, cell: usize, bit: u64, difference: Difference) {
        let all = match (self.0.get(&cell).copied(), difference.is_flag) {
            _ if bit == 0 => return,
            (so_far, true) => {
                let own = code.with_constant(Op::Shl, difference.bits, bit.ilog2().into());
                so_far.map_or(own, |so_far| code.or(so_far, own))
            }
            (Some(without), false) => {
                let with = code.with_constant(Op::Or, without, bit);
                code.select(difference.bits, with, without)
            }
            (None, false) => {
                let bit = code.constant(bit);
                code.select(difference.bits, bit, difference.bits)
            }
        };
        self.0.insert(cell, all);
    }

    fn store(self, code: &mut Code) {
        for (cell, bits) in self.0 {
            set_bits(code, cell, bits);
        }
    }
}

/// Writes each piece so that it runs only if `cell` holds one of its groups.
fn when_due<T>(
    code: &mut Code,
    cell: usize,
    pieces: &[(Groups, &[T])],
    write: impl Fn(&mut Code, &[T]),
) {
    for some in pieces.chunks(PIECES_TO_A_TEST) {
        let write_each = |code: &mut Code| {
            for &(groups, piece) in some {
                let due = bits_of(code, cell, groups);
                code.seldom(due, |code| write(code, piece));
            }
        };
        if some.len() < 3 {
            write_each(code);
        } else {
            let any = bits_of(code, cell, some.iter().fold(0, |all, one| all | one.0));
            code.when(any, write_each);
        }
    }
}

fn bits_of(code: &mut Code, cell: usize, bits: u64) -> Value {
    let all = code.load(cell);
    code.with_constant(Op::And, all, bits)
}

fn set_bits(code: &mut Code, cell: usize, bits: Value) {
    let old = code.load(cell);
    let new = code.or(old, bits);
    code.store(cell, new);
}

fn copy(code: &mut Code, from: usize, to: usize) {
    let value = code.load(from);
    code.store(to, value);
}

fn replace(code: &mut Code, cell: usize, new: Value, is_flag: bool) -> Difference {
    let old = code.load(cell);
    let bits = code.xor(new, old);
    code.store(cell, new);
    Difference { bits, is_flag }
}
