//! Bracketed lists of moves, as in JSON or Python, found in a stream of lexemes.
//!
//! Real lists have brackets missing and to spare, so no tree is built. Only the innermost groups
//! are read, as elements. What lies between two of them says whether they belong to one list.

use super::bare::{from_fields, is_field};
use super::keyed::keyed;
use super::line::lone_move;
use super::token::{Lexeme, Token};
use super::words::Word;
use super::{DiskRef, MAX_QUOTED_BYTES, Said, Spot};
use crate::error::{Error, Result};
use crate::puzzle::MAX_PEGS;

pub(crate) const MAX_NESTING: usize = 64;
/// An element with more lexemes than this is not a move.
const MAX_ELEMENT: usize = 256;

/// Receives the lists that are found, one after another.
pub(crate) trait ListSink {
    /// The next element of the current list, or `None` for one that is not a move.
    fn element(&mut self, said: Option<Said>, spot: Spot);
    /// The current list ends here, with moves left out.
    fn truncate(&mut self);
    /// The current list is over, and was or was not one of moves.
    fn finish(&mut self, is_moves: bool);
}

#[derive(Debug, Default)]
pub(crate) struct Brackets {
    depth: usize,
    /// The innermost open group, while it may be an element.
    group: Option<Group>,
    lexemes: Vec<Lexeme>,
    /// The group's text from earlier lines.
    carried: Vec<u8>,
    gap: Gap,
    list: Option<List>,
    /// Whether there was a `[]` on its own.
    pub saw_empty_list: bool,
    /// Whether the last line was part of a list.
    pub line_was_in_list: bool,
}

#[derive(Debug, Clone, Copy)]
struct Group {
    bracket: u8,
    line: u64,
    start: usize,
    /// It comes first in another bracket, so it may begin a list.
    is_first: bool,
    /// Brackets open within an object.
    nested: usize,
    /// Its own elements are moves, as in `["A->C", "A->B"]`.
    is_flat_list: bool,
}

/// What has come since the last element.
#[derive(Debug, Clone, Copy, Default)]
struct Gap {
    has_comma: bool,
    has_stray: bool,
    ends_with_comma: bool,
    ends_with_newline: bool,
    /// Whether the list, and every bracket round it, was closed.
    left_all_brackets: bool,
}

#[derive(Debug, Default)]
struct List {
    /// It is open while the depth is at least this.
    depth: usize,
    is_open: bool,
    is_flat: bool,
    elements: usize,
    moves: usize,
    fields: usize,
    /// All its numbers, while it could still be a position.
    stacks: Option<Vec<u32>>,
    has_odd_stack: bool,
}

impl List {
    fn is_position(&self) -> bool {
        let is_each_disk_once =
            |disks: &Vec<u32>| (1..=disks.len() as u32).all(|disk| disks.contains(&disk));
        self.elements >= 3
            && self
                .stacks
                .as_ref()
                .is_some_and(|disks| self.has_odd_stack || is_each_disk_once(disks))
    }

    fn is_moves(&self) -> bool {
        // A lone "[A->C]" is a line's move, not a list.
        self.moves > usize::from(self.is_flat) && !self.is_position()
    }
}

impl Brackets {
    /// Whether a line without brackets would change nothing.
    pub(crate) fn is_idle(&self) -> bool {
        self.group.is_none() && self.list.is_none()
    }

    pub(crate) fn is_in_long_list(&self) -> bool {
        self.list.as_ref().is_some_and(|list| list.moves > MAX_PEGS)
    }

    /// Takes the lexemes of a line, or with `ends_line` false, of a part of one.
    pub(crate) fn feed(
        &mut self,
        lexemes: &[Lexeme],
        spot: Spot,
        ends_line: bool,
        sink: &mut impl ListSink,
    ) -> Result<()> {
        self.line_was_in_list =
            self.group.is_some() || self.list.as_ref().is_some_and(|list| list.is_open);
        for &lexeme in lexemes {
            match (lexeme.token, &mut self.group) {
                (Token::Number(_), Some(_)) if self.lexemes.len() < MAX_ELEMENT => {
                    self.lexemes.push(lexeme)
                }
                (Token::Open(bracket), _) => self.open(bracket, lexeme, spot, sink)?,
                (Token::Close, _) => self.close(lexeme, spot, sink),
                (Token::Comment { has_ellipsis }, _) => self.comment(has_ellipsis, sink),
                (_, Some(_)) => self.within_group(lexeme, spot, sink),
                (token, None) => self.between(token, sink),
            }
        }
        if ends_line {
            self.end_flat_element(spot.text.len(), spot, sink);
            self.gap.ends_with_newline |= self.group.is_none();
        }
        if let Some(group) = &mut self.group {
            self.line_was_in_list |= self.lexemes.is_empty();
            let text =
                spot.text[std::mem::take(&mut group.start).min(spot.text.len())..].trim_ascii();
            self.carried
                .extend(text.iter().take(MAX_QUOTED_BYTES.saturating_sub(self.carried.len())));
        }
        Ok(())
    }

