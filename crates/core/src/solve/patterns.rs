//! The regularities of the classic solution, which make it playable without recursion.

use crate::error::{Error, Result};
use crate::puzzle::count::{Count, power_of_two};
use crate::puzzle::{Disk, Peg, Puzzle};

/// Each row holds three numbers of up to N bits, so a table grows with the square of N.
const MAX_PATTERN_DISKS: usize = 1000;

/// How one disk behaves in the optimal solution of the classic puzzle.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct DiskPattern {
    pub(crate) disk: Disk,
    pub(crate) cycle: [Peg; 3],
    pub(crate) first: Count,
    pub(crate) period: Count,
    pub(crate) moves: Count,
}

impl DiskPattern {
    /// The disk.
    pub fn disk(&self) -> Disk {
        self.disk
    }

    /// The order in which it visits the pegs, round and round.
    pub fn cycle(&self) -> [Peg; 3] {
        self.cycle
    }

    /// The step at which it first moves.
    pub fn first(&self) -> &Count {
        &self.first
    }

    /// The number of steps from one of its moves to the next.
    pub fn period(&self) -> &Count {
        &self.period
    }

    /// How often it moves.
    pub fn moves(&self) -> &Count {
        &self.moves
    }
}

/// The pattern of each disk when a tower goes from A to C, smallest first, for up to 1000 disks.
///
/// # Errors
///
/// [`Limit`](crate::ErrorKind::Limit) for more disks than that.
pub fn patterns(disks: usize) -> Result<Vec<DiskPattern>> {
    if disks > MAX_PATTERN_DISKS {
        return Err(Error::limit(format!(
            "patterns are listed for at most {MAX_PATTERN_DISKS} disks; they are the same for any tower of that parity"
        )));
    }
    let pattern = |index| DiskPattern {
        disk: Disk::at(index),
        cycle: cycle(disks, Disk::at(index)),
        first: Count(power_of_two(index)),
        period: Count(power_of_two(index + 1)),
        moves: Count(power_of_two(disks - index - 1)),
    };
    Ok((0..disks).map(pattern).collect())
}

impl Puzzle {
    /// The same as [`patterns`], for a tower that goes between any two of three classic pegs.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) for any other puzzle, and as for [`patterns`].
    pub fn patterns(&self) -> Result<Vec<DiskPattern>> {
        let mut patterns = patterns(self.disks())?;
        let towers = self.towers().filter(|(from, to)| from != to && self.has_three_classic_pegs());
        let Some((from, to)) = towers.or(patterns.is_empty().then_some((Peg::A, Peg::C))) else {
            return Err(Error::invalid(
                "the patterns are those of a whole tower that goes to another of three classic pegs",
            ));
        };
        let renamed = [from, from.third(to), to];
        for pattern in &mut patterns {
            pattern.cycle = pattern.cycle.map(|peg| renamed[peg.index()]);
        }
        Ok(patterns)
    }
}

fn cycle(disks: usize, disk: Disk) -> [Peg; 3] {
    if disk.number() % 2 == disks % 2 { [Peg::A, Peg::C, Peg::B] } else { [Peg::A, Peg::B, Peg::C] }
}
