//! The game line by line.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::pty::Pty;
use crate::{ANSWERS, PROGRAM, tttm};

fn play(args: &str, input: impl Into<Vec<u8>>) -> String {
    let mut play = tttm(&std::env::temp_dir(), &format!("play {args}"));
    let ended = play.write_stdin(input).assert().success().stderr("");
    String::from_utf8(ended.get_output().stdout.clone()).unwrap()
}

fn results(printed: &str) -> Vec<&str> {
    let is_result = |line: &&str| ["I won", "You won", "Game drawn"].contains(line);
    printed.lines().filter(is_result).collect()
}

#[test]
fn each_line_is_a_square_and_each_result_a_line() {
    let printed = play(
        &format!("{ANSWERS} --opponent original"),
        "4\n8\n2\n6\n0\n8\n2\n0\n8\n7\n2\n3",
    );
    assert_eq!(results(&printed), ["You won", "I won", "Game drawn"]);
    assert!(
        printed.contains("O O X\n3 X O\nX 7 X\n\nYou won\n"),
        "{printed}"
    );
    assert!(printed.contains("you 1, me 1, drawn 1"));
    assert!(printed.is_ascii() && !printed.contains('\x1b'));
}

#[test]
fn a_bad_line_gets_a_message_and_the_board_again() {
    let long = "4".repeat(5000);
    let bad: [&[u8]; 7] = [
        b"9",
        b"-1",
        b"",
        b"4 4",
        b"\x1b[2J",
        b"\xff\x00",
        long.as_bytes(),
    ];
    let printed = play(ANSWERS, [&bad.join(&b'\n')[..], b"\n0\n0\n"].concat());
    assert_eq!(printed.matches("is not a square from 0 to 8").count(), 7);
    assert_eq!(printed.matches("0 1 2\n3 4 5\n6 7 8").count(), 8);
    assert!(printed.contains("square 0 is taken.\n\nX 1 2\n3 O 5\n"));
    assert!(!printed.contains('\x1b'));
}

#[test]
fn moves_read_the_same_however_they_were_saved() {
    let saved = play(ANSWERS, "\u{feff}0\r\n 8\t\r\n2");
    assert_eq!(saved, play(ANSWERS, "0\n8\n2\n"));
}

#[test]
fn it_asks_only_what_it_was_not_told() {
    let printed = play(
        "--first MACHINE",
        "blue\nGreen\n0\n7\n\nwhy\nreset\nquit\n4\n",
    );
    let mut rest = printed.as_str();
    for due in [
        "Red or green?",
        "\"blue\" is not red or green.",
        "Minutes per move?",
        "\"0\" is not a number from 1 to 9.",
        "Ready to play?",
        "I play 4 by centre.",
        "green O, with 7 minutes left",
        "win: none\nblock: none\ncentre: 4\n",
        "Red or green? Type r or g.\n",
    ] {
        rest = rest.split_once(due).expect(due).1;
    }
    assert_eq!(rest, "");
    assert!(!printed.contains("Do you move first?"));
}

#[test]
fn the_front_ends_show_what_their_own_pins_send() {
    let console = play(&format!("{ANSWERS} --io console"), "0\n8\n2\n");
    assert!(
        console.contains("R G R\n3 G 5\n6 G R\nI won\n"),
        "{console}"
    );
    let matrix = play(&format!("{ANSWERS} --io matrix"), "b\na\n4\n8\n2\n");
    assert!(matrix.contains("X . *\n. O .\n. . .\n[   1]"), "{matrix}");
    assert!(matrix.contains("square 4 is taken"));
    assert!(
        matrix.contains("X O X\n. O .\n. O X\n[0001]\n\nI won\n"),
        "{matrix}"
    );
}

#[test]
fn the_trainer_is_read_from_its_digits() {
    let printed = play(&format!("{ANSWERS} --io trainer"), "0\n4\n8\n2\n");
    assert!(
        printed.contains("4 is taken.\n\nX 1 2\n3 O 5\n6 7 8\n[1]\n"),
        "{printed}"
    );
    assert!(
        printed.contains("X O X\n3 O 5\n6 O X\n[1]\n\nI won\n"),
        "{printed}"
    );
}

#[test]
fn every_front_end_has_help_and_the_game_goes_on() {
    for front_end in tttm_hdl::io::FrontEnd::ALL {
        let printed = play(
            &format!("{ANSWERS} --io {front_end}"),
            "help\n0\nH\n8\n?\n2\n",
        );
        assert_eq!(
            printed.matches("explains my last move").count(),
            3,
            "{printed}"
        );
        assert_eq!(results(&printed), ["I won"]);
    }
}

#[test]
fn the_clock_runs_while_a_line_is_awaited() {
    let args = "--plain --symbol red --first user --minutes 2 --minute-cycles 30";
    let mut pty = Pty::play(PROGRAM, &std::env::temp_dir(), args);
    pty.see("1 minute left.").see("Time is up.").see("I won");
    pty.send("\x04").ends_with(0);
}

#[test]
fn it_ends_when_nobody_reads_it() {
    let mut game = Command::new(PROGRAM);
    game.arg("play")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut game = game.spawn().unwrap();
    drop(game.stdout.take());
    let mut input = game.stdin.take().unwrap();
    let taken = (0..1_000_000).take_while(|_| input.write_all(b"?\n").is_ok());
    assert!(taken.count() < 1_000_000);
    assert!(game.wait().unwrap().success());
}
