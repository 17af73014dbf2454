//! The programs that are built in.

use super::Program;

/// A program in the folder `programs`.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Its file's name, without `.whyp`.
    pub name: &'static str,
    /// Its WHYP.
    pub source: &'static str,
}

macro_rules! samples {
    ($($name:literal),*) => {
        [$(Sample {
            name: $name,
            source: include_str!(concat!("../../programs/", $name, ".whyp")),
        }),*]
    };
}

/// All of them. The first is the default.
pub const SAMPLES: [Sample; 5] = samples!("blackjack", "tictactoe", "counter", "gcd", "scanner");

impl Sample {
    /// The one of this name, however it is typed.
    pub fn named(name: &str) -> Option<Self> {
        let mut samples = SAMPLES.into_iter();
        samples.find(|sample| tttm_support::words::same(sample.name, name))
    }

    /// Compiles it.
    pub fn program(self) -> Program {
        Program::compile(self.name, self.source.as_bytes()).expect("every sample compiles")
    }
}

impl Program {
    /// The default program.
    pub fn blackjack() -> Self {
        SAMPLES[0].program()
    }
}
