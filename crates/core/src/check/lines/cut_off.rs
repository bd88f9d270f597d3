//! A reply that ran out of room ends in half a move, which is no fault of the moves before it.

use super::Parsed;
use crate::notation::moves::Style;
use crate::notation::moves::line::Ending;
use crate::notation::moves::table::{Row, Table};
use crate::notation::moves::token::{Lexeme, Token, tokens};
use crate::notation::moves::words::Word;

/// Whether a last line is only the beginning of a move. `habit` is the style of all moves before it.
pub(super) fn is_begun_move(parsed: Parsed, habit: Option<Style>) -> bool {
    match (&parsed.line.moves[..], parsed.line.ending) {
        ([], Ending::Plain) => {
            let text = parsed.spot.text.trim_ascii().to_ascii_lowercase();
            text.len() > 1 && b"move disk".starts_with(&text)
        }
        ([found], Ending::Plain) => match (found.style, habit) {
            (Style::Bare(fields), Some(Style::Bare(usual))) => {
                fields < usual && parsed.is_bare_numbers()
            }
            _ => parsed.has(Token::Word(Word::Peg)) && found.said.may_be_cut_off(),
        },
        _ => false,
    }
}

/// The same for the last line of a table.
pub(super) fn is_begun_row(table: &Table, row: Row, parsed: Parsed) -> bool {
    let begins_with_field =
        tokens(parsed.lexemes).find(|&token| token != Token::Bar).is_some_and(Token::is_field)
            && !parsed.has(Token::Word(Word::Unknown));
    match row {
        Row::Move(said) => said.may_be_cut_off(),
        Row::Short => true,
        Row::Broken => table.ends_by_last_peg(parsed.spot.text) && stops_short(parsed),
        Row::Filler | Row::Pegless | Row::Foreign => {
            begins_with_field && table.ends_by_last_peg(parsed.spot.text)
        }
    }
}

/// Whether a broken move could be the beginning of a sound one: it stops short of a target.
pub(super) fn stops_short(Parsed { spot, lexemes, .. }: Parsed) -> bool {
    let link = lexemes
        .iter()
        .rposition(|lexeme| matches!(lexeme.token, Token::Arrow | Token::Word(Word::To)));
    let is_begun_peg = |lexeme: &Lexeme| {
        let text = spot.text[lexeme.start as usize..lexeme.end as usize].to_ascii_lowercase();
        matches!(lexeme.token, Token::Word(Word::Filler | Word::Peg))
            || ["peg", "rod", "pole", "tower", "the"]
                .iter()
                .any(|word| word.as_bytes().starts_with(&text))
    };
    let is_whole = matches!(
        tokens(lexemes).next_back(),
        Some(Token::Dot | Token::Close | Token::Other | Token::Bar)
    );
    !is_whole && link.is_none_or(|link| lexemes[link + 1..].iter().all(is_begun_peg))
}
