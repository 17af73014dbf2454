//! Every Verilog file that can be emitted is clean under three tools.

use tttm_fpga::Board;
use tttm_fpga::tools::Tool;
use tttm_hdl::io::Clocking;
use tttm_hdl::{Minute, Opponent};
use tttm_synth::board;
use tttm_synth::{FrontEnd, Verilog};

use crate::{Desk, minute};

/// What each tool that objects has to say.
fn complaints(text: &str, top: &str) -> Vec<(Tool, String)> {
    let desk = Desk::with(&[("design.v", text)]);
    let script = format!(
        "hierarchy -check -top {top}; proc; flatten; check -assert; select -assert-none t:$*latch*"
    );
    let runs: [(_, &[_]); 3] = [
        (Tool::IVERILOG, &["-g2005", "-Wall", "-tnull"]),
        (Tool::VERILATOR, &["--lint-only", "-Wall", "--quiet-exit"]),
        (Tool::YOSYS, &["-q", "-p", &script]),
    ];
    let complaint = |(tool, args): (_, &[_])| {
        let (succeeded, printed) = desk.attempt(tool, &[args, &["design.v"]].concat());
        (!succeeded || printed.to_lowercase().contains("warning")).then_some((tool, printed))
    };
    runs.into_iter().filter_map(complaint).collect()
}

fn assert_clean(verilog: &Verilog) {
    let header: Vec<_> = verilog.text().lines().take(7).collect();
    if let Some((tool, printed)) = complaints(verilog.text(), verilog.top()).first() {
        panic!("{}\n{}: {printed}", header.join("\n"), tool.name());
    }
}

#[test]
fn the_core_is_clean_with_every_opponent() {
    for opponent in Opponent::all() {
        assert_clean(&Verilog::chip(&opponent, minute(720_000_000)).unwrap());
    }
}

#[test]
fn the_core_is_clean_with_the_shortest_and_the_longest_minute() {
    for cycles in [2, u32::MAX.into()] {
        assert_clean(&Verilog::chip(&Opponent::default(), minute(cycles)).unwrap());
    }
}

#[test]
fn every_front_end_is_clean_with_every_opponent() {
    let clocking = Clocking::new(12_000_000, Minute::at_clock_hz(12_000_000).unwrap()).unwrap();
    for front_end in FrontEnd::ALL {
        for opponent in Opponent::all() {
            let verilog = Verilog::front_end(front_end, &opponent, clocking).unwrap();
            assert_eq!(verilog.top(), format!("tttm_{front_end}"));
            assert_clean(&verilog);
        }
    }
}

#[test]
fn a_board_is_clean_with_every_optional_pin_and_with_none() {
    let full = board::find("ulx3s-12f").unwrap();
    let bare = Board::parse(
        "bare",
        crate::board_files::SMALL.as_bytes(),
        board::front_ends(),
    )
    .unwrap();
    for (board, front_end) in [(full, FrontEnd::Panel), (bare, FrontEnd::Matrix)] {
        let wiring = board::wiring(&board, Some(front_end)).unwrap();
        let design = board::design(&wiring, &Opponent::default()).unwrap();
        assert_eq!(complaints(&design.verilog, &design.top()), []);
    }
}

#[test]
fn the_waivers_do_not_hide_a_latch_or_a_wrong_width() {
    let verilog = Verilog::chip(&Opponent::default(), minute(300)).unwrap();
    let objectors = |new: &str| -> Vec<_> {
        let line = regex::Regex::new(r"(?m)^ +time_set = (.*);$").unwrap();
        let broken = line.replace(verilog.text(), new);
        let complaints = complaints(&broken, "tttm");
        complaints.iter().map(|(tool, _)| tool.name()).collect()
    };
    assert_eq!(
        objectors("if (pb_up) time_set = $1;"),
        ["verilator", "yosys"]
    );
    assert_eq!(objectors("time_set = $1 ^ s;"), ["verilator"]);
    assert!(objectors("time_set = $1 ^ s[12:9];").contains(&"iverilog"));
}

#[test]
fn the_core_has_exactly_the_ports_of_the_contract() {
    let verilog = Verilog::chip(&Opponent::default(), minute(300)).unwrap();
    let (_, rest) = verilog.text().split_once("module tttm (\n").unwrap();
    let (ports, _) = rest.split_once("\n);").unwrap();
    let ports = ports
        .replace("input wire", "in")
        .replace("output reg", "out");
    let squares: Vec<_> = (0..9).map(|n| format!("out [1:0] sq{n}")).collect();
    let expected = "in clk, in pb_reset, in pb_enter, in pb_up, in pb_down, in [8:0] s, \
        out led_q1, out led_q2, out led_q3, out led_q4, out led_your_turn, out led_i_won, \
        out led_you_won, out led_game_drawn, out [3:0] time_set, out [3:0] time_left";
    assert_eq!(
        ports.split_whitespace().collect::<Vec<_>>().join(" "),
        format!("{expected}, {}", squares.join(", "))
    );
}
