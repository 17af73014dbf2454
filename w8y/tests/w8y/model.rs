//! The software model that judges the hardware.
//!
//! It interprets WHYP's text on signed integers, and shares nothing with the compiler or the chip.
//! It takes only capitals, with no comments or constants.

use std::collections::HashMap;

/// Each built-in word, with how many words it takes from the data stack and how many it leaves.
#[rustfmt::skip]
pub const EFFECTS: [(&str, usize, usize); 37] = [
    ("DUP", 1, 2), ("DROP", 1, 0), ("SWAP", 2, 2), ("OVER", 2, 3), ("ROT", 3, 3), ("NIP", 2, 1),
    ("TUCK", 2, 3), ("+", 2, 1), ("-", 2, 1), ("AND", 2, 1), ("OR", 2, 1), ("XOR", 2, 1),
    ("1+", 1, 1), ("1-", 1, 1), ("INVERT", 1, 1), ("2*", 1, 1), ("2/", 1, 1), ("=", 2, 1),
    ("<>", 2, 1), ("<", 2, 1), (">", 2, 1), ("<=", 2, 1), (">=", 2, 1), ("U<", 2, 1),
    ("0=", 1, 1), ("0<", 1, 1), ("RAND", 0, 1), ("?BTN", 0, 1), ("GETBTN", 0, 1),
    ("DISPLAY", 2, 2), ("C@", 1, 1), ("C!", 2, 1), ("LD!", 1, 1),
    ("MS", 1, 0), (">R", 1, 0), ("R>", 0, 1), ("R@", 0, 1),
];

/// The machine as a word begins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    pub word: String,
    pub data: Vec<u16>,
    pub return_depth: usize,
    pub ram: [u16; 16],
    pub leds: u8,
}

/// What a program does, from power-up to its halt.
pub struct Verdict {
    pub moments: Vec<Moment>,
    pub digits: String,
}

/// The digit after `Err`.
type Step<T = ()> = Result<T, u8>;

struct Model<'a> {
    definitions: &'a HashMap<&'a str, &'a [&'a str]>,
    now: Moment,
    returns: Vec<i32>,
    verdict: Verdict,
    cards: std::slice::Iter<'a, u16>,
    buttons: u8,
}

/// `RAND` gives `cards` in turn, and `buttons` are down throughout.
pub fn run(source: &str, cards: &[u16], buttons: u8) -> Verdict {
    let tokens: Vec<_> = source.split_whitespace().collect();
    let definitions = tokens.split_inclusive(|&token| token == ";");
    let definitions = definitions.map(|it| (it[1], &it[2..])).collect();
    let mut model = Model {
        definitions: &definitions,
        now: Moment::default(),
        returns: Vec::new(),
        verdict: Verdict {
            moments: Vec::new(),
            digits: "0000".into(),
        },
        cards: cards.iter(),
        buttons,
    };
    if let Err(code) = model.body(definitions["MAIN"]) {
        model.verdict.digits = format!("Err{code}");
    }
    model.verdict
}

