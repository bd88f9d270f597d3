//! Grading many rows, a group at a time on all cores.

mod as_csv;
mod class;
mod figures;
mod json_rows;
mod quotes;
mod row;
mod source;
mod summary;
mod table_rows;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::Serialize;
use serde_json::value::RawValue;

pub use class::{Class, Student};
pub use row::Row;
pub use summary::BatchSummary;

use crate::check::{Checker, Fault, Reason, Report, ReportJson};
use crate::error::choices::named_choices;
use crate::error::{Error, ErrorKind, Result};
use crate::notation::PuzzleOptions;
use crate::notation::json::to_json;
use crate::puzzle::Puzzle;
use crate::read::{self, decoded};
use crate::work::Control;
use crate::work::parallel;
use row::Extra;
use source::Rows;
use summary::Outcome;

const MAX_ROW_BYTES: usize = read::MAX_HELD_BYTES;
/// A row that is too large is passed over, up to this many bytes.
const MOST_PASSED_OVER: usize = 1 << 30;
/// A tiny row can have a huge result, because that spells out three positions.
const MOST_UNWRITTEN_BYTES: usize = 16 << 20;

/// A row as a JSON object that is not parsed yet, or why there is none.
struct RawRow {
    line: u64,
    json: Result<Vec<u8>>,
}

impl RawRow {
    /// Few rows have Python's NaN, so only one that fails is rewritten, into `standard`.
    fn parse<'a>(&'a self, standard: &'a mut Vec<u8>) -> Row<'a> {
        match self.json.as_ref().map(|json| (json, Row::parse(json))) {
            Ok((_, row)) if row.error.is_none() => row,
            Ok((json, _)) => {
                *standard = json_rows::as_standard_json(json);
                Row::parse(standard)
            }
            Err(error) => Row::failed(error.clone()),
        }
    }
}

fn endless_row() -> Error {
    Error::limit("a row goes on for more than 1 GB, and may have 128 MB")
}

/// Any other encoding would be a guess, and a wrong one merges names such as Müller and Möller.
fn as_utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|_| {
        Error::invalid("this is not UTF-8; save the file as UTF-8, which Excel calls \"CSV UTF-8\"")
    })
}

#[derive(Serialize)]
struct RowResult<'a> {
    id: Option<&'a RawValue>,
    /// The size that a student's program was run for. A batch's row has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    disks: Option<usize>,
    /// Only a student passes or fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    passed: Option<bool>,
    #[serde(flatten)]
    report: ReportJson<'a>,
    extra: Extra<'a>,
}

impl RowResult<'_> {
    fn line(&self, format: BatchFormat) -> String {
        match format {
            BatchFormat::Json => to_json(self) + "\n",
            BatchFormat::Csv => as_csv::row(self, None),
        }
    }
}

/// How the results of a batch are written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BatchFormat {
    /// JSON Lines: each report with its row's `id` and `extra`.
    #[default]
    Json,
    /// A table that is safe to open in a spreadsheet.
    Csv,
}

named_choices!(BatchFormat, "format", Json = "json", Csv = "csv");

/// Grades many rows on all cores. The checker's puzzle options are the rows' defaults.
#[derive(Debug, Clone)]
#[must_use]
pub struct Batch {
    checker: Checker,
    grouping: Vec<String>,
}

/// A row's report, or why it is `invalid`.
#[derive(Debug)]
pub struct GradedRow<'a> {
    row: &'a Row<'a>,
    report: Result<Report, Fault>,
    /// Tells the row's puzzle from others.
    puzzle: u64,
}

impl GradedRow<'_> {
    /// The report, or the fault of the row itself.
    pub fn report(&self) -> Result<&Report, &Fault> {
        self.report.as_ref()
    }

    /// Its line in a batch's results.
    pub fn to_line(&self, format: BatchFormat) -> String {
        let report = self.report().map_or_else(ReportJson::invalid, ReportJson::of);
        let (id, extra) = (self.row.id(), self.row.extra());
        RowResult { id, disks: None, passed: None, report, extra }.line(format)
    }
}

impl Batch {
    /// Grades each row as `checker` would, and sums all of them up together.
    pub fn new(checker: Checker) -> Self {
        Self { checker, grouping: Vec::new() }
    }

    /// Has the summary of [`check`](Self::check) keep [groups](BatchSummary::groups) by these columns: any of a row's own, or
    /// `disks`, `pegs`, `rules` and `diagnosis`.
    pub fn group_by(self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { grouping: columns.into_iter().map(Into::into).collect(), ..self }
    }

