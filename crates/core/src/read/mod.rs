//! From a text to the written moves of its answer. Nothing here knows a start, a goal or a rule.
//!
//! Each stage is a folder, and uses only those before it. `reader` drives them.
//!
//! | Folder | From | To |
//! |---|---|---|
//! | `text` | Bytes, and JSON around a reply | Lines, and the marks of thinking |
//! | `tokens` | A line | Its words, numbers and signs |
//! | `notation` | Some tokens | A move or a board |
//! | `line` | A line's moves and prose | Those moves that are made, and those only mentioned |
//! | `lists` | All lines | Lists, and the one that is the answer |

mod line;
mod lists;
mod notation;
mod reader;
#[cfg(test)]
mod testing;
mod text;
mod tokens;

use std::io::Read;

pub(crate) use line::options::ReadOptions;
pub(crate) use lists::entry::{Entries, Entry, Quote, Spot};
pub(crate) use lists::move_list::{Doubt, MoveList, OPENING, Player};
pub(crate) use lists::sections::FoundAnswer;
#[cfg(test)]
pub(crate) use lists::skipped::Mention;
pub(crate) use lists::skipped::Skipped;
pub(crate) use notation::boards::stacks_in;
pub(crate) use notation::meaning::{Board, Flaw, Gap, Meaning, Skip};
pub(crate) use notation::table::Table;
pub use notation::template::Template;
pub(crate) use reader::Reader;
pub(crate) use text::lines::{Ending, Lines};
pub(crate) use text::marks::before_division;
pub(crate) use text::{MAX_HELD_BYTES, decoded, lossy, require_text};
pub(crate) use tokens::vocabulary::Vocabulary;
pub(crate) use tokens::words::Place;
pub use tokens::written::Form;
pub(crate) use tokens::written::{DiskRef, PegRef, PegWords, Written};

use crate::error::Result;
use text::envelope::{self, Opened};

/// The lines of a text about a puzzle of this size.
pub(crate) fn lines_of<'a>(
    input: &'a mut dyn Read,
    disks: usize,
    options: &ReadOptions,
) -> Lines<'a> {
    // A position takes up to 9 bytes for a disk, and has to fit on one line.
    Lines::new(input, 8 * options.buffers.overlap + 9 * disks, options.lists_attempts)
}

/// Refuses JSON that is no chat, no response, no answer and no list.
pub(crate) fn require_known_json(mut json: &[u8]) -> Result<()> {
    let (words, mut lines) = (PegWords::default(), lines_of(&mut json, 0, &ReadOptions::default()));
    let is_data = |text: &str| notation::begins_with_data(text, &Vocabulary::plain(&words));
    lines.fill()?;
    match envelope::open_whole(&mut lines, is_data)? {
        Some(Opened::Refused(error)) => Err(error),
        _ => Ok(()),
    }
}
