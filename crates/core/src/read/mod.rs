//! Reading move lists as people, models and programs write them. Nothing here knows the rules.
//!
//! | Stage | File | Gives |
//! |---|---|---|
//! | Bytes to text | `text` | UTF-8 |
//! | Text to lines | `lines`, `tags`, `extent` | The text of one statement |
//! | Line to tokens | `tokens`, `words` | [`tokens::Token`] |
//! | What each line says | `parser`, `statement`, `notation/`, `mentions`, `stance` | [`Said`] |
//! | What its neighbours show | `tidy`, `runs` | [`Run`] |
//!
//! `reader` drives them, `sampling` looks for a template, and `cache` and `usual` save time.
//! Which runs make up the answer, and what it comes to, is for `check`.

mod cache;
pub(crate) mod chat;
mod code;
mod cues;
mod cursor;
mod extent;
mod label;
mod lines;
mod mentions;
mod notation;
mod parser;
mod reader;
mod runs;
mod said;
mod sampling;
mod stance;
mod statement;
mod tags;
#[cfg(test)]
mod testing;
mod text;
mod tidy;
mod tokens;
mod usual;
mod words;
mod written;

use std::io::Read;

pub(crate) use cues::Cue;
pub(crate) use notation::game_log;
pub use notation::template::Template;
pub(crate) use runs::{Entry, LONGEST_QUOTE, Lead, Run, Sink};
pub(crate) use said::{Said, Stance, State};
pub(crate) use tags::Tag;
pub(crate) use text::{decoded, refuse_binary, without_nuls};
pub(crate) use words::Place;
pub use written::Form;
pub(crate) use written::{DiskRef, PegRef, PegWords, Written};

use crate::control::Control;
use crate::error::Result;
use crate::notation::PuzzleOptions;
use crate::puzzle::Position;

/// What the user has said about how to read.
#[derive(Debug, Clone, Default)]
pub(crate) struct ReadOptions {
    pub is_strict: bool,
    pub form: Option<Form>,
    pub template: Option<Template>,
    /// Then entries need their offsets, which costs time.
    pub lists_attempts: bool,
}

/// What a reader has to know of the puzzle: its size, and what its pegs and disks are called.
#[derive(Debug)]
pub(crate) struct Vocabulary<'a> {
    options: &'a PuzzleOptions,
    disks: usize,
    pegs: usize,
    /// The number that the smallest disk is written with.
    first_disk: u32,
    /// In lower case.
    own_names: Vec<String>,
    words: &'a PegWords,
}

impl<'a> Vocabulary<'a> {
    pub(crate) fn new(
        options: &'a PuzzleOptions,
        disks: usize,
        pegs: usize,
        words: &'a PegWords,
    ) -> Self {
        let own_names = options
            .peg_names
            .iter()
            .filter_map(|names| names.own())
            .flatten()
            .map(str::to_lowercase)
            .collect();
        Self {
            options,
            disks,
            pegs,
            first_disk: options.disks_from.unwrap_or(1) as u32,
            own_names,
            words,
        }
    }

    #[inline]
    fn disk(&self, number: u32) -> DiskRef {
        DiskRef::Number(number.saturating_add(1 - self.first_disk))
    }

    /// Whether a name is a letter, a number, a well-known word or one of the user's own.
    fn is_known(&self, peg: PegRef) -> bool {
        let name = || self.words.text(peg).to_lowercase();
        !matches!(peg, PegRef::Word(_))
            || Place::named(&name()).is_some()
            || self.own_names.contains(&name())
    }

    fn position(&self, text: &str) -> Result<Position> {
        self.options.position(text, self.pegs, self.disks)
    }
}

/// Reads UTF-8 text of any length in bounded memory, and hands what it says to `sink`.
pub(crate) fn read(
    input: impl Read,
    vocabulary: &Vocabulary,
    options: &ReadOptions,
    sink: &mut impl Sink,
    control: &Control,
) -> Result<()> {
    reader::Reader::new(input, vocabulary, options).read(sink, control)
}
