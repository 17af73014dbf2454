//! Each word at its edges: of the numbers, and of the stacks.

use tttm_w8y::{Ending, Op};

use crate::judge::judge;
use crate::model::EFFECTS;
use crate::{LIMIT, briefly, machine};

/// What Forth 2012 defines each word to give, at 12 bits: 7FF is the greatest signed number, 800
/// the least, and FFF the greatest unsigned one.
const STANDARD: &str = "
    7FF 1 + -> 800 | -1 1 + -> 0 | 800 800 + -> 0 | -1 -2 + -> -3 | 0 -5 + -> -5
    800 1 - -> 7FF | 0 5 - -> -5 | 0 800 - -> 800 | -1 -2 - -> 1 | 7FF -1 - -> 800
    -1 1+ -> 0 | 7FF 1+ -> 800 | 0 1- -> -1 | 800 1- -> 7FF
    0 INVERT -> -1 | -1 INVERT -> 0 | 800 INVERT -> 7FF
    0C 0A AND -> 8 | 0C 0A OR -> 0E | 0C 0A XOR -> 6 | -1 -1 XOR -> 0 | 800 -1 AND -> 800
    400 2* -> 800 | 800 2* -> 0 | -1 2* -> -2
    1 2/ -> 0 | -1 2/ -> -1 | 800 2/ -> 0C00 | 7FF 2/ -> 3FF | -3 2/ -> -2
    0 0= -> -1 | 1 0= -> 0 | 800 0= -> 0 | -1 0= -> 0
    0 0< -> 0 | -1 0< -> -1 | 800 0< -> -1 | 7FF 0< -> 0
    -1 -1 = -> -1 | 0 800 = -> 0 | 0 800 <> -> -1 | 1 1 <> -> 0
    800 7FF < -> -1 | 7FF 800 < -> 0 | 800 0 < -> -1 | -1 0 < -> -1 | 1 1 < -> 0
    7FF 800 > -> -1 | 800 7FF > -> 0 | 0 -1 > -> -1 | 1 1 > -> 0
    7FF 800 U< -> -1 | 0 FFF U< -> -1 | FFF 0 U< -> 0 | 800 800 U< -> 0
    1 DUP -> 1 1 | 1 2 DROP -> 1 | 1 2 SWAP -> 2 1 | 1 2 OVER -> 1 2 1
    1 2 3 ROT -> 2 3 1 | 1 2 NIP -> 2 | 1 2 TUCK -> 2 1 2
    -1 >R R> -> -1 | 800 >R R@ R> -> 800 800
    0 IF 1 ELSE 2 THEN -> 2 | 800 IF 1 ELSE 2 THEN -> 1 | 7 0 IF 1 THEN -> 7
    3 BEGIN DUP 1+ DUP 5 > UNTIL -> 3 4 5 6 | 3 BEGIN DUP 5 < WHILE DUP 1+ REPEAT -> 3 4 5";

#[test]
fn each_word_gives_the_results_of_forth_2012() {
    let cases = STANDARD.trim().split(['|', '\n']);
    let cases: Vec<_> = cases.map(|it| it.split_once("->").unwrap()).collect();
    // Each result comes out on the LEDs, as its low and then its high eight bits.
    let mut source = ": SHOW LD! 2/ 2/ 2/ 2/ LD! DROP ; : MAIN ".to_owned();
    for (code, due) in &cases {
        source += &format!("{code}{}", "SHOW ".repeat(due.split_whitespace().count()));
    }
    let mut bench = machine(&(source + ";"), 1).start().unwrap();
    for (code, due) in cases {
        for word in due.split_whitespace().rev() {
            let [low, high] = [(); 2].map(|()| {
                while bench.op() != Op::Light {
                    assert_eq!(bench.end(), None, "{code}");
                    bench.step();
                }
                bench.step();
                i32::from(bench.leds())
            });
            let due = i32::from_str_radix(word, 16).unwrap() & 0xfff;
            assert_eq!(high << 4 | low, due, "{code}");
        }
    }
    assert_eq!(bench.run_to_rest(LIMIT), Ending::Halted);
    assert!(bench.data_stack().is_empty());
}

#[test]
fn each_word_agrees_with_the_model_on_every_pair_of_edge_values() {
    let edges = "0 1 2 63 64 80 3FF 400 7FE 7FF 800 801 0C00 0FFE 0FFF".split(' ');
    let stores = (1..)
        .zip(edges)
        .map(|(at, edge)| format!("{edge} {at:X} C! DROP "));
    let words = EFFECTS[..26].iter().filter(|(_, takes, _)| *takes < 3);
    let uses = words.map(|(word, takes, leaves)| {
        format!("OVER OVER {word} {}", "DROP ".repeat(2 - takes + leaves))
    });
    let (stores, uses) = (String::from_iter(stores), String::from_iter(uses));
    let source = format!(": MAIN {stores} F FOR R@ C@ F FOR R@ C@ {uses} DROP NEXT DROP NEXT ;");
    judge(&mut machine(&source, 1).start().unwrap(), &source, 0);
}

fn digits(source: &str) -> String {
    judge(&mut briefly(source), source, 0).digits
}

#[test]
fn a_word_needs_just_what_its_stack_effect_shows() {
    let control = [("IF THEN", 1, 0), ("FOR NEXT", 1, 0), ("7", 0, 1)];
    for (word, takes, leaves) in EFFECTS.into_iter().chain(control) {
        // The word runs once with just enough, and again with one too few or too many.
        let with = |depth: usize| format!("{}{word} ", "1 ".repeat(depth));
        let drops = |count| "DROP ".repeat(count);
        let start = ": MAIN 1 >R 1 >R";
        if takes > 0 {
            let source = format!(
                "{start} {}{}{};",
                with(takes),
                drops(leaves),
                with(takes - 1)
            );
            assert_eq!(digits(&source), "Err2", "{word}");
        }
        if leaves > takes {
            assert_eq!(
                digits(&format!("{start} {}{word} ;", with(15))),
                "Err1",
                "{word}"
            );
        }
    }
}

#[test]
fn the_return_stack_holds_sixteen_and_the_lower_fault_wins() {
    let (entries, words) = ("1 >R ".repeat(16), "1 ".repeat(16));
    let calls = |depth: usize| {
        let call = |level| format!(": W{level} W{} ; ", level - 1);
        let calls: String = (2..=depth).map(call).collect();
        format!(": W1 ; {calls}: MAIN W{depth} ;")
    };
    for (source, due) in [
        (calls(16), "0000"),
        (calls(17), "Err3"),
        (format!(": MAIN {entries}1 FOR NEXT ;"), "Err3"),
        (format!(": MAIN {entries}>R ;"), "Err2"),
        (format!(": MAIN {words}R> ;"), "Err1"),
        (": MAIN R> ;".into(), "Err4"),
        (": MAIN 2 FOR R> DROP NEXT ;".into(), "Err4"),
    ] {
        assert_eq!(digits(&source), due, "{source}");
    }
}

#[test]
fn a_count_of_zero_gives_4096_passes() {
    let source = ": MAIN 0 0 FOR R@ 800 = IF DUP THEN 1+ NEXT ;";
    let mut bench = machine(source, 1).start().unwrap();
    judge(&mut bench, source, 0);
    assert_eq!(bench.data_stack(), [0x800, 0]);
}
