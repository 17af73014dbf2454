//! The processor: one file for each block of the slides.
//!
//! ```text
//!           PC → ROM → IR → control
//!                              ↓
//! rand_cnt, BTNchk   →   DataStack_ALU   →   LDreg, BCDreg → step_display
//!                              ⇅
//!                       ReturnStack, Ram
//! ```

mod alu;
mod bcdreg;
mod btnchk;
mod chip;
mod control;
mod cpu;
mod datastack_alu;
mod front_end;
mod ir;
mod ldreg;
mod op;
mod pc;
mod rand_cnt;
mod returnstack;
mod stack;
mod step_display;

pub use chip::Chip;
pub use control::Fault;
pub use cpu::Cpu;
pub use front_end::FrontEnd;
pub use op::Op;
pub(crate) use step_display::FONT;
pub use step_display::Slot;

/// What every file of hardware starts from.
mod prelude {
    pub use tttm_blocks::prelude::*;

    pub use super::op::Op;

    /// What the stacks, the RAM and the ROM hold.
    pub type Word = Bits<12>;
    /// A place in the ROM.
    pub type Address = Bits<10>;
}
