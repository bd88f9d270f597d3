//! What comes before and after the solutions, as text and as JSON.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use hanoi_core::{Branch, Control, Count, Lengths, Puzzle, Seek, Tally, Walk};
use serde::Serialize;

use super::Explore;
use super::numbers::Numbers;
use crate::chart::BarChart;
use crate::flags;
use crate::output::json_members;

/// What a run has found. The default is that of one that was interrupted at once.
#[derive(Default)]
pub struct Totals {
    pub by_length: BTreeMap<Count, Count>,
    pub states: u64,
    pub is_complete: bool,
    /// Those of the solutions that JSON has listed.
    pub numbers: Numbers,
}

impl Totals {
    pub fn solutions(&self) -> Count {
        self.by_length.values().fold(Count::default(), |sum, count| &sum + count)
    }
}

impl From<&Tally> for Totals {
    fn from(tally: &Tally) -> Self {
        let by_length = tally.by_length().iter();
        Self {
            by_length: by_length.map(|(&length, &count)| (length.into(), count.into())).collect(),
            states: tally.states(),
            is_complete: tally.complete(),
            numbers: Numbers::default(),
        }
    }
}

/// The members before `solutions`.
#[derive(Serialize)]
struct JsonOpening {
    number_of_disks: usize,
    branch_mode: Branch,
    seek_mode: Seek,
}

/// Those after it, but for `numbers`, which can be too many to hold as text.
#[derive(Serialize)]
struct JsonEnding<'a> {
    walk: Walk,
    solution_count: Count,
    states_evaluated: Count,
    by_length: &'a BTreeMap<Count, Count>,
    complete: bool,
    seed: Option<Count>,
}

impl Explore {
    /// `minimum` is the length of a shortest solution, if that is at hand.
    pub(super) fn opening(
        &self,
        puzzle: &Puzzle,
        minimum: Option<&Count>,
        control: &Control,
    ) -> String {
        if self.format.is_some() {
            String::new()
        } else if self.json {
            self.json_opening(puzzle)
        } else {
            let minimum = minimum.map_or_else(|| find_minimum(puzzle, control), Count::to_string);
            self.text_opening(puzzle, &minimum)
        }
    }

    fn text_opening(&self, puzzle: &Puzzle, minimum: &str) -> String {
        let seek = self.sample.map_or(self.seek.to_string(), |size| format!("a sample of {size}"));
        let lengths = match self.lengths() {
            Lengths::Longest => ", the longest".into(),
            Lengths::Shortest => ", the shortest".into(),
            _ => labelled("length", self.length),
        };
        format!(
            "Disks: {}\nPegs: {}, {} rules\nStart: {}\nGoal: {}\nSeek: {seek}{lengths}{}{}{}\nBranch: {}{}\nWalk: {}, {}\n\nMinimum moves to solve: {minimum}\n\n",
            puzzle.disks(),
            puzzle.pegs(),
            puzzle.rules(),
            puzzle.start(),
            puzzle.goal(),
            labelled("skip", self.skipped.as_ref().map(Count::brief)),
            labelled("limit", self.limit),
            labelled("max steps", self.max_steps),
            self.branch,
            labelled("seed", self.seed),
            self.walk.for_puzzle(puzzle),
            if self.no_prune { "not pruned" } else { "pruned" },
        )
    }

    fn json_opening(&self, puzzle: &Puzzle) -> String {
        let opening = JsonOpening {
            number_of_disks: puzzle.disks(),
            branch_mode: self.branch,
            seek_mode: self.seek,
        };
        format!("{{{},\"solutions\":[", json_members(&opening))
    }
}

pub struct Ending<'a>(pub &'a Explore, pub &'a Puzzle, pub &'a Totals);

impl Display for Ending<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(explore, puzzle, totals) = self;
        if explore.json {
            let ending = JsonEnding {
                walk: explore.walk.for_puzzle(puzzle),
                solution_count: totals.solutions(),
                states_evaluated: totals.states.into(),
                by_length: &totals.by_length,
                complete: totals.is_complete,
                seed: explore.seed.map(Count::from),
            };
            return writeln!(f, "],{},\"numbers\":[{}]}}", json_members(&ending), totals.numbers);
        }
        writeln!(f, "{}", explore.verdict(totals))?;
        let explorer = explore.explorer(puzzle).map_err(|_| fmt::Error)?;
        if totals.states > 0 || !explorer.is_selective() {
            writeln!(f, "States Evaluated: {}", totals.states)?;
        }
        let lengths = || totals.by_length.keys();
        let extremes = lengths().next().zip(lengths().next_back());
        if let Some((shortest, longest)) =
            extremes.filter(|_| explorer.sought() != Some(1) || explore.summary)
        {
            let solutions = totals.solutions();
            writeln!(f, "Solutions: {solutions}\nShortest: {shortest}\nLongest: {longest}\n")?;
            let rows = totals.by_length.iter().map(|(length, count)| (length, count.clone()));
            BarChart(["Length", "Solutions"], rows).fmt(f)?;
        }
        Ok(())
    }
}

impl Explore {
    pub(super) fn verdict(&self, totals: &Totals) -> &'static str {
        let is_unbounded = self.max_steps.is_none() && self.length.is_none();
        match (totals.is_complete, totals.by_length.is_empty()) {
            (false, _) => "Interrupted. So far:",
            (_, true) if is_unbounded => {
                "No solution found. These rules need a disk to move twice in a row: try --walk free."
            }
            (_, true) => "No solution found.",
            _ => "Puzzle solved!",
        }
    }
}

fn labelled(label: &str, value: Option<impl Display>) -> String {
    value.map_or(String::new(), |value| format!(", {label} {value}"))
}

fn find_minimum(puzzle: &Puzzle, control: &Control) -> String {
    match puzzle.solve(control) {
        Ok(solution) if solution.is_proven() => solution.length().to_string(),
        Ok(solution) => format!("{} (presumed optimal)", solution.length()),
        Err(error) => format!("unknown ({})", error.worded(flags::spell)),
    }
}
