//! The console's text, its keys and its serial line.

use std::sync::LazyLock;

use tttm_hdl::io::{Clocking, Console};
use tttm_hdl::{Minute, Opponent};
use tttm_netlist::Role;
use tttm_sim::io::{self, Terminal};
use tttm_sim::{Design, Engine, Keep};

use crate::{MINUTE, clocking, power_up};

static DESIGN: LazyLock<Design> = LazyLock::new(|| io::console(&Opponent::default(), clocking()));

const HELP: &str = "\nTic-Tac-Toe Master\n0-8 move, ! reset, ? help\n";
const COLOUR: &str = "\nRed or green? r/g\n";
/// The three answers and the start of a game. The Enter after `y` is ignored.
pub const START: &str = "ry\r\r\r";
const EMPTY: &str = "\n0 1 2\n3 4 5\n6 7 8\n";
pub const DRAWN: &str = "\nR G R\nR G G\nG R R\nGame drawn\nEnter to play\n";

/// The answer to `keys`, with plain line ends.
pub fn answer(terminal: &mut Terminal, keys: impl AsRef<[u8]>) -> String {
    terminal.send(keys.as_ref());
    terminal.settle();
    terminal.take_visible_text()
}

/// A console at which `keys` have been typed.
pub fn after(keys: &str) -> Terminal {
    let mut terminal = Terminal::on(&DESIGN, power_up(&DESIGN), clocking()).unwrap();
    answer(&mut terminal, "");
    answer(&mut terminal, keys);
    terminal
}

pub fn transcript(keys: impl AsRef<[u8]>) -> String {
    answer(&mut after(""), keys)
}

#[test]
fn its_ports_are_clk_rx_and_tx() {
    let names = |role| DESIGN.pins(role).map(|pin| &pin.name).collect::<Vec<_>>();
    assert_eq!(names(Role::Input), ["rx"]);
    assert_eq!(names(Role::Output), ["tx"]);
}

#[test]
fn it_greets_from_power_up_even_with_rx_low() {
    let mut terminal = Terminal::on(&DESIGN, power_up(&DESIGN), clocking()).unwrap();
    terminal.disturb(false, 1000);
    assert_eq!(answer(&mut terminal, ""), format!("{HELP}{COLOUR}"));
}

#[test]
fn each_key_acts_at_once() {
    let mut terminal = after("");
    for (key, page) in [
        ("g", "\nYou first? y/n\n"),
        ("n", "\nMinutes? 1 +/-/Enter\n"),
        ("+", "\nMinutes? 2 +/-/Enter\n"),
        ("+", "\nMinutes? 3 +/-/Enter\n"),
        ("-", "\nMinutes? 2 +/-/Enter\n"),
        ("\r", "\nEnter to play\n"),
        ("\r", "\n0 1 2\n3 R 5\n6 7 8\nYour move, 2 min left\n"),
        ("6", "\n0 R 2\n3 R 5\nG 7 8\nYour move, 2 min left\n"),
        (
            "1",
            "\nSquare taken\n\n0 R 2\n3 R 5\nG 7 8\nYour move, 2 min left\n",
        ),
        ("0", "\nG R 2\n3 R 5\nG R 8\nI won\nEnter to play\n"),
        ("!", COLOUR),
    ] {
        assert_eq!(answer(&mut terminal, key), page);
    }
}

#[test]
fn letters_work_in_either_case() {
    for keys in ["ry\r\r\r0", "gn\r\r\r0"] {
        assert!(transcript(keys).contains("Your move"));
        assert_eq!(transcript(keys.to_uppercase()), transcript(keys));
    }
}

