//! Runs yosys and GHDL on a design, within limits, and puts their complaints in plain words.

use std::fs;
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;
use tttm_netlist::yosys::Place;

use super::ghdl::{self, Refusal};
use super::listing::Listing;
use super::{Language, MOST_MEMORY_BYTES, MOST_NETLIST_BYTES, Source, SourceError, verilog, vhdl};
use crate::tools::{Job, Tool, ToolError};

pub const VERILOG_FILE: &str = "design.v";
const VHDL_FILE: &str = "design.vhd";
/// The file that a script must write.
pub const RESULT: &str = "result";

/// yosys's complaints about legal Verilog that no tool could turn into the hardware that we want.
const NO_HARDWARE: [&str; 5] = [
    "is not part of the design",
    "Multiple edge sensitive events",
    "Latch inferred",
    "Found non-synthesizable event list",
    "does not have a port named",
];
/// GHDL's words for what it has yet to learn.
const NOT_IMPLEMENTED: [&str; 5] = [
    "unhandled",
    "not supported",
    "unsupported",
    "not handled",
    "GHDL Bug",
];

/// A tool's complaint, and its line in the listing.
struct Complaint {
    line: usize,
    text: String,
}

impl Source {
    /// Elaborates the design, runs `script`, and returns what that wrote to [`RESULT`].
    /// For VHDL it also gives the value of the generic.
    pub(super) fn yosys(
        &self,
        value: Option<u64>,
        script: &str,
        limit: Duration,
    ) -> Result<(String, Option<u64>), SourceError> {
        let folder = TempDir::new().map_err(SourceError::reading(&std::env::temp_dir()))?;
        let folder = folder.path();
        let (value, script) = self.hosted(value, script, folder)?;
        let script = script.as_str();
        match &self.language {
            Language::Verilog(input) => Ok((
                self.read_verilog(input, value, script, folder, limit)?,
                None,
            )),
            Language::Vhdl(input) => {
                let (verilog, generic) = self.ghdl(input, value, folder)?;
                supply(folder, VERILOG_FILE, &verilog)?;
                let script = format!(
                    "read_verilog -nopp {VERILOG_FILE}; hierarchy -check -top {}; {script}",
                    self.top
                );
                let result =
                    self.script(&script, folder, limit)?
                        .map_err(|complaint| match missing_module(&complaint.text) {
                            Some(name) => self.missing(
                                name,
                                input.origin_of(name).map(|origin| self.files.place(origin)),
                            ),
                            None => SourceError::unknown(
                                None,
                                format!("yosys cannot read GHDL's netlist: {}", complaint.text),
                            ),
                        });
                Ok((result?, generic))
            }
        }
    }

    fn limited(job: Job, limit: Duration) -> Result<(bool, String), SourceError> {
        match job
            .limit(limit)
            .most_bytes(MOST_MEMORY_BYTES)
            .run_to_any_end()
        {
            Ok((status, printed)) => Ok((status.success(), printed)),
            Err(limit @ (ToolError::TimedOut { .. } | ToolError::TooLarge { .. })) => Err(
                SourceError::unknown(None, format!("{limit}, which is the limit")),
            ),
            Err(other) => Err(other.into()),
        }
    }

    fn script(
        &self,
        script: &str,
        folder: &Path,
        limit: Duration,
    ) -> Result<Result<String, Complaint>, SourceError> {
        let (ended_well, printed) =
            Self::limited(Tool::YOSYS.job(folder)?.args(["-q", "-p", script]), limit)?;
        if ended_well {
            let path = folder.join(RESULT);
            if fs::metadata(&path).is_ok_and(|file| file.len() > MOST_NETLIST_BYTES) {
                let cause = format!(
                    "its netlist is larger than {} MiB, which is the limit",
                    MOST_NETLIST_BYTES >> 20
                );
                return Err(SourceError::unknown(None, cause));
            }
            let bytes = fs::read(&path).map_err(SourceError::reading(&path))?;
            return Ok(Ok(String::from_utf8_lossy(&bytes).into_owned()));
        }
        match printed.lines().find_map(|line| line.split_once("ERROR: ")) {
            Some((before, text)) if !text.starts_with("Assert `") => {
                let line = line_in(before, VERILOG_FILE)
                    .or(line_in(text, VERILOG_FILE))
                    .unwrap_or(0);
                Ok(Err(Complaint {
                    line,
                    text: text.into(),
                }))
            }
            _ => Err(SourceError::unknown(None, "yosys crashed while reading it")),
        }
    }

