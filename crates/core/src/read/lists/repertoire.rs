//! The different moves that a list plays. A move that it only mentions has to be one of them.
//!
//! ```text
//! Move disk 1 from C to B
//! This lets us move disk 3 from A to C.
//! Move disk 3 from A to C
//! ```

use crate::read::tokens::written::{DiskRef, Written};

/// With so many, most hold one move, which is found faster than in a general set.
const BUCKETS: usize = 256;
/// No list of a puzzle's own moves fills one.
const LARGEST_BUCKET: usize = 256;

#[derive(Debug, Default)]
pub(crate) struct Repertoire(Vec<Vec<Written>>);

impl Repertoire {
    pub(crate) fn add(&mut self, written: Written) {
        if self.0.is_empty() {
            self.0.resize(BUCKETS, Vec::new());
        }
        // A leading number may be the step.
        let disk = written.named_disk();
        let written = Written { disk: disk.map_or(DiskRef::Unsaid, DiskRef::Number), ..written };
        let hash = written.pegs().fold(disk.unwrap_or(0) as usize, |hash, peg| {
            hash.wrapping_mul(3).wrapping_add(peg.index())
        });
        let bucket = &mut self.0[hash % BUCKETS];
        if !bucket.contains(&written) && bucket.len() < LARGEST_BUCKET {
            bucket.push(written);
        }
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = Written> {
        self.0.iter().flatten().copied()
    }
}
