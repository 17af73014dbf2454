//! The diagrams show the chip that runs.

use std::collections::BTreeSet;

use tttm_hdl::{Opponent, PHASES};
use tttm_netlist::Role;
use tttm_sim::diagram::{self, StateMachine};
use tttm_sim::soak::{MINUTE_CYCLES, Stimulus};
use tttm_sim::{Design, Engine, Keep};

use crate::{chip, chip_with_minute};

const CYCLES: u64 = 1_000_000;

/// Follows random input on the diagram and on the chip. Returns the changes of state seen.
fn follow(machine: &StateMachine, design: &Design) -> Result<BTreeSet<(u64, u64)>, String> {
    let state = design.signal("controller.state.q").unwrap();
    let pins: Vec<_> = design.pins(Role::Input).collect();
    let mut engine = design.compiled(Keep::All).unwrap();
    let mut stimulus = Stimulus::new(1, 0);
    let controller = design[design.probes().unwrap().run_clock].block;
    let ports = design.hierarchy().signals_of(controller);
    let ports: Vec<_> = ports
        .filter(|it| it.role == Role::Output)
        .map(|it| it.id)
        .collect();
    assert_eq!(ports.len(), 13 + 8);
    let mut taken = BTreeSet::new();
    for cycle in 0..CYCLES {
        stimulus.advance();
        let mut word = stimulus.lane(0);
        for pin in &pins {
            engine.set(pin.id, word);
            word >>= pin.width;
        }
        let from = engine.read(state);
        let is_reset = machine.reset.holds(|signal| engine.read(signal));
        let mut open = machine.exits(from);
        let open = open.find(|exit| exit.condition.holds(|signal| engine.read(signal)));
        let due = match open {
            _ if is_reset => machine.start,
            Some(exit) => exit.to,
            None => from,
        };
        for &port in ports.iter().filter(|_| !is_reset && cycle < CYCLES / 10) {
            let drawn = (machine.outputs.iter())
                .find(|output| (output.state, output.signal) == (from, port))
                .is_some_and(|output| output.condition.holds(|signal| engine.read(signal)));
            if drawn != (engine.read(port) == 1) {
                return Err(format!(
                    "{} is wrong in {}",
                    design[port].path,
                    machine.name(from)
                ));
            }
        }
        engine.step();
        let to = engine.read(state);
        if to != due {
            let [from, to, due] = [from, to, due].map(|code| machine.name(code));
            return Err(format!("{from} led to {to}, and is drawn leading to {due}"));
        }
        if to != from && !is_reset {
            taken.insert((from, to));
        }
    }
    Ok(taken)
}

#[test]
fn every_transition_taken_is_drawn_and_every_one_drawn_is_taken() {
    for opponent in Opponent::all() {
        let design = chip_with_minute(opponent.name(), MINUTE_CYCLES);
        let machine = StateMachine::of(&design).unwrap();
        let drawn = machine.transitions.iter().map(|way| (way.from, way.to));
        assert_eq!(
            follow(&machine, &design),
            Ok(drawn.collect()),
            "{opponent:?}"
        );
    }
}

#[test]
fn the_diagram_of_another_chip_does_not_fit() {
    let design = chip("expert");
    let machine = StateMachine::of(&chip("human")).unwrap();
    assert!(follow(&machine, &design).is_err());
}

/// Each arrow of a diagram as `tail -> head: label`, whichever way it was laid out.
fn arrows(diagram: &str) -> BTreeSet<String> {
    let arrow = |line: &str| {
        let (ends, rest) = line.trim().split_once(" [")?;
        let (mut tail, mut head) = ends.split_once(" -> ")?;
        if rest.contains("dir=back") {
            (tail, head) = (head, tail);
        }
        let rest = rest.replace("<br/>", " ").replace("&amp;", "&");
        let parts = rest.split('<').filter_map(|part| part.split('>').nth(1));
        let label: String = parts.collect();
        Some(
            format!("{tail} -> {head}: {label}")
                .replace('"', "")
                .replace("-> to ", "-> "),
        )
    };
    diagram.lines().filter_map(arrow).collect()
}

