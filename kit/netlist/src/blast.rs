//! Splits a netlist's words into single bits.

use std::collections::BTreeMap;

use crate::{Gate, Gates, Lit, Netlist, Node, Op, SignalInfo, Word, Words};

/// A longer `case` is taken in parts, since the work grows with the square of its length.
const MOST_ARMS: usize = 32;

/// A word's bits, lowest first.
type Bus = [Lit; 64];

fn bus(bit: impl FnMut(usize) -> Lit) -> Bus {
    std::array::from_fn(bit)
}

fn constant(value: u64) -> Bus {
    bus(|bit| Lit::FALSE.inverted_if(value >> bit & 1 == 1))
}

fn flag(lit: Lit) -> Bus {
    bus(|bit| if bit == 0 { lit } else { Lit::FALSE })
}

/// The tests and results of a chain of muxes that compare one word with different constants, as a
/// `case` statement does, and the result if none holds.
fn arms(words: &Words, mut node: Node) -> (Vec<(Word, Word)>, Word) {
    let (mut arms, mut otherwise, mut first) = (Vec::new(), Word(0), None);
    while let Node::Mux(test, yes, no) = node
        && let Node::Binary(Op::Eq, subject, value) = words[test]
        && words.value(value).is_some()
        && subject == *first.get_or_insert(subject)
        && arms.len() < MOST_ARMS
        && arms.iter().all(|&(earlier, _)| earlier != test)
    {
        arms.push((test, yes));
        (node, otherwise) = (words[no], no);
    }
    (arms, otherwise)
}

/// The words that latches hold: the registers, and then the words of each RAM.
#[derive(Default)]
struct Cells {
    /// Each one's first value and width.
    shapes: Vec<(u64, usize)>,
    bits: usize,
}

impl Cells {
    /// A bit that starts at 1 is kept inverted, since every latch starts at 0.
    fn add(&mut self, gates: &mut Gates, initial: u64, width: usize) -> Bus {
        self.shapes.push((initial, width));
        let latches = gates.source(Gate::Latch, &mut self.bits, width);
        gates.binary(Op::Xor, &latches, &constant(initial))
    }
}

impl Gates {
    /// The gates that compute `outputs`.
    pub fn of(netlist: &Netlist, outputs: &[&SignalInfo]) -> Self {
        let bits_of = |&(pin, width)| (0..width).map(move |bit| (pin, bit));
        let mut gates = Self::new(netlist.inputs.iter().flat_map(bits_of).collect());
        let mut bits = 0;
        let inputs: Vec<_> = (netlist.inputs.iter())
            .map(|&(_, width)| gates.source(Gate::Input, &mut bits, width))
            .collect();
        let mut cells = Cells::default();
        let registers = netlist.registers.iter();
        let registers: Vec<_> = registers
            .map(|register| cells.add(&mut gates, register.initial, register.width))
            .collect();
        let memories = netlist.memories.iter().map(|memory| {
            let word = |&initial: &u64| match memory.write {
                Some(_) => cells.add(&mut gates, initial, memory.width),
                None => constant(initial),
            };
            memory.initial.iter().map(word).collect()
        });
        let memories: Vec<Vec<Bus>> = memories.collect();

        let mut buses: Vec<Bus> = Vec::new();
        for node in netlist.words.nodes() {
            let bus = match *node {
                Node::Const(value) => constant(value),
                Node::Input(index) => inputs.get(index).copied().unwrap_or(constant(0)),
                Node::Register(index) => registers[index],
                Node::Read(memory, address) => gates.select(&memories[memory], &buses[address.0]),
                Node::Binary(op, a, b) => gates.binary(op, &buses[a.0], &buses[b.0]),
                Node::Mux(test, yes, no) => match arms(&netlist.words, *node) {
                    (arms, otherwise) if arms.len() > 2 => {
                        let arm = |&(test, yes): &(Word, Word)| (buses[test.0][0], &buses[yes.0]);
                        gates.case(&Vec::from_iter(arms.iter().map(arm)), &buses[otherwise.0])
                    }
                    _ => {
                        bus(|bit| gates.mux(buses[test.0][0], buses[yes.0][bit], buses[no.0][bit]))
                    }
                },
            };
            buses.push(bus);
        }

        let mut nexts: Vec<Bus> = (netlist.registers.iter())
            .map(|register| buses[register.next.0])
            .collect();
        for (memory, words) in netlist.memories.iter().zip(&memories) {
            let Some(port) = memory.write else { continue };
            let [enable, address, data] = port.words().map(|word| buses[word.0]);
            let address = gates.binary(Op::And, &address, &constant(words.len() as u64 - 1));
            for (place, old) in (0..).zip(words) {
                let is_here = gates.equal(&address, &constant(place));
                let stores = gates.and(enable[0], is_here);
                nexts.push(bus(|bit| gates.mux(stores, data[bit], old[bit])));
            }
        }
        for (next, (initial, width)) in nexts.iter().zip(cells.shapes) {
            let next = gates.binary(Op::Xor, next, &constant(initial));
            gates.latches.extend(&next[..width]);
        }
        for pin in outputs {
            let bus = buses[netlist.word(pin.id).0];
            gates
                .outputs
                .extend((0..pin.width).map(|bit| ((pin.id, bit), bus[bit])));
        }
        // Dropping a latch that stays at 0 simplifies its readers, which can orphan more gates.
        gates.swept().swept()
    }