    fn read_verilog(
        &self,
        input: &verilog::Input,
        value: Option<u64>,
        script: &str,
        folder: &Path,
        limit: Duration,
    ) -> Result<String, SourceError> {
        let (top, parameter, mut text) = (&self.top, &self.parameter, input.listing.text.clone());
        let mut elaborate = format!("hierarchy -check -top {top}");
        if let Some(value) = value {
            // `-chparam` would make the number unsigned, which an instance does not.
            let value = if value >> 31 == 0 {
                value.to_string()
            } else {
                format!("64'd{value}")
            };
            text += &format!("\nmodule outer$; {top} #(.{parameter}({value})) inner(); endmodule");
            elaborate = "hierarchy -check -top outer$; delete outer$; hierarchy -auto-top".into();
        }
        // Without its preprocessor, yosys 0.23 would count some lines from 0.
        supply(
            folder,
            VERILOG_FILE,
            &format!("`line 1 \"{VERILOG_FILE}\" 0\n{text}\n"),
        )?;
        for (name, contents) in &input.tables {
            supply(folder, name, contents)?;
        }
        // Each dialect has names that the other reserves, and a file's extension often misleads.
        let mut complaints = Vec::new();
        for is_system_verilog in [input.is_system_verilog, !input.is_system_verilog] {
            let dialect = if is_system_verilog { "-sv" } else { "" };
            let script = format!(
                "read_verilog -nopp -defer {dialect} {VERILOG_FILE}; {elaborate}; {script}"
            );
            match self.script(&script, folder, limit)? {
                Ok(result) => return Ok(result),
                Err(complaint) => complaints.insert(0, complaint),
            }
        }
        let progress =
            |complaint: &Complaint| (!complaint.text.starts_with("syntax error"), complaint.line);
        let Complaint { line, text } = complaints
            .into_iter()
            .max_by_key(progress)
            .expect("there are two");
        let (listing, mut place) = (&input.listing, self.place(&input.listing, line));
        let named = missing_module(&text).or_else(|| {
            text.split_once(".\\")
                .and_then(|(_, rest)| rest.split('\'').next())
        });
        if let (None, Some(name)) = (&place, named) {
            place = listing
                .find_word(name)
                .map(|origin| self.files.place(origin));
        }
        if let Some(name) = missing_module(&text) {
            return Err(self.missing(name, place));
        }
        let text = text.replace('\\', "").replace("TOK_", "");
        if !NO_HARDWARE.iter().any(|known| text.contains(known)) && self.is_legal_verilog(folder)? {
            return Err(SourceError::unknown(
                place,
                format!("this is legal Verilog, but yosys cannot read it: {text}"),
            ));
        }
        Err(SourceError::fault(place, text))
    }

    /// Whether a simulator, if one is installed, accepts what yosys did not.
    fn is_legal_verilog(&self, folder: &Path) -> Result<bool, SourceError> {
        for (tool, flags) in [
            (
                Tool::VERILATOR,
                ["--lint-only", "-Wno-fatal", "--no-timing", "--top-module"],
            ),
            (Tool::IVERILOG, ["-g2012", "-t", "null", "-s"]),
        ] {
            if let Ok(job) = tool.job(folder)
                && Self::limited(
                    job.args(flags).args([&self.top, VERILOG_FILE]),
                    self.time_limit,
                )?
                .0
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn missing(&self, name: &str, place: Option<Place>) -> SourceError {
        if self
            .modules
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name) && self.is_mixed)
        {
            return SourceError::unknown(
                place,
                format!("`{name}` is in the other language, and a design must keep to one"),
            );
        }
        SourceError::fault(
            place,
            format!("it uses `{name}`, which is in none of its files"),
        )
    }

    pub(super) fn place(&self, listing: &Listing, line: usize) -> Option<Place> {
        listing
            .origin_of(line)
            .map(|origin| self.files.place(origin))
    }