#[test]
fn the_state_diagram_has_an_arrow_for_each_transition() {
    for design in [chip("expert"), chip("human")] {
        let machine = StateMachine::of(&design).unwrap();
        let arrow = |way: &diagram::Transition| {
            let [from, to] = [way.from, way.to].map(|code| machine.name(code));
            format!("{from} -> {to}: {}", way.condition.text(&design))
        };
        let mut due: BTreeSet<_> = machine.transitions.iter().map(arrow).collect();
        due.insert("any state -> Reset: reset | !powered_up".into());
        assert_eq!(arrows(&diagram::controller(&design).unwrap()), due);
    }
}

#[test]
fn conditions_are_simplified_for_the_opponent() {
    let [expert, human] = ["expert", "human"].map(|name| diagram::controller(&chip(name)).unwrap());
    assert!(arrows(&expert).contains("CheckUser -> UserWon: game_finished"));
    assert!(arrows(&human).contains("CheckUser -> UserWon: game_finished & !second_person"));
    assert!(arrows(&expert).contains("NewGame -> StartTurn: user_first"));
    assert!(arrows(&human).contains("NewGame -> StartTurn: "));
    assert!(!expert.contains("dashed"));
    assert!(human.contains("Decide\" [style=\"rounded,dashed\""));
}

#[test]
fn a_state_lists_what_it_switches_on() {
    let text = diagram::controller(&chip("expert")).unwrap();
    let listed = |state: &str| {
        let line = text
            .lines()
            .find(|line| line.starts_with(&format!("    {state:?} [")));
        let parts = line
            .unwrap()
            .split("</font>")
            .filter_map(|part| part.rsplit_once("\">"));
        Vec::from_iter(parts.map(|(_, output)| output))
    };
    assert_eq!(listed("UserTurn"), ["run_clock", "lamp your_turn"]);
    assert_eq!(
        listed("CheckUser"),
        ["check_board", "count_result if game_finished"]
    );
    assert!(listed("MoveRelease").is_empty());
}

#[test]
fn the_28_states_are_grouped_by_phase() {
    let text = diagram::controller(&chip("expert")).unwrap();
    let is_state = |line: &&str| line.starts_with("    \"");
    let count = |cluster: &str| cluster.lines().filter(is_state).count();
    let clusters = text.split("subgraph").skip(1);
    let sizes: Vec<_> = clusters.map(count).collect();
    let phases = PHASES.iter().map(|(name, _)| *name).zip(sizes);
    let due = [
        ("set-up", 13),
        ("new game", 2),
        ("user", 7),
        ("machine", 3),
        ("result", 3),
    ];
    assert_eq!(Vec::from_iter(phases), due);
}

#[test]
fn the_block_diagram_has_every_block_and_every_signal_of_the_controller() {
    let design = chip("expert");
    let text = diagram::datapath(&design).unwrap();
    let datapath = design
        .blocks()
        .iter()
        .find(|block| block.name == "datapath");
    let datapath = datapath.unwrap();
    assert_eq!(datapath.children.len(), 13);
    for &block in &datapath.children {
        assert!(text.contains(&format!("<b>{}</b>", design.blocks()[block].name)));
    }
    let mut listed = 0;
    for &signal in &datapath.signals {
        let entry = match design[signal].name.split_once('$') {
            Some(("control", name)) => format!(">→ {name}<"),
            Some(("status", name)) => format!(">{name} →<"),
            _ => continue,
        };
        assert!(text.contains(&entry), "{entry}");
        listed += 1;
    }
    assert_eq!(listed, 13 + 5);
}

#[test]
fn the_block_diagram_follows_the_wires() {
    let arrows = arrows(&diagram::datapath(&chip("expert")).unwrap());
    let touching = |block| Vec::from_iter(arrows.iter().filter(|arrow| arrow.contains(block)));
    assert_eq!(
        touching("mode_master"),
        [
            "games_lost -> mode_master: games_lost (2 bits)",
            "games_won -> mode_master: games_won (2 bits)",
            "mode_master -> decision: mode",
            "mode_master -> games_lost: mode_changed",
            "mode_master -> games_won: mode_changed",
        ]
    );
    assert_eq!(touching("who_starts"), ["switches -> who_starts: "]);
}
