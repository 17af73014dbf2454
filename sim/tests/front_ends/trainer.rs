//! What the trainer adds to the chip.

use std::sync::LazyLock;

use tttm_hdl::Opponent;
use tttm_sim::{Button, Design, Lamp, io};
use tttm_testgames::{Inputs, Square};

use crate::players::{Player, TrainerPlayer};
use crate::{MINUTE, clocking, power_up};

static DESIGN: LazyLock<Design> = LazyLock::new(|| io::trainer(&Opponent::default(), clocking()));

const BOTH: [Button; 2] = [Button::Enter, Button::Up];

fn trainer() -> TrainerPlayer {
    TrainerPlayer::on(&DESIGN, power_up(&DESIGN))
}

fn in_a_game() -> TrainerPlayer {
    let mut trainer = trainer();
    trainer.answer(&Default::default());
    trainer.start_game();
    trainer
}

#[test]
fn red_is_steady_and_green_flashes_on_the_horizontal_segments() {
    const A: u8 = 0x01;
    const D: u8 = 0x08;
    const G: u8 = 0x40;
    const ONE: u8 = 0x06;
    // The machine answers 0 with 4, and 8 with 1.
    let mut trainer = in_a_game();
    trainer.offer(&[Square::ALL[0]]);
    trainer.offer(&[Square::ALL[8]]);
    for _ in 0..3 {
        assert_eq!(trainer.bench.view().segments, [A, A | G, D, ONE]);
        trainer.wait(clocking().blink_cycles());
        assert_eq!(trainer.bench.view().segments, [A, 0, D, ONE]);
        trainer.wait(clocking().blink_cycles());
    }
}

#[test]
fn up_comes_round_from_9_to_1_and_down_goes_back() {
    let mut trainer = trainer();
    trainer.press(Button::Enter);
    trainer.press(Button::Enter);
    for minutes in (1..=9).cycle().skip(1).take(11) {
        trainer.press(Button::Up);
        assert_eq!((trainer.lamp(), trainer.minutes()), (Lamp::Q3, minutes));
    }
    for minutes in [2, 1, 1] {
        trainer.press(Button::Down);
        assert_eq!(trainer.minutes(), minutes);
    }
}

#[test]
fn both_buttons_reset_after_half_a_second_and_do_nothing_before() {
    for (held, lamp) in [(0, Lamp::YourTurn), (clocking().hold_cycles(), Lamp::Q1)] {
        let (mut trainer, centre) = (in_a_game(), &[Square::ALL[4]]);
        trainer.change(&[], &[Button::Enter], centre);
        trainer.change(&[Button::Enter], &BOTH, centre);
        trainer.wait(held);
        trainer.change(&BOTH, &[Button::Enter], centre);
        trainer.change(&[Button::Enter], &[], centre);
        let shown = trainer.look();
        assert_eq!((shown.lamp, shown.board), (lamp, [None; 9]));
    }
}

#[test]
fn a_reset_button_acts_at_once() {
    let mut trainer = in_a_game();
    trainer.press(Button::Reset);
    assert_eq!(trainer.lamp(), Lamp::Q1);
}

#[test]
fn a_button_held_from_power_up_waits_to_be_let_go() {
    let mut engine = power_up(&DESIGN);
    engine.set(DESIGN.signal("pb_enter").unwrap(), 1);
    engine.run(4 * clocking().debounce_cycles());
    let mut trainer = TrainerPlayer::on(&DESIGN, engine);
    trainer.bench.settle();
    assert_eq!(trainer.lamp(), Lamp::Q1);
}

#[test]
fn only_a_refused_move_blinks_the_led_of_your_turn() {
    for (squares, due) in [
        (&[][..], 4),
        (&[0], 4),
        (&[4], 4),
        (&[1, 8], 4),
        (&[0, 4, 8], 0),
    ] {
        let mut trainer = in_a_game();
        trainer.offer(&[Square::ALL[0]]);
        trainer.offer(&squares.iter().map(|&n| Square::ALL[n]).collect::<Vec<_>>());
        let mut look = |_| {
            let is_lit = trainer.bench.view().is_lit(Lamp::YourTurn);
            trainer.wait(clocking().blink_cycles() / 4);
            is_lit
        };
        let looks: Vec<_> = (0..40).map(&mut look).collect();
        let blinks = looks.windows(2).filter(|pair| !pair[0] && pair[1]).count();
        assert_eq!(blinks, due, "{squares:?}");
    }
}

#[test]
fn a_press_that_lasts_over_a_forfeit_starts_no_game() {
    let mut trainer = in_a_game();
    trainer
        .bench
        .hold(Inputs::new(&[Button::Enter], &[]), MINUTE);
    trainer.change(&[Button::Enter], &[], &[]);
    assert_eq!((trainer.lamp(), trainer.minutes()), (Lamp::IWon, 0));
}
