//! The whole class, for the lecturer alone.

use tttm_judge::rubric::Item;
use tttm_judge::submission::Finding;
use tttm_support::words::counted;

use super::super::marked::Marked;
use super::{document, file_of, sentence, sign, text};

pub fn index(marked: &[Marked]) -> String {
    let mut scores = Vec::from_iter(marked.iter().filter_map(Marked::score));
    scores.sort_by(f64::total_cmp);
    let mut summary = format!("{}.", counted(marked.len() as u64, "student"));
    if let Some(upper) = scores.get(scores.len() / 2) {
        let median = (upper + scores[(scores.len() - 1) / 2]) / 2.0;
        summary += &format!(" The median score is {median:.1}.");
    }
    if let left @ 1.. = marked.len() - scores.len() {
        summary += &format!(" Scores that are left for you to decide: {left}.");
    }
    let heads = marked[0]
        .marks
        .iter()
        .map(|mark| format!("<th class=\"part\">{}", mark.item.name()));
    let body = format!(
        "<h1>The class</h1>\n<p>{summary} This page names everyone, so do not hand it out.</p>\n\
         <h2>The hardest parts first</h2>\n<table class=\"marks\">\n\
         <tr><th>Part<th>Earned by<th>Students<th>Has a fault<th>Not reached<th>Cannot be told\n{}</table>\n\
         <h2>Students</h2>\n<p>A dash is a part that was not reached.</p>\n<div class=\"wide\"><table class=\"marks\">\n\
         <tr><th>Name<th>Id<th>Score{}\n{}</table></div>\n{}{}",
        difficulty(marked),
        String::from_iter(heads),
        String::from_iter(marked.iter().map(row)),
        list("For you to decide", marked, doubt),
        list("The same circuit as another", marked, |it| text(
            it.same_as.join("; ")
        )),
    );
    document("The class", &body)
}

fn difficulty(marked: &[Marked]) -> String {
    let tally = |(index, item): (usize, Item)| {
        let mut counts = [0; 4];
        for one in marked {
            let mark = &one.marks[index];
            counts[match (mark.is_earned, one.unreached(mark)) {
                (Some(true), _) => 0,
                (Some(false), None) => 1,
                (Some(false), Some(_)) => 2,
                (None, _) => 3,
            }] += 1;
        }
        (counts, item.name())
    };
    let items = marked[0].marks.iter().map(|mark| mark.item);
    let mut tallies = Vec::from_iter(items.enumerate().map(tally));
    tallies.sort_by_key(|([earned, ..], _)| *earned);
    let row = |([earned, faults, unreached, unknown], name): ([usize; 4], String)| {
        format!(
            "<tr><td>{name}<td><meter max=\"{}\" value=\"{earned}\"></meter>\
             <td>{earned}<td>{faults}<td>{unreached}<td>{unknown}\n",
            marked.len()
        )
    };
    tallies.into_iter().map(row).collect()
}

fn link(one: &Marked) -> String {
    format!("<a href=\"{}\">{}</a>", text(file_of(one)), text(&one.name))
}

fn row(one: &Marked) -> String {
    let signs = one.marks.iter().map(|mark| match one.unreached(mark) {
        Some(_) => ("", "–"),
        None => sign(mark.is_earned),
    });
    format!(
        "<tr><td>{}<td>{}<td>{}{}\n",
        link(one),
        text(&one.id),
        one.score().map_or("?".into(), |score| score.to_string()),
        String::from_iter(signs.map(|(class, sign)| format!("<td class=\"{class}\">{sign}"))),
    )
}

/// Why a student has no score, if they have none.
fn doubt(one: &Marked) -> String {
    let findings = || one.verdicts.findings.iter();
    let unknown = findings().find(|it| matches!(it, Finding::Unknown(_)));
    let cause = unknown
        .into_iter()
        .chain(findings())
        .find_map(Finding::reason);
    let causes = cause
        .into_iter()
        .chain(one.verdicts.notes.last().map(String::as_str));
    let causes = causes.filter(|_| one.score().is_none());
    Vec::from_iter(causes.map(sentence)).join(" ")
}

/// The students of whom there is something to say, under a heading.
fn list(heading: &str, marked: &[Marked], say: impl Fn(&Marked) -> String) -> String {
    let said = marked
        .iter()
        .map(|one| (one, say(one)))
        .filter(|(_, html)| !html.is_empty());
    match String::from_iter(said.map(|(one, html)| format!("<p>{}: {html}</p>\n", link(one)))) {
        lines if lines.is_empty() => lines,
        lines => format!("<h2>{heading}</h2>\n{lines}"),
    }
}
