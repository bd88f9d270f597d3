//! A stretch of text that may hold the answer: a whole reply, or one `<answer>` element.
//!
//! Which form the answer has is only known at the end, so each form keeps a candidate.

use super::bracketed::Lists;
use super::fault::{Fault, Reason};
use super::lines::{Lines, Parsed};
use super::list::Graded;
use super::positions::PositionList;
use super::replay::{Replay, Setting};
use crate::error::Result;
use crate::notation::moves::brackets::Brackets;
use crate::notation::moves::line::{Ending, Line};
use crate::notation::moves::token::{Lexeme, Token, tokenize, tokens};
use crate::notation::moves::{Boundary, Habit, Spot, Style};

const NOT_A_MOVE: &str = "this line is not a move, and --strict allows nothing else";

pub(super) struct Passage<'a> {
    setting: &'a Setting,
    brackets: Brackets,
    lists: Lists<'a>,
    lines: Lines<'a>,
    positions: PositionList<'a>,
    first_prose: Option<Fault>,
    /// The part of a long line that was read last ended in a comment.
    is_in_comment: bool,
    // Work space.
    lexemes: Vec<Lexeme>,
    line: Line,
}

impl<'a> Passage<'a> {
    pub(super) fn new(setting: &'a Setting) -> Self {
        Self {
            setting,
            brackets: Brackets::default(),
            lists: Lists::new(setting),
            lines: Lines::new(setting),
            positions: PositionList::new(setting),
            first_prose: None,
            is_in_comment: false,
            lexemes: Vec::new(),
            line: Line::default(),
        }
    }

    /// Takes lines, from number `first` on, for as long as they have been seen before. Returns how many.
    #[inline]
    pub(super) fn recall_all<'t>(
        &mut self,
        lines: impl Iterator<Item = &'t [u8]>,
        first: u64,
    ) -> u64 {
        let is_between_lines = self.brackets.is_idle() && !self.is_in_comment;
        if is_between_lines && self.lists.last.is_none() {
            self.lines.recall_all(lines, first)
        } else {
            0
        }
    }

    /// Reads a line or a part of one. Returns how many bytes it used: of an unfinished line it may
    /// leave the last move for the next call.
    pub(super) fn read(&mut self, mut spot: Spot, boundary: Boundary) -> Result<usize> {
        let (is_partial, is_last) = (boundary == Boundary::MoreOfLine, boundary == Boundary::End);
        if self.is_in_comment {
            self.is_in_comment = is_partial;
            return Ok(spot.text.len());
        }
        if !is_partial
            && self.brackets.is_idle()
            && self.lines.take_row(spot, is_last, &mut self.lexemes, &mut self.line)
        {
            return Ok(spot.text.len());
        }
        tokenize(spot.text, &mut self.lexemes);
        let has_list = self.lists.last.is_some() || self.brackets.is_in_long_list();
        let mut is_prose = !self.lexemes.is_empty()
            || self.setting.is_strict && !spot.text.trim_ascii().is_empty();
        if is_prose && !has_list {
            self.line.read(&self.lexemes, Habit { is_partial, ..self.lines.habit(spot.line) });
            if is_partial {
                spot = self.without_last_move(spot);
            }
            let is_position = !is_partial && !self.line.is_sentence() && self.positions.offer(spot);
            if !is_position && self.line.ending == Ending::Ellipsis {
                self.positions.truncate();
            }
            let (lexemes, line) = (&self.lexemes, &self.line);
            is_prose = !self.lines.take(Parsed { spot, lexemes, line, is_position, is_last });
        }
        let last_token = tokens(&self.lexemes).next_back();
        self.is_in_comment = is_partial && matches!(last_token, Some(Token::Comment { .. }));
        self.brackets.feed(&self.lexemes, spot, boundary, &mut self.lists)?;
        let is_empty_list = tokens(&self.lexemes).eq([Token::Open(b'['), Token::Close]);
        if is_prose && !self.brackets.line_was_in_list && !is_empty_list {
            self.note_prose(spot);
        }
        Ok(spot.text.len())
    }

    /// The last move of a line's part may go on in the next part, so it is read again with that.
    fn without_last_move<'t>(&mut self, spot: Spot<'t>) -> Spot<'t> {
        let moves = &mut self.line.moves;
        let Some(dropped) = moves.pop_if(|found| found.place.start > spot.text.len() / 2) else {
            return spot;
        };
        // A bare move's place leaves out its bracket.
        let last_bare = moves.last().filter(|last| matches!(last.style, Style::Bare(_)));
        let end = last_bare.map_or(dropped.place.start, |last| last.place.end);
        self.lexemes.retain(|lexeme| (lexeme.start as usize) < end);
        self.line.ending = Ending::Plain;
        Spot { text: &spot.text[..end], ..spot }
    }

    fn note_prose(&mut self, spot: Spot) {
        let spot = spot.narrowed(0..spot.text.len());
        self.first_prose
            .get_or_insert_with(|| Fault::at(Reason::UnreadableMove, NOT_A_MOVE.into(), 1, spot));
        if self.setting.is_strict {
            self.lines.list.push_unreadable(NOT_A_MOVE, spot);
            self.positions.push_unreadable(NOT_A_MOVE, spot);
            self.brackets.finish(&mut self.lists);
            if let Some(list) = &mut self.lists.last {
                list.push_unreadable(NOT_A_MOVE, spot);
            }
        }
    }

    pub(super) fn has_moves(&mut self) -> bool {
        self.brackets.finish(&mut self.lists);
        self.lists.last.is_some() || self.lines.list.moves > 0 || self.positions.is_begun()
    }

    pub(super) fn finish(mut self) -> Graded<'a> {
        self.brackets.finish(&mut self.lists);
        let says_no_moves = self.brackets.saw_empty_list
            || self.first_prose.is_none() && self.lines.list.stated_count.unwrap_or(0) == 0;
        let prefers_positions = self.lines.list.moves == 0
            || !self.lines.has_plain_move && self.positions.begins_at_start;
        let mut graded = match (self.lists.last, self.positions.finish()) {
            (Some(list), _) => list.finish(),
            (None, Some(positions)) if prefers_positions => positions,
            _ => self.lines.list.finish(),
        };
        graded.read_as.lists_found = self.lists.found;
        let puzzle = &self.setting.oracle.puzzle;
        let is_before_list = |prose: &Fault| {
            self.setting.is_strict
                && graded.read_as.lines.is_some_and(|(first, _)| prose.line < Some(first))
        };
        if let Some(prose) = self.first_prose.filter(is_before_list) {
            return Graded {
                replay: Replay::new(self.setting, graded.replay.names),
                moves: 0,
                unreadable: Some(prose),
                ..graded
            };
        }
        if graded.moves == 0 && !(says_no_moves && puzzle.start() == puzzle.goal()) {
            graded
                .unreadable
                .get_or_insert_with(|| Fault::overall(Reason::NoMoves, "no move was found"));
        }
        graded
    }
}
