//! A block on four pegs as one AVX2 vector. Left to itself, the compiler makes vector code of only
//! a part of the kernel.

// SAFETY: `Vector` is private, and only `expand` makes one, which is compiled for these features and
// is called only through an `Avx2`. That exists only if the processor has reported them. Any 32 bytes
// are a valid vector, and four valid words. A prefetch reads nothing, so any address will do.
// docs/kernel.md has the gain.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::kernel::{Job, Kernel, Made, Scratch};
use super::lanes::Lanes;
use super::page::{Block, Entry, unrolled};
use super::small_moves::SmallMoves;

const ONES_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
/// About three pages.
const ENTRIES_FETCHED_AHEAD: usize = 128;

#[derive(Debug, Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let is_there = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        is_there.then_some(Self(()))
    }

    pub(super) fn expand<'a, const P: usize>(
        self,
        kernel: &Kernel<P>,
        job: Job<P>,
        scratch: &'a mut Scratch<P>,
    ) -> Made<'a, P> {
        unsafe { expand(kernel, job, scratch) }
    }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn expand<'a, const P: usize>(
    kernel: &Kernel<P>,
    job: Job<P>,
    scratch: &'a mut Scratch<P>,
) -> Made<'a, P> {
    match P {
        4 => kernel.expand_in::<Vector>(job, scratch),
        _ => kernel.expand_in::<Block<P>>(job, scratch),
    }
}

#[derive(Clone, Copy)]
struct Vector(__m256i);

impl Vector {
    /// Looks up the low four bits of each byte in the table, and the high four.
    #[inline(always)]
    fn nibbles_through(self, table: [u8; 16]) -> [__m256i; 2] {
        unsafe {
            let (table, mask) =
                (transmute::<[[u8; 16]; 2], __m256i>([table; 2]), _mm256_set1_epi8(15));
            let (low, high) = (self.0, _mm256_srli_epi16::<4>(self.0));
            [
                _mm256_shuffle_epi8(table, _mm256_and_si256(low, mask)),
                _mm256_shuffle_epi8(table, _mm256_and_si256(high, mask)),
            ]
        }
    }
}

/// Takes the disk with index 1, 2 or 3 so many pegs on, which rotates each run of 16, 64 or 256 bits.
#[inline(always)]
fn turned(bits: __m256i, disk: usize, way: usize) -> __m256i {
    unsafe {
        match (disk, way as i32) {
            (1, way) => _mm256_or_si256(
                _mm256_sll_epi16(bits, _mm_cvtsi32_si128(4 * way)),
                _mm256_srl_epi16(bits, _mm_cvtsi32_si128(16 - 4 * way)),
            ),
            (2, way) => {
                let bytes = [0x0706_0504_0302_0100_i64, 0x0f0e_0d0c_0b0a_0908];
                let [first, second] = [0, 1].map(|word| bytes[word].rotate_left(16 * way as u32));
                _mm256_shuffle_epi8(bits, _mm256_set_epi64x(second, first, second, first))
            }
            (_, 1) => _mm256_permute4x64_epi64::<0b10_01_00_11>(bits),
            (_, 2) => _mm256_permute4x64_epi64::<0b01_00_11_10>(bits),
            _ => _mm256_permute4x64_epi64::<0b00_11_10_01>(bits),
        }
    }
}

impl<const P: usize> Lanes<P> for Vector {
    type Places = Self;

    #[inline(always)]
    fn load(Block(words): Block<P>) -> Self {
        Self(unsafe { transmute::<[u64; 4], __m256i>(*words.first_chunk().expect("four pegs")) })
    }

    #[inline(always)]
    fn store(self) -> Block<P> {
        let mut block = Block::EMPTY;
        *block.0.first_chunk_mut().expect("four pegs") =
            unsafe { transmute::<__m256i, [u64; 4]>(self.0) };
        block
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn with_small_moves(self, moves: &SmallMoves<P>) -> Self {
        let [up, down] = moves.ways;
        // Four bits in a row differ only in the peg of the smallest disk.
        let [low, high] = self.nibbles_through(moves.smallest);
        let mut grown =
            unsafe { _mm256_or_si256(_mm256_or_si256(self.0, low), _mm256_slli_epi16::<4>(high)) };
        // Three more disks, each in three ways.
        unrolled(
            9,
            #[inline(always)]
            |index| {
                let (way, disk) = (1 + index / 3, 1 + index % 3);
                if (up >> way | down >> (4 - way)) & 1 == 1 {
                    let Self(moving) = Lanes::<P>::and(self, Self::load(moves.turns[disk][way]));
                    grown = unsafe { _mm256_or_si256(grown, turned(moving, disk, way)) };
                }
            },
        );
        Self(grown)
    }

    #[inline(always)]
    fn plus_ones_of(self, other: Self) -> Self {
        let [low, high] = other.nibbles_through(ONES_IN_NIBBLE);
        Self(unsafe {
            _mm256_add_epi64(
                self.0,
                _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()),
            )
        })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    #[inline(always)]
    fn fetch_beyond(entry: &Entry<P>) {
        let later = std::ptr::from_ref(entry).wrapping_add(ENTRIES_FETCHED_AHEAD);
        unsafe { _mm_prefetch::<_MM_HINT_T1>(later.cast()) }
    }
}
