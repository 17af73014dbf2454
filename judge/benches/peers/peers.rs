//! Builds the other simulators from a subject's Verilog, and runs them.

use std::fs;
use std::path::{Path, PathBuf};

use tttm_engine::Circuit;
use tttm_netlist::Role;
use tttm_tools::{Job, Program, Tool};

use crate::results::{Outcome, Run};
use crate::subjects::Subject;

/// Valgrind knows no AVX-512.
const COMPILE: &str = match cfg!(target_arch = "x86_64") {
    true => "-O3 -flto -DNDEBUG -march=native -mno-avx512f -fcf-protection=none",
    false => "-O3 -flto -DNDEBUG -mcpu=native",
};
const VERILATE: &str =
    "--cc -O3 --x-assign fast --x-initial fast --noassert -Wno-fatal --prefix Vchip";
const RUNTIME: [&str; 3] = ["verilated", "verilated_threads", "verilated_vcd_c"];
const CURRENT_VERILATOR: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../target/tools/current/bin/verilator"
);

/// A Verilator, with its run-time library compiled once for all designs.
pub struct Verilator {
    program: Program,
    version: String,
    includes: [String; 2],
    runtime: PathBuf,
}

/// A compiled copy of `peer.cpp`, in a folder of its own.
#[derive(Clone)]
pub struct Peer {
    /// The simulator and its version.
    pub name: String,
    pub program: PathBuf,
    folder: PathBuf,
}

impl Verilator {
    /// The one on `PATH`, and the current release.
    pub fn both(root: &Path) -> Outcome<Vec<Self>> {
        let current = Path::new(CURRENT_VERILATOR);
        if !current.exists() {
            return Err("the current Verilator is missing; ./install-tools installs it".into());
        }
        let programs = [Tool::VERILATOR.find()?, Program::at("verilator", current)];
        tttm_support::parallel::map(programs, |program| Self::new(root, program))
    }

    fn new(root: &Path, program: Program) -> Outcome<Self> {
        let version = (Tool::VERILATOR.version(&program)).ok_or("Verilator gave no version")?;
        let runtime = root.join(format!("runtime-{version}"));
        fs::create_dir_all(&runtime)?;
        let home = program.job(&runtime).args(["--getenv", "VERILATOR_ROOT"]);
        let include = format!("{}/include", home.run()?.trim());
        let includes = [format!("-I{include}"), format!("-I{include}/vltstd")];
        let sources = RUNTIME.map(|name| format!("{include}/{name}.cpp"));
        build(&runtime, &[], || {
            let job = compiler(&runtime)?.args(&includes).args(["-c"]);
            Ok(job.args(sources).run()?)
        })?;
        Ok(Self {
            program,
            version,
            includes,
            runtime,
        })
    }

    pub fn peer(&self, root: &Path, subject: Subject, trace: bool) -> Outcome<Peer> {
        let folder = root.join(format!("{subject:?}-{}-{trace}", self.version));
        let header = header(
            &**subject.circuit()?,
            ["#include \"model.h\"\nusing Chip = Vchip;", "chip.eval()"],
            |pin, value| format!("chip.{pin} = {value}"),
            |pin| format!("chip.{pin}"),
        );
        let (top, verilog) = subject.verilog()?;
        build(&folder, &sources(&verilog, &header), || {
            let options: &[_] = match trace {
                true => &["--trace", "--no-trace-params"],
                false => &["--flatten"],
            };
            let job = self.program.job(&folder).args(VERILATE.split(' '));
            (job.args(options).args(["--top-module", &top, "chip.v"])).run()?;
            // As one file it compiles soonest, and the compiler sees all of it.
            let mut model = Vec::new();
            for file in fs::read_dir(folder.join("obj_dir"))? {
                let name = file?.file_name().display().to_string();
                if name.ends_with(".cpp") {
                    model.push(format!("#include \"obj_dir/{name}\"\n"));
                }
            }
            model.sort();
            fs::write(folder.join("model.h"), model.concat())?;
            let job = (compiler(&folder)?.args(&self.includes))
                .args(trace.then_some("-DUSE_TRACE"))
                .args(RUNTIME.map(|name| self.runtime.join(name).with_extension("o")));
            Ok(job.args(["peer.cpp", "-pthread", "-o", "peer"]).run()?)
        })?;
        Ok(Peer::at(format!("Verilator {}", self.version), folder))
    }
}

