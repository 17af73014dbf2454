//! Finished Checker: is the game over?

use crate::grid::{LINES, squares};
use crate::prelude::*;

/// Looks for three in a line, and failing that for a full board. It need not say whose line it is:
/// only the side that has just moved can have one.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct FinishedChecker {
    /// High for one cycle after each move. The answer comes in the same cycle.
    pub check: Signal<In, Bit>,
    /// The red squares.
    pub red: Signal<In, Squares>,
    /// The green squares.
    pub green: Signal<In, Squares>,
    /// The squares of either colour.
    pub taken: Signal<In, Squares>,
    /// One colour fills a line.
    pub game_finished: Signal<Out, Bit>,
    /// The board is full, and no colour fills a line.
    pub game_drawn: Signal<Out, Bit>,
    red_line: Signal<Local, Bit>,
    green_line: Signal<Local, Bit>,
    has_line: Signal<Local, Bit>,
    is_full: Signal<Local, Bit>,
    #[default(LINES.map(|line| squares(&line)))]
    lines: [Constant<Squares>; 8],
}

impl Logic for FinishedChecker {
    #[hdl_gen]
    fn update(&mut self) {
        self.red_line.next = false;
        self.green_line.next = false;
        for n in 0..8 {
            if (self.red.val() & self.lines[n].val()) == self.lines[n].val() {
                self.red_line.next = true;
            }
            if (self.green.val() & self.lines[n].val()) == self.lines[n].val() {
                self.green_line.next = true;
            }
        }
        self.has_line.next = self.red_line.val() | self.green_line.val();
        self.is_full.next = self.taken.val().all();

        self.game_finished.next = self.check.val() & self.has_line.val();
        self.game_drawn.next = self.check.val() & self.is_full.val() & !self.has_line.val();
    }
}
