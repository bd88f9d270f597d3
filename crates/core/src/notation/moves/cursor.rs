//! Stepping through a line, and reading the pegs and disks that it names.

use super::token::{Lexeme, Token, tokens};
use super::words::Word;
use super::{DiskRef, PegRef};

/// A place among the lexemes of a line.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub lexemes: &'a [Lexeme],
    pub at: usize,
}

impl Cursor<'_> {
    pub(super) fn peek(&self, ahead: usize) -> Option<Token> {
        self.lexemes.get(self.at + ahead).map(|lexeme| lexeme.token)
    }

    pub(super) fn next_three(&self) -> [Option<Token>; 3] {
        [self.peek(0), self.peek(1), self.peek(2)]
    }

    pub(super) fn eat(&mut self, token: Token) -> bool {
        let found = self.peek(0) == Some(token);
        self.at += usize::from(found);
        found
    }

    pub(super) fn skip(&mut self, is_idle: impl Fn(Token) -> bool) {
        while self.peek(0).is_some_and(&is_idle) {
            self.at += 1;
        }
    }

    pub(super) fn rest(&self) -> impl Iterator<Item = Token> {
        tokens(&self.lexemes[self.at..])
    }

    /// Passes a bracket and what it holds.
    pub(super) fn skip_group(&mut self) {
        let mut depth = 0;
        while let Some(token) = self.peek(0) {
            self.at += 1;
            depth += i32::from(matches!(token, Token::Open(_))) - i32::from(token == Token::Close);
            if depth <= 0 {
                break;
            }
        }
    }

    /// "C", "peg 2", "the left rod". Moves on only if there is one.
    pub(super) fn peg(&mut self) -> Option<PegRef> {
        let mut ahead = *self;
        ahead.skip(|token| {
            matches!(
                token,
                Token::Colon | Token::Word(Word::Filler | Word::Source | Word::Target | Word::Role)
            )
        });
        // "The empty peg C".
        if let [Some(Token::Word(Word::Unknown)), Some(Token::Word(Word::Peg)), _] =
            ahead.next_three()
        {
            ahead.at += 1;
        }
        let is_named = ahead.eat(Token::Word(Word::Peg));
        ahead.skip(|token| matches!(token, Token::Colon | Token::Word(Word::Label)));
        let is_spelled_out = || ahead.lexemes[ahead.at].end > ahead.lexemes[ahead.at].start + 2;
        let peg = match ahead.next_three() {
            // Articles: "a free peg", "one peg", "one of them".
            [
                Some(Token::Letter(b'a')),
                Some(Token::Word(Word::Unknown | Word::Role)),
                Some(Token::Word(Word::Peg | Word::Disk)),
            ] if !is_named => return None,
            [Some(Token::Number(1)), Some(Token::Word(Word::Peg | Word::Filler)), _]
                if !is_named && is_spelled_out() =>
            {
                return None;
            }
            [Some(Token::Open(_)), Some(field), Some(Token::Close)] => {
                ahead.at += 2;
                PegRef::of_field(field)?
            }
            [Some(Token::Word(Word::Place(index))), ..] => PegRef::Index(index),
            [Some(Token::Word(Word::First)), ..] => PegRef::Index(0),
            [Some(Token::Word(Word::Middle)), ..] => PegRef::Middle,
            [Some(Token::Word(Word::Rightmost)), ..] => PegRef::Rightmost,
            [field, ..] => PegRef::of_field(field?)?,
        };
        ahead.at += 1;
        if !is_named && !matches!(ahead.peek(1), Some(Token::Letter(_) | Token::Number(_))) {
            ahead.eat(Token::Word(Word::Peg));
        }
        // 2.5 is no peg.
        if let [before, dot, after, ..] = ahead.lexemes[ahead.at - 1..]
            && matches!(
                [before.token, dot.token, after.token],
                [Token::Number(_), Token::Dot, Token::Number(_)]
            )
            && before.end + 1 == after.start
        {
            return None;
        }
        *self = ahead;
        Some(peg)
    }

    /// "Disk 2", "the smallest disk", "a disk". Moves on only if there is one.
    pub(super) fn disk(&mut self) -> Option<DiskRef> {
        let mut ahead = *self;
        let by_size = match ahead.next_three() {
            [Some(Token::Word(Word::Disk)), ..] => DiskRef::Unsaid,
            [Some(Token::Word(Word::Smallest)), ..] => DiskRef::Number(1),
            [Some(Token::Word(Word::Largest)), ..] => DiskRef::Largest,
            [Some(Token::Word(Word::Middle)), Some(Token::Word(Word::Disk)), _] => DiskRef::Middle,
            [
                Some(Token::Word(Word::Unknown | Word::More)),
                Some(Token::Word(Word::Unknown)),
                Some(Token::Word(Word::Disk)),
            ] => {
                ahead.at += 1;
                DiskRef::Unsaid
            }
            [
                Some(
                    Token::Word(Word::Unknown | Word::Place(_) | Word::First | Word::More)
                    | Token::Letter(b'a')
                    | Token::Number(1),
                ),
                Some(Token::Word(Word::Disk)),
                _,
            ] => DiskRef::Unsaid,
            _ => return None,
        };
        ahead.at += 1;
        ahead.skip(|token| matches!(token, Token::Colon | Token::Word(Word::Disk | Word::Label)));
        // "Disk no. 2"
        if ahead.lexemes[ahead.at - 1].token == Token::Word(Word::Label) {
            ahead.eat(Token::Dot);
        }
        let (disk, length) = match ahead.next_three() {
            // In "Disk: 1 -> 3" the number is a peg.
            [Some(Token::Number(_)), Some(Token::Arrow), _]
                if ahead.lexemes[ahead.at - 1].token == Token::Colon =>
            {
                (by_size, 0)
            }
            [Some(Token::Number(number)), ..] => (DiskRef::Number(number), 1),
            [Some(Token::Open(_)), Some(Token::Number(number)), Some(Token::Close)] => {
                (DiskRef::Number(number), 3)
            }
            // "move_disk(1, A, C)"
            [Some(Token::Open(_)), Some(Token::Number(number)), Some(Token::Comma)]
                if ahead.peek(4) == Some(Token::Comma) =>
            {
                (DiskRef::Number(number), 2)
            }
            _ => (by_size, 0),
        };
        self.at = ahead.at + length;
        Some(disk)
    }

    /// "(smallest)", "(source)", "(disk 1)": a gloss of what came before it.
    pub(super) fn skip_gloss(&mut self) {
        if let [Some(Token::Open(b'(')), Some(Token::Word(word)), _] = self.next_three()
            && word != Word::From
        {
            self.skip_group();
        }
    }
}
