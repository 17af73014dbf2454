//! The state diagram.

use tttm_hdl::{Opponent, PHASES};

use super::{CONTROL_COLOUR, Condition, STYLE, StateMachine, Transition, coloured, label};
use crate::{Design, Error};

/// Each phase's colour, and a corner for its title that no arrow crosses.
const LOOKS: [(&str, &str); 5] = [
    ("#e8eef7", "labeljust=r"),
    ("#f1ecf7", "labeljust=l"),
    ("#e7f4e9", "labeljust=l"),
    ("#fdf0e0", "labeljust=r"),
    ("#f8e8e8", "labeljust=l, labelloc=b"),
];
const LAMP_COLOUR: &str = "#a34d00";
/// A longer condition is broken into lines.
const LABEL_WIDTH: usize = 14;
/// The states before the first branch are set in rows of this many, so that all fit on a page.
const ROW: u64 = 4;

/// The controller's states, grouped by phase, with what each switches on and when it is left.
pub fn controller(design: &Design) -> Result<String, Error> {
    let machine = StateMachine::of(design)?;
    let mut lines = vec![
        "digraph controller {".into(),
        STYLE.into(),
        "  graph [nodesep=0.2, ranksep=0.15]".into(),
        r#"  node [shape=box, style="rounded,filled", fillcolor=white, height=0.32]"#.into(),
        format!(
            "  label=<The controller, with opponent {}. Where no arrow applies, the state stays.\
             <br/>Under each state are {} and {} that it switches on.>",
            design.opponent().map_or("", Opponent::name),
            coloured(CONTROL_COLOUR, "the control signals"),
            coloured(LAMP_COLOUR, "the lamp"),
        ),
    ];
    for phase in 0..PHASES.len() {
        lines.extend(cluster(design, &machine, phase));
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

fn cluster(design: &Design, machine: &StateMachine, phase: usize) -> Vec<String> {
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
            None => r#"style="rounded,dashed", fontcolor=gray45, color=gray45, "#,
        };
        let (name, text) = (machine.name(code), state(design, machine, code));
        lines.push(format!(r#"    "{name}" [{look}label=<{text}>]"#));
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

/// A state's name, and under it what it switches on.
fn state(design: &Design, machine: &StateMachine, code: u64) -> String {
    let controls = design.probes().map_or(&[][..], |probes| &probes.control);
    let mut lines = vec![machine.name(code).to_owned()];
    for output in machine.outputs.iter().filter(|output| output.state == code) {
        let name = design[output.signal]
            .name
            .rsplit('$')
            .next()
            .unwrap_or_default();
        let (colour, name) = match controls.contains(&output.signal) {
            true => (CONTROL_COLOUR, name.into()),
            false => (LAMP_COLOUR, format!("lamp {name}")),
        };
        let text = match output.condition.text(design).replace('&', "&amp;") {
            always if always.is_empty() => name,
            condition => format!("{name} if {condition}"),
        };
        lines.push(coloured(colour, &text));
    }
    lines.join("<br/>")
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
