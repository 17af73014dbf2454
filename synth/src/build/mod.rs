//! From Verilog to a bitstream: yosys, nextpnr and the packer.

mod area;
mod placement;
mod workshop;

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tttm_hdl::Opponent;
use tttm_support::{Error, files, interrupt};

pub use self::area::{Area, CoreReport, area_of_core, measure_core};
pub use self::placement::Usage;
use tttm_fpga::tools::Tool;

use self::placement::{NETLIST_JSON, place};
use self::workshop::Workshop;
use crate::board::{Family, Wiring};
use crate::signature::ensure_ours;
use crate::{BuildError, Verilog};

/// The design, in the folder of a build.
pub const VERILOG: &str = "tttm.v";
/// The design after synthesis, as Verilog of the family's cells.
pub const NETLIST: &str = "netlist.v";
/// The wiring table.
pub const WIRING: &str = "wiring.txt";
/// The figures.
pub const REPORT: &str = "report.json";
const LOGS: [&str; 3] = ["yosys.log", "nextpnr.log", "pack.log"];

/// Is told of each step as it begins: what it does, and the program that does it.
pub type Progress<'a> = &'a mut dyn FnMut(&str, &str);

/// A finished build, as `report.json` gives it.
#[derive(Clone, Debug, Serialize)]
pub struct Built {
    /// Where its files are: [`VERILOG`], [`NETLIST`] and those that `family` names.
    #[serde(skip)]
    pub folder: PathBuf,
    /// The FPGA's family.
    #[serde(skip)]
    pub family: Family,
    /// The board's name.
    pub board: String,
    /// The FPGA, as nextpnr names it.
    pub fpga: &'static str,
    /// Its package.
    pub package: String,
    /// The front end's name.
    pub io: &'static str,
    /// The opponent's name.
    pub opponent: &'static str,
    /// The top module.
    pub top: String,
    /// The cells that it takes, by nextpnr's names.
    pub cells: BTreeMap<String, Usage>,
    /// The board's clock rate.
    pub clock_mhz: f64,
    /// The highest clock rate that the routed design allows.
    pub fmax_mhz: f64,
    /// Whether that is enough.
    pub timing_met: bool,
    /// The bitstream's name in the folder. A design that misses timing gets none.
    pub bitstream: Option<&'static str>,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    built: &'a Built,
    /// A hash of the sources and the bitstream, by which [`status`] knows them again.
    fingerprint: String,
    /// Whether the result was proved to differ from the Verilog.
    failed_check: bool,
}

/// An iCE40's block RAM reads zero for its first microseconds, so none is used. Nor are clock
/// enables: the eight cells of a tile share one, and with many of them nextpnr takes minutes to
/// place the console on an HX1K.
pub(crate) const ICE40_FLAGS: [&str; 2] = ["-nobram", "-nodffe"];

/// The yosys command that maps module `top` to the family's cells.
pub fn synthesis(family: Family, top: &str) -> String {
    match family {
        Family::Ice40 => format!("synth_ice40 {} -top {top}", ICE40_FLAGS.join(" ")),
        Family::Ecp5 => format!("synth_ecp5 -top {top}"),
    }
}

