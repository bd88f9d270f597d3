//! Drives the stages, from lines to runs.

use std::io::Read;

use super::cache::{Known, LONGEST_LINE};
use super::cursor::require;
use super::label::Label;
use super::lines::{self, Ending, Lines, OVERLAP};
use super::notation::template;
use super::parser::Parser;
use super::runs::{Entry, Runs, Sink};
use super::said::{Item, Said, Stance};
use super::statement::Statement;
use super::tags::{self, Tag};
use super::tokens::Token;
use super::words::Word;
use super::{Form, ReadOptions, Vocabulary, extent, tidy};
use crate::control::Control;
use crate::error::Result;

pub(super) struct Reader<'a, R> {
    lines: Lines<R>,
    parser: Parser<'a>,
    runs: Runs,
    /// The first line at which a template is looked for, unless moves have been found.
    next_inference: Option<u64>,
    /// Whether a move or a board has been found since the last tag.
    has_begun: bool,
}

impl<'a, R: Read> Reader<'a, R> {
    pub(super) fn new(input: R, vocabulary: &'a Vocabulary, options: &'a ReadOptions) -> Self {
        let may_infer =
            options.template.is_none() && options.form.is_none_or(|form| form == Form::Template);
        // A position takes up to 9 bytes for a disk, and has to fit on one line.
        let lines = Lines::new(input, 8 * OVERLAP + 9 * vocabulary.disks, options.lists_attempts);
        Self {
            lines,
            parser: Parser::new(vocabulary, options),
            runs: Runs::default(),
            next_inference: may_infer.then_some(0),
            has_begun: false,
        }
    }

    pub(super) fn read(mut self, sink: &mut impl Sink, control: &Control) -> Result<()> {
        let ReadOptions { is_strict, form, .. } = *self.parser.options;
        let context = tidy::Context { pegs: self.parser.vocabulary.pegs, is_strict, form };
        while self.lines.fill()? {
            if !self.read_known_lines() && !self.read_simple_elements() {
                let (length, ending) = self.lines.end_of_line(0);
                self.read_line(length, ending);
            }
            if self.runs.is_full() {
                control.check_cancelled()?;
                self.runs.pass_on(sink, &context, false);
            }
        }
        self.end_list();
        self.runs.pass_on(sink, &context, true);
        Ok(())
    }

    /// Reads lines that have been seen before. False if the next is not one.
    fn read_known_lines(&mut self) -> bool {
        let (Some(cache), first) = (self.parser.line_cache(), self.lines.number) else {
            return false;
        };
        let mut length = 0;
        while !self.runs.is_full() {
            let text = self.lines.unread();
            // Most lines are as long as the last, and the cache knows none with a break inside.
            if text.get(length) != Some(&b'\n') {
                let Some(found) = memchr::memchr(b'\n', &text[..text.len().min(LONGEST_LINE)])
                else {
                    break;
                };
                length = found;
            }
            let Some(known) = cache.get(text, length + 1) else {
                match memchr::memchr(b'\n', &text[..length]) {
                    Some(shorter) => length = shorter,
                    None if cache.change_layout(text, length + 1) => {}
                    None => break,
                }
                continue;
            };
            self.runs.push(known_entry(known, &self.lines), &text[..length]);
            self.lines.pass_breaks(length + 1, 1);
        }
        self.lines.number > first
    }

    /// Reads elements like `[1,0,2]` in a list that is under way. False if the next is not one.
    fn read_simple_elements(&mut self) -> bool {
        let mut has_read = false;
        while let Some(list) = self.parser.list.as_mut().filter(|list| list.is_unfinished())
            && !self.runs.is_full()
            && let Some((place, breaks)) = extent::simple_element(self.lines.unread())
        {
            let text = &self.lines.unread()[place.start..];
            let Some(known) = list.known_element(text, place.len(), self.parser.vocabulary) else {
                break;
            };
            let mut entry = known_entry(known, &self.lines);
            (entry.line, entry.offset) = (entry.line + breaks, entry.offset + place.start as u64);
            self.runs.push(entry, &text[..place.len()]);
            self.lines.pass_breaks(place.end, breaks);
            has_read = true;
        }
        has_read
    }

