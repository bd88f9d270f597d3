//! What the kernel does with a block, and the portable way to do it. `avx2.rs` has the other way.

use super::page::{Block, Entry, unrolled};
use super::small_moves::SmallMoves;

pub(super) trait Lanes<const P: usize>: Copy {
    /// The same for a set of places.
    type Places: Lanes<4>;

    fn load(block: Block<P>) -> Self;
    fn store(self) -> Block<P>;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// With every position that is one move of the block's own disks away.
    fn with_small_moves(self, moves: &SmallMoves<P>) -> Self;
    /// Adds to each word the number of ones in that word of `other`.
    fn plus_ones_of(self, other: Self) -> Self;
    fn is_empty(self) -> bool;

    /// Asks for the pages that come a little later in the slab to be brought into the cache.
    #[inline(always)]
    fn fetch_beyond(_: &Entry<P>) {}
}

impl<const P: usize> Lanes<P> for Block<P> {
    type Places = Block<4>;

    #[inline(always)]
    fn load(block: Self) -> Self {
        block
    }

    #[inline(always)]
    fn store(self) -> Self {
        self
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self::from_fn(
            #[inline(always)]
            |word| self.0[word] & other.0[word],
        )
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self::from_fn(
            #[inline(always)]
            |word| self.0[word] | other.0[word],
        )
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::from_fn(
            #[inline(always)]
            |word| self.0[word] & !other.0[word],
        )
    }

    #[inline(always)]
    fn with_small_moves(self, moves: &SmallMoves<P>) -> Self {
        moves.by_shifts(self)
    }

    #[inline(always)]
    fn plus_ones_of(self, other: Self) -> Self {
        Self::from_fn(
            #[inline(always)]
            |word| self.0[word] + u64::from(other.0[word].count_ones()),
        )
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let mut all = 0;
        unrolled(
            P,
            #[inline(always)]
            |word| all |= self.0[word],
        );
        all == 0
    }
}
