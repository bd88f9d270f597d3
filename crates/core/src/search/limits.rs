//! What can end a search early: its memory, its budget and the caller's cancel flag.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::wording::{counted, size_in_words};
use crate::error::{Advice, Change, Error, OptionName};
use crate::work::{Control, Progress, memory};

/// Why a search ended early.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    Cancelled,
    OutOfMemory,
    OverBudget,
}

impl Stop {
    pub(super) fn into_error(self, out_of_memory: impl FnOnce() -> Error) -> Error {
        match self {
            Self::Cancelled => Error::cancelled(),
            Self::OutOfMemory => out_of_memory(),
            Self::OverBudget => Error::limit("the search used up its budget of positions"),
        }
    }
}

/// What a search may count on of its memory. An eighth is left for what the allocator wastes.
pub(super) fn usable(limit: u64) -> u64 {
    limit - limit / 8
}

/// The refusal of a `job`, such as a search, for so many disks.
pub(super) fn too_large(
    job: &str,
    disks: usize,
    limit: u64,
    needed: Option<f64>,
    fitting: Option<usize>,
) -> Error {
    let fitting = fitting.map(|most| format!("one like it with about {}", counted(most, "disk")));
    refusal(&format!("a {job} of {}", counted(disks, "disk")), limit, needed, fitting)
}

/// Says that `job` needs more than `limit` bytes, about how many if that is known, and what would fit.
pub(super) fn refusal(
    job: &str,
    limit: u64,
    needed: Option<f64>,
    fitting: Option<String>,
) -> Error {
    refusal_beside(memory::available(), job, limit, needed, fitting)
}

fn refusal_beside(
    free: u64,
    job: &str,
    limit: u64,
    needed: Option<f64>,
    fitting: Option<String>,
) -> Error {
    // With the allocator's eighth.
    let needed = needed.map(|bytes| (bytes * 8.0 / 7.0) as u64).filter(|&bytes| bytes > limit);
    let could_fit = needed.unwrap_or(limit) < free;
    let need =
        needed.map_or(String::new(), |bytes| format!("about {}, which is ", size_in_words(bytes)));
    let machine = if could_fit {
        String::new()
    } else {
        format!(", and only {} are free", size_in_words(free))
    };
    let estimate = fitting.map_or(String::new(), |smaller| format!("; {smaller} would fit"));
    let error = Error::limit(format!(
        "{job} needs {need}more than the {} allowed{machine}{estimate}",
        size_in_words(limit)
    ));
    let more_memory = Advice::new(Change::Raise, OptionName::Memory).purpose("for this one");
    if could_fit { error.advising(more_memory) } else { error }
}

/// The memory and the threads for one advance.
pub(super) struct MemoryQuota<'a> {
    control: &'a Control,
    held: AtomicU64,
    limit: u64,
}

impl MemoryQuota<'_> {
    pub(super) fn reserve(&self, bytes: usize) -> Result<(), Stop> {
        if self.held.fetch_add(bytes as u64, Relaxed) + bytes as u64 > self.limit {
            Err(Stop::OutOfMemory)
        } else if self.control.is_cancelled() {
            Err(Stop::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Gives back memory that was held when the advance began.
    pub(super) fn release(&self, bytes: usize) {
        self.held.fetch_sub(bytes as u64, Relaxed);
    }

    /// Fails if another thread has used up the memory, or the search is cancelled.
    pub(super) fn check(&self) -> Result<(), Stop> {
        self.reserve(0)
    }

    pub(super) fn threads(&self) -> usize {
        self.control.thread_count()
    }
}

/// Holds one search to its limits, and reports its progress.
pub(super) struct Monitor<'a> {
    control: &'a Control,
    pub limit: u64,
    pub peak: u64,
    pub total: Option<u64>,
    /// Of each layer so far.
    pub widths: Vec<u64>,
    /// The bytes held, added up over the layers. Time goes with that.
    pub work: u64,
    pub expected_work: Option<u64>,
    pub is_trial: bool,
    visited: u64,
}

impl<'a> Monitor<'a> {
    pub(super) fn new(control: &'a Control) -> Self {
        let (peak, total, widths, work, expected_work, is_trial, visited) = Default::default();
        let limit = control.memory_limit();
        Self { control, limit, peak, total, widths, work, expected_work, is_trial, visited }
    }

    /// Runs `expand` on a layer of `width` positions, with `held` bytes already in use.
    pub(super) fn layer(
        &mut self,
        width: u64,
        held: u64,
        expand: impl FnOnce(&MemoryQuota) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.widths.push(width);
        self.work += held;
        self.prepare(width, held + size_of_val(&self.widths[..]) as u64, expand)
    }

    /// The same for a layer that is not one of the search itself.
    pub(super) fn prepare<T>(
        &mut self,
        width: u64,
        held: u64,
        expand: impl FnOnce(&MemoryQuota) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.visited += width;
        if self.control.budget.is_some_and(|budget| self.visited > budget) {
            return Err(Stop::OverBudget);
        }
        let work = Some((self.work, self.expected_work)).filter(|_| !self.is_trial);
        let unit = if self.is_trial { "positions in a trial" } else { "positions" };
        self.control.tell(Progress { done: self.visited, total: work.and(self.total), unit, work });
        let limit = usable(self.limit);
        let quota = MemoryQuota { control: self.control, held: held.into(), limit };
        let outcome = expand(&quota)?;
        self.peak = self.peak.max(quota.held.into_inner());
        Ok(outcome)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_memory_is_advised_only_where_the_machine_has_it() {
        let [small, large] = [16, 64].map(|gigabytes| {
            refusal_beside(gigabytes * 1_000_000_000, "it", 8_000_000_000, Some(35e9), None)
        });
        assert!(
            small.to_string().starts_with("it needs about 40.0 GB") && small.advice().is_empty(),
            "{small}"
        );
        assert_eq!(large.advice()[0].option(), OptionName::Memory);
    }
}
