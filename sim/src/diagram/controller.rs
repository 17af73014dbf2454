//! The state diagram.

use tttm_hdl::{Opponent, PHASES};

use super::{Condition, STYLE, StateMachine, Transition, label};
use crate::{Design, Error};

/// Each phase's colour, and a corner for its title that no arrow crosses.
const LOOKS: [(&str, &str); 5] = [
    ("#e8eef7", "labeljust=r"),
    ("#f1ecf7", "labeljust=l"),
    ("#e7f4e9", "labeljust=l"),
    ("#fdf0e0", "labeljust=r"),
    ("#f8e8e8", "labeljust=l, labelloc=b"),
];
/// A longer condition is broken into lines.
const LABEL_WIDTH: usize = 14;
/// The states before the first branch are set in rows of this many, so that all fit on a page.
const ROW: u64 = 4;

/// The controller's states, grouped by phase, and the conditions on which it moves between them.
pub fn controller(design: &Design) -> Result<String, Error> {
    let machine = StateMachine::of(design)?;
    let mut lines = vec![
        "digraph controller {".into(),
        STYLE.into(),
        "  graph [nodesep=0.2, ranksep=0.15]".into(),
        r#"  node [shape=box, style="rounded,filled", fillcolor=white, height=0.32]"#.into(),
        format!(
            r#"  label="\nThe controller, with opponent {}. Where no arrow applies, the state stays.""#,
            design.opponent().map_or("", Opponent::name)
        ),
    ];
    for phase in 0..PHASES.len() {
        lines.extend(cluster(&machine, phase));
    }
    lines.push(r#"  node [shape=plaintext, style="", height=0.25]"#.into());
    lines.push(format!(
        r#"  "any state" -> "{}" [{}]"#,
        machine.name(machine.start),
        condition(&machine.reset, design)
    ));
    let arrows = machine.transitions.iter();
    lines.extend(arrows.map(|transition| arrow(&machine, transition, design)));
    Ok(lines.join("\n") + "\n}\n")
}

fn cluster(machine: &StateMachine, phase: usize) -> Vec<String> {
    let title = PHASES[phase].0.replace(' ', "<br/>");
    let (colour, corner) = LOOKS[phase % LOOKS.len()];
    let mut lines = vec![
        format!("  subgraph cluster_{phase} {{"),
        format!(r#"    graph [label=<<b>{title}</b>>, {corner}]"#),
        format!(r#"    graph [style="rounded,filled", color="{colour}"]"#),
    ];
    let codes = (0..machine.states.len() as u64).filter(|&code| phase_of(code) == phase);
    for code in codes.clone() {
        let look = match machine.exits(code).next() {
            Some(_) => "",
            None => r#" [style="rounded,dashed", fontcolor=gray45, color=gray45]"#,
        };
        lines.push(format!(r#"    "{}"{look}"#, machine.name(code)));
    }
    let opening = codes.filter(|&code| code < first_branch(machine));
    let opening: Vec<_> = opening
        .map(|code| format!("{:?}", machine.name(code)))
        .collect();
    for row in opening.chunks(ROW as usize) {
        lines.push(format!("    {{ rank=same {} }}", row.join(" ")));
    }
    lines.push("  }".into());
    lines
}

fn arrow(machine: &StateMachine, transition: &Transition, design: &Design) -> String {
    let &Transition { from, to, .. } = transition;
    let (tail, head) = (machine.name(from), machine.name(to));
    let label = condition(&transition.condition, design);
    let is_in_even_row = [from, to].map(|code| code / ROW % 2) == [1, 1];
    if to < first_branch(machine) && to == from + 1 && is_in_even_row {
        // Every second row runs from right to left.
        format!(r#"  "{head}" -> "{tail}" [{label}, dir=back]"#)
    } else if phase_of(from) == phase_of(to) {
        format!(r#"  "{tail}" -> "{head}" [{label}, weight=4]"#)
    } else if phase_of(from) == PHASES.len() - 1 {
        // The way back to the top would cross the whole page.
        format!(r#"  "{tail}" -> "to {head}" [{label}]"#)
    } else if to < from {
        // Laid out backwards, it leaves the phases in their order.
        format!(r#"  "{head}" -> "{tail}" [{label}, dir=back]"#)
    } else {
        format!(r#"  "{tail}" -> "{head}" [{label}]"#)
    }
}

fn phase_of(code: u64) -> usize {
    PHASES.partition_point(|&(_, first)| first as u64 <= code) - 1
}

/// The first state that does anything but lead to the next.
fn first_branch(machine: &StateMachine) -> u64 {
    let leads_on = |&code: &u64| machine.exits(code).map(|exit| exit.to).eq([code + 1]);
    (0..).take_while(leads_on).count() as u64
}

fn condition(condition: &Condition, design: &Design) -> String {
    let mut text = condition.text(design);
    if text.len() > LABEL_WIDTH {
        text = text.replace(" &", "\n&").replace(" |", "\n|");
    }
    label(&text)
}
