//! A graph of operations on 64-bit words that simplifies itself as it grows.

use std::ops::Index;

use rustc_hash::FxHashMap;

use crate::mask;

/// How far down a chain of ANDs or of ORs a repeated term is looked for.
const DEEPEST_TERM: u32 = 3;

/// A node's place in its graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Word(pub usize);

/// Arithmetic wraps at 64 bits, a shift is by less than 64, and a comparison gives 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Op {
    And,
    Or,
    Xor,
    Add,
    Sub,
    Mul,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
}

impl Op {
    /// What it makes of two values.
    pub fn apply(self, a: u64, b: u64) -> u64 {
        match self {
            Op::And => a & b,
            Op::Or => a | b,
            Op::Xor => a ^ b,
            Op::Add => a.wrapping_add(b),
            Op::Sub => a.wrapping_sub(b),
            Op::Mul => a.wrapping_mul(b),
            Op::Shl => a.wrapping_shl(b as u32),
            Op::Shr => a.wrapping_shr(b as u32),
            Op::Eq => (a == b).into(),
            Op::Ne => (a != b).into(),
            Op::Lt => (a < b).into(),
        }
    }

    fn commutes(self) -> bool {
        !matches!(self, Op::Sub | Op::Shl | Op::Shr | Op::Lt)
    }
}

/// One operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// A number.
    Const(u64),
    /// An input pin of the netlist, by index. Before blocks are linked, any signal read from outside.
    Input(usize),
    /// What a register holds.
    Register(usize),
    /// What a memory holds at an address.
    Read(usize, Word),
    /// An operator and its operands.
    Binary(Op, Word, Word),
    /// If the first is 1 then the second, else the third.
    Mux(Word, Word, Word),
}

impl Node {
    /// The nodes that it reads.
    pub fn operands(self) -> impl Iterator<Item = Word> {
        match self {
            Node::Binary(_, a, b) => [Some(a), Some(b), None],
            Node::Mux(test, yes, no) => [Some(test), Some(yes), Some(no)],
            Node::Read(_, address) => [Some(address), None, None],
            _ => [None; 3],
        }
        .into_iter()
        .flatten()
    }
}

/// A graph, in which equal nodes are stored once.
#[derive(Clone, Default)]
pub struct Words {
    nodes: Vec<Node>,
    /// For each node, the bits that can ever be 1. Nodes have no width; this stands in for it.
    reach: Vec<u64>,
    known: FxHashMap<Node, Word>,
}

impl Index<Word> for Words {
    type Output = Node;

    fn index(&self, word: Word) -> &Node {
        &self.nodes[word.0]
    }
}

impl Words {
    /// Every node, each after those that it reads.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// For each node, whether any of `results` depends on it.
    pub fn cone(&self, results: impl IntoIterator<Item = Word>) -> Vec<bool> {
        let mut needed = vec![false; self.nodes.len()];
        let mut pending = Vec::from_iter(results);
        while let Some(word) = pending.pop() {
            if !std::mem::replace(&mut needed[word.0], true) {
                pending.extend(self[word].operands());
            }
        }
        needed
    }

