use std::collections::BTreeSet;

use super::{settle, tick};
use crate::controller::Controller;
use crate::controller::State::{self, *};
use crate::prelude::*;

/// The buttons and the status signals on one cycle.
#[derive(Clone, Copy, Debug)]
struct Inputs {
    reset: bool,
    enter: bool,
    up: bool,
    down: bool,
    user_first: bool,
    move_ready: bool,
    finished: bool,
    drawn: bool,
    time_is_up: bool,
}

impl Inputs {
    fn all() -> impl Iterator<Item = Self> {
        (0..512).map(|n| {
            let bit = |place: u32| n >> place & 1 == 1;
            Self {
                reset: bit(0),
                enter: bit(1),
                up: bit(2),
                down: bit(3),
                user_first: bit(4),
                move_ready: bit(5),
                finished: bit(6),
                drawn: bit(7),
                time_is_up: bit(8),
            }
        })
    }

    fn drive(self, controller: &mut Controller) {
        controller.reset.next = self.reset;
        controller.enter.next = self.enter;
        controller.up.next = self.up;
        controller.down.next = self.down;
        controller.status.user_first.next = self.user_first;
        controller.status.move_ready.next = self.move_ready;
        controller.status.game_finished.next = self.finished;
        controller.status.game_drawn.next = self.drawn;
        controller.status.user_time_is_up.next = self.time_is_up;
        settle(controller);
    }
}

/// Who is playing: a machine, or two people of whom one has the turn.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Turn {
    AgainstMachine,
    FirstPerson,
    SecondPerson,
}

/// The state diagram: the first row that fits.
fn next_state(state: State, turn: Turn, i: Inputs) -> State {
    let (people, second) = (turn != Turn::AgainstMachine, turn == Turn::SecondPerson);
    match state {
        _ if i.reset => Reset,
        Reset if !i.enter => AskSymbol,
        AskSymbol if i.enter => LoadSymbol,
        LoadSymbol => SymbolRelease,
        SymbolRelease if !i.enter => AskFirst,
        AskFirst if i.enter => LoadFirst,
        LoadFirst => FirstRelease,
        FirstRelease if !i.enter => AskTime,
        AskTime if i.up && i.down => ArrowRelease,
        AskTime if i.up => MoreTime,
        AskTime if i.down => LessTime,
        AskTime if i.enter => TimeRelease,
        MoreTime | LessTime => ArrowRelease,
        ArrowRelease if !i.up && !i.down => AskTime,
        TimeRelease if !i.enter => Ready,
        Ready | MachineWon | UserWon | Drawn if i.enter => StartRelease,
        StartRelease if !i.enter => NewGame,
        NewGame if i.user_first || people => StartTurn,
        NewGame => Decide,
        StartTurn => UserTurn,
        UserTurn | Refused if i.time_is_up => TimedOut,
        UserTurn if i.enter && i.move_ready => PlaceUser,
        UserTurn if i.enter => Refused,
        Refused if !i.enter => UserTurn,
        PlaceUser => MoveRelease,
        MoveRelease if !i.enter => CheckUser,
        CheckUser if i.finished && !second => UserWon,
        CheckUser | CheckMachine if i.finished => MachineWon,
        CheckUser | CheckMachine if i.drawn => Drawn,
        CheckUser if !people => Decide,
        CheckUser | CheckMachine => StartTurn,
        TimedOut if !i.enter && second => UserWon,
        TimedOut if !i.enter => MachineWon,
        Decide if i.move_ready => PlaceMachine,
        PlaceMachine => CheckMachine,
        _ => state,
    }
}

fn next_turn(state: State, turn: Turn, i: Inputs) -> Turn {
    let plays_on = state == CheckUser && !i.finished && !i.drawn;
    match turn {
        Turn::AgainstMachine => turn,
        _ if state == NewGame && i.user_first => Turn::FirstPerson,
        _ if state == NewGame => Turn::SecondPerson,
        Turn::FirstPerson if plays_on => Turn::SecondPerson,
        Turn::SecondPerson if plays_on => Turn::FirstPerson,
        _ => turn,
    }
}

