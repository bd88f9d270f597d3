//! Sets of positions on `P` pegs, as bits. `layout` says which bit is which.

use super::layout::{Layout, MAX_PLACES, WORD_BITS};
use crate::search::space::Code;

/// Calls `visit` with 0 up to `count`, at most 9, with no loop. The web page is built for size,
/// and would unroll nothing by itself.
#[inline(always)]
pub(super) fn unrolled(count: usize, mut visit: impl FnMut(usize)) {
    macro_rules! each {
        ($($index:literal)*) => { $(if $index < count { visit($index) })* };
    }
    each!(0 1 2 3 4 5 6 7 8);
}

/// A word for each peg.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Block<const P: usize>(pub [u64; P]);

impl<const P: usize> Block<P> {
    pub(super) const EMPTY: Self = Self([0; P]);

    pub(super) fn of(bits: impl Iterator<Item = usize>) -> Self {
        let mut block = Self::EMPTY;
        bits.for_each(|bit| block.insert(bit));
        block
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, bit: usize) {
        self.0[bit / WORD_BITS] |= 1 << (bit % WORD_BITS);
    }

    /// The block whose words `word` gives by their index.
    #[inline(always)]
    pub(super) fn from_fn(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; P];
        unrolled(
            P,
            #[inline(always)]
            |index| words[index] = word(index),
        );
        Self(words)
    }

    pub(super) fn bits(self) -> impl Iterator<Item = usize> {
        (0..P).flat_map(move |word| {
            Bits(self.0[word]).map(move |bit| word * WORD_BITS + usize::from(bit))
        })
    }
}

/// The set bits of a word, lowest first.
pub(super) struct Bits(pub u64);

impl Iterator for Bits {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        let bit = (self.0 != 0).then(|| self.0.trailing_zeros() as u8);
        self.0 &= self.0.wrapping_sub(1);
        bit
    }
}

/// A page with room for every block. Any `u8` is a place in it, which spares a bounds check.
pub(super) type DensePage<const P: usize> = [Block<P>; MAX_PLACES];

/// A block with its place in the page. Packed, because these are nearly all of a search's memory.
#[derive(Debug, Clone, Copy)]
#[repr(C, packed)]
pub(super) struct Entry<const P: usize> {
    pub block: Block<P>,
    pub place: u8,
}

impl<const P: usize> Entry<P> {
    /// Its positions, on the page with this key.
    pub(super) fn codes(self, key: Code) -> impl Iterator<Item = Code> {
        let Self { block, place } = self;
        let place = Layout::<P>::code_of_place(place.into());
        let first = key << Layout::<P>::KEY_SHIFT | place << Layout::<P>::PLACE_SHIFT;
        block.bits().map(move |bit| first | Layout::<P>::code_of_bit(bit))
    }
}

/// A bit for each place of a page.
pub(super) type Places = Block<{ MAX_PLACES / WORD_BITS }>;

/// What a search has reached of one page.
#[derive(Debug, Clone, Copy)]
pub(super) struct Page<'a, const P: usize> {
    pub key: Code,
    /// The blocks that grew in the last step, each with all that has been reached of it.
    pub entries: &'a [Entry<P>],
    /// Their places, and those of the blocks that are full.
    pub reached: &'a Places,
}

impl<const P: usize> Page<'_, P> {
    pub(super) fn unreached(key: Code) -> Self {
        Self { key, entries: &[], reached: &Places::EMPTY }
    }
}
