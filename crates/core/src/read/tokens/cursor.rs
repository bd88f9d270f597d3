//! A place among the tokens of a line, from which notations read.

use std::ops::Range;

use super::lexer::{Lexeme, Token, tokenize};
use super::vocabulary::Vocabulary;
use super::words::Word;

/// It is cheap to copy, which is how a notation looks ahead.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub vocabulary: &'a Vocabulary<'a>,
    pub text: &'a str,
    pub lexemes: &'a [Lexeme],
    /// The index of the next token.
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(vocabulary: &'a Vocabulary, text: &'a str, lexemes: &'a [Lexeme]) -> Self {
        Self { vocabulary, text, lexemes, at: 0 }
    }

    pub(crate) fn moved_to(self, at: usize) -> Self {
        Self { at, ..self }
    }

    /// A cursor that sees these tokens and none after them.
    pub(crate) fn within(self, tokens: Range<usize>) -> Self {
        Self { lexemes: &self.lexemes[..tokens.end], at: tokens.start, ..self }
    }

    pub(crate) fn peek(&self) -> Option<Token> {
        self.ahead(0)
    }

    pub(crate) fn ahead(&self, distance: usize) -> Option<Token> {
        self.lexemes.get(self.at + distance).map(|lexeme| lexeme.token)
    }

    pub(crate) fn behind(&self, distance: usize) -> Option<Token> {
        self.lexemes.get(self.at.checked_sub(distance)?).map(|lexeme| lexeme.token)
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.at >= self.lexemes.len()
    }

    /// The tokens from here on.
    pub(crate) fn rest(
        &self,
    ) -> impl DoubleEndedIterator<Item = Token> + ExactSizeIterator + Clone + use<'a> {
        self.lexemes[self.at.min(self.lexemes.len())..].iter().map(|lexeme| lexeme.token)
    }

    /// A cursor at each token from here on.
    pub(crate) fn onwards(self) -> impl Iterator<Item = Self> + Clone {
        (self.at..self.lexemes.len()).map(move |at| self.moved_to(at))
    }

    /// Whether this word comes anywhere from here on.
    pub(crate) fn has(&self, word: Word) -> bool {
        self.rest().any(|token| token == Token::Word(word))
    }

    pub(crate) fn has_words(&self) -> bool {
        self.rest().any(|token| matches!(token, Token::Word(_)))
    }

    /// The text of the next token.
    pub(crate) fn spelling(&self) -> &'a str {
        self.lexemes.get(self.at).map_or("", |lexeme| &self.text[lexeme.place()])
    }

    /// The text between the last token and the next: spaces, quotes and markup.
    pub(crate) fn gap(&self) -> &'a str {
        let start = self.at.checked_sub(1).map_or(0, |last| self.lexemes[last].end as usize);
        &self.text
            [start..self.lexemes.get(self.at).map_or(self.text.len(), |next| next.start as usize)]
    }

    /// The bytes that these tokens take. There is at least one.
    pub(crate) fn place(&self, tokens: Range<usize>) -> Range<usize> {
        self.lexemes[tokens.start].start as usize..self.lexemes[tokens.end - 1].end as usize
    }

    /// Takes the next token if `read` makes something of it.
    pub(crate) fn take<T>(&mut self, read: impl FnOnce(Token) -> Option<T>) -> Option<T> {
        let value = read(self.peek()?)?;
        self.at += 1;
        Some(value)
    }

    pub(crate) fn next_token(&mut self) -> Option<Token> {
        self.take(Some)
    }

    #[inline(always)]
    pub(crate) fn eat(&mut self, token: Token) -> bool {
        self.eat_any(&[token])
    }

    #[inline(always)]
    pub(crate) fn eat_any(&mut self, tokens: &[Token]) -> bool {
        // Unlike `contains`, this is compiled to a few comparisons with constants.
        let is_next =
            self.peek().is_some_and(|next| tokens.iter().fold(false, |is, &it| is | (it == next)));
        self.at += usize::from(is_next);
        is_next
    }

    #[inline(always)]
    pub(crate) fn eat_word(&mut self, word: Word) -> bool {
        self.eat(Token::Word(word))
    }

    /// Passes a few of these tokens. The bound keeps reading linear in any text.
    #[inline(always)]
    pub(crate) fn skip(&mut self, tokens: &[Token]) {
        for _ in 0..8 {
            if !self.eat_any(tokens) {
                break;
            }
        }
    }

    pub(crate) fn number(&mut self) -> Option<u32> {
        self.take(|token| if let Token::Number(number) = token { Some(number) } else { None })
    }

    /// Moves on only if `read` succeeds.
    pub(crate) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    /// Takes a bracket and all within it, if it closes within `most` tokens. Returns the inside.
    pub(crate) fn group(&mut self, most: usize) -> Option<Self> {
        let (Token::Open(_), mut depth) = (self.peek()?, 0) else { return None };
        let length = self.rest().take(most).position(|token| {
            depth += i32::from(matches!(token, Token::Open(_))) - i32::from(token == Token::Close);
            depth == 0
        })?;
        let inside = self.within(self.at + 1..self.at + length);
        self.at += length + 1;
        Some(inside)
    }
}

pub(crate) fn with_tokens<T>(
    text: &str,
    vocabulary: &Vocabulary,
    read: impl FnOnce(Cursor) -> T,
) -> T {
    let mut lexemes = Vec::new();
    tokenize(text, &vocabulary.own_names, &mut lexemes);
    read(Cursor::new(vocabulary, text, &lexemes))
}

/// Makes a condition a step of a chain of `?`.
pub(crate) fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
