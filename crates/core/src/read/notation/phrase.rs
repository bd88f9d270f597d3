//! The parts of a move, which all notations share: a peg, a disk, and the name of a field.

use super::{hedges, mentions};
use crate::read::tokens::cursor::{Cursor, require};
use crate::read::tokens::lexer::Token;
use crate::read::tokens::vocabulary::Vocabulary;
use crate::read::tokens::words::{Place, Size, Word};
use crate::read::tokens::written::{DiskRef, PegRef};

const FILLER: Token = Token::Word(Word::Filler);
const PEG: Token = Token::Word(Word::Peg);
const ATTRIBUTE: Token = Token::Word(Word::Attribute);

/// "C", "peg 3", "the left rod", "Source (A)".
pub(crate) fn peg(here: &mut Cursor) -> Option<PegRef> {
    here.attempt(|here| {
        if let Some(own) = own_name(here) {
            return Some(own);
        }
        here.skip(&[FILLER, Token::Word(Word::Empty)]);
        let has_noun = here.eat(PEG);
        here.skip(if has_noun { &[ATTRIBUTE, Token::Colon] } else { &[] });
        let mut peg = own_name(here).or_else(|| name(here, has_noun))?;
        let is_described = matches!(peg, PegRef::Word(_));
        if !has_noun && is_described && here.eat(PEG) || is_described && is_capital(here) {
            peg = here.attempt(|here| symbol(here).filter(|_| !begins_item(here))).unwrap_or(peg);
        } else if !has_noun && !matches!(here.ahead(1), Some(Token::Letter(_) | Token::Number(_))) {
            here.eat(PEG);
        }
        let glossed = gloss(here).and_then(|mut inside| {
            inside.eat(PEG);
            symbol(&mut inside).filter(|_| inside.is_at_end())
        });
        // "C (peg B)"
        require(!matches!((peg, glossed), (PegRef::Letter(a), Some(PegRef::Letter(b))) if a != b))?;
        let glossed = glossed.filter(|_| is_described);
        // "The spare rod, B,"
        let set_off = |here: &mut Cursor| {
            require(is_described && here.behind(1) == Some(PEG) && here.eat(Token::Comma))?;
            here.eat(PEG);
            symbol(here).filter(|_| matches!(here.peek(), None | Some(Token::Comma | Token::Dot)))
        };
        Some(glossed.or_else(|| here.attempt(set_off)).unwrap_or(peg))
    })
}

/// Whether the next word only stands before a peg's letter or number: "with A".
pub(super) fn is_stray_word(here: &Cursor) -> bool {
    here.peek() == Some(Token::Word(Word::Unknown))
        && matches!(here.ahead(1), Some(Token::Letter(_) | Token::Number(_)))
        && own_name(&mut { *here }).is_none()
}

/// A peg's letter or number.
pub(super) fn symbol(here: &mut Cursor) -> Option<PegRef> {
    here.take(|token| match token {
        Token::Number(number) => Some(PegRef::Number(number)),
        Token::Letter(letter) => Some(PegRef::Letter(letter)),
        _ => None,
    })
}

fn own_name(here: &mut Cursor) -> Option<PegRef> {
    let Vocabulary { own_names, words, .. } = here.vocabulary;
    require(!own_names.is_empty())?;
    let peg = words.peg(own_names.spelled(here.spelling())?);
    here.take(|_| peg)
}

fn name(here: &mut Cursor, has_noun: bool) -> Option<PegRef> {
    let (start, token) = (*here, here.next_token()?);
    let next_word = if let Some(Token::Word(word)) = here.peek() { Some(word) } else { None };
    let as_word = || start.vocabulary.words.peg(start.spelling());
    match token {
        Token::Number(number) if next_word != Some(Word::Disks) => Some(PegRef::Number(number)),
        Token::Letter(letter) => {
            let is_noun_next = matches!(
                next_word,
                Some(Word::Peg | Word::Unknown | Word::Size(_) | Word::Place(_) | Word::Disk)
            );
            let is_article = letter == b'A' && !has_noun && is_noun_next && start.spelling() == "a";
            (!is_article).then_some(PegRef::Letter(letter))
        }
        // Not "one peg", or "one of the stacks".
        Token::Word(Word::Numeral(number)) => {
            let is_pronoun = !has_noun && matches!(next_word, Some(Word::Peg | Word::Filler));
            (!is_pronoun).then_some(PegRef::Number(number.into()))
        }
        Token::Ordinal(nth @ 1..=9) => Some(PegRef::Letter(b'A' + nth as u8 - 1)),
        Token::Word(Word::Place(_)) => as_word(),
        Token::Word(Word::Unknown) if matches!(next_word, None | Some(Word::To | Word::Peg)) => {
            as_word()
        }
        _ => None,
    }
}

