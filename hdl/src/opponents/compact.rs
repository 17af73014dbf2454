//! `compact`: the expert's moves, from the smallest circuit that we have found.
//!
//! Read `heuristics` first: it has the same rules, written to be understood. Here they take turns
//! at a single line matcher, which `docs/area.md` explains.

use super::first_square::FirstSquare;
use super::heuristics::RULE_NAMES;
use super::line_matcher::LineMatcher;
use super::slot::{Ports, RuleNumber, fits_slot};
use super::{Entry, Kind, Slot};
use crate::grid::{CENTRE, CORNERS, READING_ORDER, SIDES, squares};
use crate::prelude::*;

pub const ENTRY: Entry = Entry {
    kind: Kind::BothModes,
    ..Entry::machine(
        "compact",
        "the expert's moves, from a smaller circuit",
        &RULE_NAMES,
        |_| Slot::new(Compact::default()),
    )
};

/// A set of rules, one bit each, from `win` in bit 0.
type Rules = Bits<7>;

fn rules(names: &[&str]) -> Constant<Rules> {
    let listed = (0..7).filter(|&bit| names.contains(&RULE_NAMES[bit]));
    Constant::new(bits(listed.map(|bit| 1 << bit).sum()))
}

/// `start` sets a single 1 moving along the rules. What a rule finds is in `candidates` on the next
/// cycle, and the first rule to find anything decides.
#[derive(Clone, SmartDefault, LogicBlock)]
struct Compact {
    io: Ports,
    /// The rule that the matcher works for on this cycle. Between moves it looks for wins.
    trying: Signal<Local, Rules>,
    /// `trying`, a cycle later.
    tried: DFF<Rules>,
    /// The matcher is shown the machine's marks. It is shown the user's for `block` and `centre`.
    own_marks: DFF<Bit>,
    /// The marks that it is shown.
    marks: Signal<Local, Squares>,
    /// The squares that the user must not be forced to reply on. Between moves it goes back to all
    /// of them, which takes the pause that [`Ports`] promises.
    barred: DFF<Squares>,
    /// `centre` is being tried. It needs no line, so the search for forks borrows its cycle.
    trying_centre: Signal<Local, Bit>,
    /// `impose-side` is being tried.
    trying_impose_side: Signal<Local, Bit>,
    /// `corner` and `side` ask for no line at all.
    waived: Signal<Local, Squares>,
    /// The squares, empty or not, that the rule being tried finds.
    matched: Signal<Local, Squares>,
    /// The squares that it must not choose, even if it finds them.
    skipped: Signal<Local, Squares>,
    /// The squares that it may choose.
    offered: Signal<Local, Squares>,
    /// `offered`, a cycle later.
    candidates: DFF<Squares>,
    matcher: LineMatcher,
    pick: FirstSquare,

    #[default(squares(&CENTRE))]
    centre: Constant<Squares>,
    #[default(squares(&CORNERS))]
    corners: Constant<Squares>,
    #[default(squares(&SIDES))]
    sides: Constant<Squares>,
    #[default(squares(&READING_ORDER))]
    every_square: Constant<Squares>,
    #[default(std::array::from_fn(|bit| Constant::new((bit + 1).to_bits())))]
    number: [Constant<RuleNumber>; 7],
    #[default(rules(&["win", "block"]))]
    win_or_block: Constant<Rules>,
    #[default(rules(&["centre"]))]
    centre_rule: Constant<Rules>,
    #[default(rules(&["impose-side"]))]
    impose_side_rule: Constant<Rules>,
    #[default(rules(&["corner"]))]
    corner_rule: Constant<Rules>,
    #[default(rules(&["side"]))]
    side_rule: Constant<Rules>,
    /// The rules that search in the order 0 6 2 8.
    #[default(rules(&["impose-corner", "corner"]))]
    corner_order: Constant<Rules>,
}

fits_slot!(Compact, candidates = candidates.q);

