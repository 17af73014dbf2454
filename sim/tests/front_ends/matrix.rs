//! The matrix's pictures, its scan, its two buttons and its digits.

use std::sync::LazyLock;

use tttm_hdl::io::Clocking;
use tttm_hdl::{Minute, Opponent};
use tttm_sim::io::{self, Key, MatrixBench};
use tttm_sim::{Design, Engine, Lamp};
use tttm_testgames::Square;

use crate::players::{MatrixPlayer, Player, draw};
use crate::{MINUTE, clocking, power_up};

static DESIGN: LazyLock<Design> = LazyLock::new(|| io::matrix(&Opponent::default(), clocking()));

const RED_CROSS: &str = "R.R .R. R.R";

fn powered_up() -> MatrixPlayer {
    MatrixPlayer::on(&DESIGN, power_up(&DESIGN))
}

fn in_a_game() -> MatrixPlayer {
    let mut matrix = powered_up();
    matrix.answer(&Default::default());
    matrix.start_game();
    matrix
}

fn play(matrix: &mut MatrixPlayer, squares: &[usize]) {
    for &square in squares {
        matrix.offer(&[Square::ALL[square]]);
    }
}

fn watch(matrix: &mut MatrixPlayer, blinks: usize) -> Vec<String> {
    matrix.watch(blinks).into_iter().map(draw).collect()
}

#[test]
fn the_idle_pattern_runs_until_the_first_press_which_answers_nothing() {
    for key in [Key::A, Key::B, Key::Both] {
        let mut matrix = powered_up();
        matrix.bench.settle();
        let pattern = watch(&mut matrix, 9);
        assert_eq!(pattern[..2], ["R.. ... ..G", ".R. ... .G."]);
        assert_eq!(pattern[4], "... .O. ...");
        assert_eq!(pattern[9], pattern[0]);
        assert_eq!(matrix.digits(), "    ");
        matrix.press(key);
        assert_eq!(watch(&mut matrix, 2), [RED_CROSS; 3]);
    }
}

#[test]
fn a_button_held_from_power_up_is_no_press() {
    let mut engine = power_up(&DESIGN);
    engine.set(DESIGN.signal("button_b").unwrap(), 1);
    engine.run(4 * clocking().debounce_cycles());
    let mut matrix = MatrixPlayer::on(&DESIGN, engine);
    matrix.bench.settle();
    assert_eq!(matrix.picture(), "R.. ... ..G");
}

#[test]
fn a_changes_each_answer_and_b_confirms_it() {
    let mut matrix = powered_up();
    for (key, picture, digits) in [
        (Key::A, RED_CROSS, "    "),
        (Key::A, "G.G .G. G.G", "    "),
        (Key::B, "... ... GGG", "    "),
        (Key::A, "RRR ... ...", "    "),
        (Key::B, "O.. ... ...", "   1"),
        (Key::A, "OO. ... ...", "   2"),
        (Key::B, "... .G. ...", "   2"),
        (Key::B, "O.. .R. ...", "   2"),
    ] {
        assert_eq!(matrix.press(key), picture);
        assert_eq!(matrix.digits(), digits);
    }
}

#[test]
fn the_minutes_come_round_from_9_to_1() {
    let mut matrix = powered_up();
    for _ in 0..3 {
        matrix.press(Key::B);
    }
    for minutes in (2..=9).chain(1..=2) {
        assert_eq!(matrix.press(Key::A).matches('O').count(), minutes);
        assert_eq!(matrix.digits(), format!("   {minutes}"));
    }
}

#[test]
fn the_cursor_flashes_orange_and_passes_over_marks() {
    let mut matrix = in_a_game();
    play(&mut matrix, &[0]);
    let (on, off) = ("RO. .G. ...", "R.. .G. ...");
    assert_eq!(watch(&mut matrix, 3), [on, off, on, off]);
    matrix.press(Key::A);
    matrix.press(Key::A);
    assert_eq!(matrix.press(Key::A), "R.. .GO ...");
}

#[test]
fn the_result_takes_turns_with_the_board() {
    let mut matrix = in_a_game();
    play(&mut matrix, &[0, 2, 5]);
    let (board, machine) = ("RGR .GR .G.", "GGG GGG GGG");
    let pictures = watch(&mut matrix, 8);
    assert_eq!(pictures[..4], [board; 4]);
    assert_eq!(pictures[4..8], [machine; 4]);
    assert_eq!(pictures[8], board);
}

