//! The contract at the pins: the scan, `clr`, the buttons, `MS` and chance.

use tttm_engine::Engine;
use tttm_w8y::{Bench, Button, Ending, Op};

use crate::{LIMIT, briefly, machine};

#[test]
fn each_digit_has_one_slot_in_turn_and_ms_counts_the_slots() {
    for slot in [1, 2, 7] {
        let machine = machine(": MAIN #12 #34 DISPLAY 0 MS 1 MS 2 MS 801 MS ;", slot);
        let circuit = machine.circuit();
        let [clr, an, atog] = circuit.signals_named(["clr", "an", "atog"]).unwrap();
        let mut engine = circuit.start_pins_only().unwrap();
        // From power-up, through a `clr` of one cycle, until well after the halt.
        for cycle in 0..2300 * slot {
            let place = (cycle / slot % 4) as usize;
            assert_eq!(engine.read(an), 8 >> place);
            match cycle {
                ..8 | 102..108 => assert_eq!(engine.read(atog), 0x7e),
                32..100 | 132.. => assert_eq!(engine.read(atog), [0x30, 0x6d, 0x79, 0x33][place]),
                _ => {}
            }
            engine.set(clr, (cycle == 100).into());
            engine.step();
        }

        let mut bench = machine.start().unwrap();
        for slots in [0, 1, 2, 0x801] {
            while bench.op() != Op::Wait {
                bench.step();
            }
            let start = bench.cycles();
            while bench.op() == Op::Wait {
                bench.step();
            }
            assert!((bench.cycles() - start).abs_diff(slots * slot) <= slot);
        }
    }
}

#[test]
fn every_number_has_its_digits_and_its_segments() {
    let source = ": MAIN 0 FOR R@ R@ #50 - DISPLAY DROP DROP 8 MS NEXT DROP ;";
    let mut bench = machine(source, 1).start().unwrap();
    let shapes = [0x7e, 0x30, 0x6d, 0x79, 0x33, 0x5b, 0x5f, 0x70, 0x7f, 0x7b];
    let pair = |number: usize| match number % 4096 {
        number @ 0..100 => [shapes[number / 10], shapes[number % 10]],
        _ => [0x01; 2],
    };
    for number in (1..=4096).rev() {
        while bench.op() != Op::Display {
            bench.step();
        }
        bench.run(8);
        assert_eq!(
            bench.segments(),
            *[pair(number), pair(number + 4046)].as_flattened()
        );
    }
    bench.run(20);
    assert_eq!(bench.segments(), [0x4f, 0x05, 0x05, shapes[2]]);
}

#[test]
fn clr_starts_afresh_but_for_the_ram() {
    let mut bench = briefly(": MAIN 3 C@ 1+ 3 C! LD! GETBTN DISPLAY 1 >R ROT ;");
    bench.hold(0b0100);
    bench.run_to_rest(LIMIT);
    bench.hold(0);
    assert_eq!(bench.data_stack(), [1, 3]);
    assert_eq!((bench.read_digits(), bench.leds()), ("Err2".into(), 1));

    bench.clear();
    assert!(bench.data_stack().is_empty() && bench.return_stack().is_empty());
    assert_eq!((bench.read_digits(), bench.leds()), ("0000".into(), 0));
    // A store that `clr` cuts short stores nothing.
    while bench.op() != Op::Store {
        bench.step();
    }
    bench.clear();
    bench.run_to_rest(LIMIT);
    assert_eq!(bench.data_stack(), [2, 0]);
}

#[test]
fn getbtn_keeps_the_lowest_of_the_last_buttons() {
    let source = ": MAIN BEGIN ?BTN 80 AND GETBTN OR LD! DROP AGAIN ;";
    let mut bench = machine(source, 1).start().unwrap();
    for buttons in 0..16_u8 {
        let number = (buttons.trailing_zeros() as u8 + 1) % 9;
        for (held, down) in [(buttons, buttons != 0), (0, false)] {
            bench.hold(held);
            bench.run(32);
            assert_eq!(bench.leds(), u8::from(down) << 7 | number);
        }
    }
}

