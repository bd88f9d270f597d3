//! `hanoi at`

use anyhow::Result;
use hanoi_core::{Count, Position};
use serde::Serialize;

use crate::args::{PuzzleArgs, Resources, big_number};
use crate::output::json_line;
use crate::{Outcome, progress};

/// Jump to one move of the solution, and show the position after it
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  hanoi at 4 --step 8
  hanoi at 64 --step 10000000000000000000 --json
  hanoi at 1000000 --step @step.txt")]
pub struct At {
    /// The move's number, counted from 1; 0 is the start (up to 1,000,000 digits, or @FILE)
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    step: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Serialize)]
struct AtJson<NamedMove> {
    step: Count,
    r#move: Option<NamedMove>,
    position: Position,
}

impl At {
    pub fn run(self) -> Result<Outcome> {
        let puzzle = self.resources.build(&self.puzzle.options()?)?;
        let step = big_number("--step", &self.step)?;
        let solution = progress::watch(self.resources.control(), |control| puzzle.solve(control))?;
        let (last_move, position) = solution.at(&step)?;
        let names = self.puzzle.board.names();
        super::remark_if_unproven(solution.is_proven());
        if self.json {
            let r#move = last_move.map(|step| step.named(names));
            return super::show(json_line(&AtJson { step, r#move, position }));
        }
        let last_move =
            last_move.map_or("The start: no move yet".into(), |step| step.to_text(names));
        super::show(format_args!("{last_move}\n{position}\n"))
    }
}
