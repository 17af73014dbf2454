//! The game on a lab board's own switches, buttons, LEDs and digits.
//!
//! ```text
//! Switches, TwoButtons → ButtonDriver → Chip → Columns      → Scanner → three digits
//!                                            → SevenSegment → Scanner → the fourth
//! ```

mod columns;

use tttm_blocks::{Debouncer, Scanner, SevenSegment, Ticker};

use self::columns::Columns;
use super::blinker::Blinker;
use super::button_driver::ButtonDriver;
use super::clocking::Clocking;
use super::marks::Marks;
use super::switches::Switches;
use super::two_buttons::TwoButtons;
use crate::prelude::*;
use crate::{Chip, Opponent};

/// The chip on a lab board, with nothing to wire: Verilog module `tttm_trainer`.
///
/// The three left digits draw the board, and the right one shows the minutes.
#[derive(Clone, Default, LogicBlock)]
pub struct Trainer {
    /// The only clock.
    pub clk: Signal<In, Clock>,
    /// Switch n picks square n. Switch 0 also answers questions 1 and 2.
    pub s: Signal<In, Bits<9>>,
    /// Confirms an answer or a move, and starts a game. Holding it with `pb_up` resets.
    pub pb_enter: Signal<In, Bit>,
    /// One minute more, at question 3. After 9 comes 1.
    pub pb_up: Signal<In, Bit>,
    /// One minute less. A board with only two buttons keeps it low.
    pub pb_down: Signal<In, Bit>,
    /// Resets. A board with only two buttons keeps it low.
    pub pb_reset: Signal<In, Bit>,
    /// The lamps, from bit 0: questions 1 to 4, your turn, I won, you won, game drawn.
    pub led: Signal<Out, Bits<8>>,
    /// The segments of the digit that is on, from a in bit 0 to g in bit 6.
    pub segment: Signal<Out, Bits<7>>,
    /// The digit that is on, if any. Bit 0 is the left.
    pub digit: Signal<Out, Bits<4>>,
    millisecond: Ticker,
    switches: Switches,
    /// Button A is UP, and B is ENTER.
    buttons: TwoButtons,
    down: Debouncer,
    reset: Debouncer,
    driver: ButtonDriver,
    /// The core.
    pub chip: Chip,
    /// A side had won one cycle ago.
    was_won: DFF<Bit>,
    marks: Marks,
    /// The empty squares whose switches are on.
    picked: Signal<Local, Squares>,
    refusal: Blinker,
    columns: Columns,
    minutes: SevenSegment,
    digits: Scanner<4, 7>,
}

impl Trainer {
    /// A lab board's game, whose chip plays as `opponent`.
    pub fn new(opponent: &Opponent, clocking: Clocking) -> Self {
        Self {
            millisecond: Ticker::every(clocking.millisecond()),
            chip: Chip::new(opponent, clocking.minute()),
            minutes: SevenSegment::decimal(),
            digits: Scanner::new(*clocking),
            ..Self::default()
        }
    }
}

impl Logic for Trainer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clk, was_won);
        clock!(self, clk, millisecond, switches, buttons, down, reset);
        clock!(self, clk, driver, refusal, columns, digits);
        self.chip.clk.next = self.clk.val();
        self.millisecond.restart.next = false;

        // The contacts.
        self.switches.tick.next = self.millisecond.tick.val();
        self.switches.contacts.next = self.s.val();
        self.buttons.tick.next = self.millisecond.tick.val();
        self.buttons.contact_a.next = self.pb_up.val();
        self.buttons.contact_b.next = self.pb_enter.val();
        self.down.tick.next = self.millisecond.tick.val();
        self.down.contact.next = self.pb_down.val();
        self.reset.tick.next = self.millisecond.tick.val();
        self.reset.contact.next = self.pb_reset.val();
        // A move that was too late must not start the next game.
        self.was_won.d.next = self.chip.led_i_won.val() | self.chip.led_you_won.val();
        self.buttons.cancel.next =
            (self.chip.led_i_won.val() | self.chip.led_you_won.val()) & !self.was_won.q.val();

        // From there to the chip.
        self.driver.confirm.next = self.buttons.tapped_b.val();
        self.driver.change.next = self.buttons.tapped_a.val();
        self.driver.asks_minutes.next = self.chip.led_q3.val();
        self.driver.minutes.next = self.chip.time_set.val();
        self.chip.s.next = self.switches.raised.val();
        self.chip.pb_enter.next = self.driver.enter.val();
        self.chip.pb_up.next = self.driver.up.val();
        self.chip.pb_down.next = self.driver.down.val() | self.down.level.val();
        self.chip.pb_reset.next = self.buttons.both_held.val() | self.reset.level.val();

        // The digits.
        self.marks.square[0].next = self.chip.sq0.val();
        self.marks.square[1].next = self.chip.sq1.val();
        self.marks.square[2].next = self.chip.sq2.val();
        self.marks.square[3].next = self.chip.sq3.val();
        self.marks.square[4].next = self.chip.sq4.val();
        self.marks.square[5].next = self.chip.sq5.val();
        self.marks.square[6].next = self.chip.sq6.val();
        self.marks.square[7].next = self.chip.sq7.val();
        self.marks.square[8].next = self.chip.sq8.val();
        self.columns.tick.next = self.millisecond.tick.val();
        self.columns.restart.next = self.buttons.tapped_b.val();
        self.columns.red.next = self.marks.red.val();
        self.columns.green.next = self.marks.green.val();
        if self.chip.led_q1.val()
            | self.chip.led_q2.val()
            | self.chip.led_q3.val()
            | self.chip.led_q4.val()
        {
            self.minutes.value.next = self.chip.time_set.val();
        } else {
            self.minutes.value.next = self.chip.time_left.val();
        }
        for n in 0..3 {
            self.digits.lines[n].next = self.columns.segments[n].val();
        }
        self.digits.lines[3].next = self.minutes.segments.val();
        self.digit.next = self.digits.select.val();
        self.segment.next = self.digits.leds.val();

        // A move needs exactly one square, and `x & (x - 1)` is `x` without its lowest square.
        self.picked.next =
            self.switches.raised.val() & !(self.marks.red.val() | self.marks.green.val());
        self.refusal.tick.next = self.millisecond.tick.val();
        self.refusal.start.next = self.buttons.tapped_b.val()
            & self.chip.led_your_turn.val()
            & (!self.picked.val().any() | (self.picked.val() & (self.picked.val() - 1)).any());

        // The LEDs. That of your turn blinks when a move is refused.
        self.led.next = 0.into();
        self.led.next = self.led.val().replace_bit(0, self.chip.led_q1.val());
        self.led.next = self.led.val().replace_bit(1, self.chip.led_q2.val());
        self.led.next = self.led.val().replace_bit(2, self.chip.led_q3.val());
        self.led.next = self.led.val().replace_bit(3, self.chip.led_q4.val());
        self.led.next = self
            .led
            .val()
            .replace_bit(4, self.chip.led_your_turn.val() & !self.refusal.blink.val());
        self.led.next = self.led.val().replace_bit(5, self.chip.led_i_won.val());
        self.led.next = self.led.val().replace_bit(6, self.chip.led_you_won.val());
        self.led.next = self
            .led
            .val()
            .replace_bit(7, self.chip.led_game_drawn.val());
    }
}
