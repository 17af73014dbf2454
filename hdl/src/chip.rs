//! The whole chip: a controller and a datapath behind the pins.

use crate::buses::{ControlOut, StatusOut};
use crate::controller::Controller;
use crate::datapath::Datapath;
use crate::options::{Minute, Opponent};
use crate::prelude::*;

/// Tic-Tac-Toe Master: Verilog module `tttm`.
///
/// Every pin is active high and synchronous to the rising edge of `clk`. Hold a button for 4
/// cycles, with the switches steady from 2 cycles before. Within 16 cycles of its release the chip
/// has answered, and exactly one of the eight lamps is lit.
///
/// A square reads `00` when empty, `01` for red and `10` for green.
///
/// The default chip plays as `expert`, and its minute is a real one at 12 MHz.
#[derive(Clone, Default, LogicBlock)]
pub struct Chip {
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
    pub(crate) controller: Controller,
    pub(crate) datapath: Datapath,
}

impl Chip {
    /// A chip that plays as `opponent`, and whose move clock counts in `minute`s.
    pub fn new(opponent: &Opponent, minute: Minute) -> Self {
        Self {
            controller: Controller::new(opponent.is_person()),
            datapath: Datapath::new(opponent, minute),
            ..Self::default()
        }
    }
}

impl Logic for Chip {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clk, controller, datapath);
        ControlOut::join(&mut self.controller.control, &mut self.datapath.control);
        StatusOut::join(&mut self.datapath.status, &mut self.controller.status);

        self.controller.reset.next = self.pb_reset.val();
        self.controller.enter.next = self.pb_enter.val();
        self.controller.up.next = self.pb_up.val();
        self.controller.down.next = self.pb_down.val();
        self.datapath.enter.next = self.pb_enter.val();
        self.datapath.switches.next = self.s.val();

        self.led_q1.next = self.controller.lamps.q1.val();
        self.led_q2.next = self.controller.lamps.q2.val();
        self.led_q3.next = self.controller.lamps.q3.val();
        self.led_q4.next = self.controller.lamps.q4.val();
        self.led_your_turn.next = self.controller.lamps.your_turn.val();
        self.led_i_won.next = self.controller.lamps.i_won.val();
        self.led_you_won.next = self.controller.lamps.you_won.val();
        self.led_game_drawn.next = self.controller.lamps.game_drawn.val();

        self.time_set.next = self.datapath.minutes_set.val();
        self.time_left.next = self.datapath.minutes_left.val();
        self.sq0.next = self.datapath.symbols[0].val();
        self.sq1.next = self.datapath.symbols[1].val();
        self.sq2.next = self.datapath.symbols[2].val();
        self.sq3.next = self.datapath.symbols[3].val();
        self.sq4.next = self.datapath.symbols[4].val();
        self.sq5.next = self.datapath.symbols[5].val();
        self.sq6.next = self.datapath.symbols[6].val();
        self.sq7.next = self.datapath.symbols[7].val();
        self.sq8.next = self.datapath.symbols[8].val();
    }
}
