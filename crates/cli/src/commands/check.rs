//! `hanoi check`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use hanoi_core::{
    BatchFormat, BatchSummary, Checker, Control, Form, PuzzleOptions, Template, Verdict,
};

use crate::args::{Board, Disks, Goal, Start, Threads, With, one_of};
use crate::output::{self, BAD, GOOD, Stdout, counted, paint, table};
use crate::{Outcome, input};

const FORMS: [&str; 9] =
    ["sentences", "short", "list", "table", "positions", "boards", "template", "pddl", "log"];

/// Grade a move list, in whatever form it is written
#[derive(Debug, clap::Args)]
#[command(after_help = "\
It reads sentences, short forms such as A->C, JSON and Python lists, tables, positions, boards, PDDL plans, game logs \
and a program's output in any language, also inside a longer reply. The exit code is 0 for a solution and 1 for any \
other verdict; in a batch it is 2 if a row was invalid.

Limits: a batch row has at most 128 MB, and a game log takes back at most 1,000,000 moves in a row.

Examples:
  hanoi 3 | hanoi check -n 3
  ./my-program | hanoi check -n 5 --goal any
  hanoi check reply.txt --start 14-x-23 --json
  hanoi check --batch answers.jsonl --format csv")]
pub struct Check {
    /// The move list [default: standard input]
    file: Option<PathBuf>,
    /// Grade rows (JSON Lines, a JSON array or CSV) with "answer" and "disks" or "start"; puzzle options are the rows' defaults
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    batch: Option<PathBuf>,
    /// How to write a batch's results [default: json]
    #[arg(long, requires = "batch", conflicts_with_all = ["json", "file"], value_parser = one_of::<BatchFormat>(&["json", "csv"]), ignore_case = true)]
    format: Option<BatchFormat>,
    /// Refuse any line that is not a move
    #[arg(long)]
    strict: bool,
    /// Let only this form be the answer
    #[arg(long, value_name = "FORM", value_parser = one_of::<Form>(&FORMS), ignore_case = true)]
    read_as: Option<Form>,
    /// The shape of a move's line, as in 'Zug {step}: {disk} von {from} auf {to}' [default: inferred]
    #[arg(long, value_name = "LINE", allow_hyphen_values = true)]
    template: Option<Template>,
    /// The number of the smallest disk [default: 1]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    disks_from: Option<u8>,
    /// Report every attempt, also those in a model's thinking
    #[arg(long)]
    attempts: bool,
    /// Leave illegal moves unplayed, count them, and carry on
    #[arg(long)]
    keep_going: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    disks: Disks,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    goal: Goal,
    #[command(flatten)]
    board: Board,
    /// The most positions that one search for a distance may visit [default: 100000000 on four pegs, 1000000 on more]
    #[arg(long, value_name = "POSITIONS", help_heading = "Search")]
    budget: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let options = self
            .board
            .options(self.disks.disks, self.start.start.as_deref(), self.goal.goal.as_deref())?
            .with(self.disks_from.map(usize::from), PuzzleOptions::disks_from);
        let checker = Checker::new(options.clone())
            .spelling(crate::flags::spell)
            .strict(self.strict)
            .keep_going(self.keep_going)
            .attempts(self.attempts)
            .with(self.read_as, Checker::read_as)
            .with(self.template, Checker::template);
        // Ctrl-C simply ends the process: it may be waiting for input, and has nothing to tidy up.
        let control = self.threads.control().with(self.budget, Control::budget);
        if let Some(batch) = &self.batch {
            let format = self.format.unwrap_or_default();
            ensure!(
                !self.attempts || format == BatchFormat::Json,
                "--attempts needs --format json, because a table has no place for them"
            );
            let (rows, mut out) = (input::open(batch)?, Stdout::buffered()?);
            let summary = crate::progress::show(control, !io::stdout().is_terminal(), |control| {
                checker.check_batch(rows, &mut out, format, control)
            })?;
            output::remark(summary_table(&summary));
            return Ok(if summary.with_verdict(None, Verdict::Invalid) > 0 {
                Outcome::BadInput
            } else {
                Outcome::Done
            });
        }
        ensure!(self.format.is_none(), "--format needs --batch; for one list there is --json");
        if self.file.is_none() && io::stdin().is_terminal() {
            options.build_with(&control)?;
            output::remark("Type the moves, then Ctrl-D.");
        }
        let report = checker
            .check(input::open(self.file.as_deref().unwrap_or(Path::new("-")))?, &control)?;
        let is_solved = report.verdict() == Verdict::Solved;
        if self.json {
            output::print(report.to_json() + "\n")?;
        } else {
            let headline = report.headline();
            output::print(report.to_string().replacen(
                &headline,
                &paint(if is_solved { GOOD } else { BAD }.bold(), &headline),
                1,
            ))?;
        }
        Ok(if is_solved { Outcome::Done } else { Outcome::Negative })
    }
}

fn summary_table(summary: &BatchSummary) -> String {
    use Verdict::*;
    let row = |disks: Option<usize>| {
        let with = |verdict| summary.with_verdict(disks, verdict).to_string();
        [
            disks.map_or("all".into(), |disks| disks.to_string()),
            summary.rows(disks).to_string(),
            with(Solved),
            summary.optimal(disks).to_string(),
            with(WrongPeg),
            with(Unfinished),
            with(Illegal),
            with(Unreadable),
            with(Invalid),
        ]
    };
    let header = [
        "disks",
        "rows",
        "solved",
        "optimal",
        "wrong-peg",
        "unfinished",
        "illegal",
        "unreadable",
        "invalid",
    ];
    let rows: Vec<_> = summary.disks().map(Some).chain([None]).map(row).collect();
    format!("Graded {}.\n{}", counted(summary.rows(None), "row"), table(header, &rows).join("\n"))
}
