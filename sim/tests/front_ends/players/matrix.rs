//! Plays at the matrix with bouncing buttons, and reads the game off the scanned LEDs.

use tttm_hdl::Opponent;
use tttm_hdl::io::Clocking;
use tttm_sim::io::{self, Key, Light, MatrixBench, View};
use tttm_sim::{Design, Engine, Lamp};
use tttm_testgames::{Colour, Side, Sitting, Square};

use super::{Bounce, Player, Shown};
use crate::clocking;

/// The matrix as three words, such as `R.. .G. ..O`.
pub fn draw(view: View) -> String {
    let letter = |light: &Light| ['.', 'R', 'G', 'O'][*light as usize];
    let rows = view.squares.chunks(3);
    let rows: Vec<String> = rows.map(|row| row.iter().map(letter).collect()).collect();
    rows.join(" ")
}

pub struct MatrixPlayer {
    pub bench: MatrixBench,
    bounce: Bounce,
    colour: Colour,
}

impl MatrixPlayer {
    /// Presses and releases, and gives the picture that follows.
    pub fn press(&mut self, key: Key) -> String {
        let contacts = |down: bool| [down && key != Key::B, down && key != Key::A];
        for level in [true, false] {
            for (down, cycles) in self.bounce.towards(level) {
                self.bench.hold(contacts(down), cycles);
            }
            self.bench
                .hold(contacts(level), 3 * clocking().debounce_cycles());
            if level && key == Key::Both {
                self.bench.hold([true; 2], clocking().hold_cycles());
            }
        }
        self.bench.settle();
        self.picture()
    }

    pub fn picture(&self) -> String {
        draw(self.bench.view())
    }

    pub fn digits(&self) -> String {
        self.bench.view().digits()
    }

    /// The matrix now and after each of so many blinks.
    pub fn watch(&mut self, blinks: usize) -> Vec<View> {
        let mut views = vec![self.bench.view()];
        for _ in 0..blinks {
            self.wait(clocking().blink_cycles());
            views.push(self.bench.view());
        }
        views
    }

    fn cursor(&self) -> Option<Square> {
        let lights = self.bench.view().squares;
        (Square::ALL.into_iter()).find(|square| lights[square.index()] == Light::Orange)
    }

    /// Where the cursor is after each tap of A, for one round.
    fn tour(&mut self, until: Option<Square>) -> Vec<Square> {
        let mut visited = Vec::new();
        loop {
            self.press(Key::A);
            let at = self.cursor().expect("a cursor that shows at once");
            if visited.contains(&at) {
                return visited;
            }
            visited.push(at);
            if Some(at) == until {
                return visited;
            }
        }
    }

    /// A view that is not caught between two pictures.
    fn steady_view(&mut self) -> View {
        loop {
            let view = self.bench.view();
            self.wait(4 * clocking().scan_cycles());
            if self.bench.view() == view {
                return view;
            }
        }
    }
}

impl Player for MatrixPlayer {
    fn design(opponent: &Opponent, clocking: Clocking) -> Design {
        io::matrix(opponent, clocking)
    }

    fn on(design: &Design, engine: Box<dyn Engine>) -> Self {
        Self {
            bench: MatrixBench::on(design, engine, clocking()).unwrap(),
            bounce: Bounce::new(),
            colour: Colour::Red,
        }
    }

    fn answer(&mut self, sitting: &Sitting) {
        self.colour = sitting.symbol;
        assert_eq!(self.press(Key::B), "R.R .R. R.R");
        for changes in [
            u8::from(sitting.symbol == Colour::Green),
            u8::from(sitting.first == Side::Machine),
            sitting.minutes - 1,
        ] {
            for _ in 0..changes {
                self.press(Key::A);
            }
            self.press(Key::B);
        }
        assert_eq!(self.digits(), format!("   {}", sitting.minutes));
    }

    fn start_game(&mut self) {
        self.press(Key::B);
    }

    fn offer(&mut self, switches: &[Square]) {
        let seen = self.look();
        if let [square] = seen.empty_among(switches)[..] {
            assert_eq!(self.tour(Some(square)).last(), Some(&square));
            self.press(Key::B);
        } else {
            // What the panel would refuse cannot even be chosen here.
            let mut choices = self.tour(None);
            choices.sort();
            assert_eq!(choices, seen.empty_among(&Square::ALL));
        }
    }

    fn wait(&mut self, cycles: u64) {
        self.bench.run(cycles);
    }

    fn look(&mut self) -> Shown {
        let mut view = self.steady_view();
        let minutes_left = view
            .digits()
            .strip_prefix("   ")
            .map(|n| n.parse().unwrap());
        let mut lamp = Lamp::YourTurn;
        if minutes_left.is_none() {
            // A result takes turns with the board.
            self.wait(4 * clocking().blink_cycles());
            let mut verdict = self.steady_view();
            if view.squares == [view.squares[0]; 9] && view.squares[0] != Light::Dark {
                (view, verdict) = (verdict, view);
            }
            assert_eq!(verdict.squares, [verdict.squares[0]; 9]);
            lamp = match verdict.squares[0] {
                Light::Dark => panic!("no result shows"),
                Light::Orange => Lamp::GameDrawn,
                light if light == self.colour.into() => Lamp::YouWon,
                _ => Lamp::IWon,
            };
        }
        let mark = |light| match light {
            Light::Red => Some(Colour::Red),
            Light::Green => Some(Colour::Green),
            Light::Dark | Light::Orange => None,
        };
        Shown {
            board: view.squares.map(mark),
            lamp,
            minutes_left,
        }
    }
}
