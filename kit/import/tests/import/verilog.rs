//! Verilog and SystemVerilog as courses teach them, and what is said of sources that make no circuit.

use std::time::Duration;

use tttm_engine::{Circuit, Engine};
use tttm_import::simulation::{Bench, Simulator};
use tttm_import::yosys::Lowered;
use tttm_import::{Request, Source, SourceError};
use tttm_tools::testing::Workdir;

const HEAD: &str = "module top(input clk, input [3:0] a, output reg [3:0] y);";

/// Module `top`, whose body starts on line 2.
fn top(body: &str) -> String {
    format!("{HEAD}\n{body}\nendmodule\n")
}

fn open(workdir: &Workdir, given: &str) -> Result<Source, SourceError> {
    let request = Request {
        top: "top",
        parameter: "N",
        alone: false,
        time_limit: Duration::from_secs(600),
    };
    Source::open(&[workdir.path().join(given)], &request)
}

fn lower(files: &[(&str, &str)], given: &str) -> Result<Lowered, SourceError> {
    let workdir = Workdir::with(files);
    let source = open(&workdir, given)?;
    let lowered = source.flatten(None)?.module.lower("top", "clk");
    lowered.map_err(|fault| source.explain(&fault, "clk"))
}

/// After a clock edge, `y` must be `a + 1`.
fn assert_increments(files: &[(&str, &str)], given: &str) -> Circuit {
    let lowered = lower(files, given).unwrap_or_else(|error| panic!("{files:?}: {error}"));
    let circuit = Circuit::from_netlist(lowered.hierarchy, lowered.netlist);
    let ([a, y], mut engine) = (
        circuit.signals_named(["a", "y"]).unwrap(),
        circuit.start().unwrap(),
    );
    for value in 0..16 {
        engine.set(a, value);
        engine.step();
        assert_eq!(engine.read(y), (value + 1) % 16, "{files:?}");
    }
    circuit
}

#[test]
fn tools_system_verilog_is_read_as_courses_teach_it() {
    let types = "package types; import sizes::*;
        typedef enum logic [1:0] {IDLE, BUSY = 2} state_t;
        typedef struct packed {logic [W-1:0] value; logic valid;} item_t;
        function automatic logic [3:0] next(logic [3:0] x); if (x inside {15}) return 0; return x + 1; endfunction
        endpackage";
    let stage = "interface link; types::item_t item; modport from(input item); endinterface
        module stage import types::*; (input clk, link.from l, output logic [1:0] halves[2]);
        state_t state;
        always_ff @(posedge clk) state <= l.item.valid ? BUSY : IDLE;
        assert property (@(posedge clk) l.item.valid);
        always_comb foreach (halves[i]) halves[i] = state == BUSY ? 2'(next(l.item.value) >> 2 * i) : '0;
        endmodule";
    let top = top(
        "link l(); logic [1:0] halves[2]; assign l.item = '{value: a, default: 1};
        stage stage(.clk, .l, .halves); always_comb y = {halves[1], halves[0]};",
    );
    let sizes = "package sizes; localparam W = 4; endpackage";
    let files = [
        ("a.sv", &*top),
        ("b.sv", stage),
        ("c.sv", types),
        ("d.sv", sizes),
    ];
    let circuit = assert_increments(&files, "");
    let state = circuit.signal("stage.state").unwrap();
    assert_eq!(circuit[state].labels, ["IDLE", "1", "BUSY"]);
}

