//! Bracketed lists of moves, as in JSON or Python, found in a stream of lexemes.
//!
//! Real lists have brackets missing and to spare, so no tree is built. Only the innermost groups
//! are read, as elements. What lies between two of them says whether they belong to one list.

mod gap;
mod list;

use super::line::lone_move;
use super::token::{Lexeme, Token};
use super::words::Word;
use super::{Boundary, MAX_QUOTED_BYTES, Said, Spot};
use crate::error::{Error, Result};
use gap::{Gap, Link};
use list::List;

pub(crate) const MAX_NESTING: usize = 64;
/// An element with more lexemes than this is not a move.
const MAX_ELEMENT: usize = 256;
/// Nor does a longer one begin a flat list.
const MAX_FIRST_FLAT_ELEMENT: usize = 23;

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

impl Brackets {
    /// Whether a line without brackets would change nothing.
    pub(crate) fn is_idle(&self) -> bool {
        self.group.is_none() && self.list.is_none()
    }

    pub(crate) fn is_in_long_list(&self) -> bool {
        self.list.as_ref().is_some_and(List::is_long)
    }

    fn is_in_list(&self) -> bool {
        self.list.as_ref().is_some_and(|list| list.is_open)
    }

    /// Takes the lexemes of a line, or of a part of one.
    pub(crate) fn feed(
        &mut self,
        lexemes: &[Lexeme],
        spot: Spot,
        boundary: Boundary,
        sink: &mut impl ListSink,
    ) -> Result<()> {
        self.line_was_in_list = self.group.is_some() || self.is_in_list();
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
        let is_whole = match boundary {
            Boundary::Line => true,
            Boundary::MoreOfLine => false,
            Boundary::End => lone_move(&self.lexemes).is_some_and(|said| !said.may_be_cut_off()),
        };
        if is_whole {
            self.end_flat_element(spot.text.len(), spot, sink);
            if self.group.is_none() {
                self.gap.end_line();
            }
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
        let has_broken_element = self.is_in_list() && self.gap.holds_broken_element();
        if self.depth == 0 {
            self.gap.leave_all_brackets();
        }
        if let Some(list) = self.list.as_mut().filter(|list| self.depth < list.depth) {
            if has_broken_element && !list.is_flat {
                sink.element(None, spot.narrowed(lexeme.start as usize..lexeme.end as usize));
            }
            list.is_open = false;
            if list.is_flat || list.is_position() {
                self.finish(sink);
            }
        }
    }

    fn comment(&mut self, has_ellipsis: bool, sink: &mut impl ListSink) {
        if has_ellipsis && self.is_in_list() {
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
        if self.gap.pass(token) {
            return;
        }
        if self.is_in_list() {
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
        if self.lexemes.is_empty() {
            return group.is_flat_list;
        }
        if !group.is_flat_list {
            let may_begin = (2..=MAX_FIRST_FLAT_ELEMENT).contains(&self.lexemes.len())
                && self.lexemes[1].token != Token::Comma
                && !self.is_in_list();
            if !may_begin || lone_move(&self.lexemes).is_none() {
                return false;
            }
            self.finish(sink);
            (self.list, group.is_flat_list) = (Some(List::flat(self.depth)), true);
        }
        if let Some(list) = &mut self.list {
            let start = (self.lexemes[0].start as usize).min(end);
            list.add_flat(&self.lexemes, spot.narrowed(start..end), sink);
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
        match self.list.as_ref().map_or(Link::Apart, |list| gap.link(list, group.is_first)) {
            Link::Follows => {}
            Link::FollowsBrokenElement => sink.element(None, spot),
            Link::Apart => {
                if let Some(list) = self.list.take() {
                    list.end(sink);
                }
                if !group.is_first {
                    self.saw_empty_list |= self.lexemes.is_empty() && group.bracket == b'[';
                    self.gap.pass(Token::Other);
                    return;
                }
            }
        }
        self.depth = self.depth.max(1);
        let list = self.list.get_or_insert_default();
        (list.depth, list.is_open, self.line_was_in_list) = (self.depth, true, true);
        list.add(&self.lexemes, group.bracket, spot, sink);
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
