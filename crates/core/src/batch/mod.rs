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

use std::io::{Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::Serialize;
use serde_json::value::RawValue;

pub use class::{Class, Student};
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
use row::{Extra, Row};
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
    /// For which a program was run.
    #[serde(skip_serializing_if = "Option::is_none")]
    disks: Option<usize>,
    /// In a class.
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
///
/// ```
/// assert_eq!("csv".parse(), Ok(hanoi_core::BatchFormat::Csv));
/// ```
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

impl Checker {
    /// Has a batch's summary keep [groups](BatchSummary::groups) by these columns: any of a row's
    /// own, or `disks`, `pegs`, `rules` and `diagnosis`.
    #[must_use]
    pub fn group_by(mut self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.grouping = columns.into_iter().map(Into::into).collect();
        self
    }

    /// Grades each row of JSON Lines, of a JSON array or of a CSV table, and writes one result for
    /// each, in order. The checker's puzzle options are the rows' defaults. A bad row, or one over
    /// 128 MB, is `invalid`.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let (rows, mut results) = (r#"{"id": 7, "disks": 1, "answer": "A->C"}"#, Vec::new());
    /// let checker = Checker::new(PuzzleOptions::new());
    /// checker.check_batch(rows.as_bytes(), &mut results, BatchFormat::Json, &Control::new()).unwrap();
    /// assert!(results.starts_with(br#"{"id":7,"verdict":"solved""#));
    /// ```
    ///
    /// # Errors
    ///
    /// If a read or a write fails, the input is not text, a row never ends, or the work is cancelled.
    pub fn check_batch(
        &self,
        input: impl Read,
        out: &mut impl Write,
        format: BatchFormat,
        control: &Control,
    ) -> Result<BatchSummary> {
        let mut rows = Rows::new(decoded(input))?;
        let (mut summary, mut group) = (BatchSummary::default(), rows.next_group()?);
        if format == BatchFormat::Csv {
            out.write_all(as_csv::header(false).as_bytes())?;
        }
        while !group.is_empty() {
            let results = self.grade_first_rows(&group, format, control)?;
            group.drain(..results.len());
            for (text, outcome) in results {
                out.write_all(text.as_bytes())?;
                summary.add(outcome);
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

    /// The same for rows in memory: one result in JSON for each. An answer that is given beside
    /// its row takes the place of the row's own, which saves writing a long one as JSON.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let rows = [(r#"{"disks": 1}"#, Some(&b"A->C"[..]))];
    /// let results = Checker::new(PuzzleOptions::new()).check_rows(rows, &Control::new()).unwrap();
    /// assert!(results[0].contains(r#""verdict":"solved""#));
    /// ```
    ///
    /// # Errors
    ///
    /// If the work is cancelled.
    pub fn check_rows<'a>(
        &self,
        rows: impl IntoIterator<Item = (&'a str, Option<&'a [u8]>)>,
        control: &Control,
    ) -> Result<Vec<String>> {
        let for_row = control.quiet().threads(1);
        let grade = |(line, (json, answer)): (u64, (&str, _))| {
            let row = RawRow { line, json: Ok(json.into()) };
            self.grade_row(&row, answer, BatchFormat::Json, &for_row).map(|(text, _)| text)
        };
        parallel::map(control.thread_count(), (1..).zip(rows).collect(), grade)
            .into_iter()
            .collect()
    }

    /// The [reward](Self::reward) of each answer, for the puzzle of the row beside it, on all cores.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let rows = [(r#"{"disks": 1}"#, &b"A->C"[..]), ("{}", b"A->C")];
    /// let rewards = Checker::new(PuzzleOptions::new()).reward_rows(rows, &Control::new());
    /// assert!(rewards[0] == Ok(1.0) && rewards[1].is_err());
    /// ```
    pub fn reward_rows<'a>(
        &self,
        rows: impl IntoIterator<Item = (&'a str, &'a [u8])>,
        control: &Control,
    ) -> Vec<Result<f64>> {
        let for_row = control.quiet().threads(1);
        let reward = |(json, answer): (&str, &[u8])| {
            for_row.check_cancelled()?;
            let (row, soundness) = Row::parse(json.as_bytes());
            soundness?;
            self.with_options(row.options(&self.options)?).reward(answer, &for_row)
        };
        parallel::map(control.thread_count(), rows.into_iter().collect(), reward)
    }

    /// Grades the first row, and as many more as leave the results within their share of memory.
    fn grade_first_rows(
        &self,
        rows: &[RawRow],
        format: BatchFormat,
        control: &Control,
    ) -> Result<Vec<(String, Outcome)>> {
        let (unwritten, for_row) = (AtomicUsize::new(0), control.quiet().threads(1));
        let grade = |(index, row): (usize, &RawRow)| {
            (index == 0 || unwritten.load(Relaxed) < MOST_UNWRITTEN_BYTES).then(|| {
                let (text, outcome) = self.grade_row(row, None, format, &for_row)?;
                unwritten.fetch_add(text.len(), Relaxed);
                Ok((text, outcome))
            })
        };
        let results =
            parallel::map(control.thread_count(), rows.iter().enumerate().collect(), grade);
        results.into_iter().map_while(|result| result).collect()
    }

    fn grade_row(
        &self,
        raw: &RawRow,
        answer: Option<&[u8]>,
        format: BatchFormat,
        control: &Control,
    ) -> Result<(String, Outcome)> {
        control.check_cancelled()?;
        let standard;
        let (row, soundness) = match raw.json.as_ref().map(|json| (json, Row::parse(json))) {
            Ok((_, (row, Ok(())))) => (row, Ok(())),
            // Few rows have Python's NaN, so only one that fails is rewritten.
            Ok((json, _)) => {
                standard = json_rows::as_standard_json(json);
                Row::parse(&standard)
            }
            Err(error) => (Row::default(), Err(error.clone())),
        };
        let graded = match soundness.and_then(|()| self.report_on(&row, answer, control)) {
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            outcome => outcome.map_err(|error| {
                Fault::overall(Reason::BadRow, error.into_message())
                    .on_line(raw.line)
                    .worded(self.spelling)
            }),
        };
        let report = graded.as_ref().map_or_else(ReportJson::invalid, ReportJson::of);
        let result =
            RowResult { id: row.id(), disks: None, passed: None, report, extra: row.extra() };
        Ok((result.line(format), Outcome::of(graded.as_ref().ok(), &row, &self.grouping)))
    }

    fn report_on(&self, row: &Row, answer: Option<&[u8]>, control: &Control) -> Result<Report> {
        let answer = answer.map_or_else(|| row.answer(), |answer| Ok(answer.into()))?;
        self.with_options(row.options(&self.options)?).check(&answer[..], control)
    }
}

/// The puzzles that rows state. One that has only an `id` stands for what `options_of_id` makes of it.
pub(crate) fn stated_puzzles(
    input: impl Read,
    options_of_id: impl Fn(&str) -> Option<PuzzleOptions>,
) -> Result<Vec<Puzzle>> {
    let puzzles_of = |json: Result<Vec<u8>>| {
        let json = json_rows::as_standard_json(&json?);
        let (row, soundness) = Row::parse(&json);
        soundness?;
        let of_id = row.cell("id").and_then(|id| options_of_id(&id));
        of_id.map_or_else(|| row.options(&PuzzleOptions::new()), Ok)?.candidates()
    };
    let (mut rows, mut puzzles) = (Rows::new(decoded(input))?, Vec::new());
    loop {
        let group = rows.next_group()?;
        if group.is_empty() {
            return Ok(puzzles);
        }
        for RawRow { line, json } in group {
            puzzles.extend(puzzles_of(json).map_err(|error| error.about(&format!("line {line}")))?);
        }
    }
}
