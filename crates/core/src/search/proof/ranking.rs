//! Numbering the canonical positions of some disks without gaps, so that a table has room for each.

use std::array::from_fn;

use super::canonical::{Canonical, DISKS_A_CHUNK, KEPT_PEGS, MOST_CHUNK_VALUES, digit};
use crate::search::space::Code;

pub(super) struct Ranking<const P: usize> {
    /// What each chunk adds to the rank, by the last peg that larger disks use and by its own value.
    steps: Vec<[[u32; MOST_CHUNK_VALUES]; P]>,
    /// The last peg that each value of a chunk uses.
    last_pegs: [u8; MOST_CHUNK_VALUES],
}

impl<const P: usize> Ranking<P> {
    /// The canonical ways to place so many further disks, by the last peg that is in use.
    fn completions(disks: usize) -> [u64; P] {
        (0..disks).fold([1; P], |after, _| {
            let on_new_peg = |last: usize| after.get(last + 1).copied().unwrap_or(0);
            from_fn(|it| after[it].saturating_mul(it as u64 + 1).saturating_add(on_new_peg(it)))
        })
    }

    pub(super) fn count(disks: usize) -> u64 {
        Self::completions(disks)[KEPT_PEGS - 1]
    }

    /// The count has to fit 32 bits.
    pub(super) fn new(disks: usize) -> Self {
        let later: Vec<_> = (0..disks).map(Self::completions).collect();
        let step = |first: usize, mut last_peg: usize, chunk: usize| {
            (first..disks.min(first + DISKS_A_CHUNK)).rev().fold(0, |rank, disk| {
                let peg = digit::<P>(chunk, disk - first);
                // Before this position come all that have the disk on an earlier peg, which is in use.
                let passed = peg as u64 * later[disk][last_peg];
                last_peg = last_peg.max(peg);
                rank + passed
            }) as u32
        };
        let steps = |first| from_fn(|last_peg| from_fn(|chunk| step(first, last_peg, chunk)));
        let last_peg = |it| (0..DISKS_A_CHUNK).fold(0, |last, disk| digit::<P>(it, disk).max(last));
        let last_pegs = from_fn(|chunk| last_peg(chunk) as u8);
        Self { steps: (0..disks).step_by(DISKS_A_CHUNK).map(steps).collect(), last_pegs }
    }

    #[inline(always)]
    pub(super) fn rank(&self, code: Code) -> usize {
        let (mut rank, mut last_peg) = (0, KEPT_PEGS - 1);
        for (index, steps) in self.steps.iter().enumerate().rev() {
            let chunk = Canonical::<P>::chunk(code, index);
            rank += steps[last_peg][chunk] as usize;
            last_peg = last_peg.max(self.last_pegs[chunk].into());
        }
        rank
    }
}

#[test]
fn ranks_number_the_canonical_positions_in_order() {
    fn check<const P: usize>(disks: usize) {
        let (space, ranking) = (Canonical::<P>::new(disks), Ranking::<P>::new(disks));
        let codes = (0..P.pow(disks as u32)).map(|number| {
            let mut stacks = [0; P];
            (0..disks).for_each(|disk| stacks[digit::<P>(number, disk)] |= 1 << disk);
            space.code(&stacks)
        });
        let ranks = std::collections::BTreeSet::from_iter(codes).into_iter();
        assert!(ranks.map(|code| ranking.rank(code) as u64).eq(0..Ranking::<P>::count(disks)));
    }
    check::<4>(10);
    check::<5>(7);
    check::<9>(5);
}
