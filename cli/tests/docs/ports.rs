//! The tables of ports on the architecture page are made from the hardware.
//!
//! A line `<!-- ports of BLOCK in FILE -->` heads each. With `UPDATE_DOCS=1`, they are rewritten.

use std::{env, fs};

use tttm_hdl::{Minute, Opponent};
use tttm_netlist::{Role, SignalInfo};
use tttm_sim::Design;
use tttm_support::files;

use crate::page::{Page, checkout};

const MARK: &str = "<!-- ports of ";

#[test]
fn the_tables_of_ports_are_those_of_the_hardware() {
    let design = Design::chip(&Opponent::default(), Minute::from_cycles(300).unwrap());
    let page = Page::at(&checkout().join("docs/architecture.md"));
    let mut paragraphs: Vec<_> = page.text.split("\n\n").map(String::from).collect();
    let mut tables = 0;
    for paragraph in paragraphs.iter_mut().filter(|text| text.starts_with(MARK)) {
        let mark = paragraph.lines().next().unwrap();
        let subject = mark[MARK.len()..].trim_end_matches(" -->");
        let (block, file) = subject.split_once(" in ").unwrap();
        let due = format!("{mark}\n{}", table(&design, block, file));
        if env::var_os("UPDATE_DOCS").is_none() {
            assert!(*paragraph == due, "run with UPDATE_DOCS=1 to get\n{due}");
        }
        *paragraph = due;
        tables += 1;
    }
    assert!(tables >= 8, "a table has lost its mark");
    if paragraphs.join("\n\n") != page.text {
        files::write(&page.path, paragraphs.join("\n\n")).unwrap();
    }
}

/// The ports of a block or a bundle, without the clock. `file` has their comments.
fn table(design: &Design, block: &str, file: &str) -> String {
    let source = fs::read_to_string(checkout().join("hdl/src").join(file)).unwrap();
    let is_port = |port: &SignalInfo| matches!(port.role, Role::Input | Role::Output);
    let ports = design.signals().iter().filter_map(|port| {
        let name = port.path.strip_prefix(block)?.strip_prefix('.')?;
        let name = name.trim_end_matches(|c: char| c == '.' || c.is_ascii_digit());
        (is_port(port) && !port.is_clock() && !name.contains('.')).then_some((name, port))
    });
    let ports: Vec<_> = ports.collect();
    assert!(!ports.is_empty(), "there is no block {block}");

    let mut rows = vec!["| Port | Dir | Bits | Meaning |\n|---|---|---|---|".into()];
    for array in ports.chunk_by(|a, b| a.0 == b.0) {
        let (name, port) = array[0];
        let direction = if port.role == Role::Input {
            "in"
        } else {
            "out"
        };
        let bits = match array.len() {
            1 => port.width.to_string(),
            length => format!("{length} × {}", port.width),
        };
        let meaning = comment(&source, name);
        rows.push(format!("| `{name}` | {direction} | {bits} | {meaning} |"));
    }
    rows.join("\n")
}

fn comment(source: &str, port: &str) -> String {
    let lines: Vec<_> = source.lines().map(str::trim).collect();
    let starts = [format!("pub {port}:"), format!("{port},")];
    let declares = |line: &&str| starts.iter().any(|start| line.starts_with(start));
    let above = &lines[..lines.iter().position(declares).unwrap_or(0)];
    let comment = above
        .iter()
        .rev()
        .map_while(|line| line.strip_prefix("/// "));
    let mut comment: Vec<_> = comment.collect();
    assert!(!comment.is_empty(), "`{port}` has no comment");
    comment.reverse();
    comment.join(" ")
}
