//! Tells what a chip has done from its pins alone.
//!
//! The contract leaves it to a design when it acts on a press, so a press is read off the pins only
//! once they must have settled.

use tttm_testgames::{Colour, Outcome, Side, Square};

use super::explanation::Choice;
use super::monitor::{Answers, Event};
use crate::bench::SETTLE_CYCLES;
use crate::pins::{Pins, squares_of};
use crate::{Button, Engine, Lamp, Outputs};

/// A press of ENTER that the chip may yet be answering.
struct Press {
    before: Outputs,
    switches: Vec<Square>,
}

pub struct PinMonitor {
    pub answers: Answers,
    /// Whether `led_i_won` lit on this very cycle with ENTER up, which only a forfeit explains.
    pub has_timed_out: bool,
    /// The pins a cycle ago: the outputs, RESET and ENTER.
    last: Option<(Outputs, bool, bool)>,
    press: Option<Press>,
    /// How long ENTER has been up.
    quiet: u64,
    /// The minutes left, while a game goes on.
    minutes_left: Option<u8>,
}

impl PinMonitor {
    pub fn new() -> Self {
        Self {
            answers: Answers {
                symbol: Colour::Red,
                first: Side::User,
                minutes: 1,
            },
            has_timed_out: false,
            last: None,
            press: None,
            quiet: 0,
            minutes_left: None,
        }
    }

    pub fn is_in_a_game(&self) -> bool {
        self.minutes_left.is_some()
    }

    /// Looks at the pins after a clock edge, and adds what has happened to `events`.
    pub fn watch(&mut self, pins: &Pins, engine: &mut impl Engine, events: &mut Vec<Event>) {
        let now = pins.read(engine);
        let [reset, enter] =
            [Button::Reset, Button::Enter].map(|it| engine.read(pins.buttons[it as usize]) != 0);
        let last = self.last.replace((now, reset, enter));
        let (before, was_reset, was_enter) = last.unwrap_or((now, false, false));
        self.quiet = if enter { 0 } else { self.quiet + 1 };
        self.has_timed_out = false;

        if reset {
            (self.press, self.minutes_left) = (None, None);
            events.extend((!was_reset).then_some(Event::Reset));
            return;
        }
        if let Some(left) = &mut self.minutes_left {
            if now.time_left() < *left {
                events.push(Event::Minute(now.time_left()));
            }
            *left = now.time_left();
        }
        let is_pressed = enter && !was_enter;
        if let Some(press) = (self.press).take_if(|_| is_pressed || self.quiet >= SETTLE_CYCLES) {
            self.read_answer(press, if is_pressed { before } else { now }, events);
        }
        if is_pressed {
            let switches = squares_of(engine.read(pins.switches));
            self.press = Some(Press { before, switches });
        } else if self.press.is_none() && now.outcome() == Some(Outcome::Machine) {
            self.has_timed_out = self.is_in_a_game();
            // The lamp may light a little before the digit falls.
            events.extend(matches!(self.minutes_left, Some(1..)).then_some(Event::Minute(0)));
            self.end(now, events);
        }
    }

    fn read_answer(&mut self, press: Press, now: Outputs, events: &mut Vec<Event>) {
        let Press { before, switches } = press;
        let is_yes = switches.contains(&Square::ALL[0]);
        let replied = |squares: Vec<Square>| {
            let rule = String::new();
            (!squares.is_empty()).then_some(Event::Replied(Choice { squares, rule }))
        };
        match before.lamp() {
            Some(Lamp::Q1) => self.answers.symbol = [Colour::Red, Colour::Green][is_yes as usize],
            Some(Lamp::Q2) => self.answers.first = [Side::Machine, Side::User][is_yes as usize],
            Some(Lamp::YourTurn) => {
                let changed = now.changed_since(before);
                let (taken, others): (Vec<_>, _) = changed.partition(|at| switches.contains(at));
                match taken.first() {
                    Some(&square) => events.push(Event::Took(Side::User, square)),
                    None if now.outcome().is_none() => events.push(Event::Refused(switches)),
                    None => {}
                }
                events.extend(replied(others));
                self.end(now, events);
            }
            Some(Lamp::Q3) | None => {}
            Some(_) if now.lamp() == Some(Lamp::YourTurn) => {
                self.answers.minutes = now.time_set();
                self.minutes_left = Some(now.time_left());
                events.push(Event::Began(self.answers, None));
                let marked = Square::ALL.into_iter().filter(|&at| now.mark(at).is_some());
                events.extend(replied(marked.collect()));
            }
            Some(_) => {}
        }
    }

    fn end(&mut self, now: Outputs, events: &mut Vec<Event>) {
        if let Some(outcome) = now.outcome().filter(|_| self.is_in_a_game()) {
            self.minutes_left = None;
            events.push(Event::Ended(outcome));
        }
    }
}
