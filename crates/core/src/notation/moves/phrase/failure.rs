//! A phrase that could not be read: is it a damaged move, or was it never one?

use super::{NEARBY, Phrase, Slots, ends_cleanly, mentions};
use crate::notation::moves::cursor::Cursor;
use crate::notation::moves::token::{Token, tokens};
use crate::notation::moves::words::Word;
use crate::notation::moves::{DiskRef, PegRef};

/// Letters that stand for a number in an outline.
const VARIABLES: &[u8] = b"ikmn";

/// `stuck` is where the reading failed.
pub(super) fn judge(slots: &Slots, stuck: &Cursor) -> Phrase {
    let failure = Failure { slots, stuck };
    let has_role = [Word::Source, Word::Target, Word::Role]
        .map(Token::Word)
        .iter()
        .any(|&role| failure.has_nearby(role));
    if failure.is_plural() || failure.has_variable() || has_role && slots.from.is_none() {
        Phrase::Prose
    } else if !has_role && failure.is_plainly_a_move() {
        Phrase::Broken
    } else if slots.is_command && failure.names_something() {
        Phrase::Vague
    } else {
        Phrase::Prose
    }
}

struct Failure<'a> {
    slots: &'a Slots,
    stuck: &'a Cursor<'a>,
}

impl Failure<'_> {
    fn nearby(&self) -> impl Iterator<Item = Token> {
        self.stuck.rest().take(NEARBY)
    }

    fn has_nearby(&self, wanted: Token) -> bool {
        self.nearby().any(|token| token == wanted)
    }

    fn has_disk_number(&self) -> bool {
        matches!(self.slots.disk, Some(DiskRef::Number(_)))
    }

    fn has_source(&self) -> bool {
        self.slots.from.is_some() && self.slots.has_link
    }

    /// "… A to C"
    fn has_pegs_ahead(&self) -> bool {
        let words: Vec<Token> = self
            .stuck
            .rest()
            .take(2 * NEARBY)
            .filter(|&token| token != Token::Word(Word::Peg))
            .take(NEARBY)
            .collect();
        let is_peg = |token| matches!(token, Token::Number(_) | Token::Letter(..=b'i'));
        words
            .windows(3)
            .any(|words| is_peg(words[0]) && words[1] == Token::Word(Word::To) && is_peg(words[2]))
    }

    /// "Move 2 disks", "Move the tower", "Move disk 1 and disk 2"
    fn is_plural(&self) -> bool {
        let has_other_object = self.stuck.peek(0) == Some(Token::Word(Word::Peg))
            || self.nearby().take(2).any(|token| token == Token::Word(Word::Disk));
        self.has_nearby(Token::Word(Word::Disks)) || has_other_object && !self.slots.has_link
    }

    /// "Move disk n"
    fn has_variable(&self) -> bool {
        VARIABLES.iter().any(|&letter| {
            self.has_nearby(Token::Letter(letter))
                || self.slots.from == Some(PegRef::Index(letter - b'a'))
        })
    }

    /// Whether it speaks of a certain disk or certain pegs, unlike "Move one disk at a time".
    fn names_something(&self) -> bool {
        let just_read = tokens(&self.stuck.lexemes[..self.stuck.at]).next_back();
        // "Put disk 1 on top of disk 2" tells what a move is for.
        if self.slots.from.is_none() && just_read == Some(Token::Word(Word::On)) {
            return false;
        }
        let has_from =
            just_read == Some(Token::Word(Word::From)) || mentions(self.stuck, Word::From);
        self.slots.disk.is_some() && has_from
            || self.has_disk_number() && (self.slots.has_link || self.nearby().any(Token::is_field))
            || self.has_source()
            || self.has_pegs_ahead()
    }

    fn is_plainly_a_move(&self) -> bool {
        let Self { slots, stuck } = self;
        let is_at_end = stuck.peek(0).is_none();
        // "Disk 1.5 from"
        let has_fraction = matches!(
            stuck.next_three(),
            [Some(Token::Dot), Some(Token::Number(_)), Some(Token::Word(Word::From))]
        );
        if self.has_disk_number() && (has_fraction || self.has_source()) {
            return true;
        }
        if slots.is_command {
            let has_from = mentions(stuck, Word::From);
            let has_links = has_from || slots.has_link && mentions(stuck, Word::To);
            return self.has_source()
                || self.has_disk_number() && (has_links || is_at_end)
                || slots.disk.is_some() && has_from && self.has_pegs_ahead();
        }
        // "A ->" and "A -> ?"
        let ends_soon = stuck.rest().nth(1).is_none() || slots.to.is_some() && ends_cleanly(stuck);
        let mut just_before = tokens(&stuck.lexemes[..stuck.at]).rev().take(3);
        self.has_source()
            && (is_at_end || ends_soon && just_before.any(|token| token == Token::Arrow))
    }
}
