//! Where a position's bit lies, on `P` pegs. Three pegs take the layout of four.
//!
//! From the smallest up, the disks pick a bit of a word, a word of a *block*, and a *place* for the
//! block in a *page*. The rest are the page's *key*. Bits and places are numbers in base `P`.
//!
//! | Pegs | 4 | 5, 6 | 7, 8 |
//! |---|---|---|---|
//! | Disks that pick the bit | 3 | 2 | 2 |
//! | The word | 1 | 1 | 1 |
//! | The place | 4 | 3 | 2 |

use crate::search::space::{Code, FIELD_ONES, bits_a_disk};

pub(super) const WORD_BITS: usize = u64::BITS as usize;
pub(super) const MAX_WORD_DISKS: usize = 3;
pub(super) const MAX_PLACES: usize = 256;
pub(super) const MAX_PAIRS: usize = 28;

pub(super) struct Layout<const P: usize>;

impl<const P: usize> Layout<P> {
    /// In a code.
    pub(super) const BITS_A_DISK: usize = bits_a_disk(P);
    pub(super) const WORD_DISKS: usize = WORD_BITS.ilog(P) as usize;
    pub(super) const BLOCK_DISKS: usize = Self::WORD_DISKS + 1;
    pub(super) const PLACE_DISKS: usize = MAX_PLACES.ilog(P) as usize;
    pub(super) const PAGE_DISKS: usize = Self::BLOCK_DISKS + Self::PLACE_DISKS;
    pub(super) const PLACES: usize = P.pow(Self::PLACE_DISKS as u32);
    /// What each digit of a bit or a place counts for.
    pub(super) const WEIGHTS: [usize; 4] = [1, P, P * P, P * P * P];
    /// For each disk that picks the bit: the bits of a word at which it is on the first peg.
    pub(super) const ON_FIRST_PEG: [u64; MAX_WORD_DISKS] = {
        let (mut masks, mut index) = ([0; MAX_WORD_DISKS], 0);
        while index < Self::WORD_DISKS * Self::WEIGHTS[Self::WORD_DISKS] {
            let (disk, bit) = (index % Self::WORD_DISKS, index / Self::WORD_DISKS);
            masks[disk] |= ((bit / Self::WEIGHTS[disk]).is_multiple_of(P) as u64) << bit;
            index += 1;
        }
        masks
    };
    /// Where the place, and where the key, begin in a code.
    pub(super) const PLACE_SHIFT: usize = Self::BITS_A_DISK * Self::BLOCK_DISKS;
    pub(super) const KEY_SHIFT: usize = Self::BITS_A_DISK * Self::PAGE_DISKS;

    /// Between two pegs there is at most one move: the smaller of their top disks changes over.
    pub(super) const PAIRS: usize = P * (P - 1) / 2;
    pub(super) const PEG_PAIRS: [(u8, u8); MAX_PAIRS] = {
        let (mut pairs, mut pair, mut left, mut right) = ([(0, 0); MAX_PAIRS], 0, 0, 1);
        while pair < Self::PAIRS {
            pairs[pair] = (left, right);
            (left, right) =
                if right as usize + 1 < P { (left, right + 1) } else { (left + 1, left + 2) };
            pair += 1;
        }
        pairs
    };

    /// Every bit of a block that stands for a position.
    pub(super) fn bits() -> impl Iterator<Item = usize> {
        let used = P.pow(Self::WORD_DISKS as u32);
        (0..P * WORD_BITS).filter(move |bit| bit % WORD_BITS < used)
    }

    pub(super) fn bit_of(code: Code) -> usize {
        let word = Self::number_of(code >> (Self::BITS_A_DISK * Self::WORD_DISKS), 1);
        word * WORD_BITS + Self::number_of(code, Self::WORD_DISKS)
    }

    pub(super) fn code_of_bit(bit: usize) -> Code {
        let word = (bit / WORD_BITS) as Code;
        word << (Self::BITS_A_DISK * Self::WORD_DISKS)
            | Self::code_of(bit % WORD_BITS, Self::WORD_DISKS)
    }

    /// From the code of the place's own disks.
    pub(super) fn place_of(code: Code) -> u8 {
        Self::number_of(code, Self::PLACE_DISKS) as u8
    }

    pub(super) fn code_of_place(place: usize) -> Code {
        Self::code_of(place, Self::PLACE_DISKS)
    }

    /// The smallest of `disks` disks that is on either peg of the pair.
    #[inline]
    pub(super) fn top_of_pair(code: Code, disks: usize, pair: usize) -> Option<usize> {
        let low_bits = FIELD_ONES[Self::BITS_A_DISK];
        let on = |peg: u8| {
            let same = !(code ^ (low_bits * Code::from(peg)));
            (0..Self::BITS_A_DISK).fold(low_bits, |all, bit| all & same >> bit)
        };
        let (left, right) = Self::PEG_PAIRS[pair];
        Some((on(left) | on(right)).trailing_zeros() as usize / Self::BITS_A_DISK)
            .filter(|&disk| disk < disks)
    }

    fn number_of(code: Code, disks: usize) -> usize {
        let digit = |disk| (code >> (Self::BITS_A_DISK * disk)) as usize % (1 << Self::BITS_A_DISK);
        (0..disks).map(|disk| digit(disk) * Self::WEIGHTS[disk]).sum()
    }

    fn code_of(number: usize, disks: usize) -> Code {
        let digit = |disk| (number / Self::WEIGHTS[disk] % P) as Code;
        (0..disks).map(|disk| digit(disk) << (Self::BITS_A_DISK * disk)).sum()
    }
}
