//! The engines, on designs that have nothing to do with any game.

mod lowering;
mod random_netlists;
mod recipe;
mod widgets;
