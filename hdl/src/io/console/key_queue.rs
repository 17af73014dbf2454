//! Holds pasted keys while the console prints the answers to earlier ones.

use super::key_decoder::Key;
use crate::prelude::*;

/// The keys that can wait: the longest game takes 21, its answers included, and each costs five
/// logic cells. One lap must take less time than a character on the fastest line, 80 cycles.
pub const CAPACITY: usize = 1 << PLACE_BITS;
const PLACE_BITS: usize = 5;

/// A delay-line memory, as in the first computers: a ring of registers that turns one slot every
/// cycle, and is read and written where the slots go by. It needs no address decoder and no wide
/// multiplexer, which would cost as much again as its flip-flops.
///
/// Once a key is lost, all are dropped until `resume`, so that a paste is cut short but never has
/// a hole in it.
#[derive(Clone, LogicBlock, SmartDefault)]
pub struct KeyQueue {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// High for one cycle: add `newest`.
    pub push: Signal<In, Bit>,
    /// The key to add. It must hold still for one lap.
    pub newest: Signal<In, Key>,
    /// Give up the oldest key when it next goes by.
    pub want: Signal<In, Bit>,
    /// Take keys again after a loss.
    pub resume: Signal<In, Bit>,
    /// High for one cycle: `oldest` leaves the queue.
    pub popped: Signal<Out, Bit>,
    /// The key that leaves.
    pub oldest: Signal<Out, Key>,
    /// Keys were lost, and all those before them have left.
    pub ran_over: Signal<Out, Bit>,
    slot: [DFF<Key>; CAPACITY],
    /// The place in the queue of the slot that is going by: 0 for the oldest key.
    place: DFF<Bits<PLACE_BITS>>,
    length: DFF<Bits<{ PLACE_BITS + 1 }>>,
    /// `newest` is waiting for the first free slot to come round.
    waiting: DFF<Bit>,
    dropping: DFF<Bit>,
    entering: Signal<Local, Key>,
    #[default(Constant::new(CAPACITY.to_bits()))]
    capacity: Constant<Bits<{ PLACE_BITS + 1 }>>,
}

impl Logic for KeyQueue {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, place, length, waiting, dropping);
        self.oldest.next = self.slot[0].q.val();
        self.popped.next = self.want.val() & (self.place.q.val() == 0) & self.length.q.val().any();
        self.ran_over.next = self.dropping.q.val() & (self.length.q.val() == 0);

        // When the oldest key leaves, the slot behind it takes over place 0.
        if !self.popped.val() {
            self.place.d.next = self.place.q.val() + 1;
        }

        self.entering.next = self.slot[0].q.val();
        if self.popped.val() {
            self.length.d.next = self.length.q.val() - 1;
        } else if self.waiting.q.val()
            & (self.place.q.val() == self.length.q.val().get_bits::<PLACE_BITS>(0))
        {
            self.entering.next = self.newest.val();
            self.length.d.next = self.length.q.val() + 1;
            self.waiting.d.next = false;
        }
        // The ring: each slot takes from the next, and the last from the first.
        for n in 0..CAPACITY {
            self.slot[n].clock.next = self.clock.val();
            self.slot[n].d.next = self.entering.val();
        }
        for n in 1..CAPACITY {
            self.slot[n - 1].d.next = self.slot[n].q.val();
        }

        if self.resume.val() {
            self.dropping.d.next = false;
        }
        if self.push.val() & (self.length.q.val() == self.capacity.val()) {
            self.dropping.d.next = true;
        } else if self.push.val() & !self.dropping.q.val() {
            self.waiting.d.next = true;
        }
    }
}
