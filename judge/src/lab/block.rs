//! The six named blocks of the report, each of which can be a week's exercise.

use std::fmt;
use std::str::FromStr;

use tttm_support::words::plain;

use super::interface::Interface;
use crate::Part;

/// A block of the datapath that a student's own can stand in for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    /// Turns the switches into a move.
    UserInputDriver,
    /// Changes between expert and beginner.
    ModeMaster,
    /// Turns clock cycles into minutes.
    Timer,
    /// Notices that the time is up.
    TimerCompare,
    /// Notices that the game is over.
    FinishedChecker,
    /// Chooses the machine's square.
    Decision,
}

impl Block {
    /// All of them, from the easiest to the hardest.
    pub const ALL: [Self; 6] = [
        Self::TimerCompare,
        Self::FinishedChecker,
        Self::Timer,
        Self::ModeMaster,
        Self::UserInputDriver,
        Self::Decision,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::UserInputDriver => "user-input-driver",
            Self::ModeMaster => "mode-master",
            Self::Timer => "timer",
            Self::TimerCompare => "timer-compare",
            Self::FinishedChecker => "finished-checker",
            Self::Decision => "decision",
        }
    }

    /// The name of its instance in the datapath.
    pub(crate) fn instance(self) -> String {
        self.name().replace('-', "_")
    }

    /// The name of its module or entity.
    pub fn module(self) -> String {
        format!("tttm_{}", self.instance())
    }

    pub(crate) fn path(self) -> String {
        format!("tttm.datapath.{}", self.instance())
    }

    /// Whether the length of the minute is its business.
    pub fn has_minute(self) -> bool {
        self == Self::Timer
    }

    /// The parts that it is marked on, besides `builds`.
    pub fn parts(self) -> &'static [Part] {
        match self {
            Self::UserInputDriver => &[Part::Moves],
            Self::ModeMaster => &[Part::Modes],
            Self::Timer | Self::TimerCompare => &[Part::Clock],
            Self::FinishedChecker => &[Part::Results],
            Self::Decision => &[Part::Moves, Part::Modes, Part::Unbeatable, Part::SameMoves],
        }
    }

    pub(crate) fn interface(self) -> Interface {
        let source = format!("{self:?}");
        Interface::of(&self.path(), &source, self.module(), self.has_minute())
    }

    /// All that the chip relies on, and so all that `check` holds it to.
    pub(crate) fn task(self) -> &'static str {
        match self {
            Self::TimerCompare => {
                "Raise user_time_is_up in the same cycle as the minute_is_up that ends the last \
                 minute, when minutes_left is still 1. Keep it low at all other times."
            }
            Self::FinishedChecker => {
                "Keep both outputs low while check is low. While it is high, raise game_finished \
                 if either colour has a row, a column or a diagonal, and game_drawn if the board \
                 is full and neither has. Bit n of each set stands for square n."
            }
            Self::Timer => {
                "While run is high, raise minute_is_up for one cycle in every MINUTE cycles. The \
                 first minute may be up to 16 cycles short or long, and the others must be exact. \
                 While run is low, keep the output low and forget the minute that was begun. \
                 A real MINUTE needs 30 bits or more."
            }
            Self::ModeMaster => {
                "mode is 0 for an expert and 1 for a beginner. An expert becomes a beginner when \
                 games_won is 3, and a beginner becomes an expert when games_lost is 3. With each \
                 change, raise mode_changed for exactly one cycle: the chip then clears both \
                 counts. A count stays at 3 until then. clear makes an expert at the next edge."
            }
            Self::UserInputDriver => {
                "A symbol is 00 for empty, 01 for red and 10 for green. A move is ready if exactly \
                 one raised switch is on an empty square. The chip reads move_ready in the first \
                 cycle in which hold is high. In the next cycle, when hold is low again, it stores \
                 square and to_store, which must still be those of the move that was judged, even \
                 if the switches have changed since. The mark is the user's colour, or the other \
                 one while machine_turn is high."
            }
            Self::Decision => {
                "When decide rises, choose an empty square, and raise move_ready within 10 cycles, \
                 counting the first. In the next cycle, and only then, set that square's bit of \
                 square. Keep move_ready low while decide is low. mark is 01 for red and 10 for \
                 green. mode is 0 for an expert, who must never lose, and 1 for a beginner, whom the \
                 user must be able to beat. rule \
                 reaches no pin, so any value will do."
            }
        }
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Block {
    type Err = String;

    /// Takes `finished-checker`, `Finished Checker`, `FinishedChecker` or the module's name.
    fn from_str(text: &str) -> Result<Self, String> {
        let letters = |name: &str| plain(name).replace(['-', ' '], "");
        let wanted = letters(text);
        let wanted = wanted.strip_prefix("tttm").unwrap_or(&wanted);
        let found = (Self::ALL.into_iter()).find(|block| letters(block.name()) == wanted);
        found.ok_or_else(|| format!("choose from {}", Self::ALL.map(Self::name).join(", ")))
    }
}
