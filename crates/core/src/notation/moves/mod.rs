//! Reading moves as people and models write them. Nothing here knows whether a move is legal.

mod bare;
pub(crate) mod brackets;
mod cursor;
pub(crate) mod decode;
mod keyed;
pub(crate) mod line;
mod phrase;
pub(crate) mod table;
pub(crate) mod token;
pub(crate) mod words;

/// A peg as it was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PegRef {
    /// By letter or by name, so that its index is certain.
    Index(u8),
    Middle,
    Rightmost,
    /// Counted from 0 or from 1.
    Number(u32),
}

/// A disk as it was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DiskRef {
    Unsaid,
    Number(u32),
    /// A number at the head of a line, which may only be counting the lines.
    Leading(u32),
    Middle,
    Largest,
}

/// A move as it was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Said {
    pub disk: DiskRef,
    /// Left out only where the disk is named.
    pub from: Option<PegRef>,
    pub to: PegRef,
}

impl Said {
    /// One peg by number and the other by letter is a slip, not a notation.
    fn new(disk: DiskRef, from: PegRef, to: PegRef) -> Option<Self> {
        (matches!(from, PegRef::Number(_)) == matches!(to, PegRef::Number(_))).then_some(Self {
            disk,
            from: Some(from),
            to,
        })
    }
}

/// Where something was written.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Spot<'a> {
    pub line: u64,
    pub text: &'a [u8],
}

/// A message quotes no more of a line than this.
pub(crate) const MAX_QUOTED_BYTES: usize = 160;

impl<'a> Spot<'a> {
    /// The whole line if it is short, and else only the part.
    pub(crate) fn narrowed(self, part: std::ops::Range<usize>) -> Self {
        if self.text.len() <= MAX_QUOTED_BYTES {
            return self;
        }
        Self { text: &self.text[part.start..part.end.min(part.start + MAX_QUOTED_BYTES)], ..self }
    }
}
