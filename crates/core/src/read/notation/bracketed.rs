//! Moves in brackets, `[1,0,2]` or `{"from": "A", "to": "C"}`, and lists of them in JSON or Python.

use std::rc::Rc;

use super::meaning::{Flaw, Gap, Item, Meaning, Skip};
use super::phrase::{self, Field};
use super::{boards, mentions, positions, sentence, short};
use crate::read::tokens::cursor::{Cursor, require};
use crate::read::tokens::lexer::Token;
use crate::read::tokens::words::Word;
use crate::read::tokens::written::{DiskRef, Form, PegRef, Written};

/// The most tokens in one element. An object may carry a board or a remark beside its move.
const LONGEST_ELEMENT: usize = 400;
const SEPARATORS: [Token; 4] = [Token::Comma, Token::Newline, Token::Semicolon, Token::Arrow];

/// One move in brackets, also as a call: `move(1, A, C)`.
pub(super) fn read(here: &mut Cursor) -> Option<Meaning> {
    here.attempt(|here| {
        if here.eat_word(Word::Move) {
            here.eat_word(Word::Disk);
        }
        require(matches!(here.peek()?, Token::Open(_)))?;
        let written = here.attempt(tuple).or_else(|| here.attempt(object))?;
        Some(Meaning::Move(written, Form::Short))
    })
}

/// `[1, 0, 2]`, `(A C)`.
fn tuple(here: &mut Cursor) -> Option<Written> {
    here.at += 1;
    let (mut fields, mut length) = ([PegRef::Number(0); 4], 0);
    loop {
        here.skip(&[Token::Comma, Token::Newline]);
        if here.eat(Token::Close) {
            // Of three numbers in brackets, the first is never a step.
            return short::from_fields(here, &fields[..length]).map(|written| match written.disk {
                DiskRef::Leading(disk) => Written { disk: here.vocabulary.disk(disk), ..written },
                _ => written,
            });
        }
        let disk = |here: &mut Cursor| {
            require(here.eat_word(Word::Disk))?;
            here.number().map(PegRef::Number)
        };
        let field =
            phrase::symbol(here).or_else(|| here.attempt(disk)).or_else(|| phrase::peg(here));
        *fields.get_mut(length)? = field?;
        length += 1;
    }
}

/// `{"from": "A", "to": "C"}`, or an object with a whole move as one value.
fn object(here: &mut Cursor) -> Option<Written> {
    let mut inside = here.group(LONGEST_ELEMENT)?;
    let (mut disk, mut from, mut to, mut whole) = (None, None, None, None);
    while let Some((key, mut value)) = member(&mut inside) {
        let is_nested = matches!(value.peek(), Some(Token::Open(_)));
        // Then this is the object around the list.
        require(!is_nested || !opens_list(value))?;
        match phrase::field(key).filter(|_| !is_nested) {
            Some(Field::Disk) => disk = Some(phrase::whole_disk(value)?),
            Some(Field::From) => from = Some(phrase::whole_peg(value)?),
            Some(Field::To) => to = Some(phrase::whole_peg(value)?),
            None if !key.has(Word::Move) && !key.has(Word::Step) => {}
            None => whole = whole.or_else(|| element(&mut value).filter(|_| value.is_at_end())),
        }
    }
    match (from, to, whole) {
        (Some(from), Some(to), _) => Written::new(disk.unwrap_or(DiskRef::Unsaid), from, to),
        (None, None, Some(whole)) => Some(Written { disk: disk.unwrap_or(whole.disk), ..whole }),
        (None, Some(to), _) => Some(Written { disk: disk?, from: None, to }),
        _ => None,
    }
}

/// The next key and its value.
fn member<'a>(inside: &mut Cursor<'a>) -> Option<(Cursor<'a>, Cursor<'a>)> {
    let ends = |token| matches!(token, Token::Comma | Token::Newline);
    let mut key_start = inside.at;
    while !inside.eat(Token::Colon) {
        if ends(inside.next_token().filter(|token| !matches!(token, Token::Open(_)))?) {
            key_start = inside.at;
        }
    }
    let (key, value_start) = (inside.within(key_start..inside.at - 1), inside.at);
    while inside.peek().is_some_and(|token| !ends(token)) {
        if inside.group(LONGEST_ELEMENT).is_none() {
            inside.at += 1;
        }
    }
    Some((key, inside.within(value_start..inside.at)))
}

