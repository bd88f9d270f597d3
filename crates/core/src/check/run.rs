//! Grading what a program printed, given how its run ended. Running it is the caller's business.

use std::io::Read;
use std::time::Duration;

use super::Checker;
use super::diagnosis::{Bug, Diagnosis};
use super::fault::{Fault, Reason};
use super::report::{Report, Verdict};
use super::signs::is_compile_error;
use crate::error::Result;
use crate::error::wording::excerpt;
use crate::work::Control;

const LOOP: &str = "Look for a loop or a recursion that never ends.";
const SIGNS_OF_ERROR: [&str; 7] =
    ["error", "exception", "panic", "fault", "abort", "overflow", "not found"];
const SIGNS_OF_NO_PROGRAM: [&str; 5] =
    ["SyntaxError", "IndentationError", "TabError", "error[E", "undefined reference to"];
const SIGNS_OF_RECURSION: [&str; 6] = [
    "recursion",
    "stackoverflow",
    "stack overflow",
    "overflowed its stack",
    "call stack",
    "stack level",
];

/// How the run of a program ended. [`Checker::check_runs`] has an example.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunEnding {
    /// By itself, with the exit code 0.
    Normal,
    /// It was stopped after this time.
    OutOfTime(Duration),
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

impl Checker {
    pub(crate) fn check_run(
        &self,
        output: impl Read,
        ending: &RunEnding,
        control: &Control,
    ) -> Result<Report> {
        match ending {
            RunEnding::Normal => {
                self.check(output, control).map(noting_silence).map(noting_other_lists)
            }
            RunEnding::Failed { with, errors } => Ok(with_crash(
                noting_other_lists(self.check(output, control)?),
                &crash(with, errors),
            )),
            RunEnding::OutOfTime(limit) => {
                let was_right =
                    self.check(output, control).is_ok_and(|it| it.verdict == Verdict::Solved);
                let hint =
                    if was_right { "Its list is right, but then it has to end." } else { LOOP };
                self.stopped(
                    &format!("was still running after {} s", limit.as_secs_f32()),
                    hint,
                    control,
                )
            }
            RunEnding::TooMuchOutput => {
                self.stopped("printed far more than any solution needs", LOOP, control)
            }
        }
    }

    /// A list that is not known to end is no answer.
    fn stopped(&self, why: &str, hint: &str, control: &Control) -> Result<Report> {
        Ok(Report {
            verdict: Verdict::Unreadable,
            optimal: Some(false),
            error: Some(Fault::overall(Reason::CutOff, format!("the program {why}").into())),
            bug: Some(Bug::new(Diagnosis::Endless, format!("Your program {why}. {hint}"))),
            ..self.check_text("", control)?
        })
    }
}

fn with_crash(report: Report, crash: &str) -> Report {
    if report.verdict == Verdict::Solved {
        return Report { run_remark: Some(format!("But your program {crash}")), ..report };
    }
    // A crash cuts the list short, which these two would explain wrongly.
    let is_of_moves =
        |bug: &&Bug| !matches!(bug.diagnosis, Diagnosis::Crashed | Diagnosis::EarlyReturn);
    let run_remark = report.bug.as_ref().filter(is_of_moves).map(|bug| bug.explanation.clone());
    Report {
        bug: Some(Bug::new(Diagnosis::Crashed, format!("Your program {crash}"))),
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
    if !report.error().is_some_and(Fault::is_empty_answer) {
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
    if let Some(line) =
        lines().find(|line| is_compile_error(line) || has(line, &SIGNS_OF_NO_PROGRAM))
    {
        return format!("has a compile error: {}.", quoted(line));
    }
    // The frames of a stack trace are indented, and may follow the error.
    let own_line =
        lines().rfind(|line| !line.starts_with([' ', '\t']) && has(line, &SIGNS_OF_ERROR));
    let quote = own_line.or(lines().next_back()).map(|line| format!(": {}", quoted(line)));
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
