//! A solution or a list of moves, to be seen at any step.

use hanoi_core::PegNames;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::puzzle::Puzzle;
use crate::{flatten, move_json, position_json, unflatten};

#[wasm_bindgen]
pub struct Solution(pub(crate) hanoi_core::Solution);

#[wasm_bindgen]
impl Solution {
    #[wasm_bindgen(js_name = fromMoves)]
    pub fn from_moves(puzzle: &Puzzle, moves: &[u32]) -> Result<Solution, JsError> {
        Ok(Self(hanoi_core::Solution::from_moves(
            puzzle.0.rules(),
            puzzle.0.start(),
            unflatten(moves)?,
        )?))
    }

    pub fn length(&self) -> String {
        self.0.length().to_string()
    }

    pub fn moves(&self, most: usize) -> Vec<u32> {
        flatten(self.0.moves().take(most))
    }

    pub fn at(&self, step: &str) -> Result<String, JsError> {
        let step = step.parse()?;
        let (last_move, position) = self.0.at(&step)?;
        let calls: Vec<String> = self
            .0
            .calls_at(&step)
            .into_iter()
            .map(|call| call.to_text(PegNames::Letters))
            .collect();
        Ok(json!({"move": move_json(last_move), "position": position_json(&position), "calls": calls}).to_string())
    }

    /// The first positions' points in the state graph.
    pub fn points(&self, most: usize) -> String {
        let (mut position, rules) = (self.0.puzzle().start().clone(), self.0.puzzle().rules());
        let first = position.graph_point();
        let later = self
            .0
            .moves()
            .take(most)
            .map(|step| position.play(rules, step).ok().and(position.graph_point()));
        json!([first].into_iter().chain(later).flatten().collect::<Vec<_>>()).to_string()
    }
}