/// A move in brackets, or in a string.
fn element(here: &mut Cursor) -> Option<Written> {
    if matches!(here.peek()?, Token::Open(_)) {
        return here.attempt(tuple).or_else(|| here.attempt(object));
    }
    here.attempt(|here| {
        // The string may begin with its number.
        here.attempt(|here| here.number().filter(|_| here.eat(Token::Dot)));
        let meaning = sentence::read(here).or_else(|| short::read(here));
        let written = meaning.and_then(|meaning| meaning.written()).or_else(|| {
            let is_string = here.gap().ends_with(['"', '\'']);
            let [from, to] = short::letter_pair(here).filter(|_| is_string)?;
            here.at += 1;
            Written::new(DiskRef::Unsaid, from, to)
        })?;
        here.eat(Token::Dot);
        let is_whole = matches!(
            here.peek(),
            None | Some(Token::Comma | Token::Close | Token::Newline | Token::Comment)
        );
        is_whole.then_some(written)
    })
}

/// Whether a list of moves or of boards begins here, or may begin on the next line.
pub(crate) fn opens_list(mut here: Cursor) -> bool {
    let Some(Token::Open(bracket)) = here.next_token() else { return false };
    for _ in 0..4 {
        while here.eat(Token::Newline) || comment(&mut here).is_some() {}
        let is_bracketed = matches!(here.peek(), Some(Token::Open(_)));
        if here.is_at_end() {
            return bracket != b'{';
        } else if is_bracketed && boards::read(&mut { here }).is_some() {
            return here
                .ahead(1)
                .is_some_and(|token| matches!(token, Token::Open(_) | Token::Newline))
                || here.peek() == Some(Token::Open(b'{'));
        } else if positions::quoted(&mut { here }).is_some() {
            return true;
        } else if (is_bracketed || bracket == b'[') && element(&mut here).is_some() {
            // "[A->C]" is one move.
            return is_bracketed || here.peek() != Some(Token::Close);
        } else if here.attempt(|here| here.group(12).filter(is_header)).is_some() {
            here.skip(&SEPARATORS);
            return !here.is_at_end() && here.peek() != Some(Token::Ellipsis);
        } else if is_broken_element(here) {
            return true;
        } else if !here.eat(Token::Open(b'[')) {
            break;
        }
    }
    false
}

/// `[null, 0, 2]`, before an element that is a move.
fn is_broken_element(mut here: Cursor) -> bool {
    let is_flat = |inside: Cursor| !inside.rest().any(|token| matches!(token, Token::Open(_)));
    here.group(24).is_some_and(|inside| is_flat(inside) && !inside.is_at_end())
        && here.eat(Token::Comma)
        && {
            here.skip(&[Token::Newline]);
            matches!(here.peek(), Some(Token::Open(_))) && element(&mut here).is_some()
        }
}

/// `["disk", "from", "to"]`
fn is_header(inside: &Cursor) -> bool {
    let names = |word| inside.has(word);
    names(Word::From)
        && names(Word::To)
        && inside.rest().all(|token| matches!(token, Token::Word(_) | Token::Comma))
}

/// Takes a comment up to the end of its line, and returns it.
fn comment<'a>(here: &mut Cursor<'a>) -> Option<Cursor<'a>> {
    require(here.eat(Token::Comment))?;
    let start = here.at;
    here.at += here.rest().take_while(|&token| token != Token::Newline).count();
    Some(here.within(start..here.at))
}

/// A list that is being read. It may go on over any number of lines.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct OpenList {
    depth: usize,
    /// Whether its first move named a disk, if it was a tuple: a tuple of another length is broken.
    first_tuple_has_disk: Option<bool>,
    has_elements: bool,
    /// Whether a bracket has just been closed, so that any that stay open are surplus.
    may_be_over: bool,
    is_in_sentence: bool,
}

impl OpenList {
    pub(crate) fn new(is_in_sentence: bool) -> Self {
        Self { is_in_sentence, ..Self::default() }
    }

    /// Reads the elements that begin before the token `limit`. False once the list is over.
    pub(crate) fn read(&mut self, here: &mut Cursor, limit: usize, items: &mut Vec<Item>) -> bool {
        let line_start = here.at;
        while let Some(token) = here.peek().filter(|_| here.at < limit) {
            let start = here.at;
            let meaning = match token {
                _ if here.eat_any(&SEPARATORS) => continue,
                Token::Close => {
                    here.at += 1;
                    (self.depth, self.may_be_over) = (self.depth.saturating_sub(1), true);
                    let is_surplus = matches!(
                        (here.peek(), here.ahead(1)),
                        (Some(Token::Close), _) | (Some(Token::Comma), Some(Token::Open(_)))
                    );
                    if self.depth == 0 && !is_surplus {
                        return false;
                    }
                    continue;
                }
                Token::Comment => {
                    items.extend(
                        comment(here).into_iter().flat_map(|comment| self.comment(comment)),
                    );
                    continue;
                }
                _ => match self.element(here) {
                    Some(meaning) => meaning,
                    None if here.at > start => continue,
                    None if self.may_be_over || !self.has_elements && !is_broken_element(*here) => {
                        return false;
                    }
                    // Prose or a fence, where the list should have gone on.
                    None if start == line_start || here.behind(1) == Some(Token::Newline) => {
                        let meaning = self.break_in(*here);
                        let is_over = matches!(meaning, Meaning::Gap(_));
                        if is_over {
                            items.push(Item::element(meaning, here.place(start..start + 1)));
                            return false;
                        }
                        skip_element(here);
                        meaning
                    }
                    None => {
                        skip_element(here);
                        Meaning::Unclear(Flaw::Broken)
                    }
                },
            };
            let place = here.place(start..here.at);
            if !std::mem::replace(&mut self.has_elements, true) {
                items.push(Item::element(
                    Meaning::ListStart { is_in_sentence: self.is_in_sentence },
                    place.clone(),
                ));
            }
            self.may_be_over = false;
            items.push(Item::element(meaning, place));
        }
        true
    }

