//! Who has filled one square of the board.

use crate::prelude::*;

/// Three flip-flops that load along with a square's symbol, and so need no gates of their own.
#[derive(Clone, Default, LogicBlock)]
pub struct Owner {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// The square is emptied.
    pub clear: Signal<In, Bit>,
    /// The square takes a mark.
    pub fill: Signal<In, Bit>,
    /// That mark comes from the switches, not from the machine.
    pub by_user: Signal<In, Bit>,
    /// The square holds a mark.
    pub taken: Signal<Out, Bit>,
    /// It holds the user's.
    pub user: Signal<Out, Bit>,
    /// It holds the machine's.
    pub machine: Signal<Out, Bit>,
    is_taken: DFF<Bit>,
    is_users: DFF<Bit>,
    is_machines: DFF<Bit>,
}

impl Logic for Owner {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, is_taken, is_users, is_machines);
        if self.clear.val() {
            self.is_taken.d.next = false;
            self.is_users.d.next = false;
            self.is_machines.d.next = false;
        } else if self.fill.val() {
            self.is_taken.d.next = true;
            self.is_users.d.next = self.by_user.val();
            self.is_machines.d.next = !self.by_user.val();
        }
        self.taken.next = self.is_taken.q.val();
        self.user.next = self.is_users.q.val();
        self.machine.next = self.is_machines.q.val();
    }
}
