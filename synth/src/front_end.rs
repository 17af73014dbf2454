//! The three ways to put the chip in a player's hands, as `--io` names them.

use std::fmt;
use std::str::FromStr;

use rust_hdl_core::prelude::{Atom, AtomKind, Block, Probe};
use tttm_hdl::io::{Clocking, Console, Matrix, Panel};
use tttm_hdl::{Minute, Opponent};

use crate::verilog::{Verilog, VerilogError, describe};

/// What stands between the core and the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum FrontEnd {
    /// A terminal on a serial port.
    #[default]
    Console,
    /// Two buttons and a scanned LED matrix.
    Matrix,
    /// The 1997 switches and lamps.
    Panel,
}

/// A port of a front end, other than its clock.
#[derive(Clone, Debug)]
pub(crate) struct Port {
    pub name: String,
    pub width: usize,
    pub is_input: bool,
}

impl FrontEnd {
    /// All of them, by their number of pins.
    pub const ALL: [Self; 3] = [Self::Console, Self::Matrix, Self::Panel];

    /// Its name on the command line and in a board file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Console => "console",
            Self::Matrix => "matrix",
            Self::Panel => "panel",
        }
    }

    /// What it is, in a few words.
    pub fn about(self) -> &'static str {
        match self {
            Self::Console => "a terminal on a serial port, at 115200 8N1",
            Self::Matrix => "two buttons and a scanned LED matrix",
            Self::Panel => "the 1997 switches and lamps, debounced",
        }
    }

    /// The front end with the core inside it, as module `tttm_NAME`.
    pub fn verilog(self, opponent: &Opponent, clocking: Clocking) -> Result<Verilog, VerilogError> {
        let block = self.block(opponent, clocking);
        Verilog::new(&*block, &self.module(), &self.describe(opponent, clocking))
    }

    pub(crate) fn module(self) -> String {
        format!("tttm_{self}")
    }

    pub(crate) fn describe(self, opponent: &Opponent, clocking: Clocking) -> String {
        format!(
            "Tic-Tac-Toe Master behind {}.\n\n{}\nClock:    {} Hz",
            self.about(),
            describe(opponent, clocking.minute()),
            clocking.clock_hz()
        )
    }

    pub(crate) fn block(self, opponent: &Opponent, clocking: Clocking) -> Box<dyn Block> {
        let mut block: Box<dyn Block> = match self {
            Self::Console => Box::new(Console::new(opponent, clocking)),
            Self::Matrix => Box::new(Matrix::new(opponent, clocking)),
            Self::Panel => Box::new(Panel::new(opponent, clocking)),
        };
        block.connect_all();
        block
    }

    /// Its ports, read from the hardware itself.
    pub(crate) fn ports(self) -> Vec<Port> {
        let any_minute = Minute::at_clock_hz(1).expect("the timer holds 60 cycles");
        let mut finder = PortFinder::default();
        self.block(&Opponent::default(), Clocking::scaled(any_minute))
            .accept(self.name(), &mut finder);
        finder.ports
    }

    /// The outputs that a board may leave out, all together.
    pub(crate) fn optional_ports(self) -> &'static [&'static str] {
        match self {
            Self::Console => &[],
            Self::Matrix => &["segment", "digit"],
            Self::Panel => &["led_refused"],
        }
    }

    /// The fewest pins that it works with, beside the clock.
    pub(crate) fn pins_needed(self) -> usize {
        let needed = |port: &Port| !self.optional_ports().contains(&port.name.as_str());
        let ports = self.ports().into_iter();
        ports.filter(needed).map(|port| port.width).sum()
    }
}

impl fmt::Display for FrontEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for FrontEnd {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        tttm_support::words::choose(name, &Self::ALL, |front_end| front_end.name())
    }
}

#[derive(Default)]
struct PortFinder {
    depth: usize,
    ports: Vec<Port>,
}

impl Probe for PortFinder {
    fn visit_start_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth += 1;
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        let is_input = signal.kind() == AtomKind::InputParameter;
        let is_port = is_input || signal.kind() == AtomKind::OutputParameter;
        if self.depth == 1 && is_port && name != "clk" {
            self.ports.push(Port {
                name: name.into(),
                width: signal.bits(),
                is_input,
            });
        }
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth -= 1;
    }
}