    /// The text is over. A list that is still open was cut off.
    pub(crate) fn finish(&mut self, sink: &mut impl ListSink) {
        if let Some(list) = self.list.take() {
            list.end(sink);
        }
    }

    fn open(
        &mut self,
        bracket: u8,
        lexeme: Lexeme,
        spot: Spot,
        sink: &mut impl ListSink,
    ) -> Result<()> {
        let holds_list =
            matches!(self.lexemes[..], [.., Lexeme { token: Token::Word(Word::Answer), .. }, _]);
        match &mut self.group {
            // A move's object may hold other things, and its sentence a gloss.
            Some(group)
                if group.is_flat_list
                    || group.bracket == b'{'
                        && (group.is_first || self.list.is_some())
                        && !holds_list =>
            {
                group.nested += 1;
                self.lexemes.extend((self.lexemes.len() < MAX_ELEMENT).then_some(lexeme));
                return check_nesting(self.depth + group.nested, spot);
            }
            _ => {}
        }
        let parent = self.group.filter(|_| self.lexemes.is_empty());
        if parent.is_none() {
            self.abandon_group(sink);
        }
        let is_first = parent
            .is_some_and(|parent| parent.bracket == b'[' || [parent.bracket, bracket] == *b"((");
        self.group = Some(Group {
            bracket,
            line: spot.line,
            start: lexeme.start as usize,
            is_first,
            nested: 0,
            is_flat_list: false,
        });
        self.carried.clear();
        self.depth += 1;
        check_nesting(self.depth, spot)
    }

    fn close(&mut self, lexeme: Lexeme, spot: Spot, sink: &mut impl ListSink) {
        if let Some(group) = self.group.as_mut().filter(|group| group.nested > 0) {
            group.nested -= 1;
            return self.lexemes.extend((self.lexemes.len() < MAX_ELEMENT).then_some(lexeme));
        }
        if self.group.is_some_and(|group| group.is_flat_list) {
            self.end_flat_element(lexeme.start as usize, spot, sink);
            self.group = None;
        }
        self.depth = self.depth.saturating_sub(1);
        if let Some(group) = self.group.take() {
            self.element(group, lexeme.end as usize, spot, sink);
            return self.lexemes.clear();
        }
        self.gap.left_all_brackets |= self.depth == 0;
        if let Some(list) = self.list.as_mut().filter(|list| self.depth < list.depth) {
            list.is_open = false;
            if list.is_flat || list.is_position() {
                self.finish(sink);
            }
        }
    }

    fn comment(&mut self, has_ellipsis: bool, sink: &mut impl ListSink) {
        if has_ellipsis && self.list.as_ref().is_some_and(|list| list.is_open) {
            sink.truncate();
        }
    }

    fn within_group(&mut self, lexeme: Lexeme, spot: Spot, sink: &mut impl ListSink) {
        if lexeme.token == Token::Comma && self.end_flat_element(lexeme.start as usize, spot, sink)
        {
            return;
        }
        if self.lexemes.len() < MAX_ELEMENT {
            self.lexemes.push(lexeme);
        } else if !matches!(lexeme.token, Token::Number(_) | Token::Comma) {
            self.abandon_group(sink);
        }
    }

    /// The open group is not an element after all, so what it holds lay between elements.
    fn abandon_group(&mut self, sink: &mut impl ListSink) {
        if self.group.take().is_some_and(|group| group.is_flat_list) {
            self.finish(sink);
        }
        let mut lexemes = std::mem::take(&mut self.lexemes);
        lexemes.drain(..).for_each(|lexeme| self.between(lexeme.token, sink));
        self.lexemes = lexemes;
    }

    #[inline]
    fn between(&mut self, token: Token, sink: &mut impl ListSink) {
        let is_comma = matches!(token, Token::Comma | Token::Semicolon);
        (self.gap.ends_with_comma, self.gap.ends_with_newline) = (is_comma, false);
        self.gap.has_comma |= is_comma;
        if is_comma {
            return;
        }
        self.gap.has_stray = true;
        if self.list.as_ref().is_some_and(|list| list.is_open) {
            return self.comment(token == Token::Ellipsis, sink);
        }
        // Prose: brackets that it left open are forgotten.
        self.finish(sink);
        self.depth = 0;
    }

