//! What `tttm lab` hands out: the skeletons, and the testbench in both languages.

use std::time::Duration;

use tttm_hdl::{Minute, Opponent};
use tttm_judge::lab::{Block, Lab, Language};
use tttm_judge::rubric::Rubric;
use tttm_judge::submission::{Effort, Options, Submission};
use tttm_sim::replay::replay;
use tttm_sim::{EngineKind, Keep};
use tttm_synth::Verilog;
use tttm_synth::testbench::Testbench;
use tttm_testgames::{Expect, Pattern, Sitting, Turn};
use tttm_tools::Tool;
use tttm_tools::testing::Workdir;
use tttm_waveform::Files;

const ON_RELEASE: &str = include_str!("designs/on_release.vhd");

/// Between them they have every key, and some fail.
const GAMES: &[&str] = &[
    "[[game]]\nturns = [{ user = 0, hold = 100, board = ['O../.../...', 'X../.O./???'] },\
     { user = 4, refused = true, unchanged = ['board', 'lamp', 'time_set', 'time_left'] },\
     { press = 'enter', switches = [8], machine = 1, red_marks = 2, green_marks = [1, 2] },\
     { press = 'reset', lamp = 'q1', time_left = 0 }]\n[[game]]\nturns = [{ user = 4 }]",
    "minutes = 2\nsteps = [{ pins = ['pb_reset', 'pb_enter'], cycles = 5 },\
     { pins = ['pb_enter'], cycles = 40 }, { pins = [], cycles = 16, lamp = 'q1' },\
     { pins = ['pb_enter'], cycles = 4 }, { until = { lamp = 'q2' }, cycles = 16 },\
     { press = 'enter', switches = [0] }, { press = 'up' }, { press = 'up' }, { press = 'up' },\
     { press = 'up', hold = 1, time_set = [4, 5] }]\n\
     [[game]]\nturns = [{ switches = [0, 1], refused = true }]",
    "minutes = 3\nminute_cycles = 1200\n[[game]]\nresult = 'machine'\n\
     turns = [{ until = { time_left = 2 }, wait = 1, cycles = 16 },\
     { pins = [], cycles = 1199, always = { time_left = 2, unchanged = ['marks'] } },\
     { pins = [], time_left = 1 }, { wait = 1 }, { press = 'reset' }]",
    "first = 'machine'\nsymbol = 'green'\n[[game]]\nresult = 'machine'\n\
     turns = [{ cycles = 7, machine = 4 }, { cycles = 700 }]\n\
     [[game]]\nturns = [{ machine = 4 }, { cycles = 570 }, { user = 0, hold = 30 }]",
    "[[game]]\nturns = [{ user = 0, always = { unchanged = ['board'] } }]",
    "[[game]]\nturns = [{ user = 0, machine = 8 }]",
    "[[game]]\nturns = [{ user = 0, refused = true }]",
    "[[game]]\nturns = [{ user = 0, given = { red_marks = 1 } }, { user = 8 }]",
    "[[game]]\nresult = 'draw'\nturns = [{ wait = 1 }, { press = 'reset' }]",
    "[[game]]\nturns = [{ user = 0 }]\n[[game]]\nturns = [{ user = 0 }]",
    "[[game]]\nturns = [{ wait = 1 }, { user = 0 }]",
    "[[game]]\nturns = [{ until = { lamp = 'i-won' }, cycles = 9 }]",
    "[[game]]\nturns = [{ user = 0, board = ['O../.../...', '???/.X./???'] }]",
    "title = \"a\\n`x \\\"@ROWS@\\\\ é\"\nsteps = [{ press = 'enter', unchanged = ['lamp'] }]",
];

fn minute(cycles: u64) -> Minute {
    Minute::from_cycles(cycles).unwrap()
}

fn options() -> Options {
    Options {
        time_limit: Duration::from_secs(3600),
        ..Options::default()
    }
}

/// The games, each with a last turn that fails, so that a bench must say which cycle it is on.
fn sittings(texts: &[&str]) -> Vec<(&'static str, Sitting)> {
    let sitting = |text: &&str| {
        let (mut sitting, mut last) = (Sitting::parse(text.as_bytes()).unwrap(), Turn::default());
        last.expect.push(Expect::TimeSet(vec![0]));
        let turns = sitting.games.last_mut().map(|game| &mut game.turns);
        turns.unwrap_or(&mut sitting.steps).push(last);
        ("a \"%d\\", sitting)
    };
    texts.iter().map(sitting).collect()
}

fn ghdl(design: &str, bench: &str, standard: &str) -> (bool, String) {
    let folder = Workdir::with(&[("tttm.vhd", design), ("tb.vhd", bench)]);
    folder.run(Tool::GHDL, &["-a", standard, "tttm.vhd", "tb.vhd"]);
    folder.attempt(Tool::GHDL, &["--elab-run", standard, "tttm_tb"])
}

/// Each game must fail on the same cycle as in a replay, and at its last turn only if it does there.
fn assert_agrees(printed: &str, games: &[(&str, Sitting)], file: (&str, &str)) {
    let folder = Workdir::with(&[file]);
    let read = Submission::read(&[folder.path().into()], &options()).unwrap();
    let designs = [600, 1200].map(|cycles| read.design(minute(cycles)).unwrap());
    let faults = Vec::from_iter(printed.split("FAIL  ").skip(1));
    assert_eq!(faults.len(), games.len(), "{printed}");
    for ((_, sitting), fault) in games.iter().zip(faults) {
        let design = &designs[usize::from(sitting.minute_cycles == Some(1200))];
        let engine = design.engine(EngineKind::Compiled, Keep::Pins).unwrap();
        let unmet = replay(design, engine, sitting, &|_| ())
            .unwrap()
            .failure
            .unwrap();
        assert!(
            fault.contains(&format!("cycle {}\n", unmet.cycle)),
            "{fault}{unmet:?}"
        );
        let is_last = |text: &str| text.contains("time_set is 0");
        assert_eq!(is_last(fault), is_last(&unmet.expected), "{fault}{unmet:?}");
    }
}