    /// Grades each row of JSON Lines, of a JSON array or of a CSV table, and writes one result for
    /// each, in order. A bad row, or one over 128 MB, is `invalid`.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let (rows, mut results) = (r#"{"id": 7, "disks": 1, "answer": "A->C"}"#, Vec::new());
    /// let batch = Batch::new(Checker::new(PuzzleOptions::new()));
    /// batch.check(rows.as_bytes(), &mut results, BatchFormat::Json, &Control::new()).unwrap();
    /// assert!(results.starts_with(br#"{"id":7,"verdict":"solved""#));
    /// ```
    ///
    /// # Errors
    ///
    /// If a read or a write fails, the input is not text, a row never ends, or the work is cancelled.
    pub fn check(
        &self,
        input: impl Read,
        out: &mut impl Write,
        format: BatchFormat,
        control: &Control,
    ) -> Result<BatchSummary> {
        let mut rows = Rows::new(decoded(input), &["answer"])?;
        let (mut summary, mut group) = (BatchSummary::default(), rows.next_group()?);
        summary.columns.clone_from(&self.grouping);
        if format == BatchFormat::Csv {
            out.write_all(as_csv::header(false).as_bytes())?;
        }
        while !group.is_empty() {
            let results = self.grade_first_rows(&group, format, control)?;
            group.drain(..results.len());
            for (text, outcome, puzzle) in results {
                out.write_all(text.as_bytes())?;
                summary.add(outcome, puzzle);
            }
            out.flush()?;
            control.report(summary.rows(None), None, "rows");
            if group.is_empty() {
                group = rows.next_group()?;
            }
        }
        out.flush()?;
        Ok(summary)
    }

    /// The same for rows in memory.
    pub fn check_rows<'a>(&self, rows: &'a [Row], control: &Control) -> Result<Vec<GradedRow<'a>>> {
        let for_row = control.quiet().threads(1);
        let grade = |(line, row)| self.grade(row, line, &for_row);
        parallel::map(control.thread_count(), (1..).zip(rows).collect(), grade)
            .into_iter()
            .collect()
    }

    /// The [reward](Checker::reward) of each row's answer.
    pub fn rewards(&self, rows: &[Row], control: &Control) -> Vec<Result<f64>> {
        let for_row = control.quiet().threads(1);
        let reward = |row: &Row| {
            for_row.check_cancelled()?;
            row.checker(&self.checker)?.reward(&row.answer()?, &for_row)
        };
        parallel::map(control.thread_count(), rows.iter().collect(), reward)
    }

    /// Grades the first row, and as many more as leave the results within their share of memory.
    fn grade_first_rows(
        &self,
        rows: &[RawRow],
        format: BatchFormat,
        control: &Control,
    ) -> Result<Vec<(String, Outcome, u64)>> {
        let (unwritten, for_row) = (AtomicUsize::new(0), control.quiet().threads(1));
        let grade = |(index, row): (usize, &RawRow)| {
            (index == 0 || unwritten.load(Relaxed) < MOST_UNWRITTEN_BYTES).then(|| {
                let mut standard = Vec::new();
                let parsed = row.parse(&mut standard);
                let graded = self.grade(&parsed, row.line, &for_row)?;
                let text = graded.to_line(format);
                unwritten.fetch_add(text.len(), Relaxed);
                Ok((
                    text,
                    Outcome::of(graded.report().ok(), &parsed, &self.grouping),
                    graded.puzzle,
                ))
            })
        };
        let results =
            parallel::map(control.thread_count(), rows.iter().enumerate().collect(), grade);
        results.into_iter().map_while(|result| result).collect()
    }

    fn grade<'a>(&self, row: &'a Row, line: u64, control: &Control) -> Result<GradedRow<'a>> {
        control.check_cancelled()?;
        let mut puzzle = DefaultHasher::new();
        let report = row.checker(&self.checker).and_then(|checker| {
            let report = checker.check(&row.answer()?[..], control)?;
            // With any goal, the report has the one that the answer chose.
            let goal = Some(report.puzzle.goal()).filter(|_| !checker.options.has_any_goal());
            (report.puzzle.rules(), report.puzzle.start(), goal).hash(&mut puzzle);
            Ok(report)
        });
        let report = match report {
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            outcome => outcome.map_err(|error| {
                let fault = Fault::overall(Reason::BadRow, error.into_message());
                fault.on_line(line).worded(self.checker.spelling)
            }),
        };
        Ok(GradedRow { row, report, puzzle: puzzle.finish() })
    }
}

/// The puzzles that rows state. One that has only an `id` stands for what `options_of_id` makes of it.
pub(crate) fn stated_puzzles(
    input: impl Read,
    options_of_id: impl Fn(&str) -> Option<PuzzleOptions>,
) -> Result<Vec<Puzzle>> {
    let puzzles_of = |raw: &RawRow| {
        let mut standard = Vec::new();
        let row = raw.parse(&mut standard);
        let of_id =
            row.cell("id").filter(|_| row.error.is_none()).and_then(|id| options_of_id(&id));
        of_id.map_or_else(|| row.options(&PuzzleOptions::new()), Ok)?.candidates()
    };
    let (mut rows, mut puzzles) =
        (Rows::new(decoded(input), &["start", "from", "disks", "id"])?, Vec::new());
    loop {
        let group = rows.next_group()?;
        if group.is_empty() {
            return Ok(puzzles);
        }
        for raw in &group {
            puzzles.extend(
                puzzles_of(raw).map_err(|error| error.about(&format!("line {}", raw.line)))?,
            );
        }
    }
}
