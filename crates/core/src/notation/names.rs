//! How pegs, and the moves between them, are written.

use std::fmt;

use crate::choices::named_choices;
use crate::puzzle::{Move, Peg};

/// How pegs are written, and how a peg's number is read. Parses from `letters`, `0` and `1`.
///
/// ```
/// use hanoi_core::{Peg, PegNames};
/// assert_eq!("1".parse::<PegNames>().unwrap().name(Peg::C), '3');
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PegNames {
    /// A, B, C …
    #[default]
    Letters,
    /// 0, 1, 2 …
    FromZero,
    /// 1, 2, 3 …
    FromOne,
}

named_choices!(PegNames, "peg names", Letters = "letters", FromZero = "0", FromOne = "1");

impl PegNames {
    /// The name of a peg.
    ///
    /// ```
    /// use hanoi_core::{Peg, PegNames};
    /// assert_eq!(PegNames::FromZero.name(Peg::B), '1');
    /// ```
    pub fn name(self, peg: Peg) -> char {
        self.byte(peg).into()
    }

    pub(crate) fn byte(self, peg: Peg) -> u8 {
        match self {
            Self::Letters => peg.letter(),
            Self::FromZero => b'0' + peg.0,
            Self::FromOne => b'1' + peg.0,
        }
    }

    /// The number of peg A, unless pegs go by letter.
    pub(crate) fn first_number(self) -> Option<u64> {
        match self {
            Self::Letters => None,
            Self::FromZero => Some(0),
            Self::FromOne => Some(1),
        }
    }
}

impl Move {
    /// The move as a sentence.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let step = Move::new(Disk::new(2).unwrap(), Peg::A, Peg::B);
    /// assert_eq!(step.to_text(PegNames::FromOne), "Move disk 2 from 1 to 2");
    /// ```
    pub fn to_text(self, names: PegNames) -> String {
        format!("Move disk {} from {} to {}", self.disk, names.name(self.from), names.name(self.to))
    }

    /// The move as a JSON object. Numbered pegs are JSON numbers.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let step = Move::new(Disk::new(2).unwrap(), Peg::A, Peg::B);
    /// assert_eq!(step.to_json(PegNames::Letters), r#"{"disk":2,"from":"A","to":"B"}"#);
    /// ```
    pub fn to_json(self, names: PegNames) -> String {
        let quote = if names == PegNames::Letters { "\"" } else { "" };
        let (disk, from, to) = (self.disk, names.name(self.from), names.name(self.to));
        format!(r#"{{"disk":{disk},"from":{quote}{from}{quote},"to":{quote}{to}{quote}}}"#)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(PegNames::Letters))
    }
}
