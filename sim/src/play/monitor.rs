//! Follows the chip from cycle to cycle, and says what has happened.

use tttm_hdl::State;
use tttm_testgames::{Colour, Mode, Outcome, Side, Square};

use super::explanation::{Choice, DecisionMonitor, Explanation};
use super::squares_of;
use crate::pins::Pins;
use crate::{Design, Engine, Error, Outputs, SignalId};

/// Something that the chip has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// It has begun a game.
    Began(Answers, Mode),
    /// It has taken the user's move, or the second person's.
    Took(Side, Square),
    /// It has refused a move on these switches.
    Refused(Vec<Square>),
    /// The machine has moved.
    Replied(Choice),
    /// A minute has passed, which leaves this many.
    Minute(u8),
    /// A result lamp has lit.
    Ended(Outcome),
    /// It has been reset.
    Reset,
}

/// What the chip holds as the answers to its three questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answers {
    /// The user's colour.
    pub symbol: Colour,
    /// Who opens each game.
    pub first: Side,
    /// Minutes for a move.
    pub minutes: u8,
}

/// How often each result lamp has lit since the last reset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// `led_you_won`
    pub user: u64,
    /// `led_i_won`
    pub machine: u64,
    /// `led_game_drawn`
    pub drawn: u64,
}

pub struct Monitor {
    pub pins: Pins,
    /// The state, `run_clock` and `minute_is_up`: all that is read on every cycle.
    pulse: [SignalId; 3],
    mode: SignalId,
    user_is_green: SignalId,
    user_first: SignalId,
    machine_turn: SignalId,
    state_names: Vec<String>,
    decision: DecisionMonitor,

    state: u64,
    minute_was_up: bool,
    /// The pins when the state last changed.
    shown: Option<Outputs>,
    pub cycles: u64,
    /// How much of the current minute has gone, in cycles.
    pub minute_spent: u64,
    pub score: Score,
    pub explanation: Explanation,
    pub events: Vec<Event>,
}

impl Monitor {
    pub fn of(design: &Design) -> Result<Self, Error> {
        let probes = design.require_probes()?;
        Ok(Self {
            pins: Pins::under(design, design.chip_path())?,
            pulse: [probes.state, probes.run_clock, probes.minute_is_up],
            mode: probes.mode,
            user_is_green: probes.user_is_green,
            user_first: probes.user_first,
            machine_turn: probes.machine_turn,
            state_names: design[probes.state].labels.clone(),
            decision: DecisionMonitor::of(design)?,
            state: 0,
            minute_was_up: false,
            shown: None,
            cycles: 0,
            minute_spent: 0,
            score: Score::default(),
            explanation: Explanation::default(),
            events: Vec::new(),
        })
    }

    /// Looks at the chip after a clock edge.
    pub fn watch(&mut self, engine: &mut impl Engine) {
        let mut pulse = [0; 3];
        engine.read_many(&self.pulse, &mut pulse);
        let [state, run_clock, minute_is_up] = pulse;
        self.cycles += 1;

        if std::mem::replace(&mut self.minute_was_up, minute_is_up != 0) {
            self.minute_spent = 0;
            let left = self.pins.read(engine).time_left();
            self.events.push(Event::Minute(left));
        }
        self.minute_spent = (self.minute_spent + 1) * run_clock;

        if state != self.state {
            let after_a_move = self.is_in(State::PlaceUser);
            self.state = state;
            self.note_new_state(engine, after_a_move);
        }
        if self.is_in(State::Decide) {
            self.decision.follow(engine, &mut self.explanation);
        }
    }

    fn note_new_state(&mut self, engine: &mut impl Engine, after_a_move: bool) {
        let outputs = self.pins.read(engine);
        let before = self.shown.replace(outputs).unwrap_or(outputs);
        if after_a_move && let Some(square) = outputs.changed_since(before).next() {
            self.events.push(Event::Took(self.to_move(engine), square));
        }

        if self.is_in(State::Reset) {
            (self.score, self.explanation) = Default::default();
            self.events.push(Event::Reset);
        } else if self.is_in(State::NewGame) {
            self.explanation = Explanation::default();
            let began = Event::Began(self.answers(engine), self.mode(engine));
            self.events.push(began);
        } else if self.is_in(State::Refused) {
            let raised = squares_of(engine.read(self.pins.switches));
            self.events.push(Event::Refused(raised));
        } else if self.is_in(State::CheckMachine) {
            let choice = self.explanation.choice.clone();
            self.events.extend(choice.map(Event::Replied));
        }

        if let (None, Some(outcome)) = (before.outcome(), outputs.outcome()) {
            *match outcome {
                Outcome::User => &mut self.score.user,
                Outcome::Machine => &mut self.score.machine,
                Outcome::Draw => &mut self.score.drawn,
            } += 1;
            self.events.push(Event::Ended(outcome));
        }
    }

    pub fn is_in(&self, state: State) -> bool {
        self.state == state as u64
    }

    pub fn state_name(&self) -> &str {
        let name = self.state_names.get(self.state as usize);
        name.map_or("unnamed", String::as_str)
    }

    pub fn mode(&self, engine: &mut impl Engine) -> Mode {
        either(engine, self.mode, [Mode::Expert, Mode::Beginner])
    }

    pub fn to_move(&self, engine: &mut impl Engine) -> Side {
        either(engine, self.machine_turn, [Side::User, Side::Machine])
    }

    pub fn answers(&self, engine: &mut impl Engine) -> Answers {
        Answers {
            symbol: either(engine, self.user_is_green, [Colour::Red, Colour::Green]),
            first: either(engine, self.user_first, [Side::Machine, Side::User]),
            minutes: self.pins.read(engine).time_set(),
        }
    }
}

fn either<T>(engine: &mut impl Engine, bit: SignalId, [low, high]: [T; 2]) -> T {
    if engine.read(bit) == 0 { low } else { high }
}
