//! What is wrong with a list, and where.

use crate::accessors::accessors;
use crate::puzzle::IllegalMove;
use crate::read::LONGEST_QUOTE;
use crate::wording::excerpt;

/// Where something was written.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spot<'a> {
    pub line: u64,
    pub text: &'a [u8],
}

impl Spot<'_> {
    /// The text, made safe to print.
    pub(super) fn quote(self) -> String {
        excerpt(&String::from_utf8_lossy(self.text), LONGEST_QUOTE)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    Illegal(IllegalMove),
    NotOneMove,
    NoMoves,
    UnreadableMove,
    AmbiguousPegs,
    BadRow,
}

impl Reason {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Illegal(IllegalMove::NoSuchPeg) => "no-such-peg",
            Self::Illegal(IllegalMove::NoSuchDisk) => "no-such-disk",
            Self::Illegal(IllegalMove::EmptyPeg) => "empty-peg",
            Self::Illegal(IllegalMove::NotOnTop) => "not-on-top",
            Self::Illegal(IllegalMove::SamePeg) => "same-peg",
            Self::Illegal(IllegalMove::ForbiddenByRules) => "forbidden-by-rules",
            Self::Illegal(IllegalMove::LargerOnSmaller) => "larger-on-smaller",
            Self::NotOneMove => "not-one-move",
            Self::NoMoves => "no-moves",
            Self::UnreadableMove => "unreadable-move",
            Self::AmbiguousPegs => "ambiguous-pegs",
            Self::BadRow => "bad-row",
        }
    }
}

/// Why a list is illegal or unreadable.
///
/// ```
/// # use hanoi_core::*;
/// let report = Checker::new(&Puzzle::classic(2)?).check(&b"B->C"[..], &Control::new())?;
/// assert_eq!(report.error().map(Fault::reason), Some("empty-peg"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub(super) reason: Reason,
    pub(super) message: String,
    pub(super) number: Option<u64>,
    pub(super) line: Option<u64>,
    pub(super) text: Option<String>,
}

accessors! {
    Fault;
    let fault = Checker::new(&Puzzle::classic(2)?).check(&b"B->C"[..], &Control::new())?.error().unwrap().clone();
    /// The reason, as JSON names it.
    reason.name() -> &'static str => "empty-peg";
    /// The same in words, which may change between releases.
    message.as_str() -> &str => "peg B is empty";
    /// The move, counted from 1.
    number -> Option<u64> => Some(1);
    /// Its line, counted from 1.
    line -> Option<u64> => Some(1);
    /// What was written there, made safe to print.
    text.as_deref() -> Option<&str> => Some("B->C");
}

impl Fault {
    pub(super) fn at(reason: Reason, message: String, number: u64, spot: Spot) -> Self {
        Self {
            reason,
            message,
            number: Some(number),
            line: Some(spot.line),
            text: Some(spot.quote()),
        }
    }

    pub(super) fn overall(reason: Reason, message: &str) -> Self {
        Self { reason, message: message.into(), number: None, line: None, text: None }
    }
}
