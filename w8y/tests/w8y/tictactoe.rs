//! The tic-tac-toe expert in WHYP, played through the buttons and judged by the first chip's model.

use std::collections::HashMap;

use tttm_testgames::Side::{Machine as Expert, User};
use tttm_testgames::model::{Position, Strategy};
use tttm_testgames::{Outcome, Square};
use tttm_w8y::{Bench, Button, Ending, Machine, Op, Sample, Slot};

use crate::LIMIT;

const NEXT: Button = Button::ALL[0];
const TAKE: Button = Button::ALL[1];
const PASS: Button = Button::ALL[2];

/// For each position that the machine has met, the cycles that `CHOOSE` took.
type Met = HashMap<Position, u64>;

/// Presses the button that gives the machine `position`, and checks all that follows.
fn machine_moves(mut bench: Bench, button: Button, position: Position, met: &mut Met) {
    if met.contains_key(&position) {
        return;
    }
    let mut after = position;
    let due = Strategy::Expert.choices(position).pop();
    if let Some((square, _)) = due {
        met.insert(position, cycles_to_choose(bench.snapshot(), button));
        after = position.with(square, Expert);
    }
    assert_eq!(bench.press(button, LIMIT), Ending::Waiting);
    let digits = bench.read_digits();
    if let Some((square, rule)) = due {
        assert_eq!(digits[..2], format!("0{square}"), "{rule} in {position:?}");
    }
    match after.outcome() {
        None => user_moves(bench, after, met),
        Some(Outcome::Draw) => assert_eq!((&digits[2..], bench.leds()), ("--", 0x18)),
        Some(_) => assert_eq!((&digits[2..], bench.leds()), ("--", 0xff)),
    }
}

fn user_moves(mut bench: Bench, position: Position, met: &mut Met) {
    let empty: Vec<Square> = position.empty_squares().collect();
    for &square in &empty {
        assert_eq!(
            (&bench.read_digits()[2..], bench.leds()),
            (&*format!("0{square}"), 0)
        );
        machine_moves(bench.snapshot(), TAKE, position.with(square, User), met);
        bench.press(NEXT, LIMIT);
    }
    assert_eq!(bench.read_digits()[2..], format!("0{}", empty[0]));
}

/// From the call to the word after it.
fn cycles_to_choose(mut bench: Bench, button: Button) -> u64 {
    bench.hold(button.mask());
    while bench.op() != Op::Call || bench.instruction().unwrap().word != "CHOOSE" {
        bench.step();
    }
    let (start, depth) = (bench.cycles(), bench.return_stack().len());
    bench.step();
    while bench.return_stack().len() > depth || bench.op() == Op::Nop {
        bench.step();
    }
    bench.cycles() - start
}

#[test]
fn the_program_makes_the_experts_move_in_all_379_positions() {
    let program = Sample::named("tictactoe").unwrap().program();
    let mut bench = Machine::new(program, Slot::of(1).unwrap()).start().unwrap();
    bench.run_to_rest(LIMIT);
    // BTN4 leaves nothing of the game before.
    for button in [TAKE, TAKE, Button::ALL[3]] {
        bench.press(button, LIMIT);
    }
    let mut met = Met::new();
    machine_moves(bench.snapshot(), PASS, Position::default(), &mut met);
    user_moves(bench, Position::default(), &mut met);
    assert_eq!(met.len(), 379);

    // The manual gives these.
    let cycles = || met.values().copied();
    let mean = cycles().sum::<u64>() / 379;
    assert_eq!(
        (cycles().min(), mean, cycles().max()),
        (Some(355), 481, Some(943))
    );
}
