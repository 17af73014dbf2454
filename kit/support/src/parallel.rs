//! Spreads work over the processor's cores.

use std::num::NonZero;
use std::sync::Mutex;
use std::{panic, thread};

/// How many threads can run at once.
pub fn cores() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// Does `work` for each item, on all cores, and gives the results in the items' order.
///
/// Items are begun in order, and none after an error. So the error that comes back is the one that
/// a plain loop would have met.
pub fn map<T, R: Send, E: Send>(
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    work: impl Fn(T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    map_on(cores(), items, work)
}

/// [`map`], on this many threads.
pub fn map_on<T, R: Send, E: Send>(
    threads: NonZero<usize>,
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    work: impl Fn(T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let queue = Mutex::new(Some(items.into_iter().enumerate()));
    let next = || queue.lock().ok()?.as_mut()?.next();
    let worker = || {
        let mut done = Vec::new();
        while let Some((index, item)) = next() {
            let result = work(item).inspect_err(|_| _ = queue.lock().map(|mut rest| rest.take()));
            done.push((index, result));
        }
        done
    };
    let mut done: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads.get()).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().flat_map(join).collect()
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Waits for a thread's result, and passes on its panic.
pub fn join<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    (thread.join()).unwrap_or_else(|cause| panic::resume_unwind(cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_the_items() {
        let squares = map(0..100, |n| Ok::<_, ()>(n * n));
        assert_eq!(squares, Ok((0..100).map(|n| n * n).collect()));
    }

    #[test]
    fn the_earliest_error_ends_an_endless_list() {
        assert_eq!(
            map(0_u64.., |n| if n < 7 { Ok(()) } else { Err(n) }),
            Err(7)
        );
    }
}
