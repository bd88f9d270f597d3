//! The third stage: the notations, a file for each.
//!
//! To add one, write a function that takes a move's tokens from a [`Cursor`] and returns what they
//! say, and list it in [`WITHIN_A_LINE`]. It must leave the cursor alone if it returns `None`.

pub(super) mod boards;
pub(super) mod bracketed;
pub(super) mod hedges;
pub(super) mod lead_in;
pub(super) mod meaning;
pub(super) mod mentions;
mod pddl;
pub(super) mod phrase;
pub(super) mod positions;
mod sentence;
pub(super) mod short;
pub(super) mod table;
pub(crate) mod template;

use super::tokens::cursor::{Cursor, require, with_tokens};
use super::tokens::lexer::Token;
use super::tokens::vocabulary::Vocabulary;
use super::tokens::words::Word;
use meaning::{Flaw, Meaning};

/// The notations that may begin at any token. The first to succeed has it.
const WITHIN_A_LINE: [fn(&mut Cursor) -> Option<Meaning>; 5] =
    [boards::read, pddl::read, sentence::read, bracketed::read, short::read];

/// Takes a move or a board, if one begins here.
pub(super) fn claim(here: &mut Cursor) -> Option<Meaning> {
    // Most words of prose can begin nothing, which this sees at once.
    let is_word =
        |token| matches!(token, Some(Token::Word(word)) if !matches!(word, Word::To | Word::Peg));
    let is_idle = match here.peek()? {
        Token::Word(Word::Unknown | Word::Is | Word::Lead | Word::To | Word::Disks) => {
            is_word(here.ahead(1)) && here.vocabulary.own_names.is_empty()
        }
        Token::Word(_)
        | Token::Number(_)
        | Token::Letter(_)
        | Token::Ordinal(_)
        | Token::Open(_) => false,
        _ => here.vocabulary.own_names.is_empty(),
    };
    require(!is_idle)?;
    let meaning = WITHIN_A_LINE.iter().find_map(|read| read(here))?;
    Some(meaning.written().and_then(|_| here.attempt(second_target)).unwrap_or(meaning))
}

/// Whether the text begins with a move or a board.
pub(crate) fn begins_with_data(text: &str, vocabulary: &Vocabulary) -> bool {
    with_tokens(text, vocabulary, |mut line| claim(&mut line).is_some())
}

/// "… to C or B", "A -> C -> B". Reading only the first would be a guess.
fn second_target(here: &mut Cursor) -> Option<Meaning> {
    let is_attached = here.gap().is_empty();
    here.skip(&[Token::Comma, Token::Open(b'(')]);
    let joint = here.next_token()?;
    let why = match joint {
        Token::Word(Word::Or) => Flaw::Choice,
        Token::Slash if is_attached => Flaw::Choice,
        Token::Arrow | Token::Word(Word::To) if here.behind(2) != Some(Token::Comma) => Flaw::Chain,
        _ => return None,
    };
    if joint == Token::Word(Word::Or) {
        here.skip(&[Token::Word(Word::Unknown), Token::Word(Word::Lead), Token::Word(Word::To)]);
        if claim_without_choice(here) {
            return Some(Meaning::Unclear(why));
        }
    } else if claim_without_choice(&mut { *here })
        && joint != Token::Word(Word::To)
        && !is_chain(*here)
    {
        // The arrow only leads to the next move, or to a board.
        return None;
    }
    let peg = phrase::peg(here).filter(|&peg| here.vocabulary.is_known(peg));
    peg.filter(|_| !matches!(here.peek(), Some(Token::Colon | Token::Word(Word::Moving))))
        .map(|_| Meaning::Unclear(why))
}

fn claim_without_choice(here: &mut Cursor) -> bool {
    WITHIN_A_LINE.iter().any(|read| read(here).is_some())
}

fn is_chain(mut here: Cursor) -> bool {
    phrase::symbol(&mut here).is_some() && here.peek() == Some(Token::Arrow)
}

#[cfg(test)]
mod tests {
    use crate::read::testing::claims;

    #[test]
    fn a_second_target_makes_a_move_unclear() {
        for text in ["Move disk 1 from A to C or B", "A->C (or to B)", "A->C/B", "A -> C -> B"] {
            assert_eq!(claims(text, super::claim), ["unclear"], "{text}");
        }
        assert_eq!(claims("A->C -> [3,2] [] [1]", super::claim), ["A>C", "AAC"]);
    }
}
