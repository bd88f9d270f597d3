//! Whether a search will fit in memory, told from *trials*: the same search with fewer disks.
//!
//! The trials take one disk more each time, until they show that the search fits or that it does
//! not. If that would take long, the search itself finds out.

use super::has_kernel;
use super::limits::{Monitor, Stop, too_large};
use super::space::Space;
use crate::control::Control;
use crate::error::Result;

/// Trials stay so many disks below the search, and within this part of its memory. So they add a
/// few percent to its time.
const DISKS_BELOW_SEARCH: usize = 3;
const TRIALS_IN_MEMORY: f64 = 32.0;
/// The memory of a smaller trial is too much overhead to tell how it grows.
const TELLING_BYTES: f64 = 4e6;
/// Growth is uneven, so it is averaged over so many disks.
const DISKS_AVERAGED: usize = 4;

/// How far a kind of search can be trusted to grow on as its trials did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Growth {
    /// A search of every position grows by nearly the same factor with each disk.
    Steady,
    /// Between two positions the factor depends on where each disk lies.
    Uneven,
    /// The search may stop growing at any size, so it is never refused in advance.
    Unknown,
}

impl Growth {
    /// The least factor to expect for each further disk. It errs low, because a false refusal is
    /// worse than a late one.
    fn at_least(self, so_far: f64) -> f64 {
        match self {
            Self::Steady => so_far.powf(0.95),
            Self::Uneven => so_far.powf(0.8).min(2.0),
            Self::Unknown => 1.0,
        }
    }
}

/// Runs `search` within the limits of `control`. `trial` does the same job in a smaller space.
pub(super) fn within_limits<T>(
    space: Space,
    growth: Growth,
    control: &Control,
    trial: impl Fn(Space, &mut Monitor) -> Result<(), Stop>,
    search: impl FnOnce(&mut Monitor) -> Result<T, Stop>,
) -> Result<T> {
    let control = &control.on_pegs(space.pegs);
    let mut monitor = Monitor::new(control);
    let limit = monitor.limit;
    let mut trials = Trials {
        space,
        control: control.quiet(),
        limit: limit as f64,
        trial: &trial,
        peaks: vec![],
    };
    // A search with a budget is short anyway, and one that fits whole needs no forecast.
    let is_at_risk = growth != Growth::Unknown
        && control.budget.is_none()
        && space.positions() * if has_kernel(space.pegs) { 1.0 } else { 32.0 } > limit as f64;
    let outcome = if is_at_risk && trials.rule_out(growth) {
        Err(Stop::OutOfMemory)
    } else {
        search(&mut monitor)
    };
    outcome.map_err(|stop| {
        stop.into_error(|| too_large("search", space.disks, limit, trials.most_disks_that_fit()))
    })
}

struct Trials<'a> {
    /// Of the search itself.
    space: Space,
    control: Control,
    limit: f64,
    trial: &'a dyn Fn(Space, &mut Monitor) -> Result<(), Stop>,
    /// The most bytes held with 1, 2, 3 … disks.
    peaks: Vec<f64>,
}

impl Trials<'_> {
    /// Whether the search is sure to need more than the limit.
    fn rule_out(&mut self, growth: Growth) -> bool {
        let (disks, pegs) = (self.space.disks, self.space.pegs as f64);
        while self.peaks.len() + DISKS_BELOW_SEARCH < disks && self.run_next() {
            // A disk multiplies the positions by the number of pegs, and the memory by about as much at most.
            if self.bytes(disks, pegs) <= self.limit {
                return false;
            }
            if self.is_telling() && self.bytes(disks, growth.at_least(self.growth())) > self.limit {
                return true;
            }
        }
        false
    }

    /// An estimate, for a search that does not fit.
    fn most_disks_that_fit(&mut self) -> Option<usize> {
        while self.peaks.len() + 1 < self.space.disks && !self.is_telling() && self.run_next() {}
        if self.peaks.len() <= DISKS_AVERAGED {
            return None;
        }
        // Growth tends to rise towards the number of pegs.
        let likely = (self.growth() * self.space.pegs as f64).sqrt();
        (self.peaks.len()..self.space.disks).rfind(|&disks| self.bytes(disks, likely) <= self.limit)
    }

    /// Runs the trial with one disk more, unless that is too costly or is stopped.
    fn run_next(&mut self) -> bool {
        let disks = self.peaks.len() + 1;
        if self.is_telling() && self.bytes(disks, self.growth()) > self.limit / TRIALS_IN_MEMORY {
            return false;
        }
        let mut monitor = Monitor::new(&self.control);
        let outcome = (self.trial)(self.space.with_disks(disks), &mut monitor);
        outcome.map(|()| self.peaks.push(monitor.peak.max(1) as f64)).is_ok()
    }

    fn is_telling(&self) -> bool {
        self.peaks.len() > DISKS_AVERAGED && self.peaks.last() >= Some(&TELLING_BYTES)
    }

    /// The factor by which each of the last few disks has raised the memory.
    fn growth(&self) -> f64 {
        let last = self.peaks.len() - 1;
        let factor = self.peaks[last] / self.peaks[last - DISKS_AVERAGED];
        factor.powf(1.0 / DISKS_AVERAGED as f64).clamp(1.0, self.space.pegs as f64)
    }

    /// The memory for `disks`, if each disk beyond the last trial multiplies it by `growth`.
    fn bytes(&self, disks: usize, growth: f64) -> f64 {
        let tried = self.peaks.len();
        self.peaks[tried - 1] * growth.powi((disks - tried) as i32)
    }
}
