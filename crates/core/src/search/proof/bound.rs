//! How many moves a clearing still takes, at least: additive pattern databases.
//!
//! Take two groups of the disks. Each has to be cleared, no move serves both, and neither can
//! do better than it would alone. So the sum of their exact distances is a lower bound. A group's
//! distance depends only on the order of its disks' sizes, so one table serves any so many disks.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::canonical::{Canonical, Stacks};
use super::ranking::Ranking;
use crate::search::limits::{Monitor, Stop};
use crate::search::plain::{drop_repeats, keep_where, without_slack};
use crate::search::space::Code;
use crate::work::parallel;

/// The share of the disks in the larger group. More would prune more, but take longer to tabulate.
const LARGER_SHARE: f64 = 0.58;
/// The places where the smaller group is tried. Beside a huge table all are, to save a fifth of the memory.
const SPLITS: usize = 5;
const HUGE_TABLE: u64 = 500_000_000;
/// A table may take this part of the memory. Making it takes about twice as much again.
const TABLES_IN_MEMORY: u64 = 8;
const SOURCES_A_JOB: usize = 1 << 12;
const POSITIONS_A_BATCH: usize = 512;
/// An entry takes about half the time of a position in the search.
const WORK_AN_ENTRY: u64 = 8;
const UNKNOWN: u8 = u8::MAX;

pub(super) struct LowerBound<const P: usize> {
    larger: Table<P>,
    smaller: Table<P>,
}

impl<const P: usize> LowerBound<P> {
    pub(super) fn new(disks: usize, monitor: &mut Monitor) -> Result<Self, Stop> {
        let most = super::cost::most_entries(P, disks + 1).min(monitor.limit / TABLES_IN_MEMORY);
        let fits = |&disks: &usize| Ranking::<P>::count(disks) <= most;
        let wanted = (disks as f64 * LARGER_SHARE).ceil() as usize;
        let larger = (0..=wanted).rfind(fits).ok_or(Stop::OutOfMemory)?;
        let work = WORK_AN_ENTRY * Ranking::<P>::count(larger);
        monitor.expected_work = monitor.expected_work.map(|of_search| of_search + work);
        let smaller = Table::new(larger.min(disks - larger), monitor)?;
        Ok(Self { larger: Table::new(larger, monitor)?, smaller })
    }

    /// Drops only positions from which no clearing has so few moves. One split is tried on many of
    /// them before the next, so that many reads of memory are under way at once.
    pub(super) fn prune(&self, space: &Canonical<P>, codes: &mut Vec<Code>, moves: usize) {
        let (run, mut kept) = (self.smaller.space.disks, Vec::new());
        let outside = space.disks - run;
        let steps = if self.bytes() > HUGE_TABLE { outside } else { SPLITS - 1 };
        for codes in codes.chunks(POSITIONS_A_BATCH) {
            let mut batch: Vec<_> = codes.iter().map(|&code| (code, space.stacks(code))).collect();
            // The smaller group is a run of disks above the `skipped` smallest. The larger is the others.
            for skipped in (0..=steps).map(|step| outside * step / steps) {
                let (below, first_other) = ((1 << skipped) - 1, if skipped == 0 { run } else { 0 });
                let smaller = self.smaller.ranks(&batch, skipped, |disks| disks >> skipped);
                let others = |disks| disks >> run & !below | disks & below;
                let ranks = smaller.into_iter().zip(self.larger.ranks(&batch, first_other, others));
                let sums = ranks.map(|it| self.smaller.distance(it.0) + self.larger.distance(it.1));
                keep_where(&mut batch, &Vec::from_iter(sums.map(|sum| sum <= moves)));
            }
            kept.extend(batch.iter().map(|(code, _)| code));
        }
        *codes = kept;
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.larger.distances.len() + self.smaller.distances.len()) as u64
    }
}

/// The shortest clearing from each canonical position of some disks.
struct Table<const P: usize> {
    space: Canonical<P>,
    ranking: Ranking<P>,
    distances: Vec<AtomicU8>,
}

