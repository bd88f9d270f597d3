//! Lines that read as moves, and turn out to introduce the list once it begins in another style.

use super::Parsed;
use crate::check::list::MoveList;
use crate::notation::moves::stacks::is_one_stack;
use crate::notation::moves::token::{Token, tokens};
use crate::notation::moves::words::Word;
use crate::notation::moves::{Found, PegRef};

/// What else the moves so far could be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    /// "[3, 2, 1]"
    Stacks,
    /// "(1, 2, 3)", or a table of numbers.
    Figures,
    /// "From A to C:", "Source: A, Target: C"
    Caption,
}

impl Doubt {
    /// `first` is the line's first move.
    pub(super) fn about(parsed: Parsed, first: &Found) -> Option<Self> {
        if parsed.is_bare_numbers() {
            if parsed.has(Token::Open(b'[')) && is_one_stack(parsed.lexemes) {
                return Some(Self::Stacks);
            }
            return (parsed.has(Token::Open(b'(')) || parsed.spot.text.starts_with(b"|"))
                .then_some(Self::Figures);
        }
        let is_caption = tokens(parsed.lexemes).next_back() == Some(Token::Colon)
            || parsed.has(Token::Word(Word::Source)) && parsed.has(Token::Word(Word::Target));
        (is_caption && first.said.named_disk().is_none() && !parsed.line.is_numbered)
            .then_some(Self::Caption)
    }

    /// The doubt about some lines and the next together.
    pub(super) fn of_both(before: Option<Self>, next: Option<Self>) -> Option<Self> {
        before.filter(|_| before == next && before != Some(Self::Caption))
    }

    /// Whether the next line with moves shows that `list` was not the list.
    pub(super) fn is_borne_out(self, parsed: Parsed, first: &Found, list: &MoveList) -> bool {
        match self {
            Self::Stacks => !parsed.is_bare_numbers(),
            Self::Figures => {
                !matches!(first.said.to, PegRef::Number(_)) && !list.is_just_above(parsed.spot.line)
            }
            Self::Caption => Self::about(parsed, first) != Some(self),
        }
    }
}
