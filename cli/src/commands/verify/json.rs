//! The results of `verify`, for scripts.

use serde::Serialize;
use tttm_sim::verify::ModeReport;

use super::Entry;

#[derive(Serialize)]
struct Results<'a> {
    opponent: &'a str,
    passed: bool,
    #[serde(flatten)]
    expert: &'a ModeReport,
    beginner: Option<&'a ModeReport>,
    states_covered: Option<usize>,
    transitions_covered: Option<usize>,
    shortest_loss: Option<String>,
    fault: Option<Fault<'a>>,
    colours_agree: bool,
}

#[derive(Serialize)]
struct Fault<'a> {
    moves: String,
    cause: &'a str,
}

pub fn one(entry: &Entry) -> serde_json::Result<String> {
    serde_json::to_string_pretty(&results(entry))
}

pub fn league(entries: &[Entry]) -> serde_json::Result<String> {
    serde_json::to_string_pretty(&entries.iter().map(results).collect::<Vec<_>>())
}

fn results(Entry { name, found, .. }: &Entry) -> Results<'_> {
    Results {
        opponent: name,
        passed: found.passed(),
        expert: &found.expert,
        beginner: found.beginner.as_ref(),
        states_covered: found.coverage.as_ref().map(|it| it.visited.len()),
        transitions_covered: found.coverage.as_ref().map(|it| it.transitions.len()),
        shortest_loss: found.losses.first().map(ToString::to_string),
        fault: found.fault.as_ref().map(|fault| Fault {
            moves: fault.line.to_string(),
            cause: &fault.cause,
        }),
        colours_agree: found.colours_agree,
    }
}
