//! Rows from a table, as a spreadsheet or pandas saves one. Each becomes the JSON object that says
//! the same, so both kinds of batch are graded alike.

use std::io::{Chain, Read, Take};

use csv::{ByteRecord, ReaderBuilder};
use serde::Serializer;
use serde_json::{Number, Value};

use super::row::KNOWN_KEYS;
use super::{MAX_ROW_BYTES, RawRow};
use crate::error::{Error, Result};
use crate::wording::counted;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// For a table of one column: a character that no answer has.
const NO_SEPARATOR: u8 = 0x1f;
/// A last record that no text can hold. If it ends up inside a cell, a quote was left open.
const END: &[u8] = b"\n\0";

pub(super) struct TableRows<R> {
    records: csv::Reader<Take<Chain<R, &'static [u8]>>>,
    columns: Vec<String>,
    lines_above: u64,
}

/// Where a table begins, and what separates its cells.
pub(super) struct Header {
    separator: u8,
    pub offset: usize,
    lines_above: u64,
}

impl Header {
    /// The first line of `head` that has a column `answer`. A title may stand above it.
    pub(super) fn find(head: &[u8]) -> Option<Self> {
        let mut offset = 0;
        for (lines_above, line) in (0..).zip(head.split_inclusive(|&byte| byte == b'\n')) {
            if line.trim_ascii_start().starts_with(b"{")
                || line.trim_ascii_start().starts_with(b"[")
            {
                return None;
            }
            let first_record = line.split(|&byte| byte == b'\r').next().unwrap_or_default();
            let columns = |separator: u8| {
                let cells = || first_record.split(move |&byte| byte == separator);
                let is_answer = |cell: &[u8]| {
                    column_name(cell).trim_matches('"').eq_ignore_ascii_case("answer")
                };
                cells().any(is_answer).then(|| cells().count())
            };

            let separator = SEPARATORS.into_iter().find(|&separator| columns(separator) > Some(1));
            if let Some(separator) = separator.or(columns(NO_SEPARATOR).map(|_| NO_SEPARATOR)) {
                return Some(Self { separator, offset, lines_above });
            }
            offset += line.len();
        }
        None
    }
}

/// A known column is known in any case.
fn column_name(cell: &[u8]) -> String {
    let name = String::from_utf8_lossy(cell.trim_ascii());
    KNOWN_KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(&name)).unwrap_or(&name).into()
}

impl<R: Read> TableRows<R> {
    /// `input` begins with the header's line.
    pub(super) fn new(input: R, header: &Header) -> Result<Self> {
        let records = ReaderBuilder::new()
            .delimiter(header.separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(input.chain(END).take(0));
        let mut rows = Self { records, columns: Vec::new(), lines_above: header.lines_above };
        rows.columns = rows.next_record()?.iter().flatten().map(column_name).collect();
        Ok(rows)
    }

    pub(super) fn next_row(&mut self) -> Result<Option<RawRow>> {
        while let Some(record) = self.next_record()? {
            let is_blank = |cell: &[u8]| cell.trim_ascii().is_empty();
            if record.iter().all(is_blank) {
                continue;
            }
            let json = if record.as_slice().ends_with(END) {
                Err(Error::invalid(
                    "a quote in this row is never closed, so no later row could be read",
                ))
            } else if record.iter().skip(self.columns.len()).all(is_blank) {
                Ok(self.as_object(&record))
            } else {
                Err(Error::invalid(format!(
                    "the row has {} but the header has {}; put quotes around a cell that holds the separator",
                    counted(record.len(), "cell"),
                    self.columns.len()
                )))
            };
            let line = self.lines_above + record.position().map_or(0, csv::Position::line);
            return Ok(Some(RawRow { line, json }));
        }
        Ok(None)
    }

    fn next_record(&mut self) -> Result<Option<ByteRecord>> {
        let (mut record, line) =
            (ByteRecord::new(), self.lines_above + self.records.position().line());
        self.records.get_mut().set_limit(MAX_ROW_BYTES as u64);
        let is_found = self.records.read_byte_record(&mut record).map_err(std::io::Error::from)?;
        if self.records.get_ref().limit() == 0 {
            return Err(Error::limit(format!(
                "the row on line {line} is larger than 128 MB; is a quote left open?"
            )));
        }
        Ok((is_found && record.as_slice() != &END[1..]).then_some(record))
    }

    fn as_object(&self, record: &ByteRecord) -> Vec<u8> {
        let cells = self
            .columns
            .iter()
            .zip(record)
            .filter(|(name, cell)| !name.is_empty() || !cell.is_empty());
        let members =
            cells.map(|(name, cell)| (name, value_of(name, &String::from_utf8_lossy(cell))));
        let mut json = serde_json::Serializer::new(Vec::new());
        json.collect_map(members).expect("every key is text");
        json.into_inner()
    }
}

/// A cell is a number only if that loses nothing: `007` stays text.
fn value_of(column: &str, cell: &str) -> Value {
    const EXACT_DIGITS: usize = 15;
    let trimmed = cell.trim();
    match trimmed.parse::<Number>() {
        _ if column == "answer" => cell.into(),
        Ok(number) if trimmed.len() <= EXACT_DIGITS && number.to_string() == trimmed => {
            number.into()
        }
        _ if trimmed.is_empty() => Value::Null,
        _ => trimmed.into(),
    }
}
