//! The rows of a batch, whichever kind of file holds them.

use std::io::{BufRead, BufReader, Chain, Cursor, Read};

use super::json_rows::JsonRows;
use super::table_rows::{Header, TableRows};
use super::{MAX_ROW_BYTES, RawRow};
use crate::error::Result;

const ROWS_A_GROUP: usize = 1024;
/// A table's header is looked for this far into the file.
const HEAD_BYTES: u64 = 64 << 10;

type Rejoined<R> = Chain<Cursor<Vec<u8>>, BufReader<R>>;

pub(super) enum Rows<R> {
    Json(JsonRows<Rejoined<R>>),
    Table(Box<TableRows<Rejoined<R>>>),
}

impl<R: Read> Rows<R> {
    /// A table has one of the `needed` columns.
    pub(super) fn new(input: R, needed: &[&str]) -> Result<Self> {
        let (mut input, mut head) = (BufReader::new(input), Vec::new());
        // JSON shows in its first line, and its writer may be waiting for that line's result.
        while head.trim_ascii().is_empty()
            && input.by_ref().take(HEAD_BYTES).read_until(b'\n', &mut head)? > 0
        {
            if head.len() as u64 >= HEAD_BYTES {
                break;
            }
        }
        if !matches!(head.trim_ascii_start().first(), Some(b'{' | b'[')) {
            input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        }
        crate::read::require_text(&head)?;
        let header = Header::find(&head, needed)?;
        head.drain(..header.as_ref().map_or(0, |header| header.offset));
        let input = Cursor::new(head).chain(input);
        Ok(match header {
            Some(header) => Self::Table(Box::new(TableRows::new(input, &header)?)),
            None => Self::Json(JsonRows::new(BufReader::with_capacity(1 << 20, input))),
        })
    }

    /// The next rows; none at the end. It does not wait for a line of JSON that has not begun, so
    /// a program can send one row and read its result.
    pub(super) fn next_group(&mut self) -> Result<Vec<RawRow>> {
        let (mut group, mut bytes) = (Vec::new(), 0);
        while group.len() < ROWS_A_GROUP && bytes < MAX_ROW_BYTES {
            let row = match self {
                Self::Json(rows) if !group.is_empty() && !rows.is_ready() => None,
                Self::Json(rows) => rows.next_row()?,
                Self::Table(rows) => rows.next_row()?,
            };
            let Some(row) = row else { break };
            bytes += row.json.as_ref().map_or(0, Vec::len);
            group.push(row);
        }
        Ok(group)
    }
}
