//! Runs one block's statements on symbols, to find a formula for each signal that it drives.

use std::collections::BTreeMap;

use rust_hdl_core::ast::{
    VerilogBlockOrConditional as Otherwise, VerilogConditional, VerilogExpression as Expression,
    VerilogLink, VerilogMatch, VerilogStatement as Statement,
};

use super::names::{Meaning, Names};
use crate::{Hierarchy, Node, Op, Role, SignalId, SignalInfo, Word, Words, mask};

/// What a signal has been given so far.
#[derive(Clone, Copy, PartialEq)]
struct Assigned {
    word: Word,
    /// The bits that have a value on every path to here.
    defined: u64,
}

type Assignments = BTreeMap<SignalId, Assigned>;

pub struct Runner<'a> {
    pub words: &'a mut Words,
    pub names: Names<'a>,
    block: usize,
    assigned: Assignments,
}

/// The formulas, in which `Node::Input(n)` stands for the settled value of signal n.
pub fn run_block(
    words: &mut Words,
    hierarchy: &Hierarchy,
    block: usize,
    statements: &[Statement],
) -> Result<Vec<(SignalId, Word)>, String> {
    let mut runner = Runner {
        words,
        names: Names::of(hierarchy, block),
        block,
        assigned: Assignments::new(),
    };
    runner.run(statements)?;
    let formula = |(id, assigned): (SignalId, Assigned)| match &hierarchy.signals[id.0] {
        signal if assigned.defined == mask(signal.width) => Ok((id, assigned.word)),
        signal => Err(format!(
            "`{}` is not assigned on every path, which makes a latch; give it a default first",
            signal.path
        )),
    };
    runner.assigned.into_iter().map(formula).collect()
}

impl<'a> Runner<'a> {
    /// As in rust-hdl: a block's own outputs and locals read as last written, all else as settled.
    pub fn read(&mut self, signal: &SignalInfo) -> Result<Word, String> {
        if signal.role == Role::Constant {
            return Ok(self.words.constant(signal.initial));
        }
        if signal.block != self.block || signal.role == Role::Input {
            return Ok(self.words.source(Node::Input(signal.id.0), signal.width));
        }
        match self.assigned.get(&signal.id) {
            Some(assigned) if assigned.defined == mask(signal.width) => Ok(assigned.word),
            _ => Err(format!("`{}` is read before it is written", signal.path)),
        }
    }

    fn run(&mut self, statements: &[Statement]) -> Result<(), String> {
        statements
            .iter()
            .try_for_each(|statement| self.run_one(statement))
    }

    fn run_one(&mut self, statement: &Statement) -> Result<(), String> {
        match statement {
            Statement::Assignment(target, value) => self.assign(target, value),
            Statement::SliceAssignment {
                base,
                width,
                offset,
                replacement,
            } => self.assign_field(base, *width, offset, replacement),
            Statement::If(conditional) => self.run_if(conditional),
            Statement::Match(choice) => self.run_match(choice),
            Statement::Loop(each) => {
                (each.from.as_usize()..each.to.as_usize()).try_for_each(|count| {
                    self.names.counters.push((each.index.clone(), count));
                    self.run(&each.block)?;
                    self.names.counters.pop();
                    Ok(())
                })
            }
            Statement::Link(links) => links.iter().try_for_each(|link| self.connect(link)),
            Statement::Macro(statements) => self.run(statements),
            Statement::Comment(_) => Ok(()),
        }
    }

