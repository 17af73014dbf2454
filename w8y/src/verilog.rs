//! The chip as one Verilog-2005 file.

use rust_hdl_core::prelude::Block;
use tttm_fpga::SIGNATURE;
use tttm_verilog::{PREAMBLE, Writer, comment, joined};

use crate::hardware::Chip;
use crate::{Program, Slot};

/// The name of the chip's module, and of the design's files.
pub const TOP: &str = "w8y";

/// The bare chip, as module [`TOP`], with `program` in its ROM.
pub fn chip(program: &Program, slot: Slot) -> String {
    let about = "the core, without synchronisers or debouncers.\n\
                 Every pin is active high and synchronous to the rising edge of clk";
    head(TOP, about, program, slot) + &modules(Chip::new(&program.code(), slot), TOP)
}

/// What a file starts with.
pub(crate) fn head(top: &str, about: &str, program: &Program, slot: Slot) -> String {
    let text = format!(
        "The W8Y, a 12-bit stack processor: {about}.\n\n\
         Program: {:?}, of size {}\n\
         Slot:    {} clock cycles\n\n\
         The top module is {top}. Flip-flops and memories take their first values from `initial`.\n\n\
         {SIGNATURE} {} from rust-hdl and WHYP: to change it, change those.",
        program.name(),
        program.size(),
        slot.cycles(),
        env!("CARGO_PKG_VERSION"),
    );
    comment("//", &text) + PREAMBLE
}

/// The modules of a block, with the outermost named `top`.
pub(crate) fn modules(mut block: impl Block, top: &str) -> String {
    block.connect_all();
    let writer = Writer {
        docs: &[crate::source::DOCS, tttm_blocks::DOCS],
        ..Writer::default()
    };
    joined(&writer.modules(&block, top))
}
