//! How a game has gone, in words.

use super::Game;
use crate::error::wording::counted;
use crate::puzzle::Count;
use crate::work::{Control, Effort};

impl Game {
    /// Whether it is solved in the fewest moves, with no help, undo, restart or refused move.
    pub fn is_perfect(&self) -> bool {
        let is_shortest = self.minimum() == Some(self.statistics.moves.into());
        self.is_solved() && is_shortest && self.statistics.help_in_words().is_none()
    }

    /// Why the move that [`hint`](Self::hint) gives is best, unless only a search knows.
    pub fn because(&self) -> Option<String> {
        let (best, from_here) =
            (self.guide.as_ref()?.next?, self.puzzle.starting_at(self.position.clone()));
        let solution = from_here.solve(&Control::new().effort(Effort::Instant)).ok()?;
        let because = solution.because().filter(|because| because.explains(best));
        Some(because?.to_text(&self.names))
    }

    /// What to tell a player who has built the tower on another peg than the goal.
    pub fn wrong_peg(&self) -> Option<String> {
        let (tower, goal) = (self.position.tower_peg()?, self.puzzle.goal().tower_peg()?);
        let is_built = self.puzzle.disks() > 1 && self.position != *self.puzzle.start();
        let [at, wanted] = [tower, goal].map(|peg| self.names.label(peg));
        (is_built && tower != goal)
            .then(|| format!("The tower is whole, but on peg {at}. The goal is peg {wanted}."))
    }

    /// The game so far in a sentence or two, beside the optimum.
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
