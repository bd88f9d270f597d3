//! The plain frontier, for any number of pegs: each layer is a sorted list of positions.
//!
//! Where every move can be taken back, a neighbour of this layer lies in the one before, in this
//! one or in the next, so two layers are all that it keeps. Otherwise it remembers every position.

use std::collections::HashSet;

use super::frontier::Frontier;
use super::limits::{MemoryQuota, Stop};
use super::space::{Code, Space};
use super::symmetry::Renaming;
use crate::work::parallel;

const SOURCES_A_JOB: usize = 1 << 12;
/// An entry, the table's slack, and the old table while it grows.
const BYTES_A_SEEN_POSITION: usize = 32;

pub(super) struct PlainFrontier {
    space: Space,
    previous: Vec<Code>,
    current: Vec<Code>,
    /// Every layer so far, if moves are one-way.
    seen: Option<HashSet<Code>>,
}

impl PlainFrontier {
    pub(super) fn layer(&self) -> &[Code] {
        &self.current
    }

    /// Advances to the neighbours that `prune` leaves. What it has dropped from one layer, it must
    /// not keep in a later one.
    pub(super) fn advance_with(
        &mut self,
        quota: &MemoryQuota,
        push_neighbours: impl Fn(Code, &mut Vec<Code>) + Sync,
        prune: impl Fn(&mut Vec<Code>) + Sync,
    ) -> Result<(), Stop> {
        let runs = parallel::map(
            quota.threads(),
            self.current.chunks(SOURCES_A_JOB).collect(),
            |sources| {
                quota.check()?;
                let mut run = self.expand(sources, &push_neighbours);
                prune(&mut run);
                let run = without_slack(run);
                // Once as a run, and twice more while the runs are merged.
                quota.reserve(3 * size_of_val(&run[..])).map(|()| run)
            },
        );
        let mut runs = runs.into_iter().collect::<Result<Vec<_>, _>>()?;
        while runs.len() > 1 {
            let mut rest = runs.into_iter();
            let pairs =
                std::iter::from_fn(|| Some([rest.next()?, rest.next().unwrap_or_default()]))
                    .collect();
            let merged = parallel::map(quota.threads(), pairs, |[left, right]| {
                quota.check().map(|()| union(&left, &right))
            });
            runs = merged.into_iter().collect::<Result<_, _>>()?;
        }
        let next = runs.pop().unwrap_or_default();
        if let Some(seen) = &mut self.seen {
            quota.reserve(next.len() * BYTES_A_SEEN_POSITION)?;
            seen.extend(&next);
        }
        self.previous = std::mem::replace(&mut self.current, next);
        Ok(())
    }

    /// The new neighbours of some of the layer, sorted.
    fn expand(
        &self,
        sources: &[Code],
        push_neighbours: impl Fn(Code, &mut Vec<Code>),
    ) -> Vec<Code> {
        let mut found = Vec::new();
        sources.iter().for_each(|&code| push_neighbours(code, &mut found));
        found.sort_unstable();
        found.dedup();
        let (mut in_previous, mut in_current) =
            (membership(&self.previous), membership(&self.current));
        found.retain(|&code| {
            !in_previous(code)
                && !in_current(code)
                && !self.seen.as_ref().is_some_and(|seen| seen.contains(&code))
        });
        found
    }
}

/// A copy that takes no more room than it needs. Shrinking in place would leave a hole in the heap
/// that is just too small for the next job, and such holes can double a search's memory.
pub(super) fn without_slack(codes: Vec<Code>) -> Vec<Code> {
    codes.as_slice().to_vec()
}

/// Tests rising codes against a sorted list, galloping on from the last answer.
fn membership(mut sorted: &[Code]) -> impl FnMut(Code) -> bool {
    move |code| {
        let mut reach = 1;
        while reach < sorted.len() && sorted[reach] < code {
            reach *= 2;
        }
        sorted =
            &sorted[sorted[..reach.min(sorted.len())].partition_point(|&other| other < code)..];
        sorted.first() == Some(&code)
    }
}

impl Frontier for PlainFrontier {
    fn new(space: Space) -> Self {
        Self { space, previous: Vec::new(), current: Vec::new(), seen: None }
    }

    fn start_from(&self, sources: &[Code]) -> Self {
        let seen = self.space.is_directed().then(|| sources.iter().copied().collect());
        Self { current: sources.to_vec(), seen, ..Self::new(self.space) }
    }

    fn advance(&mut self, quota: &MemoryQuota) -> Result<(), Stop> {
        let space = self.space;
        self.advance_with(
            quota,
            |code, found| space.neighbours(code, |next| found.push(next)),
            |_| {},
        )
    }

    fn width(&self) -> u64 {
        self.current.len() as u64
    }

    fn bytes(&self) -> u64 {
        let seen = self.seen.as_ref().map_or(0, HashSet::len) * BYTES_A_SEEN_POSITION;
        (size_of::<Code>() * (self.previous.capacity() + self.current.capacity()) + seen) as u64
    }

    fn codes(&self) -> Vec<Code> {
        self.current.clone()
    }

    fn intersection(&self, other: &Self) -> Vec<Code> {
        let mut in_other = membership(&other.current);
        self.current.iter().copied().filter(|&code| in_other(code)).collect()
    }

    fn mirror_intersection(&self, view: Renaming, is_with_previous: bool) -> Vec<Code> {
        let layer = if is_with_previous { &self.previous } else { &self.current };
        let is_shared = |code: &Code| layer.binary_search(&view.apply(&self.space, *code)).is_ok();
        self.current.iter().copied().filter(is_shared).collect()
    }
}

/// Merges two sorted lists that each hold a code at most once.
fn union(left: &[Code], right: &[Code]) -> Vec<Code> {
    let (mut merged, mut l, mut r) = (Vec::with_capacity(left.len() + right.len()), 0, 0);
    while let (Some(&a), Some(&b)) = (left.get(l), right.get(r)) {
        merged.push(a.min(b));
        l += usize::from(a <= b);
        r += usize::from(b <= a);
    }
    merged.extend(&left[l..]);
    merged.extend(&right[r..]);
    merged.shrink_to_fit();
    merged
}
