//! What may stand before a move: bullets, numbering, and words such as "then".

use crate::notation::moves::cursor::Cursor;
use crate::notation::moves::stacks::Stacks;
use crate::notation::moves::token::Token::{
    self, Arrow, Bar, Bullet, Close, Colon, Comma, Dash, Dot, Heading, Letter, Number, Open,
    Semicolon, Slash,
};
use crate::notation::moves::words::Word::{Disk, Filler, First, Lead, Move, Place, Step, Unknown};

/// What has been passed.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct LeadIn {
    /// It gives the move a number, as "3." or "Step 3" do.
    pub is_numbering: bool,
    /// A number that may be either the step or the disk.
    pub leading: Option<u32>,
}

pub(super) fn skip(cursor: &mut Cursor) -> LeadIn {
    let mut lead_in = LeadIn::default();
    loop {
        cursor.at += if let Some(length) = ornament(cursor) {
            length
        } else if let Some(number) = leading_number(cursor) {
            lead_in.leading = Some(number);
            2
        } else if let Some(length) = numbering(cursor) {
            lead_in.is_numbering = true;
            length
        } else {
            return lead_in;
        };
    }
}

fn ornament(cursor: &Cursor) -> Option<usize> {
    use Token::Word;
    Some(match cursor.next_three() {
        [Some(Bullet | Heading | Dash | Bar | Comma | Word(Lead)), ..] => 1,
        // Also where the last part of a long line left off.
        [Some(Arrow | Semicolon | Slash | Dot), ..] if cursor.at == 0 => 1,
        [Some(Word(First | Place(_))), Some(Comma | Colon | Word(Move | Lead)), _] => 1,
        // "I move", "let's move".
        [Some(Letter(b'i' | b's')), Some(Word(Move | Lead)), _] => 1,
        [Some(Word(Move)), Some(Colon), _] => 2,
        // "INFO - Move", "[INFO]", and boxes to tick.
        [Some(Word(Unknown)), Some(Dash), Some(Word(Move))] if cursor.at < 2 => 2,
        [Some(Open(_)), Some(Word(Unknown) | Letter(b'x')), Some(Close)] => 3,
        [Some(Open(_)), Some(Close), Some(Word(_))] => 2,
        _ => return None,
    })
}

fn numbering(cursor: &Cursor) -> Option<usize> {
    use Token::Word;
    let fourth = cursor.peek(3);
    Some(match cursor.next_three() {
        [Some(Word(Step | Move)), Some(Number(_)), Some(Colon | Dot | Close)] => 3,
        // "Step 1/7:", "Move 1 of 7:".
        [Some(Word(Step | Move)), Some(Number(_)), Some(Slash | Word(Filler))]
            if matches!((fourth, cursor.peek(4)), (Some(Number(_)), Some(Colon))) =>
        {
            5
        }
        [Some(Word(Step)), Some(Number(_)), _] => 2,
        // Elsewhere, as in "Move 1 from A" or "Move 1-3", the number belongs to the move.
        [Some(Word(Move)), Some(Number(_)), None] => 2,
        [Some(Word(Move)), Some(Number(_)), Some(Dash)] if !matches!(fourth, Some(Number(_))) => 3,
        [Some(Word(Move)), Some(Number(_)), Some(Open(_) | Comma)]
            if fourth == Some(Word(Disk)) =>
        {
            2
        }
        [Some(Word(Move)), Some(Number(_)), Some(Word(Disk))]
            if matches!(fourth, Some(Number(_))) =>
        {
            2
        }
        // Not the first peg of "[2] [3] [4,1]".
        [Some(Open(_)), Some(Number(_)), Some(Close)]
            if !(fourth == Some(Open(b'[')) && cursor.at < 4 && Stacks::fill(cursor.lexemes)) =>
        {
            3
        }
        [Some(Open(_)), Some(Number(_)), Some(Slash)] if cursor.peek(4) == Some(Close) => 5,
        [Some(Number(_)), Some(Dot | Close), Some(_)] => 2,
        [Some(Number(_)), Some(Word(Move)), _]
        | [Some(Number(_)), Some(Word(Disk)), Some(Number(_))] => 1,
        // "a)" and "(a)".
        [Some(Letter(_)), Some(Dot | Close), Some(Letter(_) | Word(_))] if cursor.at == 0 => 2,
        [Some(Open(b'(')), Some(Letter(_)), Some(Close)]
            if cursor.at == 0 && matches!(fourth, Some(Letter(_) | Word(Move | Disk))) =>
        {
            3
        }
        _ => return None,
    })
}

/// A number and the mark after it.
fn leading_number(cursor: &Cursor) -> Option<u32> {
    match cursor.next_three() {
        // A table's cells, up to the one that holds the move.
        [Some(Number(number)), Some(Bar), Some(Number(_) | Letter(_))]
            if cursor.rest().take(8).any(|token| token == Arrow) =>
        {
            Some(number)
        }
        [Some(Number(number)), Some(Colon), Some(_)]
        | [Some(Number(number)), Some(Bar | Dash | Comma), Some(Token::Word(_))]
        | [Some(Number(number)), Some(Dash), Some(Letter(_))] => Some(number),
        _ => None,
    }
}
