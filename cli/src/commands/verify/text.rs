//! The results of `verify`, for a person to read.

use tttm_sim::verify::{Coverage, Line, ModeReport, Tally, Verification};
use tttm_testgames::Side;

use super::Entry;
use crate::board;
use crate::output::{BAD, GOOD, STRONG, count};

pub fn one(entry: &Entry) {
    let Entry {
        name,
        opponent,
        found,
    } = entry;
    let about = opponent
        .as_ref()
        .map_or("your design, played by its pins", |it| it.about());
    say!("{STRONG}{name}{STRONG:#}: {about}");
    say!(
        "Every game was played for both colours. The counts are for one, from the machine's side."
    );
    say!(
        "\n{STRONG}{:26}{:>9}{:>9}{:>9}{STRONG:#}",
        "",
        "wins",
        "draws",
        "losses"
    );
    let modes = [
        ("", Some(&found.expert)),
        ("beginner, ", found.beginner.as_ref()),
    ];
    let modes = modes
        .iter()
        .filter_map(|&(mode, report)| Some((mode, report?)));
    for (mode, report) in modes.clone() {
        for (starter, tally) in [
            ("user", report.user_first),
            ("machine", report.machine_first),
        ] {
            let [wins, draws, losses] = counts(tally);
            say!(
                "{:26}{wins:>9}{draws:>9}{losses:>9}",
                format!("{mode}{starter} starts")
            );
        }
    }

    if let Some((beginner, opponent)) = found.beginner.as_ref().zip(opponent.as_ref()) {
        say!(
            "\n{STRONG}{:26}{name:>9}{:>9}{STRONG:#}",
            "rule fired",
            "beginner"
        );
        let mut shown = vec!["none"];
        for rule in opponent.rule_names() {
            if !shown.contains(&rule) {
                shown.push(rule);
                let fired = |report: &ModeReport| count(*report.rules.get(rule).unwrap_or(&0));
                say!("{rule:26}{:>9}{:>9}", fired(&found.expert), fired(beginner));
            }
        }
    }
    say!();
    for (mode, report) in modes.filter(|_| !entry.is_person()) {
        let (optimal, moves) = (report.optimal_moves, report.moves);
        say!("{mode}optimal by minimax: {optimal} of {moves} different moves");
    }

    found.coverage.iter().for_each(show_coverage);
    say!();
    verdict(name, entry.is_person(), found);
}

fn show_coverage(coverage: &Coverage) {
    let (visited, taken) = (coverage.visited.len(), coverage.transitions.len());
    let states = visited + coverage.unvisited.len();
    let untaken = coverage.untaken.as_ref();
    let of_all = untaken.map_or(String::new(), |rest| format!(" of {}", taken + rest.len()));
    say!("covered: {visited} of {states} states, {taken}{of_all} transitions");
    for state in &coverage.unvisited {
        say!("  not visited: {state}");
    }
    for (from, to) in untaken.into_iter().flatten() {
        say!("  not taken: {from} to {to}");
    }
}

fn verdict(name: &str, is_person: bool, found: &Verification) {
    show_faults(name, found);
    if let Some(loss) = found.losses.first() {
        let games = found.losses.len();
        say!("{BAD}FAIL{BAD:#}  {name} can lose. Games lost: {games}. The shortest: {loss}");
        show_line(loss);
    } else if found.passed() && is_person {
        say!("{GOOD}pass{GOOD:#}  every result is right");
    } else if found.passed() {
        say!("{GOOD}pass{GOOD:#}  {name} never loses");
    }
}

fn show_faults(name: &str, found: &Verification) {
    if let Some(fault) = &found.fault {
        say!("{BAD}FAIL{BAD:#}  {name} breaks the rules: {}", fault.cause);
        let line = &fault.line;
        let moves = match line.moves().count() {
            0 => "before the first move".into(),
            _ => format!("after {line}"),
        };
        let beside = [moves, legend(line), format!("{} mode", line.mode)];
        board::show(|square| fault.outputs.mark(square), &beside);
    }
    if !found.colours_agree {
        say!("{BAD}FAIL{BAD:#}  {name} does not play a green user as it plays a red one");
    }
}

fn show_line(line: &Line) {
    let mark = |at| match line.moves().find(|(_, square)| *square == at)? {
        (Side::User, _) => Some(line.colour),
        (Side::Machine, _) => Some(line.colour.other()),
    };
    board::show(mark, &[legend(line)]);
}

fn legend(line: &Line) -> String {
    let [user, machine] = [line.colour, line.colour.other()].map(board::letter);
    format!("the user (U) is {user}, the machine (M) is {machine}")
}

pub fn league(entries: &[Entry]) {
    let width = entries.iter().map(|entry| entry.name.len());
    let width = width.fold("opponent".len(), usize::max);
    let row = |cells: [&str; 9]| {
        let [name, counts @ .., optimal, loss] = cells;
        let counts = counts.map(|count| format!("{count:>8}")).concat();
        format!("{name:width$}{counts}{optimal:>9}  {loss}")
    };
    say!(
        "{STRONG}{:width$}{:>24}{:>24}{STRONG:#}",
        "",
        "user starts",
        "machine starts"
    );
    let (w, d, l) = ("wins", "draws", "losses");
    let heads = row(["opponent", w, d, l, w, d, l, "optimal", "shortest loss"]);
    say!("{STRONG}{heads}{STRONG:#}");

    // The fewest losses first. Two people are not in the running.
    let mut ranked: Vec<_> = entries.iter().collect();
    ranked.sort_by_key(|entry| (entry.is_person(), entry.found.losses.len()));
    for entry @ Entry { name, found, .. } in ranked {
        let report = &found.expert;
        let ([a, b, c], [d, e, f]) = (counts(report.user_first), counts(report.machine_first));
        let optimal = match report.moves {
            0 => "-".into(),
            moves => format!("{:.1}%", 100.0 * report.optimal_moves as f64 / moves as f64),
        };
        let none = if entry.is_person() { "-" } else { "none" };
        let loss = found.losses.first().map_or(none.into(), Line::to_string);
        say!("{}", row([name, &a, &b, &c, &d, &e, &f, &optimal, &loss]));
    }
    for Entry { name, found, .. } in entries {
        show_faults(name, found);
    }
}

fn counts(tally: Tally) -> [String; 3] {
    [tally.wins, tally.draws, tally.losses].map(count)
}
