//! `pic`: rules that search line by line, and choose among equals by chance.
//!
//! The strategy is that of a PIC16F628 hobby kit.

use super::first_line::FirstLine;
use super::slot::{Ports, RuleNumber, fits_slot};
use super::{Entry, Slot};
use crate::grid::{CENTRE, CORNERS, SIDES, squares};
use crate::prelude::*;

pub const ENTRY: Entry = Entry {
    chance_period: 4,
    ..Entry::machine(
        "pic",
        "a hobby kit's rules, with random choices",
        &[
            "win",
            "block",
            "open-corner",
            "centre",
            "split-corners",
            "corner-eight",
            "extend",
            "corner",
            "side",
        ],
        |_| Slot::new(Pic::default()),
    )
};

/// Tries all its rules in the cycle in which it is started, and draws lots in the next.
#[derive(Clone, SmartDefault, LogicBlock)]
struct Pic {
    io: Ports,
    /// What each rule finds: one square, or some corners, or some sides.
    candidates: [Signal<Local, Squares>; 9],
    /// What the first rule to find anything found.
    shortlist: DFF<Squares>,
    shortlist_rule: DFF<RuleNumber>,
    started: DFF<Bit>,
    /// Never stops, so its value depends on when the user pressed.
    chance: DFF<Bits<2>>,
    machine_lines: FirstLine,
    user_lines: FirstLine,

    #[default(squares(&CENTRE))]
    centre: Constant<Squares>,
    #[default(squares(&CORNERS))]
    corners: Constant<Squares>,
    #[default(squares(&SIDES))]
    sides: Constant<Squares>,
    #[default([squares(&[0, 8]), squares(&[2, 6])])]
    opposite_corners: [Constant<Squares>; 2],
    #[default(squares(&[5, 7]))]
    five_and_seven: Constant<Squares>,
    #[default(squares(&[8]))]
    eight: Constant<Squares>,
    #[default(std::array::from_fn(|n| Constant::new((n + 1).to_bits())))]
    number: [Constant<RuleNumber>; 9],
    /// Four lots. No rule finds two squares of one lot.
    #[default(std::array::from_fn(|n| squares(&[CORNERS[n], SIDES[n], CENTRE[0]])))]
    lot: [Constant<Squares>; 4],
    #[default(std::array::from_fn(|n| Constant::new(n.to_bits())))]
    ticket: [Constant<Bits<2>>; 4],
}

fits_slot!(Pic, by_rule = candidates);

impl Logic for Pic {
    #[hdl_gen]
    fn update(&mut self) {
        self.shortlist.clock.next = self.io.clock.val();
        self.shortlist_rule.clock.next = self.io.clock.val();
        self.started.clock.next = self.io.clock.val();
        self.chance.clock.next = self.io.clock.val();
        self.chance.d.next = self.chance.q.val() + 1;

        self.machine_lines.marks.next = self.io.machine.val();
        self.machine_lines.empty.next = self.io.empty.val();
        self.user_lines.marks.next = self.io.user.val();
        self.user_lines.empty.next = self.io.empty.val();

        for n in 0..9 {
            self.candidates[n].next = 0.into();
        }
        self.candidates[0].next = self.machine_lines.third.val();
        self.candidates[1].next = self.user_lines.third.val();
        if self.io.empty.val().all() {
            self.candidates[2].next = self.corners.val();
        }
        self.candidates[3].next = self.io.empty.val() & self.centre.val();
        for n in 0..2 {
            if (self.io.machine.val() & self.centre.val()).any()
                & ((self.io.user.val() & self.opposite_corners[n].val())
                    == self.opposite_corners[n].val())
            {
                self.candidates[4].next = self.io.empty.val() & self.sides.val();
            }
        }
        if (self.io.machine.val() == self.centre.val())
            & (self.io.user.val() == self.five_and_seven.val())
        {
            self.candidates[5].next = self.eight.val();
        }
        self.candidates[6].next = self.machine_lines.second.val();
        self.candidates[7].next = self.io.empty.val() & self.corners.val();
        self.candidates[8].next = self.io.empty.val() & self.sides.val();

        // From the last rule to the first, so that the earliest to find a square has the last word.
        self.shortlist.d.next = 0.into();
        self.shortlist_rule.d.next = 0.into();
        for n in 0..9 {
            if self.io.start.val() & self.candidates[8 - n].val().any() {
                self.shortlist.d.next = self.candidates[8 - n].val();
                self.shortlist_rule.d.next = self.number[8 - n].val();
            }
        }
        self.started.d.next = self.io.start.val();

        // The lot that `chance` names if it holds a square, and otherwise the first that does.
        self.io.square.next = 0.into();
        for n in 0..4 {
            if (self.shortlist.q.val() & self.lot[n].val()).any()
                & (!self.io.square.val().any() | (self.chance.q.val() == self.ticket[n].val()))
            {
                self.io.square.next = self.shortlist.q.val() & self.lot[n].val();
            }
        }
        self.io.rule.next = self.shortlist_rule.q.val();
        self.io.done.next = self.started.q.val();
    }
}
