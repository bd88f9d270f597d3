//! The one place that decides whether a move is legal.

use super::{Disk, MAX_PEGS, Move, Peg, Position};
use crate::choices::named_choices;

/// Which pegs a disk may move between. Under all rules only a top disk moves, and never onto a
/// smaller one.
///
/// ```
/// assert_eq!("cyclic".parse(), Ok(hanoi_core::Rules::Cyclic));
/// ```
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
}

named_choices!(
    Rules,
    "rules",
    Classic = "classic",
    Adjacent = "adjacent",
    Cyclic = "cyclic",
    Star = "star"
);

/// Why a move is illegal. Where several reasons apply, the first in this list is given.
///
/// ```
/// use hanoi_core::{IllegalMove, Peg, Rules};
/// let verdict = Rules::Classic.check(&"2-1-x".parse().unwrap(), None, Peg::A, Peg::B);
/// assert_eq!(verdict, Err(IllegalMove::LargerOnSmaller));
/// ```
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
    /// ```
    /// use hanoi_core::{Peg, Position, Rules};
    /// let position: Position = "12-x-x".parse().unwrap();
    /// assert!(Rules::Adjacent.check(&position, None, Peg::A, Peg::B).is_ok());
    /// assert!(Rules::Adjacent.check(&position, None, Peg::A, Peg::C).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// The first rule that the move breaks.
    #[inline]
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
            }
    }
}
