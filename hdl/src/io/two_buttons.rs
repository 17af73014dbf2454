//! Tells a tap of either button from a long press of both.

use tttm_blocks::Debouncer;

use super::clocking::HOLD_BITS;
use crate::prelude::*;

/// A tap counts when the button comes up, and only if the other stayed up meanwhile. So on the way
/// to holding both, neither acts.
#[derive(Clone, LogicBlock, SmartDefault)]
pub struct TwoButtons {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// One pulse a millisecond.
    pub tick: Signal<In, Bit>,
    /// Button A's pin.
    pub contact_a: Signal<In, Bit>,
    /// Button B's pin.
    pub contact_b: Signal<In, Bit>,
    /// A press that is under way must not count.
    pub cancel: Signal<In, Bit>,
    /// High for one cycle: A was tapped.
    pub tapped_a: Signal<Out, Bit>,
    /// High for one cycle: B was tapped.
    pub tapped_b: Signal<Out, Bit>,
    /// Both are down, and have been for half a second.
    pub both_held: Signal<Out, Bit>,
    #[default(Debouncer::pressed())]
    a: Debouncer,
    #[default(Debouncer::pressed())]
    b: Debouncer,
    released: Signal<Local, Bit>,
    /// A has been down since both were last up.
    saw_a: DFF<Bit>,
    saw_b: DFF<Bit>,
    /// Milliseconds with both down. It stops when its top bit sets.
    together: DFF<Bits<{ HOLD_BITS + 1 }>>,
    #[default(Constant::new(bits(1 << HOLD_BITS)))]
    long_enough: Constant<Bits<{ HOLD_BITS + 1 }>>,
}

impl Logic for TwoButtons {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, saw_a, saw_b, together);
        clock!(self, clock, a, b);
        self.a.tick.next = self.tick.val();
        self.a.contact.next = self.contact_a.val();
        self.b.tick.next = self.tick.val();
        self.b.contact.next = self.contact_b.val();

        self.released.next = !self.a.level.val() & !self.b.level.val();
        self.saw_a.d.next =
            !self.released.val() & (self.saw_a.q.val() | self.a.level.val() | self.cancel.val());
        self.saw_b.d.next =
            !self.released.val() & (self.saw_b.q.val() | self.b.level.val() | self.cancel.val());
        self.tapped_a.next =
            self.released.val() & !self.cancel.val() & self.saw_a.q.val() & !self.saw_b.q.val();
        self.tapped_b.next =
            self.released.val() & !self.cancel.val() & self.saw_b.q.val() & !self.saw_a.q.val();

        self.both_held.next = (self.together.q.val() & self.long_enough.val()).any();
        if !self.a.level.val() | !self.b.level.val() {
            self.together.d.next = 0.into();
        } else if self.tick.val() & !self.both_held.val() {
            self.together.d.next = self.together.q.val() + 1;
        }
    }
}
