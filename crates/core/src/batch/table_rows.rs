//! Rows from a table, as a spreadsheet or pandas saves one. Each becomes the JSON object that says
//! the same, so both kinds of batch are graded alike.

use std::io::{Chain, Read};

use csv::{ByteRecord, ReaderBuilder};
use serde::Serializer;
use serde_json::{Number, Value};

use super::quotes::{Flaw, QuoteWatch};
use super::row::{KNOWN_KEYS, known_key};
use super::{RawRow, as_utf8};
use crate::error::wording::{counted, quoted};
use crate::error::{Error, Result};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// For a table of one column: a character that no answer has.
const NO_SEPARATOR: u8 = 0x1f;
/// How R, Excel, pandas and databases write that a cell has no value.
const MISSING: [&str; 8] = ["", "NA", "N/A", "#N/A", "<NA>", "NaN", "NULL", "None"];
const TOTALS: [&str; 5] = ["total", "totals", "grand total", "subtotal", "sum"];
/// A last record that no text can hold. If it ends up inside a cell, a quote was left open.
const END: &[u8] = b"\n\0";

type WithEnd<R> = Chain<R, &'static [u8]>;

pub(super) struct TableRows<R> {
    records: csv::Reader<QuoteWatch<WithEnd<R>>>,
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
    /// The first line of `head` that has a `needed` column. A title may stand above it. `None` says
    /// that this is no table.
    pub(super) fn find(head: &[u8], needed: &[&str]) -> Result<Option<Self>> {
        let (mut offset, mut is_in_quotes, mut other_header) = (0, false, None);
        for (lines_above, line) in (0..).zip(head.split_inclusive(|&byte| byte == b'\n')) {
            if other_header.is_none() && opens_json(line) {
                return Ok(None);
            }
            let first_record = line.split(|&byte| byte == b'\r').next().unwrap_or_default();
            let has_column = |separator: u8, names: &[&str]| {
                let mut cells = first_record.split(|&byte| byte == separator).map(column_name);
                cells.any(|cell| names.contains(&cell.as_str()))
            };
            let separator_with = |names: &[&str]| {
                let is_used = |separator: &u8| first_record.contains(separator);
                SEPARATORS
                    .into_iter()
                    .filter(is_used)
                    .find(|&separator| has_column(separator, names))
            };
            let is_alone = other_header.is_none()
                && has_column(NO_SEPARATOR, needed)
                && !head[offset + line.len()..].trim_ascii_start().starts_with(b"{");
            let separator = separator_with(needed).or(is_alone.then_some(NO_SEPARATOR));
            if let Some(separator) = separator.filter(|_| !is_in_quotes) {
                return Ok(Some(Self { separator, offset, lines_above }));
            }
            other_header = other_header.or(separator_with(&KNOWN_KEYS).map(|_| first_record));
            // Above any header, an odd quote is only part of a title.
            is_in_quotes ^=
                other_header.is_some() && memchr::memchr_iter(b'"', line).count() % 2 == 1;
            offset += line.len();
        }
        other_header.map_or(Ok(None), |header| {
            let header = quoted(String::from_utf8_lossy(header).trim());
            Err(Error::invalid(format!(
                "the table has no column \"{}\": its header is {header}",
                needed[0]
            )))
        })
    }
}

fn opens_json(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start().first(), Some(b'{' | b'['))
}

fn column_name(cell: &[u8]) -> String {
    let name = String::from_utf8_lossy(cell);
    known_key(name.trim().trim_matches('"')).unwrap_or(name.trim()).into()
}

impl<R: Read> TableRows<R> {
    /// `input` begins with the header's line.
    pub(super) fn new(input: R, header: &Header) -> Result<Self> {
        let records = ReaderBuilder::new()
            .delimiter(header.separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(QuoteWatch::new(input.chain(END), header.separator));
        let mut rows = Self { records, columns: Vec::new(), lines_above: header.lines_above };
        let names = rows.next_record()?.unwrap_or_default();
        as_utf8(names.as_slice()).map_err(|error| error.about("the table's header"))?;
        rows.columns = names.iter().map(column_name).collect();
        Ok(rows)
    }

    pub(super) fn next_row(&mut self) -> Result<Option<RawRow>> {
        while let Some(record) = self.next_record()? {
            let is_blank = |cell: &[u8]| cell.trim_ascii().is_empty();
            // In a table of one column, pandas writes a missing answer as an empty pair of quotes.
            let is_missing_answer = self.columns.len() == 1 && record.as_slice().is_empty();
            let end = self.records.position().byte();
            let flaw = self.records.get_mut().take_flaw_before(end);
            if flaw.is_none()
                && (record.iter().all(is_blank) && !is_missing_answer || self.is_total(&record))
            {
                continue;
            }
            let json = if flaw == Some(Flaw::TooLarge) {
                Err(Error::limit("the row is larger than 128 MB; is a quote left open?"))
            } else if record.as_slice().ends_with(END) {
                Err(Error::invalid(
                    "a quote in this row is never closed, so no later row could be read",
                ))
            } else if flaw == Some(Flaw::StrayQuote) {
                Err(Error::invalid(
                    "a quote in this row is closed only in the middle of a later line, so rows may have run together",
                ))
            } else if record.iter().skip(self.columns.len()).all(is_blank) {
                self.as_object(&record)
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

    /// `Total,,5`: it begins with such a word, and its answer is at most a number.
    fn is_total(&self, record: &ByteRecord) -> bool {
        let mut cells = record.iter().map(<[u8]>::trim_ascii);
        let is_reply = |(name, cell): (&String, &[u8])| {
            name == "answer" && !cell.iter().all(u8::is_ascii_digit)
        };
        let is_label = |cell: &[u8]| {
            TOTALS.iter().any(|it| {
                it.as_bytes().eq_ignore_ascii_case(cell.strip_suffix(b":").unwrap_or(cell))
            })
        };
        !self.columns.iter().zip(cells.clone()).any(is_reply)
            && cells.find(|it| !it.is_empty()).is_some_and(is_label)
    }

    fn next_record(&mut self) -> Result<Option<ByteRecord>> {
        let mut record = ByteRecord::new();
        let is_found = self.records.read_byte_record(&mut record).map_err(std::io::Error::from)?;
        Ok((is_found && record.as_slice() != &END[1..]).then_some(record))
    }

    fn as_object(&self, record: &ByteRecord) -> Result<Vec<u8>> {
        let cells = self
            .columns
            .iter()
            .zip(record)
            .filter(|(name, cell)| !name.is_empty() || !cell.is_empty());
        let members = cells
            .map(|(name, cell)| Ok((name, value_of(name, as_utf8(cell)?))))
            .collect::<Result<Vec<_>>>()?;
        let mut json = serde_json::Serializer::new(Vec::new());
        json.collect_map(members).expect("every key is text");
        Ok(json.into_inner())
    }
}

/// A cell is a number only if that loses nothing: `007` stays text.
fn value_of(column: &str, cell: &str) -> Value {
    const EXACT_DIGITS: usize = 15;
    let trimmed = cell.trim();
    let is_missing = MISSING.iter().any(|word| word.eq_ignore_ascii_case(trimmed));
    match trimmed.parse::<Number>() {
        _ if column == "answer" => if is_missing { "" } else { cell }.into(),
        _ if is_missing && column != "id" && KNOWN_KEYS.contains(&column) => Value::Null,
        Ok(number) if trimmed.len() <= EXACT_DIGITS && number.to_string() == trimmed => {
            number.into()
        }
        _ if trimmed.is_empty() => Value::Null,
        _ => trimmed.into(),
    }
}
