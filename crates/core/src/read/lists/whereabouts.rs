//! Where a list has left the disks, by its own words. That shows whether more moves can go on with it.
//!
//! ```text
//! Move disk 1 from A to C
//! Hmm.
//! Move disk 1 from A to B
//! ```

use std::mem::discriminant;

use crate::read::tokens::written::{PegRef, Written};

/// The smallest disks move so often that they show any fresh start.
const DISKS_FOLLOWED: usize = 16;
/// Names that share a tally count as one peg, which can only hide a conflict.
const TALLIES: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// A disk is taken from another peg than the list left it on.
    Conflict,
    Unknown,
    /// The moves name their disks, and take each from where the list left it.
    Agreement,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Whereabouts {
    /// Where each named disk was last put.
    homes: [Option<PegRef>; DISKS_FOLLOWED],
    /// Counts stand in for the disks that moves do not name.
    tallies: [Tally; TALLIES],
}

#[derive(Debug, Clone, Copy, Default)]
struct Tally {
    /// How many more disks were taken from it than put on it, now and at most.
    drawn: i32,
    most_drawn: i32,
}

impl Whereabouts {
    pub(crate) fn follow(&mut self, written: Written) {
        match (written.named_disk(), written.from) {
            (Some(disk), _) => self.put(disk, Some(written.to)),
            (None, Some(from)) => {
                self.draw(from, 1);
                self.draw(written.to, -1);
            }
            (None, None) => {}
        }
    }

    fn put(&mut self, disk: u32, peg: Option<PegRef>) {
        if let Some(home) = self.homes.get_mut(disk as usize) {
            *home = peg;
        }
    }

    fn draw(&mut self, peg: PegRef, disks: i32) {
        let tally = &mut self.tallies[peg.index() % TALLIES];
        tally.drawn = tally.drawn.saturating_add(disks);
        tally.most_drawn = tally.most_drawn.max(tally.drawn);
    }

    /// The fewest disks with which no move would find its peg empty.
    fn disks_needed(&self) -> usize {
        self.tallies.iter().map(|tally| tally.most_drawn as usize).sum()
    }

    /// How these moves fit after those that were followed, in a puzzle with this many disks.
    pub(crate) fn fit(&self, moves: impl Iterator<Item = Written>, disks: usize) -> Fit {
        let mut together = self.clone();
        let mut fit = if self.homes[1].is_some() { Fit::Agreement } else { Fit::Unknown };
        for written in moves {
            let Some(disk) = written.named_disk() else {
                together.follow(written);
                fit = fit.min(Fit::Unknown);
                continue;
            };
            match (together.homes.get(disk as usize).copied().flatten(), written.from) {
                (Some(home), Some(from)) if discriminant(&home) == discriminant(&from) => {
                    fit = if home == from { fit } else { Fit::Conflict };
                }
                (Some(_), _) => fit = fit.min(Fit::Unknown),
                (None, _) => {}
            }
            // Only its first move says where these moves take the disk to be.
            together.put(disk, None);
        }
        let overdraws = together.disks_needed() > disks.max(self.disks_needed());
        if overdraws { Fit::Conflict } else { fit }
    }
}
