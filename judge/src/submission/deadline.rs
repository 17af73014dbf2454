//! A step of a check may take only so much of its thread's processor time.

use std::time::Duration;

use tttm_support::interrupt;
use tttm_tools::thread_time;

pub struct Deadline {
    step: &'static str,
    start: Duration,
    limit: Duration,
}

impl Deadline {
    /// It counts from now.
    pub fn new(step: &'static str, limit: Duration) -> Self {
        let start = thread_time();
        Self { step, start, limit }
    }

    pub fn allows(&self) -> bool {
        !interrupt::requested() && thread_time() - self.start < self.limit
    }

    /// Why the step has no result.
    pub fn missed(&self) -> String {
        let (step, seconds) = (self.step, self.limit.as_secs());
        format!("{step} took more than {seconds} s of processor time, which is the limit")
    }
}
