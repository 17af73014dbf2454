//! The W8Y, a 12-bit stack processor from 2001, with its language WHYP and its game of BlackJack.
//!
//! A [`Program`] is compiled from WHYP. It fills the ROM of the [`hardware`], which can be
//! simulated as a [`Machine`], written as [`verilog`], or put on a [`board`].
//!
//! ```
//! use tttm_w8y::{Ending, Machine, Program, Slot};
//!
//! let program = Program::compile("sum", b": MAIN #20 #22 OVER + DISPLAY ;")?;
//! let mut bench = Machine::new(program, Slot::of(4).unwrap()).start()?;
//! assert_eq!(bench.run_to_rest(1000), Ending::Halted);
//! assert_eq!(bench.read_digits(), "2042");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate is internal: it serves the other `tttm` crates, and may change in any release.

pub mod board;
pub mod hardware;
mod sim;
pub mod verilog;
mod whyp;

pub use hardware::{Fault, Op, Slot};
pub use sim::{Bench, Button, Ending, Machine};
pub use whyp::{CompileError, Instruction, Place, Program, SAMPLES, Sample};

mod source {
    include!(concat!(env!("OUT_DIR"), "/docs.rs"));
}
