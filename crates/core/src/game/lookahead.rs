//! How a game comes to know the way to its goal.

use super::Game;
use super::guide::Guide;
use crate::puzzle::Puzzle;
use crate::solve::Solution;
use crate::work::{Control, Effort};

impl Game {
    /// The puzzle from here, while the game does not know the way.
    pub fn question(&self) -> Option<Puzzle> {
        self.guide.is_none().then(|| self.puzzle.starting_at(self.position.clone()))
    }

    /// Takes a shortest solution from here or from the start. One that has come too late is ignored.
    /// For one made by [`Solution::from_moves`], the caller vouches that it is shortest.
    pub fn learn(&mut self, solution: Solution) {
        let is_opening = *solution.puzzle() == self.puzzle;
        let is_current = *solution.puzzle() == self.puzzle.starting_at(self.position.clone());
        let guide = Guide::new(solution);
        if is_opening {
            self.opening = Some(guide.clone());
        }
        if is_current {
            self.guide = Some(guide);
        }
    }

    pub(super) fn look_ahead(&mut self) {
        if self.guide.is_none() && self.position == *self.puzzle.start() {
            self.guide = self.opening.clone();
        }
        if !self.looks_ahead {
            return;
        }
        let control = Control::new().effort(Effort::Instant).threads(1);
        if let Some(Ok(solution)) = self.question().map(|question| question.solve(&control)) {
            self.learn(solution);
        }
    }
}
