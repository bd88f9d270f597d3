//! How many moves a clearing still takes, at least: additive pattern databases.
//!
//! Split the disks into two groups. Each has to be cleared, no move serves both, and neither can
//! do better than it would alone. So the sum of their exact distances is a lower bound. A group's
//! distance depends only on the order of its disks' sizes, so one table serves any so many disks.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::canonical::{KEPT_PEGS, Ranking, push_neighbours};
use crate::search::limits::{Monitor, Stop};
use crate::search::plain::without_slack;
use crate::search::space::{Code, Space};
use crate::work::parallel;

/// The share of the disks in the larger group. More would prune more, but take longer to tabulate.
const LARGER_SHARE: f64 = 0.58;
/// Where the smaller group lies among the other disks, in quarters. More splits cost more than they prune.
const SPLITS: [usize; 5] = [0, 4, 2, 1, 3];
/// A table may take this part of the memory. Making it takes about twice as much again.
const TABLES_IN_MEMORY: u64 = 8;
const MAX_ENTRIES: u64 = 250_000_000;
const SOURCES_A_JOB: usize = 1 << 12;
const UNKNOWN: u8 = u8::MAX;

pub(super) struct LowerBound {
    space: Space,
    larger: Table,
    smaller: Table,
}

impl LowerBound {
    pub(super) fn new(space: Space, monitor: &mut Monitor) -> Result<Self, Stop> {
        let most_entries = MAX_ENTRIES.min(monitor.limit / TABLES_IN_MEMORY);
        let fits = |&disks: &usize| Ranking::count(&space.with_disks(disks)) <= most_entries;
        let wanted = (space.disks as f64 * LARGER_SHARE).ceil() as usize;
        let larger = (0..=wanted).rfind(fits).ok_or(Stop::OutOfMemory)?;
        let smaller = larger.min(space.disks - larger);
        let smaller = Table::new(space.with_disks(smaller), monitor)?;
        Ok(Self { space, larger: Table::new(space.with_disks(larger), monitor)?, smaller })
    }

    /// Drops only positions from which no clearing has so few moves. One split is tried on all of
    /// them before the next, so that many reads of memory are under way at once.
    pub(super) fn prune(&self, codes: &mut Vec<Code>, moves: usize) {
        let outside = self.space.disks - self.smaller.ranking.space.disks;
        let mut ranks = Vec::with_capacity(codes.len());
        for quarters in SPLITS {
            ranks.clear();
            ranks.extend(codes.iter().map(|&code| self.ranks(code, outside * quarters / 4)));
            let bounds = ranks.iter().map(|&(smaller, larger)| {
                self.smaller.distance(smaller) + self.larger.distance(larger)
            });
            let mut kept = 0;
            for (index, bound) in bounds.enumerate() {
                // A dropped code is overwritten by the next, which spares a branch.
                codes[kept] = codes[index];
                kept += usize::from(bound <= moves);
            }
            codes.truncate(kept);
        }
    }

    /// The smaller group is a run of disks above the `skipped` smallest. The larger is the others.
    #[inline]
    fn ranks(&self, code: Code, skipped: usize) -> (usize, usize) {
        let low_bits = skipped * self.space.bits;
        let run_bits = self.smaller.ranking.space.disks * self.space.bits;
        let (from_run, low) = (code >> low_bits, code & ((1 << low_bits) - 1));
        let others = from_run >> run_bits << low_bits | low;
        (self.smaller.ranking.rank(from_run), self.larger.ranking.rank(others))
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.larger.distances.len() + self.smaller.distances.len()) as u64
    }
}

/// The shortest clearing from each canonical position of some disks.
struct Table {
    ranking: Ranking,
    distances: Vec<AtomicU8>,
}

impl Table {
    /// Breadth first, from all the positions that are cleared.
    fn new(space: Space, monitor: &mut Monitor) -> Result<Self, Stop> {
        let ranking = Ranking::new(space);
        let distances = (0..Ranking::count(&space)).map(|_| AtomicU8::new(UNKNOWN)).collect();
        let table = Self { ranking, distances };
        let mut layer = vec![cleared_positions(space)];
        layer[0]
            .iter()
            .for_each(|&code| table.distances[table.ranking.rank(code)].store(0, Relaxed));
        // A distance beyond a byte stays at its greatest value, which is still a lower bound.
        for distance in 1..UNKNOWN {
            let width = layer.iter().map(Vec::len).sum::<usize>();
            if width == 0 {
                break;
            }
            // An entry takes about half the time of a position in the search.
            monitor.work += 16 * width as u64;
            monitor.expected_work = monitor.expected_work.map(|work| work + 16 * width as u64);
            let held = table.distances.len() + width * size_of::<Code>();
            layer = monitor.prepare(width as u64, held as u64, |quota| {
                let jobs = layer.iter().flat_map(|part| part.chunks(SOURCES_A_JOB)).collect();
                let parts = parallel::map(quota.threads(), jobs, |sources| {
                    quota.check()?;
                    let found = table.claim_neighbours(sources, distance);
                    quota.reserve(size_of_val(&found[..])).map(|()| found)
                });
                parts.into_iter().collect()
            })?;
        }
        Ok(table)
    }

    /// The neighbours that had no distance yet, and now have this one.
    fn claim_neighbours(&self, sources: &[Code], distance: u8) -> Vec<Code> {
        let mut found = Vec::new();
        sources.iter().for_each(|&code| push_neighbours(&self.ranking.space, code, &mut found));
        let ranks: Vec<_> =
            found.iter().map(|&code| self.ranking.rank_of_canonical(code)).collect();
        // Apart from the ranking, so that many reads of memory are under way at once.
        let is_claimed = |entry: &AtomicU8| {
            entry.load(Relaxed) == UNKNOWN && entry.swap(distance, Relaxed) == UNKNOWN
        };
        let claimed =
            found.into_iter().zip(ranks).filter(|&(_, rank)| is_claimed(&self.distances[rank]));
        // Collecting keeps the room of all the neighbours, which is many times what is counted.
        without_slack(claimed.map(|(code, _)| code).collect())
    }

    #[inline]
    fn distance(&self, rank: usize) -> usize {
        self.distances[rank].load(Relaxed).into()
    }
}

/// The canonical positions with every disk on a spare peg.
fn cleared_positions(space: Space) -> Vec<Code> {
    let mut partial = vec![(0, KEPT_PEGS)];
    for _ in 0..space.disks {
        let extend = |(code, in_use): (Code, u8)| {
            let pegs = KEPT_PEGS..(in_use + 1).min(space.pegs as u8);
            pegs.map(move |peg| (code << space.bits | Code::from(peg), in_use.max(peg + 1)))
        };
        partial = partial.into_iter().flat_map(extend).collect();
    }
    partial.into_iter().map(|(code, _)| code).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Control, Rules};

    #[test]
    fn a_layer_of_a_table_holds_no_more_memory_than_is_counted() {
        let space = Space::new(Rules::Classic, 8, 4).unwrap();
        let table = Table::new(space, &mut Monitor::new(&Control::new())).unwrap();
        let none_is_new = table.claim_neighbours(&cleared_positions(space), 1);
        assert_eq!(none_is_new.capacity(), 0);
    }
}
