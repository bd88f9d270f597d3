//! A game in progress.

use hanoi_core::{Action, Controller, Peg};
use wasm_bindgen::prelude::*;

use crate::puzzle::Puzzle;
use crate::shapes::{GameState, Move, Point, Reaction, json};
use crate::solution::Solution;

#[wasm_bindgen]
pub struct Game(Controller);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &Puzzle) -> Game {
        Self(Controller::new(hanoi_core::Game::new(&puzzle.0)))
    }

    pub fn state(&self) -> String {
        let game = self.0.game();
        json(&GameState {
            position: game.position().into(),
            moves: game.statistics().moves(),
            minimum: game.minimum().map(|count| count.to_string()),
            presumed: game.is_minimum_presumed(),
            remaining: game.remaining().map(|count| count.to_string()),
            solved: game.is_solved(),
            summary: game.summary(),
            waiting: self.0.is_waiting(),
            finishing: self.0.is_finishing(),
        })
    }

    /// The way so far, in the state graph.
    pub fn trail(&self) -> String {
        json(&Point::along(self.0.game().puzzle(), self.0.game().moves()))
    }

    pub fn held(&self) -> Option<usize> {
        self.0.held().map(Peg::index)
    }

    pub fn touch(&mut self, peg: usize) -> String {
        self.act(Peg::from_index(peg).map_or(Action::Cancel, Action::Touch))
    }

    pub fn cancel(&mut self) -> String {
        self.act(Action::Cancel)
    }

    pub fn undo(&mut self) -> String {
        self.act(Action::Undo)
    }

    pub fn redo(&mut self) -> String {
        self.act(Action::Redo)
    }

    pub fn restart(&mut self) -> String {
        self.act(Action::Restart)
    }

    pub fn hint(&mut self) -> String {
        self.act(Action::Hint)
    }

    pub fn finish(&mut self) -> String {
        self.act(Action::Finish)
    }

    /// Makes up to so many moves of the finishing, and gives the last.
    #[wasm_bindgen(js_name = finishSteps)]
    pub fn finish_steps(&mut self, most: usize) -> String {
        json(&std::iter::from_fn(|| self.0.finish_step()).take(most).last().map(Move::from))
    }

    /// Makes a solution's moves for the player.
    pub fn follow(&mut self, solution: Solution) {
        let game = self.0.game_mut();
        _ = solution.0.moves().try_for_each(|step| game.assist(step.from(), step.to()).map(drop));
    }

    pub fn learn(&mut self, solution: Solution) -> String {
        json(&Reaction::from(self.0.learn(solution.0)))
    }

    fn act(&mut self, action: Action) -> String {
        json(&Reaction::from(self.0.act(action)))
    }
}
