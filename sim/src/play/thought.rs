//! Why the machine moved, read from inside its opponent while that decides.

use tttm_testgames::Square;

use super::squares_of;
use crate::{Design, Engine, Error, SignalId};

/// The machine's latest decision, as far as it has got.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Thought {
    /// Whether it is made in beginner mode.
    pub beginner: bool,
    /// The rules, in the order tried.
    pub tried: Vec<Trial>,
    /// Where the user could make two threats at once, if the opponent has looked.
    pub forks: Option<Vec<Square>>,
    /// The answer, once there is one.
    pub choice: Option<Choice>,
}

/// One rule that was tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    /// Its name.
    pub rule: String,
    /// What it found, if the opponent has a signal `candidates` to say so.
    pub candidates: Option<Vec<Square>>,
}

/// An opponent's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// One square, unless the opponent is faulty.
    pub squares: Vec<Square>,
    /// The rule that chose it.
    pub rule: String,
}

/// Follows the opponent in Decision's slot.
pub struct MindReader {
    /// `start`, `beginner`, `rule`, `done` and `square`.
    ports: [SignalId; 5],
    rule_names: Vec<&'static str>,
    /// The block that plays the expert's turns, and the one that plays the beginner's.
    players: [Workings; 2],
}

/// The signals that one block shows its reasons by. It need have none of them.
struct Workings {
    /// What the rule named by `io.rule` has found.
    candidates: Option<SignalId>,
    /// What each rule finds, in a block that tries them side by side.
    candidates_by_rule: Vec<SignalId>,
    forks: Option<(SignalId, ForksValid)>,
}

#[derive(Clone, Copy)]
enum ForksValid {
    /// The heuristics borrow their one line matcher on the cycle on which `block` reports.
    WithBlock,
    WithAnswer,
}

impl Workings {
    fn of(design: &Design, block: &str) -> Self {
        let find = |name: &str| design.signal(&format!("{block}{name}")).ok();
        let set = |name: &str| find(name).filter(|&id| design[id].width == Square::ALL.len());
        let forks_valid = match find("fork_guard") {
            Some(guard) => (design[guard].initial != 0).then_some(ForksValid::WithBlock),
            None => Some(ForksValid::WithAnswer),
        };
        Self {
            candidates: set("candidates.q").or(set("candidates")),
            candidates_by_rule: (0..)
                .map_while(|rule| set(&format!("candidates.{rule}")))
                .collect(),
            forks: set("forks").zip(forks_valid),
        }
    }
}

impl MindReader {
    pub fn of(design: &Design) -> Result<Self, Error> {
        let slot = format!("{}datapath.decision.opponent.", design.chip_path());
        let ports = ["start", "beginner", "rule", "done", "square"];
        // Only a stand-in has a block for each mode.
        let player = |mode| match design.signal(&format!("{slot}{mode}.io.start")) {
            Ok(_) => Workings::of(design, &format!("{slot}{mode}.")),
            Err(_) => Workings::of(design, &slot),
        };
        Ok(Self {
            ports: design.signals_named(ports.map(|port| format!("{slot}io.{port}")))?,
            rule_names: design
                .opponent()
                .map(|it| it.rule_names())
                .unwrap_or_default(),
            players: ["expert", "beginner"].map(player),
        })
    }

    /// Adds what this cycle of a decision shows to `thought`.
    pub fn follow(&self, engine: &mut impl Engine, thought: &mut Thought) {
        let [start, beginner, rule, done, square] = self.ports.map(|port| engine.read(port));
        let (player, rule, done) = (&self.players[beginner as usize], rule as usize, done != 0);
        let mut read = |signal| squares_of(engine.read(signal));
        if start != 0 {
            *thought = Thought::default();
            thought.beginner = beginner != 0;
        }

        if !player.candidates_by_rule.is_empty() {
            let trial = |(rule, &signal)| self.trial(rule, Some(read(signal)));
            let tried = (1..=rule).zip(&player.candidates_by_rule);
            thought.tried = tried.map(trial).collect();
        } else if rule != 0 {
            let trial = self.trial(rule, player.candidates.map(&mut read));
            thought.tried.retain(|earlier| earlier.rule != trial.rule);
            thought.tried.push(trial);
        }

        let is_valid = |(_, when): &(_, ForksValid)| match when {
            ForksValid::WithBlock => !thought.beginner && self.name(rule) == "block",
            ForksValid::WithAnswer => done,
        };
        if let Some((forks, _)) = player.forks.filter(is_valid) {
            thought.forks = Some(read(forks));
        }
        // The heuristics' search is exact only if a rule that needs it comes to be tried.
        let borrowed = matches!(player.forks, Some((_, ForksValid::WithBlock)));
        if borrowed && done && ["block", "centre"].contains(&self.name(rule)) {
            thought.forks = None;
        }
        thought.choice = done.then(|| Choice {
            squares: squares_of(square),
            rule: self.name(rule).into(),
        });
    }

    fn trial(&self, rule: usize, candidates: Option<Vec<Square>>) -> Trial {
        Trial {
            rule: self.name(rule).into(),
            candidates,
        }
    }

    fn name(&self, rule: usize) -> &str {
        self.rule_names.get(rule).unwrap_or(&"unnamed")
    }
}
