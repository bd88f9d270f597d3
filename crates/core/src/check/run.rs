//! Grading what a program printed, given how its run ended. Running it is the caller's business.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::time::Duration;

use super::checker::Checker;
use super::diagnosis::{Bug, Diagnosis};
use super::fault::{Fault, Reason};
use super::report::Report;
use super::signs::is_compile_error;
use super::sizes::at_all_sizes;
use super::verdict::Verdict;
use crate::error::Result;
use crate::error::wording::excerpt;
use crate::puzzle::Puzzle;
use crate::work::Control;

const LOOP: &str = "Look for a loop or a recursion that never ends.";
const PAUSE: &str =
    "It mostly waited: look for a pause between moves, or for input that never comes.";
const SIGNS_OF_ERROR: [&str; 7] =
    ["error", "exception", "panic", "fault", "abort", "overflow", "not found"];
const SIGNS_OF_NO_PROGRAM: [&str; 6] = [
    "SyntaxError",
    "IndentationError",
    "TabError",
    "error[E",
    ": fatal error:",
    "undefined reference to",
];
const SIGNS_OF_RECURSION: [&str; 6] = [
    "recursion",
    "stackoverflow",
    "stack overflow",
    "overflowed its stack",
    "call stack",
    "stack level",
];

/// How the run of a program ended. [`Class`](crate::Class) has an example.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunEnding {
    /// By itself, with the exit code 0.
    Normal,
    /// It was stopped after this time.
    OutOfTime(Duration),
    /// The same, but it had spent most of that time waiting.
    Waiting(Duration),
    /// It was stopped, because it had printed far more than any solution needs.
    TooMuchOutput,
    /// With a signal or a failing exit code.
    Failed {
        /// Such as "exit code 1" or "a segmentation fault".
        with: String,
        /// What it wrote to standard error.
        errors: String,
    },
}

/// What a program printed at one size.
pub(crate) struct Run {
    report: Report,
    ending: RunEnding,
    hash: u64,
}

struct Hashing<R>(R, DefaultHasher);

impl<R: Read> Read for Hashing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&length| self.1.write(&buffer[..length]))
    }
}

impl Run {
    pub(crate) fn grade(
        checker: &Checker,
        output: impl Read,
        ending: RunEnding,
        control: &Control,
    ) -> Result<Self> {
        let mut output = Hashing(output, DefaultHasher::new());
        let mut check = || checker.check(&mut output, control);
        let after = |limit: &Duration| format!("was still running after {} s", limit.as_secs_f32());
        let (why, hint) = match &ending {
            RunEnding::Normal | RunEnding::Failed { .. } => {
                return Ok(Self { report: check()?, ending, hash: output.1.finish() });
            }
            RunEnding::TooMuchOutput => ("printed far more than any solution needs".into(), LOOP),
            RunEnding::OutOfTime(limit) | RunEnding::Waiting(limit)
                if check().is_ok_and(|report| report.verdict == Verdict::Solved) =>
            {
                (after(limit), "Its list is right, but then it has to end.")
            }
            RunEnding::OutOfTime(limit) => (after(limit), LOOP),
            RunEnding::Waiting(limit) => (after(limit), PAUSE),
        };
        // A list that is not known to end is no answer.
        let report = Report {
            verdict: Verdict::Unreadable,
            optimal: Some(false),
            error: Some(Fault::overall(Reason::CutOff, format!("the program {why}").into())),
            bug: Some(Bug::new(Diagnosis::Endless, format!("Your program {why}. {hint}"))),
            transcript: None,
            ..checker.check_text("", control)?
        };
        Ok(Self { report, ending, hash: 0 })
    }

    /// The bug that explains one program's runs, the smallest size first. A crash may have cut
    /// some of them short.
    pub(crate) fn shared_bug(runs: &[&Self], puzzles: &[Puzzle]) -> SharedBug {
        let explain = |is_whole: fn(&RunEnding) -> bool| {
            let whole = runs.iter().filter(|run| is_whole(&run.ending));
            let whole: Vec<_> = whole.map(|run| (&run.report, run.hash)).collect();
            let has_failure = whole.iter().any(|run| run.0.verdict != Verdict::Solved);
            has_failure.then(|| at_all_sizes(puzzles, &whole))?
        };
        let ended = explain(|it| matches!(it, RunEnding::Normal | RunEnding::Failed { .. }));
        SharedBug(ended.or_else(|| explain(|it| *it == RunEnding::Normal)))
    }

