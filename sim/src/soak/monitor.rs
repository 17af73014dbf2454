//! What must hold on every cycle, checked for 128 chips at once: each bit of a vector is a chip.

use std::fmt;

use bytemuck::cast;
use tttm_testgames::model::LINES;

use super::{NONE, Vector};
use crate::Lamp;

/// Something that must always hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// No square is `11`.
    OneColour,
    /// A mark stays.
    MarksStay,
    /// The sides take turns.
    TakeTurns,
    /// Nothing is played after the end.
    PlayEnds,
    /// At most one lamp is lit.
    OneLamp,
    /// The digits are BCD.
    Digits,
    /// The expert never loses.
    NeverLoses,
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OneColour => "no square is 11",
            Self::MarksStay => "marks go only all together, at a new game or a reset",
            Self::TakeTurns => "the sides take turns, one mark at a time",
            Self::PlayEnds => "no mark appears outside a game or after a line",
            Self::OneLamp => "at most one lamp is lit",
            Self::Digits => "both digits are BCD",
            Self::NeverLoses => "the expert never loses",
        })
    }
}

/// Where they start among the watched bits: eight lamps, two digits and nine squares.
const DIGITS: usize = 8;
const SQUARES: usize = DIGITS + 2 * 4;
const WATCHED_BITS: usize = SQUARES + 9 * 2;

/// Remembers just enough of each lane's past.
#[derive(Default)]
pub struct Monitor {
    pub games: u64,
    has_expert: Vector,
    /// The red squares and the green ones, a cycle ago.
    marks: [[Vector; 9]; 2],
    moved_last: [Vector; 2],
    /// A question, a result or a reset has come since the last turn.
    may_clear: Vector,
    /// A question or a result has been shown, or a line made, since the board was last empty.
    over: Vector,
    showed_result: Vector,
    expert_game: Vector,
    /// The mode that is due, by the results so far, and the two bits of the count towards the next.
    beginner: Vector,
    count: [Vector; 2],
}

impl Monitor {
    pub fn new(has_expert: bool) -> Self {
        Self {
            has_expert: if has_expert { !NONE } else { NONE },
            ..Self::default()
        }
    }

    /// Takes one cycle's RESET and outputs. Gives a property that failed, and the lane.
    #[inline(always)]
    pub fn check(&mut self, reset: u128, outputs: &[u128]) -> Option<(Property, u32)> {
        let outputs: &[u128; WATCHED_BITS] = outputs.try_into().expect("all were compiled");
        let bit = |place: usize| -> Vector { cast(outputs[place]) };
        let (reset, lamp) = (cast::<_, Vector>(reset), |lamp: Lamp| bit(lamp as usize));
        let above_nine = |digit: usize| bit(digit + 3) & (bit(digit + 2) | bit(digit + 1));

        let (mut both, mut any_mark, mut removed) = (NONE, NONE, NONE);
        let mut added = [NONE; 2];
        let mut new_marks = Count::default();
        for square in 0..9 {
            let symbol = [bit(SQUARES + 2 * square), bit(SQUARES + 2 * square + 1)];
            let mut is_new = NONE;
            for colour in 0..2 {
                let was = std::mem::replace(&mut self.marks[colour][square], symbol[colour]);
                added[colour] |= symbol[colour] & !was;
                is_new |= symbol[colour] & !was;
                removed |= was & !symbol[colour];
            }
            new_marks.add(is_new);
            both |= symbol[0] & symbol[1];
            any_mark |= symbol[0] | symbol[1];
        }
        let mut lit = Count::default();
        for place in 0..DIGITS {
            lit.add(bit(place));
        }
        let result = lamp(Lamp::IWon) | lamp(Lamp::YouWon) | lamp(Lamp::GameDrawn);
        let between_games = lit.some & !lamp(Lamp::YourTurn);

        let again = (added[0] & self.moved_last[0]) | (added[1] & self.moved_last[1]);
        let broken = [
            (Property::OneColour, both),
            (Property::MarksStay, removed & (any_mark | !self.may_clear)),
            (Property::TakeTurns, new_marks.several | again),
            (
                Property::PlayEnds,
                new_marks.some & (self.over | between_games),
            ),
            (Property::OneLamp, lit.several),
            (
                Property::Digits,
                above_nine(DIGITS) | above_nine(DIGITS + 4),
            ),
            (Property::NeverLoses, lamp(Lamp::YouWon) & self.expert_game),
        ];

        let mut line = NONE;
        for [a, b, c] in LINES {
            let [red, green] = &self.marks;
            line |= (red[a] & red[b] & red[c]) | (green[a] & green[b] & green[c]);
        }
        self.over = any_mark & (self.over | line | between_games);
        let moved = |colour: usize| added[colour] | (self.moved_last[colour] & !new_marks.some);
        self.moved_last = [any_mark & moved(0), any_mark & moved(1)];
        self.may_clear = reset | between_games | (self.may_clear & !lamp(Lamp::YourTurn));
        let expert = self.has_expert & !self.beginner;
        self.expert_game ^= (self.expert_game ^ expert) & lamp(Lamp::YourTurn);
        let ended = result & !self.showed_result;
        self.games += u64::from(cast::<_, u128>(ended).count_ones());
        let counts = (self.beginner & lamp(Lamp::YouWon)) | (!self.beginner & lamp(Lamp::IWon));
        self.follow_mode(ended & counts, lamp(Lamp::Q1));
        self.showed_result = result;

        if broken.iter().fold(NONE, |any, (_, lanes)| any | *lanes) == NONE {
            return None;
        }
        let (property, lanes) = broken.into_iter().find(|(_, lanes)| *lanes != NONE)?;
        Some((property, cast::<_, u128>(lanes).trailing_zeros()))
    }

    /// No pin shows the mode, so the games that count towards a change of it are counted here.
    #[inline]
    fn follow_mode(&mut self, counts: Vector, starts_over: Vector) {
        let [one, two] = self.count;
        self.beginner = (self.beginner ^ (counts & two)) & !starts_over;
        let (one, two) = (one ^ (counts & !two), two ^ (counts & (one | two)));
        self.count = [one & !starts_over, two & !starts_over];
    }
}

/// Counts to two in every lane.
#[derive(Default)]
struct Count {
    some: Vector,
    several: Vector,
}

impl Count {
    #[inline]
    fn add(&mut self, one: Vector) {
        self.several |= self.some & one;
        self.some |= one;
    }
}
