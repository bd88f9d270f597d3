//! What was read, and how.

use std::ops::RangeInclusive;

use super::signs::Signs;
use super::verdict::Verdict;
use crate::notation::PegNames;
use crate::read::{Form, Skipped};

/// A report names no more ranges of lines, unless it keeps more moves.
const MOST_RANGES: usize = 1000;

/// What settled how the pegs are named.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Numbering {
    Option,
    List,
    CountLine,
    NoDifference,
}

/// What a [`Report`](crate::Report) was read from, and how.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ReadAs {
    pub(super) form: Option<Form>,
    pub(super) numbering: Option<(PegNames, Numbering)>,
    /// The lines that moves were read from, and the last of them, which the ranges may not reach.
    pub(super) move_lines: Vec<(u64, u64)>,
    pub(super) last_line: u64,
    pub(super) kept_moves: usize,
    /// Where attempts are listed: the characters before the move at which a failed list stops.
    #[doc(hidden)]
    pub stopped_at: u64,
    pub(super) lists_found: u64,
    pub(super) truncated: bool,
    pub(super) cut_off: bool,
    pub(super) in_answer_element: bool,
    pub(super) leading_steps: bool,
    pub(super) skipped: Skipped,
    pub(super) other_attempts: u64,
    /// Those of another list, which would solve the puzzle.
    pub(super) solving_lines: Option<(u64, u64)>,
    /// Whether the answer may be the rest of the list above it.
    pub(super) may_be_slip: bool,
    /// Whether there is prose, and no whole `<answer>` element.
    pub(super) is_loose_in_prose: bool,
    /// The first step number that is used twice in a row, and its second line.
    pub(super) repeated_step: Option<(u32, u64)>,
    /// The number of moves, where a list begins with it.
    pub(super) count_line: Option<u32>,
    pub(super) signs: Signs,
}

impl ReadAs {
    /// The notation of the answer, if one was found.
    pub fn form(&self) -> Option<Form> {
        self.form
    }

    /// How the answer names the pegs, if that could be told.
    pub fn peg_names(&self) -> Option<PegNames> {
        self.numbering.clone().map(|(names, _)| names)
    }

    /// The answer's lines, counted from 1.
    pub fn lines(&self) -> Option<RangeInclusive<u64>> {
        self.span().map(|(first, last)| first..=last)
    }

    /// The lines among those that moves were read from, as at most 1,000 ranges, or one for each
    /// [kept move](super::Checker::keep_moves).
    pub fn move_lines(&self) -> impl Iterator<Item = RangeInclusive<u64>> {
        self.move_lines.iter().map(|&(first, last)| first..=last)
    }

    /// The number of bracketed lists in the text.
    pub fn lists_found(&self) -> u64 {
        self.lists_found
    }

    /// Whether the answer breaks off, at an ellipsis or because it was cut short.
    pub fn truncated(&self) -> bool {
        self.truncated
    }

    /// Whether a failed reply ran out of tokens: it says so, or it ends inside its thinking, a move
    /// or a bracketed list.
    pub fn cut_off(&self) -> bool {
        self.cut_off
    }

    /// Whether the answer stands in `<answer>` tags.
    pub fn in_answer_element(&self) -> bool {
        self.in_answer_element
    }

    /// Whether the numbers that lead the moves were taken as steps rather than disks.
    pub fn leading_steps(&self) -> bool {
        self.leading_steps
    }

    /// How many mentions of a move were not played.
    pub fn skipped(&self) -> u64 {
        self.skipped.count
    }

    pub(super) fn span(&self) -> Option<(u64, u64)> {
        Some((self.move_lines.first()?.0, self.last_line))
    }

    #[inline]
    pub(super) fn cover(&mut self, form: Form, lines: RangeInclusive<u64>) {
        let (first, last) = lines.into_inner();
        self.form.get_or_insert(form);
        self.last_line = last;
        if let Some((_, end)) = self.move_lines.last_mut().filter(|(_, end)| first <= end + 1) {
            *end = last;
        } else if self.move_lines.len() < MOST_RANGES.max(self.kept_moves) {
            self.move_lines.push((first, last));
        }
    }
}

/// What one attempt came to.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AttemptSummary {
    pub lines: (u64, u64),
    /// The characters before its first move.
    pub offset: u64,
    pub in_thinking: bool,
    pub is_answer: bool,
    pub verdict: Verdict,
    pub moves: u64,
    pub legal_moves: u64,
}