    /// The next `width` inputs or latches, after the `count` that there are.
    fn source(&mut self, gate: fn(usize) -> Gate, count: &mut usize, width: usize) -> Bus {
        let first = std::mem::replace(count, *count + width);
        bus(|bit| match bit < width {
            true => self.insert(gate(first + bit)),
            false => Lit::FALSE,
        })
    }

    /// At most one test holds, so they need no priority, and those with one result share an AND.
    fn case(&mut self, arms: &[(Lit, &Bus)], otherwise: &Bus) -> Bus {
        let any = (arms.iter()).fold(Lit::FALSE, |any, (test, _)| self.or(any, *test));
        bus(|bit| {
            let mut tests = BTreeMap::new();
            for (test, result) in arms.iter().filter(|arm| arm.1[bit] != Lit::FALSE) {
                let either = tests.entry(result[bit]).or_insert(Lit::FALSE);
                *either = self.or(*either, *test);
            }
            let fallback = self.and(!any, otherwise[bit]);
            tests.into_iter().fold(fallback, |so_far, (result, test)| {
                let term = self.and(test, result);
                self.or(so_far, term)
            })
        })
    }

    /// A tree of muxes over a power of two of words.
    fn select(&mut self, words: &[Bus], address: &Bus) -> Bus {
        if let [only] = words {
            return *only;
        }
        let (low, high) = words.split_at(words.len() / 2);
        let test = address[low.len().ilog2() as usize];
        let (low, high) = (self.select(low, address), self.select(high, address));
        bus(|bit| self.mux(test, high[bit], low[bit]))
    }

    fn binary(&mut self, op: Op, a: &Bus, b: &Bus) -> Bus {
        match op {
            Op::And => bus(|bit| self.and(a[bit], b[bit])),
            Op::Or => bus(|bit| self.or(a[bit], b[bit])),
            Op::Xor => bus(|bit| self.xor(a[bit], b[bit])),
            Op::Add => self.add(a, b, Lit::FALSE).0,
            Op::Sub => self.add(a, &b.map(|bit| !bit), Lit::TRUE).0,
            Op::Lt => flag(!self.add(a, &b.map(|bit| !bit), Lit::TRUE).1),
            Op::Eq => flag(self.equal(a, b)),
            Op::Ne => flag(!self.equal(a, b)),
            Op::Shl => self.shift(a, b, usize::checked_sub),
            Op::Shr => self.shift(a, b, usize::checked_add),
            Op::Mul => (0..64).fold(constant(0), |sum, row| {
                let term = bus(|bit| {
                    bit.checked_sub(row)
                        .map_or(Lit::FALSE, |from| self.and(a[from], b[row]))
                });
                self.add(&sum, &term, Lit::FALSE).0
            }),
        }
    }

    /// The sum and the carry out.
    fn add(&mut self, a: &Bus, b: &Bus, mut carry: Lit) -> (Bus, Lit) {
        let sum = bus(|bit| {
            let half = self.xor(a[bit], b[bit]);
            let sum = self.xor(half, carry);
            let (made, passed) = (self.and(a[bit], b[bit]), self.and(half, carry));
            carry = self.or(made, passed);
            sum
        });
        (sum, carry)
    }

    fn equal(&mut self, a: &Bus, b: &Bus) -> Lit {
        (0..64).fold(Lit::TRUE, |so_far, bit| {
            let differs = self.xor(a[bit], b[bit]);
            self.and(so_far, !differs)
        })
    }

    /// A barrel shifter. `source` gives the bit that moves to a place, for a distance.
    fn shift(&mut self, word: &Bus, by: &Bus, source: fn(usize, usize) -> Option<usize>) -> Bus {
        (0..6).fold(*word, |word, stage| {
            bus(|bit| {
                let moved = source(bit, 1 << stage).and_then(|from| word.get(from));
                self.mux(by[stage], moved.copied().unwrap_or(Lit::FALSE), word[bit])
            })
        })
    }
}