#[test]
fn tools_the_vhdl_bench_gives_each_game_the_result_of_a_replay() {
    let games = sittings(GAMES);
    let bench = Testbench::of(&games, minute(600)).unwrap().vhdl().unwrap();
    let (passed, printed) = ghdl(ON_RELEASE, &bench, "--std=08");
    assert!(!passed);
    assert_agrees(&printed, &games, ("tttm.vhd", ON_RELEASE));
}

#[test]
fn tools_the_verilog_bench_gives_each_game_the_result_of_a_replay() {
    let games = sittings(GAMES);
    let bench = Testbench::of(&games, minute(600)).unwrap().verilog();
    let ours = Verilog::chip(&Opponent::default(), minute(600)).unwrap();
    let folder = Workdir::with(&[("tttm.v", ours.text()), ("tb.v", &bench)]);
    let (passed, printed) = folder.icarus(&["tb.v", "tttm.v"]);
    assert!(!passed);
    assert_agrees(&printed, &games, ("tttm.v", ours.text()));
}

#[test]
fn the_bench_plays_for_two_people() {
    let game = "opponent = 'human'\n[[game]]\nresult = 'user'\nturns = [{ user = 0, machine = 4 },\
                { user = 1 }, { machine = 8 }, { user = 3 }, { wait = 1 }]";
    let wrong = game.replace("machine = 8", "user = 8");
    let spared = wrong.replace("user = 1", "user = 1, given = { lamp = 'q1' }");
    let games =
        [game, &spared, &wrong].map(|text| ("two", Sitting::parse(text.as_bytes()).unwrap()));
    let bench = Testbench::of(&games, minute(600)).unwrap().verilog();
    let ours = Verilog::chip(&Opponent::named("human").unwrap(), minute(600)).unwrap();
    let folder = Workdir::with(&[("tttm.v", ours.text()), ("tb.v", &bench)]);
    let (_, printed) = folder.icarus(&["tb.v", "tttm.v"]);
    assert!(
        printed.starts_with("ok    two\nok    two\nFAIL  two, game 1, turn 3"),
        "{printed}"
    );
}

#[test]
fn tools_the_vhdl_lab_passes_a_right_chip_and_fails_others() {
    let files = Lab::of_chip(Language::Vhdl, &Rubric::default()).files;
    let (skeleton, bench) = (&files[1].1, &files[2].1);
    let (passed, printed) = ghdl(ON_RELEASE, bench, "--std=08");
    assert!(
        passed && printed.ends_with("PASS: all 18 games\n"),
        "{printed}"
    );
    let undriven = skeleton.replace("led_q1 <= '0';", "");
    for (design, fault) in [(skeleton, "led_q1 is lit"), (&undriven, "no U, X or Z")] {
        let (passed, printed) = ghdl(design, bench, "--std=93");
        assert!(!passed && printed.contains("FAIL: 18 of 18"), "{printed}");
        assert!(printed.contains(&format!("expected  {fault}")), "{printed}");
    }
}

#[test]
fn tools_every_systemverilog_skeleton_is_read_by_yosys_and_icarus() {
    let blocks =
        Block::ALL.map(|block| Lab::of_block(block, Language::SystemVerilog, &Rubric::default()));
    for lab in blocks
        .into_iter()
        .chain([Lab::of_chip(Language::SystemVerilog, &Rubric::default())])
    {
        let (name, text) = &lab.files[1];
        assert!(name.ends_with(".sv") && text.contains("output logic"));
        let folder = Workdir::with(&[(name, text)]);
        folder.run(Tool::YOSYS, &["-q", "-p", "proc; check -assert", name]);
        folder.run(Tool::IVERILOG, &["-g2012", "-tnull", name]);
    }
}

#[test]
fn a_blocks_mismatch_has_its_board_and_a_waveform() {
    let block = Block::FinishedChecker;
    let (name, skeleton) =
        &Lab::of_block(block, Language::SystemVerilog, &Rubric::default()).files[1];
    let rows_only =
        "logic top_row; assign top_row = &red[2:0]; assign game_finished = check & top_row;";
    let folder = Workdir::with(&[(
        name,
        &skeleton.replace("assign game_finished = '0;", rows_only),
    )]);
    let options = Options {
        block: Some(block),
        ..options()
    };
    let effort = Effort {
        real_minute: true,
        area: false,
        time_limit: options.time_limit,
    };
    let chip = Submission::read(&[folder.path().into()], &options).unwrap();
    let mismatch = chip
        .check(effort, &|_, _| (), |_| ())
        .unwrap()
        .mismatch
        .unwrap();
    assert!(
        mismatch
            .sentence
            .ends_with("game_finished is 0, and should be 1")
    );
    let board = Pattern::exactly(|square| mismatch.board.unwrap()[square.index()]);
    assert_eq!(board.to_string(), "XX./OOO/...");

    let files = Files::at(&folder.path().join("block.vcd"));
    mismatch.write_waveform(&files).unwrap();
    let vcd = std::fs::read_to_string(&files.vcd).unwrap();
    assert!(vcd.contains(" top_row ") && vcd.contains("111000 "));
}
