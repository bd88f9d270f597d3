//! Whether a search will fit in memory, and how long it will take, told from *trials*: the same search with fewer disks.
//!
//! The trials take one disk more each time, until they show that the search fits or that it does
//! not. If that would take long, the search itself finds out.

use super::has_kernel;
use super::limits::{Monitor, Stop, too_large, usable};
use super::space::Space;
use crate::error::Result;
use crate::puzzle::{MAX_PEGS, Peg};
use crate::work::Control;

/// The most that a frontier holds for each position of its space, with the kernel and without.
const BYTES_A_POSITION_IN_BLOCKS: f64 = 1.0;
const BYTES_A_POSITION_IN_LISTS: f64 = 32.0;
/// The memory of a smaller trial is too much overhead to tell how it grows.
const LEAST_BYTES_TO_EXTRAPOLATE: f64 = 4e6;
/// Trials stay so many disks below the search and, once they can be extrapolated, within this share of
/// its memory. So they add a few percent to its time.
const DISKS_BELOW_SEARCH: usize = 3;
const SHARE_FOR_TRIALS: f64 = 1.0 / 32.0;
/// Where layers are thin, a trial takes long before it takes much memory. So none follows one that has
/// gone through so many bytes, which takes a few seconds.
const WORK_FOR_TRIALS: u64 = 8_000_000_000;
/// Fewer positions take no minute, and trials of this much work time a search well enough.
const FEWEST_POSITIONS_TO_TIME: f64 = 1e8;
const WORK_TO_TIME: u64 = 1_000_000_000;
/// Growth is uneven, so it is averaged over so many disks.
const DISKS_AVERAGED: usize = 4;

/// What a search covers, which decides how far it can be trusted to grow on as its trials did.
#[derive(Clone, Copy)]
pub(super) enum Extent<'a> {
    /// Every position. Each disk multiplies the memory by nearly the same factor.
    Survey,
    /// The surroundings of two positions. The factor depends on where each disk lies.
    Between(&'a [Peg], &'a [Peg]),
}

impl Extent<'_> {
    /// The least by which the `untried` disks multiply the memory, if each so far did by `growth`.
    /// It errs low, because a false refusal is worse than a late one.
    fn least_factor(self, growth: f64, untried: usize) -> f64 {
        // Both discounts stay below all the growth measured on 3 to 9 pegs under the named rules.
        const SURVEY_EXPONENT: f64 = 0.95;
        const PAIR_EXPONENT: f64 = 0.8;
        const MOST_PAIR_GROWTH: f64 = 2.0;
        match self {
            Self::Survey => growth.powf(SURVEY_EXPONENT).powi(untried as i32),
            Self::Between(start, goal) => {
                let growth = growth.powf(PAIR_EXPONENT).min(MOST_PAIR_GROWTH);
                growth.powi(disks_that_must_move(start, goal, untried))
            }
        }
    }

    /// Between scattered positions, a single disk can make the work ten times more, or none.
    fn grows_evenly(self) -> bool {
        let is_tower = |homes: &[Peg]| homes.iter().all(|&peg| peg == homes[0]);
        !matches!(self, Self::Between(start, goal) if !is_tower(start) || !is_tower(goal))
    }

    /// How far beyond the limit a forecast must lie to make larger trials needless.
    fn margin(self) -> f64 {
        match self {
            Self::Survey => 1.0,
            Self::Between(..) => 4.0,
        }
    }
}

/// Of the `smallest` disks, those that change pegs or lie where a larger one leaves or arrives.
/// The others may never move, and then cost a search next to nothing.
fn disks_that_must_move(start: &[Peg], goal: &[Peg], smallest: usize) -> i32 {
    let (mut is_disturbed, mut count) = ([false; MAX_PEGS], 0);
    for (disk, (from, to)) in start.iter().zip(goal).enumerate().rev() {
        if from != to || is_disturbed[from.index()] {
            is_disturbed[from.index()] = true;
            is_disturbed[to.index()] = true;
            count += i32::from(disk < smallest);
        }
    }
    count
}

