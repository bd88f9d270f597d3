//! Positions up to a renaming of the spare pegs, which are all but A and B.
//!
//! In the canonical one, the spare pegs come into use in order, from the largest disk down. Its code
//! has a *chunk* for every three disks, which holds their pegs as the digits of one number. On five
//! pegs that takes 7 bits and not 9, so 27 disks fit a word.

use std::array::from_fn;

use crate::puzzle::MAX_PEGS;
use crate::search::space::Code;

/// A, which the disks leave, and B, which is kept free for the largest.
pub(super) const KEPT_PEGS: usize = 2;
pub(super) const DISKS_A_CHUNK: usize = 3;
pub(super) const MOST_CHUNK_VALUES: usize = 1 << chunk_bits(MAX_PEGS);
/// So many disks of a peg are packed with one look into a table.
const DISKS_A_LOOKUP: usize = 3 * DISKS_A_CHUNK;

/// AB, AC, BC, AD, BD, CD and so on.
const PAIRS: [(usize, usize); pairs(MAX_PEGS)] = {
    let (mut all, mut index) = ([(0, 1); pairs(MAX_PEGS)], 1);
    while index < all.len() {
        let (left, right) = all[index - 1];
        all[index] = if left + 1 < right { (left + 1, right) } else { (0, right + 1) };
        index += 1;
    }
    all
};

/// For each of `P` pegs, a bit for each disk on it, the smallest lowest.
pub(super) type Stacks<const P: usize> = [u32; P];

const fn pairs(pegs: usize) -> usize {
    pegs * (pegs - 1) / 2
}

pub(super) const fn chunk_bits(pegs: usize) -> usize {
    (pegs.pow(DISKS_A_CHUNK as u32) - 1).ilog2() as usize + 1
}

/// The peg of one of a chunk's disks.
pub(super) fn digit<const P: usize>(chunk: usize, disk: usize) -> usize {
    chunk / P.pow(disk as u32) % P
}

/// The canonical positions of some disks, and the moves between them.
pub(super) struct Canonical<const P: usize> {
    pub disks: usize,
    /// What each disk adds to a code, times its peg's number. Beyond the disks it is 0, which also
    /// serves for the top of an empty peg, whose `trailing_zeros` are 32.
    weights: [Code; 33],
    /// The sum of the weights, for each set of the smallest disks.
    sums: [Code; 1 << DISKS_A_LOOKUP],
    stacks_of_chunk: Vec<Stacks<P>>,
}

impl<const P: usize> Canonical<P> {
    pub(super) fn new(disks: usize) -> Self {
        let weights: [Code; 33] = from_fn(|disk| {
            let digit = (P as Code).pow((disk % DISKS_A_CHUNK) as u32);
            if disk < disks { digit << Self::bits_below(disk) } else { 0 }
        });
        let sum = |set| (0..DISKS_A_LOOKUP).map(|it| weights[it] * (set as Code >> it & 1)).sum();
        let stacks = |chunk| {
            let mut stacks = [0; P];
            (0..DISKS_A_CHUNK).for_each(|disk| stacks[digit::<P>(chunk, disk)] |= 1 << disk);
            stacks
        };
        let stacks_of_chunk = (0..1 << chunk_bits(P)).map(stacks).collect();
        Self { disks, weights, sums: from_fn(sum), stacks_of_chunk }
    }

    /// Where in a code the chunk with this disk begins.
    pub(super) fn bits_below(disk: usize) -> usize {
        disk / DISKS_A_CHUNK * const { chunk_bits(P) }
    }

    /// The value of a code's chunk. The first has the smallest disks.
    pub(super) fn chunk(code: Code, index: usize) -> usize {
        (code >> (index * const { chunk_bits(P) })) as usize % const { 1 << chunk_bits(P) }
    }

    #[inline(always)]
    pub(super) fn stacks(&self, code: Code) -> Stacks<P> {
        let mut stacks = [0; P];
        for index in (0..self.disks.div_ceil(DISKS_A_CHUNK)).rev() {
            let smaller = &self.stacks_of_chunk[Self::chunk(code, index)];
            stacks = from_fn(|peg| stacks[peg] << DISKS_A_CHUNK | smaller[peg]);
        }
        // The last chunk may have digits to spare.
        stacks[0] &= (1 << self.disks) - 1;
        stacks
    }

    /// The code of the canonical position.
    #[inline(always)]
    pub(super) fn code(&self, stacks: &Stacks<P>) -> Code {
        // A fixed number of lookups lets the compiler unroll the loops.
        match self.disks.div_ceil(DISKS_A_LOOKUP) {
            ..=1 => self.code_by::<1>(stacks),
            2 => self.code_by::<2>(stacks),
            _ => self.code_by::<4>(stacks),
        }
    }

