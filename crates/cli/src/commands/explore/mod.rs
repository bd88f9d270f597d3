//! `hanoi explore`

mod frame;
mod solutions;

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::Result;
use hanoi_core::{
    Branch, Control, ErrorKind, ExploreOptions, Explorer, Finding, Puzzle, Seek, Tally, Walk,
};

use crate::args::{PuzzleArgs, Resources, With, fresh_seed, one_of};
use crate::output::{self, Stdout};
use crate::{Outcome, progress};
use solutions::SolutionWriter;

/// Find solutions by brute force, walking the game tree
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks [default: 4]")))]
#[command(after_help = "\
A walk takes up to 2^32 positions, and 48 bytes of memory for each: 17 disks on three pegs take 6.2 GB.

Examples:
  hanoi explore
  hanoi explore 2 --seek exhaustive --narrate
  hanoi explore 5 --seek exhaustive --summary
  hanoi explore 6 --branch random --seed 7 --limit 3 --json")]
pub struct Explore {
    /// Stop at the first solution, or find them all
    #[arg(long, default_value = "lazy", value_parser = one_of::<Seek>(&["lazy", "exhaustive"]), ignore_case = true)]
    seek: Seek,
    /// Go on until there are K solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<u64>,
    /// Keep to solutions of at most L moves
    #[arg(long, value_name = "L")]
    max_steps: Option<u64>,
    /// The order of trying moves; standard is by source peg, then target peg
    #[arg(long, default_value = "standard", value_parser = one_of::<Branch>(&["standard", "reverse", "random"]), ignore_case = true)]
    branch: Branch,
    /// The seed for --branch random [default: a fresh one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    walk: WalkOption,
    /// Enter dead ends too, as the plain walk does
    #[arg(long)]
    no_prune: bool,
    /// Explain each state, its candidate moves and each backtrack
    #[arg(long, conflicts_with = "json")]
    narrate: bool,
    /// Leave the solutions out
    #[arg(long)]
    summary: bool,
    /// Stream one JSON document
    #[arg(long)]
    json: bool,
    /// Write more than 1 GB to a file or a terminal
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Debug, clap::Args)]
pub struct WalkOption {
    /// free: no position repeats. strict: also no disk moves twice in a row, and a winning move is
    /// taken at once [default: strict under classic rules, else free]
    #[arg(long, value_parser = one_of::<Walk>(&["strict", "free"]), ignore_case = true)]
    walk: Option<Walk>,
}

impl WalkOption {
    pub fn for_puzzle(&self, puzzle: &Puzzle) -> Walk {
        self.walk.unwrap_or(Walk::usual(puzzle.rules()))
    }
}

impl Explore {
    pub fn run(mut self) -> Result<Outcome> {
        if self.options().is_random() {
            self.seed.get_or_insert_with(fresh_seed);
        }
        if !self.narrate {
            self.puzzle.refuse_idle_names()?;
        }
        let puzzle = self.resources.build(&self.puzzle.options()?.default_disks(4))?;
        let explorer = self
            .options()
            .build(&puzzle)?
            .with(self.narrate.then(|| self.puzzle.board.names()), Explorer::narrate);

        let mut out = Stdout::buffered()?;
        out.get_ref().enlarge_pipe();
        let lists_on_screen = io::stdout().is_terminal() && (self.narrate || !self.summary);
        let walk = |control: &Control| self.walk(&puzzle, &explorer, control, &mut out);
        let tally = progress::watch_if(self.resources.control(), !lists_on_screen, walk)?;
        output::ignore_closed_pipe(out.flush())?;
        output::print(self.ending(&puzzle, &tally))?;
        Ok(match (tally.complete(), tally.solutions()) {
            (false, _) => Outcome::Interrupted,
            (true, 0) => Outcome::Negative,
            _ => Outcome::Done,
        })
    }

    fn options(&self) -> ExploreOptions {
        let mut options = ExploreOptions::default();
        options.seek = self.seek;
        options.limit = self.limit;
        options.max_steps = self.max_steps;
        options.branch = self.branch;
        options.seed = self.seed;
        options.walk = self.walk.walk;
        options.no_prune = self.no_prune;
        options
    }

    fn walk(
        &self,
        puzzle: &Puzzle,
        explorer: &Explorer,
        control: &Control,
        out: &mut BufWriter<Stdout>,
    ) -> Result<Tally> {
        // Refusals come before any output. An interruption does not: it still gets its summary.
        let walk = explorer.start(control);
        if let Some(error) =
            walk.as_ref().err().filter(|error| error.kind() != ErrorKind::Cancelled)
        {
            return Err(error.clone().into());
        }
        if (self.narrate || !self.summary) && !self.force {
            out.get_ref().refuse_to_flood(&explorer.least_bytes(), "--summary or --limit")?;
            out.get_mut().stop_at_flood();
        }
        out.write_all(self.opening(puzzle, control).as_bytes())?;
        out.flush()?;
        let Ok(mut walk) = walk else { return Ok(Tally::default()) };
        if self.summary && !self.narrate {
            drop(walk);
            return Ok(explorer.tally(control)?);
        }
        let mut solutions = SolutionWriter::new(puzzle, self.json, self.narrate);
        while let Some(finding) = walk.next() {
            match finding {
                Finding::Narration(text) => out.write_all(text.as_bytes())?,
                Finding::Solution(moves) if !self.summary => solutions.write(out, &moves)?,
                _ => {}
            }
            // The first solutions show at once, however long the next ones take.
            if !self.narrate && walk.tally().solutions() < 100 {
                out.flush()?;
            }
        }
        Ok(walk.tally().clone())
    }
}
