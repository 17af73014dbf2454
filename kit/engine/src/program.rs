//! Compiles a netlist into one function that settles a single chip and gives it clock edges.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tttm_netlist::{Netlist, Node, Op, SignalId, Word, mask};

use crate::edge::{Case, Edge, Update};
use crate::jit::{self, Function, Value, Variable};
use crate::layout::{Layout, NOWHERE, SINCE_EDGE, UNSETTLED};
use crate::schedule::{Groups, INPUTS, Owners, Schedule};
use crate::{Error, Keep};

type Code<'a> = jit::Code<'a, u64>;
/// The nodes that the present stretch of code has loaded or computed.
type Values = FxHashMap<Word, Value>;

/// The code for a design, shared by every engine that runs it.
pub struct Program {
    /// Gives as many clock edges as its argument says, with the logic settled before each. With
    /// none to give, it only settles the logic.
    pub function: Function<u64>,
    /// The memory at power-up.
    pub initial: Vec<u64>,
    /// Where each signal's value is.
    pub cells: Vec<usize>,
    /// For each signal, the bits that can be set from outside: none unless it is an input pin.
    pub settable: Vec<u64>,
}

impl Program {
    /// `signals` are those that `keep` stands for.
    pub fn compile(
        netlist: &Netlist,
        keep: Keep,
        signals: impl Iterator<Item = SignalId>,
    ) -> Result<Self, Error> {
        let inputs = netlist.inputs.iter().map(|&(pin, _)| pin);
        let mut kept: Vec<Word> = signals.chain(inputs).map(|id| netlist.word(id)).collect();
        let owners = Owners::of(netlist);
        let edge = match keep {
            Keep::Pins => Edge::by_state(netlist, &owners, &kept),
            // All the logic must run anyway.
            Keep::All => Edge::plain(netlist),
        };
        kept.extend(edge.reads());
        let loads = edge.usual.iter().filter_map(|update| match update {
            Update::Load(_, next) => Some(*next),
            Update::Store(..) => None,
        });
        let results: Vec<_> = loads.chain(kept.iter().copied()).collect();
        let schedule = Schedule::new(&owners, &edge.words, &results);
        let layout = Layout::new(netlist, &edge, &schedule, &kept);
        let writer = Writer {
            owners: &owners,
            edge: &edge,
            schedule: &schedule,
            layout: &layout,
        };
        let function = Function::compile(|code| writer.write(code))?;

        let mut settable = vec![0; netlist.signals.len()];
        for &(pin, width) in &netlist.inputs {
            settable[pin.0] = mask(width);
        }
        let cells = netlist.signals.iter().map(|word| layout.cells[word.0]);
        Ok(Self {
            function,
            cells: cells.collect(),
            initial: layout.initial,
            settable,
        })
    }
}

struct Writer<'a> {
    owners: &'a Owners,
    edge: &'a Edge,
    schedule: &'a Schedule,
    layout: &'a Layout,
}

