//! The totals of a batch.

use std::collections::{BTreeMap, BTreeSet};

use super::row::Row;
use crate::check::{Fault, Report, Verdict};
use crate::error::wording::excerpt;

/// How many rows of a batch had each outcome.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct BatchSummary {
    outcomes: BTreeMap<Outcome, RowsByPuzzle>,
    /// Those that the rows are grouped by.
    pub(super) columns: Vec<String>,
}

/// By a hash of the puzzle.
type RowsByPuzzle = BTreeMap<u64, u64>;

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
            is_cut_off: report.is_some_and(|report| report.read_as().cut_off()),
        }
    }
}

impl BatchSummary {
    /// The numbers of disks that occur, in order.
    pub fn disks(&self) -> impl Iterator<Item = usize> + use<> {
        self.outcomes
            .keys()
            .filter_map(|outcome| outcome.disks)
            .collect::<BTreeSet<_>>()
            .into_iter()
    }

    /// A summary for each set of values in the columns of [`Batch::group_by`](crate::Batch::group_by).
    /// The values are safe to print, and `None` where a row has none.
    pub fn groups(&self) -> Vec<(Vec<Option<String>>, Self)> {
        let mut groups: BTreeMap<_, Self> = BTreeMap::new();
        for (outcome, rows) in &self.outcomes {
            groups
                .entry(outcome.group.clone())
                .or_default()
                .outcomes
                .insert(outcome.clone(), rows.clone());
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

    /// Each count with its name. Those from `wrong-peg` on add up with `solved` to `rows`: an
    /// unsolved reply that was [cut off](crate::ReadAs::cut_off) counts only as that.
    #[doc(hidden)]
    pub fn counts(&self, disks: Option<usize>) -> [(&'static str, u64); 11] {
        let with = |verdict| self.count(disks, |it| it.verdict == verdict && !it.is_cut_off);
        let empty = self.count(disks, |outcome| outcome.is_empty);
        [
            ("rows", self.rows(disks)),
            ("solved", with(Verdict::Solved)),
            ("optimal", self.optimal(disks)),
            ("unknown", self.count(disks, |outcome| outcome.optimal.is_none())),
            ("wrong-peg", with(Verdict::WrongPeg)),
            ("unfinished", with(Verdict::Unfinished)),
            ("illegal", with(Verdict::Illegal)),
            ("unreadable", with(Verdict::Unreadable) - empty),
            ("cut-off", self.count(disks, |outcome| outcome.is_cut_off)),
            ("empty", empty),
            ("invalid", with(Verdict::Invalid)),
        ]
    }

    /// For each puzzle, how many of its valid rows are solved, and how many there are.
    pub(super) fn by_puzzle(&self, with_cut_off: bool) -> Vec<[f64; 2]> {
        let mut puzzles: BTreeMap<u64, [f64; 2]> = BTreeMap::new();
        let counts =
            |it: &Outcome| it.verdict != Verdict::Invalid && (with_cut_off || !it.is_cut_off);
        for (outcome, rows) in self.outcomes.iter().filter(|(outcome, _)| counts(outcome)) {
            for (&puzzle, &rows) in rows {
                let [solved, all] = puzzles.entry(puzzle).or_default();
                *solved += if outcome.verdict == Verdict::Solved { rows as f64 } else { 0.0 };
                *all += rows as f64;
            }
        }
        puzzles.into_values().collect()
    }

    pub(super) fn add(&mut self, outcome: Outcome, puzzle: u64) {
        *self.outcomes.entry(outcome).or_default().entry(puzzle).or_default() += 1;
    }

    fn count(&self, disks: Option<usize>, counts: impl Fn(&Outcome) -> bool) -> u64 {
        let matches =
            |outcome: &Outcome| (disks.is_none() || outcome.disks == disks) && counts(outcome);
        self.outcomes
            .iter()
            .filter(|(outcome, _)| matches(outcome))
            .flat_map(|(_, rows)| rows.values())
            .sum()
    }
}
