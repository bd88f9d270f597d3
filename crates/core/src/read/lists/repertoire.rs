//! The different moves that a list plays. A move that it only mentions has to be one of them.
//!
//! ```text
//! Move disk 1 from C to B
//! This lets us move disk 3 from A to C.
//! Move disk 3 from A to C
//! ```

use crate::read::tokens::written::{DiskRef, Written};

/// The moves of larger disks, which are rare, share a place.
const DISKS_APART: usize = 64;
/// A disk has 72 moves on nine pegs.
const MOST_OF_A_DISK: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct Repertoire {
    by_disk: Vec<Vec<Written>>,
}

impl Repertoire {
    #[inline]
    pub(crate) fn add(&mut self, written: Written) {
        let disk = written.named_disk().map_or(0, |disk| DISKS_APART.min(disk as usize));
        if self.by_disk.len() <= disk {
            self.by_disk.resize(disk + 1, Vec::new());
        }
        // A leading number may be the step.
        let written =
            if disk == 0 { Written { disk: DiskRef::Unsaid, ..written } } else { written };
        let moves = &mut self.by_disk[disk];
        if !moves.contains(&written) && moves.len() < MOST_OF_A_DISK {
            moves.push(written);
        }
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = Written> {
        self.by_disk.iter().flatten().copied()
    }
}
