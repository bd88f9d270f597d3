//! The log of `hanoi play`: a line that states the puzzle, and a table of events.

use crate::error::wording::quoted;
use crate::error::{Error, Result};
use crate::notation::game_log::{Event, SIGNATURE, VERSION};
use crate::notation::{PuzzleOptions, TriedMove};
use crate::puzzle::{Disk, Peg, Puzzle};
use crate::read::{Ending, Lines, PegRef, PegWords, Table, Vocabulary, before_division, lossy};

/// Where no puzzle is stated, a log has to begin within so many lines, or an endless list would
/// never be refused.
const MOST_LINES_OF_NOTES: u64 = 100_000;

/// A row of events.
pub(crate) struct Row<'a> {
    /// `None` if the row is damaged.
    pub event: Option<Event>,
    pub tried: Option<TriedMove>,
    pub line: u64,
    pub text: &'a [u8],
    pub is_unterminated: bool,
}

pub(crate) struct Rows<'a, 'i> {
    lines: &'a mut Lines<'i>,
    columns: Columns,
    /// The length of the line that was handed out last.
    last: usize,
    words: PegWords,
}

/// Whether the next line begins a log, also one whose first line was lost in a spreadsheet.
pub(crate) fn begins_here(lines: &Lines) -> bool {
    let (text, words) = (lines.unread(), PegWords::default());
    let first = &lossy(&text[..lines.end_of_line(0).0]);
    let has_events = |columns: Columns| {
        let rows = text.split(|byte| b"\r\n".contains(byte)).filter(|row| !row.is_empty());
        rows.take(16).any(|row| columns.event(&lossy(row)).is_some())
    };
    is_signed(first) || Columns::find(first, &words).is_some_and(has_events)
}

pub(crate) fn pass_notes(lines: &mut Lines) -> Result<()> {
    while lines.fill()? && lines.number <= MOST_LINES_OF_NOTES && !begins_here(lines) {
        match lines.end_of_line(0) {
            (_, Ending::Unfinished) => break,
            (length, _) => lines.pass_line(length),
        }
    }
    Ok(())
}

impl<'a, 'i> Rows<'a, 'i> {
    /// Reads up to the header. Also returns the puzzle, if the log states it.
    pub(crate) fn open(lines: &'a mut Lines<'i>) -> Result<(Self, Option<Puzzle>)> {
        let (words, mut puzzle) = (PegWords::default(), None);
        while lines.fill()? {
            let last = lines.end_of_line(0).0;
            let text = &lossy(&lines.unread()[..last]);
            if is_signed(text) {
                puzzle = Some(
                    stated_puzzle(text)
                        .map_err(|error| error.about("the game log's first line"))?,
                );
            } else if let Some(columns) = Columns::find(text, &words) {
                return Ok((Self { lines, columns, last, words }, puzzle));
            }
            lines.pass_line(last);
        }
        Err(Error::invalid("the game log has lost its header row: time,event,disk,from,to"))
    }

    pub(crate) fn next(&mut self) -> Result<Option<Row<'_>>> {
        let vocabulary = Vocabulary::plain(&self.words);
        loop {
            self.lines.pass_line(std::mem::take(&mut self.last));
            if !self.lines.fill()? {
                return Ok(None);
            }
            let ((length, ending), line) = (self.lines.end_of_line(0), self.lines.number);
            self.last = before_division(self.lines.unread(), length);
            if self.last == 0 && length > 0 {
                return Ok(None);
            } else if length == 0 {
                continue;
            }
            let length = self.last;
            let text = &lossy(&self.lines.unread()[..length]);
            let (event, tried) = (self.columns.event(text), self.columns.tried(text, &vocabulary));
            if event.is_some() || tried.is_some() || text.starts_with(|c: char| c.is_ascii_digit())
            {
                let (text, is_unterminated) =
                    (&self.lines.unread()[..length], ending == Ending::EndOfInput);
                return Ok(Some(Row { event, tried, line, text, is_unterminated }));
            } else if is_signed(text) {
                return Err(Error::invalid(format!(
                    "line {line}: a second game log begins here; check one at a time"
                )));
            }
        }
    }
}

fn is_signed(line: &str) -> bool {
    let begins_log = |cell: &str| {
        cell.get(..SIGNATURE.len()).is_some_and(|start| start.eq_ignore_ascii_case(SIGNATURE))
    };
    line.contains('#')
        && line.split([',', ';', '\t', '|', '"']).any(|cell| begins_log(cell.trim_start()))
}

struct Columns {
    table: Table,
    event: usize,
}

impl Columns {
    fn find(line: &str, words: &PegWords) -> Option<Self> {
        let has_event = line.as_bytes().windows(5).any(|word| word.eq_ignore_ascii_case(b"event"));
        let table = has_event.then(|| Table::under(line, &Vocabulary::plain(words)))??;
        let event = table.cells(line).position(|cell| cell.eq_ignore_ascii_case("event"))?;
        Some(Self { table, event })
    }

    fn event(&self, line: &str) -> Option<Event> {
        self.table.cells(line).nth(self.event)?.parse().ok()
    }

    fn tried(&self, line: &str, vocabulary: &Vocabulary) -> Option<TriedMove> {
        let written = self.table.row(line, vocabulary)?.written()?;
        let peg =
            |peg| if let PegRef::Letter(letter) = peg { Some(Peg(letter - b'A')) } else { None };
        Some(TriedMove {
            disk: written.named_disk().map(Disk),
            from: peg(written.from?)?,
            to: peg(written.to)?,
        })
    }
}

fn stated_puzzle(line: &str) -> Result<Puzzle> {
    let settings: Vec<(&str, &str)> = line
        .split(|c: char| c.is_whitespace() || ",;|\"".contains(c))
        .filter_map(|word| word.split_once('='))
        .collect();
    let text = |key: &str| {
        let found = settings.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
        found.map(|&(_, value)| value).ok_or_else(|| Error::invalid(format!("it lacks {key}=")))
    };
    let number = |key: &str| {
        let text = text(key)?;
        text.parse::<usize>()
            .map_err(|_| Error::invalid(format!("{key} is {}, not a number", quoted(text))))
    };
    match number("version")? as u64 {
        VERSION => PuzzleOptions::new()
            .disks(number("disks")?)
            .pegs(number("pegs")?)
            .rules(text("rules")?.parse()?)
            .start(text("start")?)
            .goal(text("goal")?)
            .build(),
        other => Err(Error::invalid(format!(
            "it has format version {other}, and this release reads version {VERSION}; update hanoi"
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_an_event() {
        let log = "time;event;disk;from;to\n0,5;Move;1;A;C\n\n1,0;hint;;;\n2,0;mo";
        let mut input = log.as_bytes();
        let mut lines = Lines::new(&mut input, 1024, false);
        assert!(lines.fill().unwrap() && begins_here(&lines));
        let (mut rows, mut seen) = (Rows::open(&mut lines).unwrap().0, Vec::new());
        while let Some(row) = rows.next().unwrap() {
            seen.push((row.event, row.tried.map(|tried| (tried.from, tried.to))));
        }
        assert_eq!(
            seen,
            [(Some(Event::Move), Some((Peg::A, Peg::C))), (Some(Event::Hint), None), (None, None)]
        );
    }
}
