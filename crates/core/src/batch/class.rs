//! Grading a class: many lists against one puzzle, or the runs of many programs.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::value::to_raw_value;

use super::as_csv::{self, Standing};
use super::row::Row;
use super::{BatchFormat, RowResult};
use crate::check::{Checker, Fault, Reason, Report, ReportJson, Run, RunEnding, Verdict};
use crate::error::wording::excerpt;
use crate::error::{Error, Result};
use crate::work::{Control, parallel};

/// Grades each student of a class, on all cores.
///
/// ```
/// # use hanoi_core::*;
/// let programs = [("ann".to_string(), "A->C")];
/// let run = |text: &&'static str, _disks| Ok((text.as_bytes(), RunEnding::Normal));
/// let class = Class::new(Checker::new(PuzzleOptions::new()));
/// let students = class.check_programs(&programs, &[1, 2], run, &Control::new())?;
/// assert_eq!((students[0].passed(), students[0].flaw().as_str()), (1, "n=2 fixed-size"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Class {
    checker: Checker,
    requires_optimal: bool,
}

/// One student's results: for a list, or for each size that a program was run for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Student {
    id: String,
    grades: Vec<Grade>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Grade {
    /// Of a run.
    disks: Option<usize>,
    report: Result<Report, Fault>,
    has_passed: bool,
}

impl Class {
    /// Any solution passes.
    pub fn new(checker: Checker) -> Self {
        Self { checker, requires_optimal: false }
    }

    /// Whether only the fewest moves pass.
    pub fn optimal(self, requires_optimal: bool) -> Self {
        Self { requires_optimal, ..self }
    }

    /// Opens and grades each named list. One that cannot be read fails, with the cause.
    pub fn check_lists<S: Send, R: Read>(
        &self,
        lists: Vec<(String, S)>,
        open: impl Fn(S) -> io::Result<R> + Sync,
        control: &Control,
    ) -> Result<Vec<Student>> {
        let (ids, sources): (Vec<_>, _) = lists.into_iter().unzip();
        let reports =
            on_all_cores(sources, control, |it, control| self.checker.check(open(it)?, control))?;
        if reports.iter().all(Result::is_err) {
            self.checker.options.candidates()?;
        }
        let student = |(id, report)| Student { id, grades: vec![self.grade(None, report)] };
        Ok(ids.into_iter().zip(reports).map(student).collect())
    }

    /// Grades each named program at each size. `run` runs it for a number of disks, and gives what it
    /// printed and how it ended. A student's diagnosis explains every size.
    pub fn check_programs<S: Sync, R: Read>(
        &self,
        programs: &[(String, S)],
        sizes: &[usize],
        run: impl Fn(&S, usize) -> io::Result<(R, RunEnding)> + Sync,
        control: &Control,
    ) -> Result<Vec<Student>> {
        let sizes = BTreeSet::from_iter(sizes.iter().copied());
        let at_size = |disks| self.checker.options.clone().disks(disks);
        let mut puzzles = Err(Error::invalid("give a size to run the programs for"));
        for &disks in &sizes {
            puzzles = Ok(at_size(disks).candidates()?);
        }
        let puzzles = puzzles?;
        let jobs = programs.iter().flat_map(|(_, it)| sizes.iter().map(move |&disks| (it, disks)));
        let runs = on_all_cores(jobs.collect(), control, |(program, disks), control| {
            let (output, ending) = run(program, disks)?;
            Run::grade(&self.checker.with_options(at_size(disks)), output, ending, control)
        });
        let mut runs = runs?.into_iter();
        let student = |(id, _): &(String, S)| {
            let runs: Vec<_> = runs.by_ref().take(sizes.len()).collect();
            let bug = Run::shared_bug(&Vec::from_iter(runs.iter().flatten()), &puzzles);
            let grade = |(run, &disks): (Result<Run>, _)| {
                self.grade(Some(disks), run.map(|it| it.into_report(&bug)))
            };
            Student { id: id.clone(), grades: runs.into_iter().zip(&sizes).map(grade).collect() }
        };
        Ok(programs.iter().map(student).collect())
    }

    fn grade(&self, disks: Option<usize>, report: Result<Report>) -> Grade {
        let has_passed = report.as_ref().is_ok_and(|report| report.passes(self.requires_optimal));
        let fault = |error: Error| {
            Fault::overall(Reason::BadRow, error.into_message()).worded(self.checker.spelling)
        };
        Grade { disks, report: report.map_err(fault), has_passed }
    }

