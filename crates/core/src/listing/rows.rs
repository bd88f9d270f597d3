//! The text of each format, one move at a time.

use std::io::{self, IoSlice, Write};

use dashu_int::UBig;

use super::Format;
use super::own_rows::OwnRows;
use crate::notation::{PegNames, push_number, push_stacks};
use crate::puzzle::{Count, Disk, Move, Peg, Position};

const BUFFER_BYTES: usize = 128 << 10;

#[derive(Debug, Clone)]
pub(super) struct Style {
    pub format: Format,
    pub names: PegNames,
    own_rows: Option<OwnRows>,
}

impl Style {
    pub(super) fn new(format: Format, names: PegNames) -> Self {
        Self { format, own_rows: OwnRows::new(format, &names), names }
    }

    /// Appends what the move alone decides. A JSON row starts with its comma, and a row of CSV or of a
    /// table lacks its step number.
    #[inline]
    pub(super) fn push_row(&self, text: &mut Vec<u8>, step: Move) {
        if let Some(own_rows) = &self.own_rows {
            return own_rows.push(text, step);
        }
        let (from, to) = (self.names.byte(step.from), self.names.byte(step.to));
        match self.format {
            Format::Text => {
                text.extend(b"Move disk ");
                push_number(text, step.disk.0);
                text.extend([
                    b' ', b'f', b'r', b'o', b'm', b' ', from, b' ', b't', b'o', b' ', to, b'\n',
                ]);
            }
            Format::Judge => text.extend([from, b' ', to, b'\n']),
            Format::Json => {
                text.extend(b",[");
                push_number(text, step.disk.0);
                match self.names {
                    PegNames::Letters => {
                        text.extend([b',', b'"', from, b'"', b',', b'"', to, b'"', b']'])
                    }
                    _ => text.extend([b',', from, b',', to, b']']),
                }
            }
            Format::Csv => {
                text.push(b',');
                push_number(text, step.disk.0);
                text.extend([b',', from, b',', to, b'\n']);
            }
            Format::Table => text.extend(format!(" | {} | ", step.to_text(&self.names)).as_bytes()),
            Format::States => {}
        }
    }

    pub(super) fn shortest_row(&self) -> usize {
        let mut pegs: Vec<Peg> = Peg::all(self.names.pegs().unwrap_or(3)).collect();
        pegs.sort_by_key(|&peg| self.names.label(peg).len());
        let mut row = Vec::new();
        self.push_row(&mut row, Move::new(Disk(1), pegs[0], pegs[1]));
        row.len()
    }
}

/// Buffers the rows of a listing, with its opening and its close.
pub(super) struct RowWriter<'a> {
    out: &'a mut dyn Write,
    pub style: Style,
    pub text: Vec<u8>,
    is_first: bool,
    /// The last step's number as digits, so that counting costs the same at any size.
    step: Vec<u8>,
    position: Option<Position>,
}

impl<'a> RowWriter<'a> {
    pub(super) fn new(
        out: &'a mut dyn Write,
        style: Style,
        skipped: &Count,
        length: &Count,
        position: Option<Position>,
    ) -> Self {
        let opening = match (style.format, &position) {
            (Format::Judge, _) => format!("{length}\n"),
            (Format::Json, _) => "[".into(),
            (Format::Csv, _) => "step,disk,from,to\n".into(),
            (Format::Table, Some(first)) => {
                format!("| Step | Move | Position |\n|---:|---|---|\n| {skipped} | | {first} |\n")
            }
            (_, Some(first)) => format!("{first}\n"),
            (_, None) => String::new(),
        };
        let step = if matches!(style.format, Format::Csv | Format::Table) {
            skipped.to_string().into()
        } else {
            Vec::new()
        };
        Self { out, style, text: opening.into(), is_first: true, step, position }
    }

    #[inline]
    pub(super) fn write_move(&mut self, step: Move) -> io::Result<()> {
        if let Some(position) = &mut self.position {
            position.apply(step);
            let is_table = self.style.format == Format::Table;
            if is_table {
                increment(&mut self.step);
                self.text.extend(b"| ".iter().chain(&self.step));
                self.style.push_row(&mut self.text, step);
            }
            push_stacks(&mut self.text, position);
            self.text.extend(if is_table { &b" |\n"[..] } else { b"\n" });
        } else {
            if self.style.format == Format::Csv {
                increment(&mut self.step);
                self.text.extend(&self.step);
            }
            self.style.push_row(&mut self.text, step);
        }
        if std::mem::take(&mut self.is_first) && self.style.format == Format::Json {
            self.text.remove(1);
        }
        if self.text.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    /// Writes rows that were made elsewhere, without copying them.
    pub(super) fn write_rows(&mut self, mut rows: &mut [IoSlice<'_>]) -> io::Result<()> {
        if !rows.is_empty()
            && std::mem::take(&mut self.is_first)
            && self.style.format == Format::Json
        {
            IoSlice::advance_slices(&mut rows, 1);
        }
        self.flush()?;
        while !rows.is_empty() {
            match self.out.write_vectored(rows) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(written) => IoSlice::advance_slices(&mut rows, written),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        if self.style.format == Format::Json {
            self.text.extend(b"]\n");
        }
        self.flush()?;
        self.out.flush()
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.text)?;
        self.text.clear();
        Ok(())
    }
}

fn increment(digits: &mut Vec<u8>) {
    for digit in digits.iter_mut().rev() {
        if *digit < b'9' {
            *digit += 1;
            return;
        }
        *digit = b'0';
    }
    digits.insert(0, b'1');
}

/// How many digits it takes to write all the numbers from 1 to `last`.
pub(super) fn digits_up_to(last: &UBig) -> UBig {
    if last.is_zero() {
        return UBig::ZERO;
    }
    let ten = UBig::from(10u8);
    let width = last.ilog(&ten) + 1;
    (last + 1u8) * width - (ten.pow(width) - 1u8) / 9u8
}
