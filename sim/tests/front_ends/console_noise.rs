//! The console ignores what no person typed.

use std::collections::VecDeque;
use std::sync::LazyLock;

use tttm_hdl::io::Clocking;
use tttm_hdl::{Minute, Opponent};
use tttm_sim::Design;
use tttm_sim::io::{self, Terminal};

use crate::console::{DRAWN, START, after, answer, transcript};
use crate::{clocking, power_up};

/// Keys that lead to each of the prompts.
const PROMPTS: [&str; 6] = ["", "r", "ry", "ry\r\r", START, "ry\r\r\r025"];
/// Keys that bring out each kind of page. The Enter after a letter or digit is ignored.
const SITTING: &str = "?gn+-\r\r44?\r08\r\r!ry";

/// What a Linux port echoes for CR and for LF: when raw, as it starts (`icrnl onlcr`), with either
/// of those alone, with `igncr`, and with `echoctl` in and out of canonical mode.
const LINE_ENDS: [[&str; 2]; 8] = [
    ["\r", "\n"],
    ["\r\n", "\r\n"],
    ["\n", "\n"],
    ["\r", "\r\n"],
    ["", "\n"],
    ["^M", "\r\n"],
    ["\r\n", "^J"],
    ["^M", "^J"],
];

fn milliseconds(count: u64) -> u64 {
    count * clocking().millisecond()
}

/// A console just powered up, on which a slow echo costs no forfeit.
fn with_a_real_minute() -> Terminal {
    static DESIGN: LazyLock<Design> = LazyLock::new(|| {
        let minute = Minute::at_clock_hz(Clocking::SCALED_HZ).unwrap();
        io::console(&Opponent::default(), Clocking::scaled(minute))
    });
    Terminal::on(&DESIGN, power_up(&DESIGN), clocking()).unwrap()
}

