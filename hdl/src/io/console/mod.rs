//! The game in a terminal, over a serial port.
//!
//! ```text
//! rx → Keyboard → KeyQueue → Sequencer → Chip → Printer → UartTransmitter → tx
//! ```

mod echo_filter;
mod escape_filter;
mod key_decoder;
mod key_queue;
mod keyboard;
mod modem_filter;
mod printer;
mod sequencer;
mod text;

use tttm_blocks::UartTransmitter;

use self::key_queue::KeyQueue;
use self::keyboard::Keyboard;
use self::printer::Printer;
use self::sequencer::Sequencer;
use super::clocking::Clocking;
use super::marks::Marks;
use crate::prelude::*;
use crate::{Chip, Opponent};

/// The chip behind a serial port at 115200 baud, 8N1: Verilog module `tttm_console`.
#[derive(Clone, Default, LogicBlock)]
pub struct Console {
    /// The only clock.
    pub clk: Signal<In, Clock>,
    /// The line from the terminal. It idles high.
    pub rx: Signal<In, Bit>,
    /// The line to the terminal. It idles high.
    pub tx: Signal<Out, Bit>,
    keyboard: Keyboard,
    queue: KeyQueue,
    sequencer: Sequencer,
    /// The core.
    pub chip: Chip,
    marks: Marks,
    printer: Printer,
    transmitter: UartTransmitter,
}

impl Console {
    /// How many keys can wait while the answer to an earlier one is printed.
    pub const WAITING_KEYS: usize = key_queue::CAPACITY;

    /// The spaces before a page's first line end, by which the console knows its echo.
    pub const PAGE_START: &str = text::PAGE_START;
    /// The spaces after its last.
    pub const PAGE_END: &str = text::PAGE_END;

    /// A console whose chip plays as `opponent`.
    pub fn new(opponent: &Opponent, clocking: Clocking) -> Self {
        Self {
            keyboard: Keyboard::new(clocking),
            chip: Chip::new(opponent, clocking.minute()),
            printer: Printer::new(opponent.is_person()),
            transmitter: UartTransmitter::new(clocking.bit_cycles()),
            ..Self::default()
        }
    }
}

impl Logic for Console {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clk, keyboard, queue, sequencer, printer, transmitter);
        self.chip.clk.next = self.clk.val();

        // From the line to a key.
        self.keyboard.rx.next = self.rx.val();
        self.queue.push.next = self.keyboard.typed.val();
        self.queue.newest.next = self.keyboard.key.val();
        self.queue.want.next = self.sequencer.want_key.val();
        self.sequencer.got_key.next = self.queue.popped.val();
        self.sequencer.next_key.next = self.queue.oldest.val();
        // The rest of a paste that ran over is dropped, however long it goes on.
        self.sequencer.ran_over.next = self.queue.ran_over.val() & self.keyboard.quiet.val();
        self.queue.resume.next = self.sequencer.say_lost.val();

        // From a key to the chip.
        self.sequencer.asks_colour.next = self.chip.led_q1.val();
        self.sequencer.asks_first.next = self.chip.led_q2.val();
        self.sequencer.asks_minutes.next = self.chip.led_q3.val();
        self.sequencer.asks_move.next = self.chip.led_your_turn.val();
        self.sequencer.odd_minute.next = self.chip.time_left.val().get_bit(0);
        self.sequencer.taken.next = self.marks.red.val() | self.marks.green.val();
        self.sequencer.printing.next = self.printer.printing.val();
        self.chip.s.next = self.sequencer.switches.val();
        self.chip.pb_reset.next = self.sequencer.reset.val();
        self.chip.pb_enter.next = self.sequencer.enter.val();
        self.chip.pb_up.next = self.sequencer.up.val();
        self.chip.pb_down.next = self.sequencer.down.val();

        // From the chip to the line.
        self.marks.square[0].next = self.chip.sq0.val();
        self.marks.square[1].next = self.chip.sq1.val();
        self.marks.square[2].next = self.chip.sq2.val();
        self.marks.square[3].next = self.chip.sq3.val();
        self.marks.square[4].next = self.chip.sq4.val();
        self.marks.square[5].next = self.chip.sq5.val();
        self.marks.square[6].next = self.chip.sq6.val();
        self.marks.square[7].next = self.chip.sq7.val();
        self.marks.square[8].next = self.chip.sq8.val();
        self.printer.print.next = self.sequencer.print.val();
        self.printer.help.next = self.sequencer.say_help.val();
        self.printer.lost.next = self.sequencer.say_lost.val();
        self.printer.refused.next = self.sequencer.say_refused.val();
        self.printer.green_starts.next = self.sequencer.green_starts.val();
        self.printer.q1.next = self.chip.led_q1.val();
        self.printer.q2.next = self.chip.led_q2.val();
        self.printer.q3.next = self.chip.led_q3.val();
        self.printer.q4.next = self.chip.led_q4.val();
        self.printer.your_turn.next = self.chip.led_your_turn.val();
        self.printer.i_won.next = self.chip.led_i_won.val();
        self.printer.you_won.next = self.chip.led_you_won.val();
        self.printer.game_drawn.next = self.chip.led_game_drawn.val();
        self.printer.time_set.next = self.chip.time_set.val();
        self.printer.time_left.next = self.chip.time_left.val();
        self.printer.red.next = self.marks.red.val();
        self.printer.green.next = self.marks.green.val();
        self.printer.ready.next = self.transmitter.ready.val();
        self.transmitter.character.next = bit_cast::<8, 7>(self.printer.character.val());
        self.transmitter.send.next = self.printer.send.val();
        self.tx.next = self.transmitter.tx.val();
    }
}
