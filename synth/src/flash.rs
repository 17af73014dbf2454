//! Loading a bitstream into a board, through openFPGALoader.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use tttm_fpga::tools::{Program, Tool, ToolError, excerpt};

use crate::board::{Board, Family};

/// Where a bitstream can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// The FPGA itself, which forgets it when the power goes.
    Ram,
    /// The flash chip, from which the FPGA loads itself at power-up.
    Flash,
}

impl Memory {
    fn name(self) -> &'static str {
        match self {
            Self::Ram => "RAM",
            Self::Flash => "flash",
        }
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Memory {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        tttm_support::words::choose(name, &[Self::Ram, Self::Flash], Self::name)
    }
}

/// The `[loader]` section of a board file.
#[derive(Clone, Debug)]
pub(crate) struct Loader {
    /// openFPGALoader's name for the board.
    pub board: String,
    /// Never empty. The first is the default.
    pub memories: Vec<Memory>,
}

/// Why nothing was loaded.
#[derive(Debug, thiserror::Error)]
pub enum FlashError {
    /// The board file does not say how.
    #[error("the file of {0} has no [loader] section, so `tttm synth` is as far as it goes")]
    NoLoader(String),
    /// The board lacks the memory that was asked for.
    #[error("{board} cannot be loaded into {wanted}, only into {only}")]
    NoSuchMemory {
        /// The board's name.
        board: String,
        /// What was asked for.
        wanted: Memory,
        /// What it has.
        only: Memory,
    },
    /// The loader could not reach a board.
    #[error(
        "no board was found. openFPGALoader said:\n{0}\n\
         The usual causes:\n  \
         - the board is unplugged, or its USB cable carries only power;\n  \
         - you may not open the device: on Linux, install openFPGALoader's udev rules and plug the \
         board in again; on Windows, give it the WinUSB driver with Zadig;\n  \
         - a terminal program or another loader has it open;\n  \
         - a virtual machine or WSL has not been given the USB device."
    )]
    NoBoard(String),
    /// The loader is missing, or could not be run.
    #[error(transparent)]
    Tool(#[from] ToolError),
}

/// How a load ended, with the loader's last words if it did not end well.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loaded {
    /// The FPGA is running the bitstream.
    Done,
    /// It is not.
    Failed(String),
    /// The loader reported no fault, but neither that the iCE40 started.
    Unconfirmed(String),
}

/// One run of the loader.
#[derive(Clone, Debug)]
pub struct Load {
    /// Where the bitstream goes.
    pub memory: Memory,
    loader_board: String,
    family: Family,
    folder: PathBuf,
}

impl Load {
    /// For the bitstream in `folder`, into `memory` or else the board's usual one.
    pub fn new(board: &Board, memory: Option<Memory>, folder: &Path) -> Result<Self, FlashError> {
        let name = || board.name.clone();
        let loader = board
            .loader
            .as_ref()
            .ok_or_else(|| FlashError::NoLoader(name()))?;
        let usual = loader.memories[0];
        match memory.unwrap_or(usual) {
            memory if loader.memories.contains(&memory) => Ok(Self {
                memory,
                loader_board: loader.board.clone(),
                family: board.fpga.family,
                folder: folder.into(),
            }),
            wanted => Err(FlashError::NoSuchMemory {
                board: name(),
                wanted,
                only: usual,
            }),
        }
    }

    /// The same command, as one would type it in a shell.
    pub fn command_line(&self) -> String {
        let mut file = self.folder.join(self.family.bitstream());
        if file.to_string_lossy().starts_with('-') {
            file = Path::new(".").join(file);
        }
        let file = file.to_string_lossy();
        shell_words::join([&[Tool::LOADER.name()], &self.args(&file)[..]].concat())
    }

    /// Runs the loader, and reads its verdict: after a failed iCE40 load it still exits with 0.
    pub fn run(&self, loader: &Program) -> Result<Loaded, FlashError> {
        let job = loader
            .job(&self.folder)
            .args(self.args(self.family.bitstream()));
        let (status, printed) = job.run_to_any_end()?;
        let printed = anstream::adapter::strip_str(&printed)
            .to_string()
            .replace('\r', "\n");
        let said = |words: &str| printed.contains(words);
        let fails = |line: &str| line.trim_end().to_lowercase().ends_with("fail");

        let last_words = excerpt(&printed);
        if [
            "unable to open ftdi device",
            "Failed to claim cable",
            "no device found",
        ]
        .into_iter()
        .any(said)
        {
            Err(FlashError::NoBoard(last_words))
        } else if !status.success() || printed.lines().any(fails) {
            Ok(Loaded::Failed(last_words))
        } else if self.family == Family::Ice40 && !said("CDONE DONE") {
            Ok(Loaded::Unconfirmed(last_words))
        } else {
            Ok(Loaded::Done)
        }
    }

    fn args<'a>(&'a self, file: &'a str) -> [&'a str; 4] {
        let memory = match self.memory {
            Memory::Ram => "-m",
            Memory::Flash => "-f",
        };
        ["-b", &self.loader_board, memory, file]
    }
}
