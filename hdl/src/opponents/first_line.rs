//! A search of the lines in turn: rows, columns, then diagonals.

use crate::grid::{LINES, line_squares, squares};
use crate::prelude::*;

/// Finds the first line on which one side can place its third mark, and the first for its second.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct FirstLine {
    /// One side's squares.
    pub marks: Signal<In, Squares>,
    /// The empty squares.
    pub empty: Signal<In, Squares>,
    /// The empty square of the first line that holds two of the marks.
    pub third: Signal<Out, Squares>,
    /// On the first line with one mark and two empty squares: its first square if that is empty,
    /// and otherwise its last.
    pub second: Signal<Out, Squares>,
    marked: Signal<Local, Squares>,
    gaps: Signal<Local, Squares>,
    #[default(LINES.map(|line| squares(&line)))]
    line: [Constant<Squares>; 8],
    /// The first, the middle and the last square of each line.
    #[default(line_squares())]
    square: [Constant<Squares>; 24],
}

impl Logic for FirstLine {
    #[hdl_gen]
    fn update(&mut self) {
        self.third.next = 0.into();
        self.second.next = 0.into();
        // From the last line to the first, so that the earliest to fit has the last word.
        for n in 0..8 {
            self.marked.next = self.marks.val() & self.line[7 - n].val();
            self.gaps.next = self.empty.val() & self.line[7 - n].val();
            // Only a line without the other side's marks can be completed.
            if (self.marked.val() | self.gaps.val()) == self.line[7 - n].val() {
                for place in 0..3 {
                    if self.gaps.val() == self.square[3 * (7 - n) + place].val() {
                        self.third.next = self.gaps.val();
                    }
                    if self.marked.val() == self.square[3 * (7 - n) + place].val() {
                        if (self.gaps.val() & self.square[3 * (7 - n)].val()).any() {
                            self.second.next = self.square[3 * (7 - n)].val();
                        } else {
                            self.second.next = self.square[3 * (7 - n) + 2].val();
                        }
                    }
                }
            }
        }
    }
}
