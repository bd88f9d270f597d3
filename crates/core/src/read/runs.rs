//! Gathers what the lines say into runs: moves that follow one another with no prose between.

use std::ops::Range;

use super::cues::Cue;
use super::label::Look;
use super::said::{Said, Stance};
use super::tags::Tag;
use super::tidy;

/// Entries are passed on when there are this many, or this much text.
const MOST_ENTRIES: usize = 2048;
const MOST_TEXT: usize = 1 << 20;
/// These stay behind, as the context of those that are passed on.
const CONTEXT: usize = 256;
/// As much of a line as a message quotes.
pub(crate) const LONGEST_QUOTE: usize = 160;
/// How many lines of prose may stand between a cue and its moves.
const REACH_OF_CUE: u32 = 3;

/// Something said, and where.
#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub said: Said,
    pub stance: Stance,
    pub look: Look,
    pub step: Option<u32>,
    pub line: u64,
    /// The characters before it, if they are being counted.
    pub offset: u64,
    /// Its bytes among those that are kept beside the entries.
    pub text: Range<u32>,
}

impl Entry {
    #[inline]
    pub(crate) fn text<'a>(&self, texts: &'a [u8]) -> &'a [u8] {
        &texts[self.text.start as usize..self.text.end as usize]
    }
}

/// What stands between a run and the one before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Lead {
    pub has_prose: bool,
    pub cue: Option<Cue>,
    /// The run is a new bracketed list.
    pub opens_list: bool,
}

impl Lead {
    /// With what an earlier lead said, unless this one says something itself.
    pub(crate) fn after(self, earlier: Self) -> Self {
        let cue = self.cue.or(earlier.cue.filter(|_| !self.has_prose));
        Self { has_prose: self.has_prose || earlier.has_prose, cue, ..self }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Run<'a> {
    pub lead: Lead,
    /// Moves, states, gaps, counts and what is unclear. A long run comes in parts.
    pub entries: &'a [Entry],
    pub texts: &'a [u8],
    /// Saves looking through the middle of a long list. It may be false for any run.
    pub is_all_moves: bool,
}

/// Receives what was read, in order.
pub(crate) trait Sink {
    fn run(&mut self, run: Run);
    fn tag(&mut self, tag: Tag);
    fn skip(&mut self, line: u64, text: &[u8], why: &'static str);
    fn prose(&mut self, line: u64, text: &[u8]);
}

#[derive(Debug, Default)]
pub(super) struct Runs {
    entries: Vec<Entry>,
    texts: Vec<u8>,
    lead: Lead,
    prose_since_cue: u32,
    /// The last move that was passed on.
    previous: Option<Entry>,
}

impl Runs {
    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry, text: &[u8]) {
        let start = self.texts.len() as u32;
        self.texts.extend_from_slice(&text[..text.len().min(4 * LONGEST_QUOTE + 4)]);
        self.entries.push(Entry { text: start..self.texts.len() as u32, ..entry });
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.entries.len() >= MOST_ENTRIES || self.texts.len() >= MOST_TEXT
    }

    /// The text of the last move, if it was near.
    pub(super) fn last_move(&self) -> Option<&[u8]> {
        let last = self.entries.iter().rev().take(8).find(|entry| entry.said.written().is_some());
        last.map(|entry| entry.text(&self.texts))
    }

    /// Passes on all entries at the end of the input, and otherwise all that have enough context.
    pub(super) fn pass_on(&mut self, sink: &mut impl Sink, context: &tidy::Context, is_last: bool) {
        let is_plain = self
            .previous
            .as_ref()
            .is_some_and(|previous| tidy::is_plain_list(previous, &self.entries, context));
        let mut length = self.entries.len();
        if !is_last {
            length -= CONTEXT.min(length / 4);
        }
        if !is_last && !is_plain {
            // If it can be helped, a run is not cut just after its start, which shows what it is.
            let start_of_run = self.entries[..length]
                .iter()
                .rposition(|entry| matches!(entry.said, Said::Prose(_) | Said::ListStart));
            length = start_of_run.filter(|&start| start > length / 2).unwrap_or(length);
        }
        let mut entries = std::mem::take(&mut self.entries);

        if !is_plain {
            tidy::tidy(&mut entries, length, context);
        }
        self.previous = entries[..length].last().cloned();
        let mut rest = &entries[..length];
        while let Some(first) = rest.first() {
            let is_in_run =
                |entry: &&Entry| belongs_to_run(entry) && is_loose(entry) == is_loose(first);
            let run = if is_plain { length } else { rest.iter().take_while(is_in_run).count() };
            if run == 0 {
                self.take_note(first, sink);
            } else {
                let lead = std::mem::take(&mut self.lead);
                sink.run(Run {
                    lead,
                    entries: &rest[..run],
                    texts: &self.texts,
                    is_all_moves: is_plain,
                });
            }
            rest = &rest[run.max(1)..];
        }
        entries.drain(..length);
        let passed = entries.first().map_or(self.texts.len() as u32, |entry| entry.text.start);
        self.texts.drain(..passed as usize);
        entries
            .iter_mut()
            .for_each(|entry| entry.text = entry.text.start - passed..entry.text.end - passed);
        self.entries = entries;
    }

    /// Deals with an entry between runs.
    fn take_note(&mut self, entry: &Entry, sink: &mut impl Sink) {
        match entry.said {
            Said::Skipped(why) => sink.skip(entry.line, entry.text(&self.texts), why),
            Said::ListStart => self.lead.opens_list = true,
            Said::Tag(tag) => {
                self.lead = Lead::default();
                sink.tag(tag);
            }
            Said::Prose(cue) => {
                self.add_prose(cue);
                sink.prose(entry.line, entry.text(&self.texts));
            }
            _ if entry.text(&self.texts).iter().any(u8::is_ascii_alphanumeric) => {
                sink.prose(entry.line, entry.text(&self.texts))
            }
            _ => {}
        }
    }

    /// The nearest cue counts, but a restart holds however much is said after it.
    fn add_prose(&mut self, cue: Option<Cue>) {
        self.prose_since_cue =
            if cue.is_some() { 0 } else { self.prose_since_cue.saturating_add(1) };
        let is_weak = cue.is_none_or(Cue::is_neutral);
        self.lead.has_prose = true;
        self.lead.cue = match self.lead.cue {
            Some(Cue::Restart) if is_weak => Some(Cue::Restart),
            // "Final answer", and then "The moves are:".
            Some(Cue::Final) if cue == Some(Cue::Answer) => Some(Cue::Final),
            earlier => cue.or(earlier.filter(|_| self.prose_since_cue < REACH_OF_CUE)),
        };
    }
}

#[inline]
fn belongs_to_run(entry: &Entry) -> bool {
    matches!(
        entry.said,
        Said::Move(..) | Said::State(_) | Said::Unclear(_) | Said::Gap { .. } | Said::Count(_)
    )
}

#[inline]
fn is_loose(entry: &Entry) -> bool {
    entry.stance == Stance::InProse
}
