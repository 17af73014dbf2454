//! Plays on a lab board with only two buttons, which bounce as its switches do.

use tttm_hdl::Opponent;
use tttm_hdl::io::Clocking;
use tttm_sim::io::{self, TrainerBench};
use tttm_sim::{Button, Design, Engine, Lamp};
use tttm_testgames::{Colour, Inputs, Side, Sitting, Square};

use super::{Bounce, Player, Shown};
use crate::clocking;

pub struct TrainerPlayer {
    pub bench: TrainerBench,
    bounce: Bounce,
    raised: Vec<Square>,
}

impl TrainerPlayer {
    /// Moves the contacts to where these buttons are down, and leaves them there.
    pub fn change(&mut self, old: &[Button], new: &[Button], switches: &[Square]) {
        let levels = [Inputs::new(old, &self.raised), Inputs::new(new, switches)];
        for (is_new, cycles) in self.bounce.towards(true) {
            self.bench.hold(levels[usize::from(is_new)], cycles);
        }
        self.bench.hold(levels[1], 3 * clocking().debounce_cycles());
        self.bench.settle();
        self.raised = switches.into();
    }

    pub fn press(&mut self, button: Button) {
        let switches = self.raised.clone();
        self.change(&[], &[button], &switches);
        self.change(&[button], &[], &switches);
    }

    /// The one LED that is lit, once any blinking has let it come on again.
    pub fn lamp(&mut self) -> Lamp {
        if self.bench.view().leds == 0 {
            self.wait(clocking().blink_cycles());
        }
        let mut lit = Lamp::ALL.to_vec();
        lit.retain(|&lamp| self.bench.view().is_lit(lamp));
        assert_eq!(lit.len(), 1, "{lit:?}");
        lit[0]
    }

    pub fn minutes(&self) -> u8 {
        self.bench.view().minutes().to_digit(10).expect("a digit") as u8
    }
}

impl Player for TrainerPlayer {
    fn design(opponent: &Opponent, clocking: Clocking) -> Design {
        io::trainer(opponent, clocking)
    }

    fn on(design: &Design, engine: Box<dyn Engine>) -> Self {
        Self {
            bench: TrainerBench::on(design, engine, clocking()).unwrap(),
            bounce: Bounce::new(),
            raised: Vec::new(),
        }
    }

    fn answer(&mut self, sitting: &Sitting) {
        let switch_0 = |high: bool| &Square::ALL[..high.into()];
        self.bench.settle();
        assert_eq!(self.lamp(), Lamp::Q1);
        self.offer(switch_0(sitting.symbol == Colour::Green));
        assert_eq!(self.lamp(), Lamp::Q2);
        self.offer(switch_0(sitting.first == Side::User));
        assert_eq!(self.lamp(), Lamp::Q3);
        for _ in 1..sitting.minutes {
            self.press(Button::Up);
        }
        self.press(Button::Enter);
        assert_eq!((self.lamp(), self.minutes()), (Lamp::Q4, sitting.minutes));
    }

    fn start_game(&mut self) {
        self.press(Button::Enter);
    }

    fn offer(&mut self, switches: &[Square]) {
        self.change(&[], &[], switches);
        self.press(Button::Enter);
    }

    fn wait(&mut self, cycles: u64) {
        self.bench.run(cycles);
    }

    fn look(&mut self) -> Shown {
        let (board, lamp) = (self.bench.watch_marks(), self.lamp());
        Shown {
            board,
            lamp,
            minutes_left: (lamp == Lamp::YourTurn).then(|| self.minutes()),
        }
    }
}
