//! Following a table's quotes, for two things that the csv crate does not do. It forgives stray
//! quotes, and so takes the rows between two of them for one cell. And it holds a row of any size.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::{MAX_ROW_BYTES, MOST_PASSED_OVER, endless_row};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    CellStart,
    Plain,
    Quoted,
    /// After a quote in a quoted cell, which either closes it or is doubled.
    AfterQuote,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flaw {
    /// A quoted cell of several lines was closed with text straight after the quote.
    StrayQuote,
    TooLarge,
}

/// Passes a table's bytes on, but of a row that is too large only the beginning.
pub(super) struct QuoteWatch<R> {
    input: R,
    separator: u8,
    state: State,
    spans_lines: bool,
    row_bytes: usize,
    /// The bytes passed on so far.
    offset: u64,
    flaws: VecDeque<(u64, Flaw)>,
}

impl<R> QuoteWatch<R> {
    pub(super) fn new(input: R, separator: u8) -> Self {
        let (state, flaws) = (State::CellStart, VecDeque::new());
        Self { input, separator, state, spans_lines: false, row_bytes: 0, offset: 0, flaws }
    }

    /// The worst flaw before this offset, beside those of earlier calls.
    pub(super) fn take_flaw_before(&mut self, offset: u64) -> Option<Flaw> {
        let before = self.flaws.partition_point(|&(at, _)| at < offset);
        self.flaws.drain(..before).map(|(_, flaw)| flaw).max()
    }

    /// The byte to pass on for this one, if any.
    fn see(&mut self, byte: u8) -> Option<u8> {
        let (before, ends_line) = (self.state, byte == b'\n' || byte == b'\r');
        self.state = match (before, byte) {
            (State::Quoted, b'"') => State::AfterQuote,
            (State::Quoted, _) | (State::CellStart | State::AfterQuote, b'"') => State::Quoted,
            _ if ends_line || byte == self.separator => State::CellStart,
            (State::AfterQuote, _) if self.spans_lines && byte != b' ' => {
                self.flaws.push_back((self.offset, Flaw::StrayQuote));
                State::Plain
            }
            _ => State::Plain,
        };
        self.spans_lines = (self.spans_lines || ends_line) && self.state != State::CellStart;
        let ends_row = ends_line && self.state == State::CellStart;
        self.row_bytes = if ends_row { 0 } else { self.row_bytes + 1 };
        let passed = match self.row_bytes {
            ..MAX_ROW_BYTES => byte,
            // An open quote is closed, so that the row ends where its line does.
            MAX_ROW_BYTES => {
                self.flaws.push_back((self.offset, Flaw::TooLarge));
                if before == State::Quoted { b'"' } else { b' ' }
            }
            _ => return None,
        };
        self.offset += 1;
        Some(passed)
    }
}

impl<R: Read> Read for QuoteWatch<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.row_bytes < MOST_PASSED_OVER {
            let (length, mut kept) = (self.input.read(buffer)?, 0);
            for at in 0..length {
                if let Some(byte) = self.see(buffer[at]) {
                    (buffer[kept], kept) = (byte, kept + 1);
                }
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
        Err(io::Error::other(endless_row()))
    }
}
