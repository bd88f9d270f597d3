//! What was read, and how.

use super::answer::Candidate;
use super::report::{Report, Verdict};
use super::skipped::Skipped;
use crate::notation::PegNames;
use crate::read::Form;

/// What settled how the pegs are named.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbering {
    Option,
    List,
    CountLine,
    NoDifference,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct ReadAs {
    pub form: Option<Form>,
    pub numbering: Option<(PegNames, Numbering)>,
    /// The first and the last line that was used.
    pub lines: Option<(u64, u64)>,
    pub lists_found: u64,
    pub truncated: bool,
    pub in_answer_element: bool,
    /// Whether the numbers that lead the moves are steps rather than disks.
    pub leading_steps: bool,
    pub skipped: Skipped,
    pub other_attempts: u64,
    /// The first step number that is used twice in a row, and its second line.
    pub repeated_step: Option<(u32, u64)>,
}

impl ReadAs {
    #[inline]
    pub(super) fn cover(&mut self, form: Form, line: u64) {
        self.form.get_or_insert(form);
        self.lines.get_or_insert((line, line)).1 = line;
    }
}

/// What one attempt came to.
#[derive(Debug, Clone, PartialEq, Eq)]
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

impl AttemptSummary {
    /// A game log is one attempt.
    pub(super) fn of_log(report: &Report) -> Self {
        let Report { verdict, moves, legal_moves, .. } = *report;
        let lines = report.read_as.lines.unwrap_or((1, 1));
        Self { lines, offset: 0, in_thinking: false, is_answer: true, verdict, moves, legal_moves }
    }

    pub(super) fn of(candidate: &Candidate) -> Self {
        let (line, offset) =
            candidate.attempt.first().map_or((0, 0), |first| (first.line, first.offset));
        Self {
            lines: candidate.lines.unwrap_or((line, line)),
            offset,
            in_thinking: candidate.region.in_thinking,
            is_answer: false,
            verdict: candidate.verdict,
            moves: candidate.moves,
            legal_moves: candidate.legal_moves,
        }
    }
}
