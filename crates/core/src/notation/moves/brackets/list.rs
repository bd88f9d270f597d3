//! One bracketed list, element by element.

use super::ListSink;
use crate::notation::moves::bare::from_fields;
use crate::notation::moves::keyed::keyed;
use crate::notation::moves::line::lone_move;
use crate::notation::moves::stacks::Stacks;
use crate::notation::moves::token::{Lexeme, Token, tokens};
use crate::notation::moves::words::Word;
use crate::notation::moves::{DiskRef, Spot};
use crate::puzzle::MAX_PEGS;

#[derive(Debug, Default)]
pub(super) struct List {
    /// It is open while the depth is at least this.
    pub depth: usize,
    pub is_open: bool,
    /// Its elements have no brackets of their own, as in `["A->C", "A->B"]`.
    pub is_flat: bool,
    elements: usize,
    moves: usize,
    /// How many fields its bare moves have.
    fields: usize,
    stacks: Stacks,
    /// Its first element could be made of a program's variables.
    may_be_code: bool,
}

impl List {
    pub(super) fn flat(depth: usize) -> Self {
        Self { depth, is_open: true, is_flat: true, ..Self::default() }
    }

    pub(super) fn is_position(&self) -> bool {
        self.stacks.are_a_position()
    }

    /// Whether it has more moves than a position has pegs.
    pub(super) fn is_long(&self) -> bool {
        self.moves > MAX_PEGS
    }

    /// A list that is still open was cut off.
    pub(super) fn end(self, sink: &mut impl ListSink) {
        if self.is_open {
            sink.truncate();
        }
        // A lone "[A->C]" is a line's move, and "return [(a, c)]" is none at all.
        let fewest = if self.is_flat || self.may_be_code { 2 } else { 1 };
        sink.finish(self.moves >= fewest && !self.is_position());
    }

    pub(super) fn add_flat(&mut self, lexemes: &[Lexeme], spot: Spot, sink: &mut impl ListSink) {
        if has_ellipsis(lexemes) {
            sink.truncate();
        }
        let said = lone_move(lexemes);
        self.moves += usize::from(said.is_some());
        sink.element(said, spot);
    }

    /// Takes what one `bracket` holds.
    #[inline]
    pub(super) fn add(
        &mut self,
        lexemes: &[Lexeme],
        bracket: u8,
        spot: Spot,
        sink: &mut impl ListSink,
    ) {
        let (mut fields, mut count, mut is_bare) = ([Token::Other; 5], 0, true);
        for token in tokens(lexemes) {
            if token.is_field() {
                fields[count.min(4)] = token;
                count += 1;
            } else {
                is_bare &= token == Token::Comma;
            }
        }
        self.elements += 1;
        self.stacks.add(lexemes);
        if self.elements == 1 {
            self.may_be_code = is_bare && has_variable(spot.text);
        }
        let said = if is_bare {
            // A pair among triples has lost a number.
            let said = from_fields(&fields[..count.min(5)], DiskRef::Number)
                .filter(|_| self.fields == 0 || self.fields == count);
            self.fields = if said.is_some() { count } else { self.fields };
            said
        } else if bracket == b'{' {
            keyed(lexemes)
        } else {
            lone_move(lexemes)
        };
        let names_source = || {
            bracket == b'{'
                && count > 0
                && tokens(lexemes).any(|token| token == Token::Word(Word::From))
        };
        self.moves += usize::from(said.is_some() || names_source());
        match said {
            None if has_ellipsis(lexemes) => sink.truncate(),
            // A header, as in [["disk", "from", "to"], …
            None if self.elements == 1 && count == 0 => {}
            _ => sink.element(said, spot),
        }
    }
}

fn has_ellipsis(lexemes: &[Lexeme]) -> bool {
    tokens(lexemes).any(|token| token == Token::Ellipsis)
}

/// Whether a bracket ends with a small letter that has no quotes.
fn has_variable(text: &[u8]) -> bool {
    text.windows(3).any(|bytes| matches!(bytes, [b' ' | b',', b'a'..=b'z', b')' | b']']))
}
