//! A reply as one number, for training.
//!
//! Solutions and failures have ranges of their own, so any solution beats any failure. Within each
//! range the number depends only on the last legal position and on the count of moves.

use dashu_int::UBig;

use super::report::Report;
use super::verdict::Verdict;
use crate::error::{Advice, Change, Error, OptionName, Result};

const LEAST_FOR_SOLUTION: f64 = 0.5;
const MOST_FOR_FAILURE: f64 = 0.4;

impl Report {
    /// The [reward](super::Checker::reward) of these moves. In a game, each move that was refused or
    /// taken back counts as a wasted one.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if a distance that it needs was beyond the budget.
    pub fn reward(&self) -> Result<f64> {
        let is_solved = self.verdict == Verdict::Solved;
        let tried = self.legal_moves + self.game.map_or(0, |game| game.illegal + game.undos);
        if self.verdict == Verdict::Unreadable
            || !is_solved && self.position == *self.puzzle.start()
        {
            return Ok(0.0);
        } else if self.optimal == Some(true) && tried == self.legal_moves {
            return Ok(1.0);
        }
        let Some((whole, rest)) = self.optimal_moves().zip(self.remaining()) else {
            return Err(Error::limit(
                "the reward is unknown: a distance is beyond the search budget",
            )
            .advising(Advice::new(Change::Raise, OptionName::Budget)));
        };
        if is_solved {
            let efficiency = share(&whole.0, &tried.into());
            return Ok(LEAST_FOR_SOLUTION + (1.0 - LEAST_FOR_SOLUTION) * efficiency);
        }
        let wanted =
            self.next_moves.map_or(whole.0.clone(), |moves| whole.0.clone().min(moves.into()));
        let gain = whole.checked_sub(rest).unwrap_or_default().0.min(wanted.clone());
        let standing = self.legal_moves as f64 / tried as f64;
        Ok(if gain.is_zero() { 0.0 } else { MOST_FOR_FAILURE * share(&gain, &wanted) * standing })
    }
}

fn share(part: &UBig, whole: &UBig) -> f64 {
    part.to_f64().value() / whole.to_f64().value()
}
