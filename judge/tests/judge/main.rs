//! Users' own designs get the right verdicts.

mod area;
mod copies;
mod parts;
mod sources;
mod witness;

use std::time::Duration;

use tttm_hdl::{Minute, Opponent};
use tttm_judge::Part;
use tttm_judge::submission::{Claim, Effort, Options, Submission, Verdicts};
use tttm_sim::replay::replay;
use tttm_sim::{EngineKind, Keep};
use tttm_synth::Verilog;
use tttm_tools::testing::Workdir;

const ONE_HOT: (&str, &str) = ("one_hot.sv", include_str!("../designs/one_hot.sv"));
const ON_RELEASE: (&str, &str) = ("on_release.vhd", include_str!("../designs/on_release.vhd"));
const NO_HURRY: Duration = Duration::from_secs(3600);
const EFFORT: Effort = Effort {
    real_minute: true,
    area: false,
    time_limit: NO_HURRY,
};

fn minute(cycles: u64) -> Minute {
    Minute::from_cycles(cycles).unwrap()
}

fn options() -> Options {
    Options {
        time_limit: NO_HURRY,
        ..Options::default()
    }
}

fn read(workdir: &Workdir) -> Result<Submission, Box<Verdicts>> {
    Submission::read(&[workdir.path().into()], &options())
        .map_err(|error| Verdicts::of_unread(error).unwrap().into())
}

fn check(files: &[(&str, &str)]) -> Verdicts {
    read(&Workdir::with(files)).map_or_else(
        |unread| *unread,
        |design| design.check(EFFORT, &|_, _| (), |_| ()).unwrap(),
    )
}

fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.into(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

fn first_doubt(verdicts: &Verdicts) -> Option<(Claim, &str)> {
    Claim::ALL
        .into_iter()
        .find_map(|claim| Some((claim, verdicts.finding(claim).reason()?)))
}

fn claims(verdicts: &Verdicts) -> [Option<bool>; 4] {
    Claim::ALL.map(|claim| verdicts.finding(claim).verdict())
}

/// The parts that earn no points.
fn unearned(verdicts: &Verdicts) -> Vec<Part> {
    let is_unearned = |part: &Part| verdicts.earns(*part) != Some(true);
    Part::ALL.into_iter().filter(is_unearned).collect()
}

#[test]
fn tools_two_differently_built_designs_pass() {
    for (design, powers_up) in [(ONE_HOT, true), (ON_RELEASE, false)] {
        let verdicts = check(&[design]);
        assert_eq!(first_doubt(&verdicts), None);
        assert_eq!(
            (claims(&verdicts), unearned(&verdicts)),
            ([Some(true); 4], vec![])
        );
        assert_eq!(
            verdicts.notes.iter().all(|note| !note.contains("power up")),
            powers_up,
            "{:?}",
            verdicts.notes
        );
    }
}

#[test]
fn our_own_verilog_keeps_the_contract_however_well_it_plays() {
    for name in ["compact", "original", "pic"] {
        let opponent = Opponent::named(name).unwrap();
        let verdicts = check(&[(
            "tttm.v",
            Verilog::chip(&opponent, minute(6000)).unwrap().text(),
        )]);
        let is_expert = name == "compact";
        let wanted = [true, true, is_expert, is_expert].map(Some);
        assert_eq!(
            claims(&verdicts),
            wanted,
            "{opponent:?}: {:?}",
            first_doubt(&verdicts)
        );
        assert_eq!(verdicts.notes.len(), 1);
        assert!(verdicts.notes[0].contains("only 6000 cycles, so no real minute"));
        assert_eq!(verdicts.earns(Part::Modes), Some(true), "{opponent:?}");
    }
}

#[test]
fn other_right_ways_pass_too() {
    // A fixed minute, switches numbered upwards, and a corner chosen by a counter that never stops.
    let text = edited(
        ONE_HOT.1,
        &[
            ("#(\n    parameter int MINUTE = 90_000\n) (", "("),
            (
                "  localparam int CLEAR",
                "  localparam int MINUTE = 1000;\n  localparam int CLEAR",
            ),
            ("input logic [8:0] s,", "input logic [0:8] s,"),
            (
                "{s_early, s}",
                "{s_early, s[8], s[7], s[6], s[5], s[4], s[3], s[2], s[1], s[0]}",
            ),
            (
                "  logic [3:0] reply;",
                "  logic [3:0] reply;\n  logic [1:0] lot;\n  always_ff @(posedge clk) lot <= lot + 1;",
            ),
            (
                "board[reply] <=",
                "board[mine == 0 && theirs == 16 ? {lot[1] & lot[0], lot[1] & ~lot[0], ^lot, 1'b0} : reply] <=",
            ),
        ],
    );
    let verdicts = check(&[("tttm.sv", &text)]);
    assert_eq!(
        verdicts.passes(),
        Some(true),
        "{:?}",
        first_doubt(&verdicts)
    );
    assert_eq!(verdicts.finding(Claim::SameMoves).verdict(), Some(false));
    assert!(
        verdicts.notes[0].contains("measured as 1000 cycles"),
        "{:?}",
        verdicts.notes
    );
}

#[test]
fn a_design_that_reads_the_switches_after_the_release_passes_check_and_replay() {
    // It goes by the pins themselves, and not by its copy from a cycle ago.
    let text = edited(ON_RELEASE.1, &[("switches(", "s(")]);
    let workdir = Workdir::with(&[("tttm.vhd", &text)]);
    let Ok(submission) = read(&workdir) else {
        panic!("it does not build");
    };
    let verdicts = submission.check(EFFORT, &|_, _| (), |_| ()).unwrap();
    assert_eq!(first_doubt(&verdicts), None);
    let design = submission.design(minute(600)).unwrap();
    for (name, sitting) in tttm_testgames::builtin() {
        let engine = design.engine(EngineKind::Compiled, Keep::Pins).unwrap();
        let failure = replay(&design, engine, &sitting, &|_| ()).unwrap().failure;
        assert!(failure.is_none(), "{name}: {failure:?}");
    }
}
