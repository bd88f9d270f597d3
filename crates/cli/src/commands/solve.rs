//! `hanoi solve`

use std::io::{self, IsTerminal};

use anyhow::Result;
use hanoi_core::{Algorithm, Format, Listing};

use crate::args::{PuzzleArgs, Resources, With, big_number, one_of};
use crate::output::{self, Stdout, counted};
use crate::{Outcome, progress};

/// Print an optimal solution (`hanoi N` is short for this)
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  hanoi 4
  hanoi solve 14-x-23 --goal B --format states
  hanoi 3 --trace
  hanoi 64 --skip 9223372036854775807 --limit 3")]
pub struct Solve {
    /// How to write the moves [default: text]
    #[arg(long, value_parser = one_of::<Format>(&["text", "judge", "json", "csv", "states", "table"]), ignore_case = true)]
    format: Option<Format>,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// The recursive one is the textbook's, for a classic tower of up to 1000 disks [default: iterative]
    #[arg(long, value_parser = one_of::<Algorithm>(&["iterative", "recursive"]), ignore_case = true)]
    algorithm: Option<Algorithm>,
    /// Show the recursive algorithm's tree of calls
    #[arg(long)]
    trace: bool,
    /// Jump over the first K moves (a number, or @FILE)
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    skip: Option<String>,
    /// Print at most M moves
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    limit: Option<String>,
    /// Write more than 1 GB to a file or a terminal
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: Resources,
}

impl Solve {
    pub fn run(self) -> Result<Outcome> {
        if self.format == Some(Format::States) {
            self.puzzle.refuse_idle_names()?;
        }
        let puzzle = self.resources.build(&self.puzzle.options()?)?;
        let skip = self.skip.map(|text| big_number("--skip", &text)).transpose()?;
        let limit = self.limit.map(|text| big_number("--limit", &text)).transpose()?;
        let solution = progress::watch(self.resources.control(), |control| puzzle.solve(control))?;
        let listing = Listing::new(&solution)
            .with(self.json.then_some(Format::Json).or(self.format), Listing::format)
            .with(self.puzzle.board.peg_names, Listing::peg_names)
            .with(self.algorithm.or(self.trace.then_some(Algorithm::Recursive)), Listing::algorithm)
            .with(skip, Listing::skip)
            .with(limit, Listing::limit)
            .trace(self.trace);

        let mut out = Stdout::open()?;
        if !self.force {
            out.refuse_to_flood(&listing.least_bytes()?, "--limit and --skip")?;
        }
        out.enlarge_pipe();
        listing.write(&mut out)?;

        if io::stdout().is_terminal() {
            let total = counted(solution.length().brief(), "move");
            let shown = listing.length();
            let summary = if shown == *solution.length() {
                total
            } else {
                format!("{} of {total}", shown.brief())
            };
            output::print(format_args!("{}\n", output::paint(output::STRONG, summary)))?;
        }
        super::remark_if_unproven(solution.is_proven());
        Ok(Outcome::Done)
    }
}
