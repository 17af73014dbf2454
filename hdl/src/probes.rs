//! The signals inside the chip that reports, waveforms and the inspector speak of.
//!
//! They are picked out by their fields, so the compiler sees every rename.

use crate::Chip;
use crate::prelude::{Atom, Block, Direction, Signal, Squares};

/// Stands for one signal of one chip: it is rust-hdl's number for it.
#[derive(Clone, Copy, Debug)]
pub struct Probe(pub usize);

impl Probe {
    pub(crate) fn on(signal: &impl Atom) -> Self {
        Self(signal.id())
    }

    /// One for each signal of a bundle.
    pub(crate) fn on_each(bundle: &impl Block) -> Vec<Self> {
        struct Collector(Vec<Probe>);

        impl crate::prelude::Probe for Collector {
            fn visit_atom(&mut self, _: &str, signal: &dyn Atom) {
                self.0.push(Probe(signal.id()));
            }
        }

        let mut collector = Collector(Vec::new());
        bundle.accept("", &mut collector);
        collector.0
    }
}

/// The signals by which an opponent explains its moves. Each is a set of squares, and an opponent
/// need have none of them.
#[derive(Clone, Debug)]
pub struct RuleProbes<S> {
    /// The number of its first rule, in [`Opponent::rule_names`](crate::Opponent::rule_names).
    pub first_rule: usize,
    /// What each rule finds, from that one on, if the rules work side by side.
    pub by_rule: Vec<S>,
    /// What the rule named by `io.rule` has found, if the rules share one signal.
    pub candidates: Option<S>,
    /// Where the user could make two threats at once.
    pub forks: Option<S>,
}

impl<S> RuleProbes<S> {
    fn map<T>(self, find: impl Fn(S) -> T + Copy) -> RuleProbes<T> {
        RuleProbes {
            first_rule: self.first_rule,
            by_rule: self.by_rule.into_iter().map(find).collect(),
            candidates: self.candidates.map(find),
            forks: self.forks.map(find),
        }
    }
}

/// What `fits_slot!` calls.
impl RuleProbes<Probe> {
    pub(crate) fn none() -> Self {
        Self {
            first_rule: 1,
            by_rule: Vec::new(),
            candidates: None,
            forks: None,
        }
    }

    /// Adds the next rule's signal, or an array with one for each rule.
    pub(crate) fn by_rule(mut self, signals: &impl Block) -> Self {
        self.by_rule.extend(Probe::on_each(signals));
        self
    }

    pub(crate) fn candidates(mut self, signal: &Signal<impl Direction, Squares>) -> Self {
        self.candidates = Some(Probe::on(signal));
        self
    }

    pub(crate) fn forks(mut self, signal: &Signal<impl Direction, Squares>) -> Self {
        self.forks = Some(Probe::on(signal));
        self
    }
}

/// Where the inner signals are, as `S` names a signal.
#[derive(Clone, Debug)]
pub struct Probes<S> {
    /// The chip's own clock pin, by which the chip is found inside a front end.
    pub chip_clock: S,
    /// The same for the datapath.
    pub datapath_clock: S,
    /// The controller's [`State`](crate::State).
    pub state: S,
    /// The 13 control signals.
    pub control: Vec<S>,
    /// The 5 status signals.
    pub status: Vec<S>,
    /// The move clock runs.
    pub run_clock: S,
    /// The turn is not the user's.
    pub machine_turn: S,
    /// The answer to question 1.
    pub user_is_green: S,
    /// The answer to question 2.
    pub user_first: S,
    /// The Timer's pulse.
    pub minute_is_up: S,
    /// 0 for the expert, and 1 for the beginner.
    pub mode: S,
    /// The Mode Master's pulse.
    pub mode_changed: S,
    /// The machine's wins in this mode.
    pub games_won: S,
    /// Its losses in this mode.
    pub games_lost: S,
    /// The rule that chose the machine's latest square.
    pub rule: S,
    /// The opponent is asked for a square.
    pub start: S,
    /// The rule that the opponent is trying, numbered like `rule`.
    pub rule_tried: S,
    /// The opponent answers.
    pub done: S,
    /// Its answer.
    pub square: S,
    /// What the expert's rules find.
    pub expert: RuleProbes<S>,
    /// What the beginner's find. One block may play both.
    pub beginner: RuleProbes<S>,
}

impl<S> Probes<S> {
    /// The same signals, as `find` names them.
    pub fn map<T>(self, find: impl Fn(S) -> T + Copy) -> Probes<T> {
        let find_each = |signals: Vec<S>| signals.into_iter().map(find).collect();
        Probes {
            chip_clock: find(self.chip_clock),
            datapath_clock: find(self.datapath_clock),
            state: find(self.state),
            control: find_each(self.control),
            status: find_each(self.status),
            run_clock: find(self.run_clock),
            machine_turn: find(self.machine_turn),
            user_is_green: find(self.user_is_green),
            user_first: find(self.user_first),
            minute_is_up: find(self.minute_is_up),
            mode: find(self.mode),
            mode_changed: find(self.mode_changed),
            games_won: find(self.games_won),
            games_lost: find(self.games_lost),
            rule: find(self.rule),
            start: find(self.start),
            rule_tried: find(self.rule_tried),
            done: find(self.done),
            square: find(self.square),
            expert: self.expert.map(find),
            beginner: self.beginner.map(find),
        }
    }
}

impl Probes<Probe> {
    /// Those of this chip, and of its clones.
    pub fn of(chip: &Chip) -> Self {
        let (controller, datapath) = (&chip.controller, &chip.datapath);
        let (mode_master, decision) = (&datapath.mode_master, &datapath.decision);
        let opponent = &decision.opponent.io;
        let [expert, beginner] = decision.opponent.probes();
        Self {
            chip_clock: Probe::on(&chip.clk),
            datapath_clock: Probe::on(&datapath.clock),
            state: Probe::on(&controller.state.q),
            control: Probe::on_each(&controller.control),
            status: Probe::on_each(&controller.status),
            run_clock: Probe::on(&controller.control.run_clock),
            machine_turn: Probe::on(&controller.control.machine_turn),
            user_is_green: Probe::on(&decision.user_is_green),
            user_first: Probe::on(&controller.status.user_first),
            minute_is_up: Probe::on(&datapath.timer.minute_is_up),
            mode: Probe::on(&mode_master.mode),
            mode_changed: Probe::on(&mode_master.mode_changed),
            games_won: Probe::on(&mode_master.games_won),
            games_lost: Probe::on(&mode_master.games_lost),
            rule: Probe::on(&decision.rule),
            start: Probe::on(&opponent.start),
            rule_tried: Probe::on(&opponent.rule),
            done: Probe::on(&opponent.done),
            square: Probe::on(&opponent.square),
            expert,
            beginner,
        }
    }
}
