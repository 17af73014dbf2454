//! A closed pipe, a full disk, and a folder that cannot be written.

use crate::{DRAW, Ran, Workdir};

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    for args in [
        &["replay", "-v"][..],
        &[
            "verilog",
            "-o",
            "a.v",
            "--minute-cycles",
            "1000",
            "--testbench",
            "-",
        ],
    ] {
        let ran = Ran::of(
            Workdir::new()
                .command(args)
                .stdout(writer.try_clone().unwrap()),
        );
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
    }
}

#[test]
fn a_place_that_cannot_be_written_is_named() {
    let workdir = Workdir::new();
    workdir.write("file", "kept");
    for args in [
        ["replay", "--vcd", "file/below"],
        ["replay", "--junit", "file/below"],
        ["verify", "--save-losses", "file/below"],
    ] {
        assert!(
            workdir
                .run(&args, 2)
                .err
                .contains("cannot write file/below")
        );
    }
    assert_eq!(workdir.list("."), ["file"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let workdir = Workdir::new();
    let full = std::fs::File::create("/dev/full").unwrap();
    let ran = Ran::of(workdir.command(&["replay"]).stdout(full));
    assert_eq!(ran.status, Some(2));
    assert!(ran.err.contains("No space left"), "{ran:?}");

    std::os::unix::fs::symlink("/dev/full", workdir.path("03-block.vcd")).unwrap();
    assert!(
        workdir
            .run(&["replay", "3", "--vcd", "."], 2)
            .err
            .contains("No space left")
    );
    assert_eq!(workdir.list("."), ["03-block.vcd"]);
}

#[test]
fn no_result_replaces_a_users_work() {
    let workdir = Workdir::new();
    workdir.write("a.toml", DRAW);
    workdir.write("a.gtkw", "mine");
    workdir.run(&["replay", "--junit", "a.toml", "1"], 2);
    workdir.run(&["play", "--vcd", "a.toml"], 2);
    workdir.run(&["play", "--vcd", "a.gtkw"], 2);
    workdir.run(&["play", "--record", "new/"], 2);
    let loss = "lost/original-U4M0U8M1U2M5U6.toml";
    workdir.write(loss, "mine");
    workdir.run(
        &["verify", "--opponent", "original", "--save-losses", "lost"],
        1,
    );
    let read = |name| std::fs::read_to_string(workdir.path(name)).unwrap();
    assert_eq!(["a.toml", "a.gtkw", loss].map(read), [DRAW, "mine", "mine"]);
    assert_eq!(workdir.list("lost").len(), 9);
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_sent_to_standard_output_adds_to_a_log() {
    let workdir = Workdir::new();
    workdir.write("log", "earlier\n");
    let log = std::fs::File::options()
        .append(true)
        .open(workdir.path("log"));
    Ran::of(
        workdir
            .command(&["replay", "1", "--junit", "/dev/stdout"])
            .stdout(log.unwrap()),
    );
    let log = std::fs::read_to_string(workdir.path("log")).unwrap();
    assert!(
        log.starts_with("earlier\npass") && log.contains("<testcase"),
        "{log}"
    );
}

#[test]
fn a_missing_file_or_an_empty_folder_is_an_error_and_the_rest_still_run() {
    let workdir = Workdir::new();
    workdir.write("empty/notes.txt", "");
    let ran = workdir.run(&["replay", "block.toml", "empty", "block"], 2);
    assert!(
        ran.out.ends_with("1 passed, 0 failed, 2 not run\n"),
        "{ran:?}"
    );
}
