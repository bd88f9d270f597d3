//! A line to tokens. Quotes, emphasis and other markup are dropped, so no notation has to mind them.

use std::ops::Range;

use logos::{Lexer, Logos};

use super::own_names::OwnNames;
use super::words::{self, Word};

#[derive(Logos, Debug, Clone, Copy, PartialEq, Eq)]
// Space, quotes and emphasis; invisible characters; ticks and emoji.
#[logos(skip r"[ '*_`$\x00-\x08\x0b\x0c\x0e-\x1f\u{a0}‘’“”\u{feff}\u{2000}-\u{200d}\u{202f}\u{3000}\u{fe0f}]")]
#[logos(skip r"[\u{2600}-\u{2793}\u{1f300}-\u{1faff}]")]
// Colour codes, and the times that logs begin their lines with.
#[logos(skip r"\x1b\[[0-9;]*[A-Za-z]")]
#[logos(skip r"[0-9]{4}[-/][01][0-9][-/][0-3][0-9]T?|[0-9][0-9]?:[0-5][0-9]:[0-5][0-9](\.[0-9]+|,[0-9]{3} )?Z?")]
// LaTeX.
#[logos(skip r"\\(begin|end)\{[a-z*]*\}|\\(q?quad|left|right|item|hline|[(),;!]|\[ )?| \\\]|&")]
// HTML, and the ends of a model's turn. In "Move disk <n>" the brackets carry meaning.
#[logos(skip r"</?(s|b|i|strong|em|span|move|step|ol|ul|table|tbody|thead)>|<(td|th)>|/>|&nbsp;|&quot;|<\|[a-z_]*\|>")]
pub(crate) enum Token {
    /// Spreadsheets and pandas write whole numbers as 2.0.
    #[regex(r"[0-9]+(\.0+)?", number)]
    Number(u32),
    #[regex(r"[0-9]+\.[0-9]*[1-9][0-9]*")]
    Fraction,
    /// "3rd".
    #[regex(r"[0-9]+(st|nd|rd|th)", number)]
    Ordinal(u32),
    /// In upper case.
    #[regex(r"[A-Za-z]", |lexer| lexer.slice().as_bytes()[0].to_ascii_uppercase(), priority = 3)]
    Letter(u8),
    #[regex(r"[A-Za-z\u{c0}-\u{24f}]+(['’](s|t|d|m|ll|re|ve))?", word, priority = 2)]
    #[regex(r"[\u{370}-\u{1fff}\u{3040}-\u{d7ff}]+", |_| Word::Unknown)]
    #[token("<move", |_| Word::Move)]
    Word(Word),
    #[regex(r"[-=–—]*(>|&gt;|\\u003e)|[→⇒⟶⟹➔➜➝➞➡↦⇨⭢]|&rarr;|\\u2192")]
    #[regex(r"\\(to|(long|Long)?rightarrow|Rightarrow|mapsto)|\\xrightarrow\{[^}\n]{0,8}\}")]
    Arrow,
    #[regex(r"[\[({]", |lexer| lexer.slice().as_bytes()[0])]
    Open(u8),
    #[regex(r"[\])}]")]
    Close,
    #[regex("[,，、]")]
    Comma,
    /// Also a line break that is spelled out in JSON or in LaTeX.
    #[regex(r";|\\n|\\\\")]
    Semicolon,
    #[regex("[:=：]")]
    Colon,
    #[regex(r"[|│\t]|</(td|th)>")]
    Bar,
    /// The last of these is the key round a digit, which numbers a line.
    #[regex(r"[.!。\u{20e3}]")]
    Dot,
    #[regex("[?？]")]
    Question,
    #[regex("[-–—−─]")]
    Dash,
    #[token("/")]
    Slash,
    #[regex("[+•◦·‣▪●]")]
    Bullet,
    #[regex(r"\.\.\.+|\. \. \.|[…⋮⋯]|\\[lcv]?dots")]
    Ellipsis,
    /// Begins a comment, or a heading in Markdown.
    #[regex(r"#+|//|/\*|<!--")]
    Comment,
    /// A bracket may join several lines into one.
    #[regex(r"\r\n?|\n|\*/")]
    Newline,
    /// LaTeX's mark of a final answer.
    #[token(r"\boxed{")]
    Boxed,
    /// Such as `\text{`. Like the next, it is only seen in this file.
    #[regex(r"\\[a-zA-Z]+\{|_\{", priority = 1)]
    MarkupBrace,
    #[token("\"")]
    Quote,
    Other,
}

fn number(lexer: &mut Lexer<Token>) -> u32 {
    let digits = lexer.slice().bytes().take_while(u8::is_ascii_digit);
    digits
        .fold(0, |value: u32, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()))
}

