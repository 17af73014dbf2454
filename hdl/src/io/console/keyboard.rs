//! From the serial line to the keys that a person typed.
//!
//! ```text
//! rx → UartReceiver → EchoFilter → ModemFilter → EscapeFilter → KeyDecoder → key
//! ```

use tttm_blocks::{Ticker, UartReceiver};

use super::echo_filter::EchoFilter;
use super::escape_filter::EscapeFilter;
use super::key_decoder::{Key, KeyDecoder};
use super::modem_filter::ModemFilter;
use crate::io::clocking::{Clocking, LONG_SILENCE_BITS};
use crate::prelude::*;

/// Every stage sees each byte. A filter drops one by holding back the pulse that announces it.
#[derive(Clone, Default, LogicBlock)]
pub struct Keyboard {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// The pin.
    pub rx: Signal<In, Bit>,
    /// High for one cycle: a key was typed.
    pub typed: Signal<Out, Bit>,
    /// The last key typed.
    pub key: Signal<Out, Key>,
    /// High for one cycle whenever 40 ms pass with no byte.
    pub quiet: Signal<Out, Bit>,
    receiver: UartReceiver,
    silence: Ticker,
    /// How often `quiet` has been high since the last byte.
    silences: DFF<Bits<LONG_SILENCE_BITS>>,
    long_quiet: Signal<Local, Bit>,
    echo: EchoFilter,
    modem: ModemFilter,
    escape: EscapeFilter,
    decoder: KeyDecoder,
}

impl Keyboard {
    pub fn new(clocking: Clocking) -> Self {
        Self {
            receiver: UartReceiver::new(clocking.bit_cycles()),
            silence: Ticker::every(clocking.silence_cycles()),
            ..Self::default()
        }
    }
}

impl Logic for Keyboard {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, silences);
        clock!(self, clock, receiver, silence, echo, modem, escape, decoder);
        self.receiver.rx.next = self.rx.val();

        self.silence.restart.next = self.receiver.received.val();
        self.quiet.next = self.silence.tick.val();
        if self.receiver.received.val() {
            self.silences.d.next = 0.into();
        } else if self.quiet.val() {
            self.silences.d.next = self.silences.q.val() + 1;
        }
        self.long_quiet.next = self.quiet.val() & self.silences.q.val().all();

        self.echo.byte.next = self.receiver.character.val();
        self.echo.received.next = self.receiver.received.val();
        self.echo.long_quiet.next = self.long_quiet.val();
        self.modem.byte.next = self.receiver.character.val();
        self.modem.received.next = self.echo.passed.val();
        self.modem.long_quiet.next = self.long_quiet.val();
        self.escape.byte.next = self.receiver.character.val();
        self.escape.received.next = self.modem.passed.val();
        self.escape.quiet.next = self.quiet.val();
        self.decoder.byte.next = self.receiver.character.val();
        self.decoder.received.next = self.escape.passed.val();

        self.typed.next = self.decoder.typed.val();
        self.key.next = self.decoder.key.val();
    }
}
