//! How far the threads of a walk have come, and whether they may go on.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::work::Control;

/// The running totals of all threads.
pub(super) struct SharedProgress<'a> {
    pub control: &'a Control,
    total: Option<u64>,
    most_effort: u64,
    solutions: AtomicU64,
    states: AtomicU64,
    effort: AtomicU64,
}

/// One thread's running totals.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Counts {
    pub solutions: u64,
    pub states: u64,
    pub effort: u64,
}

impl<'a> SharedProgress<'a> {
    pub(super) fn new(control: &'a Control, total: Option<u64>, most_effort: u64) -> Self {
        let [solutions, states, effort] = Default::default();
        Self { control, total, most_effort, solutions, states, effort }
    }

    /// Adds a thread's gains since `published`, and says whether the walk goes on.
    pub(super) fn publish(&self, published: &mut Counts, now: Counts) -> bool {
        let add = |sum: &AtomicU64, gain| sum.fetch_add(gain, Relaxed) + gain;
        let solutions = add(&self.solutions, now.solutions - published.solutions);
        let states = add(&self.states, now.states - published.states);
        let effort = add(&self.effort, now.effort - published.effort);
        *published = now;
        report(self.control, solutions, states, self.total);
        !self.control.is_cancelled()
            && self.control.budget.map_or(effort <= self.most_effort, |most| states <= most)
    }
}

pub(super) fn report(control: &Control, solutions: u64, states: u64, total: Option<u64>) {
    match total {
        Some(_) => control.report(solutions, total, "solutions"),
        None => control.report(states, None, "states"),
    }
}
