//! Small reusable rust-hdl blocks.
//!
//! This crate is internal: it serves the other `tttm` crates, and may change in any release.

mod constant;
mod dff_with_init;
mod memory;
mod state_register;

pub use memory::{Ram, Rom};
pub use state_register::StateRegister;

/// What every file of hardware starts from.
///
/// Each of its blocks has a `Default`, so a constructor need name only the fields that it sets.
pub mod prelude {
    pub use rust_hdl_core::prelude::*;
    pub use rust_hdl_widgets::prelude::{DFF, dff_setup};
    pub use smart_default::SmartDefault;

    pub use crate::constant::Constant;
    pub use crate::dff_with_init::DFFWithInit;
}