impl Writer<'_> {
    fn write(&self, code: &mut Code) {
        let (zero, unsettled) = (code.constant(0), code.load(UNSETTLED));
        let (changed, edges) = (code.variable(unsettled), code.variable(code.argument()));
        code.repeat(|code| {
            self.write_settling(code, changed);
            let (earlier, now) = (code.load(SINCE_EDGE), code.get(changed));
            let since_edge = code.or(earlier, now);
            code.store(SINCE_EDGE, since_edge);
            code.set(changed, zero);
            let remaining = code.get(edges);
            code.when(remaining, |code| {
                self.write_edge(code, since_edge, changed);
                // After an edge that changes nothing, so will all the others.
                let (rest, any) = (code.with_constant(Op::Sub, remaining, 1), code.get(changed));
                let rest = code.select(any, rest, zero);
                code.set(edges, rest);
            });
            code.get(edges)
        });
        let unsettled = code.get(changed);
        code.store(UNSETTLED, unsettled);
    }

    fn write_settling(&self, code: &mut Code, changed: Variable) {
        // One test passes over all the clusters that neither the inputs nor the state can wake.
        let state = self.edge.switch.as_ref().map(|(state, _)| state.0);
        let watches = self.schedule.watches.iter().fold(0, |all, one| all | one);
        let busy = INPUTS | watches | state.map_or(0, |state| self.schedule.triggers[state]);
        let (quiet, others): (Vec<_>, Vec<_>) =
            (self.schedule.clusters.iter()).partition(|(triggers, _)| triggers & busy == 0);
        for clusters in [quiet, others] {
            let all = clusters.iter().fold(0, |all, (triggers, _)| all | triggers);
            when_any(code, changed, all, |code| {
                for (triggers, cluster) in clusters {
                    when_any(code, changed, *triggers, |code| {
                        self.write_cluster(code, cluster, changed)
                    });
                }
            });
        }
    }

    fn write_cluster(&self, code: &mut Code, cluster: &[Word], changed: Variable) {
        let mut values = Values::default();
        for &word in cluster {
            let (cell, watch) = (self.layout.cells[word.0], self.schedule.watches[word.0]);
            if let Some(value) = self.compute(code, &mut values, word)
                && cell != NOWHERE
            {
                if watch != 0 {
                    let old = code.load(cell);
                    let difference = code.xor(old, value);
                    note_change(code, changed, watch, difference);
                }
                code.store(cell, value);
            }
            for &next in self.layout.feeds.get(&word).into_iter().flatten() {
                let value = self.fetch(code, &values, word);
                code.store(next, value);
            }
        }
    }

    /// Makes the updates, and notes the groups in which that changed anything.
    fn write_edge(&self, code: &mut Code, since_edge: Value, changed: Variable) {
        let mut groups: BTreeMap<Groups, (Groups, Vec<usize>)> = BTreeMap::new();
        let mut stores = Vec::new();
        for update in &self.edge.usual {
            match *update {
                Update::Load(register, next) => {
                    let group = self.owners.registers[register];
                    let (triggers, cells) = groups.entry(group).or_insert((group, Vec::new()));
                    *triggers |= self.schedule.triggers[next.0];
                    cells.push(self.layout.registers[register]);
                }
                // The port is read now, since it may be wired straight to a register.
                Update::Store(memory, port) => {
                    let values = Values::default();
                    stores.push((memory, port.words().map(|it| self.fetch(code, &values, it))));
                }
            }
        }

        let (zero, mut may_be_overridden) = (code.constant(0), 0);
        let overridden = code.variable(zero);
        if let Some((state, cases)) = &self.edge.switch {
            may_be_overridden = cases.iter().fold(0, |all, case| all | case.overrides);
            let subject = self.fetch(code, &Values::default(), *state);
            let lists: Vec<_> = cases.iter().map(|case| &case.states[..]).collect();
            code.switch(subject, &lists, |code, index| {
                self.write_case(code, &cases[index], changed);
                let usual = groups.keys().fold(0, |all, group| all | group);
                let own = code.constant(cases[index].overrides & usual);
                code.set(overridden, own);
            });
        }
        // A usual update that is passed over now is due at the next edge.
        let overridden = code.get(overridden);
        code.store(SINCE_EDGE, overridden);
        for (memory, port) in stores {
            self.write_store(code, memory, port, changed);
        }
        for (group, (triggers, cells)) in groups {
            let may_differ = code.with_constant(Op::And, since_edge, triggers);
            code.when(may_differ, |code| {
                let write = |code: &mut Code| {
                    let loads: Vec<_> = cells
                        .iter()
                        .map(|&cell| (cell, code.load(cell + 1)))
                        .collect();
                    write_loads(code, &loads, group, changed);
                };
                if group & may_be_overridden == 0 {
                    return write(code);
                }
                let passed_over = code.with_constant(Op::And, overridden, group);
                let applies = code.with_constant(Op::Eq, passed_over, 0);
                code.when(applies, write);
            });
        }
    }

    fn write_case(&self, code: &mut Code, case: &Case, changed: Variable) {
        let mut values = Values::default();
        for &word in &case.own {
            self.compute(code, &mut values, word);
        }
        // Everything is read before anything is written.
        let mut loads: BTreeMap<Groups, Vec<(usize, Value)>> = BTreeMap::new();
        let mut stores = Vec::new();
        for update in &case.updates {
            let mut fetch = |word| self.fetch(code, &values, word);
            match *update {
                Update::Load(register, next) => {
                    let group = loads.entry(self.owners.registers[register]);
                    (group.or_default()).push((self.layout.registers[register], fetch(next)));
                }
                Update::Store(memory, port) => stores.push((memory, port.words().map(fetch))),
            }
        }
        for (group, loads) in loads {
            write_loads(code, &loads, group, changed);
        }
        for (memory, port) in stores {
            self.write_store(code, memory, port, changed);
        }
    }

    fn write_store(&self, code: &mut Code, memory: usize, port: [Value; 3], changed: Variable) {
        let [enable, address, data] = port;
        let table = self.layout.memories[memory];
        code.when(enable, |code| code.store_in(table, address, data));
        note_change(code, changed, self.owners.memories[memory], enable);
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
                let [test, yes, no] = [test, yes, no].map(fetch);
                code.select(test, yes, no)
            }
            Node::Read(memory, address) => {
                let address = fetch(address);
                code.load_from(self.layout.memories[memory], address)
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

/// Writes code that runs only if any of `groups` has changed.
fn when_any(code: &mut Code, changed: Variable, groups: Groups, write: impl FnOnce(&mut Code)) {
    let so_far = code.get(changed);
    let due = code.with_constant(Op::And, so_far, groups);
    code.when(due, write);
}

/// Stores new values in the cells of one group's registers.
fn write_loads(code: &mut Code, loads: &[(usize, Value)], group: Groups, changed: Variable) {
    let mut differences = code.constant(0);
    for &(cell, new) in loads {
        let old = code.load(cell);
        code.store(cell, new);
        let difference = code.xor(old, new);
        differences = code.or(differences, difference);
    }
    note_change(code, changed, group, differences);
}

/// Adds `group` to `groups` unless `difference` is 0.
fn note_change(code: &mut Code, groups: Variable, group: Groups, difference: Value) {
    let without = code.get(groups);
    let with = code.with_constant(Op::Or, without, group);
    let either = code.select(difference, with, without);
    code.set(groups, either);
}
