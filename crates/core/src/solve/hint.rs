//! The best next move.

use std::borrow::Borrow;

use super::gather::Gathering;
use crate::accessors::accessors;
use crate::control::Control;
use crate::count::Count;
use crate::error::Result;
use crate::puzzle::{Move, Peg, Puzzle};

/// The best move from a position, and how far its goal is.
///
/// ```
/// use hanoi_core::{Control, Puzzle};
/// let hint = Puzzle::classic(3).unwrap().next_move(&Control::new()).unwrap();
/// assert_eq!(hint.remaining().to_u64(), Some(7));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hint {
    pub(crate) best: Option<Move>,
    pub(crate) remaining: Count,
    pub(crate) proven: bool,
    pub(crate) on_path_at: Option<Count>,
    pub(crate) is_off_path: bool,
}

accessors! {
    Hint;
    let hint = PuzzleOptions::new().start("3-12-x").build()?.next_move(&Control::new())?;
    /// The first move of the solution; `None` at the goal.
    best -> Option<Move> => Some(Move::new(Disk::new(3).unwrap(), Peg::A, Peg::C));
    /// The length of that solution, this move included.
    remaining.borrow() -> &Count => &Count::from(4);
    /// Whether that length is proven to be the least.
    proven -> bool => true;
    /// After how many moves the optimal solution from a tower on A passes this position. `None`
    /// if it does not, and unless the goal is a tower on three classic pegs.
    on_path_at.as_ref() -> Option<&Count> => Some(&Count::from(3));
    /// Whether the puzzle has such a path, and the position is not on it.
    is_off_path -> bool => false;
}

impl Puzzle {
    /// The best move from the puzzle's start, which may be any position.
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
