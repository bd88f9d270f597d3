//! Telling a position from moves, where both are groups of numbers in brackets.

use super::token::{Lexeme, Token, tokens};
use crate::puzzle::MAX_PEGS;

/// Groups that are taken for the pegs of a position until they prove not to be.
#[derive(Debug, Default)]
pub(super) struct Stacks {
    groups: usize,
    disks: Vec<u32>,
    /// Some group is empty, or has more numbers than any move.
    has_telling_size: bool,
    is_refuted: bool,
}

impl Stacks {
    /// Whether the innermost brackets in `lexemes` are a position.
    pub(super) fn fill(lexemes: &[Lexeme]) -> bool {
        let mut stacks = Self::default();
        for opened in lexemes.split(|lexeme| matches!(lexeme.token, Token::Open(_))).skip(1) {
            if let Some(end) = tokens(opened).position(|token| token == Token::Close) {
                stacks.add(&opened[..end]);
            }
        }
        stacks.are_a_position()
    }

    /// Takes what one pair of brackets holds.
    #[inline]
    pub(super) fn add(&mut self, group: &[Lexeme]) {
        self.groups += 1;
        self.is_refuted = self.is_refuted
            || self.groups > MAX_PEGS
            || !tokens(group).all(|token| matches!(token, Token::Number(1..) | Token::Comma));
        if !self.is_refuted {
            let before = self.disks.len();
            self.disks.extend(tokens(group).filter_map(Token::number));
            self.has_telling_size |= matches!(self.disks.len() - before, 0 | 5..);
        }
    }

    pub(super) fn are_a_position(&self) -> bool {
        let has_each_disk = || (1..=self.disks.len() as u32).all(|disk| self.disks.contains(&disk));
        !self.is_refuted && self.groups >= 3 && (self.has_telling_size || has_each_disk())
    }
}

/// Whether a line of bare numbers could show one peg's disks: "[3, 2]", or "1: 3, 2".
pub(crate) fn is_one_stack(lexemes: &[Lexeme]) -> bool {
    let held =
        tokens(lexemes).skip_while(|token| !matches!(token, Token::Open(b'[') | Token::Colon));
    let disks: Vec<u32> = held.clone().filter_map(Token::number).collect();
    held.count() > 0
        && !tokens(lexemes).any(|token| matches!(token, Token::Letter(_) | Token::Dash))
        && !disks.contains(&0)
        && disks.is_sorted_by(|below, above| below > above)
}
