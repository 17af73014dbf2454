//! Verilog, bitstreams and proofs for Tic-Tac-Toe Master.
//!
//! ```
//! use tttm_hdl::{Minute, Opponent};
//! use tttm_synth::Verilog;
//!
//! let verilog = Verilog::chip(&Opponent::default(), Minute::at_clock_hz(12_000_000)?)?;
//! assert!(verilog.text().contains("module tttm ("));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod area;
#[doc(hidden)]
pub mod board;
mod core;
mod error;
mod export;
mod front_end;
#[doc(hidden)]
pub mod lab;
mod minutes;
#[doc(hidden)]
pub mod prove;
#[doc(hidden)]
pub mod submission;
#[doc(hidden)]
pub mod testbench;
mod verilog;

#[doc(hidden)]
pub use verilog::WRITER;
pub use verilog::{Verilog, VerilogError};
#[doc(hidden)]
pub use {crate::core::Core, error::SynthError, export::export, tttm_hdl::io::FrontEnd};
