//! The game in a terminal, over a serial port.
//!
//! ```text
//! rx → Receiver → Keyboard → KeyQueue → Operator → Chip → Printer → Transmitter → tx
//! ```

mod key_queue;
mod keyboard;
mod operator;
mod printer;
mod receiver;
mod rom;
mod text;
mod transmitter;

use self::key_queue::KeyQueue;
use self::keyboard::Keyboard;
use self::operator::Operator;
use self::printer::Printer;
use self::receiver::Receiver;
use self::transmitter::Transmitter;
use super::clocking::Clocking;
use super::marks::Marks;
use super::ticker::Ticker;
use crate::prelude::*;
use crate::{Chip, Opponent};

/// The chip behind a serial port at 115200 baud, 8N1: Verilog module `tttm_console`.
#[derive(Clone, LogicBlock)]
pub struct Console {
    /// The only clock.
    pub clk: Signal<In, Clock>,
    /// The line from the terminal. It idles high.
    pub rx: Signal<In, Bit>,
    /// The line to the terminal. It idles high.
    pub tx: Signal<Out, Bit>,
    receiver: Receiver,
    /// Ticks whenever nothing has been received for a while.
    silence: Ticker,
    keyboard: Keyboard,
    queue: KeyQueue,
    operator: Operator,
    /// The core.
    pub chip: Chip,
    marks: Marks,
    printer: Printer,
    transmitter: Transmitter,
}

impl Console {
    /// How many keys can wait while the answer to an earlier one is printed.
    pub const WAITING_KEYS: usize = key_queue::CAPACITY;

    /// A console whose chip plays as `opponent`.
    pub fn new(opponent: &Opponent, clocking: Clocking) -> Self {
        Self {
            clk: Signal::default(),
            rx: Signal::default(),
            tx: Signal::default(),
            receiver: Receiver::new(clocking.bit_cycles()),
            silence: Ticker::every(clocking.silence_cycles()),
            keyboard: Keyboard::default(),
            queue: KeyQueue::default(),
            operator: Operator::default(),
            chip: Chip::new(opponent, clocking.minute()),
            marks: Marks::default(),
            printer: Printer::new(opponent.is_person()),
            transmitter: Transmitter::new(clocking.bit_cycles()),
        }
    }
}

impl Logic for Console {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clk,
            receiver,
            silence,
            keyboard,
            queue,
            operator,
            printer,
            transmitter
        );
        self.chip.clk.next = self.clk.val();

        // From the line to a key.
        self.receiver.rx.next = self.rx.val();
        self.silence.restart.next = self.receiver.received.val();
        self.keyboard.received.next = self.receiver.received.val();
        self.keyboard.character.next = self.receiver.character.val();
        self.keyboard.quiet.next = self.silence.tick.val();
        self.queue.push.next = self.keyboard.typed.val();
        self.queue.newest.next = self.keyboard.key.val();
        self.queue.want.next = self.operator.want_key.val();
        self.operator.got_key.next = self.queue.popped.val();
        self.operator.next_key.next = self.queue.oldest.val();
        // The rest of a paste that ran over is dropped, however long it goes on.
        self.operator.ran_over.next = self.queue.ran_over.val() & self.silence.tick.val();
        self.queue.resume.next = self.operator.say_lost.val();

        // From a key to the chip.
        self.operator.asks_colour.next = self.chip.led_q1.val();
        self.operator.asks_first.next = self.chip.led_q2.val();
        self.operator.asks_minutes.next = self.chip.led_q3.val();
        self.operator.asks_move.next = self.chip.led_your_turn.val();
        self.operator.odd_minute.next = self.chip.time_left.val().get_bit(0);
        self.operator.printing.next = self.printer.printing.val();
        self.chip.s.next = self.operator.switches.val();
        self.chip.pb_reset.next = self.operator.reset.val();
        self.chip.pb_enter.next = self.operator.enter.val();
        self.chip.pb_up.next = self.operator.up.val();
        self.chip.pb_down.next = self.operator.down.val();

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
        self.printer.print.next = self.operator.print.val();
        self.printer.help.next = self.operator.say_help.val();
        self.printer.lost.next = self.operator.say_lost.val();
        self.printer.refused.next = self.operator.say_refused.val();
        self.printer.green_starts.next = self.operator.green_starts.val();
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
        self.transmitter.character.next = self.printer.character.val();
        self.transmitter.send.next = self.printer.send.val();
        self.tx.next = self.transmitter.tx.val();
    }
}
