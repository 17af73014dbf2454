//! Beginner mode is the same for every machine, so it is built beside each stand-in.

use super::heuristics::Heuristics;
use super::slot::{FitsSlot, Ports, RuleNumber, Slot};
use crate::prelude::*;
use crate::probes::{Probe, RuleProbes};

/// Gives the expert's turns to another opponent, and the beginner's to the heuristics.
#[derive(Clone, Default, LogicBlock)]
pub struct StandIn {
    io: Ports,
    /// The beginner's rules are numbered after the other opponent's.
    expert_rules: Constant<RuleNumber>,
    expert: Slot,
    beginner: Slot,
}

impl FitsSlot for StandIn {
    fn io(&self) -> &Ports {
        &self.io
    }

    fn io_mut(&mut self) -> &mut Ports {
        &mut self.io
    }

    fn probes(&self) -> [RuleProbes<Probe>; 2] {
        let ([expert, _], [_, mut beginner]) = (self.expert.probes(), self.beginner.probes());
        beginner.first_rule += self.expert_rules.val().index();
        [expert, beginner]
    }
}

impl StandIn {
    pub fn new(expert: Slot, expert_rules: usize) -> Self {
        Self {
            expert_rules: Constant::new(expert_rules.to_bits()),
            expert,
            beginner: Slot::new(Heuristics::new(false)),
            ..Self::default()
        }
    }
}

impl Logic for StandIn {
    #[hdl_gen]
    fn update(&mut self) {
        self.expert.io.clock.next = self.io.clock.val();
        self.expert.io.start.next = self.io.start.val() & !self.io.beginner.val();
        self.expert.io.beginner.next = false;
        self.expert.io.machine.next = self.io.machine.val();
        self.expert.io.user.next = self.io.user.val();
        self.expert.io.empty.next = self.io.empty.val();

        self.beginner.io.clock.next = self.io.clock.val();
        self.beginner.io.start.next = self.io.start.val() & self.io.beginner.val();
        self.beginner.io.beginner.next = true;
        self.beginner.io.machine.next = self.io.machine.val();
        self.beginner.io.user.next = self.io.user.val();
        self.beginner.io.empty.next = self.io.empty.val();

        if self.io.beginner.val() {
            self.io.done.next = self.beginner.io.done.val();
            self.io.square.next = self.beginner.io.square.val();
            if self.beginner.io.rule.val().any() {
                self.io.rule.next = self.beginner.io.rule.val() + self.expert_rules.val();
            } else {
                self.io.rule.next = 0.into();
            }
        } else {
            self.io.done.next = self.expert.io.done.val();
            self.io.square.next = self.expert.io.square.val();
            self.io.rule.next = self.expert.io.rule.val();
        }
    }
}
