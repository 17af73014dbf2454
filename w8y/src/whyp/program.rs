//! A compiled program: its code, and where each instruction came from.

use tttm_support::words::columns;

use super::{CompileError, Place, compiler, tokens};
use crate::Op;

/// One instruction, with the WHYP word that it was compiled from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// Its place in the ROM.
    pub address: usize,
    /// What it does.
    pub op: Op,
    /// The next word of the ROM, if `op` has an operand.
    pub operand: u16,
    /// The word, as it was written. It is empty for the jump to `MAIN`.
    pub word: String,
    /// The name of the definition that holds the word.
    pub within: String,
    /// Where the word stands.
    pub place: Place,
}

impl Instruction {
    /// The address after it.
    pub(super) fn end(&self) -> usize {
        self.address + self.code().count()
    }

    fn code(&self) -> impl Iterator<Item = u16> {
        let operand = self.op.has_operand().then_some(self.operand);
        [self.op as u16].into_iter().chain(operand)
    }
}

/// A WHYP program that fits the ROM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    name: String,
    instructions: Vec<Instruction>,
}

impl Program {
    /// The limit of [`Self::size`].
    pub const LARGEST: usize = 1000;
    /// The first definition's address. A `Nop` and a jump to `MAIN` come before it.
    pub(super) const START: usize = 3;

    /// Compiles the contents of a file. `name` stands for it in what is made from it.
    pub fn compile(name: &str, source: &[u8]) -> Result<Self, CompileError> {
        Ok(Self {
            name: name.replace(char::is_control, " "),
            instructions: compiler::compile(&tokens::split(source)?)?,
        })
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The words of the ROM, from address 0.
    pub fn code(&self) -> Vec<u16> {
        self.instructions
            .iter()
            .flat_map(Instruction::code)
            .collect()
    }

    /// How many words of the ROM its definitions fill.
    pub fn size(&self) -> usize {
        self.code().len() - Self::START
    }

    /// The instruction that has a word at this address.
    pub fn at(&self, address: usize) -> Option<&Instruction> {
        let index = self.instructions.partition_point(|it| it.end() <= address);
        self.instructions.get(index)
    }

    /// Each word beside its code, with a heading for each definition.
    pub fn listing(&self) -> String {
        let mut rows = vec![["Address", "Code", "Instruction", "Line", "Word"].map(String::from)];
        for definition in self.instructions.chunk_by(|a, b| a.within == b.within) {
            let name = &definition[0].within;
            if !name.is_empty() {
                let mut heading: [String; 5] = Default::default();
                heading[4] = format!(": {name}");
                rows.push(heading);
            }
            rows.extend(definition.iter().map(row));
        }
        // Padding every row to a very long name would make the listing huge.
        let words: Vec<_> = rows
            .iter_mut()
            .map(|row| std::mem::take(&mut row[4]))
            .collect();
        let table = columns(&rows);
        let width = table.lines().map(str::len).max().unwrap_or(0);
        let line = |(start, word): (&str, String)| {
            let line = format!("{start:width$}  {word}").replace(char::is_control, " ");
            line.trim_end().to_owned() + "\n"
        };
        let lines: String = table.lines().zip(words).map(line).collect();
        format!("{lines}Size: {} of {}", self.size(), Self::LARGEST)
    }
}

fn row(instruction: &Instruction) -> [String; 5] {
    let code: Vec<_> = instruction.code().map(|it| format!("{it:03X}")).collect();
    let (op, operand) = (instruction.op, code[1..].concat());
    let (line, word) = match instruction.word.as_str() {
        "" => Default::default(),
        word => (instruction.place.line.to_string(), format!("  {word}")),
    };
    let address = format!("{:03X}", instruction.address);
    [
        address,
        code.join(" "),
        format!("{op:?} {operand}"),
        line,
        word,
    ]
}
