//! Moves without a verb: `A->C`, `1: A to C`, `AC`, and lines of bare fields such as `1,0,2`.

use super::meaning::{Flaw, Item, Meaning, Setting};
use super::phrase;
use crate::read::tokens::cursor::{Cursor, require};
use crate::read::tokens::lexer::Token;
use crate::read::tokens::vocabulary::Vocabulary;
use crate::read::tokens::words::Word;
use crate::read::tokens::written::{DiskRef, Form, PegRef, Written};

/// The most tokens before the link.
const LONGEST_SOURCE: usize = 8;

/// Two pegs and a link between them, with a disk before, between or after.
pub(super) fn read(here: &mut Cursor) -> Option<Meaning> {
    let is_link = |token| matches!(token, Token::Arrow | Token::Word(Word::To));
    require(here.rest().skip(1).take(LONGEST_SOURCE).any(is_link))?;
    let written =
        here.attempt(through_disk).or_else(|| here.attempt(led)).or_else(|| here.attempt(link))?;
    let trailing = here.attempt(|here| {
        require(written.disk == DiskRef::Unsaid)?;
        let is_set_off = here.eat_any(&[Token::Colon, Token::Comma, Token::Dash, Token::Bar]);
        let disk = if is_set_off { phrase::disk(here)? } else { named_disk(here.group(8)?)? };
        require(!is_set_off || here.is_at_end() || here.peek() == Some(Token::Bar)).map(|()| disk)
    });
    Some(Meaning::Move(Written { disk: trailing.unwrap_or(written.disk), ..written }, Form::Short))
}

fn named_disk(mut inside: Cursor) -> Option<DiskRef> {
    phrase::disk(&mut inside).filter(|_| inside.is_at_end())
}

fn link(here: &mut Cursor) -> Option<Written> {
    require(!phrase::is_stray_word(here))?;
    let from = phrase::peg(here)?;
    here.eat(Token::Bar);
    let is_arrow = here.eat(Token::Arrow);
    require(is_arrow || here.eat_word(Word::To))?;
    here.eat(Token::Bar);
    let to = phrase::peg(here)?;
    // Any two words may have "to" between them.
    require(is_arrow || [from, to].iter().all(|&peg| here.vocabulary.is_known(peg)))?;
    Written::new(DiskRef::Unsaid, from, to)
}

/// `2: A -> B`, `5 | 2 | A -> B`.
fn led(here: &mut Cursor) -> Option<Written> {
    let mut number = || {
        let number = here.attempt(|here| {
            here.number()
                .filter(|_| !matches!(here.peek(), Some(Token::Arrow | Token::Word(Word::To))))
        })?;
        here.eat_any(&[Token::Colon, Token::Bar, Token::Comma]);
        Some(number)
    };
    let (first, second) = (number()?, number());
    let disk = second.map_or(DiskRef::Leading(first), |disk| here.vocabulary.disk(disk));
    Some(Written { disk, ..link(here)? })
}

/// `a->1->c`, `A -(1)-> C`.
fn through_disk(here: &mut Cursor) -> Option<Written> {
    let from = phrase::symbol(here).filter(|peg| matches!(peg, PegRef::Letter(_)))?;
    require(here.eat_any(&[Token::Arrow, Token::Dash]))?;
    here.skip(&[Token::Dash, Token::Open(b'('), Token::Open(b'[')]);
    let disk = here.number()?;
    here.eat(Token::Close);
    require(here.eat(Token::Arrow))?;
    Written::new(here.vocabulary.disk(disk), from, phrase::symbol(here)?)
}

/// Two to four fields are one move: the last two are its pegs, and a number before them its disk.
pub(super) fn from_fields(here: &Cursor, fields: &[PegRef]) -> Option<Written> {
    use PegRef::{Letter, Number, Word};
    match *fields {
        // "1 left" is a disk and a direction.
        [Number(_), Word(_)] if here.vocabulary.own_names.is_empty() => None,
        [from, to] => Written::new(DiskRef::Unsaid, from, to),
        [Number(number), from, to] => Written::new(DiskRef::Leading(number), from, to),
        [from @ (Letter(_) | Word(_)), to @ (Letter(_) | Word(_)), Number(disk)]
        | [from @ (Letter(_) | Word(_)), Number(disk), to @ (Letter(_) | Word(_))]
        | [Number(_), Number(disk), from, to] => Written::new(here.vocabulary.disk(disk), from, to),
        _ => None,
    }
}

/// The two letters of `AC`. Small ones have to be pegs of the puzzle, so that "be" stays a word.
pub(super) fn letter_pair(here: &Cursor) -> Option<[PegRef; 2]> {
    const WORDS: [&str; 8] = ["OK", "NO", "GO", "HI", "SO", "ID", "PS", "TO"];
    let &[from, to] = here.spelling().as_bytes() else { return None };
    let is_pair = |first: u8, reach: usize| {
        [from, to].iter().all(|letter| usize::from(letter.wrapping_sub(first)) < reach)
    };
    let is_pair = is_pair(b'A', 26) && !WORDS.contains(&here.spelling())
        || is_pair(b'a', here.vocabulary.pegs);
    is_pair.then(|| [from, to].map(|letter| PegRef::Letter(letter.to_ascii_uppercase())))
}

/// The judge's format with any own names, also `from to` or `# -`, which would otherwise mean more.
pub(crate) fn pair_of_own_names(line: &str, vocabulary: &Vocabulary) -> Option<Meaning> {
    require(!vocabulary.own_names.is_empty())?;
    let peg = |text| vocabulary.words.peg(vocabulary.own_names.spelled(text)?);
    let mut spaces = line.match_indices(' ').take(16).map(|(at, _)| at);
    let (from, to) = spaces.find_map(|at| peg(&line[..at]).zip(peg(&line[at + 1..])))?;
    Some(Meaning::Move(Written { disk: DiskRef::Unsaid, from: Some(from), to }, Form::Short))
}

