//! Words and numbers as people type them, and as messages put them.

mod numbers;
mod prose;

pub(crate) use numbers::NO_GROUPS;
pub use numbers::{hertz, number_in, whole_number};
pub use prose::{columns, counted, one_of, series};

/// One spelling for all the ways to type a word: lower case, with `-` between its parts, and British.
pub fn plain(word: &str) -> String {
    let word = word.to_lowercase();
    let parts = word
        .split(['-', '_', ' ', '\t'])
        .filter(|part| !part.is_empty());
    let british = parts.map(|part| match part {
        "center" => "centre",
        "color" => "colour",
        other => other,
    });
    british.collect::<Vec<_>>().join("-")
}

/// Whether two spellings are of one word, as `time_left`, `Time Left` and `timeLeft` are.
pub fn same(one: &str, other: &str) -> bool {
    // A reader asks this of every key, and most pairs differ at once.
    let start = |word: &str| match word.as_bytes() {
        [a, b, ..] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => Some([a | 32, b | 32]),
        _ => None,
    };
    match (start(one), start(other)) {
        (Some(one), Some(other)) if one != other => false,
        _ => one == other || plain(one).replace('-', "") == plain(other).replace('-', ""),
    }
}

/// The choice that is called `wanted`, however it is typed.
pub fn choose<T: Copy>(
    wanted: &str,
    choices: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, String> {
    let names: Vec<_> = choices.iter().map(|&choice| name(choice)).collect();
    let is_wanted = |name: &&str| same(name, wanted);
    match names.iter().position(is_wanted) {
        Some(index) => Ok(choices[index]),
        None => Err(format!(
            "expected one of {}; found {wanted:?}",
            names.join(", ")
        )),
    }
}
