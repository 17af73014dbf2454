//! The read-only memory that holds the text.

use super::text::Character;
use crate::prelude::*;

/// Sixteen characters. Each of their seven bits is exactly one logic cell of an iCE40: a table with
/// four inputs, and a flip-flop with a clear.
#[derive(Clone, Default, LogicBlock)]
struct Bank {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// The address is in this bank.
    pub selected: Signal<In, Bit>,
    /// Its place there.
    pub place: Signal<In, Bits<4>>,
    /// One cycle later: the character, or 0 if the bank was not selected.
    pub character: Signal<Out, Character>,
    /// Bit p of plane n is bit n of the character in place p.
    plane: [Constant<Bits<16>>; 7],
    found: Signal<Local, Character>,
    held: DFF<Character>,
}

impl Bank {
    fn holding(text: &[u8]) -> Self {
        let plane = |n: usize| {
            let places = text.iter().enumerate();
            places.map(|(p, code)| u64::from(code >> n & 1) << p).sum()
        };
        Self {
            plane: std::array::from_fn(|n| Constant::new(bits(plane(n)))),
            ..Self::default()
        }
    }
}

impl Logic for Bank {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        self.found.next = 0.into();
        for n in 0..7 {
            self.found.next = self
                .found
                .val()
                .replace_bit(n, self.plane[n].val().get_bit(self.place.val().index()));
        }
        if self.selected.val() {
            self.held.d.next = self.found.val();
        } else {
            self.held.d.next = 0.into();
        }
        self.character.next = self.held.q.val();
    }
}

/// 256 characters. It is plain logic, so it needs no block RAM and is right from the first cycle.
#[derive(Clone, Default, LogicBlock)]
pub struct Rom {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// Counts characters from the start of the text.
    pub address: Signal<In, Bits<8>>,
    /// One cycle later: the character there.
    pub character: Signal<Out, Character>,
    bank: [Bank; 16],
}

impl Rom {
    pub fn holding(text: &[u8]) -> Self {
        assert!(text.len() <= 256, "{} characters do not fit", text.len());
        let mut parts = text.chunks(16);
        Self {
            bank: std::array::from_fn(|_| Bank::holding(parts.next().unwrap_or_default())),
            ..Self::default()
        }
    }
}

impl Logic for Rom {
    #[hdl_gen]
    fn update(&mut self) {
        self.character.next = 0.into();
        for n in 0..16 {
            self.bank[n].clock.next = self.clock.val();
            self.bank[n].selected.next = self.address.val().get_bits::<4>(4).index() == n;
            self.bank[n].place.next = self.address.val().get_bits::<4>(0);
            self.character.next = self.character.val() | self.bank[n].character.val();
        }
    }
}
