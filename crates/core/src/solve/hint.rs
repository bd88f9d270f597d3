//! The best next move.

use std::borrow::Borrow;

use super::because::Because;
use super::gather::Gathering;
use crate::error::Result;
use crate::notation::PegNames;
use crate::puzzle::{Count, Move, Peg, Puzzle};
use crate::work::Control;

/// The best move from a position, and how far its goal is.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Hint {
    #[serde(rename = "move")]
    pub(crate) best: Option<Move>,
    pub(crate) remaining: Count,
    pub(crate) proven: bool,
    pub(crate) on_path_at: Option<Count>,
    #[serde(serialize_with = "in_letters")]
    because: Option<Because>,
    #[serde(skip)]
    pub(crate) is_off_path: bool,
}

fn in_letters<S: serde::Serializer>(because: &Option<Because>, out: S) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&because.as_ref().map(|it| it.to_text(&PegNames::Letters)), out)
}

impl Hint {
    /// Why that move is best, in a sentence or two. `None` at the goal, and where only a search knows.
    pub fn because(&self, names: impl Borrow<PegNames>) -> Option<String> {
        let names = names.borrow();
        Some(self.because.as_ref()?.to_text(names))
    }

    /// The first move of the solution; `None` at the goal.
    pub fn best(&self) -> Option<Move> {
        self.best
    }

    /// The length of that solution, this move included.
    pub fn remaining(&self) -> &Count {
        &self.remaining
    }

    /// Whether that length is proven to be the least.
    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// After how many moves the optimal solution from a tower on A passes this position. `None`
    /// if it does not, and unless the goal is a tower on three classic pegs.
    pub fn on_path_at(&self) -> Option<&Count> {
        self.on_path_at.as_ref()
    }

    /// Whether the puzzle has such a path, and the position is not on it.
    pub fn is_off_path(&self) -> bool {
        self.is_off_path
    }
}

impl Puzzle {
    /// The best move from the puzzle's start, which may be any position.
    ///
    /// # Examples
    ///
    /// ```
    /// use hanoi_core::{Control, PuzzleOptions};
    /// let puzzle = PuzzleOptions::new().start("2-134-567").build().unwrap();
    /// assert_eq!(puzzle.next_move(&Control::new()).unwrap().remaining().to_u64(), Some(14));
    /// ```
    pub fn next_move(&self, control: &Control) -> Result<Hint> {
        let solution = self.solve(control)?;
        let has_path = self.has_three_classic_pegs()
            && (self.disks() == 0 || self.goal().tower_peg().is_some());
        let on_path_at = has_path.then(|| self.on_path_at(solution.length())).flatten();
        Ok(Hint {
            best: solution.moves().next(),
            remaining: solution.length().clone(),
            proven: solution.is_proven(),
            because: solution.because(),
            is_off_path: has_path && on_path_at.is_none(),
            on_path_at,
        })
    }

    fn on_path_at(&self, remaining: &Count) -> Option<Count> {
        let [behind, whole] =
            [self.start(), self.goal()].map(|end| Gathering::new(end.homes(), Peg::A).length);
        (&behind + &remaining.0 == whole).then_some(Count(behind))
    }
}