#[test]
fn tools_what_can_hold_no_value_is_no_latch() {
    let body = "reg [3:0] low, held; integer i;
        always @* begin if (a[0] == 1) low = 2; if (a[0] == 0) low = 1; end
        always @* if (a[1]) held = 2;
        always @* case (a[1])
            0: y = {a[3:2], 2'b00} + low;
            1: begin y = held + low; for (i = 2; i < 4; i = i + 1) y = y + (a[i] << i); end
        endcase";
    assert_increments(&[("top.v", &top(body))], "");
}

#[test]
fn tools_each_reader_makes_up_for_the_other() {
    // slang lacks the first of these, and yosys's own reader the second.
    for body in [
        "initial y <= 0; always @(posedge clk) y <= a === 4'bx ? 0 : a + 1;",
        "always @* begin y = '{default: 0}; y += a + 1; end",
    ] {
        assert_increments(&[("top.v", &top(body))], "");
    }
    let old =
        "module old(input [3:0] logic, output [3:0] final); assign final = logic + 1; endmodule";
    let new = top("logic [3:0] sum; old old(a, sum); always_comb y = sum;");
    assert_increments(&[("old.v", old), ("top.sv", &new)], "");
}

#[test]
fn tools_only_the_files_and_the_modules_that_the_top_needs_are_read() {
    let add = |amount: &str| {
        format!("module add(input [3:0] a, output [3:0] y); assign y = a + {amount}; endmodule\n")
    };
    let body = "wire [3:0] sum; add add(a, sum); always @* y = sum;";
    let top = format!(
        "`default_nettype none\n{}",
        top(body).replace("input", "input wire")
    );
    let with_bench =
        format!("`define ONE 1\n{top}module bench; initial no_such = $no_such; endmodule");
    let (right, wrong) = (add("`ONE"), add("2"));

    // A file finds what lies beside it, but never in place of its own.
    let both = with_bench.clone() + "\n`default_nettype wire\n" + &right;
    assert_increments(
        &[("top.v", &with_bench), ("add.v", &right), ("other.v", &top)],
        "top.v",
    );
    assert_increments(&[("top.v", &both), ("add.v", &wrong)], "top.v");

    let quartus = "set_global_assignment -name VERILOG_FILE top.v\n\
                   set_global_assignment -name VERILOG_FILE \"my add.v\" -library work\n\
                   # set_global_assignment -name VERILOG_FILE add.v";
    let files = [
        ("lab.qsf", quartus),
        ("top.v", &with_bench),
        ("my add.v", &right),
        ("add.v", &wrong),
    ];
    assert_increments(&files, "");

    let vivado = r#"<Project><FileSets><FileSet Name="sources_1" Type="DesignSrcs">
        <File Path="$PSRCDIR/new/top.v"/><File Path="$PPRDIR/../../elsewhere/adder.v"/>
        <File Path="$PSRCDIR/new/add.v"><FileInfo><Attr Name="UserDisabled" Val="1"/></FileInfo></File>
        </FileSet></FileSets></Project>"#;
    let netlist = top.clone() + &" ".repeat(5 << 20);
    let files = [
        ("lab.xpr", vivado),
        ("lab.srcs/new/top.v", &with_bench),
        ("lab.srcs/new/add.v", &wrong),
        ("lab.srcs/imports/adder.v", &right),
        ("lab.srcs/imports/top.v", &top),
        ("lab.sim/top_func_synth.v", &netlist),
    ];
    assert_increments(&files, "lab.xpr");
}

#[test]
fn a_table_of_every_board_is_read_in_each_form() {
    const BOARDS: usize = 19_683;
    let entries = |line: fn(usize, usize) -> String, between| {
        Vec::from_iter((0..BOARDS).map(|at| line(at, (at % 1201 + 1) % 16))).join(between)
    };
    let index = "wire [14:0] at = a + 1201 * a;";
    for body in [
        format!(
            "always @* case (at) {} endcase",
            entries(|at, it| format!("{at}: y = {it};"), "\n") + "default: y = 0;"
        ),
        format!(
            "reg [3:0] rom[0:19682]; initial begin {} end always @* y = rom[at];",
            entries(|at, it| format!("rom[{at}] = {it};"), "\n")
        ),
        format!(
            "localparam bit [3:0] ROM[19683] = '{{{}}}; always @* y = ROM[at];",
            entries(|_, it| it.to_string(), ",\n")
        ),
    ] {
        let circuit = assert_increments(&[("top.v", &top(&format!("{index}\n{body}")))], "");
        assert!(circuit.signals().len() < 10);
    }
}

#[test]
fn tools_an_x_counts_only_if_it_can_be_chosen() {
    for (body, counts) in [
        (
            "always @* case (a[0]) 0: y = 1; 1: y = 2; default: y = 'bx; endcase",
            false,
        ),
        ("always @* y = a == 3 ? 4'bz : a;", true),
        ("wire [2:0] v = a; always @* y = v[a[3:2]];", true),
    ] {
        let lowered = lower(&[("top.v", &top(body))], "").unwrap();
        assert_eq!(!lowered.unknowns.is_empty(), counts, "{body}");
    }
}

#[test]
fn tools_a_fault_is_told_from_what_our_tools_lack() {
    let secret = Workdir::with(&[("secret.v", "always @* y = a;")]);
    let secret = secret.path().join("secret.v").display().to_string();
    for (body, is_fault, words) in [
        (
            "always @* if (a[0]) y = a;",
            true,
            "top.v:2: `y` is a latch",
        ),
        (
            "wire w; always @* w = a[0];\nalways @* y = w;",
            true,
            "never an input): wire w; always @* w = a[0];",
        ),
        (
            "`ifndef X\nalways @* y = a;",
            true,
            "top.v:2: missing `endif",
        ),
        (
            "always @(posedge clk or posedge a[0]) y <= a;",
            true,
            "top.v:2: this block waits for more than one edge",
        ),
        (
            "adder adder(a);",
            true,
            "top.v:2: it uses `adder`, which is in none of its files",
        ),
        (
            &format!("`include \"{secret}\""),
            true,
            "a design can read only its own files",
        ),
        (
            "BUFG buffer(.I(clk));",
            false,
            "top.v:2: `BUFG` is from an FPGA maker's library",
        ),
        (
            "wire p = a[0], q = a[1];\nalways @(posedge clk, posedge p, posedge q) if (p | q) y <= 0; else y <= a;",
            false,
            "top.v:3: our tools cannot read this block's asynchronous reset; use one",
        ),
        (
            "wire bus; assign bus = a[0] ? a[1] : 1'bz; assign bus = a[0] ? 1'bz : a[2]; always @* y = bus;",
            false,
            "`bus` is a three-state bus",
        ),
    ] {
        let error = lower(&[("top.v", &top(body))], "").err().expect(body);
        let is_kind = match is_fault {
            true => matches!(error, SourceError::Fault { .. }),
            false => matches!(error, SourceError::Unknown { .. }),
        };
        assert!(
            is_kind && error.to_string().contains(words),
            "{body}: {error}"
        );
    }
}

#[test]
fn tools_one_hot_tests_are_read() {
    let one = "$onehot({a[0], !a[0]}) && $onehot0(a & 4'd2) && !$onehot(a | 4'd3)";
    let body = format!("always_ff @(posedge clk) y <= a + 4'({one});");
    assert_increments(&[("top.sv", &top(&body))], "top.sv");
}

#[test]
fn tools_a_design_is_written_out_with_no_cell_of_yosyss_own() {
    let body = "logic [1:0] all [4];
                always_comb begin all = '{default: 0}; all[a[1:0]] = 1; end
                always_ff @(posedge clk) begin y <= a + 4'(all[a[1:0]]); y[a[1:0]] <= 1'(4'(a + 1) >> a[1:0]); end";
    let workdir = Workdir::with(&[("top.sv", &top(body))]);
    let flat = open(&workdir, "top.sv")
        .unwrap()
        .verilog(None, "top")
        .unwrap();
    assert_increments(&[("flat.v", &flat)], "flat.v");
}

#[test]
fn tools_icarus_runs_a_module_that_starts_on_line_1() {
    let workdir = Workdir::with(&[("top.v", &top("always @(posedge clk) y <= a + 1;"))]);
    let bench = Bench {
        clock: Some("clk".into()),
        inputs: vec![("a".into(), 4)],
        outputs: vec![("y".into(), 4)],
        stimulus: vec![("0011".into(), 1)],
        value: None,
        first_values: Vec::new(),
    };
    let source = open(&workdir, "top.v").unwrap();
    let recording = source.simulate(Simulator::Icarus, &bench).unwrap();
    assert_eq!(recording.unwrap().rows, ["0100"]);
}

#[test]
fn tools_a_block_ram_is_not_counted_as_look_up_tables() {
    let count = |read: &str| {
        let body = format!(
            "reg [3:0] words [0:63]; reg [5:0] at; always @(posedge clk) at <= at + 1;
             always @(posedge clk) if (a[0]) words[at] <= a; {read}"
        );
        let workdir = Workdir::with(&[("top.v", &top(&body))]);
        let source = open(&workdir, "top.v").unwrap();
        source.count_lut4(None, Duration::from_secs(600)).unwrap()
    };
    let clocked = count("always @(posedge clk) if (!a[0]) y <= words[at];");
    let unclocked = count("always @* y = words[at ^ a];");
    assert!(clocked < 20 && unclocked > 200, "{clocked} and {unclocked}");
}