    #[inline]
    fn entry(&self, said: Said) -> Entry {
        let (line, offset) = (self.lines.number, self.lines.characters.unwrap_or(0));
        Entry {
            said,
            stance: Stance::Firm,
            look: Default::default(),
            step: None,
            line,
            offset,
            text: 0..0,
        }
    }

    /// Reads up to the next tag, or else to the end of the statement that this line begins.
    fn read_line(&mut self, length: usize, ending: Ending) {
        let tag = tags::find(self.lines.unread(), length).next();
        match tag {
            Some((tag, place)) if place.start == 0 => {
                if tag != Tag::Break {
                    self.end_list();
                    self.parser.end_table_and_code();
                    self.has_begun = false;
                    self.runs.push(self.entry(Said::Tag(tag)), b"");
                }
                self.lines.pass(place.end);
            }
            Some((_, place)) => {
                let statement =
                    self.parser.read(&self.lines.unread()[..place.start], Ending::Break);
                self.record(statement, place.start);
                self.lines.pass(place.start);
            }
            None if ending == Ending::Unfinished => {
                let statement = self.parser.read(&self.lines.unread()[..length], ending);
                let read = self
                    .parser
                    .lexemes
                    .get(statement.end)
                    .map_or(length, |next| next.place().start);
                self.record(statement, length);
                self.lines.pass(read.clamp(1, length));
            }
            None => self.read_whole_lines(length, ending),
        }
    }

    fn read_whole_lines(&mut self, length: usize, ending: Ending) {
        self.look_for_template();
        let (text, was_in_reach_of_cache) =
            (self.lines.unread(), self.parser.line_cache().is_some());
        if let Some(joined) =
            extent::with_open_bracket(text, length).filter(|_| !self.parser.is_in_table())
        {
            let statement = self.parser.read(&text[..joined], Ending::Break);
            self.record(statement, joined);
            return self.lines.pass(joined);
        }
        if let Some(prompt) = self.prompt(length) {
            let statement = self.parser.read_in_english(&text[..prompt]);
            self.record(statement, prompt);
            return self.lines.pass(prompt);
        }
        let mut statement = self.parser.read(&text[..length], ending);
        if statement.is_one_stack && self.read_board() {
            return;
        }
        let text = &self.lines.unread()[..length];
        if ending == Ending::EndOfInput && self.is_cut_off(text, &statement) {
            statement.items.pop();
            statement.items.push(Item::firm(Said::Gap { is_in_list: true }, 0..length));
        } else if let Some(known) = Known::of(&statement).filter(|_| was_in_reach_of_cache) {
            self.parser.remember(self.lines.unread(), self.lines.next_line(length), known);
        }
        self.record(statement, length);
        self.lines.pass_line(length);
    }

    /// The length of a prompt before the first move, which a program prints if its input is piped.
    /// Without it, the line has to be as plain as the next one.
    fn prompt(&self, length: usize) -> Option<usize> {
        require(!self.has_begun && self.parser.is_at_rest())?;
        let (text, parser) = (self.lines.unread(), &self.parser);
        let mut ends = extent::ends_of_prompt(&text[..length]).peekable();
        ends.peek()?;
        let next_line =
            text[length..self.lines.end_of_line(self.lines.next_line(length)).0].trim_ascii();
        require(parser.read_at_rest(next_line).is_data())?;
        require(!parser.read_in_english(&text[..length]).speaks_of_moves())?;
        ends.find(|&end| parser.read_at_rest(&text[end..length]).is_data())
    }

    /// Reads this line and the next ones as a board with a peg to a line, if they are one.
    fn read_board(&mut self) -> bool {
        let mut length = self.lines.end_of_line(0).0;
        for _ in 1..self.parser.vocabulary.pegs {
            length = self.lines.end_of_line(self.lines.next_line(length)).0;
        }
        let statement = self.parser.read_at_rest(&self.lines.unread()[..length]);
        let is_board = matches!(&statement.items[..], [Item { said: Said::State(_), .. }]);
        if is_board {
            self.record(statement, length);
            self.lines.pass(length);
            self.lines.pass_line(0);
        }
        is_board
    }