    /// For each node, whether it is, or depends on, one that `is_source` picks.
    pub fn downstream(&self, is_source: impl Fn(Word) -> bool) -> Vec<bool> {
        let mut follows: Vec<bool> = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            follows.push(is_source(Word(index)) || node.operands().any(|word| follows[word.0]));
        }
        follows
    }

    /// The bits of a node that can ever be 1.
    pub fn reach(&self, word: Word) -> u64 {
        self.reach[word.0]
    }

    /// A node's value, if it is a constant.
    pub fn value(&self, word: Word) -> Option<u64> {
        match self[word] {
            Node::Const(value) => Some(value),
            _ => None,
        }
    }

    /// The node for a number.
    pub fn constant(&mut self, value: u64) -> Word {
        self.insert(Node::Const(value), value)
    }

    /// An input, a register, or a read of a memory.
    pub fn source(&mut self, node: Node, width: usize) -> Word {
        self.insert(node, mask(width))
    }

    /// [`Self::binary`], with a number on the right.
    pub fn with_constant(&mut self, op: Op, a: Word, b: u64) -> Word {
        let b = self.constant(b);
        self.binary(op, a, b)
    }

    /// The inverse of a single bit.
    pub fn not(&mut self, bit: Word) -> Word {
        self.with_constant(Op::Xor, bit, 1)
    }

    /// The simplest node that is known to equal `a op b`.
    pub fn binary(&mut self, op: Op, a: Word, b: Word) -> Word {
        // One order for both spellings, with a constant on the right.
        let rank = |word| (self.value(word).is_some(), word);
        let (a, b) = if op.commutes() && rank(a) > rank(b) {
            (b, a)
        } else {
            (a, b)
        };
        let simpler = match (self.value(a), self.value(b)) {
            (Some(a), Some(b)) => Some(self.constant(op.apply(a, b))),
            (_, Some(b)) => self.simplify_with_constant(op, a, b),
            // Only the newer can be built from the other.
            _ if matches!(op, Op::And | Op::Or) && self.includes(op, b, a, DEEPEST_TERM) => Some(b),
            _ => None,
        };
        simpler.unwrap_or_else(|| {
            let reach = self.reach_of(op, a, b);
            self.insert(Node::Binary(op, a, b), reach)
        })
    }

    /// `yes` if the single bit `test` is 1, else `no`.
    pub fn mux(&mut self, test: Word, yes: Word, no: Word) -> Word {
        if let Some(test) = self.value(test) {
            return if test == 1 { yes } else { no };
        }
        if yes == no {
            return yes;
        }
        let reach = self.reach(yes) | self.reach(no);
        match (self[test], self[yes], self[no]) {
            (_, Node::Const(1), _) if reach == 1 => self.binary(Op::Or, test, no),
            (_, _, Node::Const(0)) if reach == 1 => self.binary(Op::And, test, yes),
            (_, Node::Const(0), Node::Const(1)) => self.not(test),
            (Node::Binary(Op::Xor, plain, one), ..)
                if self.value(one) == Some(1) && self.reach(plain) == 1 =>
            {
                self.mux(plain, no, yes)
            }
            (_, Node::Mux(inner, yes, _), _) if inner == test => self.mux(test, yes, no),
            (_, _, Node::Mux(inner, _, no)) if inner == test => self.mux(test, yes, no),
            _ => (self.merge_gates(Node::Mux(test, yes, no)))
                .unwrap_or_else(|| self.insert(Node::Mux(test, yes, no), reach)),
        }
    }

    /// The node that does what `node` does, to the operands that `new` gives for its own.
    ///
    /// `reach` is the old node's.
    pub fn rebuild(&mut self, node: Node, reach: u64, new: impl Fn(Word) -> Word) -> Word {
        match node {
            Node::Binary(op, a, b) => self.binary(op, new(a), new(b)),
            Node::Mux(test, yes, no) => self.mux(new(test), new(yes), new(no)),
            Node::Read(memory, address) => self.insert(Node::Read(memory, new(address)), reach),
            Node::Const(_) | Node::Input(_) | Node::Register(_) => self.insert(node, reach),
        }
    }

    /// Whether `term` is one of those that `op` joins in `whole`.
    fn includes(&self, op: Op, whole: Word, term: Word, depth: u32) -> bool {
        match self[whole] {
            _ if whole == term => true,
            Node::Binary(same, a, b) if same == op && depth > 0 => {
                self.includes(op, a, term, depth - 1) || self.includes(op, b, term, depth - 1)
            }
            _ => false,
        }
    }

    /// Two muxes in a row that each pass a value or else 0 are one, with the AND of their tests.
    fn merge_gates(&mut self, outer: Node) -> Option<Word> {
        let gate = |node| match node {
            Node::Mux(test, value, zero) if self.value(zero) == Some(0) => Some((test, 0, value)),
            Node::Mux(test, zero, value) if self.value(zero) == Some(0) => Some((test, 1, value)),
            _ => None,
        };
        let outer = gate(outer)?;
        let inner = gate(self[outer.2])?;
        let [a, b] = [outer, inner].map(|(test, shut, _)| self.with_constant(Op::Xor, test, shut));
        let (both, zero) = (self.binary(Op::And, a, b), self.constant(0));
        Some(self.mux(both, inner.2, zero))
    }

    fn simplify_with_constant(&mut self, op: Op, a: Word, b: u64) -> Option<Word> {
        let reach = self.reach(a);
        let inner = match self[a] {
            Node::Binary(op, x, y) => self.value(y).map(|y| (op, x, y)),
            _ => None,
        };
        Some(match (op, inner) {
            (Op::Or | Op::Xor | Op::Add | Op::Sub | Op::Shl | Op::Shr, _) if b == 0 => a,
            (Op::And, _) if reach & !b == 0 => a,
            (Op::Or, _) if reach & !b == 0 => self.constant(b),
            (Op::Eq | Op::Ne, _) if b & !reach != 0 => self.constant((op == Op::Ne).into()),
            (Op::Eq | Op::Ne, _) if reach == 1 => {
                self.with_constant(Op::Xor, a, b ^ u64::from(op == Op::Ne) ^ 1)
            }
            (Op::Lt, _) if reach < b => self.constant(1),
            (Op::And | Op::Or | Op::Xor, Some((same, x, y))) if same == op => {
                self.with_constant(op, x, op.apply(y, b))
            }
            _ => match (op, b, self[a]) {
                (Op::Xor, 1, Node::Binary(Op::Eq, x, y)) => self.binary(Op::Ne, x, y),
                (Op::Xor, 1, Node::Binary(Op::Ne, x, y)) => self.binary(Op::Eq, x, y),
                (.., Node::Mux(test, yes, no)) => {
                    let results = [self.value(yes)?, self.value(no)?];
                    let [yes, no] = results.map(|value| self.constant(op.apply(value, b)));
                    self.mux(test, yes, no)
                }
                _ => return None,
            },
        })
    }

    fn reach_of(&self, op: Op, a: Word, b: Word) -> u64 {
        let (x, y) = (self.reach(a), self.reach(b));
        let up_to = |largest: u64| u64::MAX.unbounded_shr(largest.leading_zeros());
        match (op, self.value(b)) {
            (Op::And, _) | (Op::Shl | Op::Shr, Some(_)) => op.apply(x, y),
            (Op::Or | Op::Xor, _) => x | y,
            (Op::Add, _) => up_to(x.saturating_add(y)),
            (Op::Shr, None) => up_to(x),
            (Op::Eq | Op::Ne | Op::Lt, _) => 1,
            (Op::Sub | Op::Mul | Op::Shl, _) => u64::MAX,
        }
    }

    fn insert(&mut self, node: Node, reach: u64) -> Word {
        let node = if reach == 0 { Node::Const(0) } else { node };
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.reach.push(reach);
            Word(self.nodes.len() - 1)
        })
    }
}
