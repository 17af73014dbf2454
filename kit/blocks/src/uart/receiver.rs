//! The receiving half of the serial port: 8 data bits, no parity, one stop bit.

use crate::Ticker;
use crate::prelude::*;

/// Waits for the line to fall, then samples each bit in its middle.
///
/// A start bit that is over by its middle was a glitch. A low stop bit is a framing error or a
/// break. Neither gives a byte.
#[derive(Clone, Default, LogicBlock)]
pub struct UartReceiver {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// The pin, which may change at any moment.
    pub rx: Signal<In, Bit>,
    /// High for one cycle: `character` has arrived.
    pub received: Signal<Out, Bit>,
    /// The byte.
    pub character: Signal<Out, Bits<8>>,
    caught: DFF<Bit>,
    in_step: DFF<Bit>,
    earlier: DFF<Bit>,
    /// Follows the pin once two samples agree. It starts low, so a frame needs an idle line first.
    line: DFF<Bit>,
    bit_time: Ticker,
    /// 0 when idle, 1 in the start bit, 2 to 9 in the data, 10 in the stop bit.
    place: DFF<Bits<4>>,
    data: DFF<Bits<8>>,
    complete: DFF<Bit>,
}

impl UartReceiver {
    /// Expects bits that last `bit_cycles`, which must be at least 8.
    pub fn new(bit_cycles: u64) -> Self {
        Self {
            bit_time: Ticker::every(bit_cycles),
            ..Self::default()
        }
    }
}

impl Logic for UartReceiver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self, clock, caught, in_step, earlier, line, place, data, complete
        );
        clock!(self, clock, bit_time);
        self.caught.d.next = self.rx.val();
        self.in_step.d.next = self.caught.q.val();
        self.earlier.d.next = self.in_step.q.val();
        if self.in_step.q.val() == self.earlier.q.val() {
            self.line.d.next = self.in_step.q.val();
        }

        self.bit_time.restart.next = self.place.q.val() == 0;
        self.complete.d.next = false;
        if self.place.q.val() == 0 {
            if self.line.q.val() & !self.in_step.q.val() & !self.earlier.q.val() {
                self.place.d.next = 1.into();
            }
        } else if self.bit_time.halfway.val() {
            if self.place.q.val() == 10 {
                self.complete.d.next = self.line.q.val();
                self.place.d.next = 0.into();
            } else if (self.place.q.val() == 1) & self.line.q.val() {
                self.place.d.next = 0.into();
            } else {
                // The start bit goes in too, and the last data bit pushes it out.
                self.data.d.next = (self.data.q.val() >> 1).replace_bit(7, self.line.q.val());
                self.place.d.next = self.place.q.val() + 1;
            }
        }
        self.received.next = self.complete.q.val();
        self.character.next = self.data.q.val();
    }
}
