//! Moving a whole tower on three pegs, in constant time a move and with no recursion.
//!
//! Count the steps in binary. Step k moves the disk whose bit has just turned on, and each disk
//! always goes round the pegs the same way: the largest from source to target, the next the other
//! way, and so on. So k alone gives the move.

use crate::puzzle::{Disk, Move, Peg};

/// The smallest `disks` disks going from one peg to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tower {
    pub disks: u32,
    pub from: Peg,
    pub to: Peg,
}

impl Tower {
    pub(crate) fn moves(self) -> TowerMoves {
        let spare = self.from.third(self.to);
        let round = if self.disks % 2 == 1 {
            [self.from, spare, self.to]
        } else {
            [self.from, self.to, spare]
        };
        TowerMoves { disks: self.disks, round, step: 0 }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct TowerMoves {
    disks: u32,
    /// The pegs in the order in which the even disks visit them, turned by one at each step.
    round: [Peg; 3],
    /// Skipping starts a new tower, so this only counts moves really made and cannot overflow.
    step: u128,
}

impl Iterator for TowerMoves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let bit = (self.step + 1).trailing_zeros();
        if bit >= self.disks {
            return None;
        }
        self.step += 1;
        // Move k goes from peg (k - 2^bit) mod 3 to peg (k + 2^bit) mod 3, and leaves peg k mod 3 alone.
        let [before, idle, after] = self.round;
        self.round = [idle, after, before];
        let (from, to) = if bit.is_multiple_of(2) { (before, after) } else { (after, before) };
        Some(Move::new(Disk(bit + 1), from, to))
    }
}
