//! Presses the simulated chip's buttons with the contract's timing.

use std::sync::Arc;

use tttm_netlist::SignalInfo;
use tttm_testgames::{Colour, Mode, Side, Sitting, Square};

use crate::pins::{Button, Lamp, Outputs, Pins};
use crate::{Design, Engine, EngineKind, Error, Keep};

/// The switches are steady for this many cycles before a press.
pub const SWITCH_CYCLES: u64 = 2;
/// The shortest press that is sure to act.
pub const HOLD_CYCLES: u64 = 4;
/// The chip has done all that follows within this many cycles of a release or a forfeit.
pub const SETTLE_CYCLES: u64 = 16;
/// How long [`Bench::press`] takes.
pub const PRESS_CYCLES: u64 = SWITCH_CYCLES + HOLD_CYCLES + SETTLE_CYCLES;

/// A powered-up chip, worked through its pins. After each call it has answered in full.
///
/// ```
/// use tttm_hdl::{Minute, Opponent};
/// use tttm_sim::{Bench, Button, Design, Lamp};
///
/// let design = Design::chip(&Opponent::default(), Minute::from_cycles(300)?);
/// let mut bench = Bench::new(&design)?;
/// assert_eq!(bench.outputs().lamp(), Some(Lamp::Q1));
/// assert_eq!(bench.press(Button::Enter, &[]).lamp(), Some(Lamp::Q2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Bench<E = Box<dyn Engine>> {
    engine: E,
    map: Arc<Map>,
    cycles: u64,
}

/// What a bench and its snapshots share.
struct Map {
    pins: Pins,
    /// The state, the mode and the rule, if the design has probes.
    inner: Option<[SignalInfo; 3]>,
}

impl Bench {
    /// Powers up the chip on the compiled engine, and waits for question 1.
    pub fn new(design: &Design) -> Result<Self, Error> {
        Self::on(design, design.engine(EngineKind::Compiled, Keep::Pins)?)
    }
}

impl<E: Engine> Bench<E> {
    /// The same, on an engine that has just been made from `design`.
    pub fn on(design: &Design, mut engine: E) -> Result<Self, Error> {
        let pins = Pins::of(design)?;
        let inner = (design.probes())
            .map(|probes| [probes.state, probes.mode, probes.rule].map(|id| design[id].clone()));
        engine.run(SETTLE_CYCLES);
        Ok(Self {
            engine,
            map: Arc::new(Map { pins, inner }),
            cycles: SETTLE_CYCLES,
        })
    }

    /// Raises `switches`, presses and releases `button`, lowers them, and waits for the answer.
    pub fn press(&mut self, button: Button, switches: &[Square]) -> Outputs {
        let (s, button) = (
            self.map.pins.switches,
            self.map.pins.buttons[button as usize],
        );
        self.engine.set(s, switch_bits(switches));
        self.run(SWITCH_CYCLES);
        self.engine.set(button, 1);
        self.run(HOLD_CYCLES);
        self.engine.set(button, 0);
        self.engine.set(s, 0);
        self.run(SETTLE_CYCLES);
        self.outputs()
    }

    /// Lets `cycles` pass. After a forfeit it adds 16, so that the next press is sure to act.
    pub fn wait(&mut self, cycles: u64) -> Outputs {
        let lamp = self.outputs().lamp();
        self.run(cycles);
        if self.outputs().lamp() != lamp {
            self.run(SETTLE_CYCLES);
        }
        self.outputs()
    }

    /// What the chip shows now.
    pub fn outputs(&mut self) -> Outputs {
        self.map.pins.read(&mut self.engine)
    }
}

// For replaying and verifying.
#[doc(hidden)]
impl<E: Engine> Bench<E> {
    /// Answers the three questions as `sitting` does. An error says how the chip went astray.
    ///
    /// To set fewer than 9 minutes it goes one over and comes back, which tries both arrows.
    pub fn answer(&mut self, sitting: &Sitting) -> Result<(), String> {
        self.expect(Lamp::Q1)?;
        self.press(Button::Enter, colour_switches(sitting.symbol));
        self.expect(Lamp::Q2)?;
        self.press(Button::Enter, first_switches(sitting.first));
        self.expect(Lamp::Q3)?;
        for _ in 0..sitting.minutes.min(8) {
            self.press(Button::Up, &[]);
        }
        if sitting.minutes < 9 {
            self.press(Button::Down, &[]);
        }
        match self.press(Button::Enter, &[]).time_set() {
            minutes if minutes == sitting.minutes => self.expect(Lamp::Q4),
            minutes => Err(format!("time_set is {minutes}, not {}", sitting.minutes)),
        }
    }

    /// The mode that the chip is in, if it has probes.
    pub fn mode(&mut self) -> Option<Mode> {
        let [_, mode, _] = self.map.inner.as_ref()?;
        Some(match self.engine.read(mode.id) {
            0 => Mode::Expert,
            _ => Mode::Beginner,
        })
    }

    /// The name of the rule that chose the machine's latest square, if it has probes.
    pub fn rule(&mut self) -> Option<&str> {
        let [_, _, rule] = self.map.inner.as_ref()?;
        Some(label(&rule.labels, self.engine.read(rule.id)))
    }

    /// The name of the controller's state, if it has probes.
    pub fn state(&mut self) -> Option<&str> {
        let [state, _, _] = self.map.inner.as_ref()?;
        Some(label(&state.labels, self.engine.read(state.id)))
    }

    /// How many clock cycles the bench has given the chip.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// The engine, for reading other signals.
    pub fn engine(&mut self) -> &mut E {
        &mut self.engine
    }

    /// An independent copy, in the same state.
    pub fn snapshot(&self) -> Bench {
        Bench {
            engine: self.engine.snapshot(),
            map: self.map.clone(),
            cycles: self.cycles,
        }
    }

    fn run(&mut self, cycles: u64) {
        self.engine.run(cycles);
        self.cycles += cycles;
    }

    fn expect(&mut self, lamp: Lamp) -> Result<(), String> {
        let outputs = self.outputs();
        if outputs.lamp() == Some(lamp) {
            return Ok(());
        }
        let lamps = outputs.describe_lamps();
        Err(format!("{lamps} where {} should be", lamp.pin()))
    }
}

/// The value of the pin `s` with these switches up.
pub(crate) fn switch_bits(switches: &[Square]) -> u64 {
    switches.iter().fold(0, |all, one| all | 1 << one.index())
}

/// The switches that answer question 1: switch 0 for green.
pub(crate) fn colour_switches(colour: Colour) -> &'static [Square] {
    &Square::ALL[..(colour == Colour::Green).into()]
}

/// The switches that answer question 2: switch 0 if the user starts.
pub(crate) fn first_switches(first: Side) -> &'static [Square] {
    &Square::ALL[..(first == Side::User).into()]
}

/// A student's opponent can give a rule number that it has no name for.
fn label(labels: &[String], value: u64) -> &str {
    labels.get(value as usize).map_or("unnamed", String::as_str)
}
