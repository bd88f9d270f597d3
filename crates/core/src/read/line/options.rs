//! How to read.

use crate::read::notation::template::Template;
use crate::read::tokens::written::Form;

/// What the user has said about how to read.
#[derive(Debug, Clone, Default)]
pub(crate) struct ReadOptions {
    pub is_strict: bool,
    pub form: Option<Form>,
    pub template: Option<Template>,
    /// Then entries need their offsets, which costs time.
    pub lists_attempts: bool,
    pub buffers: Buffers,
}

/// Sizes that may change the speed, and never a report. Only tests choose others.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Buffers {
    pub cached_lines: usize,
    /// How many entries of a long list are played at a time.
    pub entries: usize,
    /// A long line is read in parts. So many bytes of each are read again, so that no move is torn.
    pub overlap: usize,
}

impl Default for Buffers {
    fn default() -> Self {
        Self { cached_lines: 4096, entries: 1024, overlap: 1 << 14 }
    }
}