#[test]
fn the_held_digits_follow_each_word_and_are_what_the_pins_come_to() {
    let source = ": MAIN #12 #34 DISPLAY #56 #100 DISPLAY DROP DROP DROP DROP DROP ;";
    let mut bench = machine(source, 50).start().unwrap();
    let mut held = vec![bench.held_digits()];
    while bench.end().is_none() {
        bench.step();
        held.push(bench.held_digits());
    }
    held.dedup();
    assert_eq!(held, ["0000", "1234", "56--", "Err2"]);
    assert_eq!(bench.read_digits(), "Err2");
}

#[test]
fn waiting_is_told_from_working() {
    let source = "
        : RELEASE BEGIN ?BTN 0= UNTIL ;
        : MAIN
          3 FOR 0 FOR ?BTN DROP NEXT NEXT 1 LD!        \\ looks, but does not wait
          BEGIN 1+ ?BTN UNTIL 2 LD! RELEASE            \\ counts while it waits
          BEGIN RAND DROP ?BTN UNTIL 3 LD! RELEASE     \\ draws while it waits
          BEGIN FFF MS ?BTN UNTIL 4 LD! RELEASE        \\ seldom looks
          BEGIN GETBTN 4 = UNTIL 5 LD!
          BEGIN ?BTN DROP RAND RAND + 2 = UNTIL ;      \\ repeats itself, but ends";
    let mut bench = machine(source, 1).start().unwrap();
    assert_eq!(bench.run_to_rest(1000), Ending::Running);
    assert_eq!(
        (bench.run_to_rest(LIMIT), bench.leds()),
        (Ending::Waiting, 1)
    );
    for (leds, due) in (2..).zip([Ending::Polling, Ending::Waiting, Ending::Waiting]) {
        let ending = bench.press(Button::ALL[0], LIMIT);
        assert_eq!((ending, bench.leds()), (due, leds));
    }
    assert_eq!(bench.press(Button::ALL[3], LIMIT), Ending::Halted);
}

#[test]
fn cards_four_or_more_cycles_apart_do_not_fix_one_another() {
    let machine = machine(": MAIN ;", 1);
    let card = machine.circuit().signal("rand_cnt.card").unwrap();
    let mut engine = machine.circuit().start().unwrap();
    let draw = |_| {
        engine.step();
        engine.read(card) as usize - 1
    };
    let cards: Vec<_> = (0..1_000_000).map(draw).collect();
    let is_even = |distance: usize| {
        let mut pairs = [0_usize; 169];
        for (first, second) in cards.iter().zip(&cards[distance..]) {
            pairs[13 * first + second] += 1;
        }
        let share = (cards.len() - distance) / 169;
        pairs.iter().all(|count| count.abs_diff(share) < share / 10)
    };
    for distance in (4..=64).chain([100, 169, 256, 1000, 4096, 12_000]) {
        assert!(is_even(distance), "at {distance}");
    }
    // One step of 0 to 15 cannot be even over 13, and the check sees it.
    assert!(!is_even(1));
}

#[test]
fn a_pause_or_a_halt_in_one_wait_ends_as_if_each_cycle_had_been_watched() {
    let source = ": MAIN #12 RAND DISPLAY 3 MS 0 MS RAND DISPLAY 1 MS RAND 9 MS RAND ;";
    for slot in [1, 7, 300, 40_000] {
        let mut waiting = machine(source, slot).start().unwrap();
        let mut stepping = waiting.snapshot();
        let seen = |it: &Bench| (it.cycles(), it.op(), it.data_stack(), it.segments());
        for cycles in [slot / 2 + 9, 2 * slot + 1, 3 * slot, 11 * slot + 40] {
            waiting.run(cycles);
            (0..cycles).for_each(|_| stepping.step());
            assert_eq!(seen(&waiting), seen(&stepping));
        }
        assert_eq!(waiting.end(), Some(Ending::Halted));
    }
}