    /// At a comma or a line's end: takes what the open `[` holds so far, if that is a move.
    #[inline]
    fn end_flat_element(&mut self, end: usize, spot: Spot, sink: &mut impl ListSink) -> bool {
        let Some(mut group) = self.group.filter(|group| group.bracket == b'[' && group.nested == 0)
        else {
            return false;
        };
        let may_begin = self.lexemes.len() > 1
            && self.lexemes[1].token != Token::Comma
            && self.lexemes.len() < 24;
        if self.lexemes.is_empty()
            || !group.is_flat_list
                && (!may_begin || self.list.as_ref().is_some_and(|list| list.is_open))
        {
            return group.is_flat_list;
        }
        let said = lone_move(&self.lexemes);
        if !group.is_flat_list {
            if said.is_none() {
                return false;
            }
            self.finish(sink);
            self.list =
                Some(List { depth: self.depth, is_open: true, is_flat: true, ..List::default() });
            group.is_flat_list = true;
        }
        if self.lexemes.iter().any(|lexeme| lexeme.token == Token::Ellipsis) {
            sink.truncate();
        }
        let start = (self.lexemes[0].start as usize).min(end);
        sink.element(said, spot.narrowed(start..end));
        if let Some(list) = &mut self.list {
            list.moves += usize::from(said.is_some());
        }
        self.lexemes.clear();
        (self.group, self.line_was_in_list) = (Some(group), true);
        true
    }

    fn element(&mut self, group: Group, end: usize, spot: Spot, sink: &mut impl ListSink) {
        let gap = std::mem::take(&mut self.gap);
        let spot = if self.carried.is_empty() {
            spot.narrowed(group.start..end)
        } else {
            self.carried.extend(spot.text[..end.min(MAX_QUOTED_BYTES)].trim_ascii());
            Spot { line: group.line, text: &self.carried }
        };
        let goes_on =
            self.list.as_ref().is_some_and(|list| match (gap.has_stray, group.is_first) {
                (false, is_first) => {
                    list.is_open || !gap.left_all_brackets || gap.has_comma && !is_first
                }
                (true, is_first) => {
                    list.is_open && !is_first && (gap.ends_with_comma || gap.ends_with_newline)
                }
            });
        if goes_on && gap.has_stray && gap.ends_with_comma {
            sink.element(None, spot);
        }
        if !goes_on {
            if let Some(list) = self.list.take() {
                list.end(sink);
            }
            if !group.is_first {
                self.saw_empty_list |= self.lexemes.is_empty() && group.bracket == b'[';
                self.gap.has_stray = true;
                return;
            }
        }
        self.depth = self.depth.max(1);
        let list =
            self.list.get_or_insert_with(|| List { stacks: Some(Vec::new()), ..List::default() });
        (list.depth, list.is_open, self.line_was_in_list) = (self.depth, true, true);
        list.add(&self.lexemes, group.bracket, spot, sink);
    }
}

impl List {
    fn end(self, sink: &mut impl ListSink) {
        if self.is_open {
            sink.truncate();
        }
        sink.finish(self.is_moves());
    }

    #[inline]
    fn add(&mut self, lexemes: &[Lexeme], bracket: u8, spot: Spot, sink: &mut impl ListSink) {
        let (mut fields, mut count, mut is_bare) = ([Token::Other; 5], 0, true);
        for lexeme in lexemes {
            if is_field(lexeme.token) {
                fields[count.min(4)] = lexeme.token;
                count += 1;
            } else {
                is_bare &= lexeme.token == Token::Comma;
            }
        }
        self.elements += 1;
        if let Some(disks) = &mut self.stacks {
            disks.extend(lexemes.iter().filter_map(|lexeme| {
                if let Token::Number(disk) = lexeme.token { Some(disk) } else { None }
            }));
            self.has_odd_stack |= count == 0 || count > 4;
            if !is_bare
                || self.elements > MAX_PEGS
                || disks.contains(&0)
                || matches!(fields[1], Token::Letter(_))
            {
                self.stacks = None;
            }
        }
        let said = if is_bare {
            // A pair among triples has lost a number.
            let said = from_fields(&fields[..count.min(5)], DiskRef::Number)
                .filter(|_| self.fields == 0 || self.fields == count);
            self.fields = if said.is_some() { count } else { self.fields };
            said
        } else if bracket == b'{' {
            keyed(lexemes)
        } else {
            lone_move(lexemes)
        };
        let names_source = bracket == b'{'
            && lexemes.iter().any(|lexeme| lexeme.token == Token::Word(Word::From))
            && count > 0;
        self.moves += usize::from(said.is_some() || names_source);
        match said {
            None if lexemes.iter().any(|lexeme| lexeme.token == Token::Ellipsis) => sink.truncate(),
            // A header, as in [["disk", "from", "to"], …
            None if self.elements == 1 && count == 0 => {}
            _ => sink.element(said, spot),
        }
    }
}

fn check_nesting(depth: usize, spot: Spot) -> Result<()> {
    if depth > MAX_NESTING {
        return Err(Error::limit(format!(
            "line {}: brackets are nested more than {MAX_NESTING} deep",
            spot.line
        )));
    }
    Ok(())
}
