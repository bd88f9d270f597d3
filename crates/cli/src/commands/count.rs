//! `hanoi count`

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use hanoi_core::{Control, Count as Number, Explorer, Puzzle, PuzzleOptions, Walk};
use serde::Serialize;

use super::explore::WalkOption;
use crate::args::{PuzzleArgs, Resources, With};
use crate::chart::BarChart;
use crate::output::{self, json_line};
use crate::{Outcome, progress};

/// Count a puzzle's solutions, or only the shortest ones
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks, or the start. A range such as 1..8 gives a line for each size [default: 4]")))]
#[command(after_help = "\
A solution repeats no position. Under the classic rules it also moves no disk twice in a row, and takes a winning move at once; --walk free drops those two conditions.

Three classic pegs are counted without walking: up to 17 disks, or 9 with --by-length. Other puzzles are walked.

Examples:
  hanoi count 6
  hanoi count 4 --by-length
  hanoi count 11 --pegs 4 --optimal
  hanoi count --start 14-x-23 --json")]
pub struct Count {
    /// Count only the shortest solutions; beyond three pegs by exact search
    #[arg(long, conflicts_with_all = ["by_length", "walk", "max_states"])]
    optimal: bool,
    /// Count the solutions of each length
    #[arg(long)]
    by_length: bool,
    #[command(flatten)]
    walk: WalkOption,
    /// Give up a walk after this many states [default: about a minute's worth]
    #[arg(long, value_name = "STATES")]
    max_states: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Serialize)]
struct Counted {
    count: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    walk: Option<Walk>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by_length: Option<BTreeMap<u64, Number>>,
}

impl Count {
    pub fn run(self) -> Result<Outcome> {
        self.puzzle.refuse_idle_names()?;
        if let Some(puzzles) = self.puzzle.sequence()? {
            return self.sequence(puzzles);
        }
        let puzzle = self.resources.build(&self.puzzle.options()?.default_disks(4))?;
        if self.puzzle.has_any_goal() {
            output::remark(format_args!(
                "note: this counts the ways to one nearest tower, {}",
                puzzle.goal()
            ));
        }
        let counted = self.count(&puzzle)?;
        let count = &counted.count;
        let text = match &counted.by_length {
            _ if self.json => json_line(&counted),
            Some(counts) => format!(
                "{count}\n\n{}",
                BarChart(
                    ["Length", "Solutions"],
                    counts.iter().map(|(&length, count)| (length, count.clone()))
                )
            ),
            None => format!("{count}\n"),
        };
        let outcome = super::show(text)?;
        if !self.optimal && !self.json {
            self.walk.remark_on_default(&puzzle);
        }
        Ok(if *count == Number::default() { Outcome::Negative } else { outcome })
    }

    fn sequence(&self, puzzles: Vec<(usize, PuzzleOptions)>) -> Result<Outcome> {
        ensure!(self.json || !self.by_length, "--by-length takes one size, unless you add --json");
        for (index, (disks, options)) in puzzles.into_iter().enumerate() {
            let puzzle = self.resources.build(&options)?;
            if index == 0 && !self.optimal && !self.json {
                self.walk.remark_on_default(&puzzle);
            }
            let counted = self.count(&puzzle)?;
            super::show_term(disks, &counted.count, self.json.then_some(&counted))?;
        }
        Ok(Outcome::Done)
    }

    fn count(&self, puzzle: &Puzzle) -> Result<Counted> {
        let walk = self.walk.for_puzzle(puzzle);
        let explorer = Explorer::new(puzzle).walk(walk);
        let control = self.resources.control().with(self.max_states, Control::budget);
        // Ctrl-C simply ends a count, whose multiplications cannot be cancelled.
        let (count, by_length) = if self.by_length {
            let by_length =
                progress::show(control, true, |control| explorer.count_by_length(control))?;
            (by_length.values().fold(Number::default(), |sum, count| &sum + count), Some(by_length))
        } else if self.optimal {
            (progress::watch(control, |control| puzzle.count_optimal(control))?, None)
        } else {
            (progress::show(control, true, |control| explorer.count(control))?, None)
        };
        Ok(Counted { count, walk: (!self.optimal).then_some(walk), by_length })
    }
}
