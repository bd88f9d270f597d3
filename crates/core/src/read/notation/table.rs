//! Rows under a header that has a `from` and a `to` column, as spreadsheets and Markdown have them.

use super::meaning::{Flaw, Gap, Meaning};
use super::phrase::{self, Field};
use crate::read::tokens::cursor::{Cursor, require, with_tokens};
use crate::read::tokens::lexer::Token;
use crate::read::tokens::vocabulary::Vocabulary;
use crate::read::tokens::words::Place;
use crate::read::tokens::written::{DiskRef, Form, Written};

const SEPARATORS: [&str; 7] = ["|", "│", "\t", ";", ",", "</t", " "];

#[derive(Debug)]
pub(crate) struct Table {
    separator: &'static str,
    columns: usize,
    disk: Option<usize>,
    from: usize,
    to: usize,
}

impl Table {
    /// The table that this line is the header of.
    pub(crate) fn under(header: &str, vocabulary: &Vocabulary) -> Option<Self> {
        SEPARATORS.into_iter().filter(|separator| header.contains(separator)).find_map(
            |separator| {
                let names: Vec<&str> = cells(header, separator).take(200).collect();
                let fields: Vec<_> =
                    names.iter().map(|name| read_cell(name, vocabulary, phrase::field)).collect();
                // Beside "from" and "to", "start" and "goal" state the puzzle.
                let column = |field, word: &str| {
                    let exact = names.iter().position(|name| name.eq_ignore_ascii_case(word));
                    exact.or_else(|| fields.iter().position(|&named| named == Some(field)))
                };
                let (disk, from, to) = (
                    column(Field::Disk, "disk"),
                    column(Field::From, "from")?,
                    column(Field::To, "to")?,
                );
                let is_move =
                    to == from + 2 && Place::named(names[from + 1]).is_some() && names[to] == "to";
                // Prose and a function's signature have these words too.
                let is_name = |name: &&str| match separator {
                    " " => {
                        name.len() > 1
                            && name.chars().all(|c| c.is_alphabetic() || "_* ".contains(c))
                            || *name == "#"
                    }
                    _ => name.len() <= 40 && name.matches('(').count() == name.matches(')').count(),
                };
                let is_header = !is_move
                    && names.iter().all(is_name)
                    && (separator != " " || names.len() <= 6 && from.abs_diff(to) == 1);
                is_header.then_some(Self { separator, columns: names.len(), disk, from, to })
            },
        )
    }

    pub(crate) fn cells<'a>(&self, line: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        cells(line, self.separator)
    }

    /// What a row says. `None` if the line is no row of this table.
    pub(crate) fn row(&self, line: &str, vocabulary: &Vocabulary) -> Option<Meaning> {
        let mut cells = [""; 64];
        let mut length = 0;
        for (place, cell) in cells.iter_mut().zip(self.cells(line)) {
            (*place, length) = (cell, length + 1);
        }
        // pandas and R number the rows in a column that has no header.
        let has_index = length == self.columns + 1
            && matches!(self.separator, " " | "," | ";" | "\t")
            && !cells[length - 1].is_empty();
        let cell =
            |column: usize| cells.get(column + usize::from(has_index)).copied().unwrap_or_default();
        let [from, to] =
            [self.from, self.to].map(|it| read_cell(cell(it), vocabulary, phrase::whole_peg));
        let disk = self.disk.map_or(Some(DiskRef::Unsaid), |column| disk(cell(column), vocabulary));
        if let (Some(disk), Some(from), Some(to)) = (disk, from, to)
            && (vocabulary.is_known(from) || length >= self.columns && !vocabulary.is_known(to))
            && (self.separator != " " || length <= self.columns + 1)
            && let Some(written) = Written::new(disk, from, to)
        {
            return Some(Meaning::Move(written, Form::Table));
        }
        let is_filler = |cell: &str| {
            !cell.contains(|c: char| c.is_alphanumeric() || c == '?')
                || ["n/a", "na", "nan", "none"].contains(&&*cell.to_lowercase())
        };
        let is_total = |cell: &&str| {
            ["total", "sum", "mean", "average", "median"]
                .iter()
                .any(|word| cell.trim_matches('*').to_lowercase().starts_with(word))
        };
        let has_peg = [from, to].iter().flatten().any(|&peg| vocabulary.is_known(peg));
        require(length == self.columns || length > 1 && self.separator != " " && has_peg)?;
        Some(
            if [self.from, self.to, 0]
                .iter()
                .any(|&column| cell(column).contains("...") || cell(column).contains(['…', '⋮']))
            {
                Meaning::Gap(Gap::Ellipsis)
            } else if is_filler(cell(self.from)) && is_filler(cell(self.to))
                || cells[..length].iter().any(is_total)
            {
                Meaning::Blank
            } else {
                require(has_peg || !line.contains(", ") && self.separator != " ")?;
                Meaning::Unclear(Flaw::BrokenRow)
            },
        )
    }
}

/// The cells of a line, without their quotes. A cell in quotes may hold the separator.
fn cells<'a>(line: &'a str, separator: &'static str) -> impl Iterator<Item = &'a str> {
    // Where columns are set off by several spaces, one space is part of a cell.
    let is_spaced = separator == " ";
    let separator = if is_spaced && line.trim().contains("  ") { "  " } else { separator };
    let mut rest = Some(if is_spaced { line.trim() } else { line });
    std::iter::from_fn(move || {
        let text = rest?;
        let quoted = text.strip_prefix('"').and_then(|inside| inside.find('"')).unwrap_or(0);
        let bytes = &text.as_bytes()[quoted..];
        let end = match separator.as_bytes() {
            &[single] => bytes.iter().position(|&byte| byte == single),
            longer => memchr::memmem::find(bytes, longer),
        };
        let end = end.map(|end| quoted + end);
        rest = end.map(|end| &text[end + separator.len()..]).map(|rest| match separator {
            "</t" => rest.get(2..).unwrap_or_default(),
            _ if is_spaced => rest.trim_start(),
            _ => rest,
        });
        let cell = text[..end.unwrap_or(text.len())].trim_ascii();
        Some(cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell))
    })
}

fn disk(cell: &str, vocabulary: &Vocabulary) -> Option<DiskRef> {
    let described = |value: Cursor| {
        // A colour or a name tells the disks apart, but not which is which.
        let is_unsaid = value.rest().all(|token| matches!(token, Token::Word(_) | Token::Dash));
        phrase::whole_disk(value).or(is_unsaid.then_some(DiskRef::Unsaid))
    };
    read_cell(cell, vocabulary, described)
}

fn read_cell<T>(
    cell: &str,
    vocabulary: &Vocabulary,
    read: impl FnOnce(Cursor) -> Option<T>,
) -> Option<T> {
    // A spreadsheet with a decimal comma writes 2 as 2,0.
    let whole = cell.split_once(',').filter(|(_, decimals)| {
        !decimals.is_empty() && decimals.bytes().all(|digit| digit == b'0')
    });
    with_tokens(whole.map_or(cell, |(whole, _)| whole), vocabulary, read)
}