impl<const P: usize> Table<P> {
    /// Breadth first, from all the positions that are cleared.
    fn new(disks: usize, monitor: &mut Monitor) -> Result<Self, Stop> {
        let entries = 0..Ranking::<P>::count(disks);
        let distances = entries.map(|_| AtomicU8::new(UNKNOWN)).collect();
        let table = Self { space: Canonical::new(disks), ranking: Ranking::new(disks), distances };
        let mut layer = vec![table.claim(table.space.cleared_positions(), 0)];
        // A distance beyond a byte stays at its greatest value, which is still a lower bound.
        for distance in 1..UNKNOWN {
            let width = layer.iter().map(Vec::len).sum::<usize>();
            if width == 0 {
                break;
            }
            monitor.work += WORK_AN_ENTRY * width as u64;
            let held = table.distances.len() + width * size_of::<Code>();
            layer = monitor.prepare(width as u64, held as u64, |quota| {
                let jobs = layer.iter().flat_map(|part| part.chunks(SOURCES_A_JOB)).collect();
                let parts = parallel::map(quota.threads(), jobs, |sources| {
                    quota.check()?;
                    let mut found = Vec::new();
                    sources.iter().for_each(|&code| table.space.push_neighbours(code, &mut found));
                    drop_repeats(&mut found, [sources, &[]]);
                    let found = table.claim(found, distance);
                    quota.reserve(size_of_val(&found[..])).map(|()| found)
                });
                parts.into_iter().collect()
            })?;
        }
        Ok(table)
    }

    /// Those that had no distance yet, and now have this one.
    fn claim(&self, found: Vec<Code>, distance: u8) -> Vec<Code> {
        let ranks: Vec<_> = found.iter().map(|&code| self.ranking.rank(code)).collect();
        // Apart from the ranking, so that many reads of memory are under way at once.
        let is_claimed = |entry: &AtomicU8| {
            entry.load(Relaxed) == UNKNOWN && entry.swap(distance, Relaxed) == UNKNOWN
        };
        let claimed =
            found.into_iter().zip(ranks).filter(|&(_, rank)| is_claimed(&self.distances[rank]));
        // Collecting keeps the room of all the neighbours, which is many times what is counted.
        without_slack(claimed.map(|(code, _)| code).collect())
    }

    /// Of the group that `pick` takes from each position, which has none of the `first` smallest disks.
    fn ranks(
        &self,
        batch: &[(Code, Stacks<P>)],
        first: usize,
        pick: impl Fn(u32) -> u32,
    ) -> Vec<usize> {
        let (mut ranks, own) = (Vec::with_capacity(batch.len()), (1 << self.space.disks) - 1);
        // Codes that differ only below the group have the same group, and in a sorted list many do.
        for alike in batch.chunk_by(|a, b| (a.0 ^ b.0) >> Canonical::<P>::bits_below(first) == 0) {
            let rank =
                self.ranking.rank(self.space.code(&alike[0].1.map(|disks| pick(disks) & own)));
            alike.iter().for_each(|_| ranks.push(rank));
        }
        ranks
    }

    fn distance(&self, rank: usize) -> usize {
        self.distances[rank].load(Relaxed).into()
    }
}

#[test]
fn no_position_is_dropped_that_can_be_cleared_in_time() {
    let control = crate::Control::new();
    let table = |disks| Table::<5>::new(disks, &mut Monitor::new(&control)).unwrap();
    let (exact, mut random) = (table(10), fastrand::Rng::with_seed(1));
    assert_eq!(exact.claim(exact.space.cleared_positions(), 1).capacity(), 0, "uncounted memory");
    // With the second, some disks are in neither group.
    let bounds =
        [(6, 4), (4, 4)].map(|it| LowerBound { larger: table(it.0), smaller: table(it.1) });
    let mut near = vec![0];
    for _ in 0..20_000 {
        let code = random.choice(std::mem::take(&mut near)).unwrap();
        exact.space.push_neighbours(code, &mut near);
        let (moves, all) = (exact.distance(exact.ranking.rank(code)) + 1, near.clone());
        bounds.iter().for_each(|bound| bound.prune(&exact.space, &mut near, moves));
        assert_eq!(near, all);
    }
}
