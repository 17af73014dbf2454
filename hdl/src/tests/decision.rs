use std::collections::BTreeSet;

use tttm_testgames::model::{Position, Strategy, unfinished_positions};
use tttm_testgames::{Side, Square};

use super::{GREEN, RED, held_by, members, settle, tick};
use crate::Opponent;
use crate::decision::Decision;
use crate::mode_master::Mode;
use crate::opponents::RULE_NAMES;

/// The slot's limit on the cycles from `start` to `done`.
const MOST_CYCLES: u32 = 8;

/// One Decision, asked again and again as in a sitting, so that anything left over would show.
struct Asker {
    decision: Decision,
    rule_names: Vec<&'static str>,
    cycle: u32,
    /// The cycles that the latest answer took.
    latency: u32,
}

impl Asker {
    fn tick(&mut self) {
        tick!(self.decision);
        self.cycle += 1;
    }

    fn show(&mut self, position: Position) {
        self.decision.user.next = held_by(position, Some(Side::User));
        self.decision.machine.next = held_by(position, Some(Side::Machine));
        self.decision.taken.next = !held_by(position, None);
    }

    fn ask(&mut self) -> (Square, &'static str) {
        let start = self.cycle;
        self.decision.decide.next = true;
        settle(&mut self.decision);
        while !self.decision.move_ready.val() {
            self.tick();
            assert!(self.cycle - start <= MOST_CYCLES, "no answer in time");
        }
        self.latency = self.cycle - start;
        self.tick();
        let [square] = members(self.decision.square.val())[..] else {
            panic!("not one square: {:?}", self.decision.square.val());
        };
        self.decision.decide.next = false;
        self.tick();
        assert_eq!(self.decision.square.val(), 0);
        let rule = self.rule_names[self.decision.rule.val().index()];
        (Square::ALL[square], rule)
    }
}

/// Starts Decision on every position, at every value of its chance, and compares all that it
/// plays with all that the model allows.
fn agrees(opponent: &Opponent, mode: Mode, strategy: Strategy) {
    let mut asker = Asker {
        decision: Decision::new(opponent.slot()),
        rule_names: opponent.rule_names(),
        cycle: 0,
        latency: 0,
    };
    asker.decision.mode.next = mode;
    // The slot allows an opponent two cycles after power-up.
    asker.tick();
    asker.tick();
    let period = match mode {
        Mode::Expert => opponent.chance_period(),
        Mode::Beginner => 1,
    };
    // A recorded game depends on the exact cycle of each answer.
    let latency = |rule| match (mode, opponent.name()) {
        (Mode::Expert, "priority") => 0,
        (Mode::Expert, "pic") => 1,
        _ => 1 + RULE_NAMES.iter().position(|name| *name == rule).unwrap(),
    };
    let positions = unfinished_positions();
    assert_eq!(positions.len(), 4520);
    for position in positions {
        asker.show(position);
        let mut played = BTreeSet::new();
        for chance in 0..period {
            while asker.cycle % period != chance {
                asker.tick();
            }
            let (square, rule) = asker.ask();
            assert_eq!(asker.latency as usize, latency(rule), "{rule}");
            played.insert((square, rule));
        }
        let allowed = BTreeSet::from_iter(strategy.choices(position));
        assert_eq!(played, allowed, "{} on {position:?}", opponent.name());
    }
}

fn named(name: &str) -> Opponent {
    Opponent::named(name).unwrap()
}

fn priority(order: [usize; 9]) -> Strategy {
    Strategy::Priority(order.map(|n| Square::ALL[n]))
}

#[test]
fn expert_agrees_with_the_model() {
    agrees(&named("expert"), Mode::Expert, Strategy::Expert);
}

#[test]
fn compact_agrees_with_the_model() {
    agrees(&named("compact"), Mode::Expert, Strategy::Expert);
}

#[test]
fn original_agrees_with_the_model() {
    agrees(&named("original"), Mode::Expert, Strategy::Original);
}

#[test]
fn priority_agrees_with_the_model() {
    let usual = priority([4, 0, 2, 6, 8, 1, 3, 5, 7]);
    agrees(&named("priority"), Mode::Expert, usual);
}

#[test]
fn priority_follows_another_order() {
    let order = [7, 0, 5, 2, 8, 3, 4, 1, 6];
    let opponent = named("priority").with_order(&order).unwrap();
    agrees(&opponent, Mode::Expert, priority(order));
}

#[test]
fn pic_agrees_with_the_model_on_every_random_branch() {
    agrees(&named("pic"), Mode::Expert, Strategy::Pic);
}

#[test]
fn every_machine_is_the_same_beginner() {
    for opponent in Opponent::all().filter(|opponent| !opponent.is_person()) {
        agrees(&opponent, Mode::Beginner, Strategy::Beginner);
    }
}

#[test]
fn the_machines_mark_is_not_the_users_colour() {
    let mut decision = Decision::default();
    for (user_is_green, mark) in [(true, RED), (false, GREEN)] {
        decision.user_is_green.next = user_is_green;
        settle(&mut decision);
        assert_eq!(decision.mark.val(), mark);
    }
}
