//! User Input Driver: turns the switches into a move.

use crate::prelude::*;

/// Offers each square the symbol to store: the mover's mark if its switch picks it, and otherwise
/// the symbol that it already holds.
///
/// The switches are read one cycle ahead of ENTER, and that reading is held while `hold` is
/// high. So the mark lands on the square that was judged, whatever the switches do next.
#[derive(Clone, Default, LogicBlock)]
pub struct UserInputDriver {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// The nine switches.
    pub switches: Signal<In, Squares>,
    /// The user's colour.
    pub user_is_green: Signal<In, Bit>,
    /// Whose turn it is. A second person plays the machine's side, in the other colour.
    pub machine_turn: Signal<In, Bit>,
    /// Keep the squares picked: ENTER is down while the move clock runs.
    pub hold: Signal<In, Bit>,
    /// What each square holds now.
    pub symbols: [Signal<In, Symbol>; 9],
    /// The squares that hold a mark.
    pub taken: Signal<In, Squares>,
    /// What each square holds once the move is stored.
    pub to_store: [Signal<Out, Symbol>; 9],
    /// The empty squares whose switch was up.
    pub square: Signal<Out, Squares>,
    /// There is exactly one such square.
    pub move_ready: Signal<Out, Bit>,
    /// The empty squares whose switch is up now.
    raised: Signal<Local, Squares>,
    /// `raised`, as it was when ENTER went down.
    picked: DFF<Squares>,
    one_or_more: Signal<Local, Bit>,
    two_or_more: Signal<Local, Bit>,
    /// The mark of the side whose turn it is.
    mark: Signal<Local, Symbol>,
}

impl Logic for UserInputDriver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, picked);
        // An `if` that loads a 0 goes on the flip-flop's reset pin, where an `&` would take a gate.
        self.raised.next = self.switches.val();
        for n in 0..9 {
            if self.taken.val().get_bit(n) {
                self.raised.next = self.raised.val().replace_bit(n, false);
            }
        }
        if !self.hold.val() {
            self.picked.d.next = self.raised.val();
        }
        self.square.next = self.picked.q.val();

        self.one_or_more.next = false;
        self.two_or_more.next = false;
        for n in 0..9 {
            if self.picked.q.val().get_bit(n) {
                self.two_or_more.next = self.one_or_more.val();
                self.one_or_more.next = true;
            }
        }
        self.move_ready.next = self.one_or_more.val() & !self.two_or_more.val();

        if self.user_is_green.val() ^ self.machine_turn.val() {
            self.mark.next = 0b10.into();
        } else {
            self.mark.next = 0b01.into();
        }
        for n in 0..9 {
            if self.picked.q.val().get_bit(n) {
                self.to_store[n].next = self.mark.val();
            } else {
                self.to_store[n].next = self.symbols[n].val();
            }
        }
    }
}
