//! The one place that decides whether a move is legal.

use std::fmt;
use std::str::FromStr;

use super::{Disk, MAX_PEGS, Move, OwnRules, Peg, Position};
use crate::error::choices::serde_as_text;
use crate::error::{Error, Result};

/// Which pegs a disk may move between. Under all rules only a top disk moves, and never onto a
/// smaller one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// From any peg to any other.
    #[default]
    Classic,
    /// Between neighbours in the row.
    Adjacent,
    /// One peg forward, the last peg wrapping round to A.
    Cyclic,
    /// Every move leaves or enters A.
    Star,
    /// Only the moves listed. A [`Puzzle`](crate::Puzzle) calls them by their name if they have one.
    Own(OwnRules),
}

const NAMED: [Rules; 4] = [Rules::Classic, Rules::Adjacent, Rules::Cyclic, Rules::Star];

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Classic => "classic",
            Self::Adjacent => "adjacent",
            Self::Cyclic => "cyclic",
            Self::Star => "star",
            Self::Own(own) => return own.fmt(f),
        })
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named =
            NAMED.into_iter().find(|rules| rules.to_string().eq_ignore_ascii_case(text.trim()));
        named.map_or_else(|| text.parse().map(Self::Own), Ok)
    }
}

serde_as_text!(Rules);

/// Why a move is illegal. Where several reasons apply, the first in this list is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The puzzle has no such peg.
    #[error("there is no such peg")]
    NoSuchPeg,
    /// The puzzle has no such disk.
    #[error("there is no such disk")]
    NoSuchDisk,
    /// The source peg holds no disk.
    #[error("the source peg is empty")]
    EmptyPeg,
    /// The named disk is not the top one of the source peg.
    #[error("the disk is not on top of the source peg")]
    NotOnTop,
    /// Source and target are the same peg.
    #[error("a disk has to move to another peg")]
    SamePeg,
    /// The rules allow no move between these pegs.
    #[error("the rules allow no move between these pegs")]
    ForbiddenByRules,
    /// The disk would land on a smaller one.
    #[error("a disk cannot go on a smaller one")]
    LargerOnSmaller,
}

impl Rules {
    /// Decides whether the top disk of `from` may go to `to`. If `disk` is given, it has to be
    /// that disk.
    ///
    /// # Errors
    ///
    /// The first rule that the move breaks.
    #[inline(always)]
    pub fn check(
        self,
        position: &Position,
        disk: Option<Disk>,
        from: Peg,
        to: Peg,
    ) -> Result<Move, IllegalMove> {
        if from.index() >= position.pegs() || to.index() >= position.pegs() {
            return Err(IllegalMove::NoSuchPeg);
        }
        if disk.is_some_and(|disk| position.peg_of(disk).is_none()) {
            return Err(IllegalMove::NoSuchDisk);
        }
        let top = position.top(from).ok_or(IllegalMove::EmptyPeg)?;
        if disk.is_some_and(|disk| disk != top) {
            Err(IllegalMove::NotOnTop)
        } else if from == to {
            Err(IllegalMove::SamePeg)
        } else if !self.connects(position.pegs(), from, to) {
            Err(IllegalMove::ForbiddenByRules)
        } else if position.top(to).is_some_and(|under| under < top) {
            Err(IllegalMove::LargerOnSmaller)
        } else {
            Ok(Move::new(top, from, to))
        }
    }

    /// The number of pegs, if the rules are for only one.
    pub(crate) fn pegs(self) -> Option<usize> {
        if let Self::Own(own) = self { Some(own.pegs()) } else { None }
    }

    /// The same rules, by their name if they have one, so that a closed form is not missed.
    pub(super) fn on_pegs(self, pegs: usize) -> Result<Self> {
        let Self::Own(own) = self else { return Ok(self) };
        if own.pegs() != pegs {
            let missing = Peg(own.pegs().min(pegs) as u8);
            let fault = if own.pegs() < pegs { "cannot be reached" } else { "is not there" };
            return Err(Error::invalid(format!(
                "the rules are for {} pegs but the puzzle has {pegs}, so peg {missing} {fault}",
                own.pegs()
            )));
        }
        Ok(NAMED.into_iter().find(|named| named.links(pegs, false) == own.links).unwrap_or(self))
    }

    /// Whether some move cannot be taken back.
    pub(crate) fn is_directed(self, pegs: usize) -> bool {
        self.links(pegs, false) != self.links(pegs, true)
    }

    /// For each peg, a bit for every peg that it connects to; `backwards`, that connects to it.
    pub(crate) fn links(self, pegs: usize, backwards: bool) -> [u16; MAX_PEGS] {
        let mut links = [0; MAX_PEGS];
        for from in Peg::all(pegs) {
            for to in Peg::all(pegs).filter(|&to| self.connects(pegs, from, to)) {
                let (from, to) = if backwards { (to, from) } else { (from, to) };
                links[from.index()] |= 1 << to.0;
            }
        }
        links
    }

    /// Whether a lone disk could move from one peg to the other.
    #[inline]
    pub(crate) fn connects(self, pegs: usize, from: Peg, to: Peg) -> bool {
        from != to
            && match self {
                Self::Classic => true,
                Self::Adjacent => from.0.abs_diff(to.0) == 1,
                Self::Cyclic => (from.index() + 1) % pegs == to.index(),
                Self::Star => from == Peg::A || to == Peg::A,
                Self::Own(own) => own.links[from.index()] >> to.0 & 1 == 1,
            }
    }
}
