//! Positions up to a renaming of the spare pegs, which are all but A and B.
//!
//! In the canonical one, the spare pegs come into use in order, from the largest disk down.

use crate::puzzle::{MAX_PEGS, Peg};
use crate::search::space::{Code, Space, bits_a_disk};

/// A, which the disks leave, and B, which is kept free for the largest.
pub(super) const KEPT_PEGS: u8 = 2;

const MAX_SPARES: usize = MAX_PEGS - KEPT_PEGS as usize;
/// A rank is looked up for so many disks at a time.
const DISKS_A_CHUNK: usize = 3;

/// Any larger disks in `code` are dropped.
#[inline]
fn canonical(space: &Space, code: Code) -> Code {
    // A fixed number of spare pegs lets the compiler unroll the loops, which halves the time.
    match space.pegs - usize::from(KEPT_PEGS) {
        ..=2 => with_spares::<2>(space, code),
        3 => with_spares::<3>(space, code),
        4 => with_spares::<4>(space, code),
        5 => with_spares::<5>(space, code),
        6 => with_spares::<6>(space, code),
        _ => with_spares::<MAX_SPARES>(space, code),
    }
}

#[inline(always)]
fn with_spares<const SPARES: usize>(space: &Space, code: Code) -> Code {
    let bits = bits_a_disk(SPARES + usize::from(KEPT_PEGS));
    let ones = space.ones();
    // A 1 in the field of each disk on the peg. So the peg with the larger disk has the larger mask.
    let disks_on = |peg: usize| {
        let same = !(code ^ (ones * peg as Code));
        (0..bits).fold(ones, |all, bit| all & same >> bit)
    };
    let spares: [Code; SPARES] =
        std::array::from_fn(|spare| disks_on(spare + usize::from(KEPT_PEGS)));
    spares.iter().fold(disks_on(1), |renamed, &disks| {
        let earlier: Code = spares.iter().map(|&other| Code::from(other > disks)).sum();
        renamed | (disks * (Code::from(KEPT_PEGS) + earlier))
    })
}

/// Appends the canonical form of each neighbour of a canonical position.
pub(super) fn push_neighbours(space: &Space, code: Code, found: &mut Vec<Code>) {
    let mut heights = [0u8; MAX_PEGS];
    (0..space.disks).for_each(|disk| heights[space.home(code, disk).index()] += 1);
    let has_height = |peg: Peg, height| peg.0 >= KEPT_PEGS && heights[peg.index()] == height;
    space.moves(code, |next, from, to| {
        // The order of the spare pegs is that of their bottom disks, which most moves leave alone.
        if !has_height(from, 1) && !has_height(to, 0) {
            found.push(next);
        } else if !(has_height(to, 0) && has_height(Peg(to.0 - 1), 0)) {
            // Of the empty spare pegs, the first stands for all.
            found.push(canonical(space, next));
        }
    });
}

/// Numbers the canonical positions of some disks, without gaps.
pub(super) struct Ranking {
    pub space: Space,
    /// From the largest disks down: where a chunk begins in a code, and its steps for each number of
    /// pegs that are in use before it.
    chunks: Vec<(usize, Vec<Step>)>,
}

/// What the pegs of a chunk's disks add to the rank, and how many pegs are in use after them.
#[derive(Clone, Copy)]
struct Step {
    rank: u32,
    in_use: u8,
}

/// The canonical ways to place so many further disks, when so many pegs are in use.
fn completions(pegs: usize, disks: usize) -> [u64; MAX_PEGS + 1] {
    (0..disks).fold([1; MAX_PEGS + 1], |after: [u64; MAX_PEGS + 1], _| {
        std::array::from_fn(|in_use| {
            let on_new_peg = if in_use < pegs { after[in_use + 1] } else { 0 };
            after[in_use].saturating_mul(in_use as u64).saturating_add(on_new_peg)
        })
    })
}

impl Ranking {
    pub(super) fn count(space: &Space) -> u64 {
        completions(space.pegs, space.disks)[usize::from(KEPT_PEGS)]
    }

    /// The count has to fit 32 bits.
    pub(super) fn new(space: Space) -> Self {
        let chunk = |first: usize| {
            let later: [_; DISKS_A_CHUNK] =
                std::array::from_fn(|disk| completions(space.pegs, first + disk));
            let step = |index: usize| {
                let mut step =
                    Step { rank: 0, in_use: (index >> (DISKS_A_CHUNK * space.bits)) as u8 };
                for disk in (0..DISKS_A_CHUNK.min(space.disks - first)).rev() {
                    let peg = space.home(index as Code, disk).0.min(space.pegs as u8 - 1);
                    // Each lesser peg is one in use, and leaves as many in use.
                    let passed = u64::from(peg) * later[disk][usize::from(step.in_use)];
                    step = Step {
                        rank: step.rank.wrapping_add(passed as u32),
                        in_use: step.in_use.max(peg + 1),
                    };
                }
                step
            };
            let steps = 0..(space.pegs + 1) << (DISKS_A_CHUNK * space.bits);
            (first * space.bits, steps.map(step).collect())
        };
        Self { space, chunks: (0..space.disks).step_by(DISKS_A_CHUNK).rev().map(chunk).collect() }
    }

    /// The number of the position's canonical one. Any larger disks in `code` are ignored.
    #[inline]
    pub(super) fn rank(&self, code: Code) -> usize {
        self.rank_of_canonical(canonical(&self.space, code))
    }

    #[inline]
    pub(super) fn rank_of_canonical(&self, code: Code) -> usize {
        let chunk_bits = DISKS_A_CHUNK * self.space.bits;
        let (mut rank, mut in_use) = (0, usize::from(KEPT_PEGS));
        for (shift, steps) in &self.chunks {
            let step =
                steps[in_use << chunk_bits | (code >> shift) as usize & ((1 << chunk_bits) - 1)];
            (rank, in_use) = (rank + step.rank as usize, step.in_use.into());
        }
        rank
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::{Position, Rules};

    #[test]
    fn the_short_cuts_lose_no_neighbour() {
        for (pegs, disks) in [(4, 6), (6, 5), (9, 4)] {
            let space = Space::new(Rules::Classic, pegs, disks).unwrap();
            for position in Position::all(pegs, disks).unwrap() {
                let code = canonical(&space, space.encode(position.homes()));
                let (mut quick, mut plain) = (Vec::new(), BTreeSet::new());
                push_neighbours(&space, code, &mut quick);
                space.neighbours(code, |next| plain.extend([canonical(&space, next)]));
                assert_eq!(BTreeSet::from_iter(quick), plain);
            }
        }
    }

    #[test]
    fn ranks_number_the_canonical_positions_in_order() {
        for (pegs, disks) in [(4, 6), (6, 5), (9, 4)] {
            let space = Space::new(Rules::Classic, pegs, disks).unwrap();
            let (ranking, mut ranks) = (Ranking::new(space), BTreeMap::new());
            for position in Position::all(pegs, disks).unwrap() {
                let code = space.encode(position.homes());
                let rank = ranking.rank(code);
                assert_eq!(*ranks.entry(canonical(&space, code)).or_insert(rank), rank);
            }
            assert!(ranks.into_values().eq(0..Ranking::count(&space) as usize));
        }
    }
}
