//! Keeps the score while sittings are tried, and has the steps that all trials share.

use tttm_testgames::model::Position;
use tttm_testgames::{Button, Colour, Lamp, Mode, Outcome, Side, Square, Step};

use super::record::Record;
use super::referee::Referee;
use super::trace::Watch;
use crate::{Part, Parts};
use tttm_sim::bench::{colour_switches, first_switches};
use tttm_support::Dice;

/// A minute up to this long is waited for freely.
pub const SHORT_MINUTE: u64 = 2400;

/// How the trials wait for the move clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waits {
    /// As often as they like, which comes to some 300 minutes.
    Freely,
    /// In one turn, since the minute cannot be skipped.
    Once,
    /// For ever, in one turn, since the clock seems never to move.
    ForEver,
    /// Not at all.
    Never,
}

/// Why the trials ended early.
pub enum Stop {
    /// The last of these acts broke a rule of this part.
    Breach(Part, Vec<Step>),
    /// The watch said so.
    Cancelled,
}

pub type Tried<T = ()> = Result<T, Stop>;

pub struct Trials<'a> {
    /// The chip at power-up.
    pub cold: Referee,
    pub waits: Waits,
    pub dice: Dice,
    pub watch: Watch<'a>,
    /// The shortest sitting so far in which the user beat the expert.
    pub loss: Option<Vec<Step>>,
    pub loses_first_game: bool,
    /// The shortest so far that ends in a move other than ours.
    pub other_move: Option<Vec<Step>>,
    pub record: Record,
    /// The first sitting to have ended a game in each way.
    pub results: Vec<Referee>,
    /// The parts whose trials have got far enough to show something.
    pub reached: Parts,
    /// How many sittings have been abandoned.
    pub abandoned: u64,
}

/// RESET and the three answers, so that the next ENTER starts a game.
pub fn opening(colour: Colour, first: Side, minutes: u8) -> Vec<Step> {
    let mut acts = vec![
        Step::press(Button::Reset, &[]),
        Step::enter(colour_switches(colour)),
        Step::enter(first_switches(first)),
    ];
    acts.extend((1..minutes).map(|_| Step::press(Button::Up, &[])));
    acts.push(Step::enter(&[]));
    acts
}

impl Referee {
    pub fn has_lost_as_expert(&self) -> bool {
        self.result == Some(Outcome::User) && self.game.mode == Mode::Expert
    }

    /// The part that the latest act has shown at work, if it led on from this stage and position.
    fn has_reached(&self, (stage, position): (Lamp, Position)) -> Option<Part> {
        match self.game.stage {
            _ if self.result.is_some() && self.board.outcome().is_some() => Some(Part::Moves),
            _ if self.is_abandoned => None,
            _ if self.result.is_some() => Some(Part::Clock),
            Lamp::Q1 if position != Position::default() => Some(Part::Reset),
            Lamp::Q4 => Some(Part::Questions),
            Lamp::YourTurn if stage != Lamp::YourTurn && position.outcome().is_some() => {
                Some(Part::Results)
            }
            _ => None,
        }
    }

    /// Whether the user can no longer complete a line, or has done so.
    pub fn is_decided(&self) -> bool {
        let filled =
            (self.board.empty_squares()).fold(self.board, |it, at| it.with(at, Side::User));
        self.board.outcome().is_some() || filled.outcome() != Some(Outcome::User)
    }

    pub fn empty_squares(&self) -> Vec<Square> {
        self.game.position.empty_squares().collect()
    }
}

impl<'a> Trials<'a> {
    pub fn new(cold: Referee, waits: Waits, watch: Watch<'a>) -> Self {
        Self {
            cold,
            waits,
            dice: Dice::new(1997),
            watch,
            loss: None,
            loses_first_game: false,
            other_move: None,
            record: Record::default(),
            results: Vec::new(),
            reached: Parts::default(),
            abandoned: 0,
        }
    }

    pub fn act(&mut self, referee: &mut Referee, act: Step) -> Tried {
        if referee.is_abandoned {
            return Ok(());
        }
        let before = (referee.game.stage, referee.game.position);
        let (_, judged) = referee.act(act, self.watch);
        if self.dice.below(256) == 0 && !(self.watch)(referee.chip.now) {
            return Err(Stop::Cancelled);
        }
        if let Err(breach) = judged {
            let part = breach.part.expect("the referee names a part");
            return Err(Stop::Breach(part, referee.script.clone()));
        }
        let keep = |best: &mut Option<Vec<Step>>| {
            if best
                .as_ref()
                .is_none_or(|best| referee.script.len() < best.len())
            {
                *best = Some(referee.script.clone());
            }
        };
        if referee.has_lost_as_expert() {
            keep(&mut self.loss);
        } else if referee.result == Some(Outcome::User) {
            self.record.has_lost_as_beginner = true;
        }
        let user = referee.game.answers.symbol;
        if (referee.reply).is_some_and(|reply| !self.record.note(reply, user)) {
            keep(&mut self.other_move);
        }
        if referee.result.is_some() && self.results.iter().all(|it| it.result != referee.result) {
            self.results.push(referee.clone());
        }
        self.abandoned += u64::from(referee.is_abandoned);
        if let Some(part) = referee.has_reached(before) {
            self.reached.add(part);
        }
        Ok(())
    }

    /// A copy of the sitting, after these acts.
    pub fn branch(&mut self, from: &Referee, acts: &[Step]) -> Tried<Referee> {
        let mut referee = from.clone();
        acts.iter()
            .try_for_each(|act| self.act(&mut referee, *act))?;
        Ok(referee)
    }

    /// A copy of the sitting, after its [`opening`].
    pub fn answer_questions(
        &mut self,
        from: &Referee,
        colour: Colour,
        first: Side,
        minutes: u8,
    ) -> Tried<Referee> {
        self.branch(from, &opening(colour, first, minutes))
    }

    /// The same from power-up, and on to the user's first turn.
    pub fn first_turn(&mut self, colour: Colour, first: Side, minutes: u8) -> Tried<Referee> {
        let ready = self.answer_questions(&self.cold.clone(), colour, first, minutes)?;
        self.branch(&ready, &[Step::enter(&[])])
    }

    /// A plain press that leads on: an answer, a move or a new game.
    pub fn plain_step(&mut self, referee: &Referee) -> Step {
        match referee.game.stage {
            Lamp::YourTurn => Step::enter(&[self.dice.pick(&referee.empty_squares())]),
            _ => Step::enter(&Square::ALL[..self.dice.below(2) as usize]),
        }
    }

    /// Plays on plainly, which brings out any harm that the pins do not yet show.
    pub fn play_on(&mut self, mut referee: Referee, steps: usize) -> Tried {
        (0..steps).try_for_each(|_| {
            let act = self.plain_step(&referee);
            self.act(&mut referee, act)
        })
    }
}

/// Each colour with each starter.
pub const ANSWERS: [(Colour, Side); 4] = [
    (Colour::Red, Side::User),
    (Colour::Green, Side::Machine),
    (Colour::Green, Side::User),
    (Colour::Red, Side::Machine),
];
