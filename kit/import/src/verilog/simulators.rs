//! Icarus and Verilator: whether they accept a source, and what it does in them.

use std::path::Path;
use std::time::Duration;

use tttm_tools::{Program, Tool};

use super::input::{Complaint, Dialect, Input, literal, origin_in, renamed};
use crate::error::SourceError;
use crate::language::Context;
use crate::run::{Ran, run, supply};
use crate::scan::is_word;
use crate::simulation::{Bench, Ending, STIMULUS, Simulator, TRACE};

/// The bench's last line, if the source did not stop it.
const FINISHED: &str = "The stimulus has ended.";
/// The readers define it, so the simulators must see the same text.
const SYNTHESIS: &str = "-DSYNTHESIS=1";
const LENIENT_VERILATOR: [&str; 6] = [
    SYNTHESIS,
    "-Wno-fatal",
    "-Wno-lint",
    "-Wno-BLKANDNBLK",
    "-Wno-ENUMVALUE",
    "--top-module",
];
/// The run is short, so the time would go into optimising. An assertion or a `unique case` may well
/// not hold before RESET, and only a newer Verilator would stop for that.
const BUILD: [&str; 8] = [
    "--binary",
    "--no-assert",
    "--x-initial",
    "0",
    "--x-assign",
    "0",
    "-MAKEFLAGS",
    "OPT_FAST=-O0 OPT_GLOBAL=-O0",
];
/// Verilator's own library. It is the same for every design, and three times as slow to compile.
const RUNTIME: [&str; 3] = ["verilated.o", "verilated_timing.o", "verilated_threads.o"];
const OBJECTS: &str = "objects";

/// What the simulators say of a source.
pub enum Opinion {
    Accepts,
    Refuses(Complaint),
    /// None is installed that knows enough of the language.
    None,
}

pub fn opinion(input: &Input, context: &Context, folder: &Path) -> Result<Opinion, SourceError> {
    let mut found = Opinion::None;
    let is_system_verilog = input.seems_system_verilog();
    let dialect = if is_system_verilog {
        Dialect::SystemVerilog
    } else {
        Dialect::ByEnding
    };
    let files = input.stage(folder, Some(dialect))?;
    // Icarus lacks much of SystemVerilog, so there only its consent counts.
    for (tool, flags, is_believed) in [
        (
            Tool::IVERILOG,
            vec![SYNTHESIS, "-g2012", "-t", "null", "-s"],
            !is_system_verilog,
        ),
        (
            Tool::VERILATOR,
            [&["--lint-only", "--no-timing"], &LENIENT_VERILATOR[..]].concat(),
            true,
        ),
    ] {
        let Ok(job) = tool.job(folder) else { continue };
        let ran = run(
            job.args(flags).args([&context.top]).args(&files),
            context.time_limit,
        )?;
        match first_error(&ran) {
            None if ran.ended_well => return Ok(Opinion::Accepts),
            Some(it) if is_believed && !is_lack(&it.text) => found = Opinion::Refuses(it),
            _ if is_believed => found = Opinion::None,
            _ => {}
        }
    }
    Ok(found)
}

/// Whether a complaint is one that the FPGA makers' tools have too. They forgive some others.
pub fn is_undisputed(complaint: &Complaint) -> bool {
    let words = [
        "Procedural assignment to wire",
        "implicit disabled",
        "is not a valid l-value",
        "is not defined in this context",
    ];
    words.iter().any(|it| complaint.text.contains(it))
}

fn is_lack(error: &str) -> bool {
    ["Unsupported", "sorry", "Internal Error"]
        .iter()
        .any(|it| error.contains(it))
}

/// Icarus can print an error and still end well.
fn first_error(ran: &Ran) -> Option<Complaint> {
    let is_error = |line: &&str| ["%Error", "error"].iter().any(|it| line.contains(it));
    let mut errors = ran.printed.lines().filter(is_error);
    let line = errors.find(|line| origin_in(line).is_some() && !line.starts_with("%Warning"))?;
    let text = line.split_once(".v:")?.1.split_once(": ")?.1;
    Some(Complaint {
        origin: origin_in(line),
        text: text.trim_start_matches("error: ").into(),
    })
}

pub fn simulate(
    (input, dialect): (&Input, Dialect),
    context: &Context,
    simulator: Simulator,
    bench: &Bench,
    folder: &Path,
) -> Result<Option<Ending>, SourceError> {
    let compiled = match simulator {
        Simulator::Icarus => icarus((input, dialect), context, bench, folder)?,
        _ => verilator((input, dialect), context, bench, folder)?,
    };
    let Some((ran, has_first_values)) = compiled else {
        return Ok(None);
    };
    let stop = (!ran.printed.contains(FINISHED)).then(|| {
        let shown = |file| context.files.known_place((file, 1)).map(|it| it.file);
        let line = ran.printed.lines().rfind(|line| origin_in(line).is_some());
        let place = line
            .and_then(origin_in)
            .and_then(|it| context.files.known_place(it));
        (
            place,
            line.map_or("it ends the simulation".into(), |it| renamed(it, shown)),
        )
    });
    Ok(Some(Ending {
        has_first_values,
        stop,
    }))
}

/// The run, and whether it had the bench's first values.
type Compiled = Option<(Ran, bool)>;