/// Builds a bitstream in `folder`. Whatever goes wrong, no earlier one is left there.
pub fn build(
    wiring: &Wiring,
    opponent: &Opponent,
    folder: &Path,
    progress: Progress,
) -> Result<Built, BuildError> {
    let (board, family) = (wiring.board, wiring.board.fpga.family);
    clear(folder)?;
    let (nextpnr, packer, pins_flag, routed_flag, pack_flags) = match family {
        Family::Ice40 => (
            Tool::NEXTPNR_ICE40,
            Tool::ICEPACK,
            "--pcf",
            "--asc",
            &[][..],
        ),
        Family::Ecp5 => (
            Tool::NEXTPNR_ECP5,
            Tool::ECPPACK,
            "--lpf",
            "--textcfg",
            &["--compress"][..],
        ),
    };
    let (yosys, nextpnr, packer) = (Tool::YOSYS.find()?, nextpnr.find()?, packer.find()?);
    let [yosys_log, nextpnr_log, pack_log] = LOGS;

    let verilog = wiring.verilog(opponent)?;
    let workshop = Workshop::inside(folder)?;
    workshop.supply(VERILOG, verilog.text())?;
    workshop.supply(family.constraints(), &wiring.constraints())?;
    files::write(&folder.join(WIRING), wiring.table())?;

    progress("Synthesis", &yosys.name);
    let script = format!(
        "{} -json {NETLIST_JSON}; write_verilog -noattr {NETLIST}",
        synthesis(family, verilog.top())
    );
    workshop.run(&yosys, &["-p", &script, VERILOG], yosys_log, NETLIST)?;
    workshop.deliver(NETLIST)?;

    progress("Place and route", &nextpnr.name);
    let (part, mhz, routed) = (board.part(), board.mhz().to_string(), "routed.txt");
    let mut args: Vec<_> = part.iter().map(String::as_str).collect();
    args.extend([
        pins_flag,
        family.constraints(),
        "--freq",
        &mhz,
        routed_flag,
        routed,
    ]);
    let placement = place(&workshop, &nextpnr, &args, 1, nextpnr_log)?;

    let timing_met = placement.mhz >= board.mhz();
    let bitstream = timing_met.then(|| family.bitstream());
    let mut bits = Vec::new();
    if let Some(bitstream) = bitstream {
        progress("Packing", &packer.name);
        let args = [pack_flags, &[routed, bitstream]].concat();
        bits = workshop.run(&packer, &args, pack_log, bitstream)?;
    }
    let built = Built {
        folder: folder.into(),
        family,
        board: board.name.clone(),
        fpga: board.fpga.device,
        package: board.package.clone(),
        io: wiring.front_end.name(),
        opponent: opponent.name(),
        top: verilog.top().into(),
        cells: placement.cells,
        clock_mhz: board.mhz(),
        fmax_mhz: placement.mhz,
        timing_met,
        bitstream,
    };
    interrupt::check()?;
    write_report(
        folder,
        &Report {
            built: &built,
            fingerprint: fingerprint(wiring, &verilog, &bits),
            failed_check: false,
        },
    )?;
    if let Some(bitstream) = bitstream {
        workshop.deliver(bitstream)?;
    }
    Ok(built)
}

/// Takes away a bitstream that failed its check, and notes that, lest it be built and loaded anew.
pub fn reject(built: &Built, wiring: &Wiring, opponent: &Opponent) -> Result<(), BuildError> {
    let path = built.folder.join(built.family.bitstream());
    fs::remove_file(&path).map_err(Error::writing(&path))?;
    let report = Report {
        built: &Built {
            bitstream: None,
            ..built.clone()
        },
        fingerprint: fingerprint(wiring, &wiring.verilog(opponent)?, &[]),
        failed_check: true,
    };
    Ok(write_report(&built.folder, &report)?)
}

/// What a folder holds of one design.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Its bitstream, just as it was built.
    Built,
    /// The report of a build that failed its check.
    Rejected,
    /// Neither.
    Unbuilt,
}

/// What `folder` holds of exactly this design.
pub fn status(wiring: &Wiring, opponent: &Opponent, folder: &Path) -> Result<Status, BuildError> {
    let read = |name| fs::read(folder.join(name)).unwrap_or_default();
    let bits = read(wiring.board.fpga.family.bitstream());
    let report: serde_json::Value = serde_json::from_slice(&read(REPORT)).unwrap_or_default();
    let matches = report["fingerprint"] == fingerprint(wiring, &wiring.verilog(opponent)?, &bits);
    Ok(match matches {
        true if report["failed_check"] == true => Status::Rejected,
        true if !bits.is_empty() => Status::Built,
        _ => Status::Unbuilt,
    })
}

fn fingerprint(wiring: &Wiring, verilog: &Verilog, bitstream: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    (verilog.text(), wiring.constraints(), bitstream).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Removes what an earlier build made, for either family, and nothing else.
fn clear(folder: &Path) -> Result<(), BuildError> {
    let bitstreams = Family::ALL.map(Family::bitstream);
    let constraints = Family::ALL.map(Family::constraints);
    for source in constraints.iter().chain([&VERILOG]) {
        ensure_ours(&folder.join(source))?;
    }
    for name in [
        &bitstreams[..],
        &[REPORT, NETLIST, WIRING],
        &constraints,
        &LOGS,
    ]
    .concat()
    {
        let path = folder.join(name);
        match fs::remove_file(&path) {
            Err(error) if path.exists() => {
                return Err(Error::writing(&path)(error).into());
            }
            _ => {}
        }
    }
    Ok(())
}

fn write_report(folder: &Path, report: &impl Serialize) -> Result<(), Error> {
    let json = serde_json::to_string_pretty(report).expect("a report has only text for keys");
    files::write(&folder.join(REPORT), json + "\n")
}
