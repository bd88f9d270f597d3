//! `hanoi explore`

mod frame;
mod listing;
mod numbers;
mod positions;
mod rank;
mod solutions;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ArgGroup;
use hanoi_core::{Branch, Control, Count, Explorer, Format, Lengths, Puzzle, Seek, Walk};

use crate::args::{PuzzleArgs, Resources, With, big_number, fresh_seed, one_of};
use crate::output::{self, Stdout};
use crate::{Outcome, progress};
use frame::Ending;

/// Walk through all solutions, or go to any one: by number, by length or at random
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks [default: 4]")))]
#[command(group(ArgGroup::new("lengths").args(["length", "longest", "optimal"])))]
#[command(group(ArgGroup::new("picks").args(["skip", "sample", "length", "longest", "optimal", "rank"]).multiple(true)))]
#[command(after_help = "\
A walk takes up to 2^32 positions, and 48 bytes of memory for each: 17 disks on three pegs take 6.2 GB. There, --skip, --sample, --longest and --rank need no walk for up to 14 disks, nor does --length for up to 9.

Examples:
  hanoi explore
  hanoi explore 2 --seek exhaustive --narrate
  hanoi explore 5 --seek exhaustive --summary
  hanoi explore 6 --branch random --seed 7 --limit 3 --json
  hanoi explore 6 --skip 999999 --format text > millionth.txt
  hanoi explore 6 --rank millionth.txt
  hanoi explore 6 --pegs 4 --optimal --sample 3")]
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
    /// The order of trying moves; standard is by source peg, then target peg. random is not uniform: see --sample
    #[arg(long, default_value = "standard", value_parser = one_of::<Branch>(&["standard", "reverse", "random"]), ignore_case = true)]
    branch: Branch,
    /// The seed for --sample and --branch random [default: a fresh one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    walk: WalkOption,
    /// Enter dead ends too, as the plain walk does
    #[arg(long)]
    no_prune: bool,
    /// Jump over the first K solutions (up to 1,000,000 digits, or @FILE)
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    skip: Option<String>,
    /// The same as a number, because standard input can be read only once.
    #[arg(skip)]
    skipped: Option<Count>,
    /// Draw M solutions, each uniformly from all
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    sample: Option<u64>,
    /// Only the solutions of exactly L moves
    #[arg(long, value_name = "L", allow_negative_numbers = true)]
    length: Option<u64>,
    /// Only the longest solutions
    #[arg(long)]
    longest: bool,
    /// Only the shortest solutions, numbered from 1; beyond three pegs by exact search
    #[arg(long, conflicts_with_all = ["no_prune", "max_states"])]
    optimal: bool,
    /// Print the number of the solution in FILE, in any form that check reads; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seek", "limit", "skip", "sample", "length", "longest", "summary", "format", "force"])]
    rank: Option<PathBuf>,
    /// Where solutions have to be walked past, give up after this many states [default: about a minute's worth]
    #[arg(long, value_name = "STATES", requires = "picks")]
    max_states: Option<u64>,
    /// Write only the solutions, as solve would
    #[arg(long, conflicts_with_all = ["json", "summary", "narrate"], value_parser = one_of::<Format>(&["text", "judge", "json", "csv", "states", "table"]), ignore_case = true)]
    format: Option<Format>,
    /// Explain each state, its candidate moves and each backtrack
    #[arg(long, conflicts_with_all = ["json", "picks"])]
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
        self.walk.unwrap_or(Walk::default_for(puzzle.rules()))
    }

    /// For a figure that depends on the walk, where the user has not chosen one.
    pub fn remark_on_default(&self, puzzle: &Puzzle) {
        if self.walk.is_none() && self.for_puzzle(puzzle) == Walk::Strict {
            output::remark(
                "note: this is the strict walk, where no disk moves twice in a row and a winning move is taken \
                 at once; add --walk free for every solution that repeats no position",
            );
        }
    }
}

impl Explore {
    pub fn run(mut self) -> Result<Outcome> {
        self.skipped = self.skip.as_ref().map(|text| big_number("--skip", text)).transpose()?;
        let is_random = self.branch == Branch::Random || self.sample.is_some();
        let has_fresh_seed = is_random && self.seed.is_none();
        if let Some(list) = &self.rank {
            ensure!(!has_fresh_seed, "a rank in a random order needs that order's --seed");
            return self.rank(list);
        }
        if has_fresh_seed {
            self.seed = Some(fresh_seed());
        }
        if !self.narrate && self.format.is_none_or(|format| format == Format::States) {
            self.puzzle.refuse_idle_names()?;
        }
        let puzzle = self.resources.build(&self.puzzle.options()?.default_disks(4))?;

        let mut out = Stdout::buffered()?;
        out.get_ref().enlarge_pipe();
        let lists_on_screen = io::stdout().is_terminal() && (self.narrate || !self.summary);
        let list = if self.explorer(&puzzle)?.is_selective() { Self::pick } else { Self::walk };
        let totals = progress::watch_if(self.control(), !lists_on_screen, |control| {
            list(&self, &puzzle, control, &mut out)
        })?;
        output::ignore_closed_pipe(out.flush())?;
        let outcome = match (totals.is_complete, totals.by_length.is_empty()) {
            (false, _) => Outcome::Interrupted,
            (true, true) => Outcome::Negative,
            (true, false) => Outcome::Done,
        };
        if self.format.is_none() {
            output::print(Ending(&self, &puzzle, &totals))?;
        } else if outcome == Outcome::Negative {
            output::remark(self.verdict(&totals));
        } else if let Some(seed) = self.seed.filter(|_| has_fresh_seed) {
            output::remark(format_args!("To repeat this, add --seed {seed}"));
        }
        if self.longest && self.format.is_none() && !self.json {
            self.walk.remark_on_default(&puzzle);
        }
        Ok(outcome)
    }

    fn control(&self) -> Control {
        self.resources.control().with(self.max_states, Control::budget)
    }

    fn explorer(&self, puzzle: &Puzzle) -> Result<Explorer, hanoi_core::Error> {
        let explorer = Explorer::new(puzzle)
            .seek(self.seek)
            .branch(self.branch)
            .prune(!self.no_prune)
            .lengths(self.lengths())
            .with(self.limit, Explorer::limit)
            .with(self.max_steps, Explorer::max_steps)
            .with(self.seed, Explorer::seed)
            .with(self.walk.walk, Explorer::walk)
            .with(self.skipped.clone(), Explorer::skip)
            .with(self.sample, Explorer::sample);
        explorer.validate().map(|()| explorer)
    }

    fn lengths(&self) -> Lengths {
        match self.length {
            Some(length) => Lengths::Exactly(length),
            None if self.longest => Lengths::Longest,
            None if self.optimal => Lengths::Shortest,
            None => Lengths::Any,
        }
    }
}
