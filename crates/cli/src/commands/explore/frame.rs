//! What comes before and after the solutions, as text and as JSON.

use std::collections::BTreeMap;

use hanoi_core::{Branch, Control, Count, Puzzle, Seek, Tally, Walk};
use serde::Serialize;

use super::Explore;
use crate::chart::BarChart;
use crate::flags;
use crate::output::json_members;

/// The members before `solutions`.
#[derive(Serialize)]
struct JsonOpening {
    number_of_disks: usize,
    branch_mode: Branch,
    seek_mode: Seek,
}

/// Those after it.
#[derive(Serialize)]
struct JsonEnding {
    walk: Walk,
    solution_count: Count,
    states_evaluated: Count,
    by_length: BTreeMap<u64, Count>,
    complete: bool,
    seed: Option<Count>,
}

impl Explore {
    pub(super) fn opening(&self, puzzle: &Puzzle, control: &Control) -> String {
        if self.json {
            self.json_opening(puzzle)
        } else {
            self.text_opening(puzzle, &minimum(puzzle, control))
        }
    }

    pub(super) fn ending(&self, puzzle: &Puzzle, tally: &Tally) -> String {
        if self.json { self.json_ending(puzzle, tally) } else { self.text_ending(tally) }
    }

    fn text_opening(&self, puzzle: &Puzzle, minimum: &str) -> String {
        let with = |label: &str, value: Option<u64>| {
            value.map_or(String::new(), |value| format!(", {label} {value}"))
        };
        format!(
            "Disks: {}\nPegs: {}, {} rules\nStart: {}\nGoal: {}\nSeek: {}{}{}\nBranch: {}{}\nWalk: {}, {}\n\nMinimum moves to solve: {minimum}\n\n",
            puzzle.disks(),
            puzzle.pegs(),
            puzzle.rules(),
            puzzle.start(),
            puzzle.goal(),
            self.seek,
            with("limit", self.limit),
            with("max steps", self.max_steps),
            self.branch,
            with("seed", self.seed),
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

    fn json_ending(&self, puzzle: &Puzzle, tally: &Tally) -> String {
        let ending = JsonEnding {
            walk: self.walk.for_puzzle(puzzle),
            solution_count: tally.solutions().into(),
            states_evaluated: tally.states().into(),
            by_length: lengths(tally).collect(),
            complete: tally.complete(),
            seed: self.seed.map(Count::from),
        };
        format!("],{}}}\n", json_members(&ending))
    }

    fn text_ending(&self, tally: &Tally) -> String {
        let verdict = match (tally.complete(), tally.solutions()) {
            (false, _) => "Interrupted. So far:",
            (_, 0) if self.max_steps.is_none() => {
                "No solution found. These rules need a disk to move twice in a row: try --walk free."
            }
            (_, 0) => "No solution found.",
            _ => "Puzzle solved!",
        };
        let mut text = format!("{verdict}\nStates Evaluated: {}\n", tally.states());
        let extremes = tally.by_length().keys().next().zip(tally.by_length().keys().next_back());
        if let Some((shortest, longest)) =
            extremes.filter(|_| self.options().sought() != Some(1) || self.summary)
        {
            text += &format!(
                "Solutions: {}\nShortest: {shortest}\nLongest: {longest}\n\n",
                tally.solutions()
            );
            text += &BarChart(["Length", "Solutions"], lengths(tally)).to_string();
        }
        text
    }
}

fn minimum(puzzle: &Puzzle, control: &Control) -> String {
    match puzzle.solve(control) {
        Ok(solution) if solution.is_proven() => solution.length().to_string(),
        Ok(solution) => format!("{} (presumed optimal)", solution.length()),
        Err(error) => format!("unknown ({})", error.worded(flags::spell)),
    }
}

fn lengths(tally: &Tally) -> impl Iterator<Item = (u64, Count)> + Clone {
    tally.by_length().iter().map(|(&length, &count)| (length, count.into()))
}
