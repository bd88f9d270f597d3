//! Reading one peg or one move, strictly. Lists as people write them are for `read`.

use std::str::FromStr;

use super::PegNames;
use crate::error::wording::quoted;
use crate::error::{Error, Result};
use crate::puzzle::{Disk, MAX_PEGS, Move, Peg};

impl PegNames {
    /// The peg that goes by this name or by this letter, in any case.
    pub fn peg(&self, name: &str) -> Result<Peg> {
        let name = name.trim();
        let named = match self {
            Self::Own(own) => own.peg_named(name),
            _ => Peg::all(MAX_PEGS).find(|&peg| self.label(peg) == name),
        };
        let by_letter =
            || Peg::all(MAX_PEGS).find(|&peg| Self::Letters.label(peg).eq_ignore_ascii_case(name));
        named.or_else(by_letter).ok_or_else(|| {
            let [first, second, third] = [Peg::A, Peg::B, Peg::C].map(|peg| self.label(peg));
            Error::invalid(format!(
                "{} is not a peg, as {first}, {second} and {third} are",
                quoted(name)
            ))
        })
    }
}

/// From a letter, in any case.
///
/// ```
/// assert_eq!("c".parse(), Ok(hanoi_core::Peg::C));
/// ```
impl FromStr for Peg {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        PegNames::Letters.peg(text)
    }
}

/// From the sentence that a move displays as, or from just its disk and its two letters.
///
/// ```
/// let step: hanoi_core::Move = "2 A->C".parse().unwrap();
/// assert_eq!(Ok(step), "Move disk 2 from A to C".parse());
/// ```
impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let spaced = text.to_lowercase().replace("->", " ").replace(['→', ',', ':'], " ");
        let words: Vec<&str> =
            spaced.trim_end().trim_end_matches('.').split_whitespace().take(8).collect();
        let not_a_move = || {
            Error::invalid(format!(
                "{} is not a move, as 'Move disk 1 from A to C' and '1 A C' are",
                quoted(text)
            ))
        };
        let (["move", "disk", disk, "from", from, "to", to] | [disk, from, to]) = words[..] else {
            return Err(not_a_move());
        };
        let disk = disk.parse().ok().and_then(Disk::new).ok_or_else(not_a_move)?;
        Ok(Self::new(disk, from.parse()?, to.parse()?))
    }
}
