//! Writes a rust-hdl design as Verilog-2005 that people can read.
//!
//! Each block's syntax tree is given widths (`tree`), split into wires, functions and clocked
//! blocks (`plan`), and then named and laid out (`text`). Blocks of one kind share a module.
//!
//! This crate is internal: it serves the other `tttm` crates, and may change in any release.

mod design;
mod docs;
mod names;
mod plan;
mod survey;
mod text;
mod tree;
mod verbatim;

use rust_hdl_core::prelude::Block;

pub use docs::{MemberDoc, TypeDoc};
pub use text::comment;

/// What the blocks themselves cannot tell the writer.
#[derive(Clone, Copy, Default)]
pub struct Writer<'a> {
    /// For each crate of hardware, the list that `tttm-source` made of it. A block that is in none
    /// has no comments, and its module is named for the field that holds it.
    pub docs: &'a [&'a [TypeDoc]],
    /// The parameters of the top module.
    pub parameters: &'a [Parameter<'a>],
}

/// A `Constant`, at any depth, that a parameter of the top module sets.
///
/// Nothing else in the design may depend on the constant's value.
#[derive(Clone, Copy)]
pub struct Parameter<'a> {
    /// Its name in the Verilog.
    pub name: &'a str,
    /// Its comment there.
    pub doc: &'a str,
    /// The end of the constant's path, such as `timer.period`.
    pub constant: &'a str,
    /// The least value that works. The constant's width sets the greatest.
    pub least: u64,
}

/// One module of a design.
#[derive(Clone, Debug)]
pub struct Module {
    /// Its name in the Verilog.
    pub name: String,
    /// The doc comment of its Rust type, in Markdown.
    pub doc: String,
    /// The whole of it, from its comment to `endmodule`.
    pub text: String,
    /// The path of each block that it stands for, as a `Hierarchy` has it.
    pub instances: Vec<String>,
}

impl Writer<'_> {
    /// The modules of a connected block, each before those that it is the first to use.
    ///
    /// The first is called `top`, and has the ports that rust-hdl would give it. The names of the
    /// others start with `top`. Any black boxes come last, as their authors wrote them.
    pub fn modules(self, block: &dyn Block, top: &str) -> Vec<Module> {
        design::modules(self, block, top)
    }
}

/// What a file of modules starts with, after any comment.
pub const PREAMBLE: &str = "\n`timescale 1ns / 1ps\n// verilator lint_off DECLFILENAME\n";

/// The modules one after another, to follow the [`PREAMBLE`].
pub fn joined(modules: &[Module]) -> String {
    let texts = modules.iter().map(|module| format!("\n{}", module.text));
    texts.collect()
}
