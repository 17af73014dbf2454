//! The state diagram.

use tttm_hdl::{Opponent, PHASES, State};

use super::{CONTROL_COLOUR, Condition, Output, STYLE, StateMachine, Transition, coloured, label};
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
/// An arrow to another phase ends at a note, `to Decide`, where it would have to cross others.
const BY_NOTE: [(State, State); 7] = [
    (State::CheckUser, State::Decide),
    (State::CheckMachine, State::StartTurn),
    (State::TimedOut, State::MachineWon),
    (State::TimedOut, State::UserWon),
    (State::MachineWon, State::StartRelease),
    (State::UserWon, State::StartRelease),
    (State::Drawn, State::StartRelease),
];

/// The controller's states, grouped by phase, with what each switches on and when it is left.
pub fn controller(design: &Design) -> Result<String, Error> {
    let machine = StateMachine::of(design)?;
    let usual = machine
        .outputs
        .iter()
        .filter(|it| it.state == machine.start && is_usual(&machine, it));
    let usual = usual.map(|it| {
        format!(
            "<br/>Unless a state says otherwise: {}.",
            output(design, it)
        )
    });
    let mut lines = vec![
        "digraph controller {".into(),
        STYLE.into(),
        "  graph [nodesep=0.14, ranksep=0.15]".into(),
        r#"  node [shape=box, style="rounded,filled", fillcolor=white, height=0.32]"#.into(),
        format!(
            "  label=<The controller, with opponent {}. Where no arrow applies, the state stays.\
             <br/>Under each state are {} and {} that it switches on.{}>",
            design.opponent().map_or("", Opponent::name),
            coloured(CONTROL_COLOUR, "the control signals"),
            coloured(LAMP_COLOUR, "the lamp"),
            String::from_iter(usual),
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
    let opening = codes.filter(|&code| code < first_branch(machine) || is_new_game(code));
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
    let own = (machine.outputs.iter()).filter(|it| it.state == code && !is_usual(machine, it));
    let lines = own.map(|it| format!("<br/>{}", output(design, it)));
    format!("{}{}", machine.name(code), String::from_iter(lines))
}

/// Whether every state drives this signal, and this is how the first one does. It is said once.
fn is_usual(machine: &StateMachine, output: &Output) -> bool {
    let in_state = |state| {
        let mut outputs = machine.outputs.iter();
        outputs.find(|it| (it.state, it.signal) == (state, output.signal))
    };
    (machine.transitions.iter()).all(|way| in_state(way.to).is_some())
        && in_state(machine.start).is_some_and(|first| first.condition == output.condition)
}

fn output(design: &Design, output: &Output) -> String {
    let controls = design.probes().map_or(&[][..], |probes| &probes.control);
    let name = &design[output.signal].name;
    let name = name.rsplit('$').next().unwrap_or(name);
    let (colour, name) = match controls.contains(&output.signal) {
        true => (CONTROL_COLOUR, name.into()),
        false => (LAMP_COLOUR, format!("lamp {name}")),
    };
    match output.condition.text(design).replace('&', "&amp;") {
        always if always.is_empty() => coloured(colour, &name),
        condition => coloured(colour, &format!("{name} if {condition}")),
    }
}

fn arrow(machine: &StateMachine, transition: &Transition, design: &Design) -> String {
    let &Transition { from, to, .. } = transition;
    let (tail, head) = (machine.name(from), machine.name(to));
    let label = condition(&transition.condition, design);
    let is_in_even_row = [from, to].map(|code| code / ROW % 2) == [1, 1];
    let is_in_opening = to < first_branch(machine) && to == from + 1;
    if is_in_opening && is_in_even_row || is_new_game(from) && is_new_game(to) {
        // Every second row runs from right to left.
        format!(r#"  "{head}" -> "{tail}" [{label}, dir=back]"#)
    } else if phase_of(from) == phase_of(to) {
        format!(r#"  "{tail}" -> "{head}" [{label}, weight=4]"#)
    } else if BY_NOTE
        .map(|(from, to)| (from as u64, to as u64))
        .contains(&(from, to))
    {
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

/// This phase is one short row.
fn is_new_game(code: u64) -> bool {
    phase_of(code) == phase_of(State::NewGame as u64)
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
