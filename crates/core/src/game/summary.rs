//! How a game has gone, in words.

use super::Game;
use crate::error::wording::counted;
use crate::puzzle::Count;

impl Game {
    /// Whether it is solved in the fewest moves, with no help, undo, restart or refused move.
    ///
    /// ```
    /// # use hanoi_core::*; let mut game = Game::new(&Puzzle::classic(1).unwrap());
    /// game.hint();
    /// game.play(Peg::A, Peg::C).unwrap();
    /// assert!(game.is_solved() && !game.is_perfect());
    /// ```
    pub fn is_perfect(&self) -> bool {
        let is_shortest = self.minimum() == Some(self.statistics.moves.into());
        self.is_solved() && is_shortest && self.statistics.help_in_words().is_none()
    }

    /// The game so far in a sentence or two, beside the optimum.
    ///
    /// ```
    /// # use hanoi_core::*; let mut game = Game::new(&Puzzle::classic(1).unwrap());
    /// game.play(Peg::A, Peg::C).unwrap();
    /// assert_eq!(game.summary(), "Solved in 1 move: a perfect game.");
    /// ```
    pub fn summary(&self) -> String {
        let (moves, help) = (self.statistics.moves, self.statistics.help_in_words());
        let presumed = if self.is_minimum_presumed() { "presumed " } else { "" };
        let made = counted(moves, "move");
        let outcome = match self
            .minimum()
            .and_then(|minimum| Some((Count::from(moves).checked_sub(&minimum)?, minimum)))
        {
            _ if !self.is_solved() => format!("Not solved after {made}."),
            _ if self.is_perfect() => {
                format!("Solved in {made}: a perfect game.")
            }
            Some((extra, _)) if extra.0.is_zero() => {
                format!("Solved in {made}, the {presumed}minimum.")
            }
            Some((extra, minimum)) => {
                format!("Solved in {made}, {extra} more than the {presumed}minimum of {minimum}.")
            }
            None => format!("Solved in {made}; the minimum is unknown."),
        };
        outcome + &help.map_or(String::new(), |help| format!(" With {help}."))
    }
}
