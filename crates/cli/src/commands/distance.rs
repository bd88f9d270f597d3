//! `hanoi distance`

use anyhow::{Context, Result, anyhow};
use hanoi_core::PuzzleOptions;
use serde::Serialize;

use crate::args::{Board, Goal, Resources, Start, disk_count, numbers};
use crate::output::{self, json_line};
use crate::{Outcome, progress};

/// Print the least number of moves
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  hanoi distance 64
  hanoi distance 1..20 --pegs 4
  hanoi distance 16 --pegs 5 --prove
  hanoi distance --start ABB --goal BAA
  hanoi distance --start @position.txt --json")]
pub struct Distance {
    /// The number of disks, up to 1,000,000. A range such as 1..20 gives a line for each size: the size, and its distance
    #[arg(value_name = "N", conflicts_with = "disks", allow_negative_numbers = true)]
    bare: Option<String>,
    /// The same as an option
    #[arg(
        short = 'n',
        long,
        value_name = "N",
        allow_negative_numbers = true,
        help_heading = "Puzzle"
    )]
    disks: Option<String>,
    /// Show it by exhaustive search, relying on no formula. A tower has at most 33 disks on four pegs, 22 on five to eight, and 17 on nine
    #[arg(long)]
    prove: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    goal: Goal,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Serialize)]
struct Term {
    disks: usize,
    #[serde(flatten)]
    distance: hanoi_core::Distance,
}

impl Distance {
    pub fn run(self) -> Result<Outcome> {
        let (start, goal) = (self.start.start.as_deref(), self.goal.goal.as_deref());
        self.board.refuse_idle_names(start.or(goal).is_some())?;
        let size = self.bare.as_deref().or(self.disks.as_deref());
        if size.is_some_and(|size| size.contains("..")) {
            let sizes = numbers(size).context("the sizes")?;
            return self.sequence(sizes, self.board.options(None, start, goal)?);
        }
        let disks = size.map(disk_count).transpose().map_err(|why| anyhow!(why))?;
        let distance = self.measure(&self.board.options(disks, start, goal)?)?;
        if self.json {
            return super::show(json_line(&distance));
        }
        super::remark_if_unproven(distance.is_proven());
        super::show(format_args!("{}\n", distance.moves()))
    }

    /// In the form of the OEIS's b-files, each term as soon as it is found.
    fn sequence(&self, sizes: Vec<u64>, options: PuzzleOptions) -> Result<Outcome> {
        let mut is_proven = true;
        for disks in sizes.into_iter().map(|disks| disks.try_into().unwrap_or(usize::MAX)) {
            let distance = self.measure(&options.clone().disks(disks))?;
            if self.json {
                output::print(json_line(&Term { disks, distance }))?;
                continue;
            }
            if is_proven && !distance.is_proven() {
                is_proven = false;
                output::remark(format_args!(
                    "note: from {disks} disks on, these are presumed optimal, and not proven"
                ));
            }
            output::print(format_args!("{disks} {}\n", distance.moves()))?;
        }
        Ok(Outcome::Done)
    }

    fn measure(&self, options: &PuzzleOptions) -> Result<hanoi_core::Distance> {
        let puzzle = self.resources.build(options)?;
        Ok(progress::watch(self.resources.control(), |control| {
            if self.prove { puzzle.prove(control) } else { puzzle.distance(control) }
        })?)
    }
}
