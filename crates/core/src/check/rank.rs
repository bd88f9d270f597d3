//! The number of a graded list among a walk's solutions.

use super::report::Report;
use super::verdict::Verdict;
use crate::error::wording::counted;
use crate::error::{Error, Result};
use crate::explore::SolutionIndex;
use crate::puzzle::Count;

impl SolutionIndex {
    /// How many moves a [`Checker`](crate::Checker) should keep for [`rank_report`](Self::rank_report).
    pub const MAX_MOVES_TO_RANK: usize = 1 << 25;

    /// The [`rank`](Self::rank) of a list that a [`Checker`](crate::Checker) has read, keeping all of its moves.
    ///
    /// # Errors
    ///
    /// As for [`rank`](Self::rank), and [`Invalid`](crate::ErrorKind::Invalid) if the list could
    /// not be read.
    pub fn rank_report(&self, report: &Report) -> Result<Count> {
        if report.verdict() == Verdict::Unreadable {
            return Err(Error::invalid(report.headline()));
        }
        if report.read_as().lists_found() > 1 {
            let lists = report.read_as().lists_found();
            return Err(Error::invalid(format!(
                "this holds {lists} lists of moves, and a rank is that of one"
            )));
        }
        if report.legal_moves() > report.played().len() as u64 {
            let most = counted(report.played().len(), "move");
            return Err(Error::limit(format!("a list to rank has at most {most}")));
        }
        self.rank_before(report.played(), report.error().map(|fault| fault.message()))
    }
}