    /// A bug that explains this size alone is dropped, as its cure might break the others.
    pub(crate) fn into_report(self, SharedBug(shared): &SharedBug) -> Report {
        let Self { mut report, ending, .. } = self;
        let own = report.bug.take().filter(|bug| !bug.is_in_moves());
        let is_weaker = |bug: &Bug| bug.diagnosis == Diagnosis::WrongTotal;
        let is_explained = report.verdict != Verdict::Solved && own.as_ref().is_none_or(is_weaker);
        report.bug = shared.clone().filter(|_| is_explained).or(own);
        match ending {
            RunEnding::Normal => noting_other_lists(noting_silence(report)),
            RunEnding::Failed { with, errors } => {
                with_crash(noting_other_lists(report), &crash(&with, &errors))
            }
            _ => report,
        }
    }
}

pub(crate) struct SharedBug(Option<Bug>);

fn with_crash(report: Report, crash: &str) -> Report {
    if report.verdict == Verdict::Solved {
        return Report { run_remark: Some(format!("But your program {crash}")), ..report };
    }
    // A crash cuts the list short, which these two would explain wrongly.
    let is_of_moves =
        |bug: &&Bug| !matches!(bug.diagnosis, Diagnosis::Crashed | Diagnosis::EarlyReturn);
    let in_moves = report.bug.as_ref().filter(is_of_moves);
    let (run_remark, like) =
        (in_moves.map(|bug| bug.explanation.clone()), in_moves.and_then(|bug| bug.like.clone()));
    Report {
        bug: Some(Bug { like, ..Bug::new(Diagnosis::Crashed, format!("Your program {crash}")) }),
        run_remark,
        ..report
    }
}

fn noting_other_lists(report: Report) -> Report {
    let span = report.read_as.span().filter(|_| report.read_as.other_attempts > 0);
    let run_remark = span.map(|(first, last)| {
        format!("But your program printed more than one list, and only lines {first} to {last} were graded.")
    });
    Report { run_remark, ..report }
}

fn noting_silence(report: Report) -> Report {
    if report.bug.is_some() || !report.error().is_some_and(Fault::is_empty_answer) {
        return report;
    }
    let explanation = "Your program printed nothing to standard output. Check that it calls your function, that this prints \
                       its moves, and that no `return` stands before its first recursive call.";
    Report { bug: Some(Bug::new(Diagnosis::NoOutput, explanation)), ..report }
}

fn crash(with: &str, errors: &str) -> String {
    let quoted = |line: &str| format!("\"{}\"", excerpt(line.trim(), 200));
    let has = |line: &str, signs: &[&str]| {
        signs.iter().any(|sign| line.to_lowercase().contains(&sign.to_lowercase()))
    };
    let lines = || errors.lines().filter(|line| !line.trim().is_empty());
    if errors.contains("undefined reference to `main'") {
        return "has a compile error: it has no main function.".into();
    } else if let Some(line) =
        lines().find(|line| is_compile_error(line) || has(line, &SIGNS_OF_NO_PROGRAM))
    {
        return format!("has a compile error: {}.", quoted(line));
    }
    // The frames of a stack trace are indented, and may follow the error.
    let own_line =
        lines().rfind(|line| !line.starts_with([' ', '\t']) && has(line, &SIGNS_OF_ERROR));
    let is_news = |line: &&str| !with.contains(&line.trim().to_lowercase());
    let quote =
        own_line.or(lines().next_back()).filter(is_news).map(|line| format!(": {}", quoted(line)));
    let hint = match own_line.is_some_and(|line| has(line, &SIGNS_OF_RECURSION)) {
        true => {
            " Its recursion never ends: check that there is a base case, that it returns, and that each call passes n - 1."
        }
        false if with.contains("segmentation") => {
            " Look for a recursion that never ends, or a bad pointer or index."
        }
        false => "",
    };
    format!("ended with {with}{}.{hint}", quote.unwrap_or_default())
}