#[test]
fn the_score_counts_wins_until_both_buttons_reset_it() {
    let mut matrix = in_a_game();
    let lost: &[usize] = &[0, 2, 5];
    for (moves, score) in [
        (lost, "0001"),
        (&[0, 8, 7, 2, 3], "0001"),
        (lost, "0002"),
        (lost, "0003"),
        (&[8, 2, 5], "0103"),
    ] {
        play(&mut matrix, moves);
        assert_eq!(matrix.digits(), score);
        matrix.start_game();
        assert_eq!(matrix.digits(), "   1");
    }
    matrix.press(Key::Both);
    assert_eq!(watch(&mut matrix, 1), [RED_CROSS; 2]);
    for _ in 0..4 {
        matrix.press(Key::B);
    }
    play(&mut matrix, lost);
    assert_eq!(matrix.digits(), "0001");
}

#[test]
fn the_score_carries_and_stops_at_99() {
    let clocking = Clocking::scaled(Minute::from_cycles(100).unwrap());
    let design = io::matrix(&Opponent::default(), clocking);
    let mut bench = MatrixBench::on(&design, power_up(&design), clocking).unwrap();
    for _ in 0..4 {
        bench.press(Key::B);
    }
    for forfeits in 1..=101 {
        bench.press(Key::B);
        bench.settle();
        assert_eq!(bench.view().digits(), format!("{:04}", forfeits.min(99)));
    }
}

#[test]
fn both_buttons_for_a_moment_do_nothing() {
    let mut matrix = in_a_game();
    let moment = 3 * clocking().debounce_cycles();
    for contacts in [[false, true], [true, true], [true, false], [false, false]] {
        matrix.bench.hold(contacts, moment);
    }
    matrix.bench.settle();
    assert!(watch(&mut matrix, 1).contains(&"O.. ... ...".into()));
}

#[test]
fn b_held_over_a_forfeit_does_not_start_the_next_game() {
    let mut matrix = in_a_game();
    matrix.bench.hold([false, true], MINUTE);
    matrix.bench.release();
    matrix.bench.settle();
    assert_eq!(matrix.look().lamp, Lamp::IWon);
}

/// Each stretch of cycles with the same value on `select`, after checking that `leds` are low
/// whenever no line is on.
fn scan(
    engine: &mut dyn Engine,
    design: &Design,
    select: &str,
    leds: &[&str],
) -> Vec<(u64, usize)> {
    let select = design.signal(select).unwrap();
    let leds: Vec<_> = leds.iter().map(|pin| design.signal(pin).unwrap()).collect();
    let mut sample = |_| {
        let line = engine.read(select);
        assert!(line != 0 || leds.iter().all(|&pin| engine.read(pin) == 0));
        engine.step();
        line
    };
    let lines: Vec<_> = (0..66_000).map(&mut sample).collect();
    let stretches = lines.chunk_by(|a, b| a == b);
    stretches.map(|same| (same[0], same.len())).collect()
}

#[test]
fn at_12_mhz_each_line_has_a_millisecond_with_a_dark_gap_from_the_first_cycle() {
    let clocking = Clocking::new(12_000_000, Minute::at_clock_hz(12_000_000).unwrap()).unwrap();
    let design = io::matrix(&Opponent::default(), clocking);
    for (select, leds, order) in [
        ("row", &["red", "green"][..], [1, 2, 4, 1, 2]),
        ("digit", &["segment"], [1, 2, 4, 8, 1]),
    ] {
        let mut expected = order.map(|line| [(0, 1500), (line, 10_500)]).concat();
        // The pins' flip-flops add a cycle.
        expected[0].1 += 1;
        let seen = scan(&mut power_up(&design), &design, select, leds);
        assert_eq!(seen[..10], expected);
    }
}

#[test]
fn lit_digits_are_dark_in_the_gaps_too() {
    let mut matrix = in_a_game();
    play(&mut matrix, &[0, 2, 5]);
    let seen = scan(matrix.bench.engine(), &DESIGN, "digit", &["segment"]);
    assert!(
        seen.windows(2)
            .all(|two| (two[0].0 == 0) != (two[1].0 == 0))
    );
}
