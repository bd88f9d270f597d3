//! `hanoi distance`

use anyhow::Result;
use hanoi_core::PuzzleOptions;

use crate::args::{PuzzleArgs, Resources};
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
#[command(mut_arg("bare", |arg| arg.help("The number of disks, or the start. A range such as 1..20 gives a line for each size: the size, and its distance")))]
pub struct Distance {
    /// Show it by exhaustive search, relying on no formula. Memory is the limit for a tower, which has at most 31 disks on four pegs, 28 on five, 25 on six, 22 on seven or eight, and 19 on nine
    #[arg(long)]
    prove: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: Resources,
}

impl Distance {
    pub fn run(self) -> Result<Outcome> {
        self.puzzle.refuse_idle_names()?;
        if let Some(puzzles) = self.puzzle.sequence()? {
            return self.sequence(puzzles);
        }
        let distance = self.measure(&self.puzzle.options()?)?;
        if self.json {
            return super::show(json_line(&distance));
        }
        super::remark_if_unproven(distance.is_proven());
        super::show(format_args!("{}\n", distance.moves()))
    }

    fn sequence(&self, puzzles: Vec<(usize, PuzzleOptions)>) -> Result<Outcome> {
        let mut is_proven = true;
        for (disks, options) in puzzles {
            let distance = self.measure(&options)?;
            if !self.json && is_proven && !distance.is_proven() {
                is_proven = false;
                output::remark(format_args!(
                    "note: from {disks} disks on, these are presumed optimal, and not proven"
                ));
            }
            super::show_term(disks, distance.moves(), self.json.then_some(&distance))?;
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
