//! Positions up to a renaming of the spare pegs, which are all but A and B.
//!
//! In the canonical one, the spare pegs come into use in order, from the largest disk down.

use crate::puzzle::MAX_PEGS;
use crate::search::space::{Code, Space};

/// A, which the disks leave, and B, which is kept free for the largest.
pub(super) const KEPT_PEGS: u8 = 2;

/// Gives pegs their canonical names, as they are met.
struct Names {
    /// Four bits for each peg.
    given: u64,
    in_use: u64,
}

impl Names {
    const NONE: u64 = 0xf;

    fn new() -> Self {
        Self { given: u64::MAX << 8 | 0x10, in_use: KEPT_PEGS.into() }
    }

    /// With no branch, because none could be predicted.
    #[inline(always)]
    fn of(&mut self, peg: u8) -> u64 {
        let is_new = u64::from(self.given >> (4 * peg) & Self::NONE == Self::NONE);
        self.given ^= (is_new * (Self::NONE ^ self.in_use)) << (4 * peg);
        self.in_use += is_new;
        self.given >> (4 * peg) & Self::NONE
    }
}

#[inline]
pub(super) fn canonical(space: &Space, code: Code) -> Code {
    let mut names = Names::new();
    (0..space.disks)
        .rev()
        .fold(0, |renamed, disk| renamed << space.bits | names.of(space.home(code, disk).0))
}

/// Numbers the canonical positions of some disks, without gaps.
pub(super) struct Ranking {
    pub space: Space,
    /// The ways to place so many further disks, when so many pegs are in use.
    completions: Vec<[u64; MAX_PEGS + 1]>,
}

impl Ranking {
    pub(super) fn new(space: Space) -> Self {
        let mut completions = vec![[1u64; MAX_PEGS + 1]];
        for fewer in 0..space.disks {
            let after = completions[fewer];
            completions.push(std::array::from_fn(|in_use| {
                let on_new_peg = if in_use < space.pegs { after[in_use + 1] } else { 0 };
                after[in_use].saturating_mul(in_use as u64).saturating_add(on_new_peg)
            }));
        }
        Self { space, completions }
    }

    pub(super) fn count(&self) -> u64 {
        self.completions[self.space.disks][usize::from(KEPT_PEGS)]
    }

    /// The number of the position's canonical one. Any larger disks in `code` are ignored.
    #[inline]
    pub(super) fn rank(&self, code: Code) -> usize {
        let (mut names, mut rank) = (Names::new(), 0);
        for (disk, completions) in self.completions[..self.space.disks].iter().enumerate().rev() {
            // Each lesser name is that of a peg in use, and leaves as many in use.
            let for_each_lesser = completions[names.in_use as usize];
            rank += for_each_lesser * names.of(self.space.home(code, disk).0);
        }
        rank as usize
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::{Position, Rules};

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
            assert!(ranks.into_values().eq(0..ranking.count() as usize));
        }
    }
}
