//! `rand_cnt`: the source of cards.

use super::prelude::*;

/// `rand_cnt`: counts from 1 to 13 and round again, in steps that an LFSR chooses.
///
/// With steps of 1, as on the slides, one card would fix the next. `clr` does not restart it, so
/// the same cards do not come again.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct RandCnt {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// 1 to 13.
    pub card: Signal<Out, Bits<4>>,
    /// x^31 + x^28 + 1, four shifts at a time. A start with few ones would be slow to mix.
    #[default(DFFWithInit::new(bits(0x00b5_9a30)))]
    lfsr: DFFWithInit<Bits<31>>,
    #[default(DFFWithInit::new(bits(1)))]
    count: DFFWithInit<Bits<4>>,
    fresh: Signal<Local, Bits<4>>,
    sum: Signal<Local, Bits<5>>,
    /// Each sum, brought back to between 1 and 13.
    #[default(std::array::from_fn(|sum| Constant::new(bits((sum as u64 + 12) % 13 + 1))))]
    wrapped: [Constant<Bits<4>>; 32],
}

impl Logic for RandCnt {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, lfsr, count);
        self.card.next = self.count.q.val();
        self.fresh.next = self.lfsr.q.val().get_bits::<4>(27) ^ self.lfsr.q.val().get_bits::<4>(24);
        self.lfsr.d.next = (self.lfsr.q.val() << 4) | bit_cast::<31, 4>(self.fresh.val());

        self.sum.next = bit_cast::<5, 4>(self.count.q.val())
            + bit_cast::<5, 4>(self.lfsr.q.val().get_bits::<4>(0));
        for n in 0..32 {
            if self.sum.val().index() == n {
                self.count.d.next = self.wrapped[n].val();
            }
        }
    }
}
