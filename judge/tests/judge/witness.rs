//! The source is run in a simulator, and held to its circuit.

use tttm_import::simulation::Simulator;
use tttm_judge::submission::{Claim, Verdicts};

use super::{ON_RELEASE, ONE_HOT, check, edited, first_doubt};

fn check_edited((name, text): (&str, &str), edits: &[(&str, &str)]) -> Verdicts {
    check(&[(name, &edited(text, edits))])
}

/// The edit must fail `builds` at its own line, with these words.
fn assert_does_not_build(design: (&str, &str), edit: (&str, &str), words: &[&str]) {
    let verdicts = check_edited(design, &[edit]);
    let finding = verdicts.finding(Claim::Builds);
    let reason = finding.reason().unwrap_or_default();
    assert_eq!(finding.verdict(), Some(false), "{edit:?}: {reason}");
    let line = 1 + design.1[..design.1.find(edit.0).unwrap()]
        .matches('\n')
        .count();
    assert!(
        reason.contains(&format!("{}:{line}: ", design.0)),
        "{line}: {reason}"
    );
    assert!(words.iter().all(|it| reason.contains(it)), "{reason}");
}

#[test]
fn tools_an_incomplete_sensitivity_list_fails_with_its_cycle_pin_and_line() {
    let words = [
        "this sensitivity list lacks `",
        "on cycle ",
        "where its circuit has",
    ];
    assert_does_not_build(
        ONE_HOT,
        ("always_comb begin", "always @(beginner) begin"),
        &words,
    );
    assert_does_not_build(
        ON_RELEASE,
        ("process (wanted, rule)", "process (rule)"),
        &words,
    );
}

#[test]
fn tools_a_value_out_of_its_range_fails() {
    let edit = (
        "raised      : integer range 0 to 9",
        "raised      : integer range 0 to 2",
    );
    let verdicts = check_edited(ON_RELEASE, &[(edit.0, edit.1)]);
    let doubt = first_doubt(&verdicts);
    assert!(
        matches!(doubt, Some((Claim::Builds, it)) if it.contains("GHDL stops on cycle")),
        "{doubt:?}"
    );
}

#[test]
fn tools_an_x_or_a_z_on_a_pin_fails() {
    let lamps = "assign {led_q4, led_q3, led_q2, led_q1} = state[Q4:Q1];";
    for lamp in ["state[Q1] ? 1'b1 : 1'bx", "state[Q1] ? 1'bz : 1'b0"] {
        let new =
            format!("assign {{led_q4, led_q3, led_q2}} = state[Q4:Q2]; assign led_q1 = {lamp};");
        assert_does_not_build(ONE_HOT, (lamps, &new), &["an x or a z", "the pin `led_q1`"]);
    }
}

#[test]
fn tools_neither_chance_without_a_first_value_nor_an_unseen_x_is_a_fault() {
    let edits = [
        ("logic [3:0] reply;", "logic [3:0] reply, best; logic coin; always_ff @(posedge clk) coin <= !coin;
          always @* if (mine != 0 || theirs != 0) reply = best; else case (coin) 0: reply = 0; 1: reply = 8; endcase"),
        (".square(reply)", ".square(best)"),
        ("if (state[Q2]) user_first <= switches[0];", "if (state[Q1]) user_first <= 'x; if (state[Q2]) user_first <= switches[0];"),
    ];
    let verdicts = check_edited(ONE_HOT, &edits);
    assert_eq!(
        verdicts.finding(Claim::Contract).verdict(),
        Some(true),
        "{:?}",
        first_doubt(&verdicts)
    );
    assert_eq!(verdicts.simulator, Some(Simulator::Icarus));
    assert!(
        verdicts.notes.iter().all(|note| !note.contains("has x")),
        "{:?}",
        verdicts.notes
    );
}

/// Synthesis believes the pragma, and a simulator does not.
#[test]
fn tools_a_circuit_that_fails_where_its_source_passes_gets_no_verdict() {
    let old = "if (state[Q2]) user_first <= switches[0];";
    let new = "case (1'b1) /* synopsys parallel_case */
        !state[Q2]: ;
        1'b1: user_first <= switches[0];
        endcase";
    let verdicts = check_edited(
        ONE_HOT,
        &[
            (old, new),
            (
                "logic [1:0] reset_sync",
                "initial time_set <= 1;\nlogic [1:0] reset_sync",
            ),
        ],
    );
    assert_ne!(
        verdicts.passes(),
        Some(false),
        "{:?}",
        first_doubt(&verdicts)
    );
}

#[test]
fn tools_verilator_runs_what_icarus_cannot() {
    let clear = "for (int n = 0; n < 9; n++) board[n] <= 0;";
    let verdicts = check_edited(ONE_HOT, &[(clear, "board <= '{default: 0};")]);
    assert_eq!(
        (verdicts.passes(), verdicts.simulator),
        (Some(true), Some(Simulator::Verilator)),
        "{:?}",
        first_doubt(&verdicts)
    );
}
