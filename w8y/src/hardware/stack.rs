//! A stack that fits a block RAM, and still pushes or pops on every cycle.

use tttm_blocks::Ram;

use super::prelude::*;

/// A stack of up to 16 words.
///
/// A block RAM answers a cycle late, so it is asked early. On every cycle it saves the top word
/// and reads the one beneath, in case this cycle turns out to be a pop.
#[derive(Clone, Default, LogicBlock)]
pub struct Stack {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Empties it.
    pub clear: Signal<In, Bit>,
    /// Makes it one deeper.
    pub push: Signal<In, Bit>,
    /// Drops the top word.
    pub pop: Signal<In, Bit>,
    /// The top word for the next cycle, unless this is a pop: a new one with `push`, and otherwise
    /// the old one or what replaces it.
    pub word: Signal<In, Word>,
    /// The top word.
    pub top: Signal<Out, Word>,
    /// The pushes less the pops, 0 to 16.
    pub depth: Signal<Out, Bits<5>>,
    count: DFF<Bits<5>>,
    /// 1, 0 or -1.
    change: Signal<Local, Bits<5>>,
    /// The top word, unless the last cycle was a pop.
    latest: DFF<Word>,
    popped: DFF<Bit>,
    beneath: Ram<Word, 4>,
}

impl Logic for Stack {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, count, latest, popped);
        self.depth.next = self.count.q.val();
        if self.popped.q.val() {
            self.top.next = self.beneath.read_data.val();
        } else {
            self.top.next = self.latest.q.val();
        }

        self.popped.d.next = self.pop.val();
        self.latest.d.next = self.word.val();

        if self.pop.val() {
            self.change.next = 0b11111.into();
        } else if self.push.val() {
            self.change.next = 1.into();
        } else {
            self.change.next = 0.into();
        }
        if self.clear.val() {
            self.count.d.next = 0.into();
        } else {
            self.count.d.next = self.count.q.val() + self.change.val();
        }

        self.beneath.write_clock.next = self.clock.val();
        self.beneath.write_enable.next = true;
        self.beneath.write_address.next = self.count.q.val().get_bits::<4>(0);
        self.beneath.write_data.next = self.top.val();
        self.beneath.read_clock.next = self.clock.val();
        self.beneath.read_address.next = self.count.q.val().get_bits::<4>(0) - 1;
    }
}
