//! Shows on standard error how far a long job has come. A short one shows nothing.

use std::io::IsTerminal;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Where a bar cannot be drawn, a line is printed this often.
const SECONDS_PER_LINE: u64 = 5;

/// The bars on the terminal, once there has been one. A job within a job has a line of its own.
static BARS: OnceLock<MultiProgress> = OnceLock::new();

/// Takes the bars off the screen while `print` writes, so that they do not cut into its lines.
pub fn above_bars<T>(print: impl FnOnce() -> T) -> T {
    match BARS.get() {
        Some(bars) => bars.suspend(print),
        None => print(),
    }
}

/// A bar on a terminal, and an occasional line in a log. Threads may share it.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
    /// The second at which there is next something to do.
    due: AtomicU64,
}

impl Progress {
    /// For a job of `total` steps.
    pub fn new(job: &str, total: u64) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed}");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid"))
            .with_message(job.to_owned());
        Self {
            bar,
            started: Instant::now(),
            due: AtomicU64::new(if on_terminal() { 1 } else { SECONDS_PER_LINE }),
        }
    }

    /// `done` steps are done in all.
    pub fn reach(&self, done: u64) {
        self.bar.set_position(done);
        self.show();
    }

    /// `more` steps are done since the last call.
    pub fn advance(&self, more: u64) {
        self.bar.inc(more);
        self.show();
    }

    fn show(&self) {
        let now = self.started.elapsed().as_secs();
        let next = if on_terminal() {
            u64::MAX
        } else {
            now + SECONDS_PER_LINE
        };
        let claim = |due| (now >= due).then_some(next);
        if self.due.fetch_update(Relaxed, Relaxed, claim).is_err() {
            return;
        }
        if on_terminal() {
            BARS.get_or_init(MultiProgress::new).add(self.bar.clone());
            self.bar.tick();
        } else {
            let share = self.bar.position() as f64 / self.bar.length().unwrap_or(1).max(1) as f64;
            note!("{}: {:.0}%", self.bar.message(), 100.0 * share.min(1.0));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

fn on_terminal() -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    *ANSWER.get_or_init(|| std::io::stderr().is_terminal())
}
