//! Drops the commands with which a computer looks for a modem.

use super::text::{Byte, ascii};
use crate::prelude::*;

/// How much of a command has come.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Command {
    Outside,
    AfterA,
    Inside,
    AfterCr,
}

/// Linux's ModemManager sends lines such as `AT+GCAP` to a new serial port, in which `+`, `G` and
/// the line end are all keys. Every such line begins with `AT`, and is dropped up to its end.
#[derive(Clone, LogicBlock, SmartDefault)]
pub struct ModemFilter {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// High for one cycle: `byte` has arrived.
    pub received: Signal<In, Bit>,
    /// The byte.
    pub byte: Signal<In, Byte>,
    /// The line has long been quiet, so the rest of a command will never come.
    pub long_quiet: Signal<In, Bit>,
    /// `received`, unless the byte follows `AT` on its line.
    pub passed: Signal<Out, Bit>,
    #[default(ascii(b'a'))]
    small_a: Constant<Byte>,
    #[default(ascii(b't'))]
    small_t: Constant<Byte>,
    #[default(ascii(b'\r'))]
    cr: Constant<Byte>,
    #[default(ascii(b'\n'))]
    lf: Constant<Byte>,
    /// With bit 5 set, a capital letter is the small one.
    lower_case: Signal<Local, Byte>,
    command: DFF<Command>,
}

impl Logic for ModemFilter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, command);
        self.lower_case.next = self.byte.val().replace_bit(5, true);
        self.passed.next = false;
        if self.received.val() {
            self.command.d.next = Command::Outside;
            if self.command.q.val() == Command::Inside {
                if self.byte.val() == self.cr.val() {
                    self.command.d.next = Command::AfterCr;
                } else if self.byte.val() != self.lf.val() {
                    self.command.d.next = Command::Inside;
                }
            } else if (self.command.q.val() == Command::AfterA)
                & (self.lower_case.val() == self.small_t.val())
            {
                self.command.d.next = Command::Inside;
            } else {
                if self.lower_case.val() == self.small_a.val() {
                    self.command.d.next = Command::AfterA;
                }
                self.passed.next =
                    (self.command.q.val() != Command::AfterCr) | (self.byte.val() != self.lf.val());
            }
        } else if self.long_quiet.val() {
            self.command.d.next = Command::Outside;
        }
    }
}
