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

/// The squares that each rule may choose.
const REACH: [&[usize]; 7] = [
    &READING_ORDER,
    &READING_ORDER,
    &CENTRE,
    &SIDES,
    &CORNERS,
    &CORNERS,
    &SIDES,
];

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
    /// The rule that the matcher works for on this cycle.
    trying: Signal<Local, Rules>,
    /// `trying`, a cycle later.
    tried: DFF<Rules>,
    /// What that rule found.
    candidates: DFF<Squares>,
    /// The squares that the rule being tried may choose.
    allowed: Signal<Local, Squares>,
    /// What that rule finds.
    found: Signal<Local, Squares>,
    /// The matcher looks at the user's marks, not the machine's.
    watching: Signal<Local, Bit>,
    /// Where the user could make two threats at once. Valid while `centre` is being tried, if there
    /// is nothing to block and the centre is taken.
    forks: Signal<Local, Squares>,
    /// The squares that the user must not be forced to reply on. Between moves it is all of them,
    /// except on the cycle of power-up, when the board is empty.
    barred: DFF<Squares>,
    matcher: LineMatcher,
    pick: FirstSquare,

    #[default(squares(&CENTRE))]
    centre: Constant<Squares>,
    #[default(squares(&CORNERS))]
    corners: Constant<Squares>,
    #[default(squares(&READING_ORDER))]
    every_square: Constant<Squares>,
    /// The squares that each rule may choose.
    #[default(REACH.map(squares))]
    reach: [Constant<Squares>; 7],
    #[default(std::array::from_fn(|bit| Constant::new((bit + 1).to_bits())))]
    number: [Constant<RuleNumber>; 7],
    #[default(rules(&["centre"]))]
    take_centre: Constant<Rules>,
    /// The rules that take any empty square within their reach.
    #[default(rules(&["corner", "side"]))]
    need_no_line: Constant<Rules>,
    /// `centre` has no use for the matcher, so the search for forks borrows its cycle.
    #[default(rules(&["block", "centre"]))]
    watch_user: Constant<Rules>,
    /// The rule that leaves `barred` as it is, for the next one to use.
    #[default(rules(&["impose-side"]))]
    keep_barred: Constant<Rules>,
    /// The rules that search in the order 0 6 2 8.
    #[default(rules(&["impose-corner", "corner"]))]
    corner_order: Constant<Rules>,
}

fits_slot!(Compact, candidates = candidates.q);

impl Logic for Compact {
    #[hdl_gen]
    fn update(&mut self) {
        self.tried.clock.next = self.io.clock.val();
        self.candidates.clock.next = self.io.clock.val();
        self.barred.clock.next = self.io.clock.val();

        // Answer with what the last rule found, if it found anything.
        self.io.done.next = self.candidates.q.val().any();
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

        // Meanwhile, try the next rule. The beginner never watches the user, so it finds nothing
        // to block, and no reply to impose.
        self.trying.next = (self.tried.q.val() << 1).replace_bit(0, self.io.start.val());
        self.watching.next =
            (self.trying.val() & self.watch_user.val()).any() & !self.io.beginner.val();
        if self.watching.val() {
            // Leaving `io.user` unread saves the nine flip-flops behind it.
            self.matcher.marks.next = !(self.io.empty.val() | self.io.machine.val());
        } else {
            self.matcher.marks.next = self.io.machine.val();
        }
        self.matcher.open.next = !(self.barred.q.val() | self.centre.val());
        self.matcher.waive.next = (self.trying.val() & self.need_no_line.val()).any();

        self.found.next = self.io.empty.val() & self.matcher.once.val();
        if (self.trying.val() & self.take_centre.val()).any() {
            self.found.next = self.io.empty.val() & (self.matcher.once.val() | self.centre.val());
        }
        self.allowed.next = 0.into();
        for bit in 0..7 {
            if self.trying.val().get_bit(bit) {
                self.allowed.next = self.allowed.val() | self.reach[bit].val();
            }
        }
        for n in 0..9 {
            if self.io.done.val() | !self.allowed.val().get_bit(n) {
                self.found.next = self.found.val().replace_bit(n, false);
            }
        }
        self.candidates.d.next = self.found.val();
        self.tried.d.next = self.trying.val();
        if self.io.done.val() {
            self.tried.d.next = 0.into();
        }

        // The fork guard. All squares are barred for `win` and `block`; `block` frees the empty
        // ones; `centre` bars the forks again; and both imposing rules use what is left. A reply
        // that forks lies on three lines, two of the user's and one of the machine's, so it is a
        // corner.
        self.forks.next = self.io.empty.val() & self.matcher.twice.val();
        if (self.trying.val() & self.keep_barred.val()).any() {
            self.barred.d.next = self.barred.q.val();
        } else if self.watching.val() {
            self.barred.d.next = !self.io.empty.val() | (self.forks.val() & self.corners.val());
        } else {
            self.barred.d.next = self.every_square.val();
        }
    }
}
