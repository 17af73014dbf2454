//! A design's text, and what can be made of it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use tttm_tools::{Tool, ToolError, scratch};

use crate::error::SourceError;
use crate::files::Files;
use crate::language::{Context, Language, Output};
use crate::run::{self, RESULT, collect, supply};
use crate::simulation::{Bench, Recording, STIMULUS, Simulator, TRACE};
use crate::units::{Unit, the_top};
use crate::yosys::{BUFFER, Fault, Module, Place};
use crate::{faults, scan, verilog, vhdl};

/// `proc` without optimising, which would hide faults, and without `proc_rmdead`, whose time grows
/// with the square of a `case`. Whether a latch can hold a value is decided on the graph.
const PROCESSES: &str = "setattr -mod -unset keep_hierarchy; \
    setattr -unset keep_hierarchy -unset always_comb; proc_clean; proc_prune; proc_init; proc_arst; \
    proc_rom; proc_mux; proc_dlatch; proc_dff; proc_memwr; proc_clean";
/// Cells that are not hardware.
const TIDY: &str = "delete t:$assert t:$assume t:$cover t:$check t:$print t:$scopeinfo";
/// Two cells in plainer terms. No latch of a design that builds ever holds a value that matters, so each
/// can be a wire. And `write_verilog` has no words for a multiplexer with a select line for each bit.
const PLAIN_CELLS: &str = r#"(* techmap_celltype = "$dlatch" *)
module latch #(parameter WIDTH = 1, EN_POLARITY = 1) (input EN, input [WIDTH-1:0] D, output [WIDTH-1:0] Q);
    assign Q = D;
endmodule
(* techmap_celltype = "$bwmux" *)
module bitwise_mux #(parameter WIDTH = 1) (input [WIDTH-1:0] A, B, S, output [WIDTH-1:0] Y);
    assign Y = A & ~S | B & S;
endmodule
"#;

/// What to look for in a design's files.
#[derive(Clone, Debug)]
pub struct Request<'a> {
    /// The top module or entity.
    pub top: &'a str,
    /// The one parameter or generic of it that may be set.
    pub parameter: &'a str,
    /// Whether the files beside a given one are other people's, and a given link may be a trick.
    pub alone: bool,
    /// The processor time that each run of a tool may take.
    pub time_limit: Duration,
}

/// The text of a design.
pub struct Source {
    context: Context,
    language: Box<dyn Language>,
    host: Option<Host>,
}

/// Trusted Verilog that holds a design, so that the two are read as one.
pub struct Host {
    /// Its top module.
    pub top: String,
    /// The module name that it knows the design by.
    pub guest: &'static str,
    /// Whether the design has the parameter too, so that a value goes to both.
    pub shares_parameter: bool,
    /// Its text, for a value of the parameter.
    pub verilog: Box<dyn Fn(Option<u64>) -> String + Send + Sync>,
}

/// A design as one module.
pub struct Flat {
    /// Its cells.
    pub module: Module,
    /// The value of the parameter, if it has one that can be set.
    pub parameter: Option<u64>,
}

impl Source {
    /// Reads these files, and the sources in these folders.
    pub fn open(paths: &[PathBuf], request: &Request) -> Result<Self, SourceError> {
        let mut files = Files::gather(paths, request.alone)?;
        let verilog = verilog::Library::read(&mut files)?;
        let vhdl = vhdl::Library::read(&mut files)?;
        let modules = Vec::from_iter(verilog.units.iter().filter(|unit| unit.is_module));
        let entities = Vec::from_iter(vhdl.units.iter().filter(|unit| unit.is_module));
        let entity = request.top.to_ascii_lowercase();
        let tops = (modules.iter().filter(|unit| unit.name == request.top))
            .chain(entities.iter().filter(|unit| unit.name == entity));
        let top = the_top(tops.copied().collect(), request.alone, &files)?;
        // The name goes into a script.
        let Some(top) = top.filter(|top| top.name.chars().all(scan::is_word)) else {
            return Err(no_top(request.top, &[modules, entities].concat(), &files));
        };
        let is_vhdl = entities.iter().any(|unit| std::ptr::eq(*unit, top));
        let others = if is_vhdl { modules } else { entities };
        let mut context = Context {
            files,
            top: top.name.clone(),
            parameter: request.parameter.into(),
            time_limit: request.time_limit,
            foreign: others.iter().map(|unit| unit.name.clone()).collect(),
        };
        let language: Box<dyn Language> = match is_vhdl {
            true => Box::new(vhdl.select(&mut context)?),
            false => Box::new(verilog::Verilog::new(verilog.select(&mut context)?)),
        };
        Ok(Self {
            context,
            language,
            host: None,
        })
    }

