//! Reading a game log: the moves that stand after its undos and restarts.

use std::io::{BufRead, BufReader, Read};

use super::fault::{Fault, Reason};
use super::list::Graded;
use super::read_as::{Form, Numbering, ReadAs};
use super::replay::{Replay, Setting};
use crate::error::{Error, Result};
use crate::game::Statistics;
use crate::game::log::{Event, SIGNATURE, VERSION};
use crate::notation::moves::table::{Row, Table, cells};
use crate::notation::moves::{PegRef, Said, Spot};
use crate::notation::{Attempt, PegNames, PuzzleOptions};
use crate::puzzle::{Disk, Peg, Puzzle};
use crate::wording::quoted;

/// A log shows itself within this many bytes.
pub(super) const HEAD_BYTES: u64 = 1024;
/// Room for a start and a goal of the most disks.
const LONGEST_LINE: u64 = 4_000_000;

/// Whether the text begins a log, also one whose first line was lost in a spreadsheet.
pub(super) fn is_log(head: &[u8]) -> bool {
    let mut lines = head.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty());
    let has_events = |line| {
        Columns::find(line).is_some_and(|columns| {
            head.split(|&byte| byte == b'\n').any(|row| columns.event(row).is_some())
        })
    };
    lines.any(|line| is_signed(line) || has_events(line))
}

fn is_signed(line: &[u8]) -> bool {
    let begins_log = |cell: &[u8]| {
        cell.get(..SIGNATURE.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(SIGNATURE.as_bytes()))
    };
    line.split(|byte| b",;\t|\"".contains(byte)).any(|cell| begins_log(cell.trim_ascii_start()))
}

struct Columns {
    table: Table,
    event: usize,
}

impl Columns {
    fn find(line: &[u8]) -> Option<Self> {
        line.windows(5).find(|word| word.eq_ignore_ascii_case(b"event"))?;
        let table = Table::from_header(line, &mut Vec::new())?;
        let event = cells(line, table.separator)
            .position(|cell| bare(cell).eq_ignore_ascii_case("event"))?;
        Some(Self { table, event })
    }

    fn event(&self, line: &[u8]) -> Option<Event> {
        bare(cells(line, self.table.separator).nth(self.event)?).parse().ok()
    }

    fn attempt(&self, line: &[u8]) -> Option<Attempt> {
        let Row::Move(said @ Said { from: Some(PegRef::Index(from)), to: PegRef::Index(to), .. }) =
            self.table.row(line, &mut Vec::new())
        else {
            return None;
        };
        Some(Attempt { disk: said.named_disk().map(Disk), from: Peg(from), to: Peg(to) })
    }
}

fn bare(cell: &[u8]) -> String {
    String::from_utf8_lossy(cell).trim_matches(|c: char| c == '"' || c.is_whitespace()).into()
}

struct Turn {
    attempt: Attempt,
    is_auto: bool,
    line: u64,
}

#[derive(Default)]
pub(super) struct Log {
    puzzle: Option<Puzzle>,
    columns: Option<Columns>,
    standing: Vec<Turn>,
    undone: Vec<Turn>,
    statistics: Statistics,
    unreadable: Option<Fault>,
    read_as: ReadAs,
}

