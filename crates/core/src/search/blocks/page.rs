//! Sets of positions on `P` pegs, as bits. `layout` says which bit is which.

use std::ops::{BitAnd, BitOr, Not};

use super::layout::{Layout, MAX_PLACES, WORD_BITS};
use crate::search::space::Code;

/// What the allocator keeps beside each allocation.
const ALLOCATION_OVERHEAD: usize = 16;

/// A word for each peg. Its loops have a fixed length, so the compiler makes vector operations of them.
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

    #[inline(always)]
    pub(super) fn contains(self, bit: usize) -> bool {
        self.0[bit / WORD_BITS] >> (bit % WORD_BITS) & 1 == 1
    }

    /// The block whose words `word` gives by their index.
    #[inline(always)]
    pub(super) fn from_fn(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; P];
        let mut index = 0;
        while index < P {
            words[index] = word(index);
            index += 1;
        }
        Self(words)
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0.iter().fold(0, |count, word| count + word.count_ones())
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

impl<const P: usize> BitAnd for Block<P> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|word| self.0[word] & other.0[word])
    }
}

impl<const P: usize> BitOr for Block<P> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|word| self.0[word] | other.0[word])
    }
}

impl<const P: usize> Not for Block<P> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|word| !self.0[word])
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

/// The blocks of a page that are not empty, in order.
#[derive(Debug)]
pub(super) struct Page<const P: usize> {
    pub key: Code,
    pub entries: Box<[Entry<P>]>,
    /// A bit for each pair of pegs between which some position here can move a disk of the key.
    pub exits: u32,
}

impl<const P: usize> Page<P> {
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.entries) + ALLOCATION_OVERHEAD
    }
}
