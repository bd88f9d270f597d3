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

/// Of the table in [`drop_repeats`]. A larger one is no faster.
const HASH_BITS: u32 = 14;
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
        let jobs = self.current.chunks(SOURCES_A_JOB).collect();
        let runs = parallel::map(quota.threads(), jobs, |sources| {
            quota.check()?;
            let among_sources = |codes: &[Code]| {
                codes.partition_point(|code| Some(code) < sources.first())
                    ..codes.partition_point(|code| Some(code) <= sources.last())
            };
            let mut run = Vec::new();
            sources.iter().for_each(|&code| push_neighbours(code, &mut run));
            drop_repeats(&mut run, [sources, &self.previous[among_sources(&self.previous)]]);
            self.keep_new(&mut run);
            prune(&mut run);
            quota.reserve(size_of_val(&run[..]))?;
            // Most moves change a code so little that it stays within the job's range. Those are in order.
            let near: Vec<_> = run.drain(among_sources(&run)).collect();
            Ok((near, without_slack(run)))
        });
        quota.release(size_of::<Code>() * std::mem::take(&mut self.previous).capacity());
        let (near, far): (Vec<_>, Vec<_>) = runs.into_iter().collect::<Result<_, _>>()?;
        let [in_order, others] = [&near, &far].map(|runs| runs.iter().map(Vec::len).sum::<usize>());
        // Merging takes a copy of the others.
        quota.reserve(size_of::<Code>() * (in_order + 2 * others))?;
        let mut next = Vec::with_capacity(in_order + others);
        next.extend(far.into_iter().flatten());
        next.sort_unstable();
        next.dedup();
        next.extend(near.into_iter().flatten());
        // This sort finds the two parts that are in order, and only merges them.
        next.sort();
        next.dedup();
        next.shrink_to_fit();
        if let Some(seen) = &mut self.seen {
            quota.reserve(next.len() * BYTES_A_SEEN_POSITION)?;
            seen.extend(&next);
        }
        self.previous = std::mem::replace(&mut self.current, next);
        Ok(())
    }

    /// Sorts them, and drops those that an earlier layer has.
    fn keep_new(&self, found: &mut Vec<Code>) {
        found.sort_unstable();
        found.dedup();
        let (mut in_previous, mut in_current) =
            (membership(&self.previous), membership(&self.current));
        found.retain(|&code| {
            !in_previous(code)
                && !in_current(code)
                && !self.seen.as_ref().is_some_and(|seen| seen.contains(&code))
        });
    }
}

/// Drops most repeats, and most of the `known`, which is quicker than sorting them. Keeps all others.
pub(super) fn drop_repeats(codes: &mut Vec<Code>, known: [&[Code]; 2]) {
    let Some(&any) = known[0].first() else { return };
    let mut last_with_hash = vec![any; 1 << HASH_BITS];
    let mut is_new = |&code: &Code| {
        let hash = code.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (Code::BITS - HASH_BITS);
        std::mem::replace(&mut last_with_hash[hash as usize], code) != code
    };
    known.into_iter().flatten().for_each(|code| _ = is_new(code));
    keep_where(codes, &codes.iter().map(is_new).collect::<Vec<_>>());
}

/// With no branch. The choices are made beforehand, so that their reads of memory can overlap.
pub(super) fn keep_where<T: Copy>(items: &mut Vec<T>, choices: &[bool]) {
    let (mut kept, slots) = (0, &mut items[..]);
    for (index, &is_kept) in choices.iter().enumerate() {
        slots[kept] = slots[index];
        kept += usize::from(is_kept);
    }
    items.truncate(kept);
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
