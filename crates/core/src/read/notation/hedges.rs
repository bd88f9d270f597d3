//! Remarks that leave a move's target in doubt.
//!
//! ```text
//! Move disk 1 from A to C, no wait, B
//! ```

use super::lead_in::begins_with;
use super::phrase;
use crate::read::tokens::cursor::{Cursor, require};
use crate::read::tokens::lexer::Token;
use crate::read::tokens::words::Word;
use crate::read::tokens::written::{PegRef, Written};

#[rustfmt::skip]
const RETRACTIONS: [&str; 14] = [
    "no ,", "no wait", "wait", "sorry", "oops", "correction", "actually", "perhaps", "possibly",
    "I mean", "I meant", "make that", "scratch that", "or rather",
];

/// "… if that is legal, otherwise to B".
pub(crate) fn offers_choice(remark: Cursor) -> bool {
    let before_comment = remark.onwards().take_while(|here| here.peek() != Some(Token::Comment));
    let is_peg = |here| after_peg(here).is_some();
    before_comment.filter(|&here| is_or(here)).any(|or| or.onwards().take(6).any(is_peg))
}

/// The pegs of a remark that begins with a retraction, as "no wait, B" does, or that is only a
/// further target: "then to B". It is a second thought unless they are all the move's own target.
pub(crate) fn second_thought(remark: Cursor) -> Vec<PegRef> {
    let first = remark.onwards().find(|&here| !is_idle(here));
    let hedge = first.filter(|&first| retracts(first) || is_only_target(first));
    let (mut pegs, Some(mut here)) = (Vec::new(), hedge) else { return Vec::new() };
    while !here.is_at_end() {
        let is_denied = begins_with(here, "not");
        match here.attempt(named_peg) {
            Some(peg) => pegs.push(if is_denied { Written::UNKNOWN.to } else { peg }),
            None => here.at += 1,
        }
    }
    pegs
}

pub(crate) fn retracts(remark: Cursor) -> bool {
    RETRACTIONS.iter().any(|words| begins_with(remark, words))
}

fn is_only_target(remark: Cursor) -> bool {
    let leads = |here: Cursor| {
        let mut words = RETRACTIONS.iter().flat_map(|words| words.split(' ')).chain(["to"]);
        is_or(here) || words.any(|word| word.eq_ignore_ascii_case(here.spelling()))
    };
    let is_before_target =
        |here: Cursor| leads(here) || is_idle(here) || here.peek() == Some(Token::Colon);
    let is_end =
        |rest: Cursor| rest.onwards().all(|here| is_idle(here) || here.spelling() == "instead");
    remark.rest().len() <= 16
        && leads(remark)
        && !begins_with(remark, "rather than")
        && remark
            .onwards()
            .find(|&here| !is_before_target(here))
            .and_then(after_peg)
            .is_some_and(is_end)
}

fn is_idle(here: Cursor) -> bool {
    use Token::{Close, Comma, Dash, Dot, Open, Question, Semicolon};
    matches!(
        here.peek(),
        Some(Comma | Semicolon | Dot | Question | Dash | Open(_) | Close | Token::Word(Word::Lead))
    )
}

/// Not "I", "step 2" or "3 moves".
fn named_peg(here: &mut Cursor) -> Option<PegRef> {
    let is_counted = |token| {
        matches!(
            token,
            Some(Token::Word(Word::Step | Word::Move | Word::Moving | Word::Disk | Word::Disks))
        )
    };
    let is_count = matches!(here.peek(), Some(Token::Number(_)))
        && (is_counted(here.behind(1)) || is_counted(here.ahead(1)));
    require(here.spelling() != "I" && !is_count)?;
    phrase::peg(here).filter(|&peg| here.vocabulary.is_known(peg))
}

pub(crate) fn is_or(here: Cursor) -> bool {
    here.peek() == Some(Token::Word(Word::Or))
}

fn after_peg(mut here: Cursor) -> Option<Cursor> {
    phrase::peg(&mut here).filter(|&peg| here.vocabulary.is_known(peg)).map(|_| here)
}
