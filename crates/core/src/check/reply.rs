//! Splitting a stream into lines, and finding the part of a reply that is its answer.

use std::io::{ErrorKind, Read};

use super::list::Graded;
use super::passage::Passage;
use super::replay::Setting;
use super::tags::{Tag, tag_at};
use crate::control::Control;
use crate::error::Result;
use crate::notation::moves::{Boundary, Spot};

/// A longer line is read in parts, so that memory stays bounded.
const LONGEST_LINE: usize = 64 << 10;

pub(super) fn read<'a>(
    mut input: impl Read,
    setting: &'a Setting,
    control: &Control,
) -> Result<Graded<'a>> {
    // A line has to hold a whole position.
    let longest = LONGEST_LINE + 9 * setting.oracle.puzzle.disks();
    let mut reply = Reply {
        setting,
        outside: Passage::new(setting),
        open: None,
        closed: None,
        is_thinking: false,
        line: 1,
    };
    let (mut buffer, mut filled, mut searched, mut follows_return) =
        (vec![0; 8 << 10], 0, 0, false);
    loop {
        control.report(reply.line, None, "lines");
        control.go_on()?;
        let length = match input.read(&mut buffer[filled..]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            outcome => outcome?,
        };
        if length == 0 {
            reply.read(&buffer[..filled], Boundary::End)?;
            return Ok(reply.finish());
        }
        filled += length;
        let mut start = 0;
        while let Some(end) =
            memchr::memchr2(b'\n', b'\r', &buffer[searched..filled]).map(|end| end + searched)
        {
            if !(follows_return && end == start && buffer[end] == b'\n') {
                reply.read_line(&buffer[start..end])?;
            }
            let length = end - start;
            (start, follows_return) = (end + 1, buffer[end] == b'\r');
            if !follows_return {
                start += reply.recall_lines(&buffer[start..filled], length);
            }
            searched = start;
        }
        if filled - start >= longest {
            start += reply.read(whole_tokens(&buffer[start..filled]), Boundary::MoreOfLine)?;
            follows_return = false;
        }
        let was_full = filled == buffer.len();
        buffer.copy_within(start..filled, 0);
        filled -= start;
        searched = filled;
        if was_full && buffer.len() < 2 * longest {
            buffer.resize(2 * buffer.len(), 0);
        }
    }
}

/// As much of an unfinished line as ends where no word, number or tag can be split.
fn whole_tokens(text: &[u8]) -> &[u8] {
    let floor = text.len() - 1024;
    let last = |marks: &[u8]| text[floor..].iter().rposition(|byte| marks.contains(byte));
    last(b"])};").or_else(|| last(b", \t")).map_or(text, |at| &text[..=floor + at])
}

struct Reply<'a> {
    setting: &'a Setting,
    outside: Passage<'a>,
    /// The `<answer>` element that is being read.
    open: Option<Passage<'a>>,
    /// The last whole one.
    closed: Option<Passage<'a>>,
    is_thinking: bool,
    line: u64,
}

impl<'a> Reply<'a> {
    #[inline]
    fn read_line(&mut self, text: &[u8]) -> Result<()> {
        let line = self.line;
        if self.is_thinking || self.passage().recall_all([text].into_iter(), line) == 0 {
            self.read(text, Boundary::Line)?;
        }
        self.line += 1;
        Ok(())
    }

    /// The fast path: takes known lines for as long as each is `length` bytes, as most in a long
    /// list are, which saves looking for their ends. Returns how many bytes it used.
    #[inline]
    fn recall_lines(&mut self, text: &[u8], length: usize) -> usize {
        if self.is_thinking {
            return 0;
        }
        let line = self.line;
        let taken = self.passage().recall_all(
            text.chunks_exact(length + 1).map_while(|line| line.strip_suffix(b"\n")),
            line,
        );
        self.line += taken;
        taken as usize * (length + 1)
    }

    /// Returns how many bytes it used, which is all of them unless the line goes on.
    fn read(&mut self, text: &[u8], boundary: Boundary) -> Result<usize> {
        let mut start = 0;
        for at in memchr::memchr_iter(b'<', text) {
            if let Some((tag, length)) = tag_at(text, at).filter(|_| at >= start) {
                self.read_between_tags(&text[start..at], Boundary::Line)?;
                self.obey(tag);
                start = at + length;
            }
        }
        Ok(start + self.read_between_tags(&text[start..], boundary)?)
    }

    fn read_between_tags(&mut self, text: &[u8], boundary: Boundary) -> Result<usize> {
        let spot = Spot { line: self.line, text };
        if self.is_thinking { Ok(text.len()) } else { self.passage().read(spot, boundary) }
    }

    #[inline]
    fn passage(&mut self) -> &mut Passage<'a> {
        self.open.as_mut().unwrap_or(&mut self.outside)
    }

    fn obey(&mut self, tag: Tag) {
        match tag {
            Tag::Think => self.is_thinking = true,
            Tag::EndThink if self.is_thinking => self.is_thinking = false,
            // Some chat templates put the opening tag in the prompt.
            Tag::EndThink => {
                (self.outside, self.open, self.closed) = (Passage::new(self.setting), None, None)
            }
            Tag::Answer if !self.is_thinking => self.open = Some(Passage::new(self.setting)),
            Tag::EndAnswer if !self.is_thinking && self.open.is_some() => {
                self.closed = self.open.take()
            }
            _ => {}
        }
    }

    /// An element that was never closed counts only if it holds moves: prose may mention the tag.
    fn finish(self) -> Graded<'a> {
        let Some(answer) =
            self.open.and_then(|mut open| open.has_moves().then_some(open)).or(self.closed)
        else {
            return self.outside.finish();
        };
        let mut graded = answer.finish();
        graded.read_as.in_answer_element = true;
        graded
    }
}