fn icarus(
    (input, dialect): (&Input, Dialect),
    context: &Context,
    bench: &Bench,
    folder: &Path,
) -> Result<Compiled, SourceError> {
    let files = input.stage(folder, Some(dialect))?;
    // In SystemVerilog a declaration's first value wakes no `always @*`, so plain Verilog goes first.
    let is_plain = dialect == Dialect::ByEnding && !input.has_system_verilog_file();
    let generations = &["-g2005", "-g2012"][usize::from(!is_plain)..];
    // Icarus may not know a register by the path that yosys gave it.
    let is_plain_path = |path: &str| path.chars().all(|it| is_word(it) || ".[]".contains(it));
    let mut known = bench.first_values.clone();
    known.retain(|(path, _)| is_plain_path(path));
    for first_values in [&known[..], &[]] {
        supply(folder, "bench.v", &testbench(context, bench, first_values))?;
        for generation in generations {
            let flags = [
                generation,
                SYNTHESIS,
                "-o",
                "bench.vvp",
                "-s",
                "bench$",
                "bench.v",
            ];
            let ran = run(
                Tool::IVERILOG.job(folder)?.args(flags).args(&files),
                context.time_limit,
            )?;
            if ran.ended_well {
                let ran = run(
                    Tool::VVP.job(folder)?.args(["-n", "bench.vvp"]),
                    context.time_limit,
                )?;
                // What it cannot load, it reports before the bench has begun.
                let has_begun = folder.join(TRACE).exists();
                if has_begun {
                    return Ok(Some((ran, first_values.len() == bench.first_values.len())));
                }
            }
        }
        if first_values.is_empty() {
            break;
        }
    }
    Ok(None)
}

fn verilator(
    (input, dialect): (&Input, Dialect),
    context: &Context,
    bench: &Bench,
    folder: &Path,
) -> Result<Compiled, SourceError> {
    let files = input.stage(folder, Some(dialect))?;
    supply(
        folder,
        "bench.v",
        &testbench(context, bench, &[]).replace("bench$", "tttm_witness"),
    )?;
    let verilator = Tool::VERILATOR.find()?;
    verilator.supply_once_made(&RUNTIME, &folder.join(OBJECTS), |folder| {
        compile_runtime(&verilator, folder)
    })?;
    // `make` is to take the runtime as it is, however old.
    let as_it_is = RUNTIME.map(|object| format!("-o {object}")).join(" ");
    let job = verilator.job(folder).args(BUILD).args(LENIENT_VERILATOR);
    let job = job.args(["tttm_witness", "bench.v"]).args(&files);
    let job = job.args(["--Mdir", OBJECTS, "-o", "../bench", "-MAKEFLAGS", &as_it_is]);
    if !run(job, 4 * context.time_limit)?.ended_well {
        return Ok(None);
    }
    let program = Program::at("the compiled source", &folder.join("bench"));
    let ran = run(program.job(folder).log("bench.log"), context.time_limit)?;
    let has_first_values = bench.first_values.iter().all(|(_, value)| *value == 0);
    Ok(folder
        .join(TRACE)
        .exists()
        .then_some((ran, has_first_values)))
}

/// A Verilator that cannot do this will fail on the design too, and that failure is the one to count.
fn compile_runtime(verilator: &Program, folder: &Path) -> Result<(), SourceError> {
    supply(
        folder,
        "waits.v",
        "module waits; initial #1 $finish; endmodule",
    )?;
    let job = verilator.job(folder).args(BUILD);
    let job = job.args([
        "waits.v",
        "--Mdir",
        ".",
        "-j",
        "2",
        "-MAKEFLAGS",
        &RUNTIME.join(" "),
    ]);
    run(job, Duration::from_secs(600)).map(drop)
}

fn testbench(context: &Context, bench: &Bench, first_values: &[(String, u64)]) -> String {
    let mut ports = Vec::from_iter(bench.clock.iter().map(|clock| format!(".{clock}(clock)")));
    let mut connect = |bus: &str, pins: &[(String, usize)]| {
        let mut low = 0;
        for (name, width) in pins.iter().rev() {
            ports.push(format!(".{name}({bus}[{low} +: {width}])"));
            low += width;
        }
        low - 1
    };
    let (last_input, last_output) = (
        connect("inputs", &bench.inputs),
        connect("outputs", &bench.outputs),
    );
    let (top, ports) = (&context.top, ports.join(", "));
    let value = bench
        .value
        .map(|it| format!("#(.{}({}))", context.parameter, literal(it)));
    let value = value.unwrap_or_default();
    // Only `$deposit` can set an enum, and only an assignment can set a word of a memory.
    let deposit = |(path, value): &(String, u64)| match path.ends_with(']') {
        true => format!("chip.{path} = 64'd{value}; "),
        false => format!("$deposit(chip.{path}, 64'd{value}); "),
    };
    let deposits: String = first_values.iter().map(deposit).collect();
    // Half a cycle is a millisecond, in which any delay that the source states has passed.
    format!(
        r#"`timescale 1ns / 1ps
module bench$;
    reg clock = 0;
    reg [{last_input}:0] inputs, next;
    wire [{last_output}:0] outputs;
    integer stimulus, trace, cycles;
    {top} {value} chip({ports});
    initial begin
        stimulus = $fopen("{STIMULUS}", "r");
        trace = $fopen("{TRACE}", "w");
        #1 {deposits};
        while ($fscanf(stimulus, "%d %b\n", cycles, next) == 2) begin
            inputs = next;
            repeat (cycles) begin
                #1000000 clock = 1;
                #1000000 $fdisplay(trace, "%b", outputs);
                clock = 0;
            end
        end
        $fclose(trace);
        $display("{FINISHED}");
        $finish;
    end
endmodule
"#
    )
}
