//! Writes a netlist as a WebAssembly module, so that a browser can run it.
//!
//! The module exports `memory`, which is an array of 64-bit cells, and two functions. `settle`
//! computes every signal's cell from the state. `edge` gives the settled logic one clock edge.

use crate::{Netlist, Node, Op, Word};

const SELECT: u8 = 0x1b;
const END: u8 = 0x0b;
const I64_LOAD: u8 = 0x29;
const I64_STORE: u8 = 0x37;
const I32_CONST: u8 = 0x41;
const I64_CONST: u8 = 0x42;
const I32_ADD: u8 = 0x6a;
const I32_AND: u8 = 0x71;
const I32_SHL: u8 = 0x74;
const I32_WRAP_I64: u8 = 0xa7;
const I64_EXTEND_I32: u8 = 0xad;
/// A cell has 2³ bytes.
const CELL: u8 = 3;
const CELLS_IN_A_PAGE: usize = 1 << 13;

/// A design that a WebAssembly engine can run.
pub struct Module {
    /// The binary.
    pub bytes: Vec<u8>,
    /// The cell of each signal. Those of the input pins may be written.
    pub cells: Vec<usize>,
    /// How many of the first cells hold the state: the input pins, registers and memories.
    pub state: usize,
}

impl Module {
    /// That of `netlist`. Its memory starts as the design is at power-up, before it has settled.
    pub fn of(netlist: &Netlist) -> Self {
        let layout = Layout::of(netlist);
        let functions = [layout.settle(), layout.edge()].map(|Code(body)| {
            // It has no locals.
            sized([&[0], &body[..], &[END]].concat())
        });
        let export = |name: &str, kind, index| [sized(name.into()), vec![kind, index]].concat();
        let pages = unsigned((layout.spare + 1).div_ceil(CELLS_IN_A_PAGE));
        let exports = [("memory", 2, 0), ("settle", 0, 0), ("edge", 0, 1)];

        // The sections are the types, functions, memories, exports, code and data.
        let sections = [
            (1, list([vec![0x60, 0, 0]])),
            (3, list([vec![0], vec![0]])),
            (5, list([[vec![0], pages].concat()])),
            (7, list(exports.map(|(a, b, c)| export(a, b, c)))),
            (10, list(functions)),
            (11, list(layout.data())),
        ];
        let mut bytes = b"\0asm\x01\0\0\0".to_vec();
        for (id, contents) in sections {
            bytes.push(id);
            bytes.extend(sized(contents));
        }
        let cells = netlist.signals.iter().map(|word| layout.cells[word.0]);
        Self {
            bytes,
            cells: cells.flatten().collect(),
            state: layout.state,
        }
    }
}

/// Where each value is kept.
struct Layout<'a> {
    netlist: &'a Netlist,
    /// The cell of each node that needs one.
    cells: Vec<Option<usize>>,
    /// The first cell of each memory.
    memories: Vec<usize>,
    state: usize,
    /// Where a RAM's data goes while its write port is off.
    spare: usize,
}

impl<'a> Layout<'a> {
    fn of(netlist: &'a Netlist) -> Self {
        let mut free = netlist.inputs.len() + netlist.registers.len();
        let mut take = |cells| {
            free += cells;
            free - cells
        };
        let memories = netlist.memories.iter().map(|it| take(it.initial.len()));
        let (memories, state) = (memories.collect(), take(0));

        let ports = netlist.memories.iter().filter_map(|memory| memory.write);
        let results = (netlist.registers.iter().map(|register| register.next))
            .chain(ports.flat_map(|port| port.words()))
            .chain(netlist.signals.iter().copied());
        let nodes = netlist.words.nodes().iter();
        let cells = nodes.zip(netlist.words.cone(results)).map(|it| match it {
            (_, false) => None,
            (&Node::Input(pin), _) if pin < netlist.inputs.len() => Some(pin),
            (&Node::Register(register), _) => Some(netlist.inputs.len() + register),
            _ => Some(take(1)),
        });
        Self {
            netlist,
            cells: cells.collect(),
            memories,
            state,
            spare: free,
        }
    }

