//! A cycle-accurate simulator for Tic-Tac-Toe Master.
//!
//! A [`Design`] is the chip, ready to run. A [`Bench`] presses its buttons as the contract asks;
//! an [`Engine`] drives its pins one clock cycle at a time.

#[doc(hidden)]
pub mod bench;
mod design;
#[doc(hidden)]
pub mod diagram;
#[doc(hidden)]
pub mod io;
mod moves;
mod pins;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod soak;
#[doc(hidden)]
pub mod verify;
#[doc(hidden)]
pub mod waveform;

pub use bench::Bench;
pub use design::Design;
pub use pins::Outputs;
pub use tttm_engine::{Engine, EngineKind, Error, Keep, SignalId};
pub use tttm_testgames::{Button, Lamp};

/// The clock rate wherever no other is given: that of the iCE40 boards.
#[doc(hidden)]
pub const CLOCK_HZ: u64 = 12_000_000;
