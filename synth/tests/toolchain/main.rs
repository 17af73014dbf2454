//! The Verilog, the board files and the bitstreams, judged by the outside tools.

mod area;
mod board_features;
mod board_files;
mod board_properties;
mod board_top;
mod equivalence;
mod icestick;
mod operators;
mod submission;
mod testbench;
mod tools_lint;
mod tools_simulators;
mod user_blocks;
mod vendor_projects;

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use tttm_fpga::tools::Tool;
use tttm_hdl::Minute;

/// A temporary folder in which tools run.
struct Workdir(TempDir);

impl Workdir {
    fn with(files: &[(&str, &str)]) -> Self {
        let workdir = Self(TempDir::new().unwrap());
        for (name, text) in files {
            workdir.write(name, text);
        }
        workdir
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Whether the tool succeeded, and what it printed.
    fn attempt(&self, tool: Tool, args: &[&str]) -> (bool, String) {
        let job = tool.job(self.path()).unwrap().args(args);
        let (status, printed) = job.run_to_any_end().unwrap();
        (status.success(), printed)
    }

    fn run(&self, tool: Tool, args: &[&str]) -> String {
        let (succeeded, printed) = self.attempt(tool, args);
        assert!(succeeded, "{} {args:?}\n{printed}", tool.name());
        printed
    }

    fn icarus(&self, args: &[&str]) -> (bool, String) {
        self.run(Tool::IVERILOG, &[&["-o", "bench"], args].concat());
        self.attempt(Tool::VVP, &["-n", "bench"])
    }
}

fn minute(cycles: u64) -> Minute {
    Minute::from_cycles(cycles).unwrap()
}
