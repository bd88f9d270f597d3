//! What lies between two elements, and whether it keeps them in one list.

use super::list::List;
use crate::notation::moves::token::Token;

/// More than this between a comma and a list's closing bracket is prose, and no lost element.
const MOST_STRAYS_IN_AN_ELEMENT: usize = 3;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Gap {
    has_comma: bool,
    /// Tokens that are neither commas nor brackets.
    strays: usize,
    ends_with: End,
    /// The list, and every bracket round it, was closed.
    left_all_brackets: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum End {
    #[default]
    Other,
    Comma,
    Line,
}

/// How an element stands to the list before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Follows,
    /// It follows something that took an element's place and is not one.
    FollowsBrokenElement,
    Apart,
}

impl Gap {
    /// False if the token is a stray.
    #[inline]
    pub(super) fn pass(&mut self, token: Token) -> bool {
        let is_comma = matches!(token, Token::Comma | Token::Semicolon);
        self.ends_with = if is_comma { End::Comma } else { End::Other };
        self.has_comma |= is_comma;
        self.strays += usize::from(!is_comma);
        is_comma
    }

    pub(super) fn end_line(&mut self) {
        if self.ends_with == End::Other {
            self.ends_with = End::Line;
        }
    }

    /// A list's trailing comma says nothing about what comes after the list.
    pub(super) fn leave_all_brackets(&mut self) {
        (self.left_all_brackets, self.has_comma) = (true, false);
    }

    /// Whether a list that closes here has ended with something like `, null`.
    pub(super) fn holds_broken_element(&self) -> bool {
        self.has_comma && (1..=MOST_STRAYS_IN_AN_ELEMENT).contains(&self.strays)
    }

    /// `opens_bracket` says that the element is the first in a bracket, as a new list's would be.
    #[inline]
    pub(super) fn link(self, list: &List, opens_bracket: bool) -> Link {
        match (self.strays > 0, self.ends_with) {
            (false, _) if list.is_open || !self.left_all_brackets => Link::Follows,
            // A bracket too many has closed the list early.
            (false, _) if self.has_comma && !opens_bracket => Link::Follows,
            (false, _) => Link::Apart,
            (true, _) if !list.is_open || opens_bracket => Link::Apart,
            (true, End::Comma) => Link::FollowsBrokenElement,
            // A remark on a line of its own.
            (true, End::Line) => Link::Follows,
            (true, End::Other) => Link::Apart,
        }
    }
}
