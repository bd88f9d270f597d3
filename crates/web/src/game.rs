//! A game in progress.

use std::cmp::Ordering;
use std::time::Duration;

use hanoi_core::{Action, Controller, Peg, Statistics};
use wasm_bindgen::prelude::*;

use crate::puzzle::Puzzle;
use crate::refusal::{Refusal, Result};
use crate::shapes::{GameState, Move, Point, Reaction, json};
use crate::solution::Solution;

#[wasm_bindgen]
pub struct Game(Controller);

#[wasm_bindgen]
impl Game {
    /// With a log, the game goes on from its end.
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &Puzzle, log: Option<String>) -> Result<Game> {
        let game = match log {
            Some(log) => hanoi_core::Game::from_log(&log)?,
            None => hanoi_core::Game::new(&puzzle.0),
        };
        if *game.puzzle() != puzzle.0 {
            return Err(Refusal("the log is of another puzzle".into()));
        }
        Ok(Self(Controller::new(game)))
    }

    #[wasm_bindgen(js_name = takeLog)]
    pub fn take_log(&mut self, seconds: f64) -> String {
        self.0.take_log(Duration::from_millis((seconds * 1000.0) as u64))
    }

    pub fn state(&self) -> String {
        let game = self.0.game();
        json(&GameState {
            position: game.position().into(),
            moves: game.statistics().moves(),
            had_help: game.statistics().auto_moves() + game.statistics().hints() > 0,
            is_unaided: game.statistics().is_unaided(),
            is_perfect: game.is_perfect(),
            can_redo: game.can_redo(),
            is_untouched: game.statistics() == Statistics::default(),
            minimum: game.minimum().map(|count| count.to_string()),
            presumed: game.is_minimum_presumed(),
            remaining: game.remaining().map(|count| count.to_string()),
            solved: game.is_solved(),
            summary: game.summary(),
            wrong_peg: game.wrong_peg(),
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

    /// Undoes or redoes moves until so many stand, and gives the way that the last disk went.
    pub fn retrace(&mut self, target: u32) -> String {
        let game = self.0.game_mut();
        let step = || match game.statistics().moves().cmp(&target.into()) {
            Ordering::Greater => game.undo(),
            Ordering::Less => game.redo(),
            Ordering::Equal => None,
        };
        json(&std::iter::from_fn(step).last().map(Move::from))
    }

    pub fn hint(&mut self) -> String {
        self.act(Action::Hint)
    }

    pub fn because(&self) -> Option<String> {
        self.0.game().because()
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