fn is_capital(here: &Cursor) -> bool {
    matches!(here.peek(), Some(Token::Letter(letter)) if here.spelling().as_bytes() == [letter])
}

/// Whether the symbol just taken is the number or the first peg of another move.
fn begins_item(here: &Cursor) -> bool {
    matches!(here.behind(1), Some(Token::Number(_))) && here.behind(2) != Some(PEG)
}

/// Takes a remark in round brackets that mentions no move and no other choice. Returns its inside.
pub(super) fn gloss<'a>(here: &mut Cursor<'a>) -> Option<Cursor<'a>> {
    require(here.peek() == Some(Token::Open(b'(')))?;
    here.attempt(|here| {
        let whole = *here;
        let inside = here.group(24)?;
        let is_weighty = |token| matches!(token, Token::Word(Word::Or) | Token::Ellipsis);
        let names_disk = inside.rest().find(|&it| it != Token::Word(Word::Lead))
            == Some(Token::Word(Word::Disk));
        let has_mention = mentions::scan(whole.within(whole.at..here.at)).next().is_some();
        let is_hedge = inside.rest().any(is_weighty) || !hedges::second_thought(inside).is_empty();
        require(!has_mention && !names_disk && !is_hedge).map(|()| inside)
    })
}

/// "Disk 2", "the smallest disk", "the top disk (size 2)", "the next larger disk (Disk 2)", "a ring".
pub(super) fn disk(here: &mut Cursor) -> Option<DiskRef> {
    here.attempt(described_and_numbered).or_else(|| here.attempt(named_once))
}

/// A description that names another disk than the number is not read.
fn described_and_numbered(here: &mut Cursor) -> Option<DiskRef> {
    let describes = |token| match token {
        Token::Word(word) => !matches!(
            word,
            Word::Move | Word::Moving | Word::Disk | Word::Disks | Word::From | Word::To | Word::Or
        ),
        _ => matches!(token, Token::Dash | Token::Ordinal(_)),
    };
    require(
        matches!(here.peek()?, Token::Word(Word::Filler | Word::Size(_) | Word::Top))
            || here.behind(1) == Some(FILLER),
    )?;
    let start = *here;
    here.at += here.rest().take(5).take_while(|&token| describes(token)).count();
    require(here.eat_word(Word::Disk) || matches!(here.behind(1), Some(Token::Word(_))))?;
    let description = named_once(&mut start.within(start.at..here.at));
    let mut inside = here.attempt(|here| here.group(8)).or_else(|| {
        let length = here.rest().skip(1).take(3).position(|token| token == Token::Comma)?;
        let inside = here.eat(Token::Comma).then(|| here.within(here.at..here.at + length))?;
        here.at += length;
        Some(inside)
    })?;
    require(inside.eat_word(Word::Disk))?;
    let agrees = |disk: &DiskRef| description.is_none_or(|it| it == DiskRef::Unsaid || it == *disk);
    disk_number(&mut inside).filter(|disk| inside.is_at_end() && agrees(disk))
}

fn named_once(here: &mut Cursor) -> Option<DiskRef> {
    here.skip(&[FILLER, Token::Word(Word::Top), Token::Word(Word::Numeral(1))]);
    let described = here.attempt(description);
    if !here.eat_word(Word::Disk) {
        // "The smallest", "the largest one".
        here.eat_word(Word::Numeral(1));
        return described.filter(|disk| *disk != DiskRef::Unsaid);
    }
    let glossed = |here: &mut Cursor| {
        let mut inside = gloss(here)?;
        disk_number(&mut inside).filter(|_| inside.is_at_end())
    };
    let number = here.attempt(disk_number).or_else(|| glossed(here));
    gloss(here);
    Some(number.or(described).unwrap_or(DiskRef::Unsaid))
}

