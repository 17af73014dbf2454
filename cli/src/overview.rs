//! `tttm --help`, which groups the commands by what people want to do.

use clap::{Command, CommandFactory};

use crate::commands::Cli;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Play, and see inside", &["play", "page", "wave", "diagram"]),
    ("Show that it is right", &["replay", "verify", "prove"]),
    ("Design your own", &["lab", "check"]),
    (
        "Put it on a board",
        &["boards", "synth", "flash", "verilog", "export", "tools"],
    ),
    ("A second chip", &["w8y"]),
    ("Set up your shell", &["completions", "man"]),
];

/// The whole command line. clap has one heading for all commands, so the list is written here.
pub fn command_line() -> Command {
    let tttm = Cli::command();
    let (heading, literal) = (
        tttm.get_styles().get_header(),
        tttm.get_styles().get_literal(),
    );
    let mut list = String::new();
    for (title, names) in GROUPS {
        list += &format!("{heading}{title}:{heading:#}\n");
        for name in names {
            let about = tttm.find_subcommand(name).and_then(Command::get_about);
            let about = about.expect("each command is described");
            list += &format!("  {literal}{name:<13}{literal:#}{about}\n");
        }
        list.push('\n');
    }
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}\
         {heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    tttm.help_template(template)
}

#[test]
fn each_command_is_listed_once_and_fits_the_line() {
    let help = command_line().render_help().to_string();
    for command in Cli::command().get_subcommands() {
        let start = format!("  {} ", command.get_name());
        let lines: Vec<_> = help.lines().filter(|it| it.starts_with(&start)).collect();
        assert!(
            matches!(lines[..], [line] if line.len() <= 100),
            "{lines:?}"
        );
    }
}
