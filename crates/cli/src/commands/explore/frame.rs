//! What comes before and after the solutions, as text and as JSON.

use hanoi_core::{Control, Count, Puzzle, Tally};

use super::{Explore, Seek};
use crate::chart::{BarChart, by_length_json};
use crate::output::{json_members, json_or_null};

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

    fn seek_name(&self) -> &'static str {
        if self.seek == Seek::Lazy { "lazy" } else { "exhaustive" }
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
            self.seek_name(),
            with("limit", self.limit),
            with("max steps", self.max_steps),
            self.branch,
            with("seed", self.seed),
            self.walk.for_puzzle(puzzle),
            if self.no_prune { "not pruned" } else { "pruned" },
        )
    }

    fn json_opening(&self, puzzle: &Puzzle) -> String {
        let (disks, branch, seek) = (puzzle.disks(), self.branch, self.seek_name());
        format!(
            r#"{{"number_of_disks":{disks},"branch_mode":"{branch}","seek_mode":"{seek}","solutions":["#
        )
    }

    fn json_ending(&self, puzzle: &Puzzle, tally: &Tally) -> String {
        let number = |number: u64| Count::from(number).to_json();
        let rest = json_members([
            ("walk", format!("\"{}\"", self.walk.for_puzzle(puzzle))),
            ("solution_count", number(tally.solutions())),
            ("states_evaluated", number(tally.states())),
            ("by_length", by_length_json(lengths(tally))),
            ("complete", tally.complete().to_string()),
            ("seed", json_or_null(self.seed, number)),
        ]);
        format!("],{rest}}}\n")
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
            extremes.filter(|_| self.sought() != Some(1) || self.summary)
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
        Err(error) => format!("unknown ({error})"),
    }
}

fn lengths(tally: &Tally) -> impl Iterator<Item = (u64, Count)> + Clone {
    tally.by_length().iter().map(|(&length, &count)| (length, count.into()))
}
