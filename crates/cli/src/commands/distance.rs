//! `hanoi distance`

use anyhow::Result;

use crate::args::{PuzzleArgs, Resources};
use crate::output::json_line;
use crate::{Outcome, progress};

/// Print the least number of moves
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  hanoi distance 64
  hanoi distance 16 --pegs 5 --prove
  hanoi distance --start ABB --goal BAA
  hanoi distance --start @position.txt --json")]
pub struct Distance {
    /// Show it by exhaustive search, relying on no formula. A tower has at most 33 disks on four pegs, 22 on five to eight, and 17 on nine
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
        let puzzle = self.resources.build(&self.puzzle.options()?)?;
        let distance = progress::watch(self.resources.control(), |control| {
            if self.prove { puzzle.prove(control) } else { puzzle.distance(control) }
        })?;
        if self.json {
            return super::show(json_line(&distance));
        }
        super::remark_if_unproven(distance.is_proven());
        super::show(format_args!("{}\n", distance.moves()))
    }
}