impl Model<'_> {
    fn body(&mut self, body: &[&str]) -> Step {
        let mut at = 0;
        while let Some(&word) = body.get(at) {
            if !["BEGIN", "THEN"].contains(&word) {
                self.verdict.moments.push(Moment {
                    word: word.into(),
                    return_depth: self.returns.len(),
                    ..self.now.clone()
                });
            }
            match word {
                "BEGIN" | "THEN" | ";" => {}
                "IF" | "WHILE" if self.take(1, 0)?[0] == 0 => at = partner(body, at, 1),
                "UNTIL" if self.take(1, 0)?[0] == 0 => at = partner(body, at, -1),
                "IF" | "WHILE" | "UNTIL" => {}
                "ELSE" => at = partner(body, at, 1),
                "AGAIN" | "REPEAT" => at = partner(body, at, -1),
                "FOR" => self.built_in(">R")?,
                "NEXT" => {
                    let count = self.returns.pop().ok_or(4)?;
                    if count != 1 {
                        self.returns.push((count - 1).rem_euclid(4096));
                        at = partner(body, at, -1);
                    }
                }
                _ if self.definitions.contains_key(word) => {
                    self.save(0)?;
                    self.body(self.definitions[word])?;
                    self.returns.pop();
                }
                _ => self.built_in(word)?,
            }
            at += 1;
        }
        Ok(())
    }

    /// Takes `count` words, as signed numbers, if there is then room to leave `results`.
    fn take(&mut self, count: usize, results: usize) -> Step<Vec<i32>> {
        let rest = self.now.data.len().checked_sub(count).ok_or(2)?;
        if rest + results > 16 {
            return Err(1);
        }
        let signed = |word| (i32::from(word) + 2048) % 4096 - 2048;
        Ok(self.now.data.drain(rest..).map(signed).collect())
    }

    fn save(&mut self, entry: i32) -> Step {
        self.returns.push(entry);
        if self.returns.len() > 16 {
            Err(3)
        } else {
            Ok(())
        }
    }

    fn built_in(&mut self, word: &str) -> Step {
        let effect = EFFECTS.iter().find(|(name, ..)| *name == word);
        let (count, results) = effect.map_or((0, 1), |&(_, count, results)| (count, results));
        let flag = |holds: bool| vec![-i32::from(holds)];
        let unsigned = |number: i32| number.rem_euclid(4096);
        let results = match (word, &self.take(count, results)?[..]) {
            ("DUP", &[a]) => vec![a, a],
            ("DROP" | "MS", _) => vec![],
            ("SWAP", &[a, b]) => vec![b, a],
            ("OVER", &[a, b]) => vec![a, b, a],
            ("ROT", &[a, b, c]) => vec![b, c, a],
            ("NIP", &[_, b]) => vec![b],
            ("TUCK", &[a, b]) => vec![b, a, b],
            ("+", &[a, b]) => vec![a + b],
            ("-", &[a, b]) => vec![a - b],
            ("AND", &[a, b]) => vec![a & b],
            ("OR", &[a, b]) => vec![a | b],
            ("XOR", &[a, b]) => vec![a ^ b],
            ("1+", &[a]) => vec![a + 1],
            ("1-", &[a]) => vec![a - 1],
            ("INVERT", &[a]) => vec![-1 - a],
            ("2*", &[a]) => vec![a * 2],
            ("2/", &[a]) => vec![a.div_euclid(2)],
            ("=", &[a, b]) => flag(a == b),
            ("<>", &[a, b]) => flag(a != b),
            ("<", &[a, b]) => flag(a < b),
            (">", &[a, b]) => flag(a > b),
            ("<=", &[a, b]) => flag(a <= b),
            (">=", &[a, b]) => flag(a >= b),
            ("U<", &[a, b]) => flag(unsigned(a) < unsigned(b)),
            ("0=", &[a]) => flag(a == 0),
            ("0<", &[a]) => flag(a < 0),
            (">R", &[a]) => self.save(unsigned(a)).map(|()| vec![])?,
            ("R>", _) => vec![self.returns.pop().ok_or(4)?],
            ("R@", _) => vec![*self.returns.last().ok_or(4)?],
            ("RAND", _) => vec![self.cards.next().map_or(0, |&card| card.into())],
            ("?BTN", _) => flag(self.buttons != 0),
            ("GETBTN", _) => vec![
                (1..=4)
                    .find(|n| self.buttons >> (n - 1) & 1 == 1)
                    .unwrap_or(0),
            ],
            ("DISPLAY", &[a, b]) => {
                let pair = |number| match number {
                    0..=99 => format!("{number:02}"),
                    _ => "--".into(),
                };
                self.verdict.digits = pair(a) + &pair(b);
                vec![a, b]
            }
            ("C@", &[address]) => vec![self.now.ram[address.rem_euclid(16) as usize].into()],
            ("C!", &[word, address]) => {
                self.now.ram[address.rem_euclid(16) as usize] = unsigned(word) as u16;
                vec![word]
            }
            ("LD!", &[word]) => {
                self.now.leds = word.rem_euclid(256) as u8;
                vec![word]
            }
            _ => vec![i32::from_str_radix(word, 16).unwrap()],
        };
        let words = results.into_iter().map(|number| unsigned(number) as u16);
        self.now.data.extend(words);
        Ok(())
    }
}

/// The word at which a jump from `from` ends, looking forward (1) or back (-1).
fn partner(body: &[&str], from: usize, direction: isize) -> usize {
    let (mut at, mut level) = (from, 0);
    loop {
        at = at.strict_add_signed(direction);
        level += match body[at] {
            "IF" | "BEGIN" | "FOR" => direction,
            "THEN" | "UNTIL" | "AGAIN" | "REPEAT" | "NEXT" => -direction,
            "ELSE" if level == 0 && direction == 1 => -1,
            _ => 0,
        };
        if level < 0 {
            return at;
        }
    }
}
