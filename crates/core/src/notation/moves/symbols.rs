//! Punctuation, comments and symbols.

use super::token::{Scanned, Token, run};
use super::words::Word;

/// What a symbol's meaning may depend on.
#[derive(Debug, Clone, Copy)]
pub(super) struct Surroundings {
    pub previous: Option<Token>,
    /// No space lies between the previous token and the symbol.
    pub touches: bool,
    pub in_string: bool,
}

pub(super) fn scan(text: &[u8], around: Surroundings) -> Scanned {
    let Surroundings { previous, touches, in_string } = around;
    if let Some(length) = arrow(text).filter(|&length| length > 1 || previous.is_some()) {
        return (Some(Token::Arrow), length);
    }
    let (token, length) = match text {
        [b'.', b'.', b'.', ..] | [b'.', b' ', b'.', b' ', b'.', ..] => {
            (Token::Ellipsis, run(text, |byte| matches!(byte, b'.' | b' ')))
        }
        [b'#', b'#', ..] => (Token::Heading, run(text, |&byte| byte == b'#')),
        // "Disk #1", a column called "#", and "disk-1".
        [b'#', b'0'..=b'9', ..] if matches!(previous, None | Some(Token::Word(_))) => {
            return (None, 1);
        }
        [b'#', ..] if in_string || previous == Some(Token::Bar) => return (None, 1),
        [b'-', ..]
            if touches
                && matches!(previous, Some(Token::Word(Word::Disk | Word::Peg)))
                && text.get(1).is_some_and(u8::is_ascii_alphanumeric) =>
        {
            return (None, 1);
        }
        [b'#', ..] | [b'/', b'/', ..] if !in_string => (comment(text), text.len()),
        [b'/', b'*', ..] if !in_string => match memchr::memmem::find(text, b"*/") {
            Some(end) => return (has_ellipsis(&text[..end]).then_some(Token::Ellipsis), end + 2),
            None => (comment(text), text.len()),
        },
        [b'\t', ..] if previous.is_none() => return (None, 1),
        [b'|' | b'\t', ..] => (Token::Bar, 1),
        [b';', ..] => (Token::Semicolon, 1),
        [b':' | b'=', ..] => (Token::Colon, 1),
        [b'.' | b'!', ..] => (Token::Dot, 1),
        [b'-', ..] => (Token::Dash, 1),
        [b'/', ..] => (Token::Slash, 1),
        [b'>' | b'+', ..] => (Token::Bullet, 1),
        [b'\'' | b'*' | b'_' | b'`' | b'$' | 0xa0 | 0..=b' ', ..] => return (None, 1),
        [0x80..=0xff, ..] => match first_character(text) {
            Some(character) => return (beyond_ascii(character), character.len_utf8()),
            None => (Token::Other, 1),
        },
        _ => (Token::Other, 1),
    };
    (Some(token), length)
}

/// The length of `->`, `==>` or `>`, whose head HTML and some writers of JSON escape.
fn arrow(text: &[u8]) -> Option<usize> {
    let shaft = run(&text[..text.len().min(4)], |byte| matches!(byte, b'-' | b'='));
    let heads: [&[u8]; 3] = [b">", b"&gt;", b"\\u003e"];
    heads.iter().find(|head| text[shaft..].starts_with(head)).map(|head| shaft + head.len())
}

pub(super) fn comment(text: &[u8]) -> Token {
    Token::Comment { has_ellipsis: has_ellipsis(text) }
}

fn has_ellipsis(text: &[u8]) -> bool {
    ["...", "…"].iter().any(|dots| memchr::memmem::find(text, dots.as_bytes()).is_some())
}

fn first_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

pub(super) fn beyond_ascii(character: char) -> Option<Token> {
    match character {
        '→' | '⇒' | '⟶' | '⟹' | '➔' | '➜' | '➝' | '➞' | '➡' | '↦' | '⇨' | '⭢' => {
            Some(Token::Arrow)
        }
        '…' | '⋮' | '⋯' => Some(Token::Ellipsis),
        '–' | '—' | '−' | '─' => Some(Token::Dash),
        '•' | '◦' | '·' | '‣' | '▪' | '●' => Some(Token::Bullet),
        '，' | '、' => Some(Token::Comma),
        '：' => Some(Token::Colon),
        '│' => Some(Token::Bar),
        // The key round a digit, which numbers a line.
        '\u{20e3}' => Some(Token::Dot),
        '‘' | '’' | '“' | '”' | '\u{feff}' | '\u{200b}'..='\u{200d}' | '\u{fe0f}' => None,
        // Emoji and ticks.
        '\u{2600}'..='\u{27bf}' | '\u{1f300}'..='\u{1faff}' => None,
        _ if character.is_whitespace() => None,
        _ => Some(Token::Other),
    }
}
