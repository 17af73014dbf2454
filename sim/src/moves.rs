//! Reads the moves off the pins, and holds each to the rules of the game.

use tttm_testgames::model::Position;
use tttm_testgames::{Colour, Outcome, Side, Sitting, Square};

use crate::{Bench, Button, Design, Engine, Lamp, Outputs};

/// Who plays which colour, and who opens.
#[derive(Clone, Copy, Debug)]
pub struct Players {
    pub user_colour: Colour,
    pub first: Side,
    pub two_people: bool,
}

/// What one press of ENTER did to the board.
#[derive(Clone, Copy, Debug)]
pub struct Exchange {
    /// The square of whoever pressed.
    pub taken: Option<Square>,
    /// The machine's.
    pub reply: Option<Square>,
    /// The time ran out before the chip had settled.
    pub forfeit: bool,
    pub outputs: Outputs,
}

impl Players {
    pub fn new(design: &Design, sitting: &Sitting) -> Self {
        Self {
            user_colour: sitting.symbol,
            first: sitting.first,
            two_people: design.has_two_people(),
        }
    }

    pub fn position(&self, outputs: Outputs) -> Position {
        let marked = |position: Position, square| match outputs.mark(square) {
            Some(colour) if colour == self.user_colour => position.with(square, Side::User),
            Some(_) => position.with(square, Side::Machine),
            None => position,
        };
        Square::ALL.into_iter().fold(Position::default(), marked)
    }

    pub fn mover(&self, position: Position) -> Side {
        match position.empty_squares().count() % 2 {
            1 => self.first,
            _ => self.first.other(),
        }
    }

    /// Presses the ENTER that starts a game. An error says which rule the chip broke.
    pub fn start(&self, bench: &mut Bench<impl Engine>) -> Result<Exchange, String> {
        bench.press(Button::Enter, &[]);
        self.judge(bench, Position::default(), None)
    }

    /// Offers a move on `switches`. An error says which rule the chip broke.
    pub fn offer(
        &self,
        bench: &mut Bench<impl Engine>,
        switches: &[Square],
    ) -> Result<Exchange, String> {
        let before = self.position(bench.outputs());
        bench.press(Button::Enter, switches);
        self.judge_offer(bench, before, switches)
    }

    /// Judges the chip's answer to `switches`, which were offered on the board `before`.
    pub fn judge_offer(
        &self,
        bench: &mut Bench<impl Engine>,
        before: Position,
        switches: &[Square],
    ) -> Result<Exchange, String> {
        let mut picked = before.empty_squares().filter(|at| switches.contains(at));
        let valid = picked.next().filter(|_| picked.next().is_none());
        self.judge(bench, before, valid)
    }

    fn judge(
        &self,
        bench: &mut Bench<impl Engine>,
        before: Position,
        valid: Option<Square>,
    ) -> Result<Exchange, String> {
        let outputs = bench.outputs();
        let Some(lamp) = outputs.lamp() else {
            let mut fault = format!("{} 16 cycles after the release", outputs.describe_lamps());
            fault
                .extend((bench.state()).map(|state| format!(", and the controller is in {state}")));
            return Err(fault);
        };
        let after = self.position(outputs);
        let out_of_time = outputs.time_left() == 0 && after.outcome().is_none();
        let taken = valid.filter(|_| !(out_of_time && after == before));
        let moved = taken.map_or(before, |square| before.with(square, self.mover(before)));

        let machine_moves =
            !self.two_people && moved.outcome().is_none() && self.mover(moved) == Side::Machine;
        let changed = Square::ALL
            .into_iter()
            .filter(|&at| after.at(at) != moved.at(at));
        let reply = match (machine_moves, changed.collect::<Vec<_>>().as_slice()) {
            (false, []) => None,
            (true, &[square]) if moved.at(square).is_none() => match after.at(square) {
                Some(Side::Machine) => Some(square),
                _ => return Err(format!("the user's colour appears on {square}")),
            },
            (true, &[square]) => {
                return Err(format!("the machine plays {square}, which is occupied"));
            }
            (true, []) => {
                return Err("the machine places no mark: it picks no square, or its own".into());
            }
            (true, _) => return Err("the machine marks more than one square".into()),
            (false, [square, ..]) => return Err(format!("square {square} is not as it should be")),
        };

        let due = after.outcome().or_else(|| {
            out_of_time.then(|| match self.mover(after) {
                Side::User => Outcome::Machine,
                Side::Machine => Outcome::User,
            })
        });
        if lamp.outcome() != due || (due.is_none() && lamp != Lamp::YourTurn) {
            return Err(format!("{} is lit, which the board belies", lamp.pin()));
        }
        Ok(Exchange {
            taken,
            reply,
            forfeit: out_of_time,
            outputs,
        })
    }
}
