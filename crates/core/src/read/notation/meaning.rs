//! What a stretch of a line says. The notations make these, and the later stages pass them on.

use std::ops::Range;
use std::rc::Rc;

use serde::{Serialize, Serializer};

use super::lead_in::LeadIn;
use crate::puzzle::Peg;
use crate::read::tokens::written::{Form, Written};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Meaning {
    Move(Written, Form),
    /// Where every disk is.
    Board(Rc<Board>),
    /// A board that is shown after a move. It is compared with the true one, and never played.
    Claim(Rc<Board>),
    /// Meant as a move, and not readable as one.
    Unclear(Flaw),
    Gap(Gap),
    /// A number on a line of its own. An empty list counts as 0.
    Count(u32),
    /// A move of several disks, or of a disk in general.
    Outline {
        may_be_title: bool,
    },
    /// A move that is only spoken of. It is given if it is whole, and in no comment.
    Mention(Skip, Option<Written>),
    /// The opening bracket of a list.
    ListStart {
        is_in_sentence: bool,
    },
    Prose(Option<LeadIn>),
    Code,
    /// A line without words.
    Blank,
}

impl Meaning {
    pub(crate) fn written(&self) -> Option<Written> {
        if let Self::Move(written, _) = self { Some(*written) } else { None }
    }

    pub(crate) fn form(&self) -> Option<Form> {
        match self {
            Self::Move(_, form) => Some(*form),
            Self::Board(board) => Some(board.form),
            _ => None,
        }
    }

    /// Whether it is meant as a move, readable or not.
    pub(crate) fn is_like_move(&self) -> bool {
        matches!(self, Self::Move(..) | Self::Unclear(_) | Self::Outline { .. })
    }

    /// Whether it adds to a list's length.
    pub(crate) fn counts(&self) -> bool {
        match self {
            Self::Move(..) | Self::Board(_) => true,
            // These are surely moves, and only their meaning is open.
            Self::Unclear(flaw) => {
                matches!(flaw, Flaw::Choice | Flaw::MoveOrHeader) || flaw.needs_template()
            }
            _ => false,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Board {
    pub form: Form,
    /// Each disk's peg, smallest first; or why that cannot be told.
    pub homes: Result<Vec<Peg>, String>,
    /// Whether every stack is written in order of size.
    pub is_in_order: bool,
    /// Whether it would be whole if the smallest disk were 0.
    pub has_disk_zero: bool,
}

/// How moves come to be missing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gap {
    Ellipsis,
    OpenBracket,
    OpenAtEnd,
    /// The text ends in the middle of a move.
    HalfMove,
}

/// Why something that is meant as a move cannot be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flaw {
    Broken,
    BrokenRow,
    Choice,
    Chain,
    SeveralDisks,
    TwoInRow,
    Repeated,
    MoveOrPosition,
    MoveOrHeader,
    BareNumbers,
    OtherForm,
    Strict,
    FixedPeg,
    FixedDisk,
    ThirdPeg,
    NearTemplate,
}

impl Flaw {
    pub(crate) fn cause(self) -> &'static str {
        match self {
            Self::Broken => "this looks like a move, but its disk or pegs cannot be read",
            Self::BrokenRow => "this row of the table has no readable from and to",
            Self::Choice => "it offers a choice, and a move has one target",
            Self::Chain => "it chains several moves; write each with its own source",
            Self::SeveralDisks => "a move takes one disk, and this names several or none",
            Self::TwoInRow => "this row of a table has two moves, so their order is not clear",
            Self::Repeated => "this repeats the move before it, and may or may not be meant again",
            Self::MoveOrPosition => {
                "two letters may be a move or a position; write 12-x-x for a position"
            }
            Self::MoveOrHeader => {
                "the header of this table may be a move, as its words name pegs here"
            }
            Self::BareNumbers => "these numbers may be a move, but the other moves have words",
            Self::OtherForm => "it is in another form than the one asked for",
            Self::Strict => "this line is not a move, and reading is strict",
            Self::FixedPeg => "its target is a word that every line has, so a peg may be wrong",
            Self::FixedDisk => "every line has the same number, which may be a wrong disk",
            Self::ThirdPeg => "it names more pegs than a move has",
            Self::NearTemplate => "it is like the other moves, but does not fit their template",
        }
    }

    /// Whether a stated template would settle it.
    pub(crate) fn needs_template(self) -> bool {
        matches!(self, Self::FixedPeg | Self::FixedDisk | Self::ThirdPeg)
    }
}

/// Why a mention is not played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Skip {
    InSentence,
    InHeading,
    InComment,
    InCode,
    StruckOut,
    Labelled,
    Outline,
    NotWhole,
    PegsDisks,
    SaidAgain,
    SecondThought,
    OtherForm,
    OtherWords,
    OtherList,
    AfterBreak,
}

impl Skip {
    pub(crate) fn cause(self) -> &'static str {
        match self {
            Self::InSentence => "it is in the middle of a sentence",
            Self::InHeading => "it is in a heading",
            Self::InComment => "it is in a comment",
            Self::InCode => "it is in source code",
            Self::StruckOut => "it is struck out",
            Self::Labelled => "it is labelled as an example, a note or the goal",
            Self::Outline => "it is part of an outline",
            Self::NotWhole => "it is not a whole move",
            Self::PegsDisks => "it looks like a peg's disks, not a move",
            Self::SaidAgain => "it says the move before it again",
            Self::SecondThought => "it may take back the move above it",
            Self::OtherForm => "it is in another form than the one asked for",
            Self::OtherWords => "it is in words that cannot be read",
            Self::OtherList => "it is in another list than the answer",
            Self::AfterBreak => "it comes after the list breaks off",
        }
    }
}

impl Serialize for Skip {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.cause())
    }
}

/// How a move is set on its line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Setting {
    #[default]
    Plain,
    /// Fields and no more: `1 3`, `[2, 0, 1]`, `A C`.
    Bare,
    /// Alone in a bold line or before a colon, where it may only announce the moves below.
    Caption,
    /// In a bracketed list.
    Element,
    /// After an opening phrase and its comma, where it may only recall a move.
    AfterPhrase,
    /// After other words, in a sentence that began with a move.
    InSentence,
    /// In an inferred template, beside moves in the known notations.
    OtherWording,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Item {
    pub meaning: Meaning,
    pub setting: Setting,
    /// Its bytes in the line.
    pub place: Range<usize>,
}

impl Item {
    pub(crate) fn plain(meaning: Meaning, place: Range<usize>) -> Self {
        Self { meaning, setting: Setting::Plain, place }
    }

    pub(crate) fn element(meaning: Meaning, place: Range<usize>) -> Self {
        Self { meaning, setting: Setting::Element, place }
    }
}
