//! A fault costs its own part and no other, and its saved game shows it.

use std::sync::LazyLock;

use tttm_hdl::Opponent;
use tttm_judge::Part::{self, *};
use tttm_judge::lab::{Block, Lab, Language};
use tttm_judge::rubric::{Rubric, score};
use tttm_judge::submission::{Finding, Options, Submission, Verdicts};
use tttm_sim::replay::{Report, replay};
use tttm_sim::{Design, EngineKind, Keep};
use tttm_testgames::Sitting;
use tttm_tools::testing::Workdir;

use super::{EFFORT, ON_RELEASE, ONE_HOT, check, claims, edited, minute, options, read, unearned};

type Edit<'a> = (&'a str, &'a str);

const NO_CLOCK: [Edit; 2] = [
    ("state[TURN] && timer == 0;", "0;"),
    ("time_left <= time_set;", ""),
];
const ONLY_EXPERT: Edit = (".beginner, .square", ".beginner(1'b0), .square");

fn played(design: &Design, sitting: &Sitting) -> Report {
    let engine = design.engine(EngineKind::Compiled, Keep::Pins).unwrap();
    replay(design, engine, sitting, &|_| ()).unwrap()
}

/// Exactly the parts `lost` must earn nothing, the first of them with these words. Each saved game
/// must fail the design at its last step, and pass the mended design and our chip.
fn assert_loses(
    (name, text): (&str, &str),
    edits: &[Edit],
    lost: &[Part],
    words: &str,
) -> Verdicts {
    static MENDED: LazyLock<[Submission; 2]> = LazyLock::new(|| {
        [ONE_HOT, ON_RELEASE].map(|design| read(&Workdir::with(&[design])).ok().unwrap())
    });
    let verdicts = check(&[(name, &edited(text, edits))]);
    let reasons = verdicts.findings.each_ref().map(Finding::reason);
    assert_eq!(unearned(&verdicts), lost, "{edits:?}: {reasons:#?}");
    assert_eq!(verdicts.part(lost[0]).verdict(), Some(false), "{edits:?}");
    assert!(
        reasons[lost[0] as usize].unwrap().contains(words),
        "{reasons:#?}"
    );
    assert!(
        score(&Rubric::default().marks(&verdicts)).is_some(),
        "{reasons:#?}"
    );

    for &part in lost {
        let Finding::Disproved(failure, specimen) = verdicts.part(part) else {
            continue;
        };
        let saved = failure.sitting.to_toml();
        let sitting = Sitting::parse(saved.as_bytes()).unwrap();
        let unmet = played(&specimen.design, &sitting).failure.expect(&saved);
        assert_eq!(unmet.turn, Some(sitting.steps.len()), "{saved}");

        let minute = minute(sitting.minute_cycles.unwrap().into());
        let mended = MENDED[usize::from(name == ON_RELEASE.0)]
            .design(minute)
            .unwrap();
        for right in [mended, Design::chip(&Opponent::default(), minute)] {
            let unmet = played(&right, &sitting).failure;
            assert!(unmet.is_none(), "{saved}{unmet:?}");
        }
    }
    verdicts
}

#[test]
fn a_fault_in_the_buttons_or_the_game_costs_one_part() {
    for (edit, lost, words) in [
        (("time_set < 9", "time_set < 10"), Questions, "stops at 9"),
        (
            ("state[Q3] && up &&", "(state[Q3] || state[TURN]) && up &&"),
            Questions,
            "Only UP and DOWN at question 3",
        ),
        (
            ("seen[9] && (seen[8:0] & picked) == 0", "seen[9]"),
            Moves,
            "is refused unless",
        ),
        (("&x[2:0] || ", ""), Results, "completed a line"),
        (
            ("if (reset_sync[1])", "if (reset_sync[1] && !state[DRAWN])"),
            Reset,
            "RESET",
        ),
    ] {
        let verdicts = assert_loses(ONE_HOT, &[edit], &[lost], words);
        assert_eq!(claims(&verdicts), [true, false, true, true].map(Some));
    }
}

#[test]
fn a_fault_in_the_clock_costs_only_the_clock() {
    let long = [("timer - 1 : MINUTE - 1", "timer - 1 : MINUTE")];
    let words = "every 600 cycles exactly, but this minute took 601 or more";
    let verdicts = assert_loses(ONE_HOT, &long, &[Clock], words);
    assert!(verdicts.notes[0].contains("set MINUTE to 600"));
    for (edits, words) in [
        (&NO_CLOCK[..], "Each turn starts with time_left"),
        (
            &[("[$clog2(MINUTE)-1:0] timer", "[15:0] timer")],
            "90000 cycles",
        ),
        (
            &[("else if (state[TURN] && enter", "if (state[TURN] && enter")],
            "forfeit",
        ),
        (
            &[("state[TURN] && timer != 0 ?", "timer != 0 ?")],
            "time_left",
        ),
    ] {
        assert_loses(ONE_HOT, edits, &[Clock], words);
    }
    let held = [("              armed <= '0';\n", "")];
    assert_loses(ON_RELEASE, &held, &[Clock], "held over the forfeit");
}

#[test]
fn every_cycle_of_a_real_minute_is_seen() {
    let real = ("90_000", "720_000_000");
    let blink = (
        "= state[Q4:Q1];",
        "= state[Q4:Q1] | 4'(32'(timer) == 123_456_789);",
    );
    assert_loses(ONE_HOT, &[real, blink], &[Clock], "No two lamps");
    let fixed = ("parameter int MINUTE", "parameter int TICKS");
    let stuck = [fixed, NO_CLOCK[0], ("MINUTE", "TICKS")];
    let verdicts = check(&[(ONE_HOT.0, &edited(ONE_HOT.1, &stuck))]);
    assert_eq!(unearned(&verdicts), [Clock]);
    assert!(
        verdicts
            .part(Clock)
            .reason()
            .unwrap()
            .contains("never moves")
    );
}

