//! The totals of a batch.

use std::collections::{BTreeMap, BTreeSet};

use super::row::Row;
use crate::check::{Fault, Reason, Report, Verdict};
use crate::error::wording::excerpt;

/// How many rows of a batch had each outcome.
///
/// ```
/// # use hanoi_core::*;
/// let rows = "disks,answer\n1,A->C\n1,A->B\n2,A->B";
/// let checker = Checker::new(PuzzleOptions::new());
/// let summary = checker.check_batch(rows.as_bytes(), &mut Vec::new(), BatchFormat::Json, &Control::new())?;
/// assert_eq!(summary.disks().collect::<Vec<_>>(), [1, 2]);
/// assert_eq!((summary.rows(None), summary.rows(Some(1)), summary.optimal(Some(1))), (3, 2, 1));
/// assert_eq!(summary.with_verdict(None, Verdict::Unfinished), 1);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct BatchSummary(BTreeMap<Outcome, u64>);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Outcome {
    group: Vec<Option<String>>,
    /// An invalid row has none.
    disks: Option<usize>,
    verdict: Verdict,
    optimal: Option<bool>,
    is_cut_off: bool,
    is_empty: bool,
}

impl Outcome {
    /// An invalid row has no report.
    pub(super) fn of(report: Option<&Report>, row: &Row, grouping: &[String]) -> Self {
        let value = |column: &String| match (column.as_str(), report) {
            ("disks", Some(report)) => Some(report.puzzle().disks().to_string()),
            ("pegs", Some(report)) => Some(report.puzzle().pegs().to_string()),
            ("rules", Some(report)) => Some(report.puzzle().rules().to_string()),
            _ => match row.cell(column) {
                None if column == "diagnosis" => report
                    .map(|report| report.diagnosis().map_or("none".into(), |bug| bug.to_string())),
                cell => cell.map(|text| excerpt(&text, usize::MAX)),
            },
        };
        Self {
            group: grouping.iter().map(value).collect(),
            disks: report.map(|report| report.puzzle().disks()),
            verdict: report.map_or(Verdict::Invalid, Report::verdict),
            optimal: report.map_or(Some(false), Report::optimal),
            is_empty: report.and_then(Report::error).is_some_and(Fault::is_empty_answer),
            is_cut_off: report
                .and_then(Report::error)
                .is_some_and(|fault| fault.kind() == Reason::CutOff),
        }
    }
}

impl BatchSummary {
    /// The numbers of disks that occur, in order.
    pub fn disks(&self) -> impl Iterator<Item = usize> + use<> {
        self.0.keys().filter_map(|outcome| outcome.disks).collect::<BTreeSet<_>>().into_iter()
    }

    /// A summary for each set of values in the columns of [`Checker::group_by`](crate::Checker::group_by).
    /// The values are safe to print, and `None` where a row has none.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let rows = "model,answer\nx,A->C\ny,A->B\nx,A->C";
    /// let checker = Checker::new(&Puzzle::classic(1)?).group_by(["model"]);
    /// let summary = checker.check_batch(rows.as_bytes(), &mut Vec::new(), BatchFormat::Json, &Control::new())?;
    /// let (values, of_x) = &summary.groups()[0];
    /// assert_eq!((values[0].as_deref(), of_x.optimal(None)), (Some("x"), 2));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn groups(&self) -> Vec<(Vec<Option<String>>, Self)> {
        let mut groups: BTreeMap<_, Self> = BTreeMap::new();
        for (outcome, &rows) in &self.0 {
            groups.entry(outcome.group.clone()).or_default().0.insert(outcome.clone(), rows);
        }
        groups.into_iter().collect()
    }

    /// The rows with this many disks. Here and below, `None` stands for any row.
    pub fn rows(&self, disks: Option<usize>) -> u64 {
        self.count(disks, |_| true)
    }

    /// Those of them with this verdict.
    pub fn with_verdict(&self, disks: Option<usize>, verdict: Verdict) -> u64 {
        self.count(disks, |outcome| outcome.verdict == verdict)
    }

    /// Those of them that are optimal solutions.
    pub fn optimal(&self, disks: Option<usize>) -> u64 {
        self.count(disks, |outcome| outcome.optimal == Some(true))
    }

    /// Those of them that are solutions, where the fewest moves are beyond the search budget.
    pub(super) fn unknown(&self, disks: Option<usize>) -> u64 {
        self.count(disks, |outcome| outcome.optimal.is_none())
    }

    /// Those of them whose answer is empty. Their verdict is `unreadable`.
    pub(super) fn empty(&self, disks: Option<usize>) -> u64 {
        self.count(disks, |outcome| outcome.is_empty)
    }

    /// Those of them that were cut off before any answer. Their verdict is `unreadable`.
    pub(super) fn cut_off(&self, disks: Option<usize>) -> u64 {
        self.count(disks, |outcome| outcome.is_cut_off)
    }

    /// Each count with its name. Those from `wrong-peg` on add up with `solved` to `rows`.
    pub fn counts(&self, disks: Option<usize>) -> [(&'static str, u64); 11] {
        let with = |verdict| self.with_verdict(disks, verdict);
        let (cut_off, empty) = (self.cut_off(disks), self.empty(disks));
        [
            ("rows", self.rows(disks)),
            ("solved", with(Verdict::Solved)),
            ("optimal", self.optimal(disks)),
            ("unknown", self.unknown(disks)),
            ("wrong-peg", with(Verdict::WrongPeg)),
            ("unfinished", with(Verdict::Unfinished)),
            ("illegal", with(Verdict::Illegal)),
            ("unreadable", with(Verdict::Unreadable) - cut_off - empty),
            ("cut-off", cut_off),
            ("empty", empty),
            ("invalid", with(Verdict::Invalid)),
        ]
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
