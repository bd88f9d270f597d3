//! Values that go by a name: an object's members and a table's cells.

use super::cursor::Cursor;
use super::token::{Lexeme, Token};
use super::words::Word;
use super::{DiskRef, PegRef, Said};

/// The members of an object, or of anything else with keys: `"from": 0, "to": 2`.
pub(super) fn keyed(lexemes: &[Lexeme]) -> Option<Said> {
    let (mut cursor, mut disk, mut from, mut to, mut nested) =
        (Cursor { lexemes, at: 0 }, DiskRef::Unsaid, None, None, None);
    while cursor.peek(0).is_some() {
        let key =
            role(cursor.rest().take_while(|token| !matches!(token, Token::Colon | Token::Comma)));
        let is_move =
            cursor.next_three()[..2] == [Some(Token::Word(Word::Move)), Some(Token::Colon)];
        cursor.skip(|token| !matches!(token, Token::Colon | Token::Comma));
        cursor.eat(Token::Colon);
        let begin = cursor.at;
        while cursor.peek(0).is_some_and(|token| token != Token::Comma) {
            cursor.skip_group();
        }
        let value = &lexemes[begin..cursor.at];
        let is_list = matches!(value.first(), Some(Lexeme { token: Token::Open(_), .. }));
        match key {
            _ if is_move => nested = super::line::lone_move(value),
            // Such as the disks on the target peg.
            _ if is_list => {}
            Some(Word::From) => from = Some(whole_peg(value)?),
            Some(Word::To) => to = Some(whole_peg(value)?),
            Some(Word::Disk) => disk = whole_disk(value)?,
            // A sentence under any name, such as "action".
            _ if nested.is_none()
                && value.first().is_some_and(|first| first.token == Token::Word(Word::Move)) =>
            {
                nested = super::line::lone_move(value)
            }
            _ => {}
        }
        cursor.eat(Token::Comma);
    }
    from.zip(to).map_or(nested, |(from, to)| Said::new(disk, from, to))
}

/// What a key or a column's title names: `From`, `To` or `Disk`; `Label` for such as "Step".
pub(super) fn role(title: impl Iterator<Item = Token>) -> Option<Word> {
    let is_plain = |token: &Token| {
        matches!(
            token,
            Token::Word(Word::Peg | Word::Label | Word::Move | Word::Step) | Token::Comment { .. }
        )
    };
    let mut telling = title.filter(|token| !is_plain(token));
    match (telling.next(), telling.next()) {
        (Some(Token::Word(Word::From | Word::Source)), None) => Some(Word::From),
        (Some(Token::Word(Word::To | Word::Target)), None) => Some(Word::To),
        (Some(Token::Word(Word::Disk)), None) => Some(Word::Disk),
        (None, _) => Some(Word::Label),
        _ => None,
    }
}

/// A cell or a value that is a peg and nothing more.
pub(super) fn whole_peg(lexemes: &[Lexeme]) -> Option<PegRef> {
    let mut cursor = Cursor { lexemes, at: 0 };
    let peg = cursor.peg();
    cursor.skip_gloss();
    peg.filter(|_| cursor.peek(0).is_none())
}

/// A cell or a value that is a disk, or empty.
pub(super) fn whole_disk(lexemes: &[Lexeme]) -> Option<DiskRef> {
    let mut cursor = Cursor { lexemes, at: 0 };
    let disk = match cursor.peek(0) {
        None => DiskRef::Unsaid,
        Some(Token::Number(number)) => {
            cursor.at += 1;
            DiskRef::Number(number)
        }
        _ => cursor.disk()?,
    };
    cursor.skip_gloss();
    cursor.peek(0).is_none().then_some(disk)
}
