//! Splitting a line into numbers, letters, known words and punctuation.
//!
//! Quotes, emphasis and other markup are dropped here, so that no grammar has to mind them.

use super::markup::{self, Markup};
use super::symbols::{self, Surroundings};
use super::words::{Word, known, run_together};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Token {
    Number(u32),
    /// A letter on its own, in lower case.
    Letter(u8),
    Word(Word),
    Arrow,
    /// With the bracket itself.
    Open(u8),
    Close,
    Comma,
    Semicolon,
    /// Also an equals sign.
    Colon,
    /// Also a tab.
    Bar,
    Dot,
    Dash,
    Slash,
    Bullet,
    /// Markdown's `##`.
    Heading,
    Ellipsis,
    /// The rest of the line.
    Comment {
        has_ellipsis: bool,
    },
    Other,
}

impl Token {
    /// Whether it could be a disk or a peg all by itself.
    pub(crate) fn is_field(self) -> bool {
        matches!(self, Self::Number(_) | Self::Letter(_))
    }

    pub(crate) fn number(self) -> Option<u32> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Lexeme {
    pub token: Token,
    pub start: u32,
    pub end: u32,
}

pub(crate) fn tokens(lexemes: &[Lexeme]) -> impl DoubleEndedIterator<Item = Token> + Clone {
    lexemes.iter().map(|lexeme| lexeme.token)
}

/// A token, unless the text is dropped, and the length of the text.
pub(super) type Scanned = (Option<Token>, usize);

pub(crate) fn tokenize(text: &[u8], lexemes: &mut Vec<Lexeme>) {
    lexemes.clear();
    // A bit for each open brace, the innermost lowest: whether it is markup.
    let (mut at, mut in_string, mut braces) = (0, false, 0u32);
    while let Some(&byte) = text.get(at) {
        let rest = &text[at..];
        let (token, length) = match byte {
            b' ' => (None, 1),
            b',' => (Some(Token::Comma), 1),
            b'[' | b'(' => (Some(Token::Open(byte)), 1),
            b']' | b')' => (Some(Token::Close), 1),
            b'0'..=b'9' => number(rest),
            b'a'..=b'z' | b'A'..=b'Z' => word(rest),
            b'{' => {
                braces <<= 1;
                (Some(Token::Open(byte)), 1)
            }
            b'}' => {
                let is_markup = braces & 1 == 1;
                braces >>= 1;
                ((!is_markup).then_some(Token::Close), 1)
            }
            b'"' => {
                in_string = !in_string;
                (None, 1)
            }
            _ => match markup::scan(&text[..at], rest) {
                Some((Markup::Means(token), length)) => (token, length),
                Some((Markup::OpensBrace, length)) => {
                    braces = braces << 1 | 1;
                    (None, length)
                }
                None => {
                    let last = lexemes.last();
                    let touches = last.is_some_and(|last| last.end as usize == at);
                    let previous = last.map(|last| last.token);
                    symbols::scan(rest, Surroundings { previous, touches, in_string })
                }
            },
        };
        if let Some(token) = token {
            lexemes.push(Lexeme { token, start: at as u32, end: (at + length) as u32 });
        }
        at += length;
    }
}

/// How many bytes at the start of `text` belong together.
pub(super) fn run(text: &[u8], belongs: impl Fn(&u8) -> bool) -> usize {
    text.iter().position(|byte| !belongs(byte)).unwrap_or(text.len())
}

#[inline]
fn number(text: &[u8]) -> Scanned {
    let mut length = run(text, u8::is_ascii_digit);
    let value = text[..length]
        .iter()
        .fold(0u32, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()));
    if matches!(
        (length, &text[length..]),
        (4, [b'-' | b'/', b'0'..=b'1', b'0'..=b'9', b'-' | b'/', ..])
            | (1 | 2, [b':', b'0'..=b'5', b'0'..=b'9', b':', ..])
    ) {
        return (None, timestamp(text));
    }
    // Spreadsheets and pandas write whole numbers as 2.0.
    if let [b'.', b'0', decimals @ ..] = &text[length..] {
        let zeros = run(decimals, |&digit| digit == b'0');
        if !decimals.get(zeros).is_some_and(u8::is_ascii_digit) {
            length += 2 + zeros;
        }
    }
    (Some(Token::Number(value)), length)
}

/// The length of a date or a time of day, as logs begin their lines with.
fn timestamp(text: &[u8]) -> usize {
    let length = run(text, |byte| byte.is_ascii_digit() || b"-/:.TZ+".contains(byte));
    let has_milliseconds =
        matches!(text[length..], [b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b' ', ..]);
    length + if has_milliseconds { 4 } else { 0 }
}

fn word(text: &[u8]) -> Scanned {
    let length = run(text, u8::is_ascii_alphabetic);
    let mut lower = [0; 16];
    let Some(lower) = lower.get_mut(..length) else {
        return (Some(Token::Word(Word::Unknown)), length);
    };
    lower.iter_mut().zip(text).for_each(|(lower, byte)| *lower = byte | 0x20);
    let has_index = || {
        matches!(
            text[length..],
            [b'0'..=b'9', ..] | [b'_', b'0'..=b'9', ..] | [b'_', b'{', b'0'..=b'9', ..]
        )
    };
    let (token, length) = match *lower {
        // Not the D of "1AD2AC".
        [b'd'] if has_index() && text.get(2).is_none_or(|next| !next.is_ascii_alphabetic()) => {
            (Token::Word(Word::Disk), 1)
        }
        [b'p' | b'r' | b't'] if has_index() => (Token::Word(Word::Peg), 1),
        // Two pegs run together, as in AC, are two letters.
        [letter] | [letter @ b'a'..=b'd', b'a'..=b'd'] => (Token::Letter(letter), 1),
        _ => match known(lower) {
            Some(token) => (token, length),
            None => run_together(lower).unwrap_or((Token::Word(Word::Unknown), length)),
        },
    };
    (Some(token), length)
}
