//! Ctrl-C, and the other signals that ask a program to end.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{process, thread};

use tttm_support::interrupt;

/// What a shell reports for a program that Ctrl-C has ended.
pub const INTERRUPTED: u8 = 130;
const TICK: Duration = Duration::from_millis(50);
/// Work that waits this many ticks for a pipe is taken to be stuck there.
const PATIENCE: u32 = 10;

/// From now on a signal asks the work to stop, so that it ends its tools and tidies its files.
pub fn catch() -> anyhow::Result<()> {
    let (sender, signals) = mpsc::channel();
    forward(sender)?;
    thread::spawn(move || {
        if signals.recv().is_ok() {
            interrupt::request();
            wait_for_the_work(&signals);
            // Standard error may be the very pipe that is blocked.
            thread::spawn(|| note!("interrupted"));
            thread::sleep(2 * TICK);
            process::exit(INTERRUPTED.into());
        }
    });
    Ok(())
}

/// Returns if the work cannot end by itself, or the user insists.
fn wait_for_the_work(signals: &Receiver<()>) {
    let mut blocked_ticks = 0;
    while blocked_ticks < PATIENCE {
        if signals.recv_timeout(TICK).is_ok() {
            // It still gets a moment, since a window that closes can send two signals at once.
            return thread::sleep(Duration::from_secs(2));
        }
        blocked_ticks = match interrupt::is_blocked() {
            true => blocked_ticks + 1,
            false => 0,
        };
    }
}

#[cfg(unix)]
fn forward(sender: Sender<()>) -> anyhow::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // `nohup` starts a program with SIGHUP ignored, and a handler would undo that.
    let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let wanted = [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hangup);
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    thread::spawn(move || signals.forever().try_for_each(|_| sender.send(())));
    Ok(())
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call asks this without changing it")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn forward(sender: Sender<()>) -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(move || _ = sender.send(()))?)
}
