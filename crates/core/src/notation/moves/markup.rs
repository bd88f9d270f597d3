//! LaTeX, HTML, escapes and colour codes, which dress a move and are no part of it.

use super::symbols;
use super::token::{Token, run};

pub(super) enum Markup {
    /// A token, or nothing at all.
    Means(Option<Token>),
    /// Such as `\text{`: its closing brace is markup too.
    OpensBrace,
}

const NOTHING: Markup = Markup::Means(None);

const fn means(token: Token) -> Markup {
    Markup::Means(Some(token))
}

/// The markup at the start of `text`, which comes after `before`, and its length.
#[inline]
pub(super) fn scan(before: &[u8], text: &[u8]) -> Option<(Markup, usize)> {
    match text {
        [b'\\', ..] => Some(backslash(before, text)),
        [b'<', ..] => tag(text),
        [b'&', ..] => Some(ampersand(text)),
        [b'_', b'{', ..] => Some((Markup::OpensBrace, 2)),
        [b'/', b'>', ..] => Some((NOTHING, 2)),
        [0x1b, b'[', code @ ..] => {
            let length = 3 + run(code, |byte| byte.is_ascii_digit() || *byte == b';');
            Some((NOTHING, length.min(text.len())))
        }
        _ => None,
    }
}

fn backslash(before: &[u8], text: &[u8]) -> (Markup, usize) {
    let (name, after) = text[1..].split_at(run(&text[1..], u8::is_ascii_alphabetic));
    let length = 1 + name.len();
    let with_argument = || match after {
        [b'{', ..] => {
            length + after.iter().take(32).position(|&b| b == b'}').map_or(0, |at| at + 1)
        }
        _ => length,
    };
    if let Some(character) = unicode_escape(text) {
        return (Markup::Means(symbols::beyond_ascii(character)), 6);
    }
    match (name, after) {
        (b"to" | b"rightarrow" | b"longrightarrow" | b"Rightarrow" | b"mapsto", _) => {
            (means(Token::Arrow), length)
        }
        (b"xrightarrow", _) => (means(Token::Arrow), with_argument()),
        (b"dots" | b"ldots" | b"cdots" | b"vdots", _) => (means(Token::Ellipsis), length),
        (b"begin" | b"end", _) => (NOTHING, with_argument()),
        (b"quad" | b"qquad" | b"left" | b"right" | b"item" | b"hline", _) => (NOTHING, length),
        ([_, ..], [b'{', ..]) => (Markup::OpensBrace, length + 1),
        // A line break in a JSON string, or in LaTeX.
        ([b'n', ..], _) => (means(Token::Semicolon), 2),
        ([], [b'\\', rest @ ..]) if !rest.trim_ascii().is_empty() => (means(Token::Semicolon), 2),
        ([], [b'\\' | b'(' | b')' | b',' | b';' | b'!', ..]) => (NOTHING, 2),
        // With a space inside, these set off a formula. Without, they are Markdown's escapes.
        ([], [b'['] | [b'[', b' ', ..]) => (NOTHING, 2),
        ([], [b']', ..]) if before.last().is_none_or(|&byte| byte == b' ') => (NOTHING, 2),
        _ => (NOTHING, 1),
    }
}

/// JSON's `\u2192`.
fn unicode_escape(text: &[u8]) -> Option<char> {
    let digits = std::str::from_utf8(text.strip_prefix(b"\\u")?.get(..4)?).ok()?;
    // Half of a surrogate pair is half of an emoji, which means no more than a space.
    Some(char::from_u32(u32::from_str_radix(digits, 16).ok()?).unwrap_or(' '))
}

/// Only tags that are known: in "Move disk <n> from <source>", the brackets hold its meaning.
fn tag(text: &[u8]) -> Option<(Markup, usize)> {
    let end = text.iter().take(40).position(|&byte| byte == b'>');
    let inside = &text[1..end.unwrap_or(text.len().min(40))];
    match inside.strip_prefix(b"/").unwrap_or(inside) {
        [b'!', b'-', b'-', ..] => Some((means(symbols::comment(text)), text.len())),
        // An element whose attributes are the move.
        [b'm', b'o', b'v', b'e', b' ', ..] => Some((NOTHING, 1)),
        // The ends of a model's turn.
        b"s" | [b'|', .., b'|'] => Some((NOTHING, end? + 1)),
        b"b" | b"strong" | b"em" | b"span" | b"move" | b"step" | b"ol" | b"ul" => {
            Some((NOTHING, end? + 1))
        }
        _ => None,
    }
}

/// An HTML entity, or LaTeX's mark between columns.
fn ampersand(text: &[u8]) -> (Markup, usize) {
    match text.get(..6) {
        Some(b"&rarr;") => (means(Token::Arrow), 6),
        Some(b"&nbsp;" | b"&quot;") => (NOTHING, 6),
        _ => (NOTHING, 1),
    }
}
