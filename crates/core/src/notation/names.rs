//! How pegs, and the moves between them, are written.

use std::borrow::Borrow;
use std::fmt;
use std::str::FromStr;

use super::OwnNames;
use crate::error::wording::quoted;
use crate::error::{Error, Result};
use crate::notation::json::to_json;
use crate::puzzle::{Move, Peg};

/// How pegs are written, and how a peg's number is read. Parses from `letters`, `0`, `1`, and a
/// list such as `source,spare,target`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PegNames {
    /// A, B, C …
    #[default]
    Letters,
    /// 0, 1, 2 …
    FromZero,
    /// 1, 2, 3 …
    FromOne,
    /// The user's own names.
    Own(OwnNames),
}

impl PegNames {
    /// The name of a peg in one character. For own names that is the peg's letter.
    pub fn name(&self, peg: Peg) -> char {
        self.byte(peg).into()
    }

    /// The name of a peg as text, not escaped. A peg beyond the own names goes by its letter.
    pub fn label(&self, peg: Peg) -> &str {
        let symbols = match self {
            Self::Letters | Self::Own(_) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            Self::FromZero => "0123456789",
            Self::FromOne => "123456789",
        };
        let own = self.own().and_then(|mut names| names.nth(peg.index()));
        own.or(symbols.get(peg.index()..=peg.index())).unwrap_or("?")
    }

    /// The number of pegs, which only own names fix.
    pub fn pegs(&self) -> Option<usize> {
        self.own().map(Iterator::count)
    }

    /// The user's own names, in the order of the pegs.
    pub(crate) fn own(&self) -> Option<impl Iterator<Item = &str>> {
        match self {
            Self::Own(names) => Some(names.iter()),
            _ => None,
        }
    }

    /// Refuses own names that are not one for each peg.
    pub(crate) fn check_fit(&self, pegs: usize) -> Result<()> {
        match self.pegs().filter(|&names| names != pegs) {
            Some(names) => Err(Error::invalid(format!(
                "there are {names} peg names but the puzzle has {pegs} pegs"
            ))),
            None => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn byte(&self, peg: Peg) -> u8 {
        match self {
            Self::Letters | Self::Own(_) => peg.letter(),
            Self::FromZero => b'0' + peg.0,
            Self::FromOne => b'1' + peg.0,
        }
    }

    /// The number of peg A, if pegs go by number.
    pub(crate) fn first_number(&self) -> Option<u64> {
        match self {
            Self::Letters | Self::Own(_) => None,
            Self::FromZero => Some(0),
            Self::FromOne => Some(1),
        }
    }

    /// The peg's number, if pegs go by number.
    pub fn number(&self, peg: Peg) -> Option<u64> {
        self.first_number().map(|first| first + u64::from(peg.0))
    }
}

impl FromStr for PegNames {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim() {
            "0" => Ok(Self::FromZero),
            "1" => Ok(Self::FromOne),
            word if word.eq_ignore_ascii_case("letters") => Ok(Self::Letters),
            list if list.contains(',') => list.parse().map(Self::Own),
            _ => Err(Error::invalid(format!(
                "unknown peg names {}; use one of letters, 0, 1, or a list such as source,spare,target",
                quoted(text)
            ))),
        }
    }
}

impl fmt::Display for PegNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letters => f.pad("letters"),
            Self::FromZero => f.pad("0"),
            Self::FromOne => f.pad("1"),
            Self::Own(names) => names.fmt(f),
        }
    }
}

impl Move {
    /// The move as a sentence.
    pub fn to_text(self, names: impl Borrow<PegNames>) -> String {
        let names = names.borrow();
        format!(
            "Move disk {} from {} to {}",
            self.disk,
            names.label(self.from),
            names.label(self.to)
        )
    }

    /// The move as a JSON object. Numbered pegs are JSON numbers.
    pub fn to_json(self, names: impl Borrow<PegNames>) -> String {
        let names = names.borrow();
        to_json(&self.named(names))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(PegNames::Letters))
    }
}
