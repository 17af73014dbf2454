//! Carries out what a turn does, and notes how the chip answers.

use tttm_support::interrupt;
use tttm_support::words::counted;
use tttm_testgames::{Action, Button, Drive, Expect, Inputs, Lamp, Side, Square, Turn};

use super::expect::{describe, first_unmet};
use super::length;
use super::player::Player;
use super::report::{Reply, Step, ending};
use crate::bench::{HOLD_CYCLES, SETTLE_CYCLES};
use crate::moves::Exchange;
use crate::{Bench, Engine, Error, Outputs};

/// A long wait is cut into pieces, between which Ctrl-C is heard.
const PIECE: u64 = 1 << 14;

/// Why a replay ends early.
pub enum Stop {
    Unmet {
        expected: String,
        happened: String,
    },
    /// Something that should always hold did not. The engine has the details.
    Breach,
    Error(Error),
}

pub fn unmet(expected: impl ToString, happened: impl ToString) -> Stop {
    Stop::Unmet {
        expected: expected.to_string(),
        happened: happened.to_string(),
    }
}

pub fn against_the_rules(happened: String) -> Stop {
    unmet("the chip keeps to the rules", happened)
}

impl<E: Engine> Player<'_, E> {
    /// Does what `turn` does, if anything, and logs it.
    pub fn act(&mut self, turn: &Turn) -> Result<Option<Step>, Stop> {
        let switches = match &turn.action {
            Some(Action::User(square)) => Some(std::slice::from_ref(square)),
            Some(Action::Switches(squares)) => Some(&squares[..]),
            None if turn.drive.is_none() => return Ok(None),
            _ => None,
        };
        if let Some(switches) = switches.filter(|_| self.is_in_a_game()) {
            let is_users = matches!(turn.action, Some(Action::User(_)));
            let mover = (is_users && turn.refused != Some(true)).then_some(Side::User);
            let step = self.offer(turn, switches, mover)?;
            self.log(&step);
            return Ok(Some(step));
        }

        let (start, before) = (self.bench.cycles(), self.bench.outputs());
        let cycles = length(self.design, turn);
        let done = match (switches, &turn.drive) {
            (Some(switches), _) => self.press(Inputs::new(&[Button::Enter], switches), turn),
            (_, Some(Drive::Press(inputs))) => self.press(*inputs, turn),
            (_, Some(Drive::Pins { high, until, .. })) => self.drive(*high, cycles, until),
            _ => self.wait(cycles).map(|()| self.allow_slack(turn, before)),
        };
        let exchange = self.observed(before);
        let step = Step {
            refused: false,
            ..self.step_of(Some(turn), start, exchange)
        };
        self.log(&step);
        done.map(|()| Some(step))
    }

    /// Offers a move, and holds the chip's answer to the rules of the game.
    pub fn offer(
        &mut self,
        turn: &Turn,
        switches: &[Square],
        mover: Option<Side>,
    ) -> Result<Step, Stop> {
        self.settle()?;
        let (start, before) = (self.bench.cycles(), self.bench.outputs());
        if before.lamp() != Some(Lamp::YourTurn) {
            let happened = match before.outcome() {
                None => before.describe_lamps(),
                result => self.explained(format!("the game is over: {}", ending(result))),
            };
            return Err(unmet("the chip waits for a move", happened));
        }
        let position = self.players.position(before);
        let to_move = self.players.mover(position);
        if let Some(mover) = mover.filter(|mover| *mover != to_move) {
            return Err(unmet(turn_of(mover), turn_of(to_move)));
        }
        self.press(Inputs::new(&[Button::Enter], switches), turn)?;
        let exchange = self
            .players
            .judge_offer(&mut self.bench, position, switches);
        Ok(Step {
            second_person: to_move == Side::Machine,
            ..self.step_of(Some(turn), start, exchange.map_err(against_the_rules)?)
        })
    }

    /// What seems to have happened since the pins showed `before`. No rule is applied.
    fn observed(&mut self, before: Outputs) -> Exchange {
        let outputs = self.bench.outputs();
        let machine = Some(self.players.user_colour.other());
        let may_reply = self.is_in_a_game() && !self.players.two_people;
        let mut changed = outputs.changed_since(before);
        let ended = before.outcome().is_none() && outputs.outcome().is_some();
        Exchange {
            taken: None,
            reply: changed.find(|&at| may_reply && outputs.mark(at) == machine),
            forfeit: ended && outputs.time_left() == 0,
            outputs,
        }
    }

    /// The step from cycle `start` until now. The machine's opening has no `turn`.
    pub fn step_of(&mut self, turn: Option<&Turn>, start: u64, exchange: Exchange) -> Step {
        Step {
            action: turn.and_then(|turn| turn.action.clone()),
            drive: turn.and_then(|turn| turn.drive.clone()),
            hold: turn.and_then(|turn| turn.hold),
            turn: turn.and(self.turn),
            cycles: start..self.bench.cycles(),
            second_person: false,
            refused: turn.is_some() && exchange.taken.is_none() && !exchange.forfeit,
            forfeit: exchange.forfeit,
            reply: exchange.reply.map(|square| Reply {
                square,
                rule: self.bench.rule().map(Into::into),
            }),
            outputs: exchange.outputs,
        }
    }

    fn press(&mut self, inputs: Inputs, turn: &Turn) -> Result<(), Stop> {
        self.settle()?;
        self.bench
            .begin_press(inputs, turn.hold.map_or(HOLD_CYCLES, u64::from));
        self.run(self.bench.unsettled())
    }

    fn drive(&mut self, high: Inputs, cycles: u64, until: &[Expect]) -> Result<(), Stop> {
        let before = self.bench.outputs();
        self.bench.drive(high);
        self.driven = true;
        if until.is_empty() {
            return self.run(cycles);
        }
        let mut passed = 0;
        loop {
            let now = self.bench.outputs();
            let Some(awaited) = first_unmet(until, before, now) else {
                return Ok(());
            };
            if passed == cycles {
                let (expected, happened) = describe(awaited, before, now);
                return Err(unmet(
                    format!("within {}, {expected}", counted(cycles, "cycle")),
                    happened,
                ));
            }
            self.bench.run(1);
            passed += 1;
            if passed.is_multiple_of(PIECE) {
                self.pause()?;
            }
        }
    }

    /// Lets go of pins that a turn drove, and waits, so that a press is sure to act.
    pub fn settle(&mut self) -> Result<(), Stop> {
        if std::mem::take(&mut self.driven) {
            self.bench.release();
        }
        self.run(self.bench.unsettled())
    }

    pub fn wait(&mut self, cycles: u64) -> Result<(), Stop> {
        self.bench.drive(Inputs::default());
        for piece in pieces(cycles) {
            self.pause()?;
            self.bench.wait(piece);
        }
        Ok(())
    }

    fn allow_slack(&mut self, turn: &Turn, before: Outputs) {
        if let (Some(Action::Wait(minutes)), None) = (&turn.action, self.design.probes()) {
            allow_slack(&mut self.bench, *minutes, before);
        }
    }

    fn run(&mut self, cycles: u64) -> Result<(), Stop> {
        for piece in pieces(cycles) {
            self.pause()?;
            self.bench.run(piece);
        }
        Ok(())
    }

    /// Reports progress, and stops after Ctrl-C or a breach.
    pub fn pause(&mut self) -> Result<(), Stop> {
        (self.progress)(self.bench.cycles());
        interrupt::check().map_err(|stop| Stop::Error(stop.into()))?;
        match self.bench.engine().breach {
            Some(_) => Err(Stop::Breach),
            None => Ok(()),
        }
    }
}

/// Ends a wait of `minutes` on another design, which may end a minute 16 cycles late, and take as
/// long again to show a forfeit.
pub fn allow_slack(bench: &mut Bench<impl Engine>, minutes: u32, before: Outputs) {
    let due = u32::from(before.time_left()).saturating_sub(minutes);
    for _ in (0..SETTLE_CYCLES).filter(|_| before.lamp() == Some(Lamp::YourTurn)) {
        if u32::from(bench.outputs().time_left()) > due {
            bench.run(1);
        }
    }
    if due == 0 {
        bench.run(SETTLE_CYCLES);
    }
}

fn pieces(cycles: u64) -> impl Iterator<Item = u64> {
    (0..cycles.div_ceil(PIECE)).map(move |index| PIECE.min(cycles - index * PIECE))
}

fn turn_of(side: Side) -> &'static str {
    match side {
        Side::User => "it is the user's turn",
        Side::Machine => "it is the second person's turn",
    }
}
