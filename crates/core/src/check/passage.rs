//! A stretch of text that may hold the answer: a whole reply, or one `<answer>` element.
//!
//! Which form the answer has is only known at the end, so each form keeps a candidate.

use super::bracketed::Lists;
use super::list::{Graded, MoveList};
use super::memo::Memo;
use super::positions::PositionList;
use super::replay::{Replay, Setting};
use super::report::{Fault, Form, Reason};
use crate::error::Result;
use crate::notation::moves::brackets::Brackets;
use crate::notation::moves::line::{Ending, Habit, Line};
use crate::notation::moves::table::{Row, Table};
use crate::notation::moves::token::{Lexeme, Token, tokenize};
use crate::notation::moves::words::Word;
use crate::notation::moves::{Said, Spot};

const BROKEN: &str = "this looks like a move, but it has no clear source and target peg";
const NOT_A_MOVE: &str = "this line is not a move, and --strict allows nothing else";
/// A shorter list is not worth a memo's memory.
const MOVES_BEFORE_MEMO: u64 = 200;

/// What comes after a piece of text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Boundary {
    /// A line break, or a tag.
    Line,
    /// More of the same very long line.
    None,
    /// Nothing: the text may have been cut off here.
    End,
}

pub(super) struct Passage<'a> {
    setting: &'a Setting,
    brackets: Brackets,
    lists: Lists<'a>,
    lines: MoveList<'a>,
    positions: PositionList<'a>,
    /// Whether some line was a move and could not also be a position.
    has_plain_move: bool,
    has_only_stacks: bool,
    /// The move in the last heading, until another move follows.
    heading: Option<Said>,
    table: Option<Table>,
    bare_fields: usize,
    /// The line of a lone number that was a broken move after all, if the list goes on.
    supposed_total: Option<u64>,
    first_prose: Option<Fault>,
    is_in_comment: bool,
    memo: Memo,
    lexemes: Vec<Lexeme>,
    line: Line,
}