/// The lamp and the control signals that are high, leaving out `machine_turn`.
fn outputs(state: State, turn: Turn, i: Inputs) -> Vec<&'static str> {
    let mut high = match state {
        Reset => vec!["clear_all", "clear_board"],
        AskSymbol => vec!["q1"],
        LoadSymbol => vec!["load_symbol"],
        AskFirst => vec!["q2"],
        LoadFirst => vec!["load_first"],
        AskTime | ArrowRelease => vec!["q3"],
        MoreTime => vec!["q3", "more_time"],
        LessTime => vec!["q3", "less_time"],
        Ready => vec!["q4"],
        NewGame => vec!["clear_board"],
        StartTurn => vec!["start_turn"],
        UserTurn | Refused => vec!["your_turn", "run_clock"],
        PlaceUser => vec!["place_mark"],
        CheckUser | CheckMachine => vec!["check_board"],
        Decide => vec!["decide"],
        TimedOut if turn == Turn::SecondPerson => vec!["you_won"],
        TimedOut | MachineWon => vec!["i_won"],
        UserWon => vec!["you_won"],
        Drawn => vec!["game_drawn"],
        SymbolRelease | FirstRelease | TimeRelease | StartRelease | MoveRelease | PlaceMachine => {
            vec![]
        }
    };
    if matches!(state, CheckUser | CheckMachine) && i.finished || state == TimedOut && !i.enter {
        high.push("count_result");
    }
    high
}

/// The wires of a bundle, by name.
#[derive(Default)]
struct Wires(Vec<(String, bool)>);

impl Probe for Wires {
    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        assert_eq!(signal.bits(), 1);
        self.0.push((name.into(), signal.vcd() == true.vcd()));
    }
}

fn wires(bundle: &dyn Block) -> Vec<(String, bool)> {
    let mut wires = Wires::default();
    bundle.accept("", &mut wires);
    wires.0
}

/// Tries all 512 inputs in every state that can be reached, and gives the names of those states.
fn explore(first_turn: Turn) -> BTreeSet<String> {
    let mut powered_up = Controller::new(first_turn != Turn::AgainstMachine);
    assert_eq!(powered_up.state(), Reset);
    tick!(powered_up);
    assert_eq!(powered_up.state(), Reset);

    let mut seen = vec![(Reset, first_turn)];
    let mut waiting = vec![(powered_up, first_turn)];
    while let Some((from, turn)) = waiting.pop() {
        let state = from.state();
        for inputs in Inputs::all() {
            let case = (state, turn, inputs);
            let mut controller = from.clone();
            inputs.drive(&mut controller);

            let high: Vec<_> = [wires(&controller.lamps), wires(&controller.control)]
                .concat()
                .into_iter()
                .filter_map(|(name, high)| (high && name != "machine_turn").then_some(name))
                .collect();
            assert_eq!(high, outputs(state, turn, inputs), "{case:?}");
            let (control, to) = (&controller.control, next_state(state, turn, inputs));
            let machine_turn = control.machine_turn.val();
            if matches!(state, PlaceUser | PlaceMachine) {
                let expected = state == PlaceMachine || turn == Turn::SecondPerson;
                assert_eq!(machine_turn, expected, "{case:?}");
            }
            if control.count_result.val() && to != Reset {
                assert_eq!(machine_turn, to == MachineWon, "{case:?}");
            }

            tick!(controller);
            assert_eq!(controller.state(), to, "{case:?}");
            let reached = (to, next_turn(state, turn, inputs));
            if !seen.contains(&reached) {
                seen.push(reached);
                waiting.push((controller, reached.1));
            }
        }
    }
    seen.iter().map(|(state, _)| format!("{state:?}")).collect()
}

#[test]
fn all_28_states_are_reached_and_follow_the_diagram() {
    assert_eq!(explore(Turn::AgainstMachine).len(), 28);
}

#[test]
fn two_people_follow_the_diagram_and_skip_the_machines_three_states() {
    let states = explore(Turn::FirstPerson);
    assert_eq!(states.len(), 25);
    assert!(!states.contains("Decide"));
}

#[test]
fn there_are_13_control_and_5_status_signals() {
    let controller = Controller::new(false);
    assert_eq!(wires(&controller.control).len(), 13);
    assert_eq!(wires(&controller.status).len(), 5);
}
