//! Finding a table's stray quotes. The csv crate forgives them, and so takes the rows between two
//! of them for one cell.

use std::collections::VecDeque;
use std::io::{self, Read};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    CellStart,
    Plain,
    Quoted,
    /// After a quote in a quoted cell, which either closes it or is doubled.
    AfterQuote,
}

/// Follows a table's quotes as its bytes are read.
pub(super) struct QuoteWatch<R> {
    input: R,
    separator: u8,
    state: State,
    spans_lines: bool,
    offset: u64,
    /// Where a quoted cell of several lines was closed with text straight after the quote.
    strays: VecDeque<u64>,
}

impl<R> QuoteWatch<R> {
    pub(super) fn new(input: R, separator: u8) -> Self {
        let (state, strays) = (State::CellStart, VecDeque::new());
        Self { input, separator, state, spans_lines: false, offset: 0, strays }
    }

    /// Whether there is a stray quote before this offset, beside those of earlier calls.
    pub(super) fn take_strays_before(&mut self, offset: u64) -> bool {
        self.strays.drain(..self.strays.partition_point(|&stray| stray < offset)).count() > 0
    }

    fn see(&mut self, byte: u8) {
        let ends_line = byte == b'\n' || byte == b'\r';
        self.state = match (self.state, byte) {
            (State::Quoted, b'"') => State::AfterQuote,
            (State::Quoted, _) | (State::CellStart | State::AfterQuote, b'"') => State::Quoted,
            _ if ends_line || byte == self.separator => State::CellStart,
            (State::AfterQuote, _) if self.spans_lines && byte != b' ' => {
                self.strays.push_back(self.offset);
                State::Plain
            }
            _ => State::Plain,
        };
        self.spans_lines = (self.spans_lines || ends_line) && self.state != State::CellStart;
        self.offset += 1;
    }
}

impl<R: Read> Read for QuoteWatch<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        buffer[..length].iter().for_each(|&byte| self.see(byte));
        Ok(length)
    }
}
