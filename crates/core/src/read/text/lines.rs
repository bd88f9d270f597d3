//! Text to lines, through a window of bounded size that also shows what comes next.

use std::io::Read;

use super::require_text;
use crate::error::Result;

/// What ends a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// A line break, or a tag.
    Break,
    /// Nothing yet: the line is too long, and is read in parts.
    Unfinished,
    /// The end of the input, where a reply may have been cut off.
    EndOfInput,
}

pub(crate) struct Lines<'a> {
    input: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// Where the unread text begins in the buffer.
    start: usize,
    /// No line is longer, and at least this much is in view beyond it.
    longest: usize,
    is_drained: bool,
    /// The number of the line that the unread text begins with.
    pub number: u64,
    /// The characters before the unread text, if they are being counted.
    pub characters: Option<u64>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(input: &'a mut dyn Read, longest: usize, counts_characters: bool) -> Self {
        let (buffer, characters) = (Vec::new(), counts_characters.then_some(0));
        Self { input, buffer, start: 0, longest, is_drained: false, number: 1, characters }
    }

    /// Makes sure that a whole line is in view. False at the end of the input.
    pub(crate) fn fill(&mut self) -> Result<bool> {
        Ok(!self.ahead(2 * self.longest)?.is_empty())
    }

    /// This much of the unread text, or all of it.
    pub(crate) fn ahead(&mut self, length: usize) -> Result<&[u8]> {
        if self.unread().len() < length && !self.is_drained {
            self.buffer.drain(..std::mem::take(&mut self.start));
            let (held, wanted) = (self.buffer.len(), length + self.longest - self.buffer.len());
            self.is_drained =
                self.input.take(wanted as u64).read_to_end(&mut self.buffer)? < wanted;
            require_text(&self.buffer[held..])?;
        }
        Ok(&self.unread()[..length.min(self.unread().len())])
    }

    /// Puts other text in the place of the next `length` bytes. What follows them does not move.
    pub(crate) fn replace(&mut self, length: usize, text: &[u8]) -> Result<()> {
        let (end, spare) = (self.start + length, length.saturating_sub(text.len()));
        self.buffer[self.start..][..spare].fill(0);
        self.start += spare;
        self.buffer.splice(self.start..end, text.iter().copied());
        require_text(text)
    }

    /// All that is held, read or not, with its replacements.
    pub(crate) fn held(&self) -> Vec<u8> {
        self.buffer.iter().copied().filter(|&byte| byte != 0).collect()
    }

    /// The line that the unread text begins with, and the characters before it if they are counted.
    pub(crate) fn place(&self) -> (u64, u64) {
        (self.number, self.characters.unwrap_or(0))
    }

    /// The next line, and whatever is in view after it.
    pub(crate) fn unread(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// The length of the unread text up to the end of the line that goes on at `from`.
    pub(crate) fn end_of_line(&self, from: usize) -> (usize, Ending) {
        let unread = self.unread();
        let reach = unread.len().min(self.longest);
        match memchr::memchr2(b'\n', b'\r', &unread[from.min(reach)..reach]) {
            Some(length) => (from + length, Ending::Break),
            None if reach == unread.len() => (reach, Ending::EndOfInput),
            None => (whole_words(&unread[..reach]), Ending::Unfinished),
        }
    }

    /// Where the line begins that follows the one that ends at `end`.
    pub(crate) fn next_line(&self, end: usize) -> usize {
        end + break_length(&self.unread()[end..])
    }

    /// Passes one whole line of this length.
    pub(crate) fn pass_line(&mut self, length: usize) {
        let line_break = break_length(&self.unread()[length..]);
        self.pass_breaks(length + line_break, u64::from(line_break > 0));
    }

    /// Passes text that may span lines.
    pub(crate) fn pass(&mut self, length: usize) {
        self.pass_breaks(length, count_breaks(&self.unread()[..length]));
    }

    /// Passes text with this many line breaks.
    pub(crate) fn pass_breaks(&mut self, length: usize, breaks: u64) {
        self.number += breaks;
        if let Some(characters) = &mut self.characters {
            *characters += count_characters(&self.buffer[self.start..self.start + length]);
        }
        self.start += length;
    }
}

/// The length of the line break that the text begins with.
pub(crate) fn break_length(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

pub(crate) fn count_breaks(text: &[u8]) -> u64 {
    let is_whole = |&at: &usize| break_length(&text[at..]) == 1;
    memchr::memchr2_iter(b'\n', b'\r', text).filter(is_whole).count() as u64
}

pub(crate) fn count_characters(text: &[u8]) -> u64 {
    let begins_character = |byte: &&u8| **byte & 0xc0 != 0x80;
    text.iter().filter(begins_character).count() as u64
}

/// The length of as much of an unfinished line as ends where no word, number or tag is split.
fn whole_words(text: &[u8]) -> usize {
    let floor = text.len() - 256;
    let last = text[floor..].iter().rposition(|byte| b" \t,;]>".contains(byte));
    last.map_or(text.len(), |at| floor + at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_break_ends_one_line() {
        let mut text = "é\r\nb\rc\n\nd".as_bytes();
        let (mut lines, mut seen) = (Lines::new(&mut text, 1024, true), vec![]);
        while lines.fill().unwrap() {
            let (length, ending) = lines.end_of_line(0);
            seen.push((lines.number, lines.characters.unwrap(), length, ending == Ending::Break));
            lines.pass_line(length);
        }
        let expected =
            [(1, 0, 2, true), (2, 3, 1, true), (3, 5, 1, true), (4, 7, 0, true), (5, 8, 1, false)];
        assert_eq!(seen, expected);
    }
}
