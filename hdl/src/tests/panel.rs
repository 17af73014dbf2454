//! A person's hands and eyes, for the tests of the whole chip.

use tttm_testgames::{Button, Lamp};

use super::{set, settle, tick};
use crate::{Chip, Minute, Opponent};

/// Long enough that no test forfeits by accident.
pub const MINUTE: u64 = 100;

#[derive(Clone)]
pub struct Panel(Box<Chip>);

impl Panel {
    /// A chip before its first clock edge.
    pub fn unpowered(opponent: &str) -> Self {
        let minute = Minute::from_cycles(MINUTE).unwrap();
        let mut chip = Chip::new(&Opponent::named(opponent).unwrap(), minute);
        settle(&mut chip);
        Self(Box::new(chip))
    }

    /// A chip at question 1.
    pub fn new(opponent: &str) -> Self {
        let mut panel = Self::unpowered(opponent);
        panel.release();
        panel
    }

    /// A chip on the first cycle of a person's first turn.
    pub fn playing(opponent: &str, green: bool, user_first: bool, minutes: u64) -> Self {
        let mut panel = Self::new(opponent);
        panel.start(green, user_first, minutes);
        panel
    }

    /// Answers the questions and starts a game.
    pub fn start(&mut self, green: bool, user_first: bool, minutes: u64) {
        for (lamp, high) in [(Lamp::Q1, green), (Lamp::Q2, user_first)] {
            assert_eq!(self.lamp(), Some(lamp));
            self.enter(if high { &[0] } else { &[] });
        }
        for _ in 1..minutes {
            self.press(&[Button::Up], 4);
        }
        for lamp in [Lamp::Q3, Lamp::Q4] {
            assert_eq!(self.lamp(), Some(lamp));
            self.enter(&[]);
        }
    }

    pub fn wait(&mut self, cycles: u64) {
        for _ in 0..cycles {
            tick!(*self.0, clk);
            self.lamp();
        }
    }

    pub fn raise(&mut self, switches: &[usize]) {
        self.0.s.next = set(switches);
    }

    /// Keeps just these buttons down for some cycles.
    pub fn hold(&mut self, buttons: &[Button], cycles: u64) {
        self.0.pb_reset.next = buttons.contains(&Button::Reset);
        self.0.pb_enter.next = buttons.contains(&Button::Enter);
        self.0.pb_up.next = buttons.contains(&Button::Up);
        self.0.pb_down.next = buttons.contains(&Button::Down);
        self.wait(cycles);
    }

    /// Lets go and waits for a lamp, which must come within 16 cycles. Gives the cycles taken.
    pub fn release(&mut self) -> u64 {
        self.hold(&[], 0);
        let lit = |_: &u64| {
            self.wait(1);
            self.lamp().is_some()
        };
        (1..16).find(lit).expect("the lamps stay dark")
    }

    pub fn press(&mut self, buttons: &[Button], cycles: u64) -> u64 {
        self.hold(buttons, cycles);
        self.release()
    }

    /// Sets the switches and presses ENTER, as briefly as the contract allows.
    pub fn enter(&mut self, switches: &[usize]) {
        self.raise(switches);
        self.wait(2);
        self.press(&[Button::Enter], 4);
    }

    pub fn play(&mut self, squares: &[usize]) {
        for &square in squares {
            assert_eq!(self.lamp(), Some(Lamp::YourTurn), "{}", self.board());
            self.enter(&[square]);
        }
    }

    /// The lamp that is lit. Two at once fail the test.
    pub fn lamp(&self) -> Option<Lamp> {
        let mut lit = [
            (Lamp::Q1, &self.0.led_q1),
            (Lamp::Q2, &self.0.led_q2),
            (Lamp::Q3, &self.0.led_q3),
            (Lamp::Q4, &self.0.led_q4),
            (Lamp::YourTurn, &self.0.led_your_turn),
            (Lamp::IWon, &self.0.led_i_won),
            (Lamp::YouWon, &self.0.led_you_won),
            (Lamp::GameDrawn, &self.0.led_game_drawn),
        ]
        .into_iter()
        .filter_map(|(lamp, pin)| pin.val().then_some(lamp));
        let first = lit.next();
        assert_eq!(lit.next(), None, "lit beside {first:?}");
        first
    }

    /// The rows, as in `R.. .G. ...`.
    pub fn board(&self) -> String {
        let c = &self.0;
        let rows = [
            [&c.sq0, &c.sq1, &c.sq2],
            [&c.sq3, &c.sq4, &c.sq5],
            [&c.sq6, &c.sq7, &c.sq8],
        ];
        rows.map(|row| String::from_iter(row.map(|pin| ['.', 'R', 'G'][pin.val().index()])))
            .join(" ")
    }

    pub fn time_set(&self) -> u64 {
        self.0.time_set.val().to_u64()
    }

    pub fn time_left(&self) -> u64 {
        self.0.time_left.val().to_u64()
    }

    #[track_caller]
    pub fn shows(&self, lamp: Lamp, board: &str) {
        assert_eq!((self.lamp(), self.board().as_str()), (Some(lamp), board));
    }
}
