//! Words from a short list, and columns of text.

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

/// Whether two spellings are of one word.
pub fn same(one: &str, other: &str) -> bool {
    one == other || plain(one) == plain(other)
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

/// Lines up the rows in columns, with no line end after the last.
pub fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    let widths: [usize; N] = std::array::from_fn(|column| {
        let lengths = rows.iter().map(|row| row[column].chars().count());
        lengths.max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths);
        let padded =
            cells.map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - cell.chars().count()));
        padded.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Lists alternatives for a message: "`a`, `b` or `c`".
pub fn one_of(words: &[&str]) -> String {
    match words {
        [] => "nothing".to_owned(),
        [only] => format!("`{only}`"),
        [others @ .., last] => format!("`{}` or `{last}`", others.join("`, `")),
    }
}
