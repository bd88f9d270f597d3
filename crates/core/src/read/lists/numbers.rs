//! Whether lines without words look like a list of moves, or rather like a picture or a table.
//!
//! ```text
//! 0 0 1
//! 3 0 2
//! ```

use super::entry::{Quote, Spot};
use super::finder::REACH_OF_MENTION;
use super::move_list::MoveList;
use crate::read::tokens::written::{DiskRef, PegRef, Written};

/// A count of the moves and an echo of the size may stand on lines of their own.
const MOST_COUNT_LINES: u64 = 3;
/// More lines of numbers among worded moves are a picture of the pegs.
const MOST_STRAYS: u64 = 2;

#[derive(Debug, Default)]
pub(crate) struct Numbers {
    pegs: usize,
    moves: u64,
    first: Option<(Quote, bool)>,
    last_line: u64,
    impossible: u64,
    count_lines: u64,
    first_unread: Option<Quote>,
}

impl Numbers {
    pub(crate) fn new(pegs: usize) -> Self {
        Self { pegs, ..Self::default() }
    }

    #[inline(always)]
    pub(crate) fn read(&mut self, written: Written, spot: Spot) {
        let is_no_peg = |peg| matches!(peg, PegRef::Number(number) if number as usize > self.pegs);
        let is_impossible = written.from.is_some_and(|from| from == written.to || is_no_peg(from))
            || is_no_peg(written.to);
        self.impossible += u64::from(is_impossible);
        (self.moves, self.last_line) = (self.moves + 1, spot.line);
        let has_disk = written.disk != DiskRef::Unsaid;
        if self.first.get_or_insert_with(|| (spot.into(), has_disk)).1 != has_disk
            || written.pegs().all(|peg| peg == PegRef::Number(0))
        {
            self.unread(spot);
        }
    }

    pub(crate) fn count_line(&mut self, spot: Spot) {
        self.count_lines += 1;
        if self.count_lines > MOST_COUNT_LINES {
            self.unread(spot);
        }
    }

    /// Notes a line that has too few fields or too many.
    pub(crate) fn unread(&mut self, spot: Spot) {
        self.first_unread.get_or_insert_with(|| spot.into());
    }

    /// A line that speaks against their being moves.
    pub(crate) fn oddity(&self) -> Option<&Quote> {
        let first = self.first.as_ref().filter(|_| 2 * self.impossible > self.moves);
        first.map(|(first, _)| first).or(self.first_unread.as_ref())
    }

    /// The first of them, if they may be moves and stand in or beside a list of loose lines.
    pub(crate) fn stray_near<R>(&self, list: &MoveList<R>) -> Option<&Quote> {
        let (first, _) = self.first.as_ref().filter(|_| self.oddity().is_none())?;
        let is_near = first.line <= list.last_line() + REACH_OF_MENTION
            && list.first.line <= self.last_line + REACH_OF_MENTION;
        (is_near && !list.is_bracketed).then_some(first)
    }

    /// Whether they touch the list, and are too few to be a picture of the pegs.
    pub(crate) fn are_moves_of<R>(&self, list: &MoveList<R>) -> bool {
        self.moves + self.count_lines.saturating_sub(1) <= MOST_STRAYS
            && self.impossible == 0
            && (list.first.line - 1..=list.last_line() + 1).contains(&self.last_line)
    }
}
