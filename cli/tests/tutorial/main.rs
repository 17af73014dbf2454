//! Follows docs/tutorial.md in a copy of the checkout, block by block.
//!
//! A block with `file=NAME` after its fence is that file, or a `diff` to it. A `console` block
//! holds one command, and lines that it must print in that order; `…` stands for any text.

#[path = "../docs/page.rs"]
#[expect(dead_code, reason = "only one page is read here")]
mod page;
#[path = "../play/pty.rs"]
#[expect(dead_code, reason = "only keys are pressed here")]
mod pty;
#[path = "../sandbox/mod.rs"]
mod sandbox;

mod faulty;
mod student;

use std::fs;

use page::{Page, checkout};
use student::Student;

#[test]
fn a_student_can_follow_the_tutorial() {
    let page = Page::at(&checkout().join("docs/tutorial.md"));
    let mut student = Student::new();
    let mut commands = Vec::new();
    for block in page.blocks() {
        eprintln!("{}", page.place(block.line));
        match block.info.split_once(' ') {
            Some(("rust", file)) => student.write(&file["file=".len()..], &block.text),
            Some(("diff", file)) => apply(&mut student, &file["file=".len()..], &block.text),
            Some(("console", "rebuilt")) => {
                // These share the first step's build.
                if commands.is_empty() {
                    faulty::check(&mut student, &page.text);
                    every_command_knows(&mut student, "rookie");
                }
                commands.push(run(&mut student, &block.text));
            }
            _ => assert_eq!(block.info, "sh", "this block would go untested"),
        }
    }
    commands.dedup();
    assert_eq!(
        commands,
        ["verify", "wave", "verify", "prove", "synth", "verify"]
    );
    the_waveform_shows_what_the_page_says(&student);
}

/// Each hunk must fit the file in exactly one place.
fn apply(student: &mut Student, file: &str, diff: &str) {
    let mut text = student.read(file);
    let lines: Vec<_> = diff.lines().collect();
    for hunk in lines.split(|line| line.starts_with("@@")) {
        let without = |sign| {
            let kept = hunk.iter().filter(|line| !line.starts_with(sign));
            kept.map(|line| format!("\n{}", &line[1..]))
                .collect::<String>()
                + "\n"
        };
        let (old, new) = (without('+'), without('-'));
        assert_eq!(text.matches(&old).count(), 1, "{file} should hold{old}");
        text = text.replace(&old, &new);
    }
    student.write(file, &text);
}

/// Returns which of the program's commands it was.
fn run(student: &mut Student, block: &str) -> String {
    let (command, shown) = block.split_once('\n').unwrap();
    let args = command.strip_prefix("$ cargo run --release -- ").unwrap();
    let (shown, status) = match shown.rsplit_once("[exit ") {
        Some((shown, status)) => (shown, status.trim_end_matches("]\n").parse().unwrap()),
        None => (shown, 0),
    };
    expect(&student.run(args, status), shown);
    args.split(' ').next().unwrap().into()
}

fn expect(printed: &str, shown: &str) {
    let mut rest = printed;
    for piece in shown.split(['…', '\n']) {
        let Some((_, after)) = rest.split_once(piece) else {
            panic!("{piece:?} is missing from\n{printed}");
        };
        rest = after;
    }
}

fn every_command_knows(student: &mut Student, name: &str) {
    let help = student.run("--help", 0);
    let listed = help.lines().take_while(|line| *line != "Options:");
    let commands = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let mut knowing = Vec::new();
    for command in commands.filter(|command| !command.is_empty()) {
        let help = student.run(&format!("help {command}"), 0);
        if help.contains("--opponent <") {
            assert!(help.contains(name), "{help}");
            knowing.push(command);
        }
    }
    for command in ["replay", "play", "verify", "verilog", "synth", "prove"] {
        assert!(knowing.contains(&command), "{knowing:?}");
    }

    let machine_opens = "--symbol red --first machine --minutes 1";
    for (args, shown) in [
        (
            format!("play {machine_opens} --record mine.toml"),
            "I play 4 by best.",
        ),
        ("replay -v mine.toml".into(), "4 by best…1 passed"),
        ("verilog".into(), "module tttm…my_lines"),
    ] {
        expect(&student.run(&format!("{args} --opponent {name}"), 0), shown);
    }
    let args = format!("--opponent {name} {machine_opens} --inspect");
    let mut game = student.play(&args);
    game.see("best          0 1 2 3 4 5 6 7 8")
        .send("q")
        .ends_with(0);
}

fn the_waveform_shows_what_the_page_says(student: &Student) {
    let waves = student.path("waves/rookie-U0M4U2M6U1");
    let [vcd, layout] = ["vcd", "gtkw"].map(|it| fs::read_to_string(waves.with_extension(it)));
    expect(
        &layout.unwrap(),
        "-The turn…{board}…-Decision…{square chosen}",
    );
    expect(
        &vcd.unwrap(),
        "module opponent …module expert … candidates …sX.X/.O./... …s6:best ",
    );
}
