//! A solution or a list of moves, to be seen at any step.

use hanoi_core::{Control, PegNames};
use wasm_bindgen::prelude::*;

use crate::puzzle::Puzzle;
use crate::refusal::Result;
use crate::shapes::{Frame, Move, Point, flatten, json, unflatten};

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
            Effort::Unlimited => Control::new(),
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

    pub fn at(&self, step: &str) -> Result<String> {
        let step = step.parse()?;
        let (last_move, position) = self.0.at(&step)?;
        let calls = self.0.calls_at(&step).into_iter().map(|call| call.to_text(PegNames::Letters));
        Ok(json(&Frame {
            r#move: last_move.map(Move::from),
            position: (&position).into(),
            calls: calls.collect(),
        }))
    }

    /// The first positions' points in the state graph.
    pub fn points(&self, most: usize) -> String {
        json(&Point::along(self.0.puzzle(), self.0.moves().take(most)))
    }
}
