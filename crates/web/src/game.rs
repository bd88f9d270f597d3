//! A game in progress.

use std::time::Duration;

use hanoi_core::{Action, Control, Controller, Peg, PuzzleOptions, Statistics};
use wasm_bindgen::prelude::*;

use crate::puzzle::Puzzle;
use crate::refusal::{Refusal, Result};
use crate::shapes::{GameState, Move, Point, Reaction, Recorded, json};
use crate::solution::Solution;

#[wasm_bindgen]
pub struct Game(Controller);

#[wasm_bindgen]
impl Game {
    /// With a log, the game goes on from its end. `leaps` are flat pairs.
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &Puzzle, log: Option<String>, leaps: &[usize]) -> Result<Game> {
        let mut game = match log {
            Some(log) => hanoi_core::Game::from_log(&log)?,
            None => hanoi_core::Game::new(&puzzle.0),
        };
        game.set_leaps(&leaps.as_chunks().0.iter().map(|&pair| pair.into()).collect::<Vec<_>>());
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
            had_help: game.statistics().had_help(),
            is_unaided: game.statistics().is_unaided(),
            is_perfect: game.is_perfect(),
            can_undo: game.can_undo(),
            can_redo: game.can_redo(),
            is_untouched: game.statistics() == Statistics::default() || game.is_restarted(),
            is_restarted: game.is_restarted(),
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

    /// What is stored beside the log.
    pub fn recorded(&self) -> String {
        let (game, statistics) = (self.0.recorded(), self.0.recorded().statistics());
        json(&Recorded {
            leaps: game.leaps(),
            is_solved: game.is_solved(),
            moves: statistics.moves(),
            own_moves: statistics.moves() - statistics.auto_moves(),
            has_move: statistics.moves() + statistics.undos() > 0,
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

    #[wasm_bindgen(js_name = forgetBeforeRestart)]
    pub fn forget_before_restart(&mut self) {
        self.0.forget_before_restart();
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, letters: &str) -> Result<String> {
        let there = PuzzleOptions::from(self.0.game().puzzle()).start(letters).build()?;
        Ok(json(&Reaction::from(self.0.go_to(there.start(), &Control::new())?)))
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

    pub fn learn(&mut self, solution: Solution) -> String {
        json(&Reaction::from(self.0.learn(solution.0)))
    }

    fn act(&mut self, action: Action) -> String {
        json(&Reaction::from(self.0.act(action)))
    }
}
