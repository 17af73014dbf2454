//! Follows the chip from cycle to cycle, and says what has happened.

use tttm_hdl::State;
use tttm_testgames::{Colour, Mode, Outcome, Side, Square};

use super::explanation::{Choice, DecisionMonitor, Explanation};
use super::pin_monitor::PinMonitor;
use crate::pins::{Pins, squares_of};
use crate::{Design, Engine, Error, Outputs, SignalId};

/// Something that the chip has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// It has begun a game. No pin shows the mode.
    Began(Answers, Option<Mode>),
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

impl Score {
    fn count(&mut self, event: &Event) {
        match event {
            Event::Ended(Outcome::User) => self.user += 1,
            Event::Ended(Outcome::Machine) => self.machine += 1,
            Event::Ended(Outcome::Draw) => self.drawn += 1,
            Event::Reset => *self = Self::default(),
            _ => {}
        }
    }
}

pub struct Monitor {
    pub pins: Pins,
    view: View,
    pub cycles: u64,
    /// How much of the current minute has gone, in cycles.
    pub minute_spent: u64,
    pub score: Score,
    pub events: Vec<Event>,
}

/// How much of the chip can be seen.
enum View {
    Probes(Box<ProbeMonitor>),
    Pins(PinMonitor),
}

impl Monitor {
    pub fn of(design: &Design) -> Result<Self, Error> {
        let pins = Pins::under(design, design.chip_path())?;
        Ok(Self {
            pins,
            view: match design.probes() {
                Some(_) => View::Probes(ProbeMonitor::of(design, pins)?.into()),
                None => View::Pins(PinMonitor::new()),
            },
            cycles: 0,
            minute_spent: 0,
            score: Score::default(),
            events: Vec::new(),
        })
    }

    /// Looks at the chip after a clock edge.
    pub fn watch(&mut self, engine: &mut impl Engine) {
        self.cycles += 1;
        let known = self.events.len();
        let is_timed = match &mut self.view {
            View::Probes(chip) => chip.watch(engine, &mut self.events),
            View::Pins(chip) => {
                chip.watch(&self.pins, engine, &mut self.events);
                chip.is_in_a_game()
            }
        };
        for event in &self.events[known..] {
            self.score.count(event);
            if matches!(event, Event::Minute(_) | Event::Took(..)) {
                self.minute_spent = 0;
            }
        }
        self.minute_spent = if is_timed { self.minute_spent + 1 } else { 0 };
    }

    /// Whether the user has only just run out of time.
    pub fn has_timed_out(&self) -> bool {
        match &self.view {
            View::Probes(chip) => chip.is_in(State::TimedOut),
            View::Pins(chip) => chip.has_timed_out,
        }
    }

    fn probed(&self) -> Option<&ProbeMonitor> {
        match &self.view {
            View::Probes(chip) => Some(chip),
            View::Pins(_) => None,
        }
    }

    pub fn state_name(&self) -> &str {
        let name = (self.probed()).and_then(|chip| chip.state_names.get(chip.state as usize));
        name.map_or("unnamed", String::as_str)
    }

    pub fn explanation(&self) -> Explanation {
        (self.probed().map(|chip| chip.explanation.clone())).unwrap_or_default()
    }

    pub fn mode(&self, engine: &mut impl Engine) -> Mode {
        self.probed().map_or(Mode::Expert, |chip| chip.mode(engine))
    }

    pub fn to_move(&self, engine: &mut impl Engine) -> Side {
        self.probed()
            .map_or(Side::User, |chip| chip.to_move(engine))
    }

    pub fn answers(&self, engine: &mut impl Engine) -> Answers {
        match &self.view {
            View::Probes(chip) => chip.answers(engine),
            View::Pins(chip) => Answers {
                minutes: self.pins.read(engine).time_set(),
                ..chip.answers
            },
        }
    }
}

/// Follows our own chip by its controller's states.
struct ProbeMonitor {
    pins: Pins,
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
    explanation: Explanation,
}

impl ProbeMonitor {
    fn of(design: &Design, pins: Pins) -> Result<Self, Error> {
        let probes = design.require_probes()?;
        Ok(Self {
            pins,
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
            explanation: Explanation::default(),
        })
    }

    /// Adds what has happened to `events`, and returns whether the move clock runs.
    fn watch(&mut self, engine: &mut impl Engine, events: &mut Vec<Event>) -> bool {
        let mut pulse = [0; 3];
        engine.read_many(&self.pulse, &mut pulse);
        let [state, run_clock, minute_is_up] = pulse;

        if std::mem::replace(&mut self.minute_was_up, minute_is_up != 0) {
            events.push(Event::Minute(self.pins.read(engine).time_left()));
        }
        if state != self.state {
            let after_a_move = self.is_in(State::PlaceUser);
            self.state = state;
            self.note_new_state(engine, after_a_move, events);
        }
        if self.is_in(State::Decide) {
            self.decision.follow(engine, &mut self.explanation);
        }
        run_clock != 0
    }

    fn note_new_state(
        &mut self,
        engine: &mut impl Engine,
        after_a_move: bool,
        events: &mut Vec<Event>,
    ) {
        let outputs = self.pins.read(engine);
        let before = self.shown.replace(outputs).unwrap_or(outputs);
        if after_a_move && let Some(square) = outputs.changed_since(before).next() {
            events.push(Event::Took(self.to_move(engine), square));
        }

        if self.is_in(State::Reset) {
            self.explanation = Explanation::default();
            events.push(Event::Reset);
        } else if self.is_in(State::NewGame) {
            self.explanation = Explanation::default();
            let began = Event::Began(self.answers(engine), Some(self.mode(engine)));
            events.push(began);
        } else if self.is_in(State::Refused) {
            let raised = squares_of(engine.read(self.pins.switches));
            events.push(Event::Refused(raised));
        } else if self.is_in(State::CheckMachine) {
            let choice = self.explanation.choice.clone();
            events.extend(choice.map(Event::Replied));
        }

        if let (None, Some(outcome)) = (before.outcome(), outputs.outcome()) {
            events.push(Event::Ended(outcome));
        }
    }

    fn is_in(&self, state: State) -> bool {
        self.state == state as u64
    }

    fn mode(&self, engine: &mut impl Engine) -> Mode {
        either(engine, self.mode, [Mode::Expert, Mode::Beginner])
    }

    fn to_move(&self, engine: &mut impl Engine) -> Side {
        either(engine, self.machine_turn, [Side::User, Side::Machine])
    }

    fn answers(&self, engine: &mut impl Engine) -> Answers {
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
