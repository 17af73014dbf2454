//! The hardware's own tests, on rust-hdl's native simulation: each block alone, then the datapath,
//! the controller and the whole chip.

mod answer;
mod chip;
mod chip_timing;
mod controller;
mod datapath;
mod decision;
mod finished_checker;
mod first_line;
mod first_square;
mod game_counter;
mod line_matcher;
mod mode_master;
mod options;
mod panel;
mod symbol_registers;
mod time_left;
mod time_set;
mod timer;
mod timer_compare;
mod user_input_driver;

use tttm_testgames::model::Position;
use tttm_testgames::{Side, Square};

use crate::grid::squares;
use crate::prelude::*;

const EMPTY: u64 = 0b00;
const RED: u64 = 0b01;
const GREEN: u64 = 0b10;

/// Lets a change of the inputs reach the outputs.
fn settle(block: &mut impl Block) {
    assert!(simulate(block, 100), "the logic never settles");
}

/// One rising edge of a block's clock, which is its port `clock` unless another is named.
macro_rules! tick {
    ($block:expr) => {
        $crate::tests::tick!($block, clock)
    };
    ($block:expr, $clock:ident) => {{
        $block.$clock.next = false.into();
        $crate::tests::settle(&mut $block);
        $block.$clock.next = true.into();
        $crate::tests::settle(&mut $block);
    }};
}
use tick;

/// The listed squares as a set.
fn set(list: &[usize]) -> Squares {
    squares(list).val()
}

/// The squares of a set, from 0 to 8.
fn members(squares: Squares) -> Vec<usize> {
    (0..9).filter(|&n| squares.get_bit(n)).collect()
}

/// The squares that `side` holds, or with `None` the empty ones.
fn held_by(position: Position, side: Option<Side>) -> Squares {
    let held = |&n: &usize| position.at(Square::ALL[n]) == side;
    set(&(0..9).filter(held).collect::<Vec<_>>())
}

/// All 19,683 ways to fill the squares, legal or not.
fn every_board() -> Vec<Position> {
    Square::ALL
        .into_iter()
        .fold(vec![Position::default()], |boards, square| {
            let fill = |b: Position| [b, b.with(square, Side::User), b.with(square, Side::Machine)];
            boards.into_iter().flat_map(fill).collect()
        })
}
