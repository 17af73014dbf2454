//! What must hold on every cycle, checked for 128 chips at once: each bit of a `u128` is a chip.

use std::fmt;

use tttm_testgames::model::LINES;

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

/// Eight lamps, two digits and nine squares.
const WATCHED_BITS: usize = 8 + 2 * 4 + 9 * 2;

/// Remembers just enough of each lane's past.
#[derive(Default)]
pub struct Monitor {
    pub games: u64,
    has_expert: u128,
    /// The red squares and the green ones, a cycle ago.
    marks: [[u128; 9]; 2],
    moved_last: [u128; 2],
    /// A question, a result or a reset has come since the last turn.
    may_clear: u128,
    /// A question or a result has been shown, or a line made, since the board was last empty.
    over: u128,
    showed_result: u128,
    expert_game: u128,
    /// The mode that is due, by the results so far, and the two bits of the count towards the next.
    beginner: u128,
    count: [u128; 2],
}

impl Monitor {
    pub fn new(has_expert: bool) -> Self {
        Self {
            has_expert: if has_expert { u128::MAX } else { 0 },
            ..Self::default()
        }
    }

    /// Takes one cycle's RESET and outputs. Gives a property that failed, and the lane.
    #[inline]
    pub fn check(&mut self, reset: u128, outputs: &[u128]) -> Option<(Property, u32)> {
        let outputs: &[u128; WATCHED_BITS] = outputs.try_into().expect("all were compiled");
        let (lamps, digits, squares) = (&outputs[..8], &outputs[8..16], &outputs[16..34]);
        let lamp = |lamp: Lamp| lamps[lamp as usize];
        let above_nine = |digit: &[u128]| digit[3] & (digit[2] | digit[1]);

        let (mut both, mut any_mark, mut removed) = (0, 0, 0);
        let mut added = [0; 2];
        let mut new_marks = Count::default();
        for (square, symbol) in squares.chunks_exact(2).enumerate() {
            let mut is_new = 0;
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
        lamps.iter().for_each(|&lamp| lit.add(lamp));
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
                above_nine(&digits[..4]) | above_nine(&digits[4..]),
            ),
            (Property::NeverLoses, lamp(Lamp::YouWon) & self.expert_game),
        ];

        let mut line = 0;
        for marks in &self.marks {
            line |= (LINES.iter()).fold(0, |any, &[a, b, c]| any | marks[a] & marks[b] & marks[c]);
        }
        self.over = any_mark & (self.over | line | between_games);
        self.moved_last = [0, 1]
            .map(|colour| any_mark & (added[colour] | (self.moved_last[colour] & !new_marks.some)));
        self.may_clear = reset | between_games | (self.may_clear & !lamp(Lamp::YourTurn));
        let expert = self.has_expert & !self.beginner;
        self.expert_game ^= (self.expert_game ^ expert) & lamp(Lamp::YourTurn);
        let ended = result & !self.showed_result;
        self.games += u64::from(ended.count_ones());
        let counts = (self.beginner & lamp(Lamp::YouWon)) | (!self.beginner & lamp(Lamp::IWon));
        self.follow_mode(ended & counts, lamp(Lamp::Q1));
        self.showed_result = result;

        let (property, lanes) = broken.into_iter().find(|(_, lanes)| *lanes != 0)?;
        Some((property, lanes.trailing_zeros()))
    }

    /// No pin shows the mode, so the games that count towards a change of it are counted here.
    fn follow_mode(&mut self, counts: u128, starts_over: u128) {
        let [one, two] = self.count;
        self.beginner = (self.beginner ^ (counts & two)) & !starts_over;
        self.count =
            [one ^ (counts & !two), two ^ (counts & (one | two))].map(|bit| bit & !starts_over);
    }
}

/// Counts to two in every lane.
#[derive(Default)]
struct Count {
    some: u128,
    several: u128,
}

impl Count {
    fn add(&mut self, one: u128) {
        self.several |= self.some & one;
        self.some |= one;
    }
}
