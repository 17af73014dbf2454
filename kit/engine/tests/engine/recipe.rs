//! Seeded random designs, and a plain evaluator of them.
//!
//! The evaluator works from the recipe, not from the graph, so it judges the simplifier too.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::Rng;
use rust_hdl_core::prelude::{Bit, Synth, Verilog};
use tttm_engine::Circuit;
use tttm_netlist::{
    BlockInfo, Body, Hierarchy, Memory, Netlist, Node, Op, Register, Role, SignalId, SignalInfo,
    Word, WritePort, mask,
};

const OPS: [Op; 11] = [
    Op::And,
    Op::Or,
    Op::Xor,
    Op::Add,
    Op::Sub,
    Op::Mul,
    Op::Shl,
    Op::Shr,
    Op::Eq,
    Op::Ne,
    Op::Lt,
];
pub const INPUTS: usize = 4;
pub const OUTPUTS: usize = 8;
pub const CYCLES: usize = 60;

pub struct Dice(pub Xoshiro256PlusPlus);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    /// Any from 1 to 64, with single bits common, since they have the most simplifications.
    fn width(&mut self) -> usize {
        [1, 1 + self.below(8), 1 + self.below(64), 64][self.below(4)]
    }

    /// Often one at an edge of the range.
    fn value(&mut self, width: usize) -> u64 {
        let any = self.0.next_u64();
        [0, 1, u64::MAX, 1 << (width - 1), any, any][self.below(6)] & mask(width)
    }
}

/// One value of a recipe. Its numbers are the places of earlier ones.
#[derive(Clone, Copy)]
enum Step {
    Input(usize),
    Register(usize),
    Constant(u64),
    Binary(Op, usize, usize),
    Mux(usize, usize, usize),
    Read(usize, usize),
}

pub struct Recipe {
    /// Each step, and the width to which its value is cut.
    steps: Vec<(Step, usize)>,
    /// The first value of each register, and the step that it takes next.
    registers: Vec<(u64, usize)>,
    /// The first contents of each memory, its width, and its enable, address and data if a RAM.
    memories: Vec<(Vec<u64>, usize, Option<[usize; 3]>)>,
    outputs: [usize; OUTPUTS],
}

