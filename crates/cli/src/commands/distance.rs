//! `hanoi distance`

use anyhow::Result;
use hanoi_core::Count;
use serde::Serialize;

use crate::args::{PuzzleArgs, Resources};
use crate::output::json_line;
use crate::{Outcome, progress};

/// Print the least number of moves
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  hanoi distance 64
  hanoi distance --start ABB --goal BAA
  hanoi distance --start @position.txt --json")]
pub struct Distance {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Serialize)]
struct DistanceJson<'a> {
    distance: &'a Count,
    proven: bool,
}

impl Distance {
    pub fn run(self) -> Result<Outcome> {
        self.puzzle.refuse_idle_names()?;
        let puzzle = self.resources.build(&self.puzzle.options()?)?;
        let solution = progress::watch(self.resources.control(), |control| puzzle.solve(control))?;
        let (distance, proven) = (solution.length(), solution.is_proven());
        if self.json {
            return super::show(json_line(&DistanceJson { distance, proven }));
        }
        super::remark_if_unproven(proven);
        super::show(format_args!("{distance}\n"))
    }
}