impl<'a> Passage<'a> {
    pub(super) fn new(setting: &'a Setting) -> Self {
        Self {
            setting,
            brackets: Brackets::default(),
            lists: Lists::new(setting),
            lines: MoveList::new(setting),
            positions: PositionList::new(setting),
            has_plain_move: false,
            has_only_stacks: false,
            heading: None,
            table: None,
            bare_fields: 0,
            supposed_total: None,
            first_prose: None,
            is_in_comment: false,
            memo: Memo::default(),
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
        if !self.brackets.is_idle()
            || self.heading.is_some()
            || self.is_in_comment
            || self.lists.last.is_some()
        {
            return 0;
        }
        let memo = &self.memo;
        self.lines.push_all(
            (first..)
                .zip(lines)
                .map_while(|(line, text)| Some((memo.recall(text)?, Spot { line, text }))),
        )
    }

    /// Reads a line or a part of one. Returns how many bytes it used: of an unfinished line it may
    /// leave the last move for the next call.
    pub(super) fn read(&mut self, mut spot: Spot, boundary: Boundary) -> Result<usize> {
        let is_partial = boundary == Boundary::None;
        if std::mem::replace(&mut self.is_in_comment, false) {
            self.is_in_comment = is_partial;
            return Ok(spot.text.len());
        }
        if !is_partial && self.read_row(spot, boundary) {
            return Ok(spot.text.len());
        }
        tokenize(spot.text, &mut self.lexemes);
        let has_list = self.lists.last.is_some() || self.brackets.is_in_long_list();
        let mut is_prose = !self.lexemes.is_empty()
            || self.setting.is_strict && !spot.text.trim_ascii().is_empty();
        if !has_list && is_prose {
            self.line.read(
                &self.lexemes,
                Habit {
                    fields: self.bare_fields,
                    is_partial,
                    is_under_way: self.lines.is_just_above(spot.line),
                },
            );
            if let Some((_, place)) =
                self.line.moves.pop_if(|(_, place)| is_partial && place.start > spot.text.len() / 2)
            {
                let end = self.line.moves.last().map_or(place.start, |(_, place)| place.end);
                self.lexemes.retain(|lexeme| (lexeme.start as usize) < end);
                (spot.text, self.line.ending) = (&spot.text[..end], Ending::Plain);
            }
            is_prose = !self.take_line(spot, boundary);
        }
        self.is_in_comment = is_partial
            && matches!(self.lexemes.last(), Some(Lexeme { token: Token::Comment { .. }, .. }));
        self.brackets.feed(&self.lexemes, spot, !is_partial, &mut self.lists)?;
        let is_empty_list = self.lexemes.len() == 2
            && self.lexemes[0].token == Token::Open(b'[')
            && self.lexemes[1].token == Token::Close;
        if is_prose && !self.brackets.line_was_in_list && !is_empty_list {
            self.note_prose(spot);
        }
        Ok(spot.text.len())
    }

    /// Whether the line belongs to the current table.
    fn read_row(&mut self, spot: Spot, boundary: Boundary) -> bool {
        let Some(table) = self.table.as_ref().filter(|_| self.brackets.is_idle()) else {
            return false;
        };
        let spot_of_row = spot.narrowed(0..spot.text.len());
        match table.row(spot.text, &mut self.lexemes) {
            Row::Move(said) => {
                self.has_plain_move = true;
                self.lines.push(said, Form::Table, spot_of_row);
            }
            Row::Foreign => return false,
            Row::Filler => {}
            row @ (Row::Broken | Row::Short) => {
                tokenize(spot.text, &mut self.lexemes);
                self.line.read(&self.lexemes, Habit::default());
                let words = self
                    .lexemes
                    .iter()
                    .filter(|lexeme| lexeme.token == Token::Word(Word::Unknown))
                    .count();
                let is_next_row = self.lines.is_just_above(spot.line);
                let is_other = self.line.is_sentence || words > 3 || spot.text.contains(&b'[');
                if self.line.ending == Ending::Ellipsis
                    || self.header(spot).is_some()
                    || is_other && !(is_next_row && row == Row::Broken)
                {
                    return false;
                }
                self.take_broken(
                    spot_of_row,
                    if row == Row::Short { boundary } else { Boundary::Line },
                );
            }
        }
        true
    }

    fn header(&self, spot: Spot) -> Option<Table> {
        let has = |words: [Word; 2]| {
            self.lexemes.iter().any(|lexeme| words.map(Token::Word).contains(&lexeme.token))
        };
        let is_commented = spot.text.trim_ascii_start().starts_with(b"#");
        let may_be =
            is_commented || has([Word::From, Word::Source]) && has([Word::To, Word::Target]);
        may_be.then(|| Table::from_header(spot.text, &mut Vec::new())).flatten()
    }

    /// Hands the line that was just parsed to the candidates. False if it is prose.
    fn take_line(&mut self, spot: Spot, boundary: Boundary) -> bool {
        let is_position =
            !self.line.is_sentence && boundary != Boundary::None && self.positions.offer(spot);
        self.drop_echoes();
        let form = if self.line.is_sentence { Form::Sentences } else { Form::Short };
        if let Some(line) = self.supposed_total.take_if(|_| self.line.bare_fields > 0) {
            self.lines.push_unreadable(
                BROKEN,
                Spot { line, text: self.lines.moves.to_string().as_bytes() },
            );
        }
        for (said, place) in &self.line.moves {
            self.lines.push(*said, form, spot.narrowed(place.clone()));
        }
        let has_moves = !self.line.moves.is_empty();
        if has_moves {
            self.has_plain_move |= !is_position;
            self.bare_fields = self.line.bare_fields;
        }
        match (self.line.ending, &self.lexemes[..]) {
            (_, _) if is_position => {}
            (Ending::Ellipsis, _) => {
                self.positions.truncate();
                if self.lines.moves > 0 {
                    self.lines.truncate();
                }
                return has_moves;
            }
            (_, &[Lexeme { token: Token::Number(count), .. }])
                if self.lines.moves == 0 && self.lines.stated_count.is_none() =>
            {
                (self.lines.stated_count, self.bare_fields) = (Some(count.into()), 2);
            }
            // Some programs print the total last.
            (_, &[Lexeme { token: Token::Number(count), .. }])
                if u64::from(count) == self.lines.moves =>
            {
                (self.supposed_total, self.memo) = (Some(spot.line), Memo::default());
                return false;
            }
            // A peg's disks, such as "[3]", before any real move.
            (Ending::Broken(_), _) if self.has_only_stacks && spot.text.contains(&b'[') => {
                return false;
            }
            (Ending::Broken(start), _) => {
                self.take_broken(spot.narrowed(start..spot.text.len()), boundary)
            }
            (Ending::Plain, _) if has_moves => self.memorise(spot, form),
            (Ending::Plain, _) => match self.header(spot) {
                Some(table) => (self.table, self.memo) = (Some(table), Memo::default()),
                None if boundary == Boundary::End && is_cut_off_command(spot.text) => {
                    self.take_broken(spot, boundary)
                }
                None => return false,
            },
        }
        true
    }

    /// Among sentences, "[2, 1]" is a peg's disks. And a heading may announce the move below it.
    fn drop_echoes(&mut self) {
        let has = |token| self.lexemes.iter().any(|lexeme| lexeme.token == token);
        let is_stack = self.line.bare_fields > 0 && looks_like_stack(&self.lexemes);
        let is_heading = has(Token::Bullet) && self.lexemes[0].end - self.lexemes[0].start > 1;
        if self.lines.read_as.form == Some(Form::Sentences) && is_stack {
            self.line.moves.clear();
            self.line.ending = Ending::Plain;
        }
        let Some(&(first, _)) = self.line.moves.first() else { return };
        if self.line.is_sentence && self.has_only_stacks {
            self.lines = MoveList::new(self.setting);
        }
        self.has_only_stacks =
            is_stack && (self.has_only_stacks || self.lines.moves == 0) && !self.setting.is_strict;
        let announced = std::mem::replace(&mut self.heading, is_heading.then_some(first));
        if !is_heading
            && announced.is_some_and(|heading| (heading.from, heading.to) == (first.from, first.to))
        {
            self.line.moves.remove(0);
        }
    }

    fn take_broken(&mut self, spot: Spot, boundary: Boundary) {
        if boundary == Boundary::End && self.lines.moves > 0 && may_be_cut_off(&self.lexemes) {
            self.lines.truncate();
        } else {
            self.lines.push_unreadable(BROKEN, spot);
        }
    }

    fn memorise(&mut self, spot: Spot, form: Form) {
        let is_self_contained = self.line.bare_fields < 4
            && self.table.is_none()
            && !spot.text.iter().any(|byte| b"[{<#".contains(byte));
        if let ([(said, _)], true) =
            (&self.line.moves[..], is_self_contained && self.lines.moves > MOVES_BEFORE_MEMO)
        {
            self.memo.remember(spot.text, (*said, form));
        }
    }

    fn note_prose(&mut self, spot: Spot) {
        let spot = spot.narrowed(0..spot.text.len());
        self.first_prose
            .get_or_insert_with(|| Fault::at(Reason::UnreadableMove, NOT_A_MOVE.into(), 1, spot));
        if self.setting.is_strict {
            self.lines.push_unreadable(NOT_A_MOVE, spot);
            self.positions.push_unreadable(NOT_A_MOVE, spot);
            self.brackets.finish(&mut self.lists);
            if let Some(list) = &mut self.lists.last {
                list.push_unreadable(NOT_A_MOVE, spot);
            }
        }
    }

    pub(super) fn has_moves(&mut self) -> bool {
        self.brackets.finish(&mut self.lists);
        self.lists.last.is_some() || self.lines.moves > 0 || self.positions.is_begun()
    }

    pub(super) fn finish(mut self) -> Graded<'a> {
        self.brackets.finish(&mut self.lists);
        let says_no_moves = self.brackets.saw_empty_list
            || self.first_prose.is_none() && self.lines.stated_count.unwrap_or(0) == 0;
        let prefers_positions =
            self.lines.moves == 0 || !self.has_plain_move && self.positions.begins_at_start;
        let mut graded = match (self.lists.last, self.positions.finish()) {
            (Some(list), _) => list.finish(),
            (None, Some(positions)) if prefers_positions => positions,
            _ => self.lines.finish(),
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

/// Whether the numbers from the first `[` on could be one peg's disks, bottom first.
fn looks_like_stack(lexemes: &[Lexeme]) -> bool {
    let bracketed = lexemes.iter().skip_while(|lexeme| lexeme.token != Token::Open(b'['));
    let number = |lexeme: &Lexeme| {
        if let Token::Number(number) = lexeme.token { Some(number) } else { None }
    };
    let numbers: Vec<u32> = bracketed.filter_map(number).collect();
    numbers.len() > 1 && !numbers.contains(&0) && numbers.is_sorted_by(|a, b| a > b)
}

/// Whether a broken move could be the beginning of a sound one: it stops short of a target.
fn may_be_cut_off(lexemes: &[Lexeme]) -> bool {
    let link = lexemes
        .iter()
        .rposition(|lexeme| matches!(lexeme.token, Token::Arrow | Token::Word(Word::To)));
    let is_begun_peg = |lexeme: &Lexeme| {
        matches!(lexeme.token, Token::Word(Word::Filler | Word::Peg))
            || lexeme.end - lexeme.start == 2
    };
    let is_whole_row = lexemes.last().is_some_and(|last| {
        matches!(last.token, Token::Dot | Token::Close | Token::Other | Token::Bar)
    });
    !is_whole_row && link.is_none_or(|link| lexemes[link + 1..].iter().all(is_begun_peg))
}

fn is_cut_off_command(text: &[u8]) -> bool {
    let text = text.trim_ascii().to_ascii_lowercase();
    text.len() > 1 && b"move disk".starts_with(&text)
}
