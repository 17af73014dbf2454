//! The YoWASP builds: WebAssembly that a Python launcher compiles once, and runs.

use std::fs::{self, File, TryLockError};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use tttm_support::interrupt;

use crate::environment;
use crate::error::ToolError;
use crate::program::Program;
use crate::run::{Output, Run, Watcher};
use crate::scratch::scratch;

/// What the launcher prints when its cache lacks the compiled tool.
const COMPILING: &str = "Preparing to run ";
/// The launcher's status for a list of mounts that it cannot use.
const BAD_MOUNT: i32 = 64;
/// By these the launcher finds its packages and its cache. The tool itself sees no environment.
const LAUNCHER_LISTS: [&str; 3] = ["PATH", "PYTHONPATH", "LD_LIBRARY_PATH"];
const LAUNCHER_PATHS: [&str; 8] = [
    "HOME",
    "XDG_CACHE_HOME",
    "YOWASP_CACHE_DIR",
    "PYTHONUSERBASE",
    "SYSTEMROOT",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
];

/// Runs it as it comes, which is with every folder of the machine mounted.
pub(crate) fn run_freely(run: &Run, watcher: &mut Watcher) -> Result<Output, ToolError> {
    run_compiled(run, Run::command, watcher)
}

/// Runs it with its folder as the root, so that it can reach nothing else, the cache included.
pub(crate) fn run_confined(run: &Run, watcher: &mut Watcher) -> Result<Output, ToolError> {
    if !remembered(&run.program, "mounts", || heeds_mounts(&run.program))? {
        let reason = "its yowasp-runtime package is too old to hide them, so upgrade that";
        return Err(run.program.unconfined(reason));
    }
    run_compiled(run, confined_command, watcher)
}

fn confined_command(run: &Run) -> Command {
    let mut command = run.command();
    environment::keep_only(&mut command, &LAUNCHER_LISTS, &LAUNCHER_PATHS);
    command.envs([("YOWASP_MOUNT", "/=."), ("TMPDIR", ".")]);
    command
}

/// An old launcher ignores the list of mounts in silence, where a newer one objects to a bad list.
fn heeds_mounts(program: &Program) -> Result<bool, ToolError> {
    let folder = scratch()?;
    let mut run = Run::new(program, folder.path()).args(program.idle_args());
    run.env.push(("YOWASP_MOUNT".into(), "none".into()));
    run.stop_at = Some(COMPILING);
    let (status, _) = run.supervise(run.command(), &mut None)?;
    Ok(status.code() == Some(BAD_MOUNT))
}

/// Compiling takes minutes and gigabytes, which are not the job's to pay. So a job that finds the
/// cache empty is stopped before it has begun, and started again once the cache is filled.
fn run_compiled(
    run: &Run,
    command: fn(&Run) -> Command,
    watcher: &mut Watcher,
) -> Result<Output, ToolError> {
    if let Some(output) = run_if_compiled(run, command, watcher)? {
        return Ok(output);
    }
    compile(&run.program, command)?;
    run.supervise(command(run), watcher)
}

fn run_if_compiled(
    run: &Run,
    command: fn(&Run) -> Command,
    watcher: &mut Watcher,
) -> Result<Option<Output>, ToolError> {
    let run = Run {
        stop_at: Some(COMPILING),
        ..run.clone()
    };
    let (status, printed) = run.supervise(command(&run), watcher)?;
    Ok((status.success() || !printed.contains(COMPILING)).then_some((status, printed)))
}

fn compile(program: &Program, command: fn(&Run) -> Command) -> Result<(), ToolError> {
    let cache = cache();
    let _turn = take_turn(program)?;
    let folder = scratch()?;
    let idle = Run::new(program, folder.path()).args(program.idle_args());
    let is_compiled = || Ok(run_if_compiled(&idle, command, &mut None)?.is_some());
    if is_compiled()? {
        return Ok(());
    }
    thread::scope(|scope| {
        let (_compiling, end) = mpsc::channel();
        // The work matters more than a notice that cannot be shown.
        scope.spawn(move || show_progress(&program.name, &end).ok());
        idle.supervise(command(&idle), &mut None)
    })?;
    match is_compiled()? {
        true => Ok(()),
        false => Err(program.fault(&cache)(io::Error::other(
            "it could not compile itself into this cache, which needs room, and 2 GB of memory",
        ))),
    }
}

/// Counts the seconds until `end` is closed: the launcher does not say how far it has come.
fn show_progress(name: &str, end: &Receiver<()>) -> io::Result<()> {
    let (mut out, started) = (io::stderr(), Instant::now());
    let notice = "This happens once, and can take a few minutes.";
    writeln!(out, "{name} is compiling itself. {notice}")?;
    let (pause, line_end) = match out.is_terminal() {
        true => (Duration::from_secs(1), '\r'),
        false => (Duration::from_secs(10), '\n'),
    };
    let seconds = || started.elapsed().as_secs();
    while end.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        write!(out, "  {} s so far{line_end}", seconds())?;
    }
    writeln!(out, "  {} s in all", seconds())
}

/// Waits until no other thread or process is compiling a tool.
fn take_turn(program: &Program) -> Result<File, ToolError> {
    let cache = cache();
    let fault = program.fault(&cache);
    let file = fs::create_dir_all(&cache).and_then(|()| File::create(cache.join("tttm-turn")));
    let file = file.map_err(&fault)?;
    while !interrupt::requested() {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(50)),
            Err(TryLockError::Error(cause)) => return Err(fault(cause)),
        }
    }
    Err(ToolError::Interrupted)
}

/// Asks a question about this build, unless it has once said yes: each start costs half a second.
pub(crate) fn remembered(
    program: &Program,
    question: &str,
    ask: impl FnOnce() -> Result<bool, ToolError>,
) -> Result<bool, ToolError> {
    let note = cache().join(format!("tttm-{question}-{}", program.stamp()));
    if note.exists() {
        return Ok(true);
    }
    let answer = ask()?;
    if answer {
        // Without the note, the question is only asked again.
        let _ = fs::create_dir_all(cache()).and_then(|()| File::create(note));
    }
    Ok(answer)
}

fn cache() -> PathBuf {
    let usual = || dirs::cache_dir().unwrap_or_default().join("YoWASP");
    env::var_os("YOWASP_CACHE_DIR").map_or_else(usual, PathBuf::from)
}
