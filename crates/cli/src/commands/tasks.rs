//! `hanoi tasks`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use hanoi_core::{Control, Count, PromptStyle, PuzzleOptions, TaskSet};

use crate::args::{Board, Goal, Resources, Start, With, fresh_seed, one_of};
use crate::output::{self, Stdout};
use crate::sizes::numbers;
use crate::{Outcome, input, progress};

const DEFAULT_COUNT: u64 = 10;
/// A worksheet's own defaults fill two pages.
const WORKSHEET_SIZES: &str = "3..4";
const WORKSHEET_COUNT: u64 = 3;

/// Write distinct puzzles with prompts and solutions, as JSON Lines or as a worksheet
#[derive(Debug, clap::Args)]
#[command(mut_arg("start", |arg| arg.help("The start of every task [default: random]")))]
#[command(mut_arg("goal", |arg| arg.help("The goal of every task, or `any` for the nearest tower [default: random]")))]
#[command(after_help = "\
A worksheet takes puzzles of up to 127 moves.

Examples:
  hanoi tasks 5..10 --count 50 --seed 1 > train.jsonl
  hanoi tasks 5..10 --count 10 --seed 2 --exclude train.jsonl
  hanoi tasks 12 --distance 10,20,40 --style steps
  hanoi tasks 100 --next-moves 1
  hanoi tasks --worksheet -o sheet.html")]
pub struct Tasks {
    /// The numbers of disks: 6, 5..10 with both ends, or 4,6,8 [default for a worksheet: 3..4]
    #[arg(value_name = "SIZES", conflicts_with = "disks")]
    sizes: Option<String>,
    /// The same as an option
    #[arg(short = 'n', long, value_name = "SIZES", help_heading = "Puzzle")]
    disks: Option<String>,
    /// How many for each size and distance [default: 10, or 3 for a worksheet]
    #[arg(long, value_name = "K")]
    count: Option<u64>,
    /// The same seed gives the same tasks [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Only puzzles whose shortest solutions have these lengths, written as the sizes are
    #[arg(long, value_name = "LENGTHS")]
    distance: Option<String>,
    /// The form of answer that prompts ask for [default: sentences]
    #[arg(long, conflicts_with = "worksheet", value_parser = one_of::<PromptStyle>(&["sentences", "triples", "steps"]), ignore_case = true)]
    style: Option<PromptStyle>,
    /// Ask only for the next K moves of a shortest solution
    #[arg(long, value_name = "K", conflicts_with = "worksheet")]
    next_moves: Option<u64>,
    /// Leave out the puzzles of these rows, from `tasks` or `generate`, also backwards, with other peg names or with more disks at rest; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Make a page to print, with the answers on a page of their own
    #[arg(long)]
    worksheet: bool,
    /// The worksheet's file [default: standard output]
    #[arg(short, long, value_name = "FILE", requires = "worksheet")]
    output: Option<PathBuf>,
    /// Accepted for uniformity: the rows are always JSON
    #[arg(long, hide = true, conflicts_with = "worksheet")]
    json: bool,
    /// Write more than 1 GB to a file or a terminal
    #[arg(long, conflicts_with = "worksheet")]
    force: bool,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    goal: Goal,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    resources: Resources,
}

impl Tasks {
    pub fn run(self) -> Result<Outcome> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let set = self.task_set(seed)?;
        let has_bar = self.output.is_some() || !io::stdout().is_terminal();
        let shortfalls = progress::watch_if(self.resources.control(), has_bar, |control| {
            if self.worksheet {
                self.write_worksheet(&set, control)
            } else {
                self.write_rows(&set, control)
            }
        })?;
        shortfalls.iter().for_each(|shortfall| output::remark(format_args!("note: {shortfall}")));
        if self.seed.is_none() {
            output::remark(format_args!("note: --seed {seed} gives these tasks again"));
        }
        Ok(Outcome::Done)
    }

    fn task_set(&self, seed: u64) -> Result<TaskSet> {
        let (start, goal) = (self.start.start.as_deref(), self.goal.goal.as_deref());
        let options =
            self.board.options(None, start, goal)?.with(self.next_moves, PuzzleOptions::next_moves);
        let lacks_size = self.worksheet && TaskSet::new(options.clone(), seed).bytes().is_err();
        let sizes = self.sizes.as_deref().or(self.disks.as_deref());
        let sizes =
            numbers(sizes.or(lacks_size.then_some(WORKSHEET_SIZES))).context("the sizes")?;
        let distances = numbers(self.distance.as_deref()).context("--distance")?;
        let count =
            self.count.unwrap_or(if self.worksheet { WORKSHEET_COUNT } else { DEFAULT_COUNT });
        let mut set = TaskSet::new(options, seed)
            .disks(sizes.into_iter().map(|disks| disks.try_into().unwrap_or(usize::MAX)))
            .distances(distances.into_iter().map(Count::from))
            .count(count)
            .with(self.style, TaskSet::style);
        for path in &self.exclude {
            set = set.exclude(input::open(path)?).with_context(|| format!("{path:?}"))?;
        }
        Ok(set)
    }

    fn write_rows(&self, set: &TaskSet, control: &Control) -> Result<Vec<String>> {
        let mut out = Stdout::buffered()?;
        if !self.force {
            out.get_ref().refuse_to_flood(&set.bytes()?, "--count")?;
        }
        let shortfalls = set.draw(control, |task| writeln!(out, "{}", task.to_json()))?;
        out.flush()?;
        Ok(shortfalls)
    }

    fn write_worksheet(&self, set: &TaskSet, control: &Control) -> Result<Vec<String>> {
        let (page, shortfalls) = set.worksheet(control)?;
        match &self.output {
            Some(path) => output::replace_file(path, page.as_bytes())?,
            None => output::print(page)?,
        }
        Ok(shortfalls)
    }
}
