//! How a game has gone, in numbers and in words.

use super::Game;

use crate::count::Count;
use crate::wording::counted;

/// What a player has done. Only `moves` and `auto_moves` go down again, with undo and restart.
///
/// ```
/// # use hanoi_core::*;
/// let statistics = Game::new(&Puzzle::classic(2)?).statistics();
/// assert_eq!(statistics.moves(), 0);
/// assert_eq!(statistics.auto_moves(), 0);
/// assert_eq!(statistics.hints(), 0);
/// assert_eq!(statistics.undos(), 0);
/// assert_eq!(statistics.restarts(), 0);
/// assert_eq!(statistics.illegal(), 0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub struct Statistics {
    pub(crate) moves: u64,
    pub(crate) auto_moves: u64,
    pub(crate) hints: u64,
    pub(crate) undos: u64,
    pub(crate) restarts: u64,
    pub(crate) illegal: u64,
}

impl Statistics {
    /// The moves that stand.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// How many of those were made for the player.
    pub fn auto_moves(&self) -> u64 {
        self.auto_moves
    }

    /// Hints given.
    pub fn hints(&self) -> u64 {
        self.hints
    }

    /// Moves taken back.
    pub fn undos(&self) -> u64 {
        self.undos
    }

    /// Times the game was begun again.
    pub fn restarts(&self) -> u64 {
        self.restarts
    }

    /// Moves that were refused.
    pub fn illegal(&self) -> u64 {
        self.illegal
    }
}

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
