//! The 1997 front panel, for real switches and buttons.

use tttm_blocks::{Debouncer, Ticker};

use super::blinker::Blinker;
use super::clocking::Clocking;
use super::switches::Switches;
use crate::prelude::*;
use crate::{Chip, Opponent};

/// The chip's 48 signals with every input debounced on its own: Verilog module `tttm_panel`.
#[derive(Clone, Default, LogicBlock)]
pub struct Panel {
    /// The only clock.
    pub clk: Signal<In, Clock>,
    /// Starts again at question 1, as an expert, with the board and the counts cleared.
    pub pb_reset: Signal<In, Bit>,
    /// Confirms an answer or a move, and starts a game.
    pub pb_enter: Signal<In, Bit>,
    /// One minute more, at question 3.
    pub pb_up: Signal<In, Bit>,
    /// One minute less, at question 3.
    pub pb_down: Signal<In, Bit>,
    /// Switch n picks square n. Switch 0 also answers questions 1 and 2.
    pub s: Signal<In, Bits<9>>,
    /// Question 1: the user's colour. Switch 0 low is red, high is green.
    pub led_q1: Signal<Out, Bit>,
    /// Question 2: does the user move first? Switch 0 high is yes.
    pub led_q2: Signal<Out, Bit>,
    /// Question 3: the minutes allowed for a move.
    pub led_q3: Signal<Out, Bit>,
    /// Ready: ENTER starts the first game.
    pub led_q4: Signal<Out, Bit>,
    /// The chip waits for a move.
    pub led_your_turn: Signal<Out, Bit>,
    /// The machine won.
    pub led_i_won: Signal<Out, Bit>,
    /// The user won.
    pub led_you_won: Signal<Out, Bit>,
    /// The game was drawn.
    pub led_game_drawn: Signal<Out, Bit>,
    /// The minutes allowed for a move, 1 to 9.
    pub time_set: Signal<Out, Bits<4>>,
    /// The minutes left for this move, 0 to 9.
    pub time_left: Signal<Out, Bits<4>>,
    /// The top left square.
    pub sq0: Signal<Out, Bits<2>>,
    /// The top square.
    pub sq1: Signal<Out, Bits<2>>,
    /// The top right square.
    pub sq2: Signal<Out, Bits<2>>,
    /// The left square.
    pub sq3: Signal<Out, Bits<2>>,
    /// The centre.
    pub sq4: Signal<Out, Bits<2>>,
    /// The right square.
    pub sq5: Signal<Out, Bits<2>>,
    /// The bottom left square.
    pub sq6: Signal<Out, Bits<2>>,
    /// The bottom square.
    pub sq7: Signal<Out, Bits<2>>,
    /// The bottom right square.
    pub sq8: Signal<Out, Bits<2>>,
    /// Blinks four times when a move is refused.
    pub led_refused: Signal<Out, Bit>,
    /// The core.
    pub chip: Chip,
    millisecond: Ticker,
    reset: Debouncer,
    enter: Debouncer,
    up: Debouncer,
    down: Debouncer,
    switches: Switches,
    /// ENTER has been seen up since power-up. Until then it is kept from the chip.
    armed: DFF<Bit>,
    /// One cycle ago, ENTER was down in the user's turn.
    move_offered: DFF<Bit>,
    refusal: Blinker,
}

impl Panel {
    /// A panel whose chip plays as `opponent`.
    pub fn new(opponent: &Opponent, clocking: Clocking) -> Self {
        Self {
            chip: Chip::new(opponent, clocking.minute()),
            millisecond: Ticker::every(clocking.millisecond()),
            enter: Debouncer::pressed(),
            ..Self::default()
        }
    }
}

impl Logic for Panel {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clk, armed, move_offered);
        clock!(
            self,
            clk,
            millisecond,
            reset,
            enter,
            up,
            down,
            switches,
            refusal
        );
        self.chip.clk.next = self.clk.val();
        self.millisecond.restart.next = false;

        self.reset.tick.next = self.millisecond.tick.val();
        self.reset.contact.next = self.pb_reset.val();
        self.chip.pb_reset.next = self.reset.level.val();
        self.enter.tick.next = self.millisecond.tick.val();
        self.enter.contact.next = self.pb_enter.val();
        self.armed.d.next = self.armed.q.val() | !self.enter.level.val();
        self.chip.pb_enter.next = self.enter.level.val() & self.armed.q.val();
        self.up.tick.next = self.millisecond.tick.val();
        self.up.contact.next = self.pb_up.val();
        self.chip.pb_up.next = self.up.level.val();
        self.down.tick.next = self.millisecond.tick.val();
        self.down.contact.next = self.pb_down.val();
        self.chip.pb_down.next = self.down.level.val();
        self.switches.tick.next = self.millisecond.tick.val();
        self.switches.contacts.next = self.s.val();
        self.chip.s.next = self.switches.raised.val();

        // A move that is taken puts the turn's lamp out at once.
        self.move_offered.d.next = self.enter.level.val() & self.chip.led_your_turn.val();
        self.refusal.tick.next = self.millisecond.tick.val();
        self.refusal.start.next =
            self.millisecond.tick.val() & self.move_offered.q.val() & self.chip.led_your_turn.val();
        self.led_refused.next = self.refusal.blink.val();

        self.led_q1.next = self.chip.led_q1.val();
        self.led_q2.next = self.chip.led_q2.val();
        self.led_q3.next = self.chip.led_q3.val();
        self.led_q4.next = self.chip.led_q4.val();
        self.led_your_turn.next = self.chip.led_your_turn.val();
        self.led_i_won.next = self.chip.led_i_won.val();
        self.led_you_won.next = self.chip.led_you_won.val();
        self.led_game_drawn.next = self.chip.led_game_drawn.val();
        self.time_set.next = self.chip.time_set.val();
        self.time_left.next = self.chip.time_left.val();
        self.sq0.next = self.chip.sq0.val();
        self.sq1.next = self.chip.sq1.val();
        self.sq2.next = self.chip.sq2.val();
        self.sq3.next = self.chip.sq3.val();
        self.sq4.next = self.chip.sq4.val();
        self.sq5.next = self.chip.sq5.val();
        self.sq6.next = self.chip.sq6.val();
        self.sq7.next = self.chip.sq7.val();
        self.sq8.next = self.chip.sq8.val();
    }
}
