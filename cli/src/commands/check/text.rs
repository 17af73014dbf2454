//! The verdicts, for a person to read.

use ratatui::text::Span;
use tttm_judge::Part;
use tttm_judge::rubric::{earned, rounded};
use tttm_judge::submission::{Claim, Finding, Verdicts};
use tttm_synth::area::CORE_LUT4;

use super::marked::{Marked, Scene};
use crate::board;
use crate::output::{BAD, FAINT, GOOD, STRONG, harmless};

/// In a class's table, a name that takes more columns than this has a line to itself.
const WIDEST_NAME: usize = 60;

fn verdict(claim: Claim, finding: &Finding, width: usize) -> String {
    let (style, word) = match (finding, finding.verdict()) {
        (_, Some(true)) => (GOOD, "yes"),
        (_, Some(false)) if claim == Claim::SameMoves => (STRONG, "no"),
        (_, Some(false)) => (BAD, "NO"),
        (Finding::Unknown(_), _) => (STRONG, "unknown"),
        _ => (FAINT, "-"),
    };
    format!("{style}{word:width$}{style:#}")
}

pub fn show_verdicts(verdicts: &Verdicts) {
    for claim in Claim::ALL {
        say!(
            "{:12}{}",
            claim.name(),
            verdict(claim, verdicts.finding(claim), 0)
        );
    }
    match verdicts.simulator {
        Some(it) if it.is_event_driven() => say!("{:12}simulated by {}", "source", it.name()),
        Some(it) => say!(
            "{:12}simulated by {}, which ignores sensitivity lists and has no x",
            "source",
            it.name()
        ),
        None if verdicts.finding(Claim::Builds).verdict() == Some(true) => {
            say!(
                "{:12}not simulated: no simulator that can run it is installed, and one may find more faults",
                "source"
            )
        }
        None => {}
    }
}

/// What follows the verdicts.
pub fn show_details(marked: &Marked) {
    let verdicts = &marked.verdicts;
    if let Some(lut4) = verdicts.lut4 {
        say!("{:12}{lut4} (ours takes about {CORE_LUT4})", "LUT4s");
    }
    if !marked.same_as.is_empty() {
        say!("{:12}{}", "same as", harmless(marked.same_as.join(", ")));
    }
    match marked.score() {
        Some(score) => say!("{:12}{score} of 100", "score"),
        None => say!(
            "{:12}unknown, but at least {}",
            "score",
            earned(&marked.marks)
        ),
    }
    for mark in &marked.marks {
        let (name, worth) = (mark.item.name(), rounded(mark.worth));
        let (style, got) = match mark.is_earned {
            Some(true) => (GOOD, worth.to_string()),
            Some(false) => (BAD, "0".into()),
            None => (STRONG, "?".into()),
        };
        let state = marked
            .state(mark)
            .map(|it| format!("  {FAINT}{it}{FAINT:#}"));
        say!(
            "  {name:10} {style}{got:>2}{style:#} of {worth}{}",
            state.unwrap_or_default()
        );
    }
    for note in &verdicts.notes {
        say!("note: {}", harmless(note));
    }
    for part in marked.parts_to_explain() {
        say!(
            "\n{STRONG}{}:{STRONG:#} {}",
            part.name(),
            explanation(marked, part)
        );
        let saved = &marked.saved[part as usize];
        for (label, path) in [("test game", &saved.game), ("waveform", &saved.waveform)] {
            path.iter()
                .for_each(|path| say!("      {label}: {}", harmless(path.display())));
        }
    }
    if let Some(path) = &marked.case_waveform {
        say!("      the block's waveform: {}", harmless(path.display()));
    }
}

/// Why a part does not hold, and the steps that show it.
pub fn explanation(marked: &Marked, part: Part) -> String {
    let mut text = harmless(marked.verdicts.part(part).reason().unwrap_or_default());
    let (scenes, mut was_drawn) = (marked.scenes(part), true);
    for Scene { board, lines } in &scenes {
        text += if was_drawn || board.is_some() {
            "\n\n"
        } else {
            "\n"
        };
        text += &match board {
            Some(marks) => board::beside(|square| marks[square.index()], lines),
            None => format!("{:14}{}", "", lines.join(": ")),
        };
        was_drawn = board.is_some();
    }
    text + if scenes.is_empty() { "" } else { "\n" }
}

pub fn show_class(marked: &[Marked]) {
    let columns = |one: &Marked| Span::raw(harmless(&one.name)).width();
    let fitting = marked.iter().map(columns).filter(|it| *it <= WIDEST_NAME);
    let width = fitting.max().unwrap_or(0);
    let heads = Claim::ALL
        .map(|claim| format!("{:12}", claim.name()))
        .concat();
    say!("{STRONG}{:width$}  {}{STRONG:#}", "", heads + "score");
    for one in marked {
        let cells = Claim::ALL
            .map(|claim| verdict(claim, one.verdicts.finding(claim), 12))
            .concat();
        let gap = match width.checked_sub(columns(one)) {
            Some(spare) => " ".repeat(spare),
            None => format!("\n{:width$}", ""),
        };
        let (name, reason) = (harmless(&one.name), harmless(one.reason()));
        let score = one.score().map_or("?".into(), |score| score.to_string());
        say!(
            "{}",
            format!("{name}{gap}  {cells}{score:7}{reason}").trim_end()
        );
    }
    let count = |wanted| {
        marked
            .iter()
            .filter(|one| one.verdicts.passes() == wanted)
            .count()
    };
    say!(
        "{} passed, {} failed, {} unknown",
        count(Some(true)),
        count(Some(false)),
        count(None)
    );
    for (what, count) in [
        (
            "Scores that are left for you to decide",
            marked.iter().filter(|it| it.score().is_none()).count(),
        ),
        (
            "Circuits that are the same as another",
            marked.iter().filter(|it| !it.same_as.is_empty()).count(),
        ),
    ] {
        if count > 0 {
            say!("{what}: {count}");
        }
    }
}