    fn target(&self, target: &Expression) -> Result<&'a SignalInfo, String> {
        if let Expression::Signal(name) = target
            && let Meaning::Signal(signal) = self.names.find(name)?
        {
            return match (signal.block == self.block, signal.role) {
                (true, Role::Output | Role::Local) | (false, Role::Input) => Ok(signal),
                _ => Err(format!("`{}` is not this block's to drive", signal.path)),
            };
        }
        Err("only a signal can be assigned".into())
    }

    fn assign(&mut self, target: &Expression, value: &Expression) -> Result<(), String> {
        let signal = self.target(target)?;
        let defined = mask(signal.width);
        let word = self.evaluate_for(value, signal.width)?;
        let word = self.words.with_constant(Op::And, word, defined);
        self.assigned.insert(signal.id, Assigned { word, defined });
        Ok(())
    }

    fn assign_field(
        &mut self,
        target: &Expression,
        width: usize,
        offset: &Expression,
        value: &Expression,
    ) -> Result<(), String> {
        let signal = self.target(target)?;
        let (offset, value) = (self.position(offset)?, self.evaluate_for(value, width)?);
        let before = self.assigned.get(&signal.id).copied();
        let before = before.unwrap_or_else(|| self.nothing());
        let field = self
            .words
            .value(offset)
            .map_or(0, |offset| mask(width) << offset);
        let after = Assigned {
            word: self.splice(before.word, width, offset, value),
            defined: before.defined | field,
        };
        self.assigned.insert(signal.id, after);
        Ok(())
    }

    fn connect(&mut self, link: &VerilogLink) -> Result<(), String> {
        let (to, from, wire) = match link {
            VerilogLink::Forward(link) => (&link.other_name, &link.owner_name, &link.my_name),
            VerilogLink::Backward(link) => (&link.owner_name, &link.other_name, &link.my_name),
            VerilogLink::Bidirectional(_) => return Err("tristate wires are not supported".into()),
        };
        let end = |bundle| Expression::Signal(format!("{bundle}{}", wire.replace('.', "$")));
        self.assign(&end(to), &end(from))
    }

    fn run_if(&mut self, conditional: &VerilogConditional) -> Result<(), String> {
        let test = self.evaluate(&conditional.test)?.word;
        let otherwise = match &conditional.otherwise {
            Otherwise::Block(statements) => statements.as_slice(),
            Otherwise::Conditional(statement) => std::slice::from_ref(&**statement),
            Otherwise::None => &[],
        };
        if let Some(test) = self.words.value(test) {
            return self.run(if test == 1 {
                &conditional.then
            } else {
                otherwise
            });
        }
        let yes = self.branch(self.assigned.clone(), &conditional.then)?;
        self.run(otherwise)?;
        self.merge(test, &yes, &Assignments::new());
        Ok(())
    }

    fn run_match(&mut self, choice: &VerilogMatch) -> Result<(), String> {
        let subject = self.evaluate(&choice.test)?.word;
        let mut arms: Vec<(u64, Assignments)> = Vec::new();
        let mut default = None;
        for case in &choice.cases {
            if case.condition == "default" {
                default = Some(&case.block);
                break;
            }
            let code = self.pattern(&case.condition)?;
            if arms.iter().all(|(earlier, _)| *earlier != code) {
                // Inside an arm the subject is a known number, which saves many gates.
                let mut start = self.assigned.clone();
                for copy in start.values_mut().filter(|copy| copy.word == subject) {
                    copy.word = self.words.constant(code);
                }
                arms.push((code, self.branch(start, &case.block)?));
            }
        }
        match (default, arms.last()) {
            (Some(statements), _) => self.run(statements)?,
            // Rust has checked that the arms cover every value, so falling through is no latch.
            (None, Some((_, last))) => {
                for (id, assigned) in last {
                    let fallback = self.assigned.entry(*id).or_insert(*assigned);
                    if assigned.defined & !fallback.defined != 0 {
                        *fallback = *assigned;
                    }
                }
            }
            (None, None) => {}
        }
        // No two arms run at once, so an arm that agrees with the fallback needs no mux.
        let fallback = self.assigned.clone();
        for (code, arm) in &arms {
            let test = self.words.with_constant(Op::Eq, subject, *code);
            self.merge(test, arm, &fallback);
        }
        Ok(())
    }

    fn pattern(&self, pattern: &str) -> Result<u64, String> {
        match (pattern.parse(), self.names.find(pattern)) {
            (Ok(code), _) | (_, Ok(Meaning::Number(code))) => Ok(code),
            _ => Err(format!(
                "the pattern `{pattern}` is neither a decimal number nor a variant"
            )),
        }
    }

    /// What `statements` make of `start`. The present assignments stay as they are.
    fn branch(
        &mut self,
        start: Assignments,
        statements: &[Statement],
    ) -> Result<Assignments, String> {
        let present = std::mem::replace(&mut self.assigned, start);
        self.run(statements)?;
        Ok(std::mem::replace(&mut self.assigned, present))
    }

    /// Lets `branch` take over when `test` is 1, apart from where it agrees with `settled`.
    fn merge(&mut self, test: Word, branch: &Assignments, settled: &Assignments) {
        let nothing = self.nothing();
        for id in branch.keys() {
            self.assigned.entry(*id).or_insert(nothing);
        }
        for (id, no) in &mut self.assigned {
            let yes = branch.get(id).unwrap_or(&nothing);
            if settled.get(id) != Some(yes) {
                no.word = self.words.mux(test, yes.word, no.word);
                no.defined &= yes.defined;
            }
        }
    }

    fn nothing(&mut self) -> Assigned {
        Assigned {
            word: self.words.constant(0),
            defined: 0,
        }
    }
}
