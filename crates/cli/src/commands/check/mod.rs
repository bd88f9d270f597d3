//! `hanoi check`

mod class;
#[cfg(unix)]
mod run;
mod submissions;
mod summary;

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hanoi_core::{BatchFormat, Checker, Control, Form, PuzzleOptions, Sheet, Template, Verdict};

use crate::args::{Board, Goal, Start, Threads, With, numbers, one_of};
use crate::output::{self, BAD, GOOD, Stdout, paint};
use crate::{Outcome, input};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
const WIDTH_OFF_TERMINAL: usize = 120;
const FORMS: [&str; 9] =
    ["sentences", "short", "list", "table", "positions", "boards", "template", "pddl", "log"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Json,
    Csv,
    Table,
}

/// Grade a move list, in whatever form it is written, or a folder of lists or programs
#[derive(Debug, clap::Args)]
#[command(after_help = "\
It reads sentences, short forms such as A->C, JSON and Python lists, tables, positions, boards, PDDL plans, game logs \
and a program's output in any language, also inside a longer reply. The exit code is 0 if all is solved and \
otherwise 1; in a batch it is 2 if a row was invalid.

--run runs other people's code with your rights. Wrap the command in a container if you do not trust it.

Limits: a batch row has at most 128 MB, and a game log takes back at most 1,000,000 moves in a row.

Examples:
  hanoi 3 | hanoi check -n 3
  ./my-program | hanoi check -n 5
  hanoi check subs/ -n 3..6 --run 'python3 {}'
  hanoi check subs/ -n 3..6 --run 'cc -o prog {} && ./prog'
  hanoi check subs/ -n 3..6 --run 'docker run --rm -i --network none -v {}:/a.py:ro python:3 timeout 5 python3 /a.py'
  hanoi check class/ -n 5 --format csv
  hanoi check --batch answers.jsonl --by model")]