impl Recipe {
    /// A large one has more registers than the schedule has groups, and bits worth watching.
    pub fn random(dice: &mut Dice, registers: usize, length: usize) -> Self {
        let sources = (0..INPUTS).map(Step::Input);
        let sources = sources.chain((0..registers).map(Step::Register));
        let mut steps: Vec<(Step, usize)> = sources.map(|step| (step, dice.width())).collect();
        // The first register is a state, with a test for each of eight values.
        let is_one_hot = dice.below(3) == 0;
        let (test, width) = if is_one_hot {
            (Op::Shr, 8)
        } else {
            (Op::Eq, 3)
        };
        steps[INPUTS].1 = width;
        for value in 0..8 {
            steps.push((Step::Constant(value), 3));
            steps.push((Step::Binary(test, INPUTS, steps.len() - 1), 1));
        }
        let first_test = INPUTS + registers + 1;
        let memory_widths = [dice.width(), dice.width()];
        while steps.len() < length {
            let [a, b, c] = [(); 3].map(|()| match dice.below(2) {
                0 => dice.below(steps.len()),
                _ => steps.len() - 1 - dice.below(4),
            });
            let width = [dice.width(), steps[a].1][dice.below(2)];
            match dice.below(24) {
                // Some operations on one narrow value, which are worth a table.
                0 => {
                    steps.push((Step::Binary(Op::Or, a, a), 1 + dice.below(9)));
                    for _ in 0..4 {
                        let (op, last) = (OPS[dice.below(OPS.len())], steps.len() - 1);
                        steps.push((Step::Constant(dice.value(4)), 4));
                        steps.push((Step::Binary(op, last, last + 1), width));
                    }
                }
                // A `case` on the state, in which a value may come twice.
                1 => {
                    for yes in [a, b, a, first_test - 1, c] {
                        let (test, no) = (first_test + 2 * dice.below(8), steps.len() - 1);
                        steps.push((Step::Mux(test, yes, no), width));
                    }
                }
                // A ROM whose address is known in each state.
                2 => steps.push((Step::Read(0, INPUTS), memory_widths[0])),
                _ => {}
            }
            steps.push(match dice.below(16) {
                0..3 => (Step::Constant(dice.value(width)), width),
                3..6 => (Step::Mux(a, b, c), width),
                7 => (Step::Mux(first_test + 2 * dice.below(8), a, b), width),
                6 => (Step::Read(b % 2, a), memory_widths[b % 2]),
                _ => (Step::Binary(OPS[dice.below(OPS.len())], a, b), width),
            });
        }
        let register = |index: usize| {
            // Some take a value only in one state, and some in all but one.
            let (own, other, test) = (
                INPUTS + index,
                dice.below(length),
                first_test + 2 * dice.below(8),
            );
            let (yes, no) = [(other, own), (own, other), (other, other)][dice.below(3)];
            steps.push((Step::Mux(test, yes, no), steps[own].1));
            let mut next = if index == 0 { other } else { steps.len() - 1 };
            // A one-hot state is mostly loaded with single bits, and sometimes with anything.
            for bit in (0..8).filter(|_| index == 0 && is_one_hot) {
                steps.push((Step::Constant(1 << bit), 8));
                steps.push((Step::Mux(dice.below(length), steps.len() - 1, next), 8));
                next = steps.len() - 1;
            }
            (dice.value(steps[own].1), next)
        };
        let registers: Vec<_> = (0..registers).map(register).collect();
        // If no output follows an input, the engine does not settle for a read.
        let outputs = match dice.below(3) {
            0 => [(); OUTPUTS].map(|()| INPUTS + dice.below(registers.len())),
            _ => [(); OUTPUTS].map(|()| length - 1 - dice.below(length / 2)),
        };
        let memory = |(width, is_ram): (usize, bool)| {
            let contents = (0..1 << dice.below(4)).map(|_| dice.value(width)).collect();
            let port = is_ram.then(|| [(); 3].map(|()| dice.below(length)));
            (contents, width, port)
        };
        Self {
            memories: memory_widths
                .into_iter()
                .zip([false, true])
                .map(memory)
                .collect(),
            outputs,
            registers,
            steps,
        }
    }

    /// The outputs on each cycle, before its clock edge.
    pub fn evaluate(&self, stimulus: &[[u64; INPUTS]]) -> Vec<[u64; OUTPUTS]> {
        let mut registers: Vec<_> = self.registers.iter().map(|&(first, _)| first).collect();
        let mut memories: Vec<_> = self.memories.iter().map(|it| it.0.clone()).collect();
        let cycle = |inputs: &[u64; INPUTS]| {
            let mut values: Vec<u64> = Vec::new();
            for &(step, width) in &self.steps {
                let value = match step {
                    Step::Input(index) => inputs[index],
                    Step::Register(index) => registers[index],
                    Step::Constant(value) => value,
                    Step::Binary(op, a, b) => apply(op, values[a], values[b]),
                    Step::Mux(test, yes, no) => values[[no, yes][values[test] as usize & 1]],
                    Step::Read(at, a) => memories[at][values[a] as usize % memories[at].len()],
                };
                values.push(value & mask(width));
            }
            registers = (self.registers.iter().map(|&(_, next)| values[next])).collect();
            for (words, (_, width, port)) in memories.iter_mut().zip(&self.memories) {
                if let Some([_, address, data]) = port.filter(|port| values[port[0]] & 1 == 1) {
                    let place = values[address] as usize % words.len();
                    words[place] = values[data] & mask(*width);
                }
            }
            self.outputs.map(|step| values[step])
        };
        stimulus.iter().map(cycle).collect()
    }

