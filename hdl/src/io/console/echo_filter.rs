//! Drops the console's own pages when the computer sends them back.

use super::text::{Byte, ascii};
use crate::prelude::*;

/// A Linux serial port echoes all that it receives until a terminal program turns that off, and our
/// text is full of keys: `Red` would answer question 1.
///
/// So each page begins with three spaces and a line end, and finishes with two spaces. Nobody sees
/// those, and all that comes back between them is dropped. Since the page is known by what it
/// holds, it does not matter how late it comes.
#[derive(Clone, LogicBlock, SmartDefault)]
pub struct EchoFilter {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// High for one cycle: `byte` has arrived.
    pub received: Signal<In, Bit>,
    /// The byte.
    pub byte: Signal<In, Byte>,
    /// The line has long been quiet, so the rest of a page will never come.
    pub long_quiet: Signal<In, Bit>,
    /// `received`, unless the byte is a part of a page.
    pub passed: Signal<Out, Bit>,
    #[default(ascii(b' '))]
    space: Constant<Byte>,
    #[default(ascii(b'\r'))]
    cr: Constant<Byte>,
    #[default(ascii(b'\n'))]
    lf: Constant<Byte>,
    /// A port may echo a line end as `^M^J`.
    #[default(ascii(b'^'))]
    caret: Constant<Byte>,
    page_begins: Signal<Local, Bit>,
    /// How many of the latest bytes were spaces, up to 3.
    spaces: DFF<Bits<2>>,
    in_page: DFF<Bit>,
}

impl Logic for EchoFilter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, spaces, in_page);
        self.page_begins.next = (self.spaces.q.val() == 3)
            & ((self.byte.val() == self.cr.val())
                | (self.byte.val() == self.lf.val())
                | (self.byte.val() == self.caret.val()));
        self.passed.next = self.received.val() & !self.in_page.q.val() & !self.page_begins.val();

        if self.received.val() & (self.byte.val() == self.space.val()) {
            if self.spaces.q.val() != 3 {
                self.spaces.d.next = self.spaces.q.val() + 1;
            }
            if self.spaces.q.val() == 1 {
                self.in_page.d.next = false;
            }
        } else if self.received.val() {
            self.spaces.d.next = 0.into();
            self.in_page.d.next = self.in_page.q.val() | self.page_begins.val();
        } else if self.long_quiet.val() {
            self.spaces.d.next = 0.into();
            self.in_page.d.next = false;
        }
    }
}
