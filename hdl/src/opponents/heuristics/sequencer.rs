//! Tries the seven rules in turn.

use crate::opponents::RuleNumber;
use crate::opponents::first_square::FirstSquare;
use crate::prelude::*;

/// The values of `rule`.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Rule {
    Nothing,
    Win,
    Block,
    Centre,
    ImposeSide,
    ImposeCorner,
    Corner,
    Side,
}

const IN_ORDER: [Rule; 7] = {
    use Rule::*;
    [Win, Block, Centre, ImposeSide, ImposeCorner, Corner, Side]
};

/// Looks at one rule on each cycle, and answers with the first square of the first rule that has
/// any. Choosing among all seven in one cycle would make the clock slower.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct Sequencer {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// High for one cycle: begin with the first rule.
    pub start: Signal<In, Bit>,
    /// The squares that each rule would play, from rule 1.
    pub candidates: [Signal<In, Squares>; 7],
    /// A rule has found a square.
    pub done: Signal<Out, Bit>,
    /// The first of that rule's squares, in the rule's search order.
    pub square: Signal<Out, Squares>,
    /// The rule that was tried last, or 0 between moves.
    pub rule: Signal<Out, RuleNumber>,
    /// One bit for each rule. `start` sets a single 1 moving along them.
    trying: Signal<Local, Bits<7>>,
    /// The candidates of the rule that is being tried.
    offered: Signal<Local, Squares>,
    /// `trying`, a cycle later.
    tried: DFF<Bits<7>>,
    /// `offered`, a cycle later.
    found: DFF<Squares>,
    /// The rules search from 0 to 8, but the two for corners, in bits 4 and 5 of `tried`, search
    /// 0 6 2 8. The only difference is that square 6, if it is found, rules out square 2.
    six_beats_two: Signal<Local, Bit>,
    pick: FirstSquare,
    /// The rule that each bit of `tried` stands for.
    #[default(IN_ORDER.map(Constant::new))]
    rules: [Constant<Rule>; 7],
    /// The rule that was tried last.
    last_rule: Signal<Local, Rule>,
}

impl Logic for Sequencer {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, tried, found);

        // Move on to the next rule, unless the last one found something.
        self.trying.next = (self.tried.q.val() << 1).replace_bit(0, self.start.val());
        self.offered.next = 0.into();
        for n in 0..7 {
            if self.trying.val().get_bit(n) {
                self.offered.next = self.offered.val() | self.candidates[n].val();
            }
        }
        self.done.next = self.found.q.val().any();
        if self.done.val() {
            self.tried.d.next = 0.into();
            self.found.d.next = 0.into();
        } else {
            self.tried.d.next = self.trying.val();
            self.found.d.next = self.offered.val();
        }

        self.six_beats_two.next = (self.tried.q.val().get_bit(4) | self.tried.q.val().get_bit(5))
            & self.found.q.val().get_bit(6);
        if self.six_beats_two.val() {
            self.pick.among.next = self.found.q.val().replace_bit(2, false);
        } else {
            self.pick.among.next = self.found.q.val();
        }
        self.square.next = self.pick.first.val();

        self.last_rule.next = Rule::Nothing;
        for n in 0..7 {
            if self.tried.q.val().get_bit(n) {
                self.last_rule.next = self.rules[n].val();
            }
        }
        self.rule.next = bit_cast::<5, 3>(self.last_rule.val().into());
    }
}
