//! Building the puzzle that options state. A start or a goal may be a board, as programs print it.

use crate::error::Result;
use crate::notation::PuzzleOptions;
use crate::notation::json::to_json;
use crate::puzzle::Puzzle;
use crate::work::Control;

/// The other notations are for longer positions.
const LONGEST_BOARD: usize = 10_000;

impl PuzzleOptions {
    /// The puzzle.
    ///
    /// # Errors
    ///
    /// The first thing that is missing, wrong or contradictory.
    pub fn build(&self) -> Result<Puzzle> {
        self.build_with(&Control::new())
    }

    /// The same, with a say in the search that the goal `any` takes on four or more pegs under
    /// other rules than the classic ones.
    pub fn build_with(&self, control: &Control) -> Result<Puzzle> {
        let puzzle = self.with_boards_as_json().stated_puzzle()?;
        if self.has_any_goal() { puzzle.to_nearest_tower(control) } else { Ok(puzzle) }
    }

    /// A puzzle for each goal that is allowed, last peg first. It never searches, and is never empty.
    pub(crate) fn candidates(&self) -> Result<Vec<Puzzle>> {
        let puzzle = self.with_boards_as_json().stated_puzzle()?;
        Ok(if self.has_any_goal() { puzzle.to_each_tower() } else { vec![puzzle] })
    }

    fn with_boards_as_json(&self) -> Self {
        let as_json = |text: &String| {
            self.stacks_of_board(text).map_or_else(|| text.clone(), |stacks| to_json(&stacks))
        };
        let [start, goal] = [&self.start, &self.goal].map(|end| end.as_ref().map(as_json));
        Self { start, goal, ..self.clone() }
    }

    fn stacks_of_board(&self, text: &str) -> Option<Vec<Vec<u32>>> {
        let is_json = || serde_json::from_str::<Vec<Vec<f64>>>(text).is_ok();
        if text.len() > LONGEST_BOARD || !text.contains([':', '[', '(']) || is_json() {
            return None;
        }
        #[cfg(feature = "grade")]
        return crate::read::stacks_in(text.trim(), self.peg_names.clone()).map(digit_by_digit);
        #[cfg(not(feature = "grade"))]
        None
    }
}

/// `A:32 B:1 C:` is `32-1-x`. With one number on each peg, there could be no disk 10.
fn digit_by_digit(stacks: Vec<Vec<u32>>) -> Vec<Vec<u32>> {
    let digits =
        |number: &u32| number.to_string().into_bytes().into_iter().map(|it| u32::from(it - b'0'));
    let is_packed = stacks.iter().all(|stack| stack.len() <= 1);
    if is_packed {
        stacks.iter().map(|it| it.iter().flat_map(digits).collect()).collect()
    } else {
        stacks
    }
}
