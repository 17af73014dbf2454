//! Everything for people with no Rust: Verilog, the testbench, constraints and a FuseSoC core.

use std::path::{Path, PathBuf};

use tttm_hdl::{Minute, Opponent};
use tttm_sim::replay::MINUTE_CYCLES;
use tttm_support::{files, interrupt};

use crate::board::{Family, Wiring};
use crate::build::{ICE40_FLAGS, VERILOG, WIRING};
use crate::signature::{SIGNATURE, ensure_ours};
use crate::{BuildError, Verilog, testbench};

/// Writes the files into `folder`, and returns their paths.
///
/// The bare core counts in `minute`s. The copy for the bench has a short minute, and each board's
/// has that of its own clock.
pub fn export(
    folder: &Path,
    opponent: &Opponent,
    minute: Minute,
    wirings: &[Wiring],
) -> Result<Vec<PathBuf>, BuildError> {
    let short = Minute::from_cycles(MINUTE_CYCLES).expect("the timer holds the replay's minute");
    let bench = testbench::testbench(short).expect("the bench has time in the replay's minute");
    let text = |verilog: Verilog| verilog.text().to_owned();
    let (sim_file, bench_file) = (
        format!("sim/{VERILOG}"),
        format!("sim/{}.v", testbench::TOP),
    );

    let mut core = Core::default();
    core.target("default", "The bare core", "tttm", &[(VERILOG, SOURCE)], "");
    let sim_files = [(&*sim_file, SOURCE), (&*bench_file, SOURCE)];
    let icarus = "    default_tool: icarus\n";
    core.target(
        "sim",
        "The 18 test games",
        testbench::TOP,
        &sim_files,
        icarus,
    );
    let mut contents = vec![
        (VERILOG.to_owned(), text(Verilog::chip(opponent, minute)?)),
        (sim_file, text(Verilog::chip(opponent, short)?)),
        (bench_file, bench),
    ];

    for wiring in wirings {
        interrupt::check()?;
        let (name, family) = (wiring.name(), wiring.board.fpga.family);
        let [source, pins, table] =
            [VERILOG, family.constraints(), WIRING].map(|file| format!("boards/{name}/{file}"));
        let (tool, pins_type, more) = match family {
            Family::Ice40 => (
                "icestorm",
                "PCF",
                format!("        pnr: next\n        yosys_synth_options: {ICE40_FLAGS:?}\n"),
            ),
            Family::Ecp5 => ("trellis", "LPF", String::new()),
        };
        let flow = format!(
            "    default_tool: {tool}\n    tools:\n      {tool}:\n        nextpnr_options: {:?}\n{more}",
            wiring.board.part()
        );
        let verilog = wiring.verilog(opponent)?;
        let about = format!("A bitstream for the {}", wiring.board.fpga);
        core.target(
            &name,
            &about,
            verilog.top(),
            &[(&source, SOURCE), (&pins, pins_type)],
            &flow,
        );
        contents.extend([
            (source, text(verilog)),
            (pins, wiring.constraints()),
            (table, wiring.table()),
        ]);
    }

    // The core comes last, so that it never names a file which is not there.
    contents.push(("tttm.core".into(), core.text()));
    for (name, _) in contents.iter().filter(|(_, text)| text.contains(SIGNATURE)) {
        ensure_ours(&folder.join(name))?;
    }
    let write = |(name, text): (String, String)| {
        let path = folder.join(name);
        files::create_folder(path.parent().unwrap_or(folder))?;
        files::write(&path, text)?;
        Ok(path)
    };
    contents.into_iter().map(write).collect()
}

const SOURCE: &str = "verilogSource";

/// A core file in FuseSoC's CAPI2, where each target has a file set of its own name.
#[derive(Default)]
struct Core {
    filesets: String,
    targets: String,
}

impl Core {
    fn target(&mut self, name: &str, about: &str, top: &str, files: &[(&str, &str)], flow: &str) {
        self.filesets += &format!("  {name}:\n    files:\n");
        for (file, kind) in files {
            self.filesets += &format!("      - {file}: {{file_type: {kind}}}\n");
        }
        self.targets += &format!(
            "  {name}:\n    description: {about}\n    filesets: [{name}]\n    toplevel: {top}\n{flow}"
        );
    }

    fn text(&self) -> String {
        format!(
            "CAPI=2:\n# {SIGNATURE}\nname: ::tttm:{}\ndescription: Tic-Tac-Toe Master\n\nfilesets:\n{}\ntargets:\n{}",
            env!("CARGO_PKG_VERSION"),
            self.filesets,
            self.targets
        )
    }
}
