//! The corners of the chip's timing.

use tttm_testgames::Button::{Down, Enter, Reset, Up};
use tttm_testgames::Lamp::{IWon, Q1, Q2, Q3, Q4, YourTurn};
use tttm_testgames::Side;
use tttm_testgames::model::{Position, Strategy};

use super::panel::{MINUTE, Panel};

const EMPTY_BOARD: &str = "... ... ...";

#[test]
fn a_press_of_any_length_acts_once() {
    for cycles in [1, 2, 3, 4, 5, 3 * MINUTE] {
        let mut panel = Panel::new("expert");
        panel.raise(&[0]);
        for (button, lamp, minutes, board) in [
            (Enter, Q2, 1, EMPTY_BOARD),
            (Enter, Q3, 1, EMPTY_BOARD),
            (Up, Q3, 2, EMPTY_BOARD),
            (Up, Q3, 3, EMPTY_BOARD),
            (Down, Q3, 2, EMPTY_BOARD),
            (Enter, Q4, 2, EMPTY_BOARD),
            (Enter, YourTurn, 2, EMPTY_BOARD),
            (Enter, YourTurn, 2, "G.. .R. ..."),
            (Reset, Q1, 1, EMPTY_BOARD),
        ] {
            panel.wait(2);
            panel.press(&[button], cycles);
            panel.wait(16);
            panel.shows(lamp, board);
            assert_eq!(panel.time_set(), minutes, "a press of {cycles}");
        }
    }
}

#[test]
fn enter_held_at_power_up_does_nothing() {
    for cycles in [1, 2, 3, 40] {
        let mut panel = Panel::unpowered("expert");
        assert_eq!((panel.time_set(), panel.time_left()), (1, 0));
        panel.press(&[Enter], cycles);
        panel.wait(16);
        panel.shows(Q1, EMPTY_BOARD);
    }
}

#[test]
fn enter_held_through_a_reset_does_nothing() {
    let mut panel = Panel::playing("expert", false, true, 1);
    panel.hold(&[Enter], 4);
    panel.hold(&[Enter, Reset], 1);
    panel.press(&[Enter], 40);
    panel.wait(16);
    panel.shows(Q1, EMPTY_BOARD);
}

#[test]
fn a_reset_on_any_cycle_of_a_move_leaves_nothing_behind() {
    let mut start = Panel::playing("expert", false, true, 2);
    start.raise(&[4]);
    start.wait(2);
    for delay in 0..16 {
        let mut panel = start.clone();
        panel.hold(&[Enter], 1);
        panel.hold(&[], delay);
        panel.press(&[Reset], 1);
        panel.shows(Q1, EMPTY_BOARD);
        assert_eq!((panel.time_set(), panel.time_left()), (1, 0));
        panel.start(false, false, 1);
        panel.shows(YourTurn, "... .G. ...");
    }
}

#[test]
fn up_with_down_changes_nothing_however_they_are_let_go() {
    let mut panel = Panel::new("expert");
    panel.enter(&[]);
    panel.enter(&[]);
    panel.press(&[Up], 4);
    for last in [&[][..], &[Up], &[Down]] {
        panel.hold(&[Up, Down], 4);
        panel.press(last, 4);
        assert_eq!((panel.lamp(), panel.time_set()), (Some(Q3), 2));
    }
}

#[test]
fn refusals_and_held_buttons_neither_stop_nor_restart_the_clock() {
    let mut panel = Panel::playing("expert", false, true, 3);
    for cycle in 0..3 * MINUTE {
        assert_eq!(panel.lamp(), Some(YourTurn));
        assert_eq!(panel.time_left(), 3 - cycle / MINUTE);
        panel.hold([&[Enter][..], &[], &[Up]][cycle as usize / 7 % 3], 1);
    }
    assert_eq!((panel.lamp(), panel.time_left()), (Some(IWon), 0));
}