pub struct Check {
    /// The move list, several, or a folder of them [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Grade rows (JSON Lines, a JSON array or CSV) with "answer" and "disks" or "start"; puzzle options are the rows' defaults
    #[arg(long, value_name = "FILE", conflicts_with = "files")]
    batch: Option<PathBuf>,
    /// How to write the results of a batch or of files [default: json, or for files on a terminal a table]
    #[arg(long, conflicts_with = "json", ignore_case = true)]
    format: Option<Format>,
    // The empty style keeps clap from taking {n} for a line break.
    #[arg(long, value_name = "COMMAND", requires = "files")]
    #[arg(
        help = "Run each file with this shell command, and grade what it prints. {} is the file, and {\x1b[0mn} the size, which is also on standard input"
    )]
    run: Option<String>,
    /// The time for each run [default: 5]
    #[arg(long, value_name = "SECONDS", requires = "run", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Group a batch's summary by these columns, such as model,disks, or count a class's bugs by diagnosis [default: disks]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    by: Vec<String>,
    /// Also write the summary to this .csv or .json file, with each group's rate solved and its 95% Wilson interval
    #[arg(long, value_name = "FILE", requires = "batch")]
    summary: Option<PathBuf>,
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
    /// The number of disks, or with --run several: 3..6 or 3,5,8
    #[arg(
        short = 'n',
        long,
        value_name = "N",
        allow_negative_numbers = true,
        help_heading = "Puzzle"
    )]
    disks: Option<String>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    goal: Goal,
    #[command(flatten)]
    board: Board,
    /// The most positions that one search for a distance may visit [default: 100000000 on four to eight pegs, 1000000 on others]
    #[arg(long, value_name = "POSITIONS", help_heading = "Search")]
    budget: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let sizes = numbers(self.disks.as_deref()).context("the number of disks")?;
        let sizes: Vec<usize> =
            sizes.into_iter().map(|disks| disks.try_into().unwrap_or(usize::MAX)).collect();
        ensure!(
            sizes.len() <= 1 || self.run.is_some(),
            "a list is for one size; several sizes need --run"
        );
        let is_class = self.run.is_some() || self.format.is_some() || !self.by.is_empty();
        ensure!(
            self.batch.is_some()
                || self.by.is_empty()
                || self.by == ["diagnosis"] && !self.files.is_empty(),
            "--by needs --batch; for a class there is --by diagnosis"
        );
        let options = self
            .board
            .options(
                sizes.first().copied(),
                self.start.start.as_deref(),
                self.goal.goal.as_deref(),
            )?
            .with(self.disks_from.map(usize::from), PuzzleOptions::disks_from);
        let checker = Checker::new(options.clone())
            .spelling(crate::flags::spell)
            .strict(self.strict)
            .keep_going(self.keep_going)
            .attempts(self.attempts)
            .with(self.read_as, Checker::read_as)
            .with(self.template.clone(), Checker::template)
            .group_by(self.columns());
        // Ctrl-C simply ends the process: it may be waiting for input, and has nothing to tidy up.
        let control = self.threads.control().with(self.budget, Control::budget);
        ensure!(
            !self.attempts || self.format.is_none_or(|format| format == Format::Json),
            "--attempts needs --format json, because a table has no place for them"
        );
        match (&self.batch, &self.files[..]) {
            (Some(batch), _) => self.check_batch(batch, &checker, control),
            (_, []) => {
                ensure!(
                    self.format.is_none(),
                    "--format needs --batch or files; for one list there is --json"
                );
                if io::stdin().is_terminal() {
                    options.build_with(&control)?;
                    output::remark("Type the moves, then Ctrl-D.");
                }
                self.check_one(Path::new("-"), &checker, &control)
            }
            (_, [file]) if !file.is_dir() && !is_class => self.check_one(file, &checker, &control),
            _ => self.show_class(&match &self.run {
                Some(command) => self.run_files(command, sizes, &options, &checker, control)?,
                None => checker.check_each(
                    submissions::find(&self.files)?,
                    |file| File::open(file?),
                    &control,
                )?,
            }),
        }
    }

    fn check_one(&self, file: &Path, checker: &Checker, control: &Control) -> Result<Outcome> {
        let report = checker.check(input::open(file)?, control)?;
        let is_solved = report.verdict() == Verdict::Solved;
        if self.json {
            output::print(report.to_json() + "\n")?;
        } else {
            let headline = report.headline();
            let painted = paint(if is_solved { GOOD } else { BAD }.bold(), &headline);
            output::print(report.to_string().replacen(&headline, &painted, 1))?;
        }
        Ok(if is_solved { Outcome::Done } else { Outcome::Negative })
    }

    #[cfg(unix)]
    fn run_files(
        &self,
        command: &str,
        mut sizes: Vec<usize>,
        options: &PuzzleOptions,
        checker: &Checker,
        control: Control,
    ) -> Result<Sheet> {
        if sizes.is_empty() {
            sizes.push(options.build_with(&control)?.disks());
        }
        let runner = run::Runner::new(command, self.timeout.unwrap_or(DEFAULT_TIMEOUT))?;
        let run = |file: &submissions::Submission, disks| match file {
            Ok(file) => runner.run(file, disks),
            Err(why) => Err(io::Error::other(why.to_string())),
        };
        let programs = submissions::find(&self.files)?;
        Ok(crate::interrupt::with_signals_cancelling(|| {
            crate::progress::watch(control, |control| {
                checker.check_runs(&programs, &sizes, run, control)
            })
        })?)
    }

    #[cfg(not(unix))]
    fn run_files(
        &self,
        _: &str,
        _: Vec<usize>,
        _: &PuzzleOptions,
        _: &Checker,
        _: Control,
    ) -> Result<Sheet> {
        anyhow::bail!("--run needs a Unix shell; on Windows, use WSL")
    }

    fn show_class(&self, sheet: &Sheet) -> Result<Outcome> {
        let is_on_terminal = io::stdout().is_terminal();
        let wants_table = is_on_terminal && !self.json && !self.attempts;
        match self.format.unwrap_or(if wants_table { Format::Table } else { Format::Json }) {
            Format::Table => {
                let size = ratatui::crossterm::terminal::size()
                    .ok()
                    .filter(|size| is_on_terminal && size.0 > 0);
                output::print(class::table(
                    sheet,
                    self.goal.is_any().then(|| self.board.names()),
                    size.map_or(WIDTH_OFF_TERMINAL, |size| size.0.into()),
                ))?;
            }
            _ => sheet.write(&mut Stdout::buffered()?, self.batch_format())?,
        }
        output::remark(class::totals(sheet));
        if !self.by.is_empty() {
            output::remark(class::bugs(sheet));
        }
        let are_solved = sheet.rows().iter().all(|row| row.verdict() == Verdict::Solved);
        Ok(if are_solved { Outcome::Done } else { Outcome::Negative })
    }

    fn check_batch(&self, batch: &Path, checker: &Checker, control: Control) -> Result<Outcome> {
        ensure!(self.format != Some(Format::Table), "a batch's results are written as json or csv");
        let (rows, mut out) = (input::open(batch)?, Stdout::buffered()?);
        let figures = self
            .summary
            .as_deref()
            .map(|path| Ok::<_, anyhow::Error>((path, summary::file_format(path)?)))
            .transpose()?;
        let summary = crate::progress::show(control, !io::stdout().is_terminal(), |control| {
            checker.check_batch(rows, &mut out, self.batch_format(), control)
        })?;
        output::remark(summary::summary_table(&summary, &self.by));
        if let Some((path, format)) = figures {
            output::replace_file(path, summary.figures(&self.columns(), format).as_bytes())?;
        }
        let has_invalid = summary.with_verdict(None, Verdict::Invalid) > 0;
        Ok(if has_invalid { Outcome::BadInput } else { Outcome::Done })
    }

    fn columns(&self) -> Vec<String> {
        if self.by.is_empty() { vec!["disks".into()] } else { self.by.clone() }
    }

    fn batch_format(&self) -> BatchFormat {
        if self.format == Some(Format::Csv) { BatchFormat::Csv } else { BatchFormat::Json }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds above 0, such as 5 or 0.5")
}
