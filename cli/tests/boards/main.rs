//! `verilog`, `synth`, `boards`, `flash`, `tools` and `export`, as a user runs them.
//!
//! The stand-ins for outside tools are shell scripts. The real loader is never given a bitstream,
//! since a board may be attached.
#![cfg(unix)]

mod export;
mod failures;
mod flash;
mod folders;
mod synth;
mod tools;
mod verilog;
mod w8y;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A user's folder, with a space in its name.
struct Home {
    folder: TempDir,
    /// Whether `PATH` holds the stand-ins alone.
    is_mocked: bool,
}

/// The smallest results that a build accepts from each tool.
const MOCK_YOSYS: &str = "echo netlist >netlist.v";
const MOCK_NEXTPNR: &str =
    r#"echo '{"utilization": {}, "fmax": {"clk": {"achieved": 50}}}' >placement-1.json"#;
const MOCK_PACKER: &str = r#"for last; do :; done; echo bits >"$last""#;

impl Home {
    fn with_real_tools() -> Self {
        Self {
            folder: TempDir::with_prefix("my café ").unwrap(),
            is_mocked: false,
        }
    }

    fn with_no_tools() -> Self {
        Self {
            is_mocked: true,
            ..Self::with_real_tools()
        }
    }

    fn with_mock_synthesis() -> Self {
        let home = Self::with_no_tools();
        home.mock("yosys", MOCK_YOSYS);
        for (nextpnr, packer) in [
            ("nextpnr-ice40", "icepack"),
            ("nextpnr-ecp5", "ecppack"),
            ("nextpnr-himbaechel", "gowin_pack"),
        ] {
            home.mock(nextpnr, MOCK_NEXTPNR);
            home.mock(packer, MOCK_PACKER);
        }
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// The names in a folder, hidden ones included, in order.
    fn list(&self, folder: &str) -> String {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.collect();
        names.sort();
        names.join(" ")
    }

    fn mock(&self, tool: &str, script: &str) {
        self.write(&format!("bin/{tool}.sh"), script);
        let link = self.path(&format!("bin/{tool}"));
        if !link.exists() {
            let stand_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/boards/mock-tool.sh");
            std::os::unix::fs::symlink(stand_in, link).unwrap();
        }
    }

    /// The arguments of each run of a stand-in.
    fn calls(&self, tool: &str) -> Vec<String> {
        let calls = fs::read_to_string(self.path(&format!("bin/{tool}.calls")));
        calls
            .unwrap_or_default()
            .lines()
            .map(String::from)
            .collect()
    }

    /// `tttm` with these arguments, in which `~` stands for a space.
    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tttm"));
        command.args(args.split(' ').map(|arg| arg.replace('~', " ")));
        command
            .current_dir(self.path(""))
            .env("TMPDIR", self.path(""));
        if self.is_mocked {
            command
                .env("PATH", self.path("bin"))
                .env("HOME", self.path(""));
            command.env_remove("XDG_CACHE_HOME");
        }
        command
    }

    /// Runs `tttm`, which must end with `status` and print each of `phrases`. Returns all it printed.
    #[track_caller]
    fn expect(&self, args: &str, status: i32, phrases: &[&str]) -> String {
        let output = self.command(args).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{args}\n{printed}");
        for phrase in phrases {
            assert!(
                printed.contains(phrase),
                "{args}: no {phrase:?} in\n{printed}"
            );
        }
        printed
    }

    fn report(&self, folder: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(&format!("{folder}/report.json"))).unwrap()
    }
}
