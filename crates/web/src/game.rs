//! A game in progress.

use hanoi_core::Peg;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::puzzle::Puzzle;
use crate::solution::Solution;
use crate::{move_json, position_json};

#[wasm_bindgen]
pub struct Game(hanoi_core::Game);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &Puzzle) -> Game {
        Self(hanoi_core::Game::new(&puzzle.0))
    }

    pub fn state(&self) -> String {
        let game = &self.0;
        json!({
            "position": position_json(game.position()),
            "moves": game.statistics().moves(),
            "minimum": game.minimum().map(|count| count.to_string()),
            "presumed": game.is_minimum_presumed(),
        "remaining": game.remaining().map(|count| count.to_string()),
            "solved": game.is_solved(),
            "summary": game.summary(),
        })
        .to_string()
    }

    pub fn play(&mut self, from: usize, to: usize) -> Result<String, JsError> {
        Ok(move_json(self.0.play(peg(from)?, peg(to)?)?).to_string())
    }

    pub fn assist(&mut self, from: usize, to: usize) -> Result<(), JsError> {
        Ok(self.0.assist(peg(from)?, peg(to)?).map(drop)?)
    }

    pub fn hint(&mut self) -> String {
        move_json(self.0.hint()).to_string()
    }

    #[wasm_bindgen(js_name = playBest)]
    pub fn play_best(&mut self) -> String {
        move_json(self.0.play_best()).to_string()
    }

    pub fn undo(&mut self) -> String {
        move_json(self.0.undo()).to_string()
    }

    pub fn redo(&mut self) -> String {
        move_json(self.0.redo()).to_string()
    }

    pub fn restart(&mut self) {
        self.0.restart();
    }

    pub fn learn(&mut self, solution: Solution) {
        self.0.learn(solution.0);
    }
}

fn peg(index: usize) -> Result<Peg, JsError> {
    Peg::from_index(index).ok_or_else(|| JsError::new("there is no such peg"))
}
