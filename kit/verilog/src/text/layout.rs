//! Comments, indentation and the breaking of long lines.

use crate::verbatim::NAME;

pub const COLUMNS: usize = 100;
pub const INDENT: &str = "    ";

/// A comment that starts with one of these is an order to some tool.
const PRAGMAS: [&str; 4] = ["verilator", "synopsys", "synthesis translate", "pragma"];

/// Where a long line may break, the best first. The operator starts the next line.
const BREAKS: [&str; 9] = [
    " : ", " || ", " | ", " && ", " & ", " ^ ", " + ", " ? ", ", ",
];

/// `text` as comment lines. Nothing in it can end the comment, or be taken for a pragma.
pub fn comment(marker: &str, text: &str) -> String {
    let line = |line: &str| {
        let line = line.replace(char::is_control, " ");
        let start = line.trim_start().to_lowercase();
        let is_pragma = PRAGMAS.iter().any(|word| start.starts_with(word));
        let line = format!("{marker} {}{line}", if is_pragma { "- " } else { "" });
        format!("{}\n", line.trim_end())
    };
    text.lines().map(line).collect()
}

/// A doc comment without rustdoc's links.
pub fn unlinked(doc: &str) -> String {
    let mut pieces = doc.split("[`");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| match piece.split_once("`]") {
        Some((name, rest)) => {
            let target = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
            format!("{text}`{name}`{}", target.map_or(rest, |(_, rest)| rest))
        }
        None => format!("{text}[`{piece}"),
    })
}

/// `[8:0] `, or nothing for one bit.
pub fn range(width: usize) -> String {
    match width {
        1 => String::new(),
        _ => format!("[{}:0] ", width - 1),
    }
}

pub fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("{INDENT}{line}"))
}

/// Each line with its comment: beside it if there is room, and otherwise above.
pub fn documented(rows: &[(String, &str)]) -> Vec<String> {
    let room = COLUMNS - INDENT.len();
    let with_doc = rows.iter().filter(|(_, doc)| !doc.is_empty());
    let lengths = with_doc
        .map(|(code, _)| code.len())
        .filter(|&it| it < room / 2);
    let column = lengths.max().unwrap_or(0);
    let mut lines = Vec::new();
    for (code, doc) in rows {
        let doc = comment("//", &unlinked(doc));
        let beside = [column, 0].map(|column| format!("{code:column$}  {}", doc.trim_end()));
        match beside.iter().find(|line| line.chars().count() <= room) {
            Some(line) if doc.lines().count() == 1 => lines.push(line.clone()),
            _ => lines.extend(doc.lines().chain([code.as_str()]).map(String::from)),
        }
    }
    lines
}

/// The rows with a comma after each but the last.
pub fn listed<T>(mut rows: Vec<(String, T)>) -> Vec<(String, T)> {
    (rows.iter_mut().rev().skip(1)).for_each(|(code, _)| code.push(','));
    rows
}

/// A whole module, with a blank line between its paragraphs.
pub fn module(
    parameters: Vec<(String, &str)>,
    ports: Vec<(String, &str)>,
    paragraphs: Vec<Vec<String>>,
) -> String {
    let mut lines = Vec::new();
    if parameters.is_empty() {
        lines.push(format!("module {NAME} ("));
    } else {
        lines.push(format!("module {NAME} #("));
        lines.extend(indented(documented(&listed(parameters))));
        lines.push(") (".into());
    }
    lines.extend(indented(documented(&listed(ports))));
    lines.push(");".into());
    let paragraphs: Vec<_> = paragraphs.into_iter().filter(|it| !it.is_empty()).collect();
    lines.extend(indented(paragraphs.join(&String::new())));
    lines.push("endmodule".into());
    lines.iter().map(|line| broken(line.trim_end())).collect()
}

/// A line of code in pieces that fit, each with its line end.
fn broken(line: &str) -> String {
    let indent = line.len() - line.trim_start().len();
    let (mut text, mut rest) = (String::new(), line.to_owned());
    while rest.len() > COLUMNS && !line.contains("//") {
        let mut depth = 0;
        let places = rest
            .bytes()
            .enumerate()
            .take(COLUMNS)
            .filter_map(|(at, byte)| {
                depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
                let tail = &rest.as_bytes()[at..];
                let rank = BREAKS
                    .iter()
                    .position(|it| tail.starts_with(it.as_bytes()))?;
                let in_select = rest[..at].matches('[').count() > rest[..at].matches(']').count();
                (at > indent + 24 && !in_select).then_some((depth, rank, usize::MAX - at))
            });
        let Some((.., from_end)) = places.min() else {
            break;
        };
        let at = usize::MAX - from_end;
        let (first, second) = rest.split_at(at + usize::from(rest[at..].starts_with(',')));
        text += &format!("{first}\n");
        rest = format!("{}{INDENT}{}", &line[..indent], second.trim_start());
    }
    text + &rest + "\n"
}