    /// Writes a line of JSON for each list or run, or a row of CSV for each student.
    pub fn write(students: &[Student], out: &mut impl Write, format: BatchFormat) -> Result<()> {
        if format == BatchFormat::Csv {
            out.write_all(as_csv::header(true).as_bytes())?;
        }
        for student in students {
            let (id, no_row) = (to_raw_value(&student.id).ok(), Row::default());
            let result = |index: usize| {
                let Grade { disks, report, has_passed } = &student.grades[index];
                let report = report.as_ref().map_or_else(ReportJson::invalid, ReportJson::of);
                RowResult {
                    id: id.as_deref(),
                    disks: *disks,
                    passed: Some(*has_passed),
                    report,
                    extra: no_row.extra(),
                }
            };
            let (passed, sizes) = (student.passed(), student.grades.len());
            let text = if format == BatchFormat::Csv {
                let first_failure = if passed < sizes { student.flaw() } else { String::new() };
                as_csv::row(
                    &result(student.index_to_discuss()),
                    Some(Standing { passed, sizes, first_failure }),
                )
            } else {
                (0..sizes).map(|index| result(index).line(format)).collect()
            };
            out.write_all(text.as_bytes())?;
        }
        Ok(out.flush()?)
    }
}

/// Only cancelling fails all of them.
fn on_all_cores<J: Send, T: Send>(
    jobs: Vec<J>,
    control: &Control,
    work: impl Fn(J, &Control) -> Result<T> + Sync,
) -> Result<Vec<Result<T>>> {
    let (for_job, total, done) = (control.quiet().threads(1), jobs.len() as u64, AtomicU64::new(0));
    let results = parallel::map(control.thread_count(), jobs, |job| {
        let result = control.check_cancelled().and_then(|()| work(job, &for_job));
        control.report(done.fetch_add(1, Ordering::Relaxed) + 1, Some(total), "results");
        result
    });
    control.check_cancelled().map(|()| results)
}

impl Student {
    /// The name that was given, with anything that could steer a terminal spelled out.
    pub fn name(&self) -> String {
        excerpt(&self.id, usize::MAX)
    }

    /// For each list or run. There is none where it could not be opened or started, or is not text.
    pub fn reports(&self) -> impl ExactSizeIterator<Item = Option<&Report>> {
        self.grades.iter().map(|grade| grade.report.as_ref().ok())
    }

    /// How many of those pass.
    pub fn passed(&self) -> usize {
        self.grades.iter().filter(|grade| grade.has_passed).count()
    }

    /// The one to speak of: the first failure, or else the first with a flaw, or else the last.
    pub fn report(&self) -> Option<&Report> {
        self.grades[self.index_to_discuss()].report.as_ref().ok()
    }

    /// Its feedback, or why there is no report.
    pub fn feedback(&self) -> String {
        self.grades[self.index_to_discuss()]
            .report
            .as_ref()
            .map_or_else(Fault::for_author, Report::feedback)
    }

    /// Its size and what is wrong with it, such as `n=3 call-missing`. Empty if it is optimal.
    #[doc(hidden)]
    pub fn flaw(&self) -> String {
        let flaw = match self.report() {
            None => Verdict::Invalid.to_string(),
            Some(report) if !report.passes(false) => {
                report.diagnosis().map_or(report.verdict().to_string(), |it| it.to_string())
            }
            Some(report) if report.optimal().is_none() => "not known to be optimal".into(),
            Some(report) if !report.passes(true) => "not optimal".into(),
            Some(_) => return String::new(),
        };
        let disks = self.grades[self.index_to_discuss()].disks;
        disks.map(|disks| format!("n={disks} ")).unwrap_or_default() + &flaw
    }

    fn index_to_discuss(&self) -> usize {
        let tests: [fn(&Report) -> bool; 3] = [
            |report| !report.passes(false),
            |report| !report.passes(true),
            |report| report.diagnosis().is_some() || report.run_remark.is_some(),
        ];
        let first =
            tests.into_iter().find_map(|test| self.reports().position(|it| it.is_none_or(test)));
        first.unwrap_or(self.grades.len() - 1)
    }
}
