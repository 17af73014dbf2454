//! Everything for people with no Rust: Verilog, the testbench, constraints and a FuseSoC core.

use std::path::{Path, PathBuf};

use tttm_fpga::export::Export;
use tttm_fpga::{BuildError, Wiring};
use tttm_hdl::{Minute, Opponent};
use tttm_sim::replay::MINUTE_CYCLES;
use tttm_support::interrupt;

use crate::board::{self, NAME};
use crate::{SynthError, Verilog, testbench};

/// Writes the files into `folder`, and returns their paths.
///
/// The bare core counts in `minute`s. The copy for the bench has a short minute, and each board's
/// has that of its own clock.
pub fn export(
    folder: &Path,
    opponent: &Opponent,
    minute: Minute,
    wirings: &[Wiring],
) -> Result<Vec<PathBuf>, SynthError> {
    let short = Minute::from_cycles(MINUTE_CYCLES).expect("the timer holds the replay's minute");
    let bench = testbench::testbench(short).expect("the bench has time in the replay's minute");
    let core = |minute| Verilog::chip(opponent, minute).map(|verilog| verilog.text().to_owned());

    let mut export = Export::new(NAME, env!("CARGO_PKG_VERSION"), "Tic-Tac-Toe Master");
    export.add_core("The bare core", core(minute)?);
    let sources = vec![
        (format!("{NAME}.v"), core(short)?),
        (format!("{}.v", testbench::TOP), bench),
    ];
    export.add_simulation("The 18 test games", testbench::TOP, sources);
    for wiring in wirings {
        interrupt::check().map_err(BuildError::from)?;
        export.add_board(&board::design(wiring, opponent)?);
    }
    Ok(export.write(folder)?)
}
