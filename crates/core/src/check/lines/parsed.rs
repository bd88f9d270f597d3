//! One line, in each of the stages of reading it.

use crate::notation::moves::line::Line;
use crate::notation::moves::stacks::is_one_stack;
use crate::notation::moves::table::Table;
use crate::notation::moves::token::{Lexeme, Token, tokens};
use crate::notation::moves::words::Word;
use crate::notation::moves::{Found, PegRef, Spot, Style};

#[derive(Clone, Copy)]
pub(in crate::check) struct Parsed<'a> {
    pub spot: Spot<'a>,
    pub lexemes: &'a [Lexeme],
    pub line: &'a Line,
    /// It can also be read as a position of this puzzle.
    pub is_position: bool,
    /// The text ends here with no line break, so it may have been cut off.
    pub is_last: bool,
}

impl Parsed<'_> {
    pub(super) fn has(&self, wanted: Token) -> bool {
        tokens(self.lexemes).any(|token| token == wanted)
    }

    pub(super) fn is_bare_numbers(&self) -> bool {
        let is_numeric = |found: &Found| {
            matches!((found.style, found.said.to), (Style::Bare(_), PegRef::Number(_)))
        };
        self.line.moves.first().is_some_and(is_numeric)
    }

    /// Whether bare numbers are part of a picture: one peg's disks, or the pegs' names far apart.
    pub(super) fn shows_pegs(&self) -> bool {
        let is_next_name = |pair: &[Lexeme]| {
            let numbers = pair[0].token.number().zip(pair[1].token.number());
            numbers.is_some_and(|(left, right)| left.checked_add(1) == Some(right))
                && pair[1].start > pair[0].end + 2
        };
        is_one_stack(self.lexemes)
            || self.lexemes.len() > 2 && self.lexemes.windows(2).all(is_next_name)
    }

    /// The table that it is the header of.
    pub(super) fn header(&self) -> Option<Table> {
        let has = |words: [Word; 2]| words.into_iter().any(|word| self.has(Token::Word(word)));
        let is_commented = self.spot.text.trim_ascii_start().starts_with(b"#");
        let may_be =
            is_commented || has([Word::From, Word::Source]) && has([Word::To, Word::Target]);
        may_be.then(|| Table::from_header(self.spot.text, &mut Vec::new())).flatten()
    }
}
