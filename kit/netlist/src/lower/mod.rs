//! From rust-hdl's syntax trees to a netlist.
//!
//! Each block's statements are run once on symbols (`statements`, `expressions`), which gives a
//! formula for every signal that it drives. The formulas are then joined across blocks (`link`).

mod expressions;
mod link;
mod names;
mod statements;

pub use statements::run_block;