#[test]
fn what_happens_only_after_seconds_at_a_question_or_a_result_is_seen() {
    let counter = (
        "  logic [3:0] reply;",
        "  logic [3:0] reply; logic [30:0] age = 0; always_ff @(posedge clk) age <= age + 1;",
    );
    let gives_up = (
        "if (reset_sync[1])",
        "if (reset_sync[1] || state[Q2] && &age)",
    );
    let blinks = (
        "= state[DRAWN:TURN];",
        "= state[DRAWN:TURN] & ~{age[23], 3'b0};",
    );
    let edits = [counter, gives_up, blinks];
    assert_loses(ONE_HOT, &edits, &[Questions, Results], "led_q2 stays lit");
    let repeats = (
        "up_sync[2:1] == 2'b01",
        "up_sync[1] && (!up_sync[2] || &age[22:0])",
    );
    assert_loses(
        ONE_HOT,
        &[counter, repeats],
        &[Questions],
        "adds one minute",
    );
}

#[test]
fn the_strategy_and_the_modes_are_told_apart() {
    let unguarded = (
        "assign forks = a",
        "assign forks = 0; wire [8:0] unused = a",
    );
    let late = [
        (
            "logic [1:0] colour, wins,",
            "logic [2:0] wins; logic [1:0] colour,",
        ),
        ("wins == 3", "wins == 4"),
        ("4'b0}", "5'b0}"),
    ];
    for (edits, lost, words, contract) in [
        (
            &[unguarded][..],
            &[Unbeatable, SameMoves][..],
            "never win",
            true,
        ),
        (
            &[("if (wanted[6]) wanted[2] = 0;", "")],
            &[SameMoves],
            "takes square 6",
            true,
        ),
        (&[ONLY_EXPERT], &[Modes, SameMoves], "lost none", false),
        (
            &[ONLY_EXPERT, unguarded],
            &[Modes, Unbeatable, SameMoves],
            "the same moves",
            true,
        ),
        (
            &late,
            &[Modes, SameMoves],
            "cannot be beaten in game 1",
            true,
        ),
        (
            &[(
                "state[I_WON] && !beginner",
                "state[I_WON] && !beginner && time_left != 0",
            )],
            &[Modes, SameMoves],
            "A forfeit counts",
            true,
        ),
        (
            &[("wins <= wins + 1;", "wins <= wins + 1; else wins <= 0;")],
            &[Modes, SameMoves],
            "may come between",
            true,
        ),
        (
            &[("wins == 3", "wins == 2")],
            &[Modes, Unbeatable, SameMoves],
            "plays as a beginner",
            true,
        ),
    ] {
        let verdicts = assert_loses(ONE_HOT, edits, lost, words);
        assert_eq!(claims(&verdicts)[1], Some(contract), "{edits:?}");
    }
}

#[test]
fn one_run_shows_a_fault_of_each_part() {
    let edits = [
        ("time_set < 9", "time_set < 10"),
        ("seen[9] && (seen[8:0] & picked) == 0", "seen[9]"),
        ("&x[2:0] || ", ""),
        ("if (reset_sync[1])", "if (reset_sync[1] && !state[DRAWN])"),
        NO_CLOCK[0],
        ONLY_EXPERT,
    ];
    let lost = [&Part::CONTRACT[..], &[SameMoves]].concat();
    let verdicts = assert_loses(ONE_HOT, &edits, &lost, "stops at 9");
    assert!(
        lost.iter()
            .all(|part| verdicts.part(*part).reason().is_some())
    );
}

#[test]
fn a_part_earns_nothing_until_its_trials_are_reached() {
    let held = ("enter_sync[2:1] == 2'b01", "enter_sync[1]");
    assert_loses(ONE_HOT, &[held], &Part::ALL[1..], "ENTER at question 1");
    let no_game = ("state <= 1 << CLEAR;", "state <= 1 << Q4;");
    assert_loses(ONE_HOT, &[no_game], &Part::ALL[2..], "ENTER starts a game");
    // It cannot be beaten, since it will not take the square that would beat it.
    let deaf = ("switches[n] && board", "n != 8 && switches[n] && board");
    assert_loses(
        ONE_HOT,
        &[deaf],
        &[Moves, Unbeatable, SameMoves],
        "square 8 is empty",
    );
}

#[test]
fn every_skeleton_scores_builds_alone() {
    let rubric = Rubric::default();
    let languages = [Language::Verilog, Language::Vhdl].into_iter().cycle();
    for (block, language) in Block::ALL
        .map(Some)
        .into_iter()
        .chain([None])
        .zip(languages)
    {
        let lab = match block {
            Some(block) => Lab::of_block(block, language, &rubric),
            None => Lab::of_chip(language, &rubric),
        };
        let (name, skeleton) = &lab.files[1];
        let workdir = Workdir::with(&[(name, skeleton)]);
        let design = Submission::read(&[workdir.path().into()], &Options { block, ..options() });
        let design = design.unwrap();
        let verdicts = design.check(EFFORT, &|_, _| (), |_| ()).unwrap();
        assert_eq!(claims(&verdicts)[..2], [Some(true), Some(false)], "{name}");
        let marks = block
            .into_iter()
            .fold(rubric.clone(), Rubric::of_block)
            .marks(&verdicts);
        let earned = Vec::from_iter(marks.iter().map(|mark| mark.is_earned));
        assert_eq!(earned[0], Some(true), "{name}");
        assert!(
            earned[1..].iter().all(|it| *it == Some(false)),
            "{name}: {marks:?}"
        );
        assert!(design.fingerprint().is_none(), "{name}");
    }
}