    /// Whether the last line of the input stops in the middle of a move.
    fn is_cut_off(&self, text: &[u8], statement: &Statement) -> bool {
        let last = statement.items.last();
        let is_whole =
            last.is_some_and(|item| item.said.written().is_some() && item.stance != Stance::Bare);
        let is_unclear = last.is_some_and(|item| matches!(item.said, Said::Unclear(_)));
        let is_open = |token| {
            matches!(
                token,
                Token::Word(Word::From | Word::To | Word::Peg | Word::Disk | Word::Filler)
                    | Token::Arrow
            )
        };
        let stops_short = self.parser.list.is_some()
            || self.parser.lexemes.last().is_some_and(|last| is_open(last.token));
        is_unclear && stops_short
            || self
                .runs
                .last_move()
                .is_some_and(|previous| extent::is_cut_off(text, previous, is_whole))
    }

    fn look_for_template(&mut self) {
        let line = self.lines.number;
        if self.next_inference.is_some_and(|next| line >= next) {
            let unread = self.lines.unread();
            let sample = String::from_utf8_lossy(&unread[..unread.len().min(OVERLAP)]);
            let is_settled = self.parser.infer_template(&sample);
            self.next_inference = (!is_settled).then_some(line + template::SAMPLE_LINES as u64 / 2);
        }
    }

    fn end_list(&mut self) {
        if self.parser.list.take().is_some_and(|list| list.is_unfinished()) {
            self.runs.push(self.entry(Said::Gap { is_in_list: true }), b"");
        }
    }

    /// Makes entries of a statement about the next `length` bytes.
    fn record(&mut self, statement: Statement, length: usize) {
        let text = &self.lines.unread()[..length];
        let Label { look, mut step, is_heading, .. } = statement.label;
        let mentions = statement
            .items
            .iter()
            .filter(|item| !matches!(item.said, Said::Prose(_) | Said::ListStart))
            .count();
        let (mut place, mut passed) = (self.entry(Said::Blank), 0);
        if statement.items.is_empty() {
            self.runs.push(
                Entry {
                    stance: if is_heading { Stance::Heading } else { Stance::Firm },
                    ..place.clone()
                },
                text,
            );
        }
        let has_breaks = memchr::memchr2(b'\n', b'\r', text).is_some();
        for Item { said, stance, place: bytes } in statement.items {
            // Damaged bytes were read as longer characters, which may shift the places.
            let (start, end) = (bytes.start.min(length), bytes.end.min(length));
            let between = &text[passed..start.max(passed)];
            place.line += if has_breaks { lines::count_breaks(between) } else { 0 };
            place.offset +=
                if self.lines.characters.is_some() { lines::count_characters(between) } else { 0 };
            passed = start.max(passed);
            let is_prose = matches!(said, Said::Prose(_));
            let stance = if is_prose && is_heading { Stance::Heading } else { stance };
            let step = if said.is_mention() { step.take() } else { None };
            let quoted = if (mentions <= 1 || is_prose) && !has_breaks && length <= 400 {
                text
            } else {
                &text[start..end]
            };
            if said.written().is_some() && stance == Stance::Firm && !statement.has_prose {
                self.next_inference = None;
            }
            self.has_begun |= said.written().is_some() && stance != Stance::InProse
                || matches!(said, Said::State(_));
            self.runs.push(Entry { said, stance, look, step, ..place.clone() }, quoted);
        }
    }
}

#[inline(always)]
fn known_entry<R>(known: Known, lines: &Lines<R>) -> Entry {
    let Known { written, form, stance, look, step } = known;
    let (line, offset) = (lines.number, lines.characters.unwrap_or(0));
    Entry { said: Said::Move(written, form), stance, look, step, line, offset, text: 0..0 }
}