impl Log {
    pub(super) fn read(input: impl Read) -> Result<Self> {
        let (mut input, mut log, mut chunk, mut line) =
            (BufReader::new(input), Self::default(), Vec::new(), 0);
        while log.unreadable.is_none()
            && input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut chunk)? > 0
        {
            let mut rows = chunk.trim_ascii_end().split(|&byte| byte == b'\r').peekable();
            while let Some(text) = rows.next() {
                line += 1;
                log.take(Spot { line, text }, rows.peek().is_none() && !chunk.ends_with(b"\n"))?;
            }
            chunk.clear();
        }
        if log.columns.is_none() {
            return Err(Error::invalid(
                "the game log has lost its header row: time,event,disk,from,to",
            ));
        }
        Ok(log)
    }

    fn take(&mut self, spot: Spot, is_last: bool) -> Result<()> {
        if is_signed(spot.text) {
            if self.columns.is_some() {
                return Err(Error::invalid(format!(
                    "line {}: a second game log begins here; check one at a time",
                    spot.line
                )));
            }
            self.puzzle = Some(
                stated_puzzle(&String::from_utf8_lossy(spot.text))
                    .map_err(|error| error.about("the game log's first line"))?,
            );
        } else if let Some(columns) = Columns::find(spot.text) {
            self.columns = Some(columns);
        } else if let Some(columns) = &self.columns {
            let (event, attempt) = (columns.event(spot.text), columns.attempt(spot.text));
            let is_filler = event.is_none()
                && attempt.is_none()
                && !spot.text.first().is_some_and(u8::is_ascii_digit);
            match event.and_then(|event| self.obey(event, attempt, spot.line)) {
                Some(()) => self.read_as.cover(Form::Log, spot.line),
                None if is_filler => {}
                // A crash may leave half a row.
                None if is_last => self.read_as.truncated = true,
                None => {
                    let message = "this row of the game log is damaged, or does not follow from those before it";
                    self.unreadable.get_or_insert(Fault::at(
                        Reason::UnreadableMove,
                        message.into(),
                        self.standing.len() as u64 + 1,
                        spot,
                    ));
                }
            }
        }
        Ok(())
    }

    fn obey(&mut self, event: Event, attempt: Option<Attempt>, line: u64) -> Option<()> {
        let is_named = |turn: &mut Turn| attempt.is_none_or(|attempt| attempt == turn.attempt);
        match event {
            Event::Move | Event::Auto => {
                self.standing.push(Turn { attempt: attempt?, is_auto: event == Event::Auto, line });
                self.undone.clear();
            }
            Event::Undo => {
                self.undone.push(self.standing.pop_if(is_named)?);
                self.statistics.undos += 1;
            }
            Event::Redo => self.standing.push(self.undone.pop_if(is_named)?),
            Event::Restart => {
                (self.standing, self.undone) = Default::default();
                self.statistics.restarts += 1;
            }
            Event::Hint => self.statistics.hints += 1,
            Event::Illegal => self.statistics.illegal += 1,
        }
        Some(())
    }

    /// The log's own puzzle, which options may repeat but not contradict.
    pub(super) fn puzzle(&self, options: &PuzzleOptions) -> Result<Puzzle> {
        let Some(own) = &self.puzzle else { return options.build() };
        match options.clone().over(&own.into()).build() {
            Ok(stated) if stated == *own => Ok(stated),
            _ => Err(Error::invalid(
                "the options state another puzzle than the game log does; a log needs none",
            )),
        }
    }

    pub(super) fn grade(self, setting: &Setting) -> (Graded<'_>, Statistics) {
        let mut replay = Replay::new(setting, setting.names.unwrap_or_default());
        for Turn { attempt, line, .. } in &self.standing {
            replay.attempt(
                *attempt,
                Spot {
                    line: *line,
                    text: format!("{} to {}", attempt.from, attempt.to).as_bytes(),
                },
            );
        }
        let (moves, auto_moves) = (
            self.standing.len() as u64,
            self.standing.iter().filter(|turn| turn.is_auto).count() as u64,
        );
        let read_as = ReadAs {
            form: Some(Form::Log),
            numbering: Some((PegNames::Letters, Numbering::List)),
            ..self.read_as
        };
        (
            Graded { replay, moves, unreadable: self.unreadable, read_as },
            Statistics { moves, auto_moves, ..self.statistics },
        )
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
        text(key).and_then(|text| {
            text.parse::<usize>()
                .map_err(|_| Error::invalid(format!("{key} is {}, not a number", quoted(text))))
        })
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