    #[inline(always)]
    fn code_by<const LOOKUPS: usize>(&self, stacks: &Stacks<P>) -> Code {
        let weight = |disks: u32| -> Code {
            let sum = |first| self.sums[(disks >> first) as usize % self.sums.len()];
            let firsts = (0..LOOKUPS).map(|lookup| lookup * DISKS_A_LOOKUP);
            firsts.map(|first| sum(first).unbounded_shl(Self::bits_below(first) as u32)).sum()
        };
        let spares = &stacks[KEPT_PEGS..];
        // The peg with the larger disk has the larger set of bits.
        let name = |disks| KEPT_PEGS + spares.iter().filter(|&&other| other > disks).count();
        spares.iter().fold(weight(stacks[1]), |code, &it| code + weight(it) * name(it) as Code)
    }

    /// Those with every disk on a spare peg.
    pub(super) fn cleared_positions(&self) -> Vec<Code> {
        let mut partial = vec![(0, KEPT_PEGS)];
        for weight in self.weights[..self.disks].iter().rev() {
            let extend = |(code, in_use): (Code, usize)| {
                let pegs = KEPT_PEGS..P.min(in_use + 1);
                pegs.map(move |peg| (code + weight * peg as Code, in_use.max(peg + 1)))
            };
            partial = partial.into_iter().flat_map(extend).collect();
        }
        partial.into_iter().map(|(code, _)| code).collect()
    }

    /// Appends the neighbours of a canonical position: one for each pair of pegs, whose smaller top
    /// disk changes sides. A pair of empty pegs gives the position itself.
    pub(super) fn push_neighbours(&self, code: Code, found: &mut Vec<Code>) {
        let stacks = self.stacks(code);
        let tops = stacks.map(u32::trailing_zeros);
        let moved = |left: usize, right: usize| 1u32.unbounded_shl(tops[left].min(tops[right]));
        let (mut neighbours, mut to_rename) = ([code; PAIRS.len()], 0u64);
        for (index, &(left, right)) in PAIRS[..pairs(P)].iter().enumerate() {
            let change =
                self.weights[tops[left].min(tops[right]) as usize] * (right - left) as Code;
            let change = if tops[left] < tops[right] { change } else { change.wrapping_neg() };
            neighbours[index] = code.wrapping_add(change);
            // The order of the spare pegs is that of their bottom disks, which most moves leave alone.
            let has_no_larger = |peg: usize| peg >= KEPT_PEGS && stacks[peg] <= moved(left, right);
            to_rename |= u64::from(has_no_larger(left) | has_no_larger(right)) << index;
        }
        // Of the empty spare pegs, the first stands for all. The pairs with the others come last.
        let in_use = KEPT_PEGS + stacks[KEPT_PEGS..P - 1].iter().filter(|&&it| it != 0).count();
        to_rename &= (1 << pairs(in_use + 1)) - 1;
        while to_rename != 0 {
            let index = to_rename.trailing_zeros() as usize;
            let ((left, right), mut after) = (PAIRS[index], stacks);
            [left, right].into_iter().for_each(|peg| after[peg] ^= moved(left, right));
            (neighbours[index], to_rename) = (self.code(&after), to_rename & (to_rename - 1));
        }
        found.extend(&neighbours[..pairs(P)]);
        found.truncate(found.len() + pairs(in_use + 1) - pairs(P));
    }
}

#[test]
fn the_short_cuts_lose_no_neighbour() {
    use crate::{Peg, Position, Rules};
    /// With as many disks as fit a code, and on so few pegs that others are empty.
    fn check<const P: usize>() {
        let mut random = fastrand::Rng::with_seed(1);
        let renamed = |position: &Position| {
            let mut stacks = [0; P];
            position.homes().iter().enumerate().for_each(|(it, on)| stacks[on.index()] |= 1 << it);
            stacks[KEPT_PEGS..].sort_by(|a, b| b.cmp(a));
            stacks
        };
        for _ in 0..3000 {
            let space = Canonical::<P>::new(random.usize(..=64 / chunk_bits(P) * DISKS_A_CHUNK));
            let pegs = random.u8(1..=P as u8);
            let homes = (0..space.disks).map(|_| Peg(random.u8(..pegs))).collect();
            let position = Position::from_homes(P, homes);
            let mut quick = vec![space.code(&renamed(&position))];
            space.push_neighbours(quick[0], &mut quick);
            let mut plain = std::collections::BTreeSet::from([renamed(&position)]);
            for step in position.legal_moves(Rules::Classic) {
                let mut after = position.clone();
                after.apply(step);
                plain.insert(renamed(&after));
            }
            assert_eq!(plain, quick.into_iter().map(|code| space.stacks(code)).collect());
        }
    }
    [check::<4>, check::<5>, check::<6>, check::<7>, check::<9>].iter().for_each(|check| check());
}
