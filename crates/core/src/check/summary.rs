//! The totals of a batch.

use std::collections::{BTreeMap, BTreeSet};

use super::report::{Report, Verdict};

/// How many rows of a batch had each outcome.
///
/// ```
/// assert_eq!(hanoi_core::BatchSummary::default().rows(None), 0);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct BatchSummary(BTreeMap<Outcome, u64>);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Outcome {
    /// An invalid row has none.
    disks: Option<usize>,
    verdict: Verdict,
    is_optimal: bool,
}

impl Outcome {
    /// An invalid row has no report.
    pub(super) fn of(report: Option<&Report>) -> Self {
        Self {
            disks: report.map(|report| report.puzzle.disks()),
            verdict: report.map_or(Verdict::Invalid, Report::verdict),
            is_optimal: report.and_then(Report::optimal) == Some(true),
        }
    }
}

impl BatchSummary {
    /// The numbers of disks that occur, in order.
    ///
    /// ```
    /// assert_eq!(hanoi_core::BatchSummary::default().disks().next(), None);
    /// ```
    pub fn disks(&self) -> impl Iterator<Item = usize> + use<> {
        self.0.keys().filter_map(|outcome| outcome.disks).collect::<BTreeSet<_>>().into_iter()
    }

    /// The rows with this many disks. Here and below, `None` stands for any row.
    ///
    /// ```
    /// assert_eq!(hanoi_core::BatchSummary::default().rows(Some(3)), 0);
    /// ```
    pub fn rows(&self, disks: Option<usize>) -> u64 {
        self.count(disks, |_| true)
    }

    /// Those of them with this verdict.
    ///
    /// ```
    /// assert_eq!(hanoi_core::BatchSummary::default().with_verdict(None, hanoi_core::Verdict::Invalid), 0);
    /// ```
    pub fn with_verdict(&self, disks: Option<usize>, verdict: Verdict) -> u64 {
        self.count(disks, |outcome| outcome.verdict == verdict)
    }

    /// Those of them that are optimal solutions.
    ///
    /// ```
    /// assert_eq!(hanoi_core::BatchSummary::default().optimal(None), 0);
    /// ```
    pub fn optimal(&self, disks: Option<usize>) -> u64 {
        self.count(disks, |outcome| outcome.is_optimal)
    }

    pub(super) fn add(&mut self, outcome: Outcome) {
        *self.0.entry(outcome).or_default() += 1;
    }

    fn count(&self, disks: Option<usize>, counts: impl Fn(&Outcome) -> bool) -> u64 {
        let matches =
            |outcome: &Outcome| (disks.is_none() || outcome.disks == disks) && counts(outcome);
        self.0.iter().filter(|(outcome, _)| matches(outcome)).map(|(_, rows)| rows).sum()
    }
}
