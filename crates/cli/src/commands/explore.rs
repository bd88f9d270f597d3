//! `hanoi explore`

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use hanoi_core::{
    Branch, Control, Count, ErrorKind, Explorer, Finding, Move, Position, Puzzle, Tally, Walk,
};

use crate::args::{PuzzleArgs, Resources, With, fresh_seed, one_of};
use crate::chart::{BarChart, by_length_json};
use crate::output::{self, Stdout};
use crate::{Outcome, progress};

/// Find solutions by brute force, walking the game tree
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks [default: 4]")))]
#[command(after_help = "\
A walk needs 48 bytes of memory for each of the puzzle's positions: 17 disks on three pegs take 6.2 GB.

Examples:
  hanoi explore
  hanoi explore 2 --seek exhaustive --narrate
  hanoi explore 5 --seek exhaustive --summary
  hanoi explore 6 --branch random --seed 7 --limit 3 --json")]
pub struct Explore {
    /// Stop at the first solution, or find them all
    #[arg(long, value_enum, default_value = "lazy", ignore_case = true)]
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Seek {
    Lazy,
    Exhaustive,
}

impl Explore {
    pub fn run(mut self) -> Result<Outcome> {
        ensure!(
            self.seed.is_none() || self.branch == Branch::Random,
            "--seed has no effect without --branch random"
        );
        ensure!(self.limit != Some(0), "--limit has to be at least 1");
        if self.branch == Branch::Random {
            self.seed.get_or_insert_with(fresh_seed);
        }
        let puzzle = self.puzzle.options()?.default_disks(4).build()?;
        let explorer = Explorer::new(&puzzle)
            .walk(self.walk.for_puzzle(&puzzle))
            .branch(self.branch)
            .prune(!self.no_prune)
            .with(self.seed, Explorer::seed)
            .with(self.sought(), Explorer::limit)
            .with(self.max_steps, Explorer::max_steps)
            .with(self.narrate.then(|| self.puzzle.board.names()), Explorer::narrate);

        let mut out = Stdout::buffered()?;
        out.get_ref().enlarge_pipe();
        let lists_on_screen = io::stdout().is_terminal() && (self.narrate || !self.summary);
        let walk = |control: &Control| self.walk(&puzzle, &explorer, control, &mut out);
        let tally = progress::watch_if(self.resources.control(), !lists_on_screen, walk)?;
        out.flush()?;
        output::print(if self.json {
            self.json_ending(&puzzle, &tally)
        } else {
            self.text_ending(&tally)
        })?;
        Ok(match tally {
            Tally { complete: false, .. } => Outcome::Interrupted,
            Tally { solutions: 0, .. } => Outcome::Negative,
            _ => Outcome::Done,
        })
    }

    fn sought(&self) -> Option<u64> {
        self.limit.or((self.seek == Seek::Lazy).then_some(1))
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
        let opening = if self.json {
            self.json_opening(puzzle)
        } else {
            self.text_opening(puzzle, &minimum(puzzle, control))
        };
        out.write_all(opening.as_bytes())?;
        out.flush()?;
        let Ok(mut walk) = walk else { return Ok(Tally::default()) };
        if self.summary && !self.narrate {
            drop(walk);
            return Ok(explorer.tally(control)?);
        }
        while let Some(finding) = walk.next() {
            match finding {
                Finding::Narration(text) => out.write_all(text.as_bytes())?,
                Finding::Solution(moves) if !self.summary => {
                    self.write_solution(out, puzzle, walk.tally().solutions, &moves)?
                }
                _ => {}
            }
            // The first solutions show at once, however long the next ones take.
            if !self.narrate && walk.tally().solutions < 100 {
                out.flush()?;
            }
        }
        Ok(walk.tally().clone())
    }