#[test]
fn one_enter_after_a_letter_or_digit_is_ignored_whatever_the_line_end() {
    let expected = transcript("ry\r\r\r08723");
    assert!(expected.ends_with(DRAWN));
    for end in ["\r", "\n", "\r\n"] {
        let keys = "r\ny\n\n\n0\n8\n7\n2\n3\n".replace('\n', end);
        let mut terminal = after("");
        assert_eq!(answer(&mut terminal, keys), expected, "{end:?}");
        assert!(answer(&mut terminal, end).starts_with(EMPTY), "{end:?}");
    }
}

#[test]
fn other_keys_do_nothing_at_any_prompt() {
    for (keys, meaningful) in [
        ("", "rgRG"),
        ("r", "ynYN"),
        ("ry", "+-"),
        ("ry\r\r", ""),
        (START, "012345678"),
        ("ry\r\r\r025", ""),
    ] {
        let mut terminal = after(keys);
        let page = answer(&mut terminal, "?");
        let is_other = |byte: &u8| !meaningful.bytes().chain(*b"?!\r\n").any(|key| key == *byte);
        let others: Vec<u8> = (0..=255).filter(is_other).collect();
        assert_eq!(answer(&mut terminal, others), "", "after {keys:?}");
        assert_eq!(answer(&mut terminal, "?"), page, "after {keys:?}");
    }
}

#[test]
fn every_page_is_plain_ascii_between_its_two_marks() {
    let mut terminal = after("");
    for key in "?ry+\r\r4408\r!".bytes() {
        terminal.send(&[key]);
        terminal.settle();
        let page = terminal.take_text().replace("\r\n", "|");
        assert!(page.chars().all(|it| matches!(it, ' '..='~')), "{page:?}");
        if !page.is_empty() {
            let text = page
                .strip_prefix("   |")
                .and_then(|it| it.strip_suffix("|  "));
            assert!(!text.expect(&page).contains("  "), "{page:?}");
        }
    }
}

#[test]
fn the_text_is_not_read_in_the_first_15_microseconds() {
    let clocking = Clocking::new(12_000_000, clocking().minute()).unwrap();
    let design = io::console(&Opponent::default(), clocking);
    let mut engine = design.compiled(Keep::All).unwrap();
    let fetched = design.signal("printer.fetched.q").unwrap();
    let first = (0..1000).find(|_| {
        engine.step();
        engine.read(fetched) != 0
    });
    assert!(first > Some(15 * 12), "{first:?}");
}

#[test]
fn glitches_breaks_and_bad_frames_do_nothing() {
    let bit = clocking().bit_cycles();
    let mut terminal = after(START);
    for low in 1..=30 * bit {
        terminal.disturb(false, low);
        terminal.disturb(true, 11 * bit);
    }
    // The digit 4, but for its stop bit.
    for level in "0001011000".chars() {
        terminal.disturb(level == '1', bit);
    }
    terminal.disturb(true, bit);
    assert_eq!(answer(&mut terminal, ""), "");
    assert!(answer(&mut terminal, "\r?").contains(EMPTY));
}

#[test]
fn a_question_mark_gives_the_help_and_redraws() {
    assert_eq!(transcript("?"), format!("{HELP}{COLOUR}"));
    let mut terminal = after(START);
    let page = answer(&mut terminal, "0");
    assert_eq!(answer(&mut terminal, "?"), format!("{HELP}{page}"));
}

#[test]
fn an_exclamation_mark_starts_afresh_from_any_prompt() {
    let game = format!("{START}025");
    for keys in ["", "g", "gn", "gn++", "gn++\r", "gn++\r\r0", &game] {
        let mut terminal = after(keys);
        assert_eq!(answer(&mut terminal, "!"), COLOUR);
        assert_eq!(answer(&mut terminal, &game), transcript(&game));
    }
}

#[test]
fn each_minute_and_the_forfeit_are_printed_unasked() {
    let mut terminal = after("ry+\r\r");
    terminal.run(2 * MINUTE);
    assert_eq!(
        answer(&mut terminal, ""),
        format!("{EMPTY}Your move, 1 min left\n{EMPTY}I won\nEnter to play\n")
    );
}