    fn settle(&self) -> Code {
        let mut code = Code::default();
        for (&node, &cell) in self.netlist.words.nodes().iter().zip(&self.cells) {
            let (Some(cell), false) = (cell, matches!(node, Node::Input(_) | Node::Register(_)))
            else {
                continue;
            };
            code.address(cell);
            match node {
                Node::Const(value) => code.constant(I64_CONST, value as i64),
                Node::Read(memory, address) => {
                    self.element(&mut code, memory, address);
                    code.access(I64_LOAD);
                }
                Node::Binary(op, a, b) => {
                    self.push(&mut code, a);
                    self.push(&mut code, b);
                    code.0.extend(instructions(op));
                }
                Node::Mux(test, yes, no) => {
                    self.push(&mut code, yes);
                    self.push(&mut code, no);
                    self.push(&mut code, test);
                    code.0.extend([I32_WRAP_I64, SELECT]);
                }
                Node::Input(_) | Node::Register(_) => unreachable!("they are the state"),
            }
            code.access(I64_STORE);
        }
        code
    }

    /// Every address and value goes on the stack before any is stored, as all change at once.
    fn edge(&self) -> Code {
        let (mut code, mut stores) = (Code::default(), self.netlist.registers.len());
        for (index, register) in self.netlist.registers.iter().enumerate() {
            code.address(self.netlist.inputs.len() + index);
            self.push(&mut code, register.next);
        }
        for (index, memory) in self.netlist.memories.iter().enumerate() {
            let Some(port) = memory.write else { continue };
            self.element(&mut code, index, port.address);
            code.address(self.spare);
            self.push(&mut code, port.enable);
            code.0.extend([I32_WRAP_I64, SELECT]);
            self.push(&mut code, port.data);
            stores += 1;
        }
        (0..stores).for_each(|_| code.access(I64_STORE));
        code
    }

    /// The first values of the registers and of each memory.
    fn data(&self) -> Vec<Vec<u8>> {
        let segment = |first: usize, values: &[u64]| {
            let used = values.iter().rposition(|&value| value != 0);
            let values = values[..used.map_or(0, |last| last + 1)].iter();
            let mut place = Code(vec![0]);
            place.address(first);
            let bytes = values.flat_map(|value| value.to_le_bytes()).collect();
            [place.0, vec![END], sized(bytes)].concat()
        };
        let registers = Vec::from_iter(self.netlist.registers.iter().map(|it| it.initial));
        let memories = self.netlist.memories.iter().zip(&self.memories);
        let memories = memories.map(|(memory, &first)| segment(first, &memory.initial));
        Vec::from_iter(memories.chain([segment(self.netlist.inputs.len(), &registers)]))
    }

    fn push(&self, code: &mut Code, word: Word) {
        if let Some(value) = self.netlist.words.value(word) {
            return code.constant(I64_CONST, value as i64);
        }
        code.address(self.cells[word.0].expect("what is read is in the cone"));
        code.access(I64_LOAD);
    }

    /// Pushes the address of one word of a memory.
    fn element(&self, code: &mut Code, memory: usize, address: Word) {
        let last = self.netlist.memories[memory].initial.len() - 1;
        self.push(code, address);
        code.0.push(I32_WRAP_I64);
        code.constant(I32_CONST, last as i64);
        code.0.extend([I32_AND, I32_CONST, CELL, I32_SHL]);
        code.address(self.memories[memory]);
        code.0.push(I32_ADD);
    }
}

fn instructions(op: Op) -> &'static [u8] {
    match op {
        Op::Add => &[0x7c],
        Op::Sub => &[0x7d],
        Op::Mul => &[0x7e],
        Op::And => &[0x83],
        Op::Or => &[0x84],
        Op::Xor => &[0x85],
        Op::Shl => &[0x86],
        Op::Shr => &[0x88],
        Op::Eq => &[0x51, I64_EXTEND_I32],
        Op::Ne => &[0x52, I64_EXTEND_I32],
        Op::Lt => &[0x54, I64_EXTEND_I32],
    }
}

#[derive(Default)]
struct Code(Vec<u8>);

impl Code {
    fn address(&mut self, cell: usize) {
        self.constant(I32_CONST, (cell << CELL) as i64);
    }

    /// An aligned load or store, with no offset.
    fn access(&mut self, instruction: u8) {
        self.0.extend([instruction, CELL, 0]);
    }

    fn constant(&mut self, instruction: u8, mut value: i64) {
        self.0.push(instruction);
        while !(-64..64).contains(&value) {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8 & 0x7f);
    }
}

fn unsigned(mut value: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
    bytes
}

fn sized(bytes: Vec<u8>) -> Vec<u8> {
    [unsigned(bytes.len()), bytes].concat()
}

fn list(items: impl AsRef<[Vec<u8>]>) -> Vec<u8> {
    [unsigned(items.as_ref().len()), items.as_ref().concat()].concat()
}
