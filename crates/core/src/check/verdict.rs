//! The verdicts.

use crate::error::choices::named_choices;

/// What a move list comes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Verdict {
    /// It reaches the goal, or has just the next moves that were asked for.
    Solved,
    /// It builds a whole tower that is neither the start nor the goal.
    WrongPeg,
    /// It is legal, but ends elsewhere.
    Unfinished,
    /// It breaks a rule.
    Illegal,
    /// It has no move, or a broken one.
    Unreadable,
    /// A row of a batch is malformed or states no valid puzzle.
    Invalid,
}

named_choices!(
    Verdict,
    "verdict",
    Solved = "solved",
    WrongPeg = "wrong-peg",
    Unfinished = "unfinished",
    Illegal = "illegal",
    Unreadable = "unreadable",
    Invalid = "invalid"
);
