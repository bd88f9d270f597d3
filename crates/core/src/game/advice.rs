//! How a game comes to know the way to its goal.

use super::Game;
use super::guide::Guide;
use crate::control::Control;
use crate::puzzle::Puzzle;
use crate::solve::Solution;

/// Positions that the game searches by itself after a move: a few milliseconds at most.
const INSTANT_ON_FOUR_PEGS: u64 = 300_000;
const INSTANT_ON_MORE_PEGS: u64 = 10_000;

impl Game {
    /// The puzzle from here, while the game does not know the way.
    ///
    /// ```
    /// # use hanoi_core::*; let game = Game::new(&Puzzle::classic(3).unwrap());
    /// assert_eq!(game.question(), None);
    /// ```
    pub fn question(&self) -> Option<Puzzle> {
        self.guide.is_none().then(|| self.puzzle.starting_at(self.position.clone()))
    }

    /// Takes a shortest solution from here or from the start. One that has come too late is ignored.
    /// For one made by [`Solution::from_moves`], the caller vouches that it is shortest.
    ///
    /// ```
    /// # use hanoi_core::*; let mut game = Game::new(&Puzzle::classic(3).unwrap());
    /// if let Some(question) = game.question() {
    ///     game.learn(question.solve(&Control::new()).unwrap());
    /// }
    /// ```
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
        let budget =
            if self.puzzle.pegs() <= 4 { INSTANT_ON_FOUR_PEGS } else { INSTANT_ON_MORE_PEGS };
        if let Some(Ok(solution)) = self
            .question()
            .map(|question| question.solve(&Control::new().budget(budget).threads(1)))
        {
            self.learn(solution);
        }
    }
}
