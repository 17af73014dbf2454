use super::{EMPTY, GREEN, RED, set, settle, tick};
use crate::datapath::Datapath;
use crate::{Minute, Opponent};

/// Raises some control signals for one cycle, and gives the status signals of that cycle.
macro_rules! pulse {
    ($datapath:expr $(, $signal:ident)*) => {{
        $($datapath.control.$signal.next = true;)*
        settle(&mut $datapath);
        let status = $datapath.status.clone();
        tick!($datapath);
        $($datapath.control.$signal.next = false;)*
        status
    }};
}

fn datapath() -> Datapath {
    Datapath::new(&Opponent::default(), Minute::from_cycles(5).unwrap())
}

fn board(datapath: &Datapath) -> [u64; 9] {
    datapath.symbols.each_ref().map(|port| port.val().to_u64())
}

fn place_user(datapath: &mut Datapath, square: usize) {
    datapath.switches.next = set(&[square]);
    pulse!(*datapath);
    assert!(pulse!(*datapath, run_clock).move_ready.val());
    pulse!(*datapath, place_mark);
}

fn place_machine(datapath: &mut Datapath) {
    let ready = (0..9).any(|_| pulse!(*datapath, decide, machine_turn).move_ready.val());
    assert!(ready);
    pulse!(*datapath, machine_turn);
}

#[test]
fn the_two_answers_are_kept_apart() {
    for (green, first) in [(false, true), (true, false)] {
        let mut datapath = datapath();
        datapath.switches.next = u64::from(green).into();
        pulse!(datapath, load_symbol);
        datapath.switches.next = u64::from(first).into();
        pulse!(datapath, load_first);
        place_user(&mut datapath, 8);
        assert_eq!(datapath.status.user_first.val(), first);
        assert_eq!(board(&datapath)[8], if green { GREEN } else { RED });
    }
}

#[test]
fn the_machines_move_ignores_the_switches() {
    let mut datapath = datapath();
    datapath.switches.next = set(&[7]);
    pulse!(datapath);
    place_machine(&mut datapath);
    let mut expected = [EMPTY; 9];
    expected[4] = GREEN;
    assert_eq!(board(&datapath), expected);
    pulse!(datapath, clear_board);
    assert_eq!(board(&datapath), [EMPTY; 9]);
}

#[test]
fn a_line_is_reported_when_the_board_is_checked() {
    let mut datapath = datapath();
    for square in [2, 5, 8] {
        assert!(!pulse!(datapath, check_board).game_finished.val());
        place_user(&mut datapath, square);
    }
    assert!(!pulse!(datapath).game_finished.val());
    assert!(pulse!(datapath, check_board).game_finished.val());
}

#[test]
fn the_time_set_runs_out_on_its_last_cycle() {
    let mut datapath = datapath();
    for _ in 0..3 {
        pulse!(datapath, more_time);
    }
    pulse!(datapath, less_time);
    pulse!(datapath, start_turn);
    for cycle in 1..=15 {
        let status = pulse!(datapath, run_clock);
        assert_eq!(status.user_time_is_up.val(), cycle == 15);
        assert_eq!(datapath.minutes_left.val(), 3 - cycle / 5);
    }
    pulse!(datapath, start_turn);
    pulse!(datapath, clear_all);
    assert_eq!(datapath.minutes_set.val(), 1);
    assert_eq!(datapath.minutes_left.val(), 0);
}

/// Only an expert blocks.
fn blocks(datapath: &mut Datapath) -> bool {
    pulse!(*datapath, clear_board);
    place_user(datapath, 0);
    place_user(datapath, 1);
    place_machine(datapath);
    board(datapath)[2] == GREEN
}

#[test]
fn results_are_counted_for_the_side_whose_turn_it_is() {
    let mut datapath = datapath();
    for _ in 0..3 {
        assert!(blocks(&mut datapath));
        pulse!(datapath, count_result, machine_turn);
    }
    for _ in 0..3 {
        assert!(!blocks(&mut datapath));
        pulse!(datapath, count_result);
    }
    assert!(blocks(&mut datapath));
}
