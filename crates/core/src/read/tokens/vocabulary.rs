//! All that the reader knows of the puzzle.

use super::own_names::OwnNames;
use super::words::Place;
use super::written::{DiskRef, PegRef, PegWords};
use crate::error::Result;
use crate::notation::{PegNames, PuzzleOptions};
use crate::puzzle::Position;

/// What a reader has to know of the puzzle: its size, and what its pegs and disks are called.
#[derive(Debug)]
pub(crate) struct Vocabulary<'a> {
    /// The pegs' names and the first disk's number, and no more.
    pub names: PuzzleOptions,
    pub disks: usize,
    pub pegs: usize,
    /// The number that the smallest disk is written with.
    pub first_disk: u32,
    pub own_names: OwnNames,
    pub words: &'a PegWords,
}

impl<'a> Vocabulary<'a> {
    pub(crate) fn new(
        (disks, pegs): (usize, usize),
        peg_names: Option<PegNames>,
        first_disk: u32,
        words: &'a PegWords,
    ) -> Self {
        let own_names = OwnNames::new(peg_names.iter().filter_map(|names| names.own()).flatten());
        let names =
            PuzzleOptions { peg_names, ..PuzzleOptions::new() }.disks_from(first_disk as usize);
        Self { names, disks, pegs, first_disk, own_names, words }
    }

    /// For text whose puzzle is not known yet.
    pub(crate) fn plain(words: &'a PegWords) -> Self {
        Self::new((0, 3), None, 1, words)
    }

    pub(crate) fn disk(&self, number: u32) -> DiskRef {
        DiskRef::Number(number.saturating_add(1 - self.first_disk))
    }

    /// Whether a name is a letter, a number, a well-known word or one of the user's own.
    pub(crate) fn is_known(&self, peg: PegRef) -> bool {
        !matches!(peg, PegRef::Word(_))
            || Place::named(&self.words.text(peg)).is_some()
            || self.is_own(peg)
    }

    pub(crate) fn is_own(&self, peg: PegRef) -> bool {
        self.own_names.spelled(&self.words.text(peg)).is_some()
    }

    pub(crate) fn position(&self, text: &str) -> Result<Position> {
        self.names.position(text, self.pegs, self.disks)
    }
}
