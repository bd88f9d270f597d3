//! What a caller hands to long work: limits, a cancel flag and a progress callback.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use crate::error::{Error, Result};
use crate::memory;

/// Limits and hooks for work that may take long. The default uses every core and up to half of
/// the available memory. Neither setting changes an answer.
///
/// ```
/// use hanoi_core::{Control, Puzzle};
/// let control = Control::new().memory(1 << 30).threads(1);
/// assert_eq!(Puzzle::classic(3).unwrap().solve(&control).unwrap().length().to_u64(), Some(7));
/// ```
#[derive(Clone, Default)]
pub struct Control {
    memory: Option<u64>,
    threads: Option<usize>,
    pub(crate) budget: Option<u64>,
    cancel: Option<Arc<AtomicBool>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

/// How far long work has come.
///
/// ```
/// hanoi_core::Control::new().on_progress(|now| eprintln!("{} {}", now.done(), now.unit()));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    done: u64,
    total: Option<u64>,
    unit: &'static str,
}

impl Progress {
    /// How many units are done.
    ///
    /// ```
    /// hanoi_core::Control::new().on_progress(|now| eprintln!("{} so far", now.done()));
    /// ```
    pub fn done(&self) -> u64 {
        self.done
    }

    /// How many there will be, where that is known.
    ///
    /// ```
    /// hanoi_core::Control::new().on_progress(|now| eprintln!("of {:?}", now.total()));
    /// ```
    pub fn total(&self) -> Option<u64> {
        self.total
    }

    /// What is being counted, as a plural noun.
    ///
    /// ```
    /// hanoi_core::Control::new().on_progress(|now| eprintln!("counting {}", now.unit()));
    /// ```
    pub fn unit(&self) -> &'static str {
        self.unit
    }
}

const MAX_THREADS: usize = 256;

impl Control {
    /// The defaults.
    ///
    /// ```
    /// let control = hanoi_core::Control::new();
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// The most memory that a search may hold, in bytes.
    ///
    /// ```
    /// hanoi_core::Control::new().memory(512 << 20);
    /// ```
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// How many threads to use, from 1 to 256. Fewer are used if `ulimit` leaves no room for them.
    ///
    /// ```
    /// hanoi_core::Control::new().threads(2);
    /// ```
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, MAX_THREADS)), ..self }
    }

    /// Gives up after visiting this many positions. Unlike a time-out, it gives the same result
    /// on every machine.
    ///
    /// ```
    /// hanoi_core::Control::new().budget(1_000_000);
    /// ```
    pub fn budget(self, positions: u64) -> Self {
        Self { budget: Some(positions), ..self }
    }

    /// Stops the work soon after `flag` becomes true.
    ///
    /// ```
    /// let stop = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    /// hanoi_core::Control::new().cancel_flag(stop.clone());
    /// ```
    pub fn cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `callback` as the work goes on: often, and from any thread.
    ///
    /// ```
    /// hanoi_core::Control::new().on_progress(|progress| eprintln!("{progress:?}"));
    /// ```
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }

    /// The same, for a part of the work whose own progress would only confuse.
    pub(crate) fn quiet(&self) -> Self {
        Self { progress: None, ..self.clone() }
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

    pub(crate) fn go_on(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }

    pub(crate) fn report(&self, done: u64, total: Option<u64>, unit: &'static str) {
        if let Some(callback) = &self.progress {
            callback(Progress { done, total, unit });
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
