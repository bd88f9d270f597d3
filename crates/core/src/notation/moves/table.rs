//! Tables with a `from` and a `to` column: CSV with any common separator, or Markdown.

use super::keyed::{role, whole_disk, whole_peg};
use super::token::{Lexeme, Token, tokenize};
use super::words::Word;
use super::{DiskRef, PegRef, Said};

const SEPARATORS: [u8; 5] = *b"|\t;, ";

#[derive(Debug, Clone)]
pub(crate) struct Table {
    pub separator: u8,
    columns: usize,
    disk: Option<usize>,
    from: usize,
    to: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Row {
    Move(Said),
    /// A rule, an empty row or a total.
    Filler,
    /// It has the table's shape, but is no move.
    Broken,
    /// The same, with too few cells.
    Short,
    /// It is not part of the table.
    Foreign,
}

impl Table {
    /// The table that a line is the header of. `lexemes` is work space.
    pub(crate) fn from_header(line: &[u8], lexemes: &mut Vec<Lexeme>) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let mut roles = Vec::new();
            for cell in cells(line, separator) {
                tokenize(cell, lexemes);
                let role = role(lexemes.iter().map(|lexeme| lexeme.token));
                // With only spaces between its cells, any sentence could pass for a header.
                roles.push(role.or((separator != b' ').then_some(Word::Unknown))?);
            }
            let column = |role| roles.iter().position(|&other| other == role);
            let (from, to) = (column(Word::From)?, column(Word::To)?);
            // In "from, A, to, C" the words label values, not columns.
            tokenize(cells(line, separator).nth(from + 1).unwrap_or_default(), lexemes);
            let has_values = from + 2 == to
                && whole_peg(lexemes).is_some_and(|peg| !matches!(peg, PegRef::Index(9..)));
            (!has_values).then(|| Self {
                separator,
                columns: roles.len(),
                disk: column(Word::Disk),
                from,
                to,
            })
        })
    }

    pub(crate) fn row(&self, line: &[u8], lexemes: &mut Vec<Lexeme>) -> Row {
        let (mut disk, mut from, mut to) = (Some(DiskRef::Unsaid), None, None);
        let (mut columns, mut is_blank) = (0, true);
        for (column, cell) in cells(line, self.separator).enumerate() {
            columns += 1;
            if Some(column) == self.disk {
                tokenize(cell, lexemes);
                disk = whole_disk(lexemes);
            } else if column == self.from || column == self.to {
                tokenize(cell, lexemes);
                is_blank &=
                    lexemes.iter().all(|lexeme| matches!(lexeme.token, Token::Dash | Token::Colon));
                *(if column == self.from { &mut from } else { &mut to }) = whole_peg(lexemes);
            }
        }
        match disk.zip(from).zip(to).and_then(|((disk, from), to)| Said::new(disk, from, to)) {
            Some(said) => Row::Move(said),
            None if columns < 2 || columns != self.columns && from.is_none() && to.is_none() => {
                Row::Foreign
            }
            None if is_blank || is_total(line) => Row::Filler,
            None if columns < self.columns && self.separator != b' ' => Row::Short,
            None if self.separator == b' ' && from.is_none() => Row::Foreign,
            None => Row::Broken,
        }
    }
}

fn is_total(line: &[u8]) -> bool {
    let first_word = line.iter().skip_while(|byte| !byte.is_ascii_alphanumeric()).take(5);
    first_word.map(u8::to_ascii_lowercase).eq(*b"total")
}

/// The cells of a line. A separator within double quotes does not count.
pub(crate) fn cells(line: &[u8], separator: u8) -> impl Iterator<Item = &[u8]> {
    let mut is_quoted = false;
    let line =
        if separator == b'|' { line.trim_ascii().strip_prefix(b"|").unwrap_or(line) } else { line };
    let splits = move |&byte: &u8| {
        is_quoted ^= byte == b'"';
        byte == separator && !is_quoted
    };
    line.split(splits).filter(move |cell| separator != b' ' || !cell.is_empty())
}
