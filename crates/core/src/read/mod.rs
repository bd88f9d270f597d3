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

mod line;
mod lists;
mod notation;
mod reader;
#[cfg(test)]
mod testing;
mod text;
mod tokens;

use std::io::Read;

pub(crate) use lists::entry::{Entries, Entry, Quote, Spot};
pub(crate) use lists::move_list::{Doubt, MoveList, Player};
pub(crate) use lists::sections::FoundAnswer;
#[cfg(test)]
pub(crate) use lists::skipped::Mention;
pub(crate) use lists::skipped::Skipped;
pub(crate) use notation::boards::stacks_in;
pub(crate) use notation::meaning::{Board, Flaw, Gap, Meaning, Skip};
pub(crate) use notation::table::Table;
pub use notation::template::Template;
pub(crate) use text::lines::{Ending, Lines};
pub(crate) use text::marks::has_mark;
pub(crate) use text::{decoded, lossy};
pub(crate) use tokens::vocabulary::Vocabulary;
pub(crate) use tokens::words::Place;
pub use tokens::written::Form;
pub(crate) use tokens::written::{DiskRef, PegRef, PegWords, Written};

use crate::error::{Error, Result};
use crate::work::Control;
use line::parser::Parser;
use line::sampling;
use reader::Reader;
use text::{envelope, lines};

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

    pub(crate) fn head(&self) -> &[u8] {
        &self.head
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
    ) -> Result<(FoundAnswer<P>, P)> {
        let ran_out_of_tokens = self.open_envelope(vocabulary)?;
        let read = |input: &mut dyn Read, template| {
            let (parser, player) = (Parser::new(vocabulary, options, template), new_player());
            let reading = Reader::new(input, parser, &player).read(control)?;
            Ok::<_, Error>((FoundAnswer { ran_out_of_tokens, ..reading }, player))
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
