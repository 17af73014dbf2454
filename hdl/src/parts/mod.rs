//! The datapath's plain parts: registers with no more logic than they need to load and count.

mod answer;
mod game_counter;
mod owner;
mod symbol_registers;
mod time_left;
mod time_set;

pub use answer::Answer;
pub use game_counter::GameCounter;
pub use symbol_registers::SymbolRegisters;
pub use time_left::TimeLeft;
pub use time_set::TimeSet;
