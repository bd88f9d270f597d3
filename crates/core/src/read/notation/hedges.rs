//! Remarks that leave a move's target in doubt.

use super::lead_in::begins_with;
use super::phrase;
use crate::read::tokens::cursor::Cursor;
use crate::read::tokens::lexer::Token;
use crate::read::tokens::words::Word;

#[rustfmt::skip]
const RETRACTIONS: [&str; 14] = [
    "no ,", "no wait", "wait", "sorry", "oops", "correction", "actually", "perhaps", "possibly",
    "I mean", "I meant", "make that", "scratch that", "or rather",
];
/// The words that may lead to a further target.
#[rustfmt::skip]
const LEADS_TO_TARGET: [&str; 12] =
    ["to", "no", "wait", "sorry", "oops", "correction", "I", "mean", "meant", "actually", "perhaps", "possibly"];

/// "… if that is legal, otherwise to B".
pub(crate) fn offers_choice(remark: Cursor) -> bool {
    let before_comment = remark.onwards().take_while(|here| here.peek() != Some(Token::Comment));
    let is_peg = |here| after_peg(here).is_some();
    before_comment.filter(|&here| is_or(here)).any(|or| or.onwards().take(6).any(is_peg))
}

/// A remark that begins with a retraction and names a peg, as "no wait, B" does, or that is only a
/// further target: "then to B".
pub(crate) fn is_second_thought(remark: Cursor) -> bool {
    let Some(first) = remark.onwards().find(|&here| !is_idle(here)) else { return false };
    let retracts = RETRACTIONS.iter().any(|words| begins_with(first, words));
    retracts && first.onwards().any(names_peg) || is_only_target(first)
}

fn is_only_target(remark: Cursor) -> bool {
    let leads =
        |here: Cursor| is_or(here) || LEADS_TO_TARGET.iter().any(|word| begins_with(here, word));
    let is_before_target =
        |here: Cursor| leads(here) || is_idle(here) || here.peek() == Some(Token::Colon);
    let is_end =
        |rest: Cursor| rest.onwards().all(|here| is_idle(here) || here.spelling() == "instead");
    leads(remark)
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
fn names_peg(here: Cursor) -> bool {
    let is_counted = |token| {
        matches!(
            token,
            Some(Token::Word(Word::Step | Word::Move | Word::Moving | Word::Disk | Word::Disks))
        )
    };
    let is_count = matches!(here.peek(), Some(Token::Number(_)))
        && (is_counted(here.behind(1)) || is_counted(here.ahead(1)));
    here.spelling() != "I" && !is_count && after_peg(here).is_some()
}

pub(crate) fn is_or(here: Cursor) -> bool {
    here.peek() == Some(Token::Word(Word::Or))
}

fn after_peg(mut here: Cursor) -> Option<Cursor> {
    phrase::peg(&mut here).filter(|&peg| here.vocabulary.is_known(peg)).map(|_| here)
}
