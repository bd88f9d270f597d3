//! Splitting a line into numbers, letters, known words and punctuation.
//!
//! Quotes and Markdown's emphasis are dropped here, so that no grammar has to mind them.

use super::words::{Word, known, run_together};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Token {
    Number(u32),
    /// A letter on its own, as its place in the alphabet.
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
    Bullet,
    Ellipsis,
    /// The rest of the line.
    Comment {
        has_ellipsis: bool,
    },
    Other,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Lexeme {
    pub token: Token,
    pub start: u32,
    pub end: u32,
}

pub(crate) fn tokenize(text: &[u8], lexemes: &mut Vec<Lexeme>) {
    lexemes.clear();
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        let rest = &text[at..];
        let (token, length) = match byte {
            b' ' => (None, 1),
            b',' => (Some(Token::Comma), 1),
            b'[' | b'(' | b'{' => (Some(Token::Open(byte)), 1),
            b']' | b')' | b'}' => (Some(Token::Close), 1),
            b'0'..=b'9' => number(rest),
            b'a'..=b'z' | b'A'..=b'Z' => word(rest),
            _ => punctuation(rest, lexemes.last().map(|last| last.token)),
        };
        if let Some(token) = token {
            lexemes.push(Lexeme { token, start: at as u32, end: (at + length) as u32 });
        }
        at += length;
    }
}

type Scanned = (Option<Token>, usize);

fn run(text: &[u8], belongs: impl Fn(&u8) -> bool) -> usize {
    text.iter().position(|byte| !belongs(byte)).unwrap_or(text.len())
}

#[inline]
fn number(text: &[u8]) -> Scanned {
    let mut length = run(text, u8::is_ascii_digit);
    let value = text[..length]
        .iter()
        .fold(0u32, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()));
    // A date or a time of day, as logs begin their lines with.
    if matches!(
        (length, &text[length..]),
        (4, [b'-', b'0'..=b'1', b'0'..=b'9', b'-', ..])
            | (1 | 2, [b':', b'0'..=b'5', b'0'..=b'9', b':', ..])
    ) {
        return (None, run(text, |byte| byte.is_ascii_digit() || b"-:.TZ+".contains(byte)));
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

fn word(text: &[u8]) -> Scanned {
    let length = run(text, u8::is_ascii_alphabetic);
    let mut lower = [0; 16];
    let Some(lower) = lower.get_mut(..length) else {
        return (Some(Token::Word(Word::Unknown)), length);
    };
    lower.iter_mut().zip(text).for_each(|(lower, byte)| *lower = byte | 0x20);
    let digit_follows = text.get(length).is_some_and(u8::is_ascii_digit);
    let (token, length) = match *lower {
        [b'd'] if digit_follows && text.get(2).is_none_or(|next| !next.is_ascii_alphabetic()) => {
            (Token::Word(Word::Disk), 1)
        }
        [b'p' | b'r' | b't'] if digit_follows => (Token::Word(Word::Peg), 1),
        // Two pegs run together, as in AC, are two letters.
        [letter] | [letter @ b'a'..=b'd', b'a'..=b'd'] => (Token::Letter(letter - b'a'), 1),
        _ => match known(lower) {
            Some(token) => (token, length),
            None => run_together(lower).unwrap_or((Token::Word(Word::Unknown), length)),
        },
    };
    (Some(token), length)
}

fn punctuation(text: &[u8], previous: Option<Token>) -> Scanned {
    let comment = || {
        let has_ellipsis = [&b"..."[..], "…".as_bytes()]
            .iter()
            .any(|dots| memchr::memmem::find(text, dots).is_some());
        (Some(Token::Comment { has_ellipsis }), text.len())
    };
    let shaft = run(&text[..text.len().min(4)], |byte| matches!(byte, b'-' | b'='));
    let (token, length) = match text {
        _ if text.get(shaft) == Some(&b'>') && (shaft > 0 || previous.is_some()) => {
            (Token::Arrow, shaft + 1)
        }
        // A terminal's colour code.
        [0x1b, b'[', code @ ..] => {
            return (
                None,
                (3 + run(code, |byte| byte.is_ascii_digit() || *byte == b';')).min(text.len()),
            );
        }
        [b'-', b'&', b'g', b't', b';', ..] => (Token::Arrow, 5),
        [b'.', b'.', b'.', ..] | [b'.', b' ', b'.', b' ', b'.', ..] => {
            (Token::Ellipsis, run(text, |byte| matches!(byte, b'.' | b' ')))
        }
        [b'#', b'#', ..] => (Token::Bullet, run(text, |&byte| byte == b'#')),
        [b'#', b'0'..=b'9', ..] if matches!(previous, None | Some(Token::Word(_))) => {
            return (None, 1);
        }
        [b'#', ..] if previous == Some(Token::Bar) => return (None, 1),
        [b'#', ..] | [b'/', b'/', ..] => return comment(),
        [b'/', b'*', ..] => match memchr::memmem::find(text, b"*/") {
            Some(end) if memchr::memmem::find(&text[..end], b"...").is_some() => {
                (Token::Ellipsis, end + 2)
            }
            Some(end) => return (None, end + 2),
            None => return comment(),
        },
        [b'\t', ..] if previous.is_none() => return (None, 1),
        [b'|' | b'\t', ..] => (Token::Bar, 1),
        [b';', ..] => (Token::Semicolon, 1),
        [b':' | b'=', ..] => (Token::Colon, 1),
        [b'.' | b'!', ..] => (Token::Dot, 1),
        [b'-', ..] => (Token::Dash, 1),
        [b'>' | b'+', ..] => (Token::Bullet, 1),
        [b'\\', b'n', ..] => (Token::Semicolon, 2),
        [b'"' | b'\'' | b'*' | b'_' | b'`' | b'$' | b'\\' | 0xa0 | 0..=b' ', ..] => {
            return (None, 1);
        }
        [0x80..=0xff, ..] => return beyond_ascii(text),
        _ => (Token::Other, 1),
    };
    (Some(token), length)
}

fn beyond_ascii(text: &[u8]) -> Scanned {
    let first = text[..text.len().min(4)]
        .utf8_chunks()
        .next()
        .and_then(|chunk| chunk.valid().chars().next());
    let Some(character) = first else { return (Some(Token::Other), 1) };
    let token = match character {
        '→' | '⇒' | '⟶' | '⟹' | '➔' | '➜' | '➝' | '➞' | '➡' | '↦' | '⇨' | '⭢' => {
            Some(Token::Arrow)
        }
        '…' | '⋮' | '⋯' => Some(Token::Ellipsis),
        '–' | '—' | '−' => Some(Token::Dash),
        '•' | '◦' | '·' | '‣' | '▪' | '●' => Some(Token::Bullet),
        '，' | '、' => Some(Token::Comma),
        '：' => Some(Token::Colon),
        '‘' | '’' | '“' | '”' | '\u{feff}' | '\u{200b}' | '\u{fe0f}' | '✓' | '✔' | '✅' => {
            None
        }
        _ if character.is_whitespace() => None,
        _ => Some(Token::Other),
    };
    (token, character.len_utf8())
}
