//! Proves that what a build made equals the Verilog that it was made from.

use std::fs;
use std::path::Path;
use std::time::Duration;

use tttm_fpga::tools::Tool;

use crate::board::Family;
use crate::build::{Built, NETLIST, VERILOG};
use crate::prove::{Answer, ONE_CLOCK, ProveError, equivalence};

/// What [`check`] compares with the Verilog, in words.
pub fn subject(family: Family) -> &'static str {
    match family {
        Family::Ice40 => "the bitstream, unpacked again",
        Family::Ecp5 => "the synthesized netlist (not the routed design, nor the bitstream)",
    }
}

/// Fails unless the tools of [`check`] are there, so that nobody waits for a build in vain.
pub fn find_tools(family: Family) -> Result<(), ProveError> {
    Tool::ABC.find()?;
    if family == Family::Ice40 {
        Tool::ICEUNPACK.find()?;
        Tool::ICEBOX_VLOG.find()?;
    }
    Ok(())
}

/// Whether the [`subject`] does the same as the Verilog on every pin and every cycle from power-up.
///
/// Both are read from the build's folder. ABC is given `limit`.
pub fn check(built: &Built, limit: Duration) -> Result<Answer, ProveError> {
    let scratch = tempfile::Builder::new().prefix("tttm-check-").tempdir()?;
    let folder = scratch.path();
    fetch(built, VERILOG, folder)?;
    let read_result = match built.family {
        Family::Ice40 => {
            unpack(built, folder)?;
            "read_verilog unpacked.v".into()
        }
        Family::Ecp5 => {
            fetch(built, NETLIST, folder)?;
            format!("read_verilog -defer +/ecp5/cells_sim.v; read_verilog {NETLIST}")
        }
    };
    let read_source = format!("read_verilog {VERILOG}");
    for (name, read) in [("source", read_source), ("result", read_result)] {
        let script = format!("{read}; {}", to_aiger(&built.top, name));
        Tool::YOSYS.job(folder)?.args(["-q", "-p", &script]).run()?;
    }
    Ok(equivalence(folder, "source", "result", limit)?)
}

/// The yosys commands that write module `top` as `NAME.aig`, with the names of its pins.
pub fn to_aiger(top: &str, name: &str) -> String {
    format!(
        "hierarchy -check -top {top}; proc; opt_expr -mux_undef; opt_clean; memory; techmap; \
         opt_expr; flatten -wb; opt_expr; opt_clean; dffunmap; {ONE_CLOCK}; \
         setundef -undriven -zero; aigmap; write_aiger -zinit -symbols {name}.aig"
    )
}

fn fetch(built: &Built, name: &str, folder: &Path) -> Result<Vec<u8>, ProveError> {
    let path = built.folder.join(name);
    let contents = fs::read(&path).map_err(|cause| ProveError::Read { path, cause })?;
    fs::write(folder.join(name), &contents)?;
    Ok(contents)
}

/// Turns the bitstream into `unpacked.v`. The pins are named from the constraints, so a signal on
/// the wrong pin is a difference too.
fn unpack(built: &Built, folder: &Path) -> Result<(), ProveError> {
    let (bitstream, pins) = (built.family.bitstream(), built.family.constraints());
    fetch(built, bitstream, folder)?;
    // icebox_vlog takes an option for the signal's name.
    let constraints = fetch(built, pins, folder)?;
    let plain = String::from_utf8_lossy(&constraints).replace("-pullup yes ", "");
    fs::write(folder.join(pins), plain)?;
    // A 4K part is an 8K die in a package of its own.
    let package = match built.fpga {
        "hx4k" | "lp4k" => format!("{}:4k", built.package),
        _ => built.package.clone(),
    };

    let job = Tool::ICEUNPACK.job(folder)?;
    job.args([bitstream, "unpacked.asc"]).run()?;
    let job = Tool::ICEBOX_VLOG.job(folder)?.log("unpacked.v");
    let job = job.env("PYTHONWARNINGS", "ignore");
    let job = job.args(["-s", "-c", "-n", &built.top, "-d", &package, "-p", pins]);
    job.args(["unpacked.asc"]).run()?;
    Ok(())
}
