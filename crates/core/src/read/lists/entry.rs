//! What is said, together with where and how it is written.

use std::ops::{Range, RangeInclusive};

use crate::error::wording::excerpt;
use crate::read::line::cache::Known;
use crate::read::line::label::Style;
use crate::read::notation::meaning::{Meaning, Setting};
use crate::read::tokens::written::Written;

/// As much of a line as a message quotes.
const LONGEST_QUOTE: usize = 160;
/// Entries are passed on early if their boards take this much memory.
const MOST_BOARD_BYTES: usize = 1 << 22;

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub meaning: Meaning,
    pub(crate) setting: Setting,
    pub(crate) style: Style,
    pub step: Option<u32>,
    pub line: u64,
    /// How many further lines it takes, as a board with a peg to a line does.
    pub(crate) more_lines: u16,
    /// The characters before it, if they are being counted.
    pub offset: u64,
    /// Its bytes among those that [`Entries`] keeps.
    pub(crate) text: Range<u32>,
}

impl Entry {
    #[inline(always)]
    pub(crate) fn plain(meaning: Meaning, (line, offset): (u64, u64)) -> Self {
        let (setting, style) = Default::default();
        Self { meaning, setting, style, step: None, line, more_lines: 0, offset, text: 0..0 }
    }

    #[inline(always)]
    pub(crate) fn of(
        Known { written, form, setting, style, step, .. }: Known,
        place: (u64, u64),
    ) -> Self {
        Self { setting, style, step, ..Self::plain(Meaning::Move(written, form), place) }
    }

    pub(crate) fn is_after_phrase(&self) -> bool {
        self.setting == Setting::AfterPhrase
    }

    pub(crate) fn lines(&self) -> RangeInclusive<u64> {
        self.line..=self.line + u64::from(self.more_lines)
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Entries {
    entries: Vec<Entry>,
    texts: Vec<u8>,
    board_bytes: usize,
}

impl Entries {
    pub(crate) fn all(&self) -> &[Entry] {
        &self.entries
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = Written> + Clone {
        self.entries.iter().filter_map(|entry| entry.meaning.written())
    }

    pub(crate) fn spot(&self, entry: &Entry) -> Spot<'_> {
        let text = &self.texts[entry.text.start as usize..entry.text.end as usize];
        Spot { line: entry.line, text }
    }

    pub(crate) fn push(&mut self, entry: Entry, text: &[u8]) {
        if let Meaning::Board(board) | Meaning::Claim(board) = &entry.meaning {
            self.board_bytes += board.homes.as_ref().map_or(0, Vec::len);
        }
        self.push_with(|| entry, text);
    }

    /// Makes room first, so that the entry is built in its place. A copy would halve a list's rate.
    #[inline(always)]
    pub(crate) fn push_with(&mut self, entry: impl FnOnce() -> Entry, text: &[u8]) {
        let start = self.texts.len() as u32;
        self.texts.extend_from_slice(&text[..text.len().min(4 * LONGEST_QUOTE + 4)]);
        let text = start..self.texts.len() as u32;
        self.entries.extend(std::iter::once_with(|| Entry { text, ..entry() }));
    }

    /// Takes all but the first `kept` away.
    pub(crate) fn split_off(&mut self, kept: usize) -> Self {
        let mut rest = Self::default();
        self.entries[kept..].iter().for_each(|it| rest.push(it.clone(), self.spot(it).text));
        self.entries.truncate(kept);
        rest
    }

    /// Takes over all of `other`.
    pub(crate) fn append(&mut self, other: &mut Self) {
        if self.entries.capacity() == 0 {
            std::mem::swap(self, other);
        }
        for entry in &other.entries {
            self.push(entry.clone(), other.spot(entry).text);
        }
        other.clear();
    }

    pub(crate) fn is_full(&self, most: usize) -> bool {
        self.entries.len() >= most || self.board_bytes >= MOST_BOARD_BYTES
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.texts.clear();
        self.board_bytes = 0;
    }
}

/// Where something was written.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Spot<'a> {
    pub line: u64,
    pub text: &'a [u8],
}

impl Spot<'_> {
    /// The text, made safe to print.
    pub(crate) fn quote(self) -> String {
        excerpt(&String::from_utf8_lossy(self.text), LONGEST_QUOTE)
    }
}

/// A [`Spot`] that outlives its line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Quote {
    pub line: u64,
    text: Box<[u8]>,
}

impl Quote {
    pub(crate) fn spot(&self) -> Spot<'_> {
        Spot { line: self.line, text: &self.text }
    }
}

impl From<Spot<'_>> for Quote {
    fn from(Spot { line, text }: Spot) -> Self {
        Self { line, text: text[..text.len().min(4 * LONGEST_QUOTE + 4)].into() }
    }
}