/// What stands before the word "disk".
fn description(here: &mut Cursor) -> Option<DiskRef> {
    let disks = here.vocabulary.disks as u32;
    let rank = here.take(|token| match token {
        Token::Word(Word::Place(Place::Nth(index))) => Some(u32::from(index) + 1),
        Token::Ordinal(nth) => Some(nth),
        _ => None,
    });
    let is_in_digits = matches!(here.behind(1), Some(Token::Ordinal(_)));
    here.skip(if rank.is_some() { &[Token::Dash] } else { &[] });
    let is_noun_next = here.ahead(1) == Some(Token::Word(Word::Disk));
    let disk = match here.peek()? {
        Token::Word(Word::Size(Size::Smallest)) => DiskRef::Number(rank.unwrap_or(1)),
        Token::Word(Word::Size(Size::Largest)) => {
            DiskRef::Number((disks + 1).saturating_sub(rank.unwrap_or(1)))
        }
        Token::Word(Word::Size(Size::Medium)) if disks == 3 => DiskRef::Number(2),
        Token::Word(Word::Place(Place::Middle)) if disks == 3 && is_noun_next => DiskRef::Number(2),
        // "The second disk" may be counted from either end.
        Token::Word(Word::Disk) if is_in_digits => return Some(here.vocabulary.disk(rank?)),
        Token::Word(Word::Disk) => return rank.map(|_| DiskRef::Unsaid),
        Token::Number(1) | Token::Letter(b'A') if is_noun_next => DiskRef::Unsaid,
        Token::Word(Word::Unknown | Word::Place(_) | Word::Size(_) | Word::Lead)
            if is_noun_next && here.behind(1) == Some(FILLER) =>
        {
            DiskRef::Unsaid
        }
        _ => return None,
    };
    here.at += 1;
    here.eat(ATTRIBUTE);
    Some(disk)
}

/// What follows the word "disk": "2", "no. 2", "of size 2", ": 2", "[2]".
fn disk_number(here: &mut Cursor) -> Option<DiskRef> {
    here.skip(&[FILLER, ATTRIBUTE]);
    if here.behind(1) == Some(ATTRIBUTE) {
        here.eat(Token::Dot);
    }
    here.eat(Token::Colon);
    let is_bracketed = here.eat(Token::Open(b'['));
    let number = here.take(|token| match token {
        Token::Number(number) => Some(number),
        Token::Word(Word::Numeral(number)) => Some(number.into()),
        _ => None,
    })?;
    require(!is_bracketed || here.eat(Token::Close))?;
    // In "disk 1 -> 3" the number may be a peg, but "disk 1 -> C" is clear.
    let may_be_peg = here.peek() == Some(Token::Arrow)
        && matches!(here.ahead(1), Some(Token::Number(_)))
        && here.ahead(2) != Some(Token::Arrow);
    (!may_be_peg).then(|| here.vocabulary.disk(number))
}

/// What a column or a key holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Disk,
    From,
    To,
}

/// The field that all these tokens name: "from", "Source Peg", "disk_id". Not "disk_color".
pub(super) fn field(name: Cursor) -> Option<Field> {
    let is_neutral =
        |token: &Token| matches!(token, Token::Word(Word::Peg | Word::Attribute | Word::Move));
    let mut telling = name.rest().filter(|token| !is_neutral(token));
    let field = match telling.next()? {
        Token::Word(Word::Disk) => Field::Disk,
        Token::Word(Word::From | Word::Place(Place::Source)) => Field::From,
        Token::Word(Word::To | Word::Place(Place::Target)) => Field::To,
        _ => return None,
    };
    telling.next().is_none().then_some(field)
}

/// A field's value, if that is a peg and no more.
pub(super) fn whole_peg(mut value: Cursor) -> Option<PegRef> {
    peg(&mut value).filter(|_| value.is_at_end())
}

/// A field's value, if that is a disk and no more.
pub(super) fn whole_disk(mut value: Cursor) -> Option<DiskRef> {
    let number = value.number().map(|number| value.vocabulary.disk(number));
    gloss(&mut value);
    number.or_else(|| disk(&mut value)).filter(|_| value.is_at_end())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::testing::with_cursor;

    #[test]
    fn a_letter_beats_a_description() {
        for text in
            ["B", "the empty peg b", "Auxiliary (B)", "spare peg B", "peg B (spare)", "2nd rod"]
        {
            assert_eq!(with_cursor(text, whole_peg), Some(PegRef::Letter(b'B')), "{text}");
        }
    }

    #[test]
    fn a_disk_has_many_descriptions() {
        for text in [
            "disk no. 2",
            "the medium disk",
            "the second-largest ring",
            "top disk (size 2)",
            "2nd disk",
            "the next-larger disk (Disk 2)",
        ] {
            assert_eq!(with_cursor(text, whole_disk), Some(DiskRef::Number(2)), "{text}");
        }
    }
}
