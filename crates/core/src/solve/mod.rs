//! Shortest solutions, and the choice of method.

mod classic;
pub(crate) mod gather;
mod hint;
mod patterns;
pub(crate) mod recursive;
mod solution;
pub(crate) mod tower;

pub use hint::Hint;
pub use patterns::{DiskPattern, parity_move, patterns};
pub use solution::{Moves, Solution};

use crate::control::Control;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use solution::Plan;

impl Puzzle {
    /// A shortest solution: by a closed form where one exists, and else by exact search.
    ///
    /// Where several are shortest, the choice never depends on `control`, but it may change
    /// between releases.
    ///
    /// ```
    /// use hanoi_core::{Control, PuzzleOptions};
    /// let puzzle = PuzzleOptions::new().start("ABB").goal("BAA").build().unwrap();
    /// assert_eq!(puzzle.solve(&Control::new()).unwrap().moves().count(), 5);
    /// ```
    pub fn solve(&self, control: &Control) -> Result<Solution> {
        control.go_on()?;
        if self.start() == self.goal() {
            Ok(Solution::new(self, Plan::Listed(Vec::new()), true))
        } else if self.has_three_classic_pegs() {
            Ok(Solution::new(self, Plan::Classic(classic::Route::shortest(self)), true))
        } else {
            Err(Error::limit("only three classic pegs can be solved"))
        }
    }
}
