//! What a stretch of a line says. The notations make these, and the later stages pass them on.

use std::ops::Range;

use super::cues::Cue;
use super::tags::Tag;
use super::written::{Form, Written};
use crate::puzzle::Peg;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Said {
    Move(Written, Form),
    /// Where every disk is.
    State(Box<State>),
    /// Meant as a move, and not readable as one; with the reason.
    Unclear(&'static str),
    /// Moves are left out here: an ellipsis, or the end of a reply that was cut off.
    Gap {
        is_in_list: bool,
    },
    /// A number on a line of its own. An empty list counts as 0.
    Count(u32),
    /// A move of several disks, or of a disk in general.
    Outline {
        may_be_title: bool,
    },
    /// A mention that is not played, with the reason.
    Skipped(&'static str),
    ListStart,
    Prose(Option<Cue>),
    /// A line without words.
    Blank,
    Tag(Tag),
}

impl Said {
    pub(crate) fn written(&self) -> Option<Written> {
        if let Self::Move(written, _) = self { Some(*written) } else { None }
    }

    pub(crate) fn form(&self) -> Option<Form> {
        match self {
            Self::Move(_, form) => Some(*form),
            Self::State(state) => Some(state.form),
            _ => None,
        }
    }

    /// Whether it looks like a move, readable or not.
    pub(crate) fn is_mention(&self) -> bool {
        matches!(self, Self::Move(..) | Self::Unclear(_) | Self::Outline { .. })
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct State {
    pub form: Form,
    /// Each disk's peg, smallest first; or why that cannot be told.
    pub homes: Result<Vec<Peg>, String>,
    /// Whether every stack is written in order of size.
    pub is_in_order: bool,
}

/// How a move is put forward, which decides whether it is made or only spoken of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stance {
    /// As an order or an item of a list.
    Firm,
    /// "From A to C", which may only state the task.
    Terse,
    /// "1 3", which may be any two numbers.
    Bare,
    /// As a heading, or before a colon.
    Heading,
    Bold,
    /// In the middle of a sentence.
    InProse,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Item {
    pub said: Said,
    pub stance: Stance,
    /// Its bytes in the line.
    pub place: Range<usize>,
}

impl Item {
    pub(super) fn firm(said: Said, place: Range<usize>) -> Self {
        Self { said, stance: Stance::Firm, place }
    }
}

pub(super) const NOT_A_MOVE: &str = "this looks like a move, but its disk or pegs cannot be read";
