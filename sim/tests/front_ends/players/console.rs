//! Plays at the console, and reads the game out of the text.

use tttm_hdl::Opponent;
use tttm_hdl::io::Clocking;
use tttm_sim::io::{self, Terminal};
use tttm_sim::{Design, Engine, Lamp};
use tttm_testgames::{Colour, Side, Sitting, Square};

use super::{Player, Shown};
use crate::clocking;

pub struct ConsolePlayer {
    terminal: Terminal,
    screen: String,
}

impl ConsolePlayer {
    /// Types `keys`, and gives the answer.
    fn type_in(&mut self, keys: &str) -> String {
        self.terminal.send(keys.as_bytes());
        self.terminal.settle();
        let answer = self.terminal.take_visible_text();
        self.screen += &answer;
        answer
    }
}

impl Player for ConsolePlayer {
    fn design(opponent: &Opponent, clocking: Clocking) -> Design {
        io::console(opponent, clocking)
    }

    fn on(design: &Design, engine: Box<dyn Engine>) -> Self {
        Self {
            terminal: Terminal::on(design, engine, clocking()).unwrap(),
            screen: String::new(),
        }
    }

    fn answer(&mut self, sitting: &Sitting) {
        self.type_in(if sitting.symbol == Colour::Red {
            "r"
        } else {
            "g"
        });
        self.type_in(if sitting.first == Side::User {
            "y"
        } else {
            "n"
        });
        self.type_in(&"+".repeat(sitting.minutes.into()));
        let prompt = self.type_in(if sitting.minutes < 9 { "-" } else { "+" });
        assert!(prompt.contains(&sitting.minutes.to_string()), "{prompt}");
        assert_eq!(self.type_in("\r"), "\nEnter to play\n");
    }

    fn start_game(&mut self) {
        self.type_in("\r");
    }

    fn offer(&mut self, switches: &[Square]) {
        // There is no key for two squares at once, or for none.
        let empty = self.look().empty_among(switches);
        match (&empty[..], switches) {
            ([square], _) => assert!(!self.type_in(&format!("{square}\r")).contains("taken")),
            ([], [square]) => assert!(self.type_in(&format!("{square}\r")).contains("taken")),
            _ => assert_eq!(self.type_in("9"), ""),
        }
    }

    fn wait(&mut self, cycles: u64) {
        self.terminal.run(cycles);
        self.type_in("");
    }

    fn look(&mut self) -> Shown {
        let (_, page) = self.screen.rsplit_once("\n\n").expect("a board");
        let lines: Vec<_> = page.lines().collect();
        let mut cells = lines[..3].iter().flat_map(|line| line.split(' '));
        let board = Square::ALL.map(|square| match cells.next().unwrap() {
            "R" => Some(Colour::Red),
            "G" => Some(Colour::Green),
            digit => {
                assert_eq!(digit, square.to_string(), "{page}");
                None
            }
        });
        let (lamp, minutes_left) = match lines[3] {
            line if line.starts_with("I won") => (Lamp::IWon, None),
            line if line.starts_with("You won") => (Lamp::YouWon, None),
            "Game drawn" => (Lamp::GameDrawn, None),
            line => {
                let (_, time) = line.split_once(" move, ").expect(page);
                let minutes = time.strip_suffix(" min left").expect(page);
                (Lamp::YourTurn, Some(minutes.parse().unwrap()))
            }
        };
        Shown {
            board,
            lamp,
            minutes_left,
        }
    }
}
