//! The blocks that run the program, joined together.

use tttm_blocks::{Ram, Rom};

use super::control::{Control, Fault};
use super::datastack_alu::DataStackAlu;
use super::ir::Ir;
use super::pc::Pc;
use super::prelude::*;
use super::returnstack::ReturnStack;

/// The processor without its devices.
///
/// An instruction takes one cycle, or two if it has an operand or returns.
#[derive(Clone, Default, LogicBlock)]
pub struct Cpu {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Empties both stacks and starts the program again.
    pub clear: Signal<In, Bit>,
    /// What `RAND` gives.
    pub card: Signal<In, Bits<4>>,
    /// What `?BTN` gives.
    pub any_button: Signal<In, Bit>,
    /// What `GETBTN` gives.
    pub last_button: Signal<In, Bits<3>>,
    /// What `MS` counts.
    pub tick: Signal<In, Bit>,
    /// The top of the data stack.
    pub top: Signal<Out, Word>,
    /// The word under it.
    pub second: Signal<Out, Word>,
    /// `DISPLAY` is running.
    pub display: Signal<Out, Bit>,
    /// `LD!` is running.
    pub light: Signal<Out, Bit>,
    /// The limit that has halted the program.
    pub fault: Signal<Out, Fault>,
    pc: Pc,
    /// `ROM`: the program.
    rom: Rom<Word, 10>,
    ir: Ir,
    control: Control,
    datastack_alu: DataStackAlu,
    returnstack: ReturnStack,
    /// `Ram`: 16 words, which start as 0.
    ram: Ram<Word, 4>,
    /// `C!` is running.
    store: Signal<Local, Bit>,
}

impl Cpu {
    /// A processor with `code` in its ROM. The first word must be a `Nop`, since that is what the
    /// ROM shows at power-up, before it has read anything.
    pub fn new(code: &[u16]) -> Self {
        Self {
            rom: Rom::holding(code.iter().map(|&word| bits(word.into()))),
            ..Self::default()
        }
    }
}

impl Logic for Cpu {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, pc, rom, ir, datastack_alu, returnstack);
        self.top.next = self.datastack_alu.top.val();
        self.second.next = self.datastack_alu.second.val();

        // Fetch.
        self.pc.clear.next = self.clear.val();
        self.pc.flow.next = self.control.flow.val();
        self.pc.operand.next = self.rom.data.val();
        self.pc.caller.next = self.returnstack.top.val();
        self.rom.address.next = self.pc.upcoming.val();
        self.ir.clear.next = self.clear.val();
        self.ir.flow.next = self.control.flow.val();
        self.ir.fetched.next = self.rom.data.val();

        // Decode.
        self.control.op.next = self.ir.op.val();
        self.control.clear.next = self.clear.val();
        self.control.tick.next = self.tick.val();
        self.control.top_is_zero.next = self.datastack_alu.is_zero.val();
        self.control.last_pass.next = self.returnstack.is_one.val();
        self.control.data_overflow.next = self.datastack_alu.overflow.val();
        self.control.data_underflow.next = self.datastack_alu.underflow.val();
        self.control.return_overflow.next = self.returnstack.overflow.val();
        self.control.return_underflow.next = self.returnstack.underflow.val();
        self.fault.next = self.control.fault.val();
        self.display.next = self.control.enable.val() & (self.ir.op.val() == Op::Display);
        self.light.next = self.control.enable.val() & (self.ir.op.val() == Op::Light);
        self.store.next = self.control.enable.val() & (self.ir.op.val() == Op::Store);

        // Execute.
        self.datastack_alu.clear.next = self.clear.val();
        self.datastack_alu.op.next = self.ir.op.val();
        self.datastack_alu.effect.next = self.control.data.val();
        self.datastack_alu.enable.next = self.control.enable.val();
        self.datastack_alu.loaded.next = self.ram.read_data.val();
        match self.ir.op.val() {
            Op::Number => self.datastack_alu.pushed.next = self.rom.data.val(),
            Op::Rand => self.datastack_alu.pushed.next = bit_cast::<12, 4>(self.card.val()),
            Op::GetButton => {
                self.datastack_alu.pushed.next = bit_cast::<12, 3>(self.last_button.val());
            }
            Op::AnyButton => {
                if self.any_button.val() {
                    self.datastack_alu.pushed.next = 0xfff.into();
                } else {
                    self.datastack_alu.pushed.next = 0.into();
                }
            }
            Op::FromR => self.datastack_alu.pushed.next = self.returnstack.top.val(),
            Op::CopyR => self.datastack_alu.pushed.next = self.returnstack.top.val(),
            _ => self.datastack_alu.pushed.next = 0.into(),
        }
        self.returnstack.clear.next = self.clear.val();
        self.returnstack.effect.next = self.control.returns.val();
        self.returnstack.enable.next = self.control.enable.val();
        self.returnstack.data.next = self.top.val();
        self.returnstack.address.next = self.pc.following.val();

        self.ram.write_clock.next = self.clock.val();
        self.ram.write_enable.next = self.store.val();
        self.ram.write_address.next = self.top.val().get_bits::<4>(0);
        self.ram.write_data.next = self.second.val();
        self.ram.read_clock.next = self.clock.val();
        // A store reads some other word, which nothing uses: a block RAM needs extra logic if it
        // may ever read the word that it is writing.
        if self.store.val() {
            self.ram.read_address.next = self.top.val().get_bits::<4>(0) ^ 1;
        } else {
            self.ram.read_address.next = self.top.val().get_bits::<4>(0);
        }
    }
}