/// Runs `search` within the limits of `control`. `trial` does the same job in a smaller space.
pub(super) fn within_limits<T>(
    space: Space,
    extent: Extent,
    control: &Control,
    trial: impl Fn(Space, &mut Monitor) -> Result<(), Stop>,
    search: impl FnOnce(&mut Monitor) -> Result<T, Stop>,
) -> Result<T> {
    let control = &control.on_pegs(space.pegs);
    let mut monitor = Monitor::new(control);
    let limit = monitor.limit;
    let mut trials = Trials {
        space,
        control: control.clone(),
        limit: usable(limit) as f64,
        trial: &trial,
        peaks: Vec::new(),
        works: Vec::new(),
        too_many_disks: space.disks,
    };
    let bytes_a_position =
        if has_kernel(space.pegs) { BYTES_A_POSITION_IN_BLOCKS } else { BYTES_A_POSITION_IN_LISTS };
    // A search with a budget is short anyway, and one that fits whole needs no forecast.
    let is_at_risk =
        control.budget.is_none() && space.positions() * bytes_a_position > limit as f64;
    let outcome = if is_at_risk && trials.rule_out(extent) {
        Err(Stop::OutOfMemory)
    } else {
        let is_long = control.budget.is_none() && space.positions() >= FEWEST_POSITIONS_TO_TIME;
        let is_timed = is_long && control.progress.is_some() && extent.grows_evenly();
        monitor.expected_work = is_timed.then(|| trials.expected_work()).flatten();
        // The caller's clock has run through the trials too.
        monitor.work = trials.works.iter().sum();
        search(&mut monitor)
    };
    outcome.map_err(|stop| {
        stop.into_error(|| {
            let fitting = trials.most_disks_that_fit();
            too_large("search", space.disks, limit, trials.likely_bytes(space.disks), fitting)
        })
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
    works: Vec<u64>,
    /// Those of the search, or of a trial that ran out of memory.
    too_many_disks: usize,
}

impl Trials<'_> {
    /// Whether even a cautious forecast for the search exceeds the limit.
    fn rule_out(&mut self, extent: Extent) -> bool {
        let (disks, pegs) = (self.space.disks, self.space.pegs as f64);
        let mut least_bytes = 0.0;
        while least_bytes <= extent.margin() * self.limit
            && self.peaks.len() + DISKS_BELOW_SEARCH < disks
            && self.run_next()
        {
            // A disk multiplies the positions by the number of pegs, and the memory seldom by more.
            if self.bytes(disks, pegs) <= self.limit {
                return false;
            }
            if self.can_extrapolate() {
                let tried = self.peaks.len();
                least_bytes =
                    self.peaks[tried - 1] * extent.least_factor(self.growth(), disks - tried);
            }
        }
        least_bytes > self.limit || self.too_many_disks < disks
    }

    /// That of the search, if each further disk multiplies it as the last two did.
    fn expected_work(&mut self) -> Option<u64> {
        while self.works.last() < Some(&WORK_TO_TIME)
            && self.peaks.len() + DISKS_BELOW_SEARCH < self.space.disks
            && self.run_next()
        {}
        let [before, _, last] = self.works[..self.peaks.len()].last_chunk()?.map(|it| it as f64);
        let untried = (self.space.disks - self.peaks.len()) as f64;
        Some(((last * (last / before).powf(untried / 2.0)) as u64).min(u64::MAX / 2))
    }

    /// An estimate, for a search that does not fit.
    fn most_disks_that_fit(&mut self) -> Option<usize> {
        while self.peaks.len() + 1 < self.too_many_disks
            && !self.can_extrapolate()
            && self.run_next()
        {}
        (self.peaks.len()..self.too_many_disks)
            .rfind(|&disks| self.likely_bytes(disks).is_some_and(|bytes| bytes <= self.limit))
    }

    fn likely_bytes(&self, disks: usize) -> Option<f64> {
        // Growth tends to rise towards the number of pegs, but not where moves are one-way: there the
        // layers multiply too.
        let growth = || match self.space.is_directed() {
            true => self.growth(),
            false => (self.growth() * self.space.pegs as f64).sqrt(),
        };
        (self.peaks.len() > DISKS_AVERAGED).then(|| self.bytes(disks, growth()))
    }

    /// Runs the trial with one disk more, unless that is too costly or is stopped.
    fn run_next(&mut self) -> bool {
        let disks = self.peaks.len() + 1;
        if self.works.last() > Some(&WORK_FOR_TRIALS)
            || self.can_extrapolate()
                && self.bytes(disks, self.growth()) > self.limit * SHARE_FOR_TRIALS
        {
            return false;
        }
        let mut monitor = Monitor::new(&self.control);
        monitor.is_trial = true;
        let outcome = (self.trial)(self.space.with_disks(disks), &mut monitor);
        self.works.push(monitor.work);
        match outcome {
            Ok(()) => self.peaks.push(monitor.peak.max(1) as f64),
            Err(Stop::OutOfMemory) => self.too_many_disks = disks,
            Err(Stop::Cancelled | Stop::OverBudget) => {}
        }
        outcome.is_ok()
    }

    fn can_extrapolate(&self) -> bool {
        let is_large = self.peaks.last() >= Some(&LEAST_BYTES_TO_EXTRAPOLATE);
        self.peaks.len() > DISKS_AVERAGED
            && (is_large || self.works.last() > Some(&WORK_FOR_TRIALS))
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
