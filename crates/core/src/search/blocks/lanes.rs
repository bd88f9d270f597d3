//! A block in the processor's registers: as plain words, or on four pegs as one AVX2 vector.
//!
//! Left to itself, the compiler makes vector code of only a part of the kernel.

use super::page::{Block, unrolled};

pub(super) trait Lanes<const P: usize>: Copy {
    fn load(block: Block<P>) -> Self;
    fn store(self) -> Block<P>;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// Within each word.
    fn shifted_up(self, bits: usize) -> Self;
    fn shifted_down(self, bits: usize) -> Self;
    /// Each word goes so many places on, and the last ones come round.
    fn rotated(self, words: usize) -> Self;
    fn is_empty(self) -> bool;
}

impl<const P: usize> Lanes<P> for Block<P> {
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
    fn shifted_up(self, bits: usize) -> Self {
        Self::from_fn(
            #[inline(always)]
            |word| self.0[word] << bits,
        )
    }

    #[inline(always)]
    fn shifted_down(self, bits: usize) -> Self {
        Self::from_fn(
            #[inline(always)]
            |word| self.0[word] >> bits,
        )
    }

    #[inline(always)]
    fn rotated(self, words: usize) -> Self {
        Self::from_fn(
            #[inline(always)]
            |word| self.0[(word + P - words) % P],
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

// SAFETY: `Vector` is private, and only `expand` makes one, which is compiled for these features and
// is called only through an `Avx2`. That exists only if the processor has reported them. Any 32 bytes
// are a valid vector, and four valid words. docs/performance.md has the gain.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
pub(super) mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Block, Lanes};
    use crate::search::blocks::kernel::{Job, Kernel, Made, Scratch};

    #[derive(Debug, Clone, Copy)]
    pub struct Avx2(());

    impl Avx2 {
        pub fn detect() -> Option<Self> {
            let is_there = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("popcnt");
            is_there.then_some(Self(()))
        }

        pub fn expand<'a, const P: usize>(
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

    impl<const P: usize> Lanes<P> for Vector {
        #[inline(always)]
        fn load(Block(words): Block<P>) -> Self {
            Self(unsafe {
                transmute::<[u64; 4], __m256i>(*words.first_chunk().expect("four pegs"))
            })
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
        fn shifted_up(self, bits: usize) -> Self {
            Self(unsafe { _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
        }

        #[inline(always)]
        fn shifted_down(self, bits: usize) -> Self {
            Self(unsafe { _mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
        }

        #[inline(always)]
        fn rotated(self, words: usize) -> Self {
            Self(match words {
                1 => unsafe { _mm256_permute4x64_epi64::<0b10_01_00_11>(self.0) },
                2 => unsafe { _mm256_permute4x64_epi64::<0b01_00_11_10>(self.0) },
                _ => unsafe { _mm256_permute4x64_epi64::<0b00_11_10_01>(self.0) },
            })
        }

        #[inline(always)]
        fn is_empty(self) -> bool {
            unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
        }
    }
}
