//! Plays at the panel, whose buttons and switches all bounce.

use tttm_hdl::Opponent;
use tttm_hdl::io::Clocking;
use tttm_sim::{Button, Design, Engine, Lamp, SignalId, io};
use tttm_testgames::{Colour, Side, Sitting, Square};

use super::{Bounce, Player, Shown};
use crate::clocking;

pub struct PanelPlayer {
    pub engine: Box<dyn Engine>,
    pins: Vec<(String, SignalId)>,
    bounce: Bounce,
    raised: u64,
}

impl PanelPlayer {
    pub fn pin(&self, name: &str) -> SignalId {
        self.pins.iter().find(|pin| pin.0 == name).expect(name).1
    }

    pub fn read(&mut self, name: &str) -> u64 {
        self.engine.read(self.pin(name))
    }

    pub fn lamp(&mut self) -> Lamp {
        let mut lit = Lamp::ALL.to_vec();
        lit.retain(|lamp| self.read(lamp.pin()) != 0);
        assert_eq!(lit.len(), 1, "{lit:?}");
        lit[0]
    }

    pub fn press(&mut self, button: Button) {
        self.change(button.pin(), 0, 1);
        self.change(button.pin(), 1, 0);
    }

    pub fn change(&mut self, pin: &str, old: u64, new: u64) {
        let pin = self.pin(pin);
        for (is_new, cycles) in self.bounce.towards(true) {
            self.engine.set(pin, if is_new { new } else { old });
            self.engine.run(cycles);
        }
        self.engine.set(pin, new);
        self.engine.run(2 * clocking().debounce_cycles());
    }
}

impl Player for PanelPlayer {
    fn design(opponent: &Opponent, clocking: Clocking) -> Design {
        io::panel(opponent, clocking)
    }

    fn on(design: &Design, engine: Box<dyn Engine>) -> Self {
        let signals = design.signals().iter().filter(|signal| signal.block == 0);
        Self {
            engine,
            pins: signals.map(|pin| (pin.name.clone(), pin.id)).collect(),
            bounce: Bounce::new(),
            raised: 0,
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
            assert_eq!(self.read("time_set"), u64::from(minutes));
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
        let raised = switches.iter().map(|square| 1 << square.index()).sum();
        self.change("s", self.raised, raised);
        self.raised = raised;
        self.press(Button::Enter);
    }

    fn wait(&mut self, cycles: u64) {
        self.engine.run(cycles);
    }

    fn look(&mut self) -> Shown {
        let marks = [None, Some(Colour::Red), Some(Colour::Green)];
        let lamp = self.lamp();
        Shown {
            board: Square::ALL.map(|square| marks[self.read(&format!("sq{square}")) as usize]),
            lamp,
            minutes_left: (lamp == Lamp::YourTurn).then(|| self.read("time_left") as u8),
        }
    }
}
