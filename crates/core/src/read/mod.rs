//! From a text to the written moves of its answer. Nothing here knows a start, a goal or a rule.
//!
//! | Stage | Files |
//! |---|---|
//! | Bytes to text | `text`, `envelope` |
//! | Text to lines, in thinking or not | `lines`, `extent`, `marks`, `parts` |
//! | What each line says | `tokens`, `words`, `parser`, `statement`, `notation/`, `mentions`, `hedges`, `lead_in` |
//! | Lines to lists, and the answer | `part`, `lists`, `list`, `whereabouts`, `numbers` |
//!
//! `reader` drives them, `sampling` looks for a template, and `cache` and `shortcuts` save time.

mod cache;
mod code;
mod cursor;
mod entry;
mod envelope;
mod extent;
mod hedges;
mod label;
mod lead_in;
mod lines;
mod list;
mod lists;
mod marks;
mod meaning;
mod mentions;
mod mishaps;
mod notation;
mod numbers;
mod own_names;
mod parser;
mod part;
mod parts;
mod reader;
mod sampling;
mod shortcuts;
mod skipped;
mod statement;
#[cfg(test)]
mod testing;
mod text;
mod tokens;
mod typed_puzzle;
mod whereabouts;
mod words;
mod written;

use std::io::Read;

pub(crate) use entry::{Entries, Entry, Quote, Spot};
pub(crate) use list::{Doubt, List, Player};
pub(crate) use meaning::{Board, Flaw, Gap, Meaning};
pub(crate) use mishaps::{Mishaps, is_compile_error};
pub(crate) use notation::game_log;
pub use notation::template::Template;
pub(crate) use parts::Reading;
#[cfg(test)]
pub(crate) use skipped::Mention;
pub(crate) use skipped::{Skip, Skipped};
pub(crate) use text::decoded;
pub(crate) use words::Place;
pub use written::Form;
pub(crate) use written::{DiskRef, PegRef, PegWords, Written};

use crate::error::{Error, Result};
use crate::notation::{PegNames, PuzzleOptions};
use crate::puzzle::Position;
use crate::work::Control;
use own_names::OwnNames;
use parser::Parser;
use reader::Reader;

/// The most that is held in memory at once: over three times a 20-disk answer in full sentences.
pub(crate) const MAX_HELD_BYTES: usize = 128_000_000;
/// This much of a text shows what it is.
const HEAD_BYTES: usize = 1 << 18;
/// With fewer moves in the known notations, a template is looked for.
const FEWEST_PLAIN_MOVES: u64 = 3;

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
    /// The pegs' names and the first disk's number, and no more.
    names: PuzzleOptions,
    disks: usize,
    pegs: usize,
    /// The number that the smallest disk is written with.
    first_disk: u32,
    own_names: OwnNames,
    words: &'a PegWords,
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
    fn plain(words: &'a PegWords) -> Self {
        Self::new((0, 3), None, 1, words)
    }

    #[inline]
    fn disk(&self, number: u32) -> DiskRef {
        DiskRef::Number(number.saturating_add(1 - self.first_disk))
    }

    /// Whether a name is a letter, a number, a well-known word or one of the user's own.
    fn is_known(&self, peg: PegRef) -> bool {
        !matches!(peg, PegRef::Word(_))
            || Place::named(&self.words.text(peg)).is_some()
            || self.is_own(peg)
    }

    fn is_own(&self, peg: PegRef) -> bool {
        self.own_names.spelled(&self.words.text(peg)).is_some()
    }

    fn position(&self, text: &str) -> Result<Position> {
        self.names.position(text, self.pegs, self.disks)
    }
}

/// UTF-8 text of any length, with its beginning at hand.
pub(crate) struct Text<'a> {
    head: Vec<u8>,
    /// `None` if the head is all.
    rest: Option<&'a mut dyn Read>,
}

impl<'a> Text<'a> {
    pub(crate) fn new(input: &'a mut dyn Read) -> Result<Self> {
        let mut head = Vec::with_capacity(1 << 13);
        let is_whole = input.take(HEAD_BYTES as u64).read_to_end(&mut head)? < HEAD_BYTES;
        Ok(Self { head, rest: (!is_whole).then_some(input) })
    }

    pub(crate) fn is_game_log(&self) -> bool {
        game_log::is_log(&self.head)
    }

    pub(crate) fn into_reader(self) -> impl Read {
        let rest: Box<dyn Read> =
            self.rest.map_or(Box::new(std::io::empty()), |rest| Box::new(rest));
        std::io::Cursor::new(self.head).chain(rest)
    }

    /// The model's reply, if the text is a chat or an API's response.
    pub(crate) fn into_reply(mut self, vocabulary: &Vocabulary) -> Result<Option<String>> {
        let is_envelope = envelope::is_envelope(&self.head, self.rest.is_none(), vocabulary);
        self.open_envelope(vocabulary)?;
        Ok(is_envelope.then(|| String::from_utf8_lossy(&self.head).into_owned()))
    }

    /// Leaves only the reply, and says whether the model ran out of tokens.
    fn open_envelope(&mut self, vocabulary: &Vocabulary) -> Result<bool> {
        if !envelope::is_envelope(&self.head, self.rest.is_none(), vocabulary) {
            return Ok(false);
        }
        if let Some(rest) = self.rest.take() {
            rest.take(MAX_HELD_BYTES as u64).read_to_end(&mut self.head)?;
        }
        if self.head.len() > MAX_HELD_BYTES {
            return Err(Error::limit("a chat or an API's response may have 128 MB"));
        }
        let Some(reply) = envelope::open(&self.head)? else { return Ok(false) };
        self.head = reply.text;
        self.head.retain(|&byte| byte != 0);
        Ok(reply.ran_out_of_tokens)
    }

    /// Finds the answer, in bounded memory. Also gives the player that has taken the lists.
    pub(crate) fn read<P: Player>(
        mut self,
        vocabulary: &Vocabulary,
        options: &ReadOptions,
        new_player: impl Fn() -> P,
        control: &Control,
    ) -> Result<(Reading<P::Replay>, P)> {
        let ran_out_of_tokens = self.open_envelope(vocabulary)?;
        let read = |input: &mut dyn Read, template| {
            let (parser, player) = (Parser::new(vocabulary, options, template), new_player());
            let reading = Reader::new(input, parser, &player).read(control)?;
            Ok::<_, Error>((Reading { ran_out_of_tokens, ..reading }, player))
        };
        let is_asked_for = options.form == Some(Form::Template);
        if options.template.is_some() || options.form.is_some() && !is_asked_for {
            return read(&mut self.into_reader(), options.template.as_ref());
        }
        let (of_head, player) = read(&mut &self.head[..], None)?;
        let needs_template = is_asked_for || of_head.remainder.plain_moves < FEWEST_PLAIN_MOVES;
        let first_line = of_head.remainder.first_line.as_ref().filter(|_| needs_template);
        let template = first_line.and_then(|first| {
            let text = lines::from_line(&self.head, first.line);
            let text = String::from_utf8_lossy(&text[..text.len().min(HEAD_BYTES)]);
            sampling::find(&text, is_asked_for, vocabulary)
        });
        if template.is_none() && self.rest.is_none() {
            return Ok((of_head, player));
        }
        read(&mut self.into_reader(), template.as_ref())
    }
}
