//! A list of positions, one to a line.

use super::fault::{Fault, Reason};
use super::list::Graded;
use super::read_as::{Form, ReadAs};
use super::replay::{Replay, Setting};
use crate::PuzzleOptions;
use crate::error::Result;
use crate::notation::Attempt;
use crate::notation::moves::Spot;
use crate::puzzle::{Disk, Position, Puzzle};
use crate::wording::counted;

pub(super) struct PositionList<'a> {
    setting: &'a Setting,
    /// From the first position on.
    graded: Option<Graded<'a>>,
    pub begins_at_start: bool,
    last: Option<Position>,
}

impl<'a> PositionList<'a> {
    pub(super) fn new(setting: &'a Setting) -> Self {
        Self { setting, graded: None, begins_at_start: false, last: None }
    }

    /// Takes the line if it is a position, or a broken one within the list.
    pub(super) fn offer(&mut self, spot: Spot) -> bool {
        let puzzle = &self.setting.oracle.puzzle;
        match read(spot.text, puzzle) {
            None => return false,
            Some(Ok(position)) if position.pegs() != puzzle.pegs() => return false,
            Some(Ok(position)) if position.disks() == puzzle.disks() => {
                self.push(position, spot.narrowed(0..spot.text.len()))
            }
            Some(Ok(position)) => {
                let message = format!(
                    "this position has {}, but the puzzle has {}",
                    counted(position.disks(), "disk"),
                    puzzle.disks()
                );
                self.graded();
                self.push_unreadable(&message, spot);
            }
            Some(Err(_)) if self.graded.is_none() => return false,
            Some(Err(error)) => self.push_unreadable(&error.to_string(), spot),
        }
        true
    }

    pub(super) fn push_unreadable(&mut self, message: &str, spot: Spot) {
        if let Some(graded) = self.graded.as_mut().filter(|graded| !has_ended(graded)) {
            graded.unreadable =
                Some(Fault::at(Reason::UnreadableMove, message.into(), graded.moves + 1, spot));
        }
    }

    pub(super) fn truncate(&mut self) {
        if let Some(graded) = self.graded.as_mut().filter(|graded| !has_ended(graded)) {
            graded.read_as.truncated = true;
        }
    }

    pub(super) fn is_begun(&self) -> bool {
        self.graded.is_some()
    }

    pub(super) fn finish(self) -> Option<Graded<'a>> {
        self.graded
    }

    fn graded(&mut self) -> &mut Graded<'a> {
        let replay = || Replay::new(self.setting, self.setting.names.unwrap_or_default());
        self.graded.get_or_insert_with(|| Graded {
            replay: replay(),
            moves: 0,
            unreadable: None,
            read_as: ReadAs::default(),
        })
    }

    fn push(&mut self, position: Position, spot: Spot) {
        let is_first = self.last.is_none();
        self.begins_at_start |= is_first && position == *self.setting.oracle.puzzle.start();
        let is_repeat = self.last.as_ref() == Some(&position);
        let graded = self.graded();
        if has_ended(graded) {
            return;
        }
        graded.read_as.cover(Form::Positions, spot.line);
        let replay = &mut graded.replay;
        let homes = replay.position.homes().iter().zip(position.homes()).enumerate();
        let changes: Vec<Attempt> = homes
            .filter(|(_, (from, to))| from != to)
            .map(|(index, (&from, &to))| Attempt { disk: Some(Disk::at(index)), from, to })
            .collect();
        graded.moves += u64::from(!is_repeat && (!changes.is_empty() || replay.has_stopped()));
        match changes[..] {
            _ if is_repeat || replay.has_stopped() => {}
            [] => {}
            [attempt] => replay.attempt(attempt, spot),
            _ => {
                let before =
                    if is_first { "the start (see --start)" } else { "the last legal position" };
                replay.violate(
                    Reason::NotOneMove,
                    |_| format!("{} disks are on other pegs than in {before}", changes.len()),
                    spot,
                );
            }
        }
        self.last = Some(position);
    }
}

fn has_ended(graded: &Graded) -> bool {
    graded.read_as.truncated || graded.unreadable.is_some()
}

/// The position on a line, if the line has the look of one for the puzzle's pegs.
fn read(line: &[u8], puzzle: &Puzzle) -> Option<Result<Position>> {
    let text = without_trimmings(line);
    let count = |wanted: &[u8]| text.iter().filter(|byte| wanted.contains(byte)).count();
    let has_look = if text.iter().all(|byte| byte.is_ascii_digit() || b"xX,-/|[] ".contains(byte)) {
        let is_json = text.starts_with(b"[");
        if is_json {
            count(b"]") == puzzle.pegs() + 1
        } else {
            count(b"-/|") + 1 == puzzle.pegs() && count(b"-/|") < text.len()
        }
    } else {
        text.len() == puzzle.disks()
            && text.iter().all(|byte| usize::from((byte | 0x20).wrapping_sub(b'a')) < puzzle.pegs())
    };
    let text = std::str::from_utf8(text).ok().filter(|_| has_look)?;
    Some(PuzzleOptions::new().position(text, puzzle.pegs(), puzzle.disks()))
}

/// Drops a label such as "3." or "Step 3:", a bullet, quotes and a trailing comma.
fn without_trimmings(line: &[u8]) -> &[u8] {
    let head = &line[..line.len().min(24)];
    let label = head
        .windows(2)
        .position(|pair| matches!(pair, [b':' | b'.' | b')', b' ' | b'\t']))
        .map_or(0, |at| at + 2);
    let mut text = line[label..].trim_ascii();
    while let [b'`' | b'*' | b'"' | b'\'', rest @ ..]
    | [b'-', b' ', rest @ ..]
    | [rest @ .., b'`' | b'*' | b'"' | b'\'' | b','] = text
    {
        text = rest.trim_ascii();
    }
    text
}
