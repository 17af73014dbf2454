//! The one rule for overwriting, through each command that writes a file.

use std::fs;

#[cfg(unix)]
use crate::DRAW;
use crate::{Ran, Workdir};

/// A command, and one of the files that it writes.
const WRITERS: [(&str, &str); 8] = [
    ("verilog -o a.v", "a.v"),
    ("verilog --testbench a.v", "a.v"),
    ("replay 1 --junit a.xml", "a.xml"),
    ("replay 1 --vcd .", "01-centre-first.vcd"),
    ("wave 1 --out .", "01-centre-first.vcd"),
    ("play --vcd my.v", "my.v"),
    ("diagram controller -o a.dot", "a.dot"),
    ("man --out .", "tttm.1"),
];

fn run(workdir: &Workdir, line: &str, status: i32) -> Ran {
    workdir.run(&line.split(' ').collect::<Vec<_>>(), status)
}

#[test]
fn a_file_is_backed_up_unless_we_wrote_it_and_nobody_has_changed_it() {
    for (line, name) in WRITERS {
        let workdir = Workdir::new();
        let backups = [1, 2].map(|number| format!("{name}.{number}.bak"));
        workdir.write(name, "mine");
        assert!(run(&workdir, line, 0).err.contains(&backups[0]), "{line}");

        let names = workdir.list(".");
        assert!(!run(&workdir, line, 0).err.contains("backup"), "{line}");
        assert_eq!(workdir.list("."), names, "{line}");

        // Neither the length nor the time gives this edit away.
        let time = workdir.path(name).metadata().unwrap().modified().unwrap();
        let edited = workdir.read(name).replacen('t', "T", 1);
        workdir.write(name, &edited);
        let file = fs::File::options().write(true).open(workdir.path(name));
        file.unwrap().set_modified(time).unwrap();
        assert!(run(&workdir, line, 0).err.contains(&backups[1]), "{line}");
        assert_eq!(backups.map(|name| workdir.read(&name)), ["mine", &edited]);
    }
}

#[test]
fn our_own_file_gives_way_to_a_different_one_and_so_does_a_copy_to_the_same() {
    let workdir = Workdir::new();
    workdir.write("a.v", run(&workdir, "verilog", 0).out);
    run(&workdir, "verilog -o a.v", 0);
    run(&workdir, "verilog -o a.v --opponent original", 0);
    assert_eq!(
        workdir.read("a.v"),
        run(&workdir, "verilog --opponent original", 0).out
    );
    assert!(!workdir.path("a.v.1.bak").exists());
}

#[test]
fn a_read_only_file_is_refused() {
    for (line, name) in WRITERS {
        let workdir = Workdir::new();
        workdir.write(name, "mine");
        let mut permissions = workdir.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(workdir.path(name), permissions).unwrap();
        run(&workdir, line, 2);
        assert_eq!(workdir.read(name), "mine");
    }
}

#[test]
fn a_run_that_is_refused_leaves_no_earlier_report() {
    let workdir = Workdir::new();
    run(&workdir, "replay 1 --junit a.xml", 0);
    run(&workdir, "replay 1 --junit a.xml --minute-cycles 1", 2);
    assert!(!workdir.path("a.xml").exists());
}

#[cfg(unix)]
#[test]
fn an_output_that_is_an_input_or_another_output_is_refused() {
    let workdir = Workdir::new();
    workdir.write("games/game.toml", DRAW);
    fs::hard_link(workdir.path("games/game.toml"), workdir.path("hard.xml")).unwrap();
    for (link, target) in [
        ("link.xml", "games/game.toml"),
        ("game.vcd", "games/game.toml"),
        ("to-a", "a"),
    ] {
        std::os::unix::fs::symlink(target, workdir.path(link)).unwrap();
    }
    let names = workdir.list(".");
    for line in [
        "replay games/game.toml --junit link.xml",
        "replay games --junit link.xml",
        "replay games --junit hard.xml",
        "replay games --vcd .",
        "wave games/game.toml --out .",
        "replay 3 --vcd new --junit new/03-block.vcd",
        "play --record a --vcd games/../a",
        "play --record a --vcd to-a",
        "play --record a.gtkw --vcd a.vcd",
        "verilog -o a --testbench to-a",
        "verilog -o hard.xml --testbench link.xml",
    ] {
        assert!(run(&workdir, line, 2).err.contains("a file each"), "{line}");
        assert_eq!(workdir.list("."), names, "{line}");
        assert_eq!(workdir.read("games/game.toml"), DRAW);
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_and_the_rule_holds_where_it_leads() {
    let workdir = Workdir::new();
    workdir.write("far/a.xml", "mine");
    std::os::unix::fs::symlink("far/a.xml", workdir.path("link.xml")).unwrap();
    run(&workdir, "replay 1 --junit link.xml", 0);
    assert!(workdir.path("link.xml").is_symlink());
    assert!(workdir.read("far/a.xml").contains("<testcase"));
    assert_eq!(workdir.read("far/a.xml.1.bak"), "mine");
}

#[test]
fn a_dash_is_standard_output_and_gets_the_file_alone() {
    let workdir = Workdir::new();
    for command in ["verilog", "diagram datapath"] {
        let dashed = run(&workdir, &format!("{command} -o -"), 0);
        assert_eq!(dashed.out, run(&workdir, command, 0).out);
    }
    let ran = run(&workdir, "replay 1 --junit -", 0);
    roxmltree::Document::parse(&ran.out).unwrap();
    assert!(ran.err.ends_with("1 passed, 0 failed\n"));
    assert!(run(&workdir, "play --vcd -", 0).out.starts_with('$'));
    for line in [
        "verilog --testbench -",
        "replay --json --junit -",
        "replay --vcd -",
        "play --record - --vcd -",
        "man --out -",
    ] {
        assert_eq!(run(&workdir, line, 2).out, "");
    }
    assert!(workdir.list(".").is_empty());
}
