//! Breadth-first search, one layer at a time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::space::{Code, Space};
use crate::control::Control;

/// All positions at one distance from some sources.
///
/// Where every move can be taken back, a neighbour of this layer lies in the one before, in this
/// one or in the next. So a wave keeps only two layers, however far it has come. Under cyclic
/// rules it has to remember everything that it has seen.
pub(super) trait Wave: Sized {
    /// A wave of no positions, which holds the tables for `space`.
    fn prepare(space: Space) -> Self;

    /// A wave with the same tables, at distance 0 from the sorted `sources`.
    fn launch(&self, sources: &[Code]) -> Self;

    /// Moves on to the next layer, reporting what it allocates to `ration`.
    fn advance(&mut self, ration: &Ration) -> Result<(), Stop>;

    /// The number of positions in the layer.
    fn width(&self) -> u64;

    /// The memory that the wave holds.
    fn bytes(&self) -> u64;

    /// The layer's positions, in order.
    fn codes(&self) -> impl Iterator<Item = Code>;

    /// The positions in both layers, in order.
    fn common(&self, other: &Self) -> Vec<Code>;
}

/// Why a search ended early.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    Cancelled,
    OutOfMemory,
    OverBudget,
}

/// The memory and the threads for one advance.
pub(super) struct Ration<'a> {
    control: &'a Control,
    held: AtomicU64,
    limit: u64,
}

impl Ration<'_> {
    pub(super) fn take(&self, bytes: usize) -> Result<(), Stop> {
        if self.held.fetch_add(bytes as u64, Relaxed) + bytes as u64 > self.limit {
            Err(Stop::OutOfMemory)
        } else if self.control.is_cancelled() {
            Err(Stop::Cancelled)
        } else {
            Ok(())
        }
    }

    pub(super) fn threads(&self) -> usize {
        self.control.thread_count()
    }
}

/// Holds one search to its limits, and reports its progress.
pub(super) struct Meter<'a> {
    control: &'a Control,
    pub limit: u64,
    pub peak: u64,
    pub total: Option<u64>,
    visited: u64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(control: &'a Control) -> Self {
        Self { control, limit: control.memory_limit(), peak: 0, total: None, visited: 0 }
    }

    /// Advances `wave` while `other_bytes` are held elsewhere.
    pub(super) fn advance(&mut self, wave: &mut impl Wave, other_bytes: u64) -> Result<(), Stop> {
        self.visited += wave.width();
        if self.control.budget.is_some_and(|budget| self.visited > budget) {
            return Err(Stop::OverBudget);
        }
        self.control.report(self.visited, self.total, "positions");
        // An eighth is left for what the allocator wastes.
        let limit = self.limit - self.limit / 8;
        let ration =
            Ration { control: self.control, held: (wave.bytes() + other_bytes).into(), limit };
        wave.advance(&ration)?;
        self.peak = self.peak.max(ration.held.into_inner());
        Ok(())
    }
}
