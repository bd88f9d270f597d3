//! The mentions of moves that were not played.

use serde::{Serialize, Serializer};

use super::entry::Spot;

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

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Skipped {
    pub count: u64,
    /// In the order of their lines.
    pub first: Vec<Mention>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Mention {
    pub line: u64,
    pub text: String,
    #[cfg_attr(test, ts(as = "String"))]
    pub why: Skip,
}

impl Skipped {
    pub(super) const MOST_QUOTED: usize = 16;

    pub(crate) fn add(&mut self, spot: Spot, why: Skip) {
        self.count += 1;
        let place = self.first.partition_point(|mention| mention.line <= spot.line);
        if place < Self::MOST_QUOTED {
            self.first.insert(place, Mention { line: spot.line, text: spot.quote(), why });
            self.first.truncate(Self::MOST_QUOTED);
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.first.extend(other.first);
        self.first.sort_by_key(|mention| mention.line);
        self.first.truncate(Self::MOST_QUOTED);
    }
}