    /// The design as Verilog, and the value of its generic.
    fn ghdl(
        &self,
        input: &vhdl::Input,
        value: Option<u64>,
        folder: &Path,
    ) -> Result<(String, Option<u64>), SourceError> {
        supply(folder, VHDL_FILE, &format!("{}\n", input.listing.text))?;
        let mut complaints = Vec::new();
        for standard in ["--std=08", "--std=93c"] {
            let job = Tool::GHDL.job(folder)?.args([
                "--synth",
                standard,
                "-fsynopsys",
                "-fexplicit",
                "-frelaxed",
            ]);
            let job = job.args(["--no-formal", "-fno-caret-diagnostics", "--out=raw"]);
            let job = job.args(value.map(|value| format!("-g{}={value}", self.parameter)));
            let (ended_well, printed) =
                Self::limited(job.args([VHDL_FILE, "-e", &self.top]), self.time_limit)?;
            // GHDL has said all that it has to say before it prints the netlist.
            let start = printed
                .match_indices("module ")
                .find(|(at, _)| *at == 0 || printed[..*at].ends_with('\n'));
            let (remarks, netlist) = printed.split_at(start.map_or(printed.len(), |(at, _)| at));
            if !ended_well {
                complaints.insert(0, ghdl_complaint(&printed));
                continue;
            }
            let generic = remarks
                .split_once(vhdl::REPORT)
                .and_then(|(_, rest)| rest.lines().next()?.trim().parse().ok());
            return match ghdl::to_verilog(netlist, remarks, &self.top) {
                Ok(verilog) => Ok((verilog, generic)),
                Err(Refusal::Latch(signal)) => {
                    let place = input
                        .origin_of(&signal)
                        .map(|origin| self.files.place(origin));
                    Err(SourceError::fault(
                        place,
                        super::latch(&format!("`{signal}`")),
                    ))
                }
                Err(Refusal::Slice) => {
                    let cause = "GHDL may misplace a slice such as `v(i + 7 downto i + 4)`; give `i` the range of `v`";
                    Err(SourceError::unknown(None, cause))
                }
                Err(Refusal::Unknown(part)) => Err(SourceError::unknown(
                    None,
                    format!("GHDL's netlist has a part that cannot be read: {part}"),
                )),
            };
        }
        let is_ours = |complaint: &Complaint| {
            NOT_IMPLEMENTED
                .iter()
                .any(|known| complaint.text.contains(known))
        };
        let progress = |complaint: &Complaint| {
            (
                is_ours(complaint),
                complaint.text.contains("latch"),
                complaint.line,
            )
        };
        let complaint = complaints
            .into_iter()
            .max_by_key(progress)
            .expect("there are two");
        let place = self.place(&input.listing, complaint.line);
        if let Some(rest) = complaint.text.strip_prefix("latch infered for net ") {
            let signal = rest.split('"').nth(1).unwrap_or(rest);
            return Err(SourceError::fault(
                place,
                super::latch(&format!("`{signal}`")),
            ));
        }
        Err(match is_ours(&complaint) {
            true => SourceError::unknown(
                place,
                format!("GHDL cannot synthesize this: {}", complaint.text),
            ),
            false => SourceError::fault(place, complaint.text),
        })
    }
}

/// The first error, from lines such as `design.vhd:4:12: no declaration for "x"`.
fn ghdl_complaint(printed: &str) -> Complaint {
    let is_remark = |line: &&str| {
        ["warning:", "note:", "note):", "warning):"]
            .iter()
            .any(|word| line.contains(word))
    };
    let mut errors = printed.lines().filter(|line| !is_remark(line));
    match errors.find_map(|text| Some((line_in(text, VHDL_FILE)?, text.splitn(4, ':').nth(3)?))) {
        Some((line, text)) => Complaint {
            line,
            text: text.trim().trim_start_matches("error: ").into(),
        },
        None => {
            let last = printed
                .lines()
                .find(|line| !is_remark(line) && !line.trim().is_empty())
                .unwrap_or("");
            Complaint {
                line: 0,
                text: format!("unhandled: {}", last.trim_matches(['*', ' '])),
            }
        }
    }
}

/// The 12 of `design.v:12`.
fn line_in(text: &str, file: &str) -> Option<usize> {
    let rest = text.split_once(file)?.1.strip_prefix(':')?;
    rest.split(|letter: char| !letter.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

fn missing_module(complaint: &str) -> Option<&str> {
    let rest = complaint
        .strip_prefix("Module `\\")
        .filter(|rest| rest.contains("is not part of the design"))?;
    rest.split('\'').next()
}

pub(super) fn supply(folder: &Path, name: &str, text: &str) -> Result<(), SourceError> {
    let path = folder.join(name);
    fs::write(&path, text).map_err(SourceError::reading(&path))
}
