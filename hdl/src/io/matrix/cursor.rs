//! The square that button B would play.

use crate::prelude::*;

/// One bit that goes round the nine squares in reading order, and never rests on a taken one.
#[derive(Clone, LogicBlock, SmartDefault)]
pub struct Cursor {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// Back to square 0.
    pub home: Signal<In, Bit>,
    /// On to the next square.
    pub advance: Signal<In, Bit>,
    /// The squares to pass over.
    pub taken: Signal<In, Squares>,
    /// Where it is.
    pub square: Signal<Out, Squares>,
    #[default(DFFWithInit::new(1.into()))]
    at: DFFWithInit<Squares>,
}

impl Logic for Cursor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, at);
        if self.home.val() {
            self.at.d.next = 1.into();
        } else if self.advance.val() | (self.at.q.val() & self.taken.val()).any() {
            self.at.d.next = (self.at.q.val() << 1) | (self.at.q.val() >> 8);
        }
        self.square.next = self.at.q.val();
    }
}
