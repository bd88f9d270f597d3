//! What is wrong with a list, and where.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::error::{Advice, Message, Spelling};
use crate::puzzle::IllegalMove;
use crate::read::Spot;

/// The kind of a [`Fault`]. It displays as JSON names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A move breaks a rule.
    Illegal(IllegalMove),
    /// A position is more than one move from the one before it.
    NotOneMove,
    /// The text has no move.
    NoMoves,
    /// Something inside the answer looks like a move, and cannot be read as one.
    UnreadableMove,
    /// The reply ends inside its thinking, or ran out of tokens before any answer.
    CutOff,
    /// The pegs' names or numbers do not show which is which.
    AmbiguousPegs,
    /// A row of a batch is malformed, or states no valid puzzle.
    BadRow,
    /// A position that is stated beside the moves is not the one that they lead to.
    FalsePosition,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Reason {
    pub(super) const NAMES: [(Self, &str); 14] = [
        (Self::Illegal(IllegalMove::NoSuchPeg), "no-such-peg"),
        (Self::Illegal(IllegalMove::NoSuchDisk), "no-such-disk"),
        (Self::Illegal(IllegalMove::EmptyPeg), "empty-peg"),
        (Self::Illegal(IllegalMove::NotOnTop), "not-on-top"),
        (Self::Illegal(IllegalMove::SamePeg), "same-peg"),
        (Self::Illegal(IllegalMove::ForbiddenByRules), "forbidden-by-rules"),
        (Self::Illegal(IllegalMove::LargerOnSmaller), "larger-on-smaller"),
        (Self::NotOneMove, "not-one-move"),
        (Self::NoMoves, "no-moves"),
        (Self::UnreadableMove, "unreadable-move"),
        (Self::CutOff, "cut-off"),
        (Self::AmbiguousPegs, "ambiguous-pegs"),
        (Self::BadRow, "bad-row"),
        (Self::FalsePosition, "false-position"),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(reason, _)| *reason == self).expect("each reason is listed").1
    }
}

/// Why a list is illegal or unreadable.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fault {
    #[serde(rename = "move")]
    pub(super) number: Option<u64>,
    pub(super) line: Option<u64>,
    pub(super) message: String,
    #[cfg_attr(test, ts(as = "String"))]
    pub(super) reason: Reason,
    pub(super) text: Option<String>,
    /// Joins the message when the report is made.
    #[serde(skip)]
    advice: Vec<Advice>,
    /// How much of the message comes before that.
    #[serde(skip)]
    cause_length: usize,
    #[serde(skip)]
    pub(super) is_about_code: bool,
}

impl Fault {
    /// What kind of fault it is.
    pub fn kind(&self) -> Reason {
        self.reason
    }

    /// The same, as JSON names it.
    pub fn reason(&self) -> &'static str {
        self.reason.name()
    }

    /// The same in words, which may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The move, counted from 1.
    pub fn number(&self) -> Option<u64> {
        self.number
    }

    /// Its line, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What was written there, made safe to print.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// The changes to the checker's options that might give another verdict.
    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    /// The message without advice.
    pub(crate) fn cause(&self) -> &str {
        &self.message[..self.cause_length]
    }

    pub(crate) fn at(reason: Reason, message: Message, number: u64, spot: Spot) -> Self {
        Self { number: Some(number), ..Self::overall(reason, message).quoting(spot) }
    }

    pub(crate) fn overall(reason: Reason, Message { cause, advice }: Message) -> Self {
        let cause_length = cause.len();
        let (number, line, text, is_about_code) = (None, None, None, false);
        Self { reason, message: cause, number, line, text, advice, cause_length, is_about_code }
    }

    pub(crate) fn source_code() -> Self {
        let cause = "this is source code, and not a list of moves; grade what it prints";
        Self { is_about_code: true, ..Self::overall(Reason::NoMoves, cause.into()) }
    }

    pub(crate) fn on_move(self, number: u64) -> Self {
        Self { number: Some(number), ..self }
    }

    pub(crate) fn quoting(self, spot: Spot) -> Self {
        Self { line: Some(spot.line), text: Some(spot.quote()), ..self }
    }

    pub(crate) fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    /// With the advice at the end of the message.
    pub(crate) fn worded(self, spelling: Spelling) -> Self {
        let message = Message::advising(self.message, self.advice);
        Self { message: message.worded(spelling), advice: message.advice, ..self }
    }
}