    /// What these tokens would say next, if they are one element.
    pub(crate) fn only_element(mut self, mut here: Cursor) -> Option<Meaning> {
        self.element(&mut here).filter(|_| here.is_at_end())
    }

    /// Whether moves are missing, if the text ends here.
    pub(crate) fn is_unfinished(&self) -> bool {
        self.has_elements && !self.may_be_over
    }

    /// Takes an element, or a bracket that opens a deeper list, or nothing.
    fn element(&mut self, here: &mut Cursor) -> Option<Meaning> {
        let is_bracketed = matches!(here.peek(), Some(Token::Open(_)));
        if let Some(written) =
            here.attempt(|here| require(is_bracketed && self.depth > 0).and_then(|()| tuple(here)))
        {
            let has_disk = written.disk != DiskRef::Unsaid;
            let is_like_first = *self.first_tuple_has_disk.get_or_insert(has_disk) == has_disk;
            return Some(if is_like_first {
                Meaning::Move(written, Form::List)
            } else {
                Meaning::Unclear(Flaw::Broken)
            });
        }
        if is_bracketed && (self.depth == 0 && !self.has_elements || opens_list(*here)) {
            (self.depth, here.at) = (self.depth + 1, here.at + 1);
            return None;
        }
        if let Some(position) = positions::quoted(here) {
            return Some(position);
        }
        if let Some(written) = element(here) {
            return Some(Meaning::Move(written, Form::List));
        }
        if let Some(Meaning::Board(mut state)) =
            here.attempt(|here| require(is_bracketed).and_then(|()| boards::read(here)))
        {
            Rc::make_mut(&mut state).form = Form::Boards;
            return Some(Meaning::Board(state));
        }
        if here.eat(Token::Ellipsis) {
            return Some(Meaning::Gap(Gap::Ellipsis));
        }
        here.attempt(|here| {
            here.group(12).filter(|inside| !self.has_elements && is_header(inside))
        });
        None
    }

    /// What a line that holds no element does to the list: a broken element, or its end.
    fn break_in(&self, line: Cursor) -> Meaning {
        let mut rest =
            line.rest().take(LONGEST_ELEMENT).take_while(|&token| token != Token::Newline);
        let is_element = matches!(line.peek(), Some(Token::Open(_)))
            || rest.clone().last() == Some(Token::Comma);
        match (rest.any(|token| token == Token::Ellipsis), is_element) {
            (true, _) => Meaning::Gap(Gap::Ellipsis),
            (false, true) => Meaning::Unclear(Flaw::Broken),
            (false, false) => Meaning::Gap(Gap::OpenBracket),
        }
    }

    fn comment(&self, comment: Cursor) -> Vec<Item> {
        let mention =
            |tokens| Item::element(Meaning::Mention(Skip::InComment, None), comment.place(tokens));
        let mut items: Vec<Item> = mentions::scan(comment).map(mention).collect();
        if self.has_elements && comment.rest().any(|token| token == Token::Ellipsis) {
            items.push(Item::element(
                Meaning::Gap(Gap::Ellipsis),
                comment.place(comment.at..comment.lexemes.len()),
            ));
        }
        items
    }
}

fn skip_element(here: &mut Cursor) {
    if here.group(LONGEST_ELEMENT).is_none() {
        let is_inside = |token: &Token| !matches!(token, Token::Close | Token::Newline);
        here.at += 1 + here.rest().skip(1).take(LONGEST_ELEMENT).take_while(is_inside).count();
    }
}

#[cfg(test)]
mod tests {
    use crate::read::testing::claims;

    #[test]
    fn a_move_in_brackets_is_a_tuple_or_an_object() {
        let text = r#"[1,0,2] move(A, B) {"to": "C", "n": [1], "from_peg": "B"} {"disk": 2, "move": "A->C"}"#;
        assert_eq!(claims(text, super::read), ["1:0>2", "A>B", "B>C", "2:A>C"]);
    }
}