/// How widely the separator before the next field divides: moves end at the widest.
fn separator(here: &mut Cursor) -> u8 {
    let token = here.take(|token| {
        let separators =
            [Token::Comma, Token::Semicolon, Token::Dash, Token::Bar, Token::Colon, Token::Slash];
        separators.contains(&token).then_some(token)
    });
    match (token, here.gap().contains(' ')) {
        (Some(Token::Semicolon), _) => 4,
        (Some(Token::Comma), true) => 3,
        (None | Some(Token::Bar | Token::Colon), _) | (_, true) => 2,
        (Some(Token::Comma), false) => 1,
        _ => 0,
    }
}

/// A line of nothing but fields, and perhaps a verb before them and a remark after.
pub(crate) fn bare_line(here: &mut Cursor, limit: usize) -> Option<Vec<Item>> {
    let (mut fields, mut dividers, mut tokens) = (Vec::new(), Vec::new(), Vec::new());
    let (mut line, mut divider) = (*here, 0);
    let has_verb = line.eat_word(Word::Move);
    loop {
        let at = line.at;
        let place = |line: &mut Cursor| {
            let is_name = matches!(
                line.peek(),
                Some(Token::Word(Word::Place(_) | Word::Unknown | Word::Peg))
            ) && !phrase::is_stray_word(line);
            phrase::peg(line).filter(|&peg| is_name && line.vocabulary.is_known(peg))
        };
        if let Some(field) = phrase::symbol(&mut line).or_else(|| line.attempt(place)) {
            fields.push(field);
            dividers.push(divider);
        } else if let Some(pair) = letter_pair(&line) {
            fields.extend(pair);
            dividers.extend([divider, 0]);
            line.at += 1;
        } else {
            break;
        }
        tokens.resize(fields.len(), at..line.at);
        divider = separator(&mut line);
    }
    let is_remark =
        matches!(line.peek(), Some(Token::Comment | Token::Open(b'('))) && fields.len() > 1;
    line.eat(Token::Dot);
    require(
        !fields.is_empty()
            && (line.is_at_end() || is_remark || limit < line.lexemes.len() && line.at > limit),
    )?;
    let has = |wanted: fn(&PegRef) -> bool| fields.iter().any(wanted);
    // "Source: A" is a label.
    require(
        !has(|field| matches!(field, PegRef::Word(_)))
            || !has(|field| matches!(field, PegRef::Letter(_)))
                && fields.len() <= 4
                && !here.rest().any(|token| token == Token::Colon),
    )?;
    let mut items = Vec::new();
    let mut first = 0;
    for length in group_lengths(&fields, &dividers) {
        let (group, span) =
            (&fields[first..first + length], tokens[first].start..tokens[first + length - 1].end);
        if span.start >= limit {
            line.at = span.start;
            break;
        }
        let meaning = match (from_fields(&line, group), group) {
            (Some(written), _) => Meaning::Move(written, Form::Short),
            (None, &[PegRef::Number(count)]) if !has_verb && first == 0 => Meaning::Count(count),
            (None, [PegRef::Word(_), ..]) => return None,
            (None, _) => Meaning::Unclear(Flaw::Broken),
        };
        let setting =
            if has_verb && meaning.written().is_some() { Setting::Plain } else { Setting::Bare };
        items.push(Item { meaning, setting, place: line.place(span) });
        first += length;
    }
    *here = line;
    Some(items)
}

/// How many fields each move of a line has.
fn group_lengths(fields: &[PegRef], dividers: &[u8]) -> Vec<usize> {
    let widest = dividers.iter().skip(1).max().copied().unwrap_or(0);
    let mut divided = vec![1];
    for &divider in &dividers[1..] {
        if divider == widest { divided.push(1) } else { *divided.last_mut().unwrap() += 1 }
    }
    let is_number = |index: usize| matches!(fields[index], PegRef::Number(_));
    match fields.len() {
        // The last may have been cut short.
        _ if divided.len() > 1
            && divided[..divided.len() - 1].iter().all(|&length| length > 1)
            && divided[0] <= divided[1].max(2) + 1 =>
        {
            divided
        }
        length @ ..=3 => vec![length],
        4 if is_number(0) => vec![4],
        length => {
            let size = if is_number(0) && !is_number(1) { 3 } else { 2 };
            (0..length).step_by(size).map(|first| size.min(length - first)).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::read::testing::{claims, shown, with_cursor};

    #[test]
    fn a_link_needs_no_verb() {
        let text = "A->C, left to right; 2: a => b, 1 → 3 (disk 2), a->1->c, way to go";
        assert_eq!(claims(text, super::read), ["A>C", "left>right", "2?A>B", "2:1>3", "1:A>C"]);
    }

    #[test]
    fn bare_fields_are_divided_at_the_widest_separator() {
        for (text, moves) in [
            ("1,0,2 2,0,1", &["1?0>2", "2?0>1"][..]),
            ("1 3, 1 2", &["1>3", "1>2"]),
            ("1 A C 2 A B", &["1?A>C", "2?A>B"]),
            ("AC AE", &["A>C", "A>E"]),
            ("5,1,B,A", &["1:B>A"]),
            ("1 3 1 2 3", &["1>3", "1>2", "unclear"]),
        ] {
            let read = with_cursor(text, |mut line| {
                let items = super::bare_line(&mut line, usize::MAX).unwrap();
                items.iter().map(|item| shown(&item.meaning, line.vocabulary)).collect::<Vec<_>>()
            });
            assert_eq!(read, moves, "{text}");
        }
    }
}
