//! `check` on each family, before and after tampering.

use std::collections::BTreeMap;
use std::fs;

use tttm_fpga::tools::Tool;
use tttm_hdl::Opponent;
use tttm_synth::FrontEnd;
use tttm_synth::board::{Board, Family};
use tttm_synth::build::{self, Built, NETLIST, VERILOG};
use tttm_synth::check::check;
use tttm_synth::prove::Answer;

use crate::LIMIT;

/// Inverts the table of the first logic cell in each tile, where that cell is used.
fn tamper(asc: &str) -> String {
    let mut lines: Vec<_> = asc.lines().map(String::from).collect();
    for tile in 0..lines.len() {
        // A cell has columns 36 to 45 of two rows, and the first eight of them are its table.
        let is_used = |row: usize| lines[tile + row][36..44].contains('1');
        if lines[tile].starts_with(".logic_tile") && (is_used(1) || is_used(2)) {
            for row in &mut lines[tile + 1..=tile + 2] {
                let invert = |bit| if bit == '0' { '1' } else { '0' };
                row.replace_range(36..44, &row[36..44].chars().map(invert).collect::<String>());
            }
        }
    }
    lines.join("\n") + "\n"
}

#[test]
fn an_ice40_bitstream_equals_its_verilog_until_it_is_tampered_with() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let board = Board::find("icestick".as_ref()).unwrap();
    let wiring = board.wiring(FrontEnd::Console).unwrap();
    let built = build::build(&wiring, &Opponent::default(), folder, &mut |_, _| ()).unwrap();
    assert_eq!(check(&built, LIMIT).unwrap(), Answer::Holds);

    let run = |tool: Tool, args: [&str; 2]| tool.job(folder).unwrap().args(args).run().unwrap();
    let (bitstream, asc) = (built.bitstream.unwrap(), folder.join("bits.asc"));
    run(Tool::ICEUNPACK, [bitstream, "bits.asc"]);
    fs::write(&asc, tamper(&fs::read_to_string(&asc).unwrap())).unwrap();
    run(Tool::ICEPACK, ["bits.asc", bitstream]);
    assert_eq!(check(&built, LIMIT).unwrap(), Answer::Fails);

    build::reject(&built, &wiring, &Opponent::default()).unwrap();
    assert!(!folder.join(bitstream).exists());
    let status = |name| build::status(&wiring, &Opponent::named(name).unwrap(), folder).unwrap();
    assert_eq!(status("expert"), build::Status::Rejected);
    assert_eq!(status("original"), build::Status::Unbuilt);
}

/// The check ends at the netlist, so the design need not be routed.
#[test]
fn an_ecp5_netlist_equals_its_verilog_until_it_is_tampered_with() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let board = Board::find("ulx3s-12f".as_ref()).unwrap();
    let wiring = board.wiring(FrontEnd::Panel).unwrap();
    let verilog = wiring.verilog(&Opponent::default()).unwrap();
    fs::write(folder.join(VERILOG), verilog.text()).unwrap();
    let synthesis = build::synthesis(Family::Ecp5, verilog.top());
    let script = format!("{synthesis}; write_verilog -noattr {NETLIST}");
    let yosys = Tool::YOSYS.job(folder).unwrap();
    yosys.args(["-q", "-p", &script, VERILOG]).run().unwrap();
    let built = Built {
        folder: folder.into(),
        family: Family::Ecp5,
        board: board.name.clone(),
        fpga: board.fpga.device,
        package: board.package.clone(),
        io: "panel",
        opponent: "expert",
        top: verilog.top().into(),
        cells: BTreeMap::new(),
        clock_mhz: board.mhz(),
        fmax_mhz: board.mhz(),
        timing_met: true,
        bitstream: None,
    };
    assert_eq!(check(&built, LIMIT).unwrap(), Answer::Holds);

    let netlist = fs::read_to_string(folder.join(NETLIST)).unwrap();
    let tampered = netlist.replace(r#".REGSET("RESET")"#, r#".REGSET("SET")"#);
    assert_ne!(netlist, tampered);
    fs::write(folder.join(NETLIST), tampered).unwrap();
    assert_eq!(check(&built, LIMIT).unwrap(), Answer::Fails);
}
