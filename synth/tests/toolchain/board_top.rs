//! The board's top module takes each pin to its own signal, with its own polarity.

use tttm_hdl::Opponent;
use tttm_synth::FrontEnd;
use tttm_synth::board;

use crate::Desk;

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
    let desk = Desk::with(&[("tttm.v", &design.verilog), ("bench.v", &bench)]);
    let (_, printed) = desk.icarus(&["bench.v", "tttm.v"]);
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
