//! How many drawn puzzles would spoil a benchmark.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::puzzle::Puzzle;

/// Later puzzles are not looked at, which bounds the memory.
const MOST_NOTED: usize = 1_000_000;

#[derive(Debug, Default)]
pub(super) struct Repeats {
    noted: usize,
    solved: usize,
    /// Hashes, because a puzzle may take megabytes.
    distinct: HashSet<u64>,
}

impl Repeats {
    pub(super) fn note(&mut self, puzzle: &Puzzle) {
        if self.noted < MOST_NOTED {
            self.noted += 1;
            self.solved += usize::from(puzzle.start() == puzzle.goal());
            self.distinct.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(puzzle));
        }
    }

    pub(super) fn remark(&self) -> Option<String> {
        let faults = [
            (self.noted - self.distinct.len(), ["repeats an earlier one", "repeat an earlier one"]),
            (self.solved, ["is solved already", "are solved already"]),
        ];
        let faults = faults.iter().filter(|(count, _)| *count > 0);
        let faults: Vec<String> = faults
            .map(|(count, verbs)| format!("{count} {}", verbs[usize::from(*count > 1)]))
            .collect();
        let first = if self.noted == MOST_NOTED { "the first " } else { "" };
        let puzzles = crate::error::wording::counted(self.noted, "puzzle");
        (!faults.is_empty()).then(|| format!("of {first}{puzzles}, {}", faults.join(", and ")))
    }
}
