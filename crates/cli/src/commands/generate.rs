//! `hanoi generate`

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hanoi_core::{Control, Count, Generator};

use crate::args::{Board, Goal, Resources, With, big_number, fresh_seed};
use crate::output::{self, Stdout};
use crate::sizes::Size;
use crate::{Outcome, progress};

/// Write random puzzles with their exact distance, as JSON Lines
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Starts are uniformly random and drawn independently, so they may repeat; `hanoi tasks` gives distinct ones. Add an \
\"answer\" to a row, and `hanoi check --batch` grades it.

Examples:
  hanoi generate 6 --count 100 --seed 1
  hanoi generate 64 --distance 500 --seed 1
  hanoi generate 8 --pegs 4 --random-goal")]
#[command(mut_arg("bare", |arg| arg.help("The number of disks")))]
pub struct Generate {
    /// How many puzzles
    #[arg(long, value_name = "K", default_value = "1")]
    count: u64,
    /// The same seed gives the same rows, on every platform and in later releases [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Only starts exactly D moves from the goal: at any size on three classic pegs, else by search
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    distance: Option<String>,
    /// Draw the goal too
    #[arg(long, conflicts_with = "goal")]
    random_goal: bool,
    /// Accepted for uniformity: the rows are always JSON
    #[arg(long, hide = true)]
    json: bool,
    /// Write more than 1 GB to a file or a terminal
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    goal: Goal,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    resources: Resources,
}

impl Generate {
    pub fn run(self) -> Result<Outcome> {
        ensure!(
            self.board.peg_names.is_none() || self.goal.goal.is_some(),
            "--peg-names has no effect here without --goal"
        );
        let options =
            self.board.options(self.size.one_alone()?, None, self.goal.goal.as_deref())?;
        let distance = self.distance.map(|text| big_number("--distance", &text)).transpose()?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let mut generator = Generator::from_options(&options, seed)?
            .random_goal(self.random_goal)
            .with(distance, Generator::distance);

        let mut out = Stdout::buffered()?;
        if !self.force {
            let row_bytes = generator.row_bytes();
            out.get_ref()
                .refuse_to_flood(&Count::from(row_bytes.saturating_mul(self.count)), "--count")?;
        }
        let mut flushed = Instant::now();
        let write_rows = |control: &Control| -> Result<()> {
            for _ in 0..self.count {
                writeln!(out, "{}", generator.draw(control)?.to_json())?;
                // Rows that took a search should show as they come.
                if flushed.elapsed() > Duration::from_millis(100) {
                    out.flush()?;
                    flushed = Instant::now();
                }
            }
            Ok(out.flush()?)
        };
        progress::watch_if(
            self.resources.control(),
            !io::stdout().is_terminal() || self.count == 1,
            write_rows,
        )?;
        if let Some(repeats) = generator.remark() {
            output::remark(format_args!(
                "note: {repeats}; `hanoi tasks` draws distinct, unsolved ones"
            ));
        }
        if self.seed.is_none() {
            output::remark(format_args!("note: --seed {seed} gives these rows again"));
        }
        Ok(Outcome::Done)
    }
}
