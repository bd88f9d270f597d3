//! Finding everything that looks like a move.
//!
//! This scanner is over-eager, and independent of the notations. A mention that no notation claims
//! is reported, so a move in a wording that nobody foresaw cannot vanish.

use std::ops::Range;

use crate::read::tokens::cursor::Cursor;
use crate::read::tokens::lexer::Token;
use crate::read::tokens::words::Word;
use crate::read::tokens::written::{PegRef, Written};

/// How many tokens may lie between a verb and its target.
const REACH: usize = 14;

/// The tokens of each mention among those that the cursor sees.
pub(crate) fn scan(line: Cursor) -> impl Iterator<Item = Range<usize>> {
    let mut floor = line.at;
    (line.at..line.lexemes.len()).filter_map(move |at| {
        let here = line.moved_to(at);
        let mention = match here.peek()? {
            _ if at < floor => None,
            Token::Arrow | Token::Word(Word::To) => link(here, floor),
            Token::Word(Word::Move) => verb_and_disk(here),
            Token::Open(_) => tuple(here),
            _ => None,
        }?;
        floor = mention.end;
        Some(mention)
    })
}

/// "To C" or "-> C", after something that could be moved or left.
fn link(here: Cursor, floor: usize) -> Option<Range<usize>> {
    let mut target = here.moved_to(here.at + 1);
    target.skip(&[Token::Word(Word::Filler), Token::Word(Word::Peg)]);
    // "-> A: [2]" shows a peg's disks.
    let has_target = is_peg(target) && target.ahead(1) != Some(Token::Colon);
    let end = (target.at + 1).min(here.lexemes.len());
    let clause = (floor.max(here.at.saturating_sub(REACH))..here.at)
        .rev()
        .take_while(|&at| !ends_clause(here.lexemes[at].token));
    let is_about_move = |&at: &usize| {
        matches!(here.lexemes[at].token, Token::Word(Word::Move | Word::Disk | Word::From))
    };
    let left = here.moved_to(here.at.checked_sub(1).filter(|&left| left >= floor)?);
    let is_bare_link = if here.peek() == Some(Token::Arrow) {
        let is_doubt = |token| matches!(token, Some(Token::Question | Token::Fraction));
        is_peg(left) && (has_target || target.is_at_end() || is_doubt(target.peek()))
            || has_target && is_doubt(left.peek())
    } else {
        is_peg(left) && has_target
    };
    match clause.filter(is_about_move).last() {
        Some(start) if has_target || is_bare_link => Some(start..end),
        _ => is_bare_link.then_some(left.at..end),
    }
}

/// "Move disk", up to the end of its clause.
fn verb_and_disk(here: Cursor) -> Option<Range<usize>> {
    let names_disk = |token| matches!(token, Token::Word(Word::Disk | Word::Disks));
    let is_inside = |token: &Token| !ends_clause(*token) && *token != Token::Word(Word::Move);
    let clause = here.rest().skip(1).take(REACH).take_while(is_inside);
    clause.clone().take(4).any(names_disk).then(|| here.at..here.at + 1 + clause.count())
}

/// "[1, 0, 2]", and also "[1, 0, ?]".
fn tuple(mut here: Cursor) -> Option<Range<usize>> {
    let (start, inside) = (here.at, here.group(10)?);
    let count = |wanted: fn(&Token) -> bool| inside.rest().filter(wanted).count();
    let fields = count(|token| matches!(token, Token::Number(_) | Token::Letter(_)));
    let commas = count(|token| *token == Token::Comma);
    let is_flat = count(|token| matches!(token, Token::Open(_) | Token::Word(_))) == 0;
    (is_flat && fields >= 2 && (1..=3).contains(&commas)).then_some(start..here.at)
}

/// Whether these are several tokens, and most of their words are not those of moves in English.
pub(crate) fn is_foreign(text: Cursor) -> bool {
    let words =
        text.rest().filter_map(|it| if let Token::Word(word) = it { Some(word) } else { None });
    let unknown = words.clone().filter(|it| matches!(it, Word::Unknown | Word::Place(_))).count();
    text.ahead(1).is_some() && 2 * unknown > words.count()
}

/// "Danach lege Scheibe 3 von C nach A": a disk's number, and then two pegs' letters.
pub(crate) fn in_other_words(line: Cursor) -> Option<Written> {
    let is_sign = |it: &Cursor| match it.peek() {
        Some(Token::Letter(letter)) => it.spelling().as_bytes() == [letter],
        token => !matches!(token, Some(Token::Word(_) | Token::Dot)),
    };
    let signs = line.onwards().filter(is_sign).map(|it| it.peek());
    let last = signs.fold([None; 3], |[_, second, third], next| [second, third, next]);
    let [Some(Token::Number(disk)), Some(Token::Letter(from)), Some(Token::Letter(to))] = last
    else {
        return None;
    };
    let are_pegs = usize::from(from.max(to) - b'A') < line.vocabulary.pegs && is_foreign(line);
    Written::new(line.vocabulary.disk(disk), PegRef::Letter(from), PegRef::Letter(to))
        .filter(|_| are_pegs)
}

fn is_peg(here: Cursor) -> bool {
    match here.peek() {
        // Not the article, as in "to a peg".
        Some(Token::Letter(b'A')) if here.spelling() == "a" => {
            !matches!(here.ahead(1), Some(Token::Word(word)) if word != Word::To)
        }
        token => {
            matches!(token, Some(Token::Number(_) | Token::Letter(_) | Token::Word(Word::Place(_))))
        }
    }
}

fn ends_clause(token: Token) -> bool {
    matches!(token, Token::Dot | Token::Comma | Token::Semicolon | Token::Colon | Token::Newline)
}

#[cfg(test)]
mod tests {
    use crate::read::testing::with_cursor;

    fn mentions(text: &str) -> Vec<String> {
        with_cursor(text, |line| {
            super::scan(line).map(|tokens| text[line.place(tokens)].into()).collect()
        })
    }

    #[test]
    fn whatever_looks_like_a_move_is_found() {
        let text = "Well, A->?; toss disk 2 to C, [1, 0, ?]. Move the disk somewhere";
        assert_eq!(mentions(text), ["A->?", "disk 2 to C", "[1, 0, ?]", "Move the disk somewhere"]);
    }

    #[test]
    fn plain_prose_has_none() {
        assert_eq!(mentions("We want to solve it (in 7 moves), so go to a peg."), [""; 0]);
    }
}
