//! The sending half of the serial port: 8 data bits, no parity, one stop bit.

use crate::Ticker;
use crate::prelude::*;

/// Shifts a character out, lowest bit first.
#[derive(Clone, Default, LogicBlock)]
pub struct UartTransmitter {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// What to send next.
    pub character: Signal<In, Bits<8>>,
    /// `character` is waiting to be sent.
    pub send: Signal<In, Bit>,
    /// High on the cycles on which a waiting character is taken.
    pub ready: Signal<Out, Bit>,
    /// The pin.
    pub tx: Signal<Out, Bit>,
    bit_time: Ticker,
    /// The bits still to go. The last is the stop bit, a 1, so 0 means that all have gone.
    rest: DFF<Bits<9>>,
    line: DFFWithInit<Bit>,
}

impl UartTransmitter {
    /// Sends bits that last `bit_cycles`.
    pub fn new(bit_cycles: u64) -> Self {
        Self {
            bit_time: Ticker::every(bit_cycles),
            line: DFFWithInit::new(true),
            ..Self::default()
        }
    }
}

impl Logic for UartTransmitter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, rest, line);
        clock!(self, clock, bit_time);
        self.bit_time.restart.next = false;
        self.ready.next = self.bit_time.tick.val() & (self.rest.q.val() == 0);
        if self.ready.val() & self.send.val() {
            self.line.d.next = false;
            self.rest.d.next = bit_cast::<9, 8>(self.character.val()) | 0x100;
        } else if self.bit_time.tick.val() & self.rest.q.val().any() {
            self.line.d.next = self.rest.q.val().get_bit(0);
            self.rest.d.next = self.rest.q.val() >> 1;
        }
        self.tx.next = self.line.q.val();
    }
}
