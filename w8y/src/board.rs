//! The W8Y on a board: what it asks of a board file, and the design that results.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use tttm_fpga::board::BoardError;
use tttm_fpga::export::Export;
use tttm_fpga::{Board, BuildError, Design, Kind, Port, Wiring, WiringError};
use tttm_support::interrupt;

use crate::hardware::FrontEnd;
use crate::verilog::{self, TOP, modules};
use crate::{Program, Slot};

/// A faster board's clock is divided.
const FASTEST_HZ: u64 = 50_000_000;

/// The section `[w8y]` of a board file, which has the ports of [`FrontEnd`].
static SECTION: LazyLock<[tttm_fpga::FrontEnd; 1]> = LazyLock::new(|| {
    let port = |name: &str, width, kind, is_optional| Port {
        name: name.into(),
        width,
        kind,
        is_optional,
    };
    [tttm_fpga::FrontEnd {
        name: TOP,
        about: "four buttons, four digits and eight LEDs",
        module: format!("{TOP}_front_end"),
        ports: vec![
            port("btn", 4, Kind::Switch, false),
            port("clr", 1, Kind::Switch, true),
            port("led", 8, Kind::Lamp, true),
            port("segment", 7, Kind::Segments, false),
            port("digit", 4, Kind::Digits, false),
        ],
        fastest_hz: FASTEST_HZ,
    }]
});

/// The built-in boards that have pins for it, by name.
pub fn all() -> Vec<Board> {
    let boards = Board::all(&*SECTION).into_iter();
    boards.filter(|board| wiring(board).is_ok()).collect()
}

/// The built-in board of this name, or else the board file at this path.
pub fn find(wanted: impl AsRef<Path>) -> Result<Board, BoardError> {
    Board::find(wanted.as_ref(), &*SECTION)
}

/// Its pins on a board that [`find`] or [`all`] gave.
pub fn wiring(board: &Board) -> Result<Wiring<'_>, WiringError> {
    Wiring::new(board, &SECTION[0])
}

/// The whole design for one board, as module `w8y_board`.
pub fn design<'a>(wiring: &'a Wiring<'a>, program: &Program) -> Design<'a> {
    let about = format!("the whole design for {}", wiring.describe());
    let (wrapper, wrapper_module) = wiring.wrapper(TOP);
    let front_end = FrontEnd::new(&program.code(), wiring.rate);
    let parts = [
        verilog::head(&Wiring::top(TOP), &about, program, Slot::at(wiring.rate)),
        wiring.top_module(TOP),
        modules(wrapper, &wrapper_module),
        modules(front_end, &wiring.front_end.module),
    ];
    Design {
        name: TOP,
        wiring,
        verilog: parts.concat(),
        options: [("program", program.name().into())].into(),
    }
}

/// Writes all that FuseSoC, Vivado or Quartus needs into `folder`, and returns the paths.
///
/// `slot` is for the bare core. Each board's is a millisecond of its own clock.
pub fn export(
    folder: &Path,
    program: &Program,
    slot: Slot,
    wirings: &[Wiring],
) -> Result<Vec<PathBuf>, BuildError> {
    let mut export = Export::new(TOP, env!("CARGO_PKG_VERSION"), "The W8Y stack processor");
    export.add_core("The bare core", verilog::chip(program, slot));
    for wiring in wirings {
        interrupt::check()?;
        export.add_board(&design(wiring, program));
    }
    export.write(folder)
}
