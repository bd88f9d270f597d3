//! Grading JSON Lines, a group of rows at a time on all cores.

use std::io::{BufRead, BufReader, Read, Write};

use super::fault::{Fault, Reason};
use super::report::Report;
use super::row::Row;
use super::summary::Outcome;
use super::{BatchSummary, Checker, as_csv, as_json};
use crate::choices::named_choices;
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::json::{Raw, members, object};
use crate::parallel;
use crate::read::decoded;

/// Over three times a 20-disk answer in full sentences.
const MAX_ROW_BYTES: usize = 128_000_000;
const ROWS_A_GROUP: usize = 1024;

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
    /// Grades each row of JSON Lines and writes one result for each, in order. The checker's
    /// puzzle options are the rows' defaults. A bad row, or one over 128 MB, is `invalid`.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let (rows, mut results) = (r#"{"id": 7, "disks": 1, "answer": "A->C"}"#, Vec::new());
    /// let checker = Checker::new(PuzzleOptions::new());
    /// checker.check_batch(rows.as_bytes(), &mut results, BatchFormat::Json, &Control::new()).unwrap();
    /// assert!(results.starts_with(br#"{"id":7,"verdict":"solved""#));
    /// ```
    pub fn check_batch(
        &self,
        input: impl Read,
        out: &mut impl Write,
        format: BatchFormat,
        control: &Control,
    ) -> Result<BatchSummary> {
        let mut rows = Rows { input: BufReader::with_capacity(1 << 20, decoded(input)), line: 0 };
        let (mut summary, mut done, for_row) =
            (BatchSummary::default(), 0, control.quiet().threads(1));
        if format == BatchFormat::Csv {
            out.write_all(as_csv::header().as_bytes())?;
        }
        while let Some(group) = rows.next_group()? {
            let results = parallel::map(control.thread_count(), group, |(line, bytes)| {
                self.grade_row(line, &bytes, None, format, &for_row)
            });
            for result in results {
                let (text, outcome) = result?;
                out.write_all(text.as_bytes())?;
                summary.add(outcome);
                done += 1;
            }
            out.flush()?;
            control.report(done, None, "rows");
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
    pub fn check_rows<'a>(
        &self,
        rows: impl IntoIterator<Item = (&'a str, Option<&'a [u8]>)>,
        control: &Control,
    ) -> Result<Vec<String>> {
        let for_row = control.quiet().threads(1);
        let grade = |(line, (row, answer)): (u64, (&str, _))| {
            self.grade_row(line, row.as_bytes(), answer, BatchFormat::Json, &for_row)
                .map(|(text, _)| text)
        };
        parallel::map(control.thread_count(), (1..).zip(rows).collect(), grade)
            .into_iter()
            .collect()
    }

    fn grade_row(
        &self,
        line: u64,
        bytes: &[u8],
        answer: Option<&[u8]>,
        format: BatchFormat,
        control: &Control,
    ) -> Result<(String, Outcome)> {
        control.go_on()?;
        let parsed = if bytes.len() > MAX_ROW_BYTES {
            Err(Error::limit("the row is larger than 128 MB"))
        } else {
            Row::parse(bytes)
        };
        let grade = |row: &Row| -> Result<Report> {
            let answer = answer.map_or_else(|| row.answer(), |answer| Ok(answer.into()))?;
            Self { options: row.options(&self.options)?, ..self.clone() }
                .check(&answer[..], control)
        };
        let report = parsed.as_ref().map_err(Error::clone).and_then(grade);
        let row = parsed.unwrap_or_default();
        let mut members = members!["id": Raw(row.id().into())];
        members.extend(match &report {
            Ok(report) => report.members(),
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error.clone()),
            Err(error) => as_json::invalid(&Fault {
                line: Some(line),
                ..Fault::overall(Reason::BadRow, &error.to_string())
            }),
        });
        members.extend(members!["extra": object(row.extra())]);

        let text = match format {
            BatchFormat::Json => object(members).0 + "\n",
            BatchFormat::Csv => as_csv::row(&members, report.as_ref().ok()),
        };
        Ok((text, Outcome::of(report.as_ref().ok())))
    }
}

/// A line's number and its bytes.
type NumberedRow = (u64, Vec<u8>);

struct Rows<R> {
    input: BufReader<R>,
    line: u64,
}

impl<R: Read> Rows<R> {
    /// The next rows. It does not wait for a row that has not begun, so a
    /// program can send one row and read its result.
    fn next_group(&mut self) -> Result<Option<Vec<NumberedRow>>> {
        let (mut group, mut bytes) = (Vec::new(), 0);
        while group.is_empty()
            || group.len() < ROWS_A_GROUP
                && bytes < MAX_ROW_BYTES
                && !self.input.buffer().is_empty()
        {
            let mut row = Vec::new();
            if self.input.by_ref().take(MAX_ROW_BYTES as u64 + 1).read_until(b'\n', &mut row)? == 0
            {
                break;
            }
            self.line += 1;
            if row.len() > MAX_ROW_BYTES && !row.ends_with(b"\n") {
                self.skip_rest_of_row()?;
            }
            bytes += row.len();
            if !row.trim_ascii().is_empty() {
                group.push((self.line, row));
            }
        }
        Ok((!group.is_empty()).then_some(group))
    }

    fn skip_rest_of_row(&mut self) -> Result<()> {
        let most = 7 * MAX_ROW_BYTES;
        if self.input.by_ref().take(most as u64).skip_until(b'\n')? == most {
            return Err(Error::limit(format!(
                "line {} goes on for more than 1 GB; a row may have 128 MB",
                self.line
            )));
        }
        Ok(())
    }
}
