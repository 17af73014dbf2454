//! The help is the first documentation that a user meets, so its examples must be right.

use clap::{CommandFactory, Parser};

use super::Cli;

#[test]
fn the_definitions_are_consistent() {
    Cli::command().debug_assert();
}

#[test]
fn every_command_has_an_example_and_every_example_parses() {
    let tttm = Cli::command();
    let inner = tttm.get_subcommands().flat_map(|it| it.get_subcommands());
    for command in tttm.get_subcommands().chain(inner).chain([&tttm]) {
        let name = command.get_name();
        let help = command.clone().render_help().to_string();
        let section = help.split_once("\nExample").map_or("", |(_, rest)| rest);
        let lines = section.lines().skip(1).take_while(|line| !line.is_empty());
        let examples: Vec<_> = lines.flat_map(invocations).collect();
        assert!(
            examples.iter().any(|words| words.contains(&name.into())),
            "the help of `{name}` has no example of it"
        );
        for words in examples {
            if let Err(fault) = Cli::try_parse_from(&words) {
                panic!("the example {words:?} does not parse: {fault}");
            }
        }
    }
}

/// The words of each `tttm` command in a line of shell.
fn invocations(line: &str) -> Vec<Vec<String>> {
    let words = shell_words::split(line).unwrap();
    let commands = words.split(|word| ["|", ">", "<", "&&"].contains(&word.as_str()));
    let ours = commands.filter(|words| words.first().is_some_and(|first| first == "tttm"));
    ours.map(<[_]>::to_vec).collect()
}
