//! A priority encoder for squares.

use crate::grid::{READING_ORDER, squares};
use crate::prelude::*;

/// Keeps, of a set of squares, the one that comes first in a fixed order: by default, 0 to 8.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct FirstSquare {
    /// The squares to choose from.
    pub among: Signal<In, Squares>,
    /// The first of them; none if there are none.
    pub first: Signal<Out, Squares>,
    is_first: Signal<Local, Bit>,
    /// For each square, those that come before it.
    #[default(ahead_in(READING_ORDER))]
    ahead_of: [Constant<Squares>; 9],
}

impl FirstSquare {
    pub fn new(order: [usize; 9]) -> Self {
        Self {
            ahead_of: ahead_in(order),
            ..Self::default()
        }
    }
}

fn ahead_in(order: [usize; 9]) -> [Constant<Squares>; 9] {
    std::array::from_fn(|square| {
        let place = order.iter().take_while(|&&other| other != square).count();
        squares(&order[..place])
    })
}

impl Logic for FirstSquare {
    #[hdl_gen]
    fn update(&mut self) {
        self.first.next = 0.into();
        for n in 0..9 {
            self.is_first.next =
                self.among.val().get_bit(n) & !(self.among.val() & self.ahead_of[n].val()).any();
            self.first.next = self.first.val().replace_bit(n, self.is_first.val());
        }
    }
}