impl Peer {
    pub fn cxxrtl(root: &Path, subject: Subject) -> Outcome<Self> {
        let folder = root.join(format!("{subject:?}-cxxrtl"));
        let member = |pin: &str| format!("chip.p_{}", pin.replace('_', "__"));
        let model = "#include \"model.h\"\nusing Chip = cxxrtl_design::p_chip;";
        let header = header(
            &**subject.circuit()?,
            [model, "chip.step()"],
            |pin, value| format!("{}.set<uint32_t>({value})", member(pin)),
            |pin| format!("{}.get<uint32_t>()", member(pin)),
        );
        let (top, verilog) = subject.verilog()?;
        build(&folder, &sources(&verilog, &header), || {
            let script = format!(
                "read_verilog chip.v; prep -flatten -top {top}; rename -top chip; opt -full; \
                 write_cxxrtl -O6 -g0 model.h"
            );
            Tool::YOSYS.job(&folder)?.args(["-p", &script]).run()?;
            let data = program("yosys-config")?.job(&folder).args(["--datdir"]);
            let include = format!("{}/include", data.run()?.trim());
            let job = (compiler(&folder)?.args(["-Wall", "-Wextra", "-isystem", &include]))
                .args(["-isystem", &format!("{include}/backends/cxxrtl/runtime")]);
            Ok(job.args(["peer.cpp", "-o", "peer"]).run()?)
        })?;
        Ok(Self::at("CXXRTL".into(), folder))
    }

    fn at(name: String, folder: PathBuf) -> Self {
        Self {
            name,
            program: folder.join("peer"),
            folder,
        }
    }

    /// The peer times itself, so its start-up does not count against it.
    pub fn run(&self, input: &str, cycles: u64) -> Outcome<Run> {
        let job = Program::at("peer", &self.program).job(&self.folder);
        let printed = job.args([input, &cycles.to_string()]).run()?;
        let (seconds, hash) = printed.trim().split_once(' ').ok_or(printed.clone())?;
        Ok(Run {
            seconds: seconds.parse()?,
            hash: Some(hash.parse()?),
        })
    }
}

fn compiler(folder: &Path) -> Outcome<Job> {
    Ok(program("c++")?.job(folder).args(COMPILE.split(' ')))
}

fn sources<'a>(verilog: &'a str, header: &'a str) -> [(&'a str, &'a str); 3] {
    let peer = include_str!("peer.cpp");
    [("chip.v", verilog), ("chip.h", header), ("peer.cpp", peer)]
}

/// Puts `files` in an empty `folder` and runs `make`, unless the same was made there before.
fn build(
    folder: &Path,
    files: &[(&str, &str)],
    make: impl FnOnce() -> Outcome<String>,
) -> Outcome<()> {
    let (stamp, recipe) = (
        folder.join("built"),
        format!("{COMPILE} {VERILATE} {files:?}"),
    );
    if fs::read_to_string(&stamp).is_ok_and(|old| old == recipe) {
        return Ok(());
    }
    _ = fs::remove_dir_all(folder);
    fs::create_dir_all(folder)?;
    for (name, text) in files {
        fs::write(folder.join(name), text)?;
    }
    make()?;
    Ok(fs::write(stamp, recipe)?)
}

/// The text of `chip.h`, for a simulator that spells things in these ways.
fn header(
    circuit: &Circuit,
    [model, settle]: [&str; 2],
    set: impl Fn(&str, &str) -> String,
    get: impl Fn(&str) -> String,
) -> String {
    let inputs = circuit.pins(Role::Input).map(|pin| {
        let level = format!("levels & {}", tttm_netlist::mask(pin.width));
        format!("{}; levels >>= {};\n", set(&pin.name, &level), pin.width)
    });
    let outputs = circuit.pins(Role::Output);
    let outputs = outputs.map(|pin| format!("word = word * 9 + {};\n", get(&pin.name)));
    format!(
        "{model}\n\
         inline void settle(Chip &chip, uint32_t clock) {{ {}; {settle}; }}\n\
         inline void set_inputs(Chip &chip, uint32_t levels) {{\n{}}}\n\
         inline uint64_t hash_outputs(Chip &chip) {{ uint64_t word = 0;\n{}return word; }}\n",
        set("clk", "clock"),
        String::from_iter(inputs),
        String::from_iter(outputs),
    )
}

pub fn program(name: &str) -> Outcome<Program> {
    let path = which::which(name).map_err(|_| format!("{name} is not installed"))?;
    Ok(Program::at(name, &path))
}
