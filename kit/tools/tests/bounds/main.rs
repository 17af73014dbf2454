//! Real tools, held to their folder and their limits.
#![cfg(target_os = "linux")]

mod cache;
mod designs;
mod installations;
mod limits;
mod system;
mod yowasp;

use std::ffi::OsStr;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use tttm_tools::testing::{Workdir, confined_by_landlock};
use tttm_tools::{Job, Program};

/// Debian 12's version of Landlock, and the newest that this kernel has.
const LANDLOCKS: [i32; 2] = [2, 6];
const SECRET: &str = "marks_of_the_class";

/// A file of the marker's, outside the job's folder.
struct Private(Workdir);

impl Private {
    fn new() -> Self {
        Self(Workdir::with(&[("marks", &format!("{SECRET}\n"))]))
    }

    fn path(&self) -> String {
        self.0.path().join("marks").to_str().unwrap().into()
    }

    fn is_whole(&self) -> bool {
        fs::read_to_string(self.path()).is_ok_and(|text| text.trim() == SECRET)
    }
}

/// The job as the judge would run it.
fn bounded(job: Job, landlock: i32) -> Job {
    let job = job.limit(Duration::from_secs(120)).most_bytes(1 << 30);
    confined_by_landlock(job, landlock)
}

fn printed(job: Job) -> String {
    job.run_to_any_end().unwrap().1
}

fn shell(folder: &Workdir, script: &str) -> Job {
    let job = Program::at("sh", "/bin/sh".as_ref()).job(folder.path());
    job.args(["-c", script])
}

fn python(folder: &Workdir, script: &str) -> Job {
    let job = Program::at("python3", "/usr/bin/python3".as_ref()).job(folder.path());
    job.args(["-c", script])
}

fn write_script(folder: &Workdir, name: &str, body: &str) {
    folder.write(name, &format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(folder.path().join(name), PermissionsExt::from_mode(0o755)).unwrap();
}

/// This test again, in a process of its own, for what a whole process shares.
fn own_process() -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([thread::current().name().unwrap(), "--exact", "--nocapture"]);
    command.env("IN_OWN_PROCESS", "1");
    command
}

fn is_own_process() -> bool {
    env::var_os("IN_OWN_PROCESS").is_some()
}

/// Runs `body` in a process with these variables, and returns its standard error.
fn with_variables(variables: &[(&str, &dyn AsRef<OsStr>)], body: impl FnOnce()) -> String {
    if is_own_process() {
        body();
        std::process::exit(0);
    }
    let output = own_process().envs(variables.to_vec()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{said}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("running 1 test"));
    said
}

fn path_with(first: &Path) -> String {
    format!("{}:{}", first.display(), env::var("PATH").unwrap())
}
