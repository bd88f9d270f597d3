//! Random numbers that are the same on every platform and in every release.
//!
//! Only ChaCha8's own output is used. The ways of turning it into a choice are written here,
//! because libraries do not promise to keep theirs.

use dashu_int::{UBig, ops::BitTest};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::puzzle::{Peg, Position};

pub(crate) struct RandomStream(ChaCha8Rng);

impl RandomStream {
    /// Each row has a stream of its own, so it does not depend on the rows before it.
    pub(crate) fn new(seed: u64, row: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut source = ChaCha8Rng::from_seed(key);
        source.set_stream(row);
        Self(source)
    }

    /// Uniform, by drawing again when a draw is too large.
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        let mask = bound.next_power_of_two() - 1;
        std::iter::repeat_with(|| self.0.next_u64() & mask).find(|&draw| draw < bound).unwrap_or(0)
    }

    pub(crate) fn below_big(&mut self, bound: &UBig) -> UBig {
        loop {
            let bytes: Vec<u8> = (0..bound.bit_len().div_ceil(64))
                .flat_map(|_| self.0.next_u64().to_le_bytes())
                .collect();
            let draw = UBig::from_le_bytes(&bytes) >> (8 * bytes.len() - bound.bit_len());
            if draw < *bound {
                return draw;
            }
        }
    }

    /// `None` if all the weights are 0.
    pub(crate) fn weighted<T>(&mut self, choices: impl Iterator<Item = (T, u64)>) -> Option<T> {
        let choices: Vec<(T, u64)> = choices.collect();
        let mut ticket = self.below(choices.iter().map(|choice| choice.1).sum::<u64>().max(1));
        let mut is_drawn = |weight| ticket.checked_sub(weight).map(|rest| ticket = rest).is_none();
        choices.into_iter().find(|choice| is_drawn(choice.1)).map(|choice| choice.0)
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last as u64 + 1) as usize));
    }

    pub(crate) fn position(&mut self, pegs: usize, disks: usize) -> Position {
        Position::from_homes(pegs, (0..disks).map(|_| Peg(self.below(pegs as u64) as u8)).collect())
    }
}
