//! Builds the other simulators from the emitted Verilog, and runs them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use tttm_fpga::tools::{Program, Tool};
use tttm_synth::Verilog;

use crate::{Outcome, Run};

const OPTIMISE: &str = "-O3 -march=native";
const CURRENT_VERILATOR: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../target/tools/current/bin/verilator"
);

/// A compiled copy of `peer.cpp`.
pub struct Peer {
    program: Program,
    folder: PathBuf,
}

/// Puts the sources where the builds expect them.
pub fn prepare(folder: &Path, verilog: &Verilog) -> Outcome<()> {
    fs::write(folder.join("tttm.v"), verilog.text())?;
    Ok(fs::write(
        folder.join("peer.cpp"),
        include_str!("peer.cpp"),
    )?)
}

impl Peer {
    /// One from the Verilator on `PATH`, and one from the current release if it is installed.
    pub fn verilators(folder: &Path, trace: bool) -> Outcome<Vec<Self>> {
        let mut programs = vec![Tool::VERILATOR.find()?];
        match Path::new(CURRENT_VERILATOR) {
            current if current.exists() => programs.push(Program::at("verilator", current)),
            _ => eprintln!("the current Verilator is left out; ./install-tools installs it"),
        }
        let build = |(number, program)| {
            Self::verilator(
                folder,
                program,
                &format!("verilated-{number}-{trace}"),
                trace,
            )
        };
        programs.iter().enumerate().map(build).collect()
    }

    fn verilator(folder: &Path, verilator: &Program, name: &str, trace: bool) -> Outcome<Self> {
        // A Verilator may come with a C++ compiler of its own.
        let path = env::var_os("PATH").unwrap_or_default();
        let beside = verilator.path.parent().map(PathBuf::from);
        let path = env::join_paths(env::split_paths(&path).chain(beside))?;
        let tracing: &[_] = if trace {
            &["--trace", "--no-trace-params", "-CFLAGS", "-DUSE_TRACE"]
        } else {
            &["--flatten"]
        };
        (verilator.job(folder).env("PATH", path))
            .args("--cc --exe --build -j 0 -O3 --x-assign fast --x-initial fast".split(' '))
            .args(["--top-module", "tttm", "--Mdir", name, "-CFLAGS", OPTIMISE])
            .args([
                "-CFLAGS", "-flto", "-LDFLAGS", "-flto", "-LDFLAGS", OPTIMISE,
            ])
            .args(["-MAKEFLAGS", "OPT_FAST=-O3 OPT_GLOBAL=-O3", "-Wno-fatal"])
            .args(tracing)
            .args(["tttm.v", "peer.cpp"])
            .run()?;
        Ok(Self::at(folder, &format!("{name}/Vtttm")))
    }

    pub fn cxxrtl(folder: &Path) -> Outcome<Self> {
        let script = "read_verilog tttm.v; prep -flatten -top tttm; opt -full; \
                      write_cxxrtl -O6 -g0 tttm_cxxrtl.h";
        Tool::YOSYS.job(folder)?.args(["-p", script]).run()?;
        let data = program("yosys-config")?
            .job(folder)
            .args(["--datdir"])
            .run()?;
        let include = format!("{}/include", data.trim());
        (program("c++")?.job(folder))
            .args(OPTIMISE.split(' '))
            .args([
                "-DNDEBUG",
                "-DUSE_CXXRTL",
                "-Wall",
                "-Wextra",
                "-isystem",
                &include,
            ])
            .args(["-isystem", &format!("{include}/backends/cxxrtl/runtime")])
            .args(["peer.cpp", "-o", "cxxrtl"])
            .run()?;
        Ok(Self::at(folder, "cxxrtl"))
    }

    /// The peer times itself, so its start-up does not count against it.
    pub fn run(&self, stimulus: &[u16], cycles: u64) -> Outcome<Run> {
        let lines: Vec<_> = stimulus.iter().map(u16::to_string).collect();
        fs::write(self.folder.join("stimulus.txt"), lines.join("\n"))?;
        let args = ["stimulus.txt", &cycles.to_string(), "peer.vcd"];
        let printed = self.program.job(&self.folder).args(args).run()?;
        let (seconds, hash) = printed.trim().split_once(' ').ok_or(printed.clone())?;
        Ok(Run {
            seconds: seconds.parse()?,
            hash: hash.parse()?,
        })
    }

    fn at(folder: &Path, program: &str) -> Self {
        Self {
            program: Program::at(program.replace('/', "-").as_str(), &folder.join(program)),
            folder: folder.into(),
        }
    }
}

fn program(name: &str) -> Outcome<Program> {
    let path = which::which(name).map_err(|_| format!("{name} is not installed"))?;
    Ok(Program::at(name, &path))
}
