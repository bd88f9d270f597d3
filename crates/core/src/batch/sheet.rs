//! Grading many files against one puzzle, or the runs of many programs, as a teacher does.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::value::to_raw_value;

use super::as_csv::Standing;
use super::row::Row;
use super::{BatchFormat, RowResult, as_csv};
use crate::check::{Checker, Fault, Reason, Report, ReportJson, RunEnding, Verdict};
use crate::error::Result;
use crate::error::wording::excerpt;
use crate::work::Control;
use crate::work::parallel;

/// The results for several lists, in order.
///
/// ```
/// # use hanoi_core::*;
/// let class = vec![("a.txt".to_string(), "A->C"), ("b.pdf".to_string(), "%PDF\0")];
/// let open = |text: &'static str| Ok(text.as_bytes());
/// let sheet = Checker::new(&Puzzle::classic(1)?).check_each(class, open, &Control::new())?;
/// let [text, pdf] = sheet.rows() else { panic!() };
/// assert_eq!((text.id(), text.verdict(), pdf.verdict()), ("a.txt", Verdict::Solved, Verdict::Invalid));
/// assert!(pdf.report().is_none() && pdf.feedback().starts_with("This could not be graded"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sheet(Vec<SheetRow>);

/// One result of a [`Sheet`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SheetRow {
    id: String,
    /// Of a run.
    disks: Option<usize>,
    graded: Result<Report, Fault>,
}

impl SheetRow {
    /// The list's name, as it was given.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The same, with anything that could steer a terminal spelled out.
    pub fn printable_id(&self) -> String {
        excerpt(&self.id, usize::MAX)
    }

    /// The size for which a program was run.
    pub fn disks(&self) -> Option<usize> {
        self.disks
    }

    /// The verdict, or the diagnosis if there is one, after the size if a program was run.
    pub fn outcome(&self) -> String {
        let diagnosis = self.report().and_then(Report::diagnosis);
        let outcome = diagnosis.map_or(self.verdict().to_string(), |bug| bug.to_string());
        self.disks.map(|disks| format!("n={disks} ")).unwrap_or_default() + &outcome
    }

    /// Of one student's rows, the first failure, or else the first with a flaw, or else the last.
    ///
    /// # Panics
    ///
    /// If there are no rows.
    pub fn to_discuss(rows: &[Self]) -> &Self {
        let has_flaw = |report: &Report| {
            report.optimal() != Some(true)
                || report.diagnosis().is_some()
                || report.run_remark.is_some()
        };
        let failure = rows.iter().find(|row| row.verdict() != Verdict::Solved);
        let flawed = || rows.iter().find(|row| row.report().is_some_and(has_flaw));
        failure.or_else(flawed).unwrap_or(&rows[rows.len() - 1])
    }

    /// There is none if the list could not be opened, or is not text.
    pub fn report(&self) -> Option<&Report> {
        self.graded.as_ref().ok()
    }

    /// Without a report, it is [`Verdict::Invalid`].
    pub fn verdict(&self) -> Verdict {
        self.report().map_or(Verdict::Invalid, Report::verdict)
    }

    /// The report's feedback, or why there is no report.
    pub fn feedback(&self) -> String {
        self.graded.as_ref().map_or_else(Fault::for_author, Report::feedback)
    }
}

impl Sheet {
    /// A row for each list.
    pub fn rows(&self) -> &[SheetRow] {
        &self.0
    }

    /// The rows of each student: one for a list, or one for each size that a program was run for.
    pub fn students(&self) -> impl Iterator<Item = &[SheetRow]> {
        self.0.chunk_by(|before, row| before.id == row.id && before.disks < row.disks)
    }

