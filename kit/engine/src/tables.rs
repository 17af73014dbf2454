//! Replaces logic that reads only one narrow value with a table of its results.
//!
//! A state's decoder, or a search along a row of bits, takes many operations on words. Worked out
//! beforehand for every value that it can read, it takes one load.

use rustc_hash::FxHashMap;
use tttm_netlist::{Memory, Netlist, Node, Word, Words};

/// A table has at most this many entries, so that it stays in the processor's nearest cache.
const MOST_ENTRIES: u64 = 1 << 9;
/// It stands for at least this many operations.
const FEWEST_OPERATIONS: usize = 3;

/// A netlist that does the same. Only the signals whose nodes are in `kept` get tables of their own.
pub fn tabulated(old: &Netlist, kept: &[Word]) -> Netlist {
    let (words, nodes) = (&old.words, old.words.nodes());
    let ports = old.memories.iter().filter_map(|memory| memory.write);
    let mut results: Vec<_> = old.registers.iter().map(|it| it.next).collect();
    results.extend(
        ports
            .flat_map(|port| port.words())
            .chain(kept.iter().copied()),
    );
    let (needed, subjects) = (words.cone(results.iter().copied()), subjects(words));

    // A node is an exit if something reads it that has not the same subject.
    let mut is_exit = vec![false; nodes.len()];
    results.iter().for_each(|word| is_exit[word.0] = true);
    for (index, node) in nodes.iter().enumerate().filter(|it| needed[it.0]) {
        for operand in node.operands() {
            is_exit[operand.0] |= subjects[operand.0] != subjects[index];
        }
    }

    let (mut graph, mut memories) = (Words::default(), old.memories.clone());
    let (mut new, mut costs) = (Vec::<Word>::new(), vec![0_usize; nodes.len()]);
    let mut columns = Columns::default();
    for (index, &node) in nodes.iter().enumerate() {
        let (word, mut table) = (Word(index), None);
        if let Some(subject) = subjects[index].filter(|&subject| subject != word) {
            let operands = node.operands().map(|operand| costs[operand.0]);
            let cost = operands.fold(1, usize::saturating_add);
            costs[index] = if is_exit[index] { 0 } else { cost };
            if is_exit[index] && cost >= FEWEST_OPERATIONS {
                table = Some(Node::Read(memories.len(), subject));
                memories.push(Memory {
                    initial: columns.of(words, subject, word).clone(),
                    width: 64,
                    write: None,
                    owner: 0,
                });
            }
        }
        let (node, reach) = (table.unwrap_or(node), words.reach(word));
        new.push(rebuild(&mut graph, &memories, node, reach, |it| new[it.0]));
    }

    let mut netlist = Netlist {
        words: graph,
        inputs: old.inputs.clone(),
        registers: old.registers.clone(),
        memories,
        signals: old.signals.iter().map(|word| new[word.0]).collect(),
    };
    for register in &mut netlist.registers {
        register.next = new[register.next.0];
    }
    for memory in &mut netlist.memories {
        memory.write = memory.write.map(|port| port.map(|word| new[word.0]));
    }
    netlist
}

/// [`Words::rebuild`], which also knows what a ROM holds at a constant address.
pub fn rebuild(
    words: &mut Words,
    memories: &[Memory],
    node: Node,
    reach: u64,
    new: impl Fn(Word) -> Word,
) -> Word {
    if let Node::Read(memory, address) = node
        && let Some(address) = words.value(new(address))
        && let Memory {
            initial,
            write: None,
            ..
        } = &memories[memory]
    {
        return words.constant(initial[address as usize % initial.len()]);
    }
    words.rebuild(node, reach, new)
}

/// For each node, the earliest narrow one that alone decides its value. That may be itself.
fn subjects(words: &Words) -> Vec<Option<Word>> {
    let mut subjects: Vec<Option<Word>> = Vec::new();
    for (index, node) in words.nodes().iter().enumerate() {
        let varying = node.operands().filter(|&word| words.value(word).is_none());
        let shared = (varying.map(|word| subjects[word.0])).reduce(|a, b| a.filter(|_| a == b));
        let shared = shared.flatten().filter(|_| !matches!(node, Node::Read(..)));
        let is_narrow = words.reach(Word(index)) < MOST_ENTRIES;
        subjects.push(shared.or(is_narrow.then_some(Word(index))));
    }
    subjects
}

/// What nodes give for each value of their subjects.
#[derive(Default)]
struct Columns(FxHashMap<Word, Vec<u64>>);

impl Columns {
    fn of(&mut self, words: &Words, subject: Word, word: Word) -> &Vec<u64> {
        let entries = (words.reach(subject) + 1).next_power_of_two();
        let mut pending = vec![word];
        while let Some(&next) = pending.last() {
            let mut missing = words[next].operands().filter(|&operand| {
                next != subject && words.value(operand).is_none() && !self.0.contains_key(&operand)
            });
            if let Some(operand) = missing.next() {
                pending.push(operand);
                continue;
            }
            let column = |word| match words.value(word) {
                Some(value) => vec![value; entries as usize],
                None => self.0[&word].clone(),
            };
            let column = match words[next] {
                // A value that the subject cannot have must not give one that a node cannot have.
                _ if next == subject => (0..entries).map(|it| it & words.reach(next)).collect(),
                Node::Binary(op, a, b) => {
                    let pairs = column(a).into_iter().zip(column(b));
                    pairs.map(|(a, b)| op.apply(a, b)).collect()
                }
                Node::Mux(test, yes, no) => {
                    let rows = column(test).into_iter().zip(column(yes)).zip(column(no));
                    (rows.map(|((test, yes), no)| if test == 0 { no } else { yes })).collect()
                }
                _ => unreachable!("only an operation has a subject other than itself"),
            };
            self.0.insert(next, column);
            pending.pop();
        }
        &self.0[&word]
    }
}
