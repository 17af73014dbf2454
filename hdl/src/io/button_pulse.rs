//! Presses one of the chip's buttons for the right number of cycles.

use crate::prelude::*;

/// Times one press as the chip asks: down for 7 cycles, then up for 24 while the chip answers.
#[derive(Clone, Default, LogicBlock)]
pub struct ButtonPulse {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// Begin a press on the next cycle. It is ignored while `busy`.
    pub start: Signal<In, Bit>,
    /// The button.
    pub down: Signal<Out, Bit>,
    /// The chip may not have answered yet.
    pub busy: Signal<Out, Bit>,
    step: DFF<Bits<5>>,
}

impl Logic for ButtonPulse {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step);
        self.busy.next = self.step.q.val().any();
        self.down.next = self.busy.val() & (self.step.q.val().get_bits::<2>(3) == 0);
        if self.start.val() | self.busy.val() {
            self.step.d.next = self.step.q.val() + 1;
        }
    }
}
