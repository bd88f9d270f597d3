//! What a caller hands to long work: limits, a cancel flag and a progress callback.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use crate::error::{Error, Result};
use crate::work::{Effort, Progress, memory};

/// Limits and hooks for work that may take long. The default uses every core and up to half of
/// the available memory. Neither setting changes an answer.
#[derive(Clone, Default)]
#[must_use]
pub struct Control {
    memory: Option<u64>,
    threads: Option<usize>,
    pub(crate) budget: Option<u64>,
    effort: Option<Effort>,
    cancel: Option<Arc<AtomicBool>>,
    pub(crate) progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

const MAX_THREADS: usize = 256;

impl Control {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most memory that a search may hold, in bytes.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// How many threads to use, from 1 to 256. Fewer are used if `ulimit` leaves no room for them.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, MAX_THREADS)), ..self }
    }

    /// Gives up after visiting this many positions. Unlike a time-out, it gives the same result
    /// on every machine.
    pub fn budget(self, positions: u64) -> Self {
        Self { budget: Some(positions), ..self }
    }

    /// The budget of a search for a distance, unless [`budget`](Self::budget) gives one.
    pub fn effort(self, effort: Effort) -> Self {
        Self { effort: Some(effort), ..self }
    }

    /// Stops the work soon after `flag` becomes true.
    pub fn cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `callback` as the work goes on: often, and from any thread.
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }

    /// The same, for a part of the work whose own progress would only confuse.
    pub(crate) fn quiet(&self) -> Self {
        Self { progress: None, ..self.clone() }
    }

    /// The same, with its effort as a budget.
    pub(crate) fn on_pegs(&self, pegs: usize) -> Self {
        let budget = self.budget.or(self.effort.map(|effort| effort.positions(pegs)));
        Self { budget, ..self.clone() }
    }

    pub(crate) fn has_effort(&self) -> bool {
        self.effort.is_some()
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        let wanted = self.memory.unwrap_or_else(|| memory::available() / 2);
        // More than the system grants would end in an abort, and not in a refusal.
        memory::allocatable().map_or(wanted, |most| wanted.min(most / 4 * 3))
    }

    pub(crate) fn thread_count(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let wanted = self.threads.unwrap_or_else(|| *CORES.get_or_init(cores));
        memory::threads_beside(|| self.memory_limit()).map_or(wanted, |most| wanted.min(most))
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub(crate) fn check_cancelled(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }

    pub(crate) fn report(&self, done: u64, total: Option<u64>, unit: &'static str) {
        self.tell(Progress { done, total, unit, work: None });
    }

    pub(crate) fn tell(&self, progress: Progress) {
        self.progress.iter().for_each(|callback| callback(progress));
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .field("budget", &self.budget)
            .field("effort", &self.effort)
            .finish_non_exhaustive()
    }
}
