//! One self-contained Verilog file from a rust-hdl block.

mod tidy;

use rust_hdl_core::check_error::{CheckError, PathedName, check_all};
use rust_hdl_core::module_defines::ModuleDefines;
use rust_hdl_core::prelude::Block;
use tttm_hdl::{Chip, Minute, Opponent};

use tttm_fpga::SIGNATURE;

/// A circuit that breaks one of rust-hdl's rules.
#[derive(Debug, thiserror::Error)]
#[error("the circuit has no Verilog, because {fault}: {signals}")]
pub struct VerilogError {
    fault: &'static str,
    signals: String,
}

impl From<CheckError> for VerilogError {
    fn from(error: CheckError) -> Self {
        let (fault, signals) = match error {
            CheckError::OpenSignal(open) => ("nothing drives", open.into_values().collect()),
            CheckError::LogicLoops(list) => ("these are read before they are written", list),
            CheckError::WritesToInputs(list) => ("it writes to its inputs", list),
        };
        let name = |signal: &PathedName| format!("{}${}", signal.path, signal.name);
        let mut names: Vec<_> = signals.iter().map(name).collect();
        names.sort();
        Self {
            fault,
            signals: names.join(", "),
        }
    }
}

/// A Verilog-2005 file that needs no other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verilog {
    top: String,
    text: String,
}

impl Verilog {
    /// The bare core: module `tttm`.
    pub fn chip(opponent: &Opponent, minute: Minute) -> Result<Self, VerilogError> {
        let mut chip = Chip::new(opponent, minute);
        chip.connect_all();
        let about = format!(
            "Tic-Tac-Toe Master: the core, without synchronisers or debouncers.\n\
             Every pin is active high and synchronous to the rising edge of clk.\n\n{}",
            describe(opponent, minute)
        );
        Self::new(&chip, "tttm", &about)
    }

    /// Any block on which `connect_all` has been called, as module `top`.
    ///
    /// The file starts with `about` as a comment.
    pub fn new(block: &dyn Block, top: &str, about: &str) -> Result<Self, VerilogError> {
        Ok(Self::headed(top, about, &modules(block, top)?))
    }

    pub(crate) fn headed(top: &str, about: &str, modules: &str) -> Self {
        let header = format!(
            "{about}\n\n\
             {SIGNATURE} {} from rust-hdl: to change it, change the Rust.\n\
             The top module is {top}. The others are named after their place in it, with $\n\
             between the levels. Flip-flops take their first values from initial blocks.\n\n\
             SPDX-License-Identifier: {}",
            env!("CARGO_PKG_VERSION"),
            env!("CARGO_PKG_LICENSE"),
        );
        Self {
            top: top.into(),
            text: comment("//", &header) + modules,
        }
    }

    /// The name of the top module.
    pub fn top(&self) -> &str {
        &self.top
    }

    /// The whole file.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// The modules of a connected block, with the outermost named `top`.
pub(crate) fn modules(block: &dyn Block, top: &str) -> Result<String, VerilogError> {
    check_all(block)?;
    let mut modules = ModuleDefines::default();
    block.accept(top, &mut modules);
    Ok(tidy::file(&modules.defines()))
}

/// The choices that a chip was built with, for the head of a file.
pub(crate) fn describe(opponent: &Opponent, minute: Minute) -> String {
    let order = opponent.order().map_or(String::new(), |order| {
        format!(", in the order {}", order.map(|s| s.to_string()).join(","))
    });
    format!(
        "Opponent: {}{order}\nMinute:   {} clock cycles",
        opponent.name(),
        minute.cycles()
    )
}

/// `text` as comment lines. No character in it can end the comment.
pub(crate) fn comment(marker: &str, text: &str) -> String {
    let line = |line: &str| {
        let line = format!("{marker} {}", line.replace(char::is_control, " "));
        format!("{}\n", line.trim_end())
    };
    text.lines().map(line).collect()
}
