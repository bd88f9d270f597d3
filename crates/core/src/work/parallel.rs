//! Scoped threads. A pool would outlive the call, and hang in a process forked afterwards, as
//! Python's `multiprocessing` does.

use std::sync::Mutex;

/// Known when compiling, so that the page is spared the code.
const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

/// Runs `work(0)` to `work(threads - 1)` side by side, the first on the calling thread.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    if threads <= 1 || !HAS_THREADS {
        return vec![work(0)];
    }
    std::thread::scope(|scope| {
        let work = &work;
        let spawn = |index| {
            std::thread::Builder::new().spawn_scoped(scope, move || work(index)).map_err(|_| index)
        };
        let others: Vec<_> = (1..threads).map(spawn).collect();
        let first = work(0);
        let others = others.into_iter().map(|other| match other {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            // The system refused another thread, so its share is done here.
            Err(index) => work(index),
        });
        [first].into_iter().chain(others).collect()
    })
}

/// Maps `jobs` on up to `threads` threads, keeping their order.
pub(crate) fn map<J: Send, T: Send>(
    threads: usize,
    jobs: Vec<J>,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    let threads = threads.min(jobs.len());
    if threads <= 1 || !HAS_THREADS {
        return jobs.into_iter().map(work).collect();
    }
    let queue = Mutex::new(jobs.into_iter().enumerate());
    let take = || queue.lock().expect("taking a job cannot panic").next();
    let share =
        |_| std::iter::from_fn(take).map(|(index, job)| (index, work(job))).collect::<Vec<_>>();
    let mut done: Vec<(usize, T)> = on_threads(threads, share).into_iter().flatten().collect();
    done.sort_unstable_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}
