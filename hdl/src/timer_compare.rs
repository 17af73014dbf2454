//! Timer Compare: notices that the user has run out of time.

use crate::prelude::*;

/// It looks for the end of the last minute, not for a 0, so that the forfeit comes on the very
/// clock edge that shows the 0, and no move can slip in between.
#[derive(Clone, Default, LogicBlock)]
pub struct TimerCompare {
    /// The time left.
    pub minutes_left: Signal<In, Bits<4>>,
    /// The Timer's pulse.
    pub minute_is_up: Signal<In, Bit>,
    /// High for the one cycle at whose end the time left reaches 0.
    pub user_time_is_up: Signal<Out, Bit>,
}

impl Logic for TimerCompare {
    #[hdl_gen]
    fn update(&mut self) {
        self.user_time_is_up.next = self.minute_is_up.val() & (self.minutes_left.val() == 1);
    }
}
