//! A user's own names for the pegs.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::error::wording::{quoted, reorders_text};
use crate::error::{Error, Result};
use crate::puzzle::{MAX_PEGS, Peg};

/// Pictures and listings repeat the names, so a whole file by mistake would fill the memory.
const MAX_BYTES: usize = 10_000;

/// A name for each peg, in order. It parses from, and displays as, a list with commas.
///
/// There are 3 to 9 names, which differ in more than case and have no control characters. With
/// their commas they take at most 10,000 bytes of UTF-8.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct OwnNames(Arc<str>);

impl OwnNames {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split(',')
    }

    /// The peg with this name, in any case.
    pub(crate) fn peg_named(&self, name: &str) -> Option<Peg> {
        self.iter().position(|own| is_same_name(own, name)).and_then(Peg::from_index)
    }

    /// The names as a message lists them.
    pub(crate) fn in_words(&self) -> String {
        self.0.replace(',', ", ")
    }
}

impl FromStr for OwnNames {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let count = text.split(',').count();
        if !(3..=MAX_PEGS).contains(&count) {
            return Err(Error::invalid(format!(
                "give a name for each of 3 to {MAX_PEGS} pegs, not {count}, as in source,spare,target"
            )));
        }
        let names: Vec<&str> = text.split(',').map(str::trim).collect();
        let joined = names.join(",");
        if joined.len() > MAX_BYTES {
            return Err(Error::limit(format!(
                "the peg names take {} bytes with their commas, and the limit is {MAX_BYTES}",
                joined.len()
            )));
        }
        for (index, name) in names.iter().enumerate() {
            check_name(name, &names[..index])?;
        }
        Ok(Self(joined.into()))
    }
}

fn check_name(name: &str, earlier: &[&str]) -> Result<()> {
    let place = earlier.len() + 1;
    if name.is_empty() {
        return Err(Error::invalid(format!("peg name number {place} is empty")));
    }
    if let Some(character) = name.chars().find(|&character| !is_printable(character)) {
        return Err(Error::invalid(format!(
            "peg name number {place} has the control character {}",
            character.escape_default()
        )));
    }
    if earlier.iter().any(|other| is_same_name(other, name)) {
        return Err(Error::invalid(format!(
            "two pegs are named {}; names have to differ in more than case",
            quoted(name)
        )));
    }
    Ok(())
}

/// Whether the character can go to a terminal as it is, stays on its line, and is allowed in XML.
fn is_printable(character: char) -> bool {
    !character.is_control()
        && !reorders_text(character)
        && !matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn is_same_name(one: &str, other: &str) -> bool {
    // These letters share their capitals with others. The table of capitals would add 5 kB to the page.
    let folded =
        |name: &str| name.to_lowercase().replace('ß', "ss").replace('ς', "σ").replace('ı', "i");
    folded(one) == folded(other)
}

impl fmt::Display for OwnNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
