//! Rules that list the moves which they allow.

use std::fmt;
use std::str::FromStr;

use super::{MAX_PEGS, Peg};
use crate::error::wording::quoted;
use crate::error::{Error, Result};

/// A set of moves between pegs, in which every peg can be reached from every other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OwnRules {
    /// For each peg, a bit for each peg that a disk may go to.
    pub(super) links: [u16; MAX_PEGS],
}

impl OwnRules {
    /// The number of pegs, which is that of the last one named.
    pub(super) fn pegs(self) -> usize {
        self.links.iter().rposition(|&targets| targets != 0).map_or(0, |last| last + 1)
    }

    fn moves(self) -> impl Iterator<Item = (Peg, Peg)> {
        let pairs =
            Peg::all(MAX_PEGS).flat_map(|from| Peg::all(MAX_PEGS).map(move |to| (from, to)));
        pairs.filter(move |(from, to)| self.links[from.index()] >> to.0 & 1 == 1)
    }

    /// With that, every position can be reached from every other too.
    fn check_connected(self) -> Result<()> {
        let last = self.moves().map(|(from, to)| from.max(to)).fold(Peg::C, Peg::max);
        for from in Peg::all(last.index() + 1) {
            let mut reached = 1u16 << from.0;
            for _ in 0..MAX_PEGS {
                self.moves().for_each(|(from, to)| reached |= (reached >> from.0 & 1) << to.0);
            }
            if let Some(to) = Peg::all(last.index() + 1).find(|to| reached >> to.0 & 1 == 0) {
                return Err(Error::invalid(format!(
                    "under these rules peg {to} cannot be reached from peg {from}"
                )));
            }
        }
        Ok(())
    }
}

/// Moves such as `AB` or `A->B`, in any case, with commas, semicolons, spaces or `+` between them.
impl FromStr for OwnRules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut rules = Self { links: [0; MAX_PEGS] };
        let peg =
            |letter: u8| Peg::from_index(letter.to_ascii_uppercase().checked_sub(b'A')?.into());
        let separates = |character: char| character.is_whitespace() || ",;+".contains(character);
        let mut words = text.split(separates).filter(|word| !word.is_empty());
        for word in [words.next().unwrap_or(text)].into_iter().chain(words) {
            let pegs = match *word.as_bytes() {
                [from, to] | [from, b'>', to] | [from, b'-', b'>', to] => peg(from).zip(peg(to)),
                _ => None,
            };
            let Some((from, to)) = pegs.filter(|(from, to)| from != to) else {
                return Err(Error::invalid(format!(
                    "unknown rules {}; use one of classic, adjacent, cyclic, star, or list the moves between \
                     two different pegs, A to I, that are allowed, as in AB,BC,CA,BA",
                    quoted(word)
                )));
            };
            rules.links[from.index()] |= 1 << to.0;
        }
        rules.check_connected().map(|()| rules)
    }
}

impl fmt::Display for OwnRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<String> = self.moves().map(|(from, to)| format!("{from}{to}")).collect();
        f.pad(&moves.join(","))
    }
}

impl fmt::Debug for OwnRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "OwnRules({self})")
    }
}
