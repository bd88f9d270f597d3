//! A planner's step: `(move d1 d2 peg3)` takes disk 1 off disk 2, and puts it on peg 3.

use super::meaning::Meaning;
use super::phrase;
use crate::read::tokens::cursor::{Cursor, require};
use crate::read::tokens::lexer::Token;
use crate::read::tokens::words::Word;
use crate::read::tokens::written::{DiskRef, Form, PegRef, Written};

pub(super) fn read(here: &mut Cursor) -> Option<Meaning> {
    here.attempt(|here| {
        // Some planners print no brackets.
        let is_bracketed = here.eat(Token::Open(b'('));
        require(here.eat_word(Word::Move))?;
        // The action may be called move-disk.
        here.attempt(|here| {
            require(here.eat_word(Word::Disk) && here.peek() == Some(Token::Word(Word::Disk)))
        });
        let PegRef::Disk(disk) = object(here)? else { return None };
        let (from, to) = (object(here)?, object(here)?);
        require(if is_bracketed {
            here.eat(Token::Close)
        } else {
            here.is_at_end() || here.peek() == Some(Token::Open(b'('))
        })?;
        Some(Meaning::Move(Written::new(DiskRef::Number(disk), from, to)?, Form::Pddl))
    })
}

fn object(here: &mut Cursor) -> Option<PegRef> {
    if here.eat_word(Word::Disk) {
        let number = here.number()?;
        let DiskRef::Number(disk) = here.vocabulary.disk(number) else { return None };
        return Some(PegRef::Disk(disk));
    }
    // An object is one word, so the next one cannot be a gloss on it.
    let length = 1 + usize::from(here.peek()? == Token::Word(Word::Peg));
    require(here.at + length <= here.lexemes.len())?;
    let peg = phrase::whole_peg(here.within(here.at..here.at + length))?;
    here.at += length;
    Some(peg)
}

#[cfg(test)]
mod tests {
    use crate::read::testing::claims;

    #[test]
    fn a_disk_rests_on_a_disk_or_on_a_peg() {
        let plan = "(move d1 d2 peg3) (MOVE-DISK DISK2 left disk3) (move d1 d2) move d3 p1 pegC";
        assert_eq!(claims(plan, super::read), ["1:d2>3", "2:left>d3"]);
        assert_eq!(claims("move d3 p1 p2", super::read), ["3:1>2"]);
    }
}