#[test]
fn each_turn_starts_with_all_its_minutes_and_a_fresh_one() {
    let mut panel = Panel::playing("expert", false, true, 2);
    panel.raise(&[0]);
    panel.wait(MINUTE + MINUTE / 2);
    panel.hold(&[Enter], 2 * MINUTE);
    assert_eq!(panel.time_left(), 1);
    panel.release();
    panel.wait(MINUTE - 1);
    assert_eq!(panel.time_left(), 2);
    panel.wait(1);
    assert_eq!(panel.time_left(), 1);
}

#[test]
fn a_move_on_the_forfeit_cycle_is_too_late_and_one_cycle_earlier_is_not() {
    for (wait, lamp, board) in [
        (MINUTE - 2, YourTurn, "R.. .G. ..."),
        (MINUTE - 1, IWon, EMPTY_BOARD),
    ] {
        let mut panel = Panel::playing("expert", false, true, 1);
        panel.raise(&[0]);
        panel.wait(wait);
        panel.press(&[Enter], 4);
        panel.wait(16);
        panel.shows(lamp, board);
    }
}

#[test]
fn enter_held_over_a_forfeit_starts_no_game_and_counts_one_win() {
    let mut panel = Panel::playing("expert", false, true, 1);
    for after in ["RRG .G. ...", "RRG .G. ...", "RR. .G. G.."] {
        panel.press(&[Enter], 2 * MINUTE + 1);
        panel.wait(16);
        assert_eq!((panel.lamp(), panel.time_left()), (Some(IWon), 0));
        panel.enter(&[]);
        let mut trial = panel.clone();
        trial.play(&[0, 1]);
        trial.shows(YourTurn, after);
    }
}

#[test]
fn whatever_the_switches_do_a_press_marks_only_a_square_that_was_valid() {
    let mut start = Panel::playing("human", false, true, 1);
    start.play(&[4]);
    let settings: [(&[usize], &str); 5] = [
        (&[], "... .R. ..."),
        (&[0], "G.. .R. ..."),
        (&[4], "... .R. ..."),
        (&[4, 8], "... .R. ..G"),
        (&[1, 2], "... .R. ..."),
    ];
    for (before, board_before) in settings {
        for (after, board_after) in settings {
            // ENTER is down on cycles 2 to 5. The switches are judged on the cycle before.
            for change in 0..8 {
                let mut panel = start.clone();
                for cycle in 0..12 {
                    panel.raise(if cycle < change { before } else { after });
                    let down = (2..6).contains(&cycle);
                    panel.hold(if down { &[Enter] } else { &[] }, 1);
                }
                let board = if change > 1 {
                    board_before
                } else {
                    board_after
                };
                panel.shows(YourTurn, board);
            }
        }
    }
}

/// The user's moves up to the first reply that the expert takes from its last rule.
fn moves_to_the_last_rule(position: Position) -> Option<Vec<usize>> {
    position.empty_squares().find_map(|square| {
        let moved = position.with(square, Side::User);
        let &(reply, rule) = Strategy::Expert.choices(moved).first()?;
        let replied = moved.with(reply, Side::Machine);
        let rest = match replied.outcome() {
            Some(_) => return None,
            None if rule == "side" => Vec::new(),
            None => moves_to_the_last_rule(replied)?,
        };
        Some([vec![square.index()], rest].concat())
    })
}

#[test]
fn the_last_rule_answers_the_shortest_press_within_16_cycles() {
    let mut moves = moves_to_the_last_rule(Position::default()).unwrap();
    let last = moves.pop().unwrap();
    let mut panel = Panel::playing("expert", false, true, 1);
    panel.play(&moves);
    panel.raise(&[last]);
    panel.wait(2);
    // The rule takes 7 cycles, so an opponent that takes the slot's 8 is still in time.
    assert_eq!(panel.press(&[Enter], 1), 14);
    assert_eq!(panel.board().matches('G').count(), moves.len() + 1);
}
