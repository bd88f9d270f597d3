//! Reading moves as people and models write them. Nothing here knows whether a move is legal.

mod bare;
pub(crate) mod brackets;
mod cursor;
pub(crate) mod decode;
mod keyed;
pub(crate) mod line;
mod markup;
mod phrase;
pub(crate) mod stacks;
mod symbols;
pub(crate) mod table;
pub(crate) mod token;
pub(crate) mod words;

use std::ops::Range;

use token::Token;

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

impl PegRef {
    #[inline]
    fn of_field(token: Token) -> Option<Self> {
        match token {
            Token::Number(number) => Some(Self::Number(number)),
            Token::Letter(letter) => Some(Self::Index(letter - b'a')),
            _ => None,
        }
    }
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

    /// Whether the two agree in all that both say. Made twice in a row, no move is legal.
    pub(crate) fn restates(self, other: Self) -> bool {
        fn agree<T: PartialEq>(first: Option<T>, second: Option<T>) -> bool {
            first.zip(second).is_none_or(|(first, second)| first == second)
        }
        let is_identified = self.from.and(other.from).is_some()
            || self.named_disk().and(other.named_disk()).is_some();
        is_identified
            && self.to == other.to
            && agree(self.from, other.from)
            && agree(self.named_disk(), other.named_disk())
    }

    /// Whether its target may be only the first letter of "peg", "rod" or "tower".
    pub(crate) fn may_be_cut_off(self) -> bool {
        b"prt".iter().any(|letter| self.to == PegRef::Index(letter - b'a'))
    }

    pub(crate) fn named_disk(self) -> Option<u32> {
        if let DiskRef::Number(number) = self.disk { Some(number) } else { None }
    }
}

/// How a move was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// `1 A C`, with its number of fields.
    Bare(usize),
    /// `A -> C`
    Linked,
    /// `Move disk 1 from A to C`
    Worded,
}

/// A move within a line.
#[derive(Debug, Clone)]
pub(crate) struct Found {
    pub said: Said,
    pub style: Style,
    /// The bytes that it takes.
    pub place: Range<usize>,
}

/// What is known about a line from outside it.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Habit {
    /// How many fields the last move had, if it was bare; 2 after a count line; else 0.
    pub fields: usize,
    /// The line goes on beyond these lexemes.
    pub is_partial: bool,
    /// The line stands where the next move of a list would.
    pub is_under_way: bool,
    /// It is an element of a list, and so no more than one move.
    pub is_whole: bool,
}

impl Habit {
    const ONE_MOVE: Self =
        Self { fields: 0, is_partial: false, is_under_way: false, is_whole: true };
}

/// What comes after a piece of text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Boundary {
    /// A line break, or a tag.
    Line,
    /// More of the same very long line.
    MoreOfLine,
    /// Nothing: the text may have been cut off here.
    End,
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
    pub(crate) fn narrowed(self, part: Range<usize>) -> Self {
        if self.text.len() <= MAX_QUOTED_BYTES {
            return self;
        }
        Self { text: &self.text[part.start..part.end.min(part.start + MAX_QUOTED_BYTES)], ..self }
    }
}
