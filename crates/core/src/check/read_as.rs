//! What was read, and how.

use crate::notation::PegNames;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Sentences,
    Short,
    List,
    Table,
    Positions,
    Log,
}

/// What settled how the pegs are numbered.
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
}

impl ReadAs {
    #[inline]
    pub(super) fn cover(&mut self, form: Form, line: u64) {
        self.form.get_or_insert(form);
        self.lines.get_or_insert((line, line)).1 = line;
    }
}
