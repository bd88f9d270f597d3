//! A solution or a list of moves, to be seen at any step.

use hanoi_core::{Control, Count, PegNames};
use wasm_bindgen::prelude::*;

use crate::progress::reporting;
use crate::puzzle::Puzzle;
use crate::refusal::Result;
use crate::shapes::{Frame, Move, Point, flatten, json, unflatten};

/// How far back a disk is traced. That is done for every frame.
const RECENT_MOVES: u64 = 1 << 15;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Effort {
    Instant,
    Background,
    Unlimited,
}

#[wasm_bindgen]
pub struct Solution(pub(crate) hanoi_core::Solution);

#[wasm_bindgen]
impl Solution {
    pub fn shortest(puzzle: &Puzzle, effort: Effort) -> Result<Solution> {
        let control = match effort {
            Effort::Instant => Control::new().effort(hanoi_core::Effort::Instant),
            Effort::Background => Control::new().effort(hanoi_core::Effort::Background),
            Effort::Unlimited => reporting(),
        };
        Ok(Self(puzzle.0.solve(&control)?))
    }

    #[wasm_bindgen(js_name = fromMoves)]
    pub fn from_moves(puzzle: &Puzzle, moves: &[u32]) -> Result<Solution> {
        let (rules, start) = (puzzle.0.rules(), puzzle.0.start());
        Ok(Self(hanoi_core::Solution::from_moves(rules, start, unflatten(moves)?)?))
    }

    pub fn length(&self) -> String {
        self.0.length().to_string()
    }

    pub fn moves(&self, most: usize) -> Vec<u32> {
        flatten(self.0.moves().take(most))
    }

    pub fn at(&self, step: &str, peg_names: Option<String>) -> Result<String> {
        let names = peg_names.map_or(Ok(PegNames::Letters), |names| names.parse())?;
        let step = step.parse()?;
        let (last_move, position) = self.0.at(&step)?;
        Ok(json(&Frame {
            r#move: last_move.map(|step| Move::named(step, &names)),
            position: (&position).into(),
        }))
    }

    /// Whether `visits` reaches back to the start.
    #[wasm_bindgen(js_name = tracesWhole)]
    pub fn traces_whole(&self, step: &str) -> bool {
        step.parse().is_ok_and(|step: u64| step <= RECENT_MOVES)
    }

    /// The pegs that a disk has stood on lately, up to this step.
    pub fn visits(&self, disk: usize, step: &str) -> Result<Vec<usize>> {
        let step: Count = step.parse()?;
        let recent = step.to_u64().map_or(RECENT_MOVES, |step| step.min(RECENT_MOVES));
        let before = step.checked_sub(&recent.into()).unwrap_or(0.into());
        let (position, moves) = self.0.after(&before)?;
        let first =
            position.stacks().iter().position(|stack| stack.iter().any(|on| on.number() == disk));
        let later = moves.take(recent as usize).filter(|step| step.disk().number() == disk);
        Ok(first.into_iter().chain(later.map(|step| step.to().index())).collect())
    }

    /// The first positions' points in the state graph.
    pub fn points(&self, most: usize) -> String {
        json(&Point::along(self.0.puzzle(), self.0.moves().take(most)))
    }
}
