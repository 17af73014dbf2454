//! The board: nine 2-bit symbol registers, each behind a 2:1 mux.

use super::owner::Owner;
use crate::prelude::*;

/// On every cycle each register loads from its mux, which chooses between the user's side of the
/// board and the machine's. A side that has no move for a square offers what the square holds.
#[derive(Clone, Default, LogicBlock)]
pub struct SymbolRegisters {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Empty every square.
    pub clear: Signal<In, Bit>,
    /// The muxes' select: high to store a person's move.
    pub take_user: Signal<In, Bit>,
    /// The User Input Driver's symbol for each square.
    pub from_user: [Signal<In, Symbol>; 9],
    /// The square that the person's move fills.
    pub user_square: Signal<In, Squares>,
    /// The square that the machine's move fills, on the one cycle on which it moves.
    pub machine_square: Signal<In, Squares>,
    /// The mark that goes there.
    pub machine_mark: Signal<In, Symbol>,
    /// What each square holds.
    pub symbols: [Signal<Out, Symbol>; 9],
    /// The same board as a set: the red squares.
    pub red: Signal<Out, Squares>,
    /// The green squares.
    pub green: Signal<Out, Squares>,
    /// The squares of either colour.
    pub taken: Signal<Out, Squares>,
    /// The user's squares.
    pub user: Signal<Out, Squares>,
    /// The machine's squares.
    pub machine: Signal<Out, Squares>,
    /// The machine's symbol for each square.
    from_machine: [Signal<Local, Symbol>; 9],
    /// The square that is filled at the next clock edge, if any.
    filling: Signal<Local, Squares>,
    square: [DFF<Symbol>; 9],
    /// Who filled each square. The symbols say so too, but only through three gates for each
    /// square, and other blocks ask all the time.
    owner: [Owner; 9],
}

impl Logic for SymbolRegisters {
    #[hdl_gen]
    fn update(&mut self) {
        for n in 0..9 {
            if self.machine_square.val().get_bit(n) {
                self.from_machine[n].next = self.machine_mark.val();
            } else {
                self.from_machine[n].next = self.square[n].q.val();
            }

            self.square[n].clock.next = self.clock.val();
            if self.clear.val() {
                self.square[n].d.next = 0.into();
            } else if self.take_user.val() {
                self.square[n].d.next = self.from_user[n].val();
            } else {
                self.square[n].d.next = self.from_machine[n].val();
            }
        }

        if self.take_user.val() {
            self.filling.next = self.user_square.val();
        } else {
            self.filling.next = self.machine_square.val();
        }
        for n in 0..9 {
            self.owner[n].clock.next = self.clock.val();
            self.owner[n].clear.next = self.clear.val();
            self.owner[n].fill.next = self.filling.val().get_bit(n);
            self.owner[n].by_user.next = self.take_user.val();
        }

        // The same board as sets of squares.
        self.red.next = 0.into();
        self.green.next = 0.into();
        self.taken.next = 0.into();
        self.user.next = 0.into();
        self.machine.next = 0.into();
        for n in 0..9 {
            self.symbols[n].next = self.square[n].q.val();
            self.red.next = self
                .red
                .val()
                .replace_bit(n, self.square[n].q.val().get_bit(0));
            self.green.next = self
                .green
                .val()
                .replace_bit(n, self.square[n].q.val().get_bit(1));
            self.taken.next = self.taken.val().replace_bit(n, self.owner[n].taken.val());
            self.user.next = self.user.val().replace_bit(n, self.owner[n].user.val());
            self.machine.next = self
                .machine
                .val()
                .replace_bit(n, self.owner[n].machine.val());
        }
    }
}
