//! Finding the user's own names for the pegs in a line, whatever they are made of.

use std::ops::Range;

use super::lexer;

#[derive(Debug, Default)]
pub(crate) struct OwnNames {
    names: Vec<String>,
    /// Those that the lexer would split or drop: `Old Oak`, `🟥`. The others keep their meaning as
    /// words, so that a peg may be called `to`.
    compounds: Vec<String>,
}

impl OwnNames {
    pub(crate) fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let names: Vec<String> = names.map(String::from).collect();
        let compounds = names.iter().filter(|name| !lexer::is_one_token(name)).cloned().collect();
        Self { names, compounds }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The name that all of this text spells.
    pub(crate) fn spelled(&self, text: &str) -> Option<&str> {
        self.iter().find(|name| spelled_length(text, name) == Some(text.len()))
    }

    /// The place of the first compound name from the byte `start` on, and the longest there.
    pub(crate) fn next_compound(&self, text: &str, start: usize) -> Option<Range<usize>> {
        self.compounds.first()?;
        let is_in_word = |at: usize| {
            let is_word = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
            at > 0 && is_word(text.as_bytes().get(at - 1)) && is_word(text.as_bytes().get(at))
        };
        let places = (start..text.len()).filter(|&at| text.is_char_boundary(at) && !is_in_word(at));
        places.into_iter().find_map(|at| {
            let lengths =
                self.compounds.iter().filter_map(|name| spelled_length(&text[at..], name));
            Some(at..lengths.map(|length| at + length).filter(|&end| !is_in_word(end)).max()?)
        })
    }
}

/// How much of the text spells the name, in any case, and with the backslashes of JSON or Markdown.
fn spelled_length(text: &str, name: &str) -> Option<usize> {
    let mut rest = text;
    for wanted in name.chars() {
        let escaped = rest.strip_prefix('\\').filter(|after| after.starts_with(wanted));
        let mut characters = escaped.unwrap_or(rest).chars();
        characters.next().filter(|found| found.to_lowercase().eq(wanted.to_lowercase()))?;
        rest = characters.as_str();
    }
    Some(text.len() - rest.len())
}