/// A serial port with its echo on.
struct EchoingPort {
    terminal: Terminal,
    line_ends: [&'static str; 2],
    /// It takes what has come once in this many cycles, as a USB serial chip delivers it.
    interval: u64,
    /// What it took in each of the last intervals, and has yet to send back.
    delayed: VecDeque<String>,
}

impl EchoingPort {
    fn from_power_up(line_ends: [&'static str; 2], interval: u64, intervals_late: usize) -> Self {
        Self {
            terminal: with_a_real_minute(),
            line_ends,
            interval,
            delayed: vec![String::new(); intervals_late].into(),
        }
    }

    /// All that is printed until the console and the echo have both come to rest.
    fn answer(&mut self, keys: &[u8]) -> String {
        self.terminal.send(keys);
        let mut printed = String::new();
        loop {
            self.terminal.run(self.interval);
            let text = self.terminal.take_text();
            printed += &text;
            assert!(printed.len() < 2000, "it plays by itself: {printed}");
            self.delayed.push_back(text);
            for character in self.delayed.pop_front().unwrap().bytes() {
                match character {
                    b'\r' => self.terminal.send(self.line_ends[0].as_bytes()),
                    b'\n' => self.terminal.send(self.line_ends[1].as_bytes()),
                    other => self.terminal.send(&[other]),
                }
            }
            if self.terminal.is_settled() && self.delayed.iter().all(String::is_empty) {
                return printed;
            }
        }
    }
}

/// The greeting, and then the answer to each burst of keys, on a port with no echo.
fn without_echo(bursts: &[&[u8]]) -> Vec<String> {
    let mut terminal = with_a_real_minute();
    let answer = |keys: &&[u8]| {
        terminal.send(keys);
        terminal.settle();
        terminal.take_text()
    };
    bursts.iter().map(answer).collect()
}

#[test]
fn its_own_echo_changes_nothing_whatever_the_delay_and_the_line_ends() {
    let keys: Vec<_> = [&b""[..]]
        .into_iter()
        .chain(SITTING.as_bytes().chunks(1))
        .collect();
    let expected = without_echo(&keys);
    let all = expected.concat();
    assert!(all.contains("taken") && all.contains("won"), "{all}");
    for line_ends in LINE_ENDS {
        // At once; an FTDI chip's usual and longest latency; a busy computer.
        for (interval, late) in [(1, 0), (16, 0), (16, 3), (255, 0), (100, 10)] {
            let mut port = EchoingPort::from_power_up(line_ends, milliseconds(interval), late);
            let pages: Vec<_> = keys.iter().map(|key| port.answer(key)).collect();
            assert_eq!(pages, expected, "{line_ends:?}, {interval} ms, {late} late");
        }
    }
}

#[test]
fn an_echo_may_pause_after_any_character() {
    let mut terminal = after("ry\r\r");
    terminal.send(b"?");
    terminal.settle();
    for character in terminal.take_text().bytes() {
        terminal.send(&[character]);
        terminal.run(milliseconds(255));
    }
    assert_eq!(answer(&mut terminal, ""), "");
}

#[test]
fn a_pasted_game_plays_with_the_echo_on() {
    let game = format!("{START}08723");
    let bursts = [b"", game.as_bytes()];
    for line_ends in LINE_ENDS {
        let mut port = EchoingPort::from_power_up(line_ends, milliseconds(16), 0);
        assert_eq!(bursts.map(|keys| port.answer(keys)), *without_echo(&bursts));
    }
}

#[test]
fn a_paste_may_be_indented_and_spaced_out() {
    assert!(transcript("    r y\r\n\r\n\r\n    0  8, 7 x2\t3").ends_with(DRAWN));
}

#[test]
fn a_modem_probe_does_nothing_at_any_prompt() {
    let commands = [
        "AT",
        "AT+GCAP",
        "AT+CGMI",
        "ATI1",
        "AT+CPIN?",
        "ATE0",
        "at+cgmr",
        "AT!GSTATUS?",
    ];
    let mut probe = commands
        .map(|command| format!("{command}\r{command}\r\n"))
        .concat()
        .into_bytes();
    // Its last try, in Qualcomm's diagnostic protocol.
    probe.extend([0x7e, 0x00, 0x78, 0xf0, 0x7e]);
    for keys in PROMPTS {
        let mut terminal = after(keys);
        let page = answer(&mut terminal, "?");
        assert_eq!(answer(&mut terminal, &probe), "", "after {keys:?}");
        // ModemManager can leave 100 ms between characters.
        for &character in b"AT+GCAP\r\n" {
            terminal.send(&[character]);
            terminal.run(milliseconds(100));
        }
        assert_eq!(answer(&mut terminal, "?"), page, "after {keys:?}");
    }
}

#[test]
fn a_key_directly_after_a_modem_command_counts() {
    assert_eq!(transcript("AT\rrAT\r\nyAT\n\r\r"), transcript("ry\r\r"));
}

#[test]
fn alt_with_any_key_does_nothing() {
    // As ESC and the key; as the key with its top bit set; and as that in UTF-8.
    let forms = |key: u8| {
        [
            vec![0x1b, key],
            vec![key | 0x80],
            char::from(key | 0x80).to_string().into(),
        ]
    };
    let alt_keys: Vec<u8> = b"012345678rgynRGYN+-!\r".map(forms).concat().concat();
    for keys in PROMPTS {
        let mut terminal = after(keys);
        assert_eq!(answer(&mut terminal, &alt_keys), "", "after {keys:?}");
        assert_eq!(answer(&mut terminal, "\x1b?"), "", "after {keys:?}");
    }
}

#[test]
fn the_keypad_in_application_mode_does_nothing() {
    // Enter, and then * + , - . / and the digits; as a VT100 sends them, and as a VT52 does.
    let keypad = ['M'].into_iter().chain('j'..='y');
    let sequences: String = keypad.map(|key| format!("\x1bO{key}\x1b?{key}")).collect();
    for keys in PROMPTS {
        assert_eq!(answer(&mut after(keys), &sequences), "", "after {keys:?}");
    }
}

#[test]
fn arrows_and_function_keys_do_nothing() {
    // Arrows, plain, with Ctrl and with Alt; Delete; F3; F5; keypad 5; a paste's brackets.
    let sequences = "\x1b[A\x1bOB\x1b[1;5C\x1b\x1b[D\x1b[3~\x1bOR\x1b[15~\x1b[G\x1b[200~\x1b[201~";
    for keys in PROMPTS {
        assert_eq!(answer(&mut after(keys), sequences), "", "after {keys:?}");
    }
    let pasted = transcript(format!("\x1b[200~{START}08723\x1b[201~"));
    assert!(pasted.ends_with(DRAWN));
}

#[test]
fn what_is_left_unfinished_swallows_no_later_key() {
    for unfinished in ["\x1b", "\x1b[", "\x1bO", "\x1b[1;"] {
        assert_eq!(answer(&mut after(unfinished), "r"), transcript("r"));
    }
    for unfinished in ["AT+G", "   \r\nRed or gr"] {
        let mut terminal = after(unfinished);
        terminal.run(clocking().long_silence_cycles());
        assert_eq!(answer(&mut terminal, "r"), transcript("r"));
    }
}
