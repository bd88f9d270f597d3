//! Tables with a `from` and a `to` column: CSV with any common separator, Markdown, or printed.

use super::keyed::{role, whole_disk, whole_peg};
use super::token::{Lexeme, Token, tokenize, tokens};
use super::words::{Word, known};
use super::{DiskRef, PegRef, Said};

const SEPARATORS: [Separator; 6] = [b"|", "│".as_bytes(), b"\t", b";", b",", SPACE];
const SPACE: Separator = b" ";

type Separator = &'static [u8];

#[derive(Debug, Clone)]
pub(crate) struct Table {
    pub separator: Separator,
    columns: usize,
    disk: Option<usize>,
    from: usize,
    to: usize,
    /// Its rows may begin with a number that the header has no title for, as from pandas and R.
    may_have_index: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Row {
    Move(Said),
    /// A rule, an empty row or a total.
    Filler,
    /// It has the table's shape, but is no move.
    Broken,
    /// It has too few cells.
    Short,
    /// It has cells, but no peg where one belongs.
    Pegless,
    /// It is not part of the table.
    Foreign,
}

impl Table {
    /// The table that a line is the header of. `lexemes` is work space.
    pub(crate) fn from_header(line: &[u8], lexemes: &mut Vec<Lexeme>) -> Option<Self> {
        SEPARATORS.into_iter().filter(|separator| line.contains(&separator[0])).find_map(
            |separator| {
                let mut roles = Vec::new();
                for cell in cells(line, separator) {
                    tokenize(cell, lexemes);
                    // With only spaces between its cells, any sentence could pass for a header.
                    roles.push(
                        role(tokens(lexemes)).or((separator != SPACE).then_some(Word::Unknown))?,
                    );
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
                    may_have_index: line.starts_with(if separator == SPACE { b" " } else { b"\"" }),
                })
            },
        )
    }

    pub(crate) fn row(&self, line: &[u8], lexemes: &mut Vec<Lexeme>) -> Row {
        let (mut disk, mut from, mut to) = (Some(DiskRef::Unsaid), None, None);
        let (mut columns, mut is_blank) = (0, true);
        let index = usize::from(self.may_have_index && self.has_index(line));
        for (column, cell) in cells(line, self.separator).skip(index).enumerate() {
            columns += 1;
            if Some(column) == self.disk {
                tokenize(cell, lexemes);
                disk = whole_disk(lexemes);
            } else if column == self.from || column == self.to {
                tokenize(cell, lexemes);
                is_blank &=
                    tokens(lexemes).all(|token| matches!(token, Token::Dash | Token::Colon));
                *(if column == self.from { &mut from } else { &mut to }) = whole_peg(lexemes);
            }
        }
        let (is_spaced, has_peg) = (self.separator == SPACE, from.or(to).is_some());
        match disk.zip(from).zip(to).and_then(|((disk, from), to)| Said::new(disk, from, to)) {
            Some(said) => Row::Move(said),
            None if columns < 2 || columns != self.columns && !has_peg => Row::Foreign,
            None if is_blank || is_total(line) => Row::Filler,
            None if is_spaced && from.is_none() => Row::Foreign,
            None if !has_peg => Row::Pegless,
            None if columns < self.columns && !is_spaced => Row::Short,
            None => Row::Broken,
        }
    }

    /// Whether the line has no cell beyond those of the two pegs.
    pub(crate) fn ends_by_last_peg(&self, line: &[u8]) -> bool {
        cells(line, self.separator).nth(self.from.max(self.to) + 1).is_none()
    }

    fn has_index(&self, line: &[u8]) -> bool {
        let is_index = |cell: &[u8]| cell.iter().all(|byte| byte.is_ascii_digit() || *byte == b'"');
        let is_filled = |cell: &&[u8]| !cell.is_empty() && cell[0] != b'(';
        let mut cells = cells(line, self.separator);
        cells.next().is_some_and(is_index) && cells.filter(is_filled).count() == self.columns
    }
}

fn is_total(line: &[u8]) -> bool {
    let mut words =
        line.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.next().is_some_and(|first| {
        ["total", "totals", "sum", "mean", "average"]
            .iter()
            .any(|name| first.eq_ignore_ascii_case(name.as_bytes()))
    })
}

/// The cells of a line. A separator within double quotes does not count.
pub(crate) fn cells(line: &[u8], separator: Separator) -> impl Iterator<Item = &[u8]> {
    let has_border = SEPARATORS[..2].contains(&separator);
    let mut rest =
        Some(line.trim_ascii().strip_prefix(separator).filter(|_| has_border).unwrap_or(line));
    let next_cell = move || {
        let (text, mut is_quoted) = (rest.take()?, false);
        for (at, &byte) in text.iter().enumerate() {
            is_quoted ^= byte == b'"';
            if byte == separator[0]
                && !is_quoted
                && (separator.len() == 1 || text[at..].starts_with(separator))
            {
                rest = Some(&text[at + separator.len()..]);
                return Some(&text[..at]);
            }
        }
        Some(text)
    };
    // Between spaces, "From Peg" and "Peg A" are one cell each.
    let is_cell = |cell: &[u8]| {
        !cell.is_empty() && known(&cell.to_ascii_lowercase()) != Some(Token::Word(Word::Peg))
    };
    let is_spaced = separator == SPACE;
    std::iter::from_fn(next_cell).filter(move |cell| !is_spaced || is_cell(cell))
}