#[test]
fn a_move_near_the_forfeit_is_either_played_or_too_late() {
    let clocking = Clocking::scaled(Minute::from_cycles(8000).unwrap());
    let design = io::console(&Opponent::default(), clocking);
    let mut terminal = Terminal::on(&design, power_up(&design), clocking).unwrap();
    answer(&mut terminal, "ry\r\r");
    let mut played = Vec::new();
    for delay in 7700..8200 {
        let mut late = Terminal::on(&design, terminal.engine().snapshot(), clocking).unwrap();
        late.send(b"\r");
        late.run(delay);
        late.send(b"4");
        late.run(4500);
        let text = late.take_visible_text();
        let (_, page) = text.split_once("left\n").unwrap();
        played.push(page == "\nG 1 2\n3 R 5\n6 7 8\nYour move, 1 min left\n");
        let too_late = page == format!("{EMPTY}I won\nEnter to play\n");
        assert!(too_late || played.ends_with(&[true]), "{delay}: {text}");
    }
    assert!(played.contains(&true) && played.contains(&false));
}

#[test]
fn a_paste_prints_the_same_as_typing() {
    let keys = "ry++++++++\r\r08723\r\r025\r\r025\r\r025\r\r825";
    let mut terminal = after("");
    let typed: String = keys
        .bytes()
        .map(|key| answer(&mut terminal, [key]))
        .collect();
    assert!(typed.ends_with("You won\nEnter to play\n"));
    assert_eq!(transcript(keys), typed);
}

#[test]
fn a_paste_that_is_too_long_is_cut_short_and_says_so() {
    let mut terminal = after("ry");
    let text = answer(&mut terminal, "+-".repeat(100) + "!");
    let (kept, prompt) = text.split_once("Keys lost\n").unwrap();
    let kept = kept.trim().replace("\n\n", "\n");
    assert!(kept.lines().count() > Console::WAITING_KEYS);
    for (line, minutes) in kept.lines().zip(["2", "1"].into_iter().cycle()) {
        assert!(line.contains(minutes), "{text}");
    }
    assert!(prompt.starts_with("\nMinutes"));
    assert_eq!(answer(&mut terminal, "!"), COLOUR);
}

#[test]
fn a_pasted_game_plays_on_real_clocks_with_the_baud_rate_2_percent_off() {
    let expected = format!("{HELP}{COLOUR}{}", transcript(format!("{START}08723")));
    for hz in [12_000_000, 25_000_000] {
        let clocking = Clocking::new(hz, Minute::at_clock_hz(hz).unwrap()).unwrap();
        let design = io::console(&Opponent::default(), clocking);
        for baud in [115_200.0 * 0.98, 115_200.0 * 1.02] {
            let (engine, bit) = (power_up(&design), hz as f64 / baud);
            let mut terminal = Terminal::with_bit_cycles(&design, engine, clocking, bit).unwrap();
            terminal.send(format!("{START}08723").as_bytes());
            terminal.run(hz / 20);
            assert_eq!(terminal.take_visible_text(), expected);
        }
    }
}

#[test]
fn with_two_people_it_says_whose_move_it_is() {
    let design = io::console(&Opponent::named("human").unwrap(), clocking());
    let mut terminal = Terminal::on(&design, power_up(&design), clocking()).unwrap();
    for (keys, movers, result) in [
        ("ry", "RGRGR", "You won (player 1)"),
        ("rn", "GRGRG", "I won (player 2)"),
        ("gy", "GRGRG", "You won (player 1)"),
        ("gn", "RGRGR", "I won (player 2)"),
    ] {
        let text = answer(&mut terminal, format!("!{keys}\r\r\r03142"));
        let prompts = text.lines().filter(|line| line.contains(" to move"));
        assert_eq!(prompts.map(|line| &line[..1]).collect::<String>(), movers);
        assert!(text.contains(result), "{text}");
    }
}