impl Logic for Compact {
    #[hdl_gen]
    fn update(&mut self) {
        self.tried.clock.next = self.io.clock.val();
        self.own_marks.clock.next = self.io.clock.val();
        self.barred.clock.next = self.io.clock.val();
        self.candidates.clock.next = self.io.clock.val();

        // Answer with what the last rule found. At `start`, no rule has been tried on this board.
        self.io.done.next = !self.io.start.val() & self.candidates.q.val().any();
        self.io.square.next = self.pick.first.val();
        self.io.rule.next = 0.into();
        for bit in 0..7 {
            if self.tried.q.val().get_bit(bit) {
                self.io.rule.next = self.number[bit].val();
            }
        }
        // The corners' order, 0 6 2 8, is reading order except that 6 beats 2.
        if (self.tried.q.val() & self.corner_order.val()).any() & self.candidates.q.val().get_bit(6)
        {
            self.pick.among.next = self.candidates.q.val().replace_bit(2, false);
        } else {
            self.pick.among.next = self.candidates.q.val();
        }

        // Meanwhile, try the next rule. The beginner is never shown the user's marks, so it finds
        // nothing to block, and every reply stays barred.
        self.trying.next = (self.tried.q.val() << 1).replace_bit(0, self.io.start.val());
        self.trying_centre.next = (self.trying.val() & self.centre_rule.val()).any();
        self.trying_impose_side.next = (self.trying.val() & self.impose_side_rule.val()).any();
        if self.io.done.val() {
            self.tried.d.next = 0.into();
            self.own_marks.d.next = true;
        } else {
            self.tried.d.next = self.trying.val();
            self.own_marks.d.next =
                self.io.beginner.val() | !(self.trying.val() & self.win_or_block.val()).any();
        }

        // Set the matcher up for that rule.
        if self.own_marks.q.val() {
            // Leaving `io.machine` unread saves the nine flip-flops behind it.
            self.marks.next = !(self.io.empty.val() | self.io.user.val());
        } else {
            self.marks.next = self.io.user.val();
        }
        self.matcher.usable.next =
            self.marks.val() | (self.io.empty.val() & !(self.barred.q.val() | self.centre.val()));
        self.matcher.empty.next = self.io.empty.val();
        self.matcher.forking.next = self.trying_centre.val();
        self.waived.next = 0.into();
        if (self.trying.val() & self.corner_rule.val()).any() {
            self.waived.next = self.corners.val();
        }
        if (self.trying.val() & self.side_rule.val()).any() {
            self.waived.next = self.waived.val() | self.sides.val();
        }
        self.matcher.waived.next = self.waived.val();

        // `centre` finds square 4 without a line. Later rules are reached only if it is taken.
        self.matched.next = self.matcher.found.val().replace_bit(
            4,
            self.trying_centre.val() | self.matcher.found.val().get_bit(4),
        );

        // `centre` skips all other squares, and `impose-side` the corners. A skipped square keeps
        // the 0 that it has from the rule before, and a taken one is cleared: those two choices go
        // on the flip-flops' enable and reset pins, and cost no gates.
        self.skipped.next = 0.into();
        if self.trying_centre.val() {
            self.skipped.next = !self.centre.val();
        }
        if self.trying_impose_side.val() {
            self.skipped.next = self.skipped.val() | self.corners.val();
        }
        self.offered.next = self.matched.val();
        for n in 0..9 {
            if self.skipped.val().get_bit(n) {
                self.offered.next = self
                    .offered
                    .val()
                    .replace_bit(n, self.candidates.q.val().get_bit(n));
            } else if !self.io.empty.val().get_bit(n) {
                self.offered.next = self.offered.val().replace_bit(n, false);
            }
        }
        self.candidates.d.next = self.offered.val();

        // The fork guard. `block`, if it finds nothing, frees the empty squares; `centre` bars the
        // forks again; and both imposing rules use what is left. A reply that forks lies on three
        // lines, two of the user's and one of the machine's, so it is a corner.
        if self.trying_impose_side.val() {
            self.barred.d.next = self.barred.q.val();
        } else if self.own_marks.q.val() {
            self.barred.d.next = self.every_square.val();
        } else {
            self.barred.d.next = self.matcher.found.val() & self.corners.val();
        }
    }
}
