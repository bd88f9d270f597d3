//! What every attempt in one reply is graded by.

use super::analysis::Oracle;
use crate::error::{Advice, Result, Spelling};
use crate::notation::{PegNames, PuzzleOptions};
use crate::puzzle::{Position, Puzzle};
use crate::read::PegWords;
use crate::read::Vocabulary;
use crate::work::Control;

#[derive(Debug)]
pub(super) struct Rubric {
    /// One for each position that counts as the goal.
    pub oracles: Vec<Oracle>,
    pub has_any_goal: bool,
    pub next_moves: Option<u64>,
    pub names: Option<PegNames>,
    /// The number that the list writes the smallest disk with.
    pub first_disk: u32,
    pub words: PegWords,
    pub keeps_going: bool,
    pub finds_mistake: bool,
    /// Whether a template would be inferred, and so could be the wrong way round.
    pub infers_template: bool,
    pub moves_to_keep: usize,
    pub spelling: Spelling,
}

impl Rubric {
    /// All that the reader may know of the puzzle.
    pub(super) fn vocabulary(&self) -> Vocabulary<'_> {
        let size = (self.puzzle().disks(), self.puzzle().pegs());
        Vocabulary::new(size, self.names.clone(), self.first_disk, &self.words)
    }

    pub(super) fn new(
        puzzles: Vec<Puzzle>,
        options: &PuzzleOptions,
        control: &Control,
    ) -> Result<Self> {
        Ok(Self {
            oracles: puzzles
                .into_iter()
                .map(|puzzle| Oracle::new(puzzle, control))
                .collect::<Result<_>>()?,
            has_any_goal: options.has_any_goal(),
            next_moves: options.next_moves,
            names: options.peg_names.clone(),
            first_disk: options.disks_from.unwrap_or(1) as u32,
            words: PegWords::default(),
            keeps_going: false,
            finds_mistake: true,
            infers_template: true,
            moves_to_keep: 0,
            spelling: Advice::as_method,
        })
    }

    /// The rules and the start, with the first of the goals.
    #[inline]
    pub(super) fn puzzle(&self) -> &Puzzle {
        &self.oracles[0].puzzle
    }

    pub(super) fn is_goal(&self, position: &Position) -> bool {
        self.oracles.iter().any(|oracle| oracle.puzzle.goal() == position)
    }
}