fn word(lexer: &mut Lexer<Token>) -> Word {
    words::meaning(lexer.slice().as_bytes())
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Lexeme {
    pub token: Token,
    pub start: u32,
    pub end: u32,
    /// Whether it stands between double quotes.
    pub is_quoted: bool,
}

impl Lexeme {
    fn new(token: Token, place: Range<usize>) -> Self {
        Self { token, start: place.start as u32, end: place.end as u32, is_quoted: false }
    }

    pub(crate) fn place(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Each of `own_names` is one token, whatever it is made of.
pub(crate) fn tokenize(text: &str, own_names: &OwnNames, lexemes: &mut Vec<Lexeme>) {
    lexemes.clear();
    let (mut nesting, mut start) = (Nesting::default(), 0);
    while let Some(name) = own_names.next_compound(text, start) {
        add_tokens(&text[..name.start], start, &mut nesting, lexemes);
        start = name.end;
        lexemes.push(Lexeme::new(Token::Word(Word::Unknown), name));
    }
    add_tokens(text, start, &mut nesting, lexemes);
}

pub(crate) fn is_one_token(text: &str) -> bool {
    let mut lexemes = Vec::new();
    tokenize(text, &OwnNames::default(), &mut lexemes);
    matches!(lexemes[..], [only] if only.place() == (0..text.len()) && only.token != Token::Comment)
}

#[derive(Default)]
struct Nesting {
    /// A bit for each open brace, the innermost lowest: whether it is markup.
    braces: u32,
    is_in_string: bool,
}

/// Adds the tokens from the byte `start` on.
fn add_tokens(text: &str, start: usize, nesting: &mut Nesting, lexemes: &mut Vec<Lexeme>) {
    let Nesting { braces, is_in_string } = nesting;
    let mut lexer = Token::lexer(text);
    lexer.bump(start);
    while let Some(token) = lexer.next() {
        let place = lexer.span();
        let (first, after) = (text.as_bytes()[place.start], &text.as_bytes()[place.end..]);
        let previous = || lexemes.last().map(|last| (last.token, last.end as usize == place.start));
        let token = match token.unwrap_or(Token::Other) {
            Token::Quote => {
                *is_in_string = !*is_in_string;
                continue;
            }
            token @ (Token::MarkupBrace | Token::Boxed | Token::Open(b'{')) => {
                *braces = *braces << 1 | u32::from(token != Token::Open(b'{'));
                if token == Token::MarkupBrace { continue } else { token }
            }
            Token::Close if first == b'}' => {
                let is_markup = *braces & 1 == 1;
                *braces >>= 1;
                if is_markup { continue } else { Token::Close }
            }
            Token::Comment if *is_in_string || is_number_sign(previous(), after) => continue,
            Token::Dash if is_hyphen(previous(), after) => continue,
            Token::Letter(letter) => {
                indexed_noun(letter, after).map_or(Token::Letter(letter), Token::Word)
            }
            Token::Word(Word::Unknown) => {
                split_compound(text, place, lexemes);
                continue;
            }
            token => token,
        };
        lexemes.push(Lexeme { is_quoted: *is_in_string, ..Lexeme::new(token, place) });
    }
}

/// "Disk #1", "#1", and a column that is called "#".
fn is_number_sign(previous: Option<(Token, bool)>, after: &[u8]) -> bool {
    match previous.map(|(token, _)| token) {
        Some(Token::Word(Word::Disk | Word::Peg | Word::Move | Word::Step) | Token::Bar) => true,
        None | Some(Token::Word(_)) => after.first().is_some_and(u8::is_ascii_digit),
        _ => false,
    }
}

/// "Disk-1", "peg-A".
fn is_hyphen(previous: Option<(Token, bool)>, after: &[u8]) -> bool {
    matches!(previous, Some((Token::Word(Word::Disk | Word::Peg | Word::Move), true)))
        && after.first().is_some_and(u8::is_ascii_alphanumeric)
}

/// The D of `D1` or `D_{1}`, and the P, R or T of a peg, rod or tower.
fn indexed_noun(letter: u8, after: &[u8]) -> Option<Word> {
    let index = after.strip_prefix(b"_{").or(after.strip_prefix(b"_")).unwrap_or(after);
    // Not the D of "1AD2AC".
    let has_index =
        index.first()?.is_ascii_digit() && !index.get(1).is_some_and(u8::is_ascii_alphabetic);
    match letter {
        b'D' if has_index => Some(Word::Disk),
        b'P' | b'R' | b'T' if has_index => Some(Word::Peg),
        _ => None,
    }
}

fn split_compound(text: &str, place: Range<usize>, lexemes: &mut Vec<Lexeme>) {
    let word = text[place.clone()].as_bytes();
    let Some(boundary) = words::boundary(word) else {
        return lexemes.push(Lexeme::new(Token::Word(Word::Unknown), place));
    };
    let tail = match &word[boundary..] {
        [letter] => Token::Letter(letter.to_ascii_uppercase()),
        tail => Token::Word(words::meaning(tail)),
    };
    let (head, boundary) = (Token::Word(words::meaning(&word[..boundary])), place.start + boundary);
    lexemes
        .extend([Lexeme::new(head, place.start..boundary), Lexeme::new(tail, boundary..place.end)]);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tokens(text: &str) -> Vec<Token> {
        let mut lexemes = Vec::new();
        tokenize(text, &OwnNames::new(["old oak"].into_iter()), &mut lexemes);
        lexemes.iter().map(|lexeme| lexeme.token).collect()
    }

    #[test]
    fn markup_changes_nothing() {
        for text in [
            "**Disk #1** `PegA` → \"c\" 🎉",
            r"$D_{1}$ \text{peg } a \rightarrow \textbf{C}",
            "12:00:01 \u{1b}[1;32m<b>disc-1.0</b> ROD A -&gt; C<|im_end|>",
        ] {
            assert_eq!(tokens(text), tokens("disk 1 peg A -> C"), "{text}");
        }
    }

    #[test]
    fn an_own_name_is_one_token() {
        assert_eq!(
            tokens("Old Oak -> x"),
            [Token::Word(Word::Unknown), Token::Arrow, Token::Letter(b'X')]
        );
    }
}