    fn write_solution(
        &self,
        out: &mut impl Write,
        puzzle: &Puzzle,
        number: u64,
        moves: &[Move],
    ) -> Result<()> {
        let mut position: Position = puzzle.start().clone();
        let (between, end) = if self.json {
            write!(out, "{}\n[\"{position}", if number > 1 { "," } else { "" })?;
            ("\",\"", "\"]")
        } else {
            let gap = if self.narrate { "\n" } else { "" };
            write!(out, "{gap}Solution #{number}\nSteps Required {}\n  {position}", moves.len())?;
            ("\n  ", "\n\n")
        };
        for &step in moves {
            position.play(puzzle.rules(), step)?;
            out.write_all(between.as_bytes())?;
            write!(out, "{position}")?;
        }
        Ok(out.write_all(end.as_bytes())?)
    }

    fn seek_name(&self) -> &'static str {
        if self.seek == Seek::Lazy { "lazy" } else { "exhaustive" }
    }

    fn text_opening(&self, puzzle: &Puzzle, minimum: &str) -> String {
        let with = |label: &str, value: Option<u64>| {
            value.map_or(String::new(), |value| format!(", {label} {value}"))
        };
        format!(
            "Disks: {}\nPegs: {}, {} rules\nStart: {}\nGoal: {}\nSeek: {}{}{}\nBranch: {}{}\nWalk: {}, {}\n\nMinimum moves to solve: {minimum}\n\n",
            puzzle.disks(),
            puzzle.pegs(),
            puzzle.rules(),
            puzzle.start(),
            puzzle.goal(),
            self.seek_name(),
            with("limit", self.limit),
            with("max steps", self.max_steps),
            self.branch,
            with("seed", self.seed),
            self.walk.for_puzzle(puzzle),
            if self.no_prune { "not pruned" } else { "pruned" },
        )
    }

    fn json_opening(&self, puzzle: &Puzzle) -> String {
        let (disks, branch, seek) = (puzzle.disks(), self.branch, self.seek_name());
        format!(
            r#"{{"number_of_disks":{disks},"branch_mode":"{branch}","seek_mode":"{seek}","solutions":["#
        )
    }

    fn json_ending(&self, puzzle: &Puzzle, tally: &Tally) -> String {
        let number = |number: u64| Count::from(number).to_json();
        let rest = output::json_object([
            ("walk", format!("\"{}\"", self.walk.for_puzzle(puzzle))),
            ("solution_count", number(tally.solutions)),
            ("states_evaluated", number(tally.states)),
            ("by_length", by_length_json(lengths(tally))),
            ("complete", tally.complete.to_string()),
            ("seed", output::json_or_null(self.seed, number)),
        ]);
        format!("],{}\n", &rest[1..])
    }

    fn text_ending(&self, tally: &Tally) -> String {
        let verdict = match tally {
            Tally { complete: false, .. } => "Interrupted. So far:",
            Tally { solutions: 0, .. } if self.max_steps.is_none() => {
                "No solution found. These rules need a disk to move twice in a row: try --walk free."
            }
            Tally { solutions: 0, .. } => "No solution found.",
            _ => "Puzzle solved!",
        };
        let mut text = format!("{verdict}\nStates Evaluated: {}\n", tally.states);
        let extremes = tally.by_length.keys().next().zip(tally.by_length.keys().next_back());
        if let Some((shortest, longest)) =
            extremes.filter(|_| self.sought() != Some(1) || self.summary)
        {
            text += &format!(
                "Solutions: {}\nShortest: {shortest}\nLongest: {longest}\n\n",
                tally.solutions
            );
            text += &BarChart(["Length", "Solutions"], lengths(tally)).to_string();
        }
        text
    }
}

fn minimum(puzzle: &Puzzle, control: &Control) -> String {
    match puzzle.solve(control) {
        Ok(solution) if solution.is_proven() => solution.length().to_string(),
        Ok(solution) => format!("{} (presumed optimal)", solution.length()),
        Err(error) => format!("unknown ({error})"),
    }
}

fn lengths(tally: &Tally) -> impl Iterator<Item = (u64, Count)> + Clone {
    tally.by_length.iter().map(|(&length, &count)| (length, count.into()))
}
