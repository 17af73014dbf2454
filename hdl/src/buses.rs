//! The 13 control and 5 status signals that join the controller and the datapath.

use crate::prelude::*;

/// Declares both ends of a bundle of wires from one list.
macro_rules! bus {
    ($sender:ident => $receiver:ident as $mate:tt { $($(#[$doc:meta])* $wire:ident,)* }) => {
        #[derive(Clone, Default, LogicInterface)]
        #[join = $mate]
        pub struct $sender { $($(#[$doc])* pub $wire: Signal<Out, Bit>,)* }

        #[derive(Clone, Default, LogicInterface)]
        pub struct $receiver { $($(#[$doc])* pub $wire: Signal<In, Bit>,)* }
    };
}

bus!(ControlOut => ControlIn as "ControlIn" {
    /// Put both digits, the mode and its counts back as they were at power-up.
    clear_all,
    /// Take the user's colour from `s[0]`.
    load_symbol,
    /// Take who starts from `s[0]`.
    load_first,
    /// Allow one minute more for a move.
    more_time,
    /// Allow one minute less for a move.
    less_time,
    /// Empty the nine squares.
    clear_board,
    /// Copy the time set into the time left.
    start_turn,
    /// The move clock runs while this is high.
    run_clock,
    /// The turn is the machine's, or the second person's, not the user's.
    machine_turn,
    /// High until Decision has a square.
    decide,
    /// Store the mark that the switches pick.
    place_mark,
    /// Ask the Finished Checker about the board.
    check_board,
    /// Count a win for the side whose turn it is.
    count_result,
});

bus!(StatusOut => StatusIn as "StatusIn" {
    /// The answer to question 2.
    user_first,
    /// During `decide`, Decision has a square. Otherwise, the switches pick one empty square.
    move_ready,
    /// The board holds a line of three.
    game_finished,
    /// The board is full and holds no line.
    game_drawn,
    /// The last minute of the turn ends on this cycle.
    user_time_is_up,
});