    /// Writes a line of JSON for each row, or a line of CSV for each student.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(&self, out: &mut impl Write, format: BatchFormat) -> Result<()> {
        if format == BatchFormat::Csv {
            out.write_all(as_csv::header(true).as_bytes())?;
        }
        let mut write = |row: &SheetRow, standing: Option<Standing>| {
            let (id, no_row) = (to_raw_value(&row.id).ok(), Row::default());
            let report = row.graded.as_ref().map_or_else(ReportJson::invalid, ReportJson::of);
            let result =
                RowResult { id: id.as_deref(), disks: row.disks, report, extra: no_row.extra() };
            let line = standing.map_or_else(
                || result.line(format),
                |standing| as_csv::row(&result, Some(standing)),
            );
            out.write_all(line.as_bytes())
        };
        if format == BatchFormat::Csv {
            for rows in self.students() {
                let row = SheetRow::to_discuss(rows);
                let passed = rows.iter().filter(|row| row.verdict() == Verdict::Solved).count();
                let first_failure = if passed < rows.len() { row.outcome() } else { String::new() };
                write(row, Some(Standing { passed, sizes: rows.len(), first_failure }))?;
            }
        } else {
            self.0.iter().try_for_each(|row| write(row, None))?;
        }
        Ok(out.flush()?)
    }
}

impl Checker {
    /// Opens and grades each named list, on all cores. One that cannot be read gets a row with the
    /// cause. [`Sheet`] has an example.
    ///
    /// # Errors
    ///
    /// If the options state no puzzle and no list states its own, or the work is cancelled.
    pub fn check_each<S: Send, R: Read>(
        &self,
        lists: Vec<(String, S)>,
        open: impl Fn(S) -> io::Result<R> + Sync,
        control: &Control,
    ) -> Result<Sheet> {
        let lists = lists.into_iter().map(|(id, source)| (id, None, source)).collect();
        let sheet =
            self.fill_sheet(lists, control, |source, control| self.check(open(source)?, control))?;
        if sheet.0.iter().all(|row| row.report().is_none()) {
            self.options.candidates()?;
        }
        Ok(sheet)
    }

    /// Grades each named program at each size, on all cores. `run` runs it for a number of disks, and
    /// gives what it printed and how it ended.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let run = |text: &&'static str, _| Ok((text.as_bytes(), RunEnding::Normal));
    /// let programs = [("ann".to_string(), "A->C")];
    /// let sheet = Checker::new(PuzzleOptions::new()).check_runs(&programs, &[1, 2], run, &Control::new())?;
    /// let ann = sheet.students().next().unwrap();
    /// assert_eq!(SheetRow::to_discuss(ann).disks(), Some(2));
    /// assert_eq!(SheetRow::to_discuss(ann).outcome(), "n=2 other-size");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the options state no puzzle at one of the sizes, or the work is cancelled.
    pub fn check_runs<S: Sync, R: Read>(
        &self,
        programs: &[(String, S)],
        sizes: &[usize],
        run: impl Fn(&S, usize) -> io::Result<(R, RunEnding)> + Sync,
        control: &Control,
    ) -> Result<Sheet> {
        let sizes = BTreeSet::from_iter(sizes.iter().copied());
        let at_size = |disks| self.options.clone().disks(disks);
        sizes.iter().try_for_each(|&disks| at_size(disks).candidates().map(drop))?;
        let runs = programs.iter().flat_map(|(id, program)| {
            sizes.iter().map(move |&disks| (id.clone(), Some(disks), (program, disks)))
        });
        self.fill_sheet(runs.collect(), control, |(program, disks), control| {
            let (output, ending) = run(program, disks)?;
            self.with_options(at_size(disks)).check_run(output, &ending, control)
        })
    }

    fn fill_sheet<S: Send>(
        &self,
        jobs: Vec<(String, Option<usize>, S)>,
        control: &Control,
        grade: impl Fn(S, &Control) -> Result<Report> + Sync,
    ) -> Result<Sheet> {
        let (for_job, total, done) =
            (control.quiet().threads(1), jobs.len() as u64, AtomicU64::new(0));
        let row = |(id, disks, job)| {
            control.check_cancelled()?;
            let graded = grade(job, &for_job).map_err(|error| {
                Fault::overall(Reason::BadRow, error.into_message()).worded(self.spelling)
            });
            control.check_cancelled()?;
            control.report(done.fetch_add(1, Ordering::Relaxed) + 1, Some(total), "results");
            Ok(SheetRow { id, disks, graded })
        };
        parallel::map(control.thread_count(), jobs, row)
            .into_iter()
            .collect::<Result<_>>()
            .map(Sheet)
    }
}
