//! Plays at the panel, whose buttons and switches all bounce.

use tttm_hdl::Opponent;
use tttm_hdl::io::Clocking;
use tttm_sim::{Bench, Button, Design, Engine, Lamp, SignalId, io};
use tttm_testgames::{Colour, Inputs, Side, Sitting, Square};

use super::{Bounce, Player, Shown};
use crate::clocking;

pub struct PanelPlayer {
    pub bench: Bench,
    led_refused: SignalId,
    bounce: Bounce,
    raised: Vec<Square>,
}

impl PanelPlayer {
    pub fn shows_a_refusal(&mut self) -> bool {
        self.bench.engine().read(self.led_refused) != 0
    }

    pub fn lamp(&mut self) -> Lamp {
        let outputs = self.bench.outputs();
        outputs
            .lamp()
            .unwrap_or_else(|| panic!("{}", outputs.describe_lamps()))
    }

    pub fn press(&mut self, button: Button) {
        let down = Inputs::new(&[button], &self.raised);
        self.change(down.released(), down);
        self.change(down, down.released());
    }

    pub fn change(&mut self, old: Inputs, new: Inputs) {
        for (is_new, cycles) in self.bounce.towards(true) {
            self.bench.drive(if is_new { new } else { old });
            self.bench.run(cycles);
        }
        self.bench.drive(new);
        self.bench.run(2 * clocking().debounce_cycles());
    }
}

impl Player for PanelPlayer {
    fn design(opponent: &Opponent, clocking: Clocking) -> Design {
        io::panel(opponent, clocking)
    }

    fn on(design: &Design, engine: Box<dyn Engine>) -> Self {
        Self {
            bench: Bench::cold(design, engine).unwrap(),
            led_refused: design.signal("led_refused").unwrap(),
            bounce: Bounce::new(),
            raised: Vec::new(),
        }
    }

    fn answer(&mut self, sitting: &Sitting) {
        let switch_0 = |high: bool| &Square::ALL[..high.into()];
        self.wait(2 * clocking().debounce_cycles());
        assert_eq!(self.lamp(), Lamp::Q1);
        self.offer(switch_0(sitting.symbol == Colour::Green));
        assert_eq!(self.lamp(), Lamp::Q2);
        self.offer(switch_0(sitting.first == Side::User));
        for minutes in 1..=sitting.minutes {
            assert_eq!(self.bench.outputs().time_set(), minutes);
            self.press(Button::Up);
        }
        if sitting.minutes < 9 {
            self.press(Button::Down);
        }
        assert_eq!(self.lamp(), Lamp::Q3);
        self.press(Button::Enter);
        assert_eq!(self.lamp(), Lamp::Q4);
    }

    fn start_game(&mut self) {
        self.press(Button::Enter);
    }

    fn offer(&mut self, switches: &[Square]) {
        self.change(Inputs::new(&[], &self.raised), Inputs::new(&[], switches));
        self.raised = switches.into();
        self.press(Button::Enter);
    }

    fn wait(&mut self, cycles: u64) {
        self.bench.run(cycles);
    }

    fn look(&mut self) -> Shown {
        let (lamp, outputs) = (self.lamp(), self.bench.outputs());
        Shown {
            board: Square::ALL.map(|square| outputs.mark(square)),
            lamp,
            minutes_left: (lamp == Lamp::YourTurn).then(|| outputs.time_left()),
        }
    }
}
