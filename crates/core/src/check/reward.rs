//! A reply as one number, for training.
//!
//! Solutions and failures have ranges of their own, so any solution beats any failure. Within each
//! range the number depends only on the last legal position and on the count of moves.

use dashu_int::UBig;

use super::{Checker, Report, Verdict};
use crate::error::{Advice, Change, Error, ErrorKind, OptionName, Result};
use crate::work::Control;

const LEAST_FOR_SOLUTION: f64 = 0.5;
const MOST_FOR_FAILURE: f64 = 0.4;

impl Checker {
    /// Whether the [reward](Self::reward) of prose is 0 unless its answer is in an `<answer>` element, as
    /// it is by default. Otherwise a reply that was cut off while thinking is paid for its draft.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let reward = |checker: Checker| checker.reward(b"Let me think.\nA->C\nOr is it", &Control::new());
    /// let checker = Checker::new(&Puzzle::classic(1)?);
    /// assert_eq!((reward(checker.clone())?, reward(checker.require_tags(false))?), (0.0, 1.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn require_tags(self, requires_tags: bool) -> Self {
        Self { requires_tags, ..self }
    }

    /// A number from 0 to 1 for a reply. Illegal moves are never passed over here, and the answer is the
    /// one that [`check`](Self::check) grades: a reply cannot offer two lists and be given the better.
    ///
    /// | Reply | Reward |
    /// |---|---|
    /// | A solution | 0.5 + 0.5 × fewest moves ÷ its moves: exactly 1 if it is optimal |
    /// | A failure | 0.4 × the share of the distance that its last legal position has covered |
    /// | Unreadable, such as `to B or C` | 0 |
    /// | Prose with no `<answer>` element | 0, but see [`require_tags`](Self::require_tags) |
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let checker = Checker::new(&Puzzle::classic(1)?);
    /// let reward = |reply: &str| checker.reward(reply.as_bytes(), &Control::new());
    /// assert_eq!([reward("A->C")?, reward("A->B, B->C")?, reward("No idea")?], [1.0, 0.75, 0.0]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Limit`](ErrorKind::Limit) if a distance that it needs is beyond the budget of `control`.
    /// Also if the puzzle is not valid, or the work is cancelled.
    pub fn reward(&self, reply: &[u8], control: &Control) -> Result<f64> {
        let checker = Self { keeps_going: false, is_for_reward: true, ..self.clone() };
        match checker.check(reply, control) {
            // A game log is not what a model was asked for.
            Ok(report) if report.game.is_some() => self.options.candidates().map(|_| 0.0),
            Ok(report) if self.requires_tags && report.read_as.is_loose_in_prose => Ok(0.0),
            Ok(report) => reward_of(&report),
            // A model may write anything, such as half a chat. Only a bad puzzle is the caller's fault.
            Err(error) if error.kind() != ErrorKind::Cancelled => {
                self.options.candidates().map(|_| 0.0)
            }
            Err(error) => Err(error),
        }
    }
}

fn reward_of(report: &Report) -> Result<f64> {
    let has_gone_nowhere =
        report.verdict != Verdict::Solved && report.position == *report.puzzle.start();
    if report.verdict == Verdict::Unreadable || has_gone_nowhere {
        return Ok(0.0);
    }
    if report.optimal == Some(true) {
        return Ok(1.0);
    }
    let Some((whole, rest)) = report.optimal_moves().zip(report.remaining()) else {
        return Err(Error::limit("the reward is unknown: a distance is beyond the search budget")
            .advising(Advice::new(Change::Raise, OptionName::Budget)));
    };
    Ok(match whole.checked_sub(rest) {
        _ if report.verdict == Verdict::Solved => {
            let efficiency = share(&whole.0, &report.legal_moves.into());
            LEAST_FOR_SOLUTION + (1.0 - LEAST_FOR_SOLUTION) * efficiency
        }
        Some(gain) if !gain.0.is_zero() => MOST_FOR_FAILURE * share(&gain.0, &whole.0),
        _ => 0.0,
    })
}

fn share(part: &UBig, whole: &UBig) -> f64 {
    part.to_f64().value() / whole.to_f64().value()
}
