//! A reply that ran out of room ends in half a move, which is no fault of the moves before it.

use super::Parsed;
use crate::notation::moves::line::Ending;
use crate::notation::moves::table::{Row, Table};
use crate::notation::moves::token::{Lexeme, Token, tokens};
use crate::notation::moves::words::Word;

/// Whether a last line with one move at most is only the beginning of a move.
pub(super) fn is_begun_move(Parsed { spot, line, .. }: Parsed) -> bool {
    match (&line.moves[..], line.ending) {
        ([], Ending::Plain) => {
            let text = spot.text.trim_ascii().to_ascii_lowercase();
            text.len() > 1 && b"move disk".starts_with(&text)
        }
        ([found], Ending::Plain) => found.said.may_be_cut_off(),
        _ => false,
    }
}

/// The same for the last line of a table.
pub(super) fn is_begun_row(table: &Table, row: Row, parsed: Parsed) -> bool {
    let begins_with_field =
        tokens(parsed.lexemes).find(|&token| token != Token::Bar).is_some_and(Token::is_field);
    match row {
        Row::Move(said) => said.may_be_cut_off(),
        Row::Short => true,
        Row::Broken => table.ends_by_last_peg(parsed.spot.text) && stops_short(parsed.lexemes),
        Row::Filler | Row::Pegless | Row::Foreign => {
            begins_with_field && table.ends_by_last_peg(parsed.spot.text)
        }
    }
}

/// Whether a broken move could be the beginning of a sound one: it stops short of a target.
pub(super) fn stops_short(lexemes: &[Lexeme]) -> bool {
    let link = lexemes
        .iter()
        .rposition(|lexeme| matches!(lexeme.token, Token::Arrow | Token::Word(Word::To)));
    let is_begun_peg = |lexeme: &Lexeme| {
        matches!(
            lexeme.token,
            Token::Word(Word::Filler | Word::Peg) | Token::Letter(b'p' | b'r' | b't')
        ) || lexeme.end - lexeme.start == 2
    };
    let is_whole = matches!(
        tokens(lexemes).next_back(),
        Some(Token::Dot | Token::Close | Token::Other | Token::Bar)
    );
    !is_whole && link.is_none_or(|link| lexemes[link + 1..].iter().all(is_begun_peg))
}
