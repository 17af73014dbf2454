//! `tttm w8y run`, `list` and `verilog`

use serde_json::json;

use crate::Workdir;

#[test]
fn a_run_gives_the_pins_and_says_how_it_ended() {
    let workdir = Workdir::new();
    let run = |args: &str, status| {
        let args = format!("w8y run --json {args}");
        workdir.run(&args.split(' ').collect::<Vec<_>>(), status)
    };
    let ran = run("gcd --press 1", 0);
    let due = json!({
        "digits": "0021", "leds": "15", "cycles": 184, "ended": "halted",
        "unused_presses": 1, "stack": ["000", "015"],
    });
    assert_eq!(ran.json(), due);
    assert!(ran.err.contains("1 of the presses not made"));

    // A file comes before the built-in program of its name.
    workdir.write("gcd", ": MAIN AB LD! 7 DISPLAY BEGIN AGAIN ;");
    let report = run("gcd --max-cycles 1000", 3).json();
    assert_eq!([&report["digits"], &report["leds"]], ["--07", "AB"]);
    assert_eq!(report["cycles"], 1000);

    let report = run("counter --press 4,2,3", 0).json();
    assert_eq!([&report["digits"], &report["ended"]], ["0303", "waiting"]);
}

#[test]
fn a_loop_that_never_repeats_gets_its_press_and_one_that_ends_is_seen_out() {
    let workdir = Workdir::new();
    let run = |source: &str, more: &[&str], status| {
        workdir.write("my.whyp", format!(": MAIN {source} ;"));
        let report = (workdir.run(
            &[&["w8y", "run", "my.whyp", "--json"], more].concat(),
            status,
        ))
        .json();
        ["digits", "ended"].map(|key| report[key].as_str().unwrap().to_owned())
    };
    let stopwatch = "0 BEGIN 1+ FFF MS ?BTN UNTIL GETBTN DUP DISPLAY";
    assert_eq!(run(stopwatch, &["--press", "2"], 0), ["0202", "halted"]);
    assert_eq!(run(stopwatch, &[], 0), ["0000", "waiting"]);
    let busy = "8 FOR 0 FOR RAND ?BTN + DROP NEXT NEXT 1 2 DISPLAY";
    assert_eq!(run(busy, &[], 0), ["0102", "halted"]);
    let early = run("1 2 DISPLAY", &["--max-cycles", "3"], 3);
    assert_eq!(early, ["0000", "running"]);
}

#[test]
fn a_stack_error_names_the_word_and_opens_the_waveform() {
    let workdir = Workdir::new();
    workdir.write("my.whyp", ": $end drop\n  Swap ;\n: MAIN 1 2 LD! $end ;");
    let ran = workdir.run(&["w8y", "run", "my.whyp", "--json", "--vcd", "my.vcd"], 1);
    assert_eq!([&ran.json()["digits"], &ran.json()["leds"]], ["Err2", "02"]);
    let cause = "my.whyp:2:3: data stack underflow (Err2) at `Swap` in `$end`, on line 2";
    assert!(ran.err.contains(cause) && ran.json()["error"] == cause);

    let mut wave = wellen::simple::read(workdir.path("my.vcd")).unwrap();
    let mut values = |path: &str| {
        let all = wave.hierarchy();
        let var = all.all_vars().find(|&it| all[it].full_name(all) == path);
        let signal = all[var.expect(path)].signal_ref();
        wave.load_signals(&[signal]);
        let changes = wave.get_signal(signal).unwrap().iter_changes();
        Vec::from_iter(changes.map(|(_, value)| value.to_string())).join(" ")
    };
    assert_eq!(values("w8y.derived.word"), "(start) 1 2 LD! $end drop Swap");
    assert_eq!(values("w8y.derived.definition"), "(start) MAIN $end");
    assert!(values("w8y.cpu.ir.op").ends_with("Light Call Nop Drop Swap"));
    assert!(values("w8y.derived.digits").ends_with(" Err2"));
    assert!(workdir.read("my.gtkw").contains("[markername] AErr2"));
}

#[test]
fn the_slides_blocks_are_in_the_verilog_and_the_waveform() {
    let workdir = Workdir::new();
    workdir.run(&["w8y", "verilog", "-o", "w8y.v", "--clock-hz", "25MHz"], 0);
    workdir.run(&["w8y", "run", "--vcd", "w8y.vcd", "--standard-vcd"], 0);
    crate::wave::assert_standard(&workdir.path("w8y.vcd"));
    let (verilog, vcd) = (workdir.read("w8y.v"), workdir.read("w8y.vcd"));
    assert!(verilog.contains("Slot:    25000 clock cycles") && verilog.contains("module w8y ("));
    let blocks = "DataStack_ALU ReturnStack PC ROM IR control Ram rand_cnt BTNchk BCDreg \
                  step_display LDreg";
    for block in blocks.to_lowercase().split(' ') {
        assert!(verilog.contains(&format!(" {block} (")), "{block}");
        assert!(vcd.contains(&format!("module {block} $end")), "{block}");
    }
}

#[test]
fn bad_input_is_refused_and_loses_nothing() {
    let workdir = Workdir::new();
    workdir.write("bad.whyp", ": MAIN\n  1 IF ;");
    workdir.write("good.whyp", ": MAIN ;");
    workdir.write("good.4th", ": MAIN ;");
    workdir.write("huge.whyp", " ".repeat(2 << 20));
    for (args, cause) in [
        ("list bad.whyp", "bad.whyp:2:5: unmatched `IF`"),
        ("verilog bad.whyp -o out.v", "bad.whyp:2:5: unmatched `IF`"),
        ("run bad.whyp --vcd out.vcd", "bad.whyp:2:5: unmatched `IF`"),
        ("run huge.whyp", "limit of 1 MiB"),
        ("run lost.whyp", "lost.whyp: "),
        ("run poker", "built-in programs: blackjack, "),
        ("run --press 4,5", "a button from 1 to 4"),
        ("verilog --slot-cycles 0", "a number from 1 to"),
        ("run --vcd good.whyp", "choose another"),
        ("verilog good.4th -o good.4th", "also the input"),
        ("run good.4th --vcd ./good.4th", "also the input"),
    ] {
        let args: Vec<_> = ["w8y"].into_iter().chain(args.split(' ')).collect();
        let ran = workdir.run(&args, 2);
        assert!(ran.err.contains(cause), "{ran:?}");
    }
    let files = ["bad.whyp", "good.4th", "good.whyp", "huge.whyp"];
    assert_eq!(workdir.list("."), files);
    assert_eq!(workdir.read("good.whyp"), ": MAIN ;");
}
