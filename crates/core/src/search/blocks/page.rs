//! Sets of positions on up to four pegs, as bits.
//!
//! A position's code has two bits per disk. Disks 1 to 4 pick a bit of a *block*, disks 5 to 8
//! pick a block of a *page*, and the larger disks are the page's key.

use std::ops::{BitAnd, BitOr, Not};

use crate::search::space::Code;

pub(super) const BITS_A_DISK: usize = 2;
/// The disks that pick a bit of a block. As many again pick a block of a page.
pub(super) const BLOCK_DISKS: usize = 4;
pub(super) const PAGE_DISKS: usize = 2 * BLOCK_DISKS;
/// Where a block's place, and where a page's key, begin in a code.
pub(super) const PLACE_SHIFT: usize = BITS_A_DISK * BLOCK_DISKS;
pub(super) const KEY_SHIFT: usize = BITS_A_DISK * PAGE_DISKS;
pub(super) const BLOCKS_A_PAGE: usize = 1 << (KEY_SHIFT - PLACE_SHIFT);
/// What the allocator keeps beside each allocation.
const ALLOCATION_OVERHEAD: usize = 16;

/// 256 bits. Written word by word, so that the compiler makes one vector operation of each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Block(pub [u64; 4]);

impl Block {
    pub(super) fn of(is_member: impl Fn(Code) -> bool) -> Self {
        let mut block = Self::default();
        (0..=u8::MAX).filter(|&bit| is_member(bit.into())).for_each(|bit| block.insert(bit));
        block
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, bit: u8) {
        self.0[usize::from(bit >> 6)] |= 1 << (bit & 63);
    }

    #[inline(always)]
    pub(super) fn map(self, change: impl Fn(u64) -> u64) -> Self {
        let [a, b, c, d] = self.0;
        Self([change(a), change(b), change(c), change(d)])
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0[0].count_ones()
            + self.0[1].count_ones()
            + self.0[2].count_ones()
            + self.0[3].count_ones()
    }

    pub(super) fn bits(self) -> impl Iterator<Item = u8> {
        (0..4).flat_map(move |word| Bits(self.0[usize::from(word)]).map(move |bit| word << 6 | bit))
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

impl BitAnd for Block {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, Self(other): Self) -> Self {
        Self([
            self.0[0] & other[0],
            self.0[1] & other[1],
            self.0[2] & other[2],
            self.0[3] & other[3],
        ])
    }
}

impl BitOr for Block {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, Self(other): Self) -> Self {
        Self([
            self.0[0] | other[0],
            self.0[1] | other[1],
            self.0[2] | other[2],
            self.0[3] | other[3],
        ])
    }
}

impl Not for Block {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(|word| !word)
    }
}

/// A page with room for every block.
pub(super) type DensePage = [Block; BLOCKS_A_PAGE];

/// A block with its place in the page. Packed, because these are nearly all of a search's memory.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, packed)]
pub(super) struct Entry {
    pub block: Block,
    pub place: u8,
}

/// The blocks of a page that are not empty, in order.
#[derive(Debug)]
pub(super) struct Page {
    pub key: Code,
    pub entries: Box<[Entry]>,
    /// A bit for each pair of pegs between which some position here can move a disk of the key.
    pub exits: u8,
}

impl Page {
    pub(super) fn codes(&self) -> impl Iterator<Item = Code> {
        self.entries.iter().flat_map(|&entry| self.codes_in(entry))
    }

    pub(super) fn codes_in(
        &self,
        Entry { block, place }: Entry,
    ) -> impl Iterator<Item = Code> + use<> {
        let first = self.key << KEY_SHIFT | Code::from(place) << PLACE_SHIFT;
        block.bits().map(move |bit| first | Code::from(bit))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.entries) + ALLOCATION_OVERHEAD
    }
}
