//! Holds what the [`Follower`] sees to the rules of the game.

use tttm_testgames::model::Position;
use tttm_testgames::{Inputs, Lamp, Outcome, Side, Sitting, Square};

use crate::follower::{Answers, Event, Follower};
use crate::{Bench, Button, Design, Engine, Outputs};

/// A rule that the chip broke.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Foul {
    /// Not exactly one lamp is lit. It holds the lamps in words, and the controller's state.
    #[error(
        "{0} 16 cycles after the release{state}",
        state = .1.iter().map(|it| format!(", and the controller is in {it}")).collect::<String>()
    )]
    Unsettled(String, Option<String>),
    /// The machine's mark has the wrong colour.
    #[error("the user's colour appears on {0}")]
    WrongColour(Square),
    /// The machine's mark replaces another.
    #[error("the machine plays {0}, which is occupied")]
    Occupied(Square),
    /// The machine does not move.
    #[error("the machine places no mark: it picks no square, or its own")]
    NoMark,
    /// It moves more than once.
    #[error("the machine marks more than one square")]
    SeveralMarks,
    /// The board is wrong, though the machine was not to move.
    #[error("square {0} is not as it should be")]
    WrongSquare(Square),
    /// The lamp does not go with the board.
    #[error("{} is lit, but the board does not show that result", .0.pin())]
    WrongLamp(Lamp),
}

/// The square that these switches pick, if exactly one of them is on an empty square.
pub fn pick(position: Position, switches: Inputs) -> Option<Square> {
    let mut empty = switches.switches().filter(|&at| position.at(at).is_none());
    empty.next().filter(|_| empty.next().is_none())
}

/// The board after `moved`, with the machine's reply if one is due. It must be the one `shown`.
pub fn check_board(game: &Follower, moved: Position, shown: Outputs) -> Result<Position, Foul> {
    let after = game.position_of(shown);
    let machine_moves =
        !game.two_people && moved.outcome().is_none() && game.mover(moved) == Side::Machine;
    let mut changed = (Square::ALL.into_iter()).filter(|&at| after.at(at) != moved.at(at));
    match (machine_moves, changed.next(), changed.next()) {
        (false, None, _) => Ok(after),
        (false, Some(square), _) => Err(Foul::WrongSquare(square)),
        (true, None, _) => Err(Foul::NoMark),
        (true, Some(_), Some(_)) => Err(Foul::SeveralMarks),
        (true, Some(square), None) => match (moved.at(square), after.at(square)) {
            (None, Some(Side::Machine)) => Ok(after),
            (None, _) => Err(Foul::WrongColour(square)),
            (Some(_), _) => Err(Foul::Occupied(square)),
        },
    }
}

/// The lamp that goes with `position`, while there is time.
pub fn due_lamp(position: Position) -> Lamp {
    position.outcome().map_or(Lamp::YourTurn, Lamp::of)
}

/// What one step did to the game.
#[derive(Clone, Copy, Debug)]
pub struct Exchange {
    /// The square of whoever pressed.
    pub taken: Option<Square>,
    /// The machine's.
    pub reply: Option<Square>,
    /// The time ran out before the chip had settled.
    pub forfeit: bool,
    /// The pins afterwards.
    pub outputs: Outputs,
}

impl Exchange {
    /// What has happened in `game` once the pins show `outputs`. No rule is applied.
    pub fn seen(mut game: Follower, outputs: Outputs) -> Self {
        let mut exchange = Self {
            taken: None,
            reply: None,
            forfeit: false,
            outputs,
        };
        for event in game.settle(outputs) {
            match event {
                Event::Took(_, square) => exchange.taken = Some(square),
                Event::Replied(choice) => exchange.reply = choice.squares.first().copied(),
                Event::Ended(_) => exchange.forfeit = outputs.time_left() == 0,
                Event::Began(..) | Event::Refused(_) | Event::Minute(_) | Event::Reset => {}
            }
        }
        exchange.forfeit &= game.position.outcome().is_none();
        exchange
    }
}

/// Judges one press at a time, in a sitting whose answers are known.
#[derive(Clone, Copy, Debug)]
pub struct Referee(Follower);

impl Referee {
    /// For `sitting` on the chip `design`.
    pub fn new(design: &Design, sitting: &Sitting) -> Self {
        let mut follower = Follower::new(design.has_two_people());
        follower.answers = Answers {
            symbol: sitting.symbol,
            first: sitting.first,
            minutes: sitting.minutes,
        };
        Self(follower)
    }

    /// The sitting, at a moment when the pins show `shown`.
    pub fn game(&self, shown: Outputs) -> Follower {
        self.0.joining(shown)
    }

    /// Presses the ENTER that starts a game.
    pub fn start(&self, bench: &mut Bench<impl Engine>) -> Result<Exchange, Foul> {
        let mut game = self.0;
        game.begin(bench.press(Button::Enter, &[]));
        judge(game, Inputs::default(), bench)
    }

    /// Offers a move on `switches`.
    pub fn offer(
        &self,
        bench: &mut Bench<impl Engine>,
        switches: &[Square],
    ) -> Result<Exchange, Foul> {
        let game = self.game(bench.outputs());
        bench.press(Button::Enter, switches);
        judge(game, Inputs::new(&[], switches), bench)
    }
}

/// Judges the chip's answer to `switches`, which were offered in `game`.
pub fn judge(
    game: Follower,
    switches: Inputs,
    bench: &mut Bench<impl Engine>,
) -> Result<Exchange, Foul> {
    let shown = bench.outputs();
    let Some(lamp) = shown.lamp() else {
        let state = bench.state().map(Into::into);
        return Err(Foul::Unsettled(shown.describe_lamps(), state));
    };
    let (before, after) = (game.position, game.position_of(shown));
    let out_of_time = shown.time_left() == 0 && after.outcome().is_none();
    let taken = pick(before, switches).filter(|_| !(out_of_time && after == before));
    let moved = taken.map_or(before, |square| before.with(square, game.mover(before)));
    check_board(&game, moved, shown)?;

    let due = match (out_of_time, game.mover(after)) {
        (false, _) => due_lamp(after),
        (true, Side::User) => Lamp::of(Outcome::Machine),
        (true, Side::Machine) => Lamp::of(Outcome::User),
    };
    match lamp == due {
        true => Ok(Exchange::seen(game, shown)),
        false => Err(Foul::WrongLamp(lamp)),
    }
}
