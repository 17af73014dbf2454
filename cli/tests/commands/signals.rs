//! Ctrl-C and its kin end a command cleanly, wherever it is; `nohup` protects one.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use crate::{DRAW, Workdir};

fn succeeds(command: &mut Command) -> bool {
    command.output().unwrap().status.success()
}

fn send(signal: &str, child: &Child) {
    assert!(succeeds(
        Command::new("kill").args([signal, &child.id().to_string()])
    ));
}

fn make_pipe(workdir: &Workdir, name: &str) {
    assert!(succeeds(Command::new("mkfifo").arg(workdir.path(name))));
}

fn start(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn().unwrap()
}

/// Returns once the first game has passed, and so the signals are being caught.
fn start_replay(command: &mut Command) -> Child {
    let mut child = start(command);
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with("pass"));
    child
}

fn interrupt(mut child: Child, signal: &str) {
    let _still_open = child.stdin.take();
    send(signal, &child);
    assert_eq!(child.wait().unwrap().code(), Some(130), "{signal}");
}

#[test]
fn a_long_run_leaves_no_part_of_a_file_and_no_earlier_report() {
    for signal in ["-INT", "-TERM", "-QUIT"] {
        let workdir = Workdir::new();
        workdir.write("long.toml", "[[game]]\nturns = [{ cycles = 20000000 }]");
        workdir.run(&["replay", "1", "--vcd", "out", "--junit", "out/a.xml"], 0);
        let args = [
            "replay",
            "1",
            "long.toml",
            "--vcd",
            "out",
            "--junit",
            "out/a.xml",
        ];
        let child = start_replay(&mut workdir.command(&args));
        send(signal, &child);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(output.stderr.ends_with(b"interrupted\n"));
        assert_eq!(
            workdir.list("out"),
            ["01-centre-first.gtkw", "01-centre-first.vcd"]
        );
    }
}

#[test]
fn the_first_ctrl_c_ends_a_wait_for_a_pipe() {
    let workdir = Workdir::new();
    make_pipe(&workdir, "pipe");
    for rest in [&["-"][..], &["pipe"], &["--junit", "pipe"]] {
        let args = [&["replay", "1"], rest].concat();
        interrupt(start_replay(&mut workdir.command(&args)), "-INT");
    }
}

#[test]
fn nohup_protects_a_run() {
    let mut nohup = Command::new("nohup");
    let mut child = start_replay(nohup.args([env!("CARGO_BIN_EXE_tttm"), "replay", "1", "-"]));
    send("-HUP", &child);
    child
        .stdin
        .take()
        .unwrap()
        .write_all(DRAW.as_bytes())
        .unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(0));
}

#[test]
fn sigquit_leaves_no_tool_running() {
    let workdir = Workdir::new();
    make_pipe(&workdir, "alive");
    // It and its child hold the pipe open for as long as they live.
    let script = "#!/bin/sh\ncase $1 in -V|--version) echo 'dot - graphviz version 2.43.0'; exit;; esac\n\
                  exec 3>\"$ALIVE\"; sleep 60; echo outlived >&3\n";
    workdir.write("bin/dot", script);
    fs::set_permissions(workdir.path("bin/dot"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!(
        "{}:{}",
        workdir.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    let mut command = workdir.command(&["diagram", "controller", "-o", "a.svg"]);
    let child = start(
        command
            .env("PATH", path)
            .env("ALIVE", workdir.path("alive")),
    );

    let alive = File::open(workdir.path("alive")).unwrap();
    interrupt(child, "-QUIT");
    assert_eq!(std::io::read_to_string(alive).unwrap(), "");
}

#[test]
fn the_help_gives_the_status_of_an_interrupted_run() {
    let help = Workdir::new().run(&["--help"], 0).out;
    assert!(help.contains("130"));
}