    pub fn netlist(&self) -> Netlist {
        let mut netlist = Netlist::default();
        let (graph, mut made) = (&mut netlist.words, Vec::<Word>::new());
        for &(step, width) in &self.steps {
            let word = match step {
                Step::Input(index) => graph.source(Node::Input(index), width),
                Step::Register(index) => graph.source(Node::Register(index), width),
                Step::Constant(value) => graph.constant(value),
                Step::Binary(op @ (Op::Shl | Op::Shr), a, b) => {
                    let by = graph.with_constant(Op::And, made[b], 63);
                    graph.binary(op, made[a], by)
                }
                Step::Binary(op, a, b) => graph.binary(op, made[a], made[b]),
                Step::Mux(test, yes, no) => {
                    let test = graph.with_constant(Op::And, made[test], 1);
                    graph.mux(test, made[yes], made[no])
                }
                Step::Read(memory, address) => {
                    graph.source(Node::Read(memory, made[address]), width)
                }
            };
            made.push(graph.with_constant(Op::And, word, mask(width)));
        }
        let mut cut = |step: usize, width| graph.with_constant(Op::And, made[step], mask(width));
        for (owner, &(initial, next)) in self.registers.iter().enumerate() {
            let width = self.steps[INPUTS + owner].1;
            let next = cut(next, width);
            (netlist.registers).push(Register {
                next,
                initial,
                width,
                // Some blocks have two.
                owner: owner - owner / 4,
            });
        }
        for (owner, (initial, width, port)) in self.memories.iter().enumerate() {
            let write = port.map(|[enable, address, data]| WritePort {
                enable: cut(enable, 1),
                address: cut(address, 64),
                data: cut(data, *width),
            });
            let (initial, width) = (initial.clone(), *width);
            (netlist.memories).push(Memory {
                initial,
                width,
                write,
                owner,
            });
        }
        netlist.inputs = (0..INPUTS)
            .map(|n| (SignalId(n), self.steps[n].1))
            .collect();
        netlist.signals = self.signals().map(|step| made[step]).collect();
        netlist
    }

    /// The steps of the inputs, of the outputs, and of some inner signals.
    fn signals(&self) -> impl Iterator<Item = usize> {
        let inner = (INPUTS..self.steps.len()).step_by(7);
        (0..INPUTS).chain(self.outputs).chain(inner)
    }

    pub fn circuit(&self) -> Circuit {
        let pin = |(index, step): (usize, usize)| SignalInfo {
            id: SignalId(index),
            block: 0,
            name: index.to_string(),
            path: index.to_string(),
            width: self.steps[step].1,
            role: match index.checked_sub(INPUTS) {
                None => Role::Input,
                Some(..OUTPUTS) => Role::Output,
                Some(_) => Role::Local,
            },
            labels: Vec::new(),
            atom: index,
            descriptor: Bit::descriptor(),
            initial: 0,
        };
        let signals: Vec<_> = self.signals().enumerate().map(pin).collect();
        let blocks = vec![BlockInfo {
            name: "random".into(),
            path: "random".into(),
            children: Vec::new(),
            signals: signals.iter().map(|signal| signal.id).collect(),
            body: Body::Opaque(Verilog::Empty),
        }];
        Circuit::from_netlist(Hierarchy { blocks, signals }, self.netlist())
    }

    /// Inputs often stand still, so that the engine has logic to skip.
    pub fn stimulus(&self, dice: &mut Dice) -> Vec<[u64; INPUTS]> {
        let mut inputs = [0; INPUTS];
        let cycle = |_| {
            for _ in 0..dice.below(3) {
                let pin = dice.below(INPUTS);
                inputs[pin] = dice.value(self.steps[pin].1);
            }
            inputs
        };
        (0..CYCLES).map(cycle).collect()
    }
}

/// On 128 bits, so that it shares no slip with [`Op::apply`].
fn apply(op: Op, a: u64, b: u64) -> u64 {
    let (a, b) = (u128::from(a), u128::from(b));
    (match op {
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::Add => a + b,
        Op::Sub => a + (1 << 64) - b,
        Op::Mul => a * b,
        Op::Shl => a << (b % 64),
        Op::Shr => a >> (b % 64),
        Op::Eq => (a == b).into(),
        Op::Ne => (a != b).into(),
        Op::Lt => (a < b).into(),
    }) as u64
}
