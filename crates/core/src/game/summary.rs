//! How a game has gone, in words.

use super::Game;
use crate::check::Statistics;
use crate::error::wording::counted;
use crate::puzzle::Count;

impl Game {
    /// The game so far in a sentence or two, beside the optimum.
    ///
    /// ```
    /// # use hanoi_core::*; let mut game = Game::new(&Puzzle::classic(1).unwrap());
    /// game.play(Peg::A, Peg::C).unwrap();
    /// assert_eq!(game.summary(), "Solved in 1 move: a perfect game.");
    /// ```
    pub fn summary(&self) -> String {
        let Statistics { moves, auto_moves, hints, undos, restarts, illegal } = self.statistics;
        let help =
            [(hints, "hint"), (undos, "undo"), (restarts, "restart"), (illegal, "illegal move")];
        let help = help
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, noun)| counted(count, noun));
        let help: Vec<String> = (auto_moves > 0)
            .then(|| format!("{} made for you", counted(auto_moves, "move")))
            .into_iter()
            .chain(help)
            .collect();
        let presumed = if self.is_minimum_presumed() { "presumed " } else { "" };
        let made = counted(moves, "move");
        let outcome = match self
            .minimum()
            .and_then(|minimum| Some((Count::from(moves).checked_sub(&minimum)?, minimum)))
        {
            _ if !self.is_solved() => format!("Not solved after {made}."),
            Some((extra, _)) if extra.0.is_zero() && help.is_empty() => {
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
        if help.is_empty() { outcome } else { format!("{outcome} With {}.", help.join(", ")) }
    }
}
