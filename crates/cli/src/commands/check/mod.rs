//! `hanoi check`. Its options are resolved once into a mode, and each mode has its file.

mod batch;
mod class;
mod one;
#[cfg(unix)]
mod programs;
mod submissions;
mod table;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use hanoi_core::{BatchFormat, Checker, Class, Control, Form, PuzzleOptions, Template};

use crate::Outcome;
use crate::args::{Board, Goal, Start, Threads, With, one_of};
use crate::sizes::Disks;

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

With --run or --call, each file, folder or zip in the class's folder is one student, and runs in a private copy. \
That runs other people's code with your rights. Wrap the command in a container if you do not trust it.

Examples:
  hanoi 3 | hanoi check -n 3
  ./my-program | hanoi check -n 5
  hanoi check subs/ -n 3..6 --run 'python3 {}'
  hanoi check subs.zip -n 3..6 --program '*.c' --run 'cc -o prog {} && ./prog'
  hanoi check subs/ -n 3..6 --call 'hanoi({\x1b[0mn}, \"A\", \"C\", \"B\")' --optimal
  hanoi check subs/ -n 3..6 --run 'docker run --rm -i --network none -v {}:/a.py:ro python:3 timeout 5 python3 /a.py'
  hanoi check class/ -n 5 --format csv
  hanoi check --batch answers.jsonl --by model")]
#[command(mut_arg("disks", |arg| arg.help("The number of disks, or with --run several: 3..6 or 3,5,8")))]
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
    #[command(flatten)]
    running: Running,
    /// Let only the fewest moves pass
    #[arg(long, conflicts_with = "batch")]
    optimal: bool,
    /// Expect only the next K moves of a shortest solution
    #[arg(long, value_name = "K")]
    next_moves: Option<u64>,
    /// Group a batch's summary by these columns, such as model,disks, or count a class's bugs by diagnosis [default: disks]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    by: Vec<String>,
    /// Also write the summary to this .csv or .json file, with each group's rate solved and its 95% interval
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
    #[command(flatten)]
    disks: Disks,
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

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Running programs")]
#[command(group = clap::ArgGroup::new("runs").args(["run", "call"]).requires("files"))]
struct Running {
    // The empty style keeps clap from taking {n} for a line break.
    #[arg(long, value_name = "COMMAND")]
    #[arg(
        help = "Run each student's program with this shell command, and grade what it prints. {} is the program, and {\x1b[0mn} the size, which is also on standard input"
    )]
    run: Option<String>,
    #[arg(long, value_name = "CALL")]
    #[arg(
        help = "Load each student's Python program, and grade what this call prints or returns. {\x1b[0mn} is the size"
    )]
    call: Option<String>,
    /// Which of a student's files is the program, by its name at any depth, as in '*.py' [default: the only one]
    #[arg(long, value_name = "NAME", requires = "runs")]
    program: Option<glob::Pattern>,
    /// Copy this file or folder of yours into each student's copy. May be repeated
    #[arg(long, value_name = "FILE", requires = "runs")]
    with: Vec<PathBuf>,
    /// The time for each run [default: 5]
    #[arg(long, value_name = "SECONDS", requires = "runs", value_parser = seconds)]
    timeout: Option<Duration>,
}

enum Mode {
    One(PathBuf),
    Batch(PathBuf),
    Lists,
    Programs,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let mut sizes = self.disks.all()?;
        let mode = self.mode(sizes.len())?;
        let options = self
            .board
            .options(
                sizes.first().copied(),
                self.start.start.as_deref(),
                self.goal.goal.as_deref(),
            )?
            .with(self.next_moves, PuzzleOptions::next_moves)
            .with(self.disks_from.map(usize::from), PuzzleOptions::disks_from);
        let checker = Checker::new(options.clone())
            .spelling(crate::flags::spell)
            .strict(self.strict)
            .keep_going(self.keep_going)
            .attempts(self.attempts)
            .with(self.read_as, Checker::read_as)
            .with(self.template.clone(), Checker::template);
        // Ctrl-C simply ends the process: it may be waiting for input, and has nothing to tidy up.
        let control = self.threads.control().with(self.budget, Control::budget);
        let class = Class::new(checker.clone()).optimal(self.optimal);
        match mode {
            Mode::One(file) => self.check_one(&file, &options, &checker, &control),
            Mode::Batch(file) => self.check_batch(&file, checker, control),
            Mode::Lists => self.show_class(&self.check_lists(&class, &control)?),
            Mode::Programs => {
                if sizes.is_empty() {
                    sizes.push(options.build_with(&control)?.disks());
                }
                self.show_class(&self.check_programs(&class, &sizes, control)?)
            }
        }
    }

    /// Refuses the options that the mode would ignore.
    fn mode(&self, sizes: usize) -> Result<Mode> {
        let wants_class = self.format.is_some() || !self.by.is_empty();
        let mode = match (&self.batch, &self.files[..]) {
            (Some(batch), _) => Mode::Batch(batch.clone()),
            (_, []) => Mode::One("-".into()),
            _ if self.runs_programs() => Mode::Programs,
            (_, [file]) if !file.is_dir() && !wants_class => Mode::One(file.clone()),
            _ => Mode::Lists,
        };
        match (&mode, self.format) {
            (Mode::One(_) | Mode::Batch(_) | Mode::Lists, _) if sizes > 1 => {
                bail!("a list is for one size; several sizes need --run")
            }
            (Mode::One(_), Some(_)) => {
                bail!("--format needs --batch or files; for one list there is --json")
            }
            (_, Some(Format::Csv | Format::Table)) if self.attempts => {
                bail!("--attempts needs --format json, because a table has no place for them")
            }
            (Mode::Batch(_), Some(Format::Table)) => {
                bail!("a batch's results are written as json or csv")
            }
            (Mode::Batch(_), _) => {}
            (Mode::Lists | Mode::Programs, _) if self.by == ["diagnosis"] => {}
            _ => ensure!(
                self.by.is_empty(),
                "--by needs --batch; for a class there is --by diagnosis"
            ),
        }
        Ok(mode)
    }

    fn runs_programs(&self) -> bool {
        self.running.run.is_some() || self.running.call.is_some()
    }

    #[cfg(not(unix))]
    fn check_programs(
        &self,
        _: &Class,
        _: &[usize],
        _: Control,
    ) -> Result<Vec<hanoi_core::Student>> {
        bail!("--run and --call need a Unix shell; on Windows, use WSL")
    }

    fn batch_format(&self) -> BatchFormat {
        if self.format == Some(Format::Csv) { BatchFormat::Csv } else { BatchFormat::Json }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds above 0, such as 5 or 0.5")
}
