//! The datapath: seven plain parts and six named blocks, wired together.

use crate::buses::{ControlIn, StatusOut};
use crate::decision::Decision;
use crate::finished_checker::FinishedChecker;
use crate::mode_master::ModeMaster;
use crate::options::{Minute, Opponent};
use crate::parts::{Answer, GameCounter, SymbolRegisters, TimeLeft, TimeSet};
use crate::prelude::*;
use crate::timer::Timer;
use crate::timer_compare::TimerCompare;
use crate::user_input_driver::UserInputDriver;

/// Holds all that the chip knows of the sitting, and does as the control signals say.
#[derive(Clone, Default, LogicBlock)]
pub struct Datapath {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// The nine switches.
    pub switches: Signal<In, Squares>,
    /// The ENTER button.
    pub enter: Signal<In, Bit>,
    /// What to do at the next clock edge.
    pub control: ControlIn,
    /// What the controller needs to know.
    pub status: StatusOut,
    /// The board.
    pub symbols: [Signal<Out, Symbol>; 9],
    /// The minutes allowed for a move.
    pub minutes_set: Signal<Out, Bits<4>>,
    /// The minutes left for this move.
    pub minutes_left: Signal<Out, Bits<4>>,
    /// High in `human`, whose games are not counted.
    two_people: Constant<Bit>,
    /// A game against the machine has been won or lost.
    game_counts: Signal<Local, Bit>,
    /// The wins and losses go back to 0.
    restart_counts: Signal<Local, Bit>,

    /// The board.
    symbol_registers: SymbolRegisters,
    user_colour: Answer,
    who_starts: Answer,
    time_set: TimeSet,
    time_left: TimeLeft,
    games_won: GameCounter,
    games_lost: GameCounter,

    user_input_driver: UserInputDriver,
    pub(crate) mode_master: ModeMaster,
    pub(crate) timer: Timer,
    timer_compare: TimerCompare,
    finished_checker: FinishedChecker,
    pub(crate) decision: Decision,
}

impl Datapath {
    pub fn new(opponent: &Opponent, minute: Minute) -> Self {
        Self {
            two_people: Constant::new(opponent.is_person()),
            timer: Timer::new(minute),
            decision: Decision::new(opponent.slot()),
            ..Self::default()
        }
    }
}

impl Logic for Datapath {
    #[hdl_gen]
    fn update(&mut self) {
        // The answers to the three questions.
        clock!(self, clock, user_colour, who_starts, time_set);
        self.user_colour.switch.next = self.switches.val().get_bit(0);
        self.user_colour.load.next = self.control.load_symbol.val();
        self.who_starts.switch.next = self.switches.val().get_bit(0);
        self.who_starts.load.next = self.control.load_first.val();
        self.status.user_first.next = self.who_starts.high.val();
        self.time_set.clear.next = self.control.clear_all.val();
        self.time_set.more.next = self.control.more_time.val();
        self.time_set.less.next = self.control.less_time.val();
        self.minutes_set.next = self.time_set.minutes.val();

        // The move clock.
        clock!(self, clock, timer, time_left);
        self.timer.run.next = self.control.run_clock.val();
        self.time_left.clear.next = self.control.clear_all.val();
        self.time_left.load.next = self.control.start_turn.val();
        self.time_left.minutes_set.next = self.time_set.minutes.val();
        self.time_left.minute_is_up.next = self.timer.minute_is_up.val();
        self.minutes_left.next = self.time_left.minutes.val();
        self.timer_compare.minutes_left.next = self.time_left.minutes.val();
        self.timer_compare.minute_is_up.next = self.timer.minute_is_up.val();
        self.status.user_time_is_up.next = self.timer_compare.user_time_is_up.val();

        // A move, from the switches or from Decision.
        clock!(self, clock, user_input_driver, decision);
        self.user_input_driver.switches.next = self.switches.val();
        self.user_input_driver.user_is_green.next = self.user_colour.high.val();
        self.user_input_driver.machine_turn.next = self.control.machine_turn.val();
        self.user_input_driver.taken.next = self.symbol_registers.taken.val();
        self.user_input_driver.hold.next = self.enter.val() & self.control.run_clock.val();
        self.decision.decide.next = self.control.decide.val();
        self.decision.mode.next = self.mode_master.mode.val();
        self.decision.user_is_green.next = self.user_colour.high.val();
        self.decision.user.next = self.symbol_registers.user.val();
        self.decision.machine.next = self.symbol_registers.machine.val();
        self.decision.taken.next = self.symbol_registers.taken.val();
        if self.control.decide.val() {
            self.status.move_ready.next = self.decision.move_ready.val();
        } else {
            self.status.move_ready.next = self.user_input_driver.move_ready.val();
        }

        // The board.
        clock!(self, clock, symbol_registers);
        self.symbol_registers.clear.next = self.control.clear_board.val();
        self.symbol_registers.take_user.next = self.control.place_mark.val();
        self.symbol_registers.user_square.next = self.user_input_driver.square.val();
        self.symbol_registers.machine_square.next = self.decision.square.val();
        self.symbol_registers.machine_mark.next = self.decision.mark.val();
        for n in 0..9 {
            self.symbol_registers.from_user[n].next = self.user_input_driver.to_store[n].val();
            self.user_input_driver.symbols[n].next = self.symbol_registers.symbols[n].val();
            self.symbols[n].next = self.symbol_registers.symbols[n].val();
        }
        self.finished_checker.check.next = self.control.check_board.val();
        self.finished_checker.red.next = self.symbol_registers.red.val();
        self.finished_checker.green.next = self.symbol_registers.green.val();
        self.finished_checker.taken.next = self.symbol_registers.taken.val();
        self.status.game_finished.next = self.finished_checker.game_finished.val();
        self.status.game_drawn.next = self.finished_checker.game_drawn.val();

        // The mode.
        clock!(self, clock, games_won, games_lost, mode_master);
        self.game_counts.next = self.control.count_result.val() & !self.two_people.val();
        self.restart_counts.next =
            self.control.clear_all.val() | self.mode_master.mode_changed.val();
        self.games_won.add_one.next = self.game_counts.val() & self.control.machine_turn.val();
        self.games_won.clear.next = self.restart_counts.val();
        self.games_lost.add_one.next = self.game_counts.val() & !self.control.machine_turn.val();
        self.games_lost.clear.next = self.restart_counts.val();
        self.mode_master.clear.next = self.control.clear_all.val();
        self.mode_master.games_won.next = self.games_won.games.val();
        self.mode_master.games_lost.next = self.games_lost.games.val();
    }
}
