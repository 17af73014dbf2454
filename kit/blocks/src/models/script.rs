//! What a person will do to some pins, cycle by cycle.

use std::collections::VecDeque;

/// A queue of levels, each of which lasts a number of cycles.
#[derive(Clone, Debug, Default)]
pub struct Script<T>(VecDeque<(T, u64)>);

impl<T: Copy> Script<T> {
    /// Keeps `levels` for `cycles`, after what is already to come.
    pub fn hold(&mut self, levels: T, cycles: u64) {
        if cycles > 0 {
            self.0.push_back((levels, cycles));
        }
    }

    /// Whether nothing is to come.
    pub fn is_done(&self) -> bool {
        self.0.is_empty()
    }

    /// The levels for the next cycle, if any are left.
    pub fn next_levels(&mut self) -> Option<T> {
        let (levels, cycles) = self.0.front_mut()?;
        let levels = *levels;
        *cycles -= 1;
        if *cycles == 0 {
            self.0.pop_front();
        }
        Some(levels)
    }
}
