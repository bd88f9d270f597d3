//! Positions packed into one machine word.

use crate::error::{Error, Result};
use crate::puzzle::{Disk, MAX_PEGS, Move, Peg, Position, Rules};

/// A few bits for each disk's peg, the smallest disk lowest.
pub(super) type Code = u64;

/// For each width of a disk's field, a 1 in the lowest bit of every field.
pub(super) const FIELD_ONES: [Code; 5] =
    [0, 0, 0x5555_5555_5555_5555, 0x1249_2492_4924_9249, 0x1111_1111_1111_1111];

/// The positions of some disks on some pegs, and the moves between them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Space {
    pub pegs: usize,
    pub disks: usize,
    pub rules: Rules,
    /// For each peg, a bit for each peg that a disk may go to.
    pub links: [u16; MAX_PEGS],
    /// For each disk.
    pub bits: usize,
}

pub(super) const fn bits_a_disk(pegs: usize) -> usize {
    (pegs - 1).ilog2() as usize + 1
}

impl Space {
    pub(super) fn new(rules: Rules, pegs: usize, disks: usize) -> Result<Self> {
        let (bits, most) = (bits_a_disk(pegs), Self::most_disks(pegs));
        if disks > most {
            return Err(Error::limit(format!(
                "this puzzle needs a search of {disks} disks; on {pegs} pegs a search can take {most} at the very most, \
                 and usually fewer fit in memory"
            )));
        }
        Ok(Self { pegs, disks, rules, links: rules.links(pegs, false), bits })
    }

    pub(super) fn most_disks(pegs: usize) -> usize {
        Code::BITS as usize / bits_a_disk(pegs)
    }

    /// The same positions, with every move played backwards.
    pub(super) fn reversed(self) -> Self {
        Self { links: self.rules.links(self.pegs, true), ..self }
    }

    pub(super) fn with_disks(self, disks: usize) -> Self {
        Self { disks, ..self }
    }

    pub(super) fn is_directed(&self) -> bool {
        self.rules.is_directed(self.pegs)
    }

    pub(super) fn positions(&self) -> f64 {
        (self.pegs as f64).powi(self.disks as i32)
    }

    /// Packs the first `disks` homes.
    pub(super) fn encode(&self, homes: &[Peg]) -> Code {
        self.encode_with(|disk| homes[disk].0)
    }

    /// Packs the peg that `home` gives for each disk.
    #[inline]
    pub(super) fn encode_with(&self, home: impl Fn(usize) -> u8) -> Code {
        (0..self.disks).fold(0, |code, disk| code | Code::from(home(disk)) << (disk * self.bits))
    }

    pub(super) fn decode(&self, code: Code) -> Position {
        Position::from_homes(self.pegs, (0..self.disks).map(|disk| self.home(code, disk)).collect())
    }

    /// Whether a disk may go from one peg to the other.
    #[inline]
    pub(super) fn connects(&self, from: usize, to: usize) -> bool {
        self.links[from] >> to & 1 == 1
    }

    /// The move that turns one position into a neighbouring one.
    pub(super) fn move_between(&self, before: Code, after: Code) -> Move {
        let disk = (before ^ after).trailing_zeros() as usize / self.bits;
        Move::new(Disk::at(disk), self.home(before, disk), self.home(after, disk))
    }

    /// Calls `visit` for each position that is one move from `code`.
    #[inline]
    pub(super) fn neighbours(&self, code: Code, mut visit: impl FnMut(Code)) {
        let mut uncovered: u16 = (1 << self.pegs) - 1;
        for disk in 0..self.disks {
            let from = self.home(code, disk);
            if uncovered & 1 << from.0 == 0 {
                continue;
            }
            uncovered &= !(1 << from.0);
            let mut targets = self.links[from.index()] & uncovered;
            while targets != 0 {
                let to = Peg(targets.trailing_zeros() as u8);
                visit(code ^ Code::from(from.0 ^ to.0) << (disk * self.bits));
                targets &= targets - 1;
            }
            if uncovered.is_power_of_two() {
                break;
            }
        }
    }

    #[inline]
    pub(super) fn home(&self, code: Code, disk: usize) -> Peg {
        Peg((code >> (disk * self.bits)) as u8 & ((1 << self.bits) - 1))
    }
}