    /// The source files that belong to it, or lie beside it.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let entries = self.context.files.entries.iter();
        let sources = entries.filter(|entry| entry.kind.is_source());
        sources.map(|entry| entry.shown.as_path())
    }

    /// Whether its generic has no default, so that it must be given a value.
    pub fn needs_value(&self) -> bool {
        self.language.needs_value()
    }

    /// From now on it is elaborated with `host` round it. Its signals keep their names.
    pub fn put_inside(&mut self, host: Host) {
        self.host = Some(host);
    }

    /// Elaborates it, with this value for the parameter or else its own.
    pub fn flatten(&self, value: Option<u64>) -> Result<Flat, SourceError> {
        // Each assignment becomes a buffer that yosys does not know, so that a second driver shows.
        let script = format!(
            "{PROCESSES}; {TIDY}; chtype -map $buf {BUFFER}; insbuf -buf {BUFFER} A Y w:* w:$* %d; \
             flatten; opt_clean; memory_collect; memory_map r:WR_PORTS>0; write_json {RESULT}"
        );
        let output = self.yosys(value, &script)?;
        let module = Module::parse(&output.result, output.labels).map_err(|cause| {
            SourceError::unknown(None, format!("yosys's netlist cannot be read: {cause}"))
        })?;
        let own = module.parameter(&self.context.parameter);
        let parameter = value.or(output.parameter).or(own);
        Ok(Flat { module, parameter })
    }

    /// The whole design as one Verilog module called `name`, which has no parameters.
    pub fn verilog(&self, value: Option<u64>, name: &str) -> Result<String, SourceError> {
        self.verilog_after(value, name, "")
    }

    fn verilog_after(
        &self,
        value: Option<u64>,
        name: &str,
        passes: &str,
    ) -> Result<String, SourceError> {
        let script = format!(
            "{PROCESSES}; flatten; {TIDY}; techmap -map plain.v; opt_expr -keepdc; opt_clean; \
             {passes} memory_collect; rename -top {name}; write_verilog -noattr {RESULT}"
        );
        Ok(self.yosys(value, &script)?.result)
    }

    /// How many look-up tables `synth_ice40` makes of it.
    pub fn count_lut4(&self, value: Option<u64>, limit: Duration) -> Result<usize, SourceError> {
        // The yosys that builds bitstreams does the counting, whichever one read the source.
        let folder = scratch()?;
        // Its own first passes go ahead. On the flat text they would miss an `fsm_encoding` and some
        // synchronous resets, and count up to a sixth too many.
        let flat = self.verilog_after(value, "flat", "opt -nodffe -nosdff; fsm; opt;")?;
        supply(folder.path(), "flat.v", &flat)?;
        // Loading the block RAMs' library takes a quarter of the time, so it is first tried without.
        let without_rams = "synth_ice40 -run :map_ram; select -assert-none r:RD_CLK_ENABLE>0; \
                            synth_ice40 -run map_ffram:check";
        for synthesis in [without_rams, "synth_ice40 -run :check"] {
            let script = format!(
                "read_verilog flat.v; {synthesis}; tee -q -o {RESULT} select -count t:SB_LUT4"
            );
            if run::yosys(Tool::YOSYS, &script, folder.path(), limit)?.ended_well {
                break;
            }
        }
        let printed = collect(folder.path(), RESULT)?;
        let count = printed
            .split_whitespace()
            .find_map(|word| word.parse().ok());
        count.ok_or_else(|| SourceError::unknown(None, "yosys did not count its cells"))
    }

    /// Where a port of the top module is declared, or else where that module is.
    pub fn place_of(&self, port: &str) -> Option<Place> {
        self.language.port(&self.context, port)
    }

    /// Where the top module is declared.
    pub fn place_of_top(&self) -> Option<Place> {
        self.place_of(&self.context.top)
    }

    /// Whether a name stands anywhere in its text. If not, it has no such port, whatever else it has.
    pub fn mentions(&self, name: &str) -> bool {
        self.context.files.mention(name)
    }

    /// Where a fault of the netlist is in the source.
    pub fn locate(&self, fault: &Fault) -> Option<Place> {
        (self.language).locate(&self.context, fault.signal.as_deref(), &fault.places)
    }

    /// A fault of the netlist, in plain words and with its place in the source.
    pub fn explain(&self, fault: &Fault, clock: &str) -> SourceError {
        let drivers = || self.language.drivers(&self.context, fault);
        faults::explain(fault, self.locate(fault), clock, drivers)
    }

    /// The installed simulators for its language, the one that sees most first.
    pub fn simulators(&self) -> impl Iterator<Item = Simulator> {
        let all = self.language.simulators().iter().copied();
        all.filter(|simulator| simulator.tool().find().is_ok())
    }

    /// Runs the source itself, without any host. There is no recording if `simulator` cannot.
    pub fn simulate(
        &self,
        simulator: Simulator,
        bench: &Bench,
    ) -> Result<Option<Recording>, SourceError> {
        let folder = scratch()?;
        let lines = bench.stimulus.iter();
        let lines: String = lines
            .map(|(bits, cycles)| format!("{cycles} {bits}\n"))
            .collect();
        supply(folder.path(), STIMULUS, &lines)?;
        let ending = match (self.language).simulate(&self.context, simulator, bench, folder.path())
        {
            Ok(Some(ending)) => ending,
            Ok(None)
            | Err(SourceError::Unknown { .. } | SourceError::Tool(ToolError::Missing(_))) => {
                return Ok(None);
            }
            Err(other) => return Err(other),
        };
        let width: usize = bench.outputs.iter().map(|(_, width)| width).sum();
        let trace = collect(folder.path(), TRACE)?;
        let rows = trace.lines().take_while(|row| row.len() == width);
        let rows = rows.map(|row| row.replace(|bit| bit != '0' && bit != '1', "x"));
        Ok(Some(Recording {
            rows: rows.collect(),
            ending,
        }))
    }

    /// A sensitivity list that seems to lack a signal of `module`, and that signal's name.
    pub fn incomplete_list(&self, module: &Module) -> Option<(Place, String)> {
        self.language.incomplete_list(&self.context, module)
    }

    fn yosys(&self, value: Option<u64>, script: &str) -> Result<Output, SourceError> {
        let folder = scratch()?;
        let folder = folder.path();
        supply(folder, "plain.v", PLAIN_CELLS)?;
        let Some(host) = &self.host else {
            return (self.language).elaborate(&self.context, value, script, folder);
        };
        supply(folder, "host.v", &(host.verilog)(value))?;
        let (guest, top) = (host.guest, &host.top);
        // Once it is one module, none of its names can clash with the host's.
        let script = format!(
            "{PROCESSES}; flatten; {TIDY}; rename -top {guest}; hierarchy -purge_lib -top {guest}; \
             read_verilog host.v; hierarchy -check -top {top}; {script}"
        );
        let value = value.filter(|_| host.shares_parameter);
        (self.language).elaborate(&self.context, value, &script, folder)
    }
}

fn no_top(top: &str, modules: &[&Unit], files: &Files) -> SourceError {
    let given = (modules.iter()).filter(|unit| !files.entries[unit.file()].is_spare);
    let mut found = Vec::from_iter(given.map(|unit| unit.name.as_str()));
    found.sort_unstable();
    found.dedup();
    let rest = match (files.strays.first(), &found[..]) {
        (Some(link), _) => format!(
            "{} is a link that leads outside the design, and was not followed",
            files.name(link)
        ),
        (None, []) => {
            let cause =
                format!("no module is called `{top}`: there is no Verilog or VHDL module at all");
            return SourceError::fault(None, cause);
        }
        (None, found) => format!("--top can name one of {}", found.join(", ")),
    };
    SourceError::unclear(format!("no module is called `{top}`: {rest}"))
}
