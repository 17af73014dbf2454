//! The board's top module takes each pin to its own signal, with its own polarity.

use tttm_hdl::Opponent;
use tttm_synth::FrontEnd;
use tttm_synth::board;

use crate::Workdir;

/// Drives random values across the ULX3S's wrapper, and lists the signals that arrive inverted.
fn inverted(front_end: FrontEnd, inputs: &str, outputs: &str) -> Vec<String> {
    let (mut declare, mut check) = (String::new(), String::new());
    let ends = |names: &str, from: &str, to: &str| -> Vec<_> {
        let ends = |name: &str| {
            [
                name.to_owned(),
                format!("dut.{from}{name}"),
                format!("dut.{to}{name}"),
            ]
        };
        names.split(' ').map(ends).collect()
    };
    for [name, from, to] in [
        ends(inputs, "", "front_end."),
        ends(outputs, "front_end.", ""),
    ]
    .concat()
    {
        declare += &format!(
            "reg [31:0] {name}; always #2 {name} = $random; initial force {from} = {name};\n"
        );
        check += &format!(
            "if ({to} !== {from}) $display(\"%0s{name}\", &({to} ^ {from}) === 1 ? \"\" : \"wrong \");\n"
        );
    }
    let bench = format!(
        "module bench; tttm_board dut ();\n{declare}\
         initial begin #1 repeat (40) begin #2\n{check}end\n\
         $display(\"tied %b\", dut.tied_L2); $finish; end endmodule"
    );
    let board = board::find("ulx3s-12f").unwrap();
    let wiring = board::wiring(&board, Some(front_end)).unwrap();
    let design = board::design(&wiring, &Opponent::default()).unwrap();
    let workdir = Workdir::with(&[("tttm.v", &design.verilog), ("bench.v", &bench)]);
    let (_, printed) = workdir.icarus(&["bench.v", "tttm.v"]);
    let mut lines: Vec<_> = printed.lines().map(String::from).collect();
    lines.sort();
    lines.dedup();
    lines
}

#[test]
fn the_panel_has_switches_to_ground_and_the_tied_pin_is_high() {
    let outputs = "led_q1 led_q2 led_q3 led_q4 led_your_turn led_i_won led_you_won led_game_drawn \
        time_set time_left sq0 sq1 sq2 sq3 sq4 sq5 sq6 sq7 sq8 led_refused";
    assert_eq!(
        inverted(
            FrontEnd::Panel,
            "pb_reset pb_enter pb_up pb_down s",
            outputs
        ),
        ["pb_down", "pb_enter", "pb_reset", "pb_up", "s", "tied 1"]
    );
}

#[test]
fn the_matrix_sinks_its_rows_and_digits() {
    assert_eq!(
        inverted(
            FrontEnd::Matrix,
            "button_a button_b",
            "row red green segment digit"
        ),
        ["digit", "row", "tied 1"]
    );
}

/// What Icarus prints for this bench around the board's matrix.
fn simulate(board_file: &str, bench: &str) -> String {
    let workdir = Workdir::with(&[("board.toml", board_file), ("bench.v", bench)]);
    let board = board::find(workdir.path().join("board.toml")).unwrap();
    let wiring = board::wiring(&board, Some(FrontEnd::Matrix)).unwrap();
    workdir.write(
        "tttm.v",
        &board::design(&wiring, &Opponent::default())
            .unwrap()
            .verilog,
    );
    workdir.icarus(&["-g2012", "bench.v", "tttm.v"]).1
}

#[test]
fn a_fast_clock_is_divided_by_what_the_constraints_say() {
    let bench = "module bench; reg clk = 0; integer edges = 0; tttm_board dut (.clk(clk));
        always @(posedge dut.front_end.clk) edges = edges + 1;
        initial begin repeat (480) #1 clk = !clk; #1 $display(\"%0d edges\", edges); end endmodule";
    for (clock, edges) in [("48e6, divide = 2", 120), ("100e6", 60), ("125e6", 40)] {
        let printed = simulate(
            &format!("like = 'icestick'\nclock = {{ pin = 21, hz = {clock} }}"),
            bench,
        );
        assert!(
            printed.starts_with(&format!("{edges} edges")),
            "{clock}: {printed}"
        );
    }
}

#[test]
fn digits_with_pins_of_their_own_keep_what_the_scan_showed() {
    let bench = "module bench; reg clk = 0; wire [27:0] pins; reg [3:0] digit; reg [6:0] segments;
        tttm_board dut (.clk(clk), .segment(pins));
        task show(input [3:0] d, input [6:0] s); begin digit = d; segments = s; #1 clk = 1; #1 clk = 0; end endtask
        initial begin
            force dut.scanned_digit = digit; force dut.scanned_segments = segments;
            show(1, 7'h01); show(2, 7'h7f); show(8, 7'h40); show(2, 7'h08); show(0, 7'h55);
            $display(\"%b\", pins);
        end endmodule";
    // Active low, with the last digit's segment g first.
    let expected = ["0111111", "1111111", "1110111", "1111110"].concat();
    assert!(simulate("like = 'de10-lite'", bench).starts_with(&expected));
}
