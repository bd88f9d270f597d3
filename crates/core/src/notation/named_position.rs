//! Reading a position when the pegs have the user's own names.

use super::OwnNames;
use super::read_position::Written;
use crate::error::wording::quoted;
use crate::error::{Error, Result};
use crate::puzzle::{MAX_DISKS, Peg};

/// A name is a tower, and names of one character also serve as a peg per disk. Those readings come
/// before the usual notations: with the names `C,B,A`, the tower `A` is on the last peg.
pub(super) fn read(text: &str, names: &OwnNames, first_disk: u64) -> Result<Written> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if let Some(peg) = names.peg_named(text) {
        return Ok(Written::Tower(peg));
    }
    let named = || {
        let characters = text.chars().rev().filter(|character| !character.is_whitespace());
        characters.map(|character| peg_with_symbol(names, character))
    };
    if let Some(homes) = named().take(MAX_DISKS + 1).collect::<Option<Vec<Peg>>>()
        && !homes.is_empty()
    {
        return Ok(Written::Letters(homes));
    }
    let unknown = || {
        Error::invalid(format!(
            "{} is neither a position nor a peg's name; the pegs are {}",
            quoted(text),
            names.in_words()
        ))
    };
    let is_missing = |peg: &Peg| peg.index() >= names.iter().count();
    match Written::read(text, first_disk) {
        Ok(Written::Tower(peg)) if is_missing(&peg) => Err(unknown()),
        Ok(Written::Letters(homes)) if homes.iter().any(is_missing) => Err(unknown()),
        // A character that is a name must not be taken for another peg's letter or number.
        Ok(Written::Letters(_) | Written::Digits(_)) if named().any(|peg| peg.is_some()) => {
            Err(Error::invalid(format!(
                "{} mixes the pegs' names ({}) with other letters or digits",
                quoted(text),
                names.in_words()
            )))
        }
        Err(_) if !Written::shows_stacks(text) => Err(unknown()),
        outcome => outcome,
    }
}

/// Only letters and digits count, because punctuation belongs to stacks.
fn peg_with_symbol(names: &OwnNames, symbol: char) -> Option<Peg> {
    names.peg_named(symbol.encode_utf8(&mut [0; 4])).filter(|_| symbol.is_alphanumeric())
}
