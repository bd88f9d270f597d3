//! Takes a text line by line, and hands what each says to the part of the reply that it is in.

use std::io::Read;

use super::line::cache::{Known, LONGEST_LINE};
use super::line::label::Label;
use super::line::parser::{Parser, read_in_english};
use super::line::statement::Statement;
use super::line::{extent, shortcuts};
use super::lists::entry::{Entry, Spot};
use super::lists::move_list::Player;
use super::lists::sections::{FoundAnswer, Sections};
use super::notation::lead_in::LeadIn;
use super::notation::meaning::{Flaw, Gap, Item, Meaning, Setting};
use super::text::lines::{self, Ending, Lines, OVERLAP};
use super::text::marks::{self, Mark};
use super::tokens::cursor::require;
use super::tokens::lexer::Token;
use super::tokens::words::Word;
use super::tokens::written::Form;
use crate::error::Result;
use crate::work::Control;

/// How many lines or elements are read between two looks at the cancel flag.
const STRIDE: u64 = 4096;

pub(crate) struct Reader<'a, R, P: Player> {
    lines: Lines<R>,
    parser: Parser<'a>,
    sections: Sections<'a, P>,
    /// Whether a move or a board has been found since the last mark.
    has_begun: bool,
}

impl<'a, R: Read, P: Player> Reader<'a, R, P> {
    pub(crate) fn new(input: R, parser: Parser<'a>, player: &'a P) -> Self {
        let Parser { vocabulary, options, .. } = parser;
        // A position takes up to 9 bytes for a disk, and has to fit on one line.
        let lines = Lines::new(input, 8 * OVERLAP + 9 * vocabulary.disks, options.lists_attempts);
        Self {
            lines,
            parser,
            sections: Sections::new(player, options, vocabulary),
            has_begun: false,
        }
    }

    pub(crate) fn read(mut self, control: &Control) -> Result<FoundAnswer<P>> {
        while self.lines.fill()? {
            control.check_cancelled()?;
            if !self.read_known_lines() && !self.read_simple_elements() {
                let (length, ending) = self.lines.end_of_line(0);
                self.read_line(length, ending);
            }
        }
        self.end_list();
        Ok(self.sections.finish())
    }

    /// Reads lines that are usual, or have been seen before. False if the next is not one.
    fn read_known_lines(&mut self) -> bool {
        let (vocabulary, allows_shortcuts) =
            (self.parser.vocabulary, self.parser.allows_shortcuts());
        let (Some(cache), Some(section)) = (self.parser.line_cache(), self.sections.current())
        else {
            return false;
        };
        let (first, mut length, mut usual_moves) = (self.lines.number, 0, 0);
        while self.lines.number < first + STRIDE {
            let text = self.lines.unread();
            // Most lines are as long as the last, and the cache knows none with a break inside.
            let guess = text.get(length).filter(|&&byte| byte == b'\n');
            let known = match guess.and_then(|_| cache.get(text, length + 1)) {
                Some(known) => known,
                None => {
                    let end = memchr::memchr(b'\n', &text[..text.len().min(LONGEST_LINE)]);
                    let Some(line) = end.map(|end| &text[..end]) else { break };
                    length = line.len();
                    if let Some(known) = cache.get(text, length + 1) {
                        known
                    } else if let Some(known) =
                        shortcuts::sentence(line, vocabulary).filter(|_| allows_shortcuts)
                    {
                        usual_moves += 1;
                        // In a long list the cache is faster still.
                        if self.lines.number > STRIDE {
                            cache.insert(text, length + 1, known, |other| {
                                shortcuts::sentence(other, vocabulary)
                            });
                        }
                        known
                    } else if let Some(meaning) =
                        shortcuts::board(line, vocabulary).filter(|_| allows_shortcuts)
                    {
                        section.push(Entry::plain(meaning, self.lines.place()), line);
                        self.lines.pass_breaks(length + 1, 1);
                        continue;
                    } else if cache.change_layout(text, length + 1) {
                        continue;
                    } else {
                        break;
                    }
                }
            };
            section.push_move(known, self.lines.place(), &text[..length]);
            self.lines.pass_breaks(length + 1, 1);
        }
        section.note_line(usual_moves, false);
        self.has_begun |= self.lines.number > first;
        self.lines.number > first
    }

    /// Reads elements like `[1,0,2]` in a list that is under way. False if the next is not one.
    fn read_simple_elements(&mut self) -> bool {
        let list = self.parser.list.as_mut().filter(|list| list.is_unfinished());
        let (Some(list), Some(section)) = (list, self.sections.current()) else { return false };
        let (vocabulary, has_triples, mut read) = (self.parser.vocabulary, list.has_triples(), 0);
        while read < STRIDE
            && let Some((start, breaks)) = extent::next_element(self.lines.unread())
        {
            let text = &self.lines.unread()[start..];
            let element =
                shortcuts::triple(text, vocabulary).filter(|_| has_triples).or_else(|| {
                    let length = extent::simple_element(text)?;
                    Some((list.known_element(text, length, vocabulary)?, length))
                });
            let Some((known, length)) = element else { break };
            let (line, offset) = self.lines.place();
            section.push_move(known, (line + breaks, offset + start as u64), &text[..length]);
            self.lines.pass_breaks(start + length, breaks);
            read += 1;
        }
        section.note_line(read, false);
        read > 0
    }

    /// Reads up to the next mark, or else to the end of the statement that this line begins.
    fn read_line(&mut self, length: usize, ending: Ending) {
        let is_read = self.sections.current().is_some();
        match marks::find(self.lines.unread(), length) {
            Some((mark, place)) => {
                if is_read && place.start > 0 {
                    let text = &self.lines.unread()[..place.start];
                    let statement = self.parser.read(text, Ending::Break);
                    self.record(statement, place.start);
                }
                self.cross(mark);
                self.lines.pass(place.end);
                self.pass_empty_rest();
            }
            None if !is_read => self.lines.pass_line(length),
            None if ending == Ending::Unfinished => {
                let statement = self.parser.read(&self.lines.unread()[..length], ending);
                let next = self.parser.lexemes.get(statement.end);
                let read = next.map_or(length, |next| next.place().start);
                self.record(statement, length);
                self.lines.pass(read.clamp(1, length));
            }
            None => self.read_whole_lines(length, ending),
        }
    }

    /// What is left of a line is no empty line.
    fn pass_empty_rest(&mut self) {
        let unread = self.lines.unread();
        let filler = unread.iter().take(8).take_while(|byte| b" ,".contains(byte)).count();
        if lines::break_length(&unread[filler..]) > 0 {
            self.lines.pass_line(filler);
        }
    }

    fn cross(&mut self, mark: Mark) {
        if self.sections.divides(mark) {
            self.end_list();
            self.parser.end_table_and_code();
            self.has_begun = false;
            self.sections.cross(mark);
        }
    }

    fn read_whole_lines(&mut self, length: usize, ending: Ending) {
        let (text, was_in_reach_of_cache) =
            (self.lines.unread(), self.parser.line_cache().is_some());
        let opening = shortcuts::opening_of_list(text, length, self.parser.vocabulary);
        let joined = opening.or_else(|| extent::with_open_bracket(text, length));
        if let Some(joined) = joined.filter(|_| !self.parser.is_in_table()) {
            let statement = self.parser.read(&text[..joined], Ending::Break);
            self.record(statement, joined);
            self.lines.pass(joined);
            return self.pass_empty_rest();
        }
        if let Some(prompt) = self.prompt(length) {
            let statement = read_in_english(&text[..prompt], self.parser.vocabulary);
            self.record(statement, prompt);
            return self.lines.pass(prompt);
        }
        let mut statement = self.parser.read(&text[..length], ending);
        if statement.is_one_stack && self.read_board() {
            return;
        }
        if ending == Ending::EndOfInput && self.is_cut_off(length, &statement) {
            let setting = statement.items.pop().map(|last| last.setting).unwrap_or_default();
            statement.items.retain(|item| !matches!(item.meaning, Meaning::Prose(_)));
            let setting = if self.parser.list.is_some() { Setting::Element } else { setting };
            statement.items.push(Item {
                meaning: Meaning::Gap(Gap::HalfMove),
                setting,
                place: 0..length,
            });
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
        // Most prose ends so, and is not worth reading twice.
        require(!matches!(text[..length].trim_ascii_end(), [.., b'a'..=b'z', b'.' | b':' | b'*']))?;
        let is_data = |text| parser.read_at_rest(text).is_data();
        let mut ends = extent::ends_of_prompt(text[..length].trim_ascii_end());
        let end = ends.find(|&end| is_data(&text[end..length]))?;
        let next = text.len() - text[length..].trim_ascii_start().len();
        require(is_data(&text[next..self.lines.end_of_line(next).0.max(next)]))?;
        let fits_template = |item: &Item| item.meaning.form() == Some(Form::Template);
        require(!parser.read_at_rest(&text[..length]).items.iter().any(fits_template))?;
        let whole = read_in_english(&text[..length], parser.vocabulary);
        let is_worded = |item: &Item| match item.meaning {
            Meaning::Move(_, form) => form != Form::Short,
            Meaning::Outline { .. } | Meaning::Prose(Some(LeadIn::Label)) => true,
            _ => false,
        };
        (whole.label.step.is_none() && !whole.items.iter().any(is_worded)).then_some(end)
    }

    /// Reads this line and the next ones as a board with a peg to a line, if they are one.
    fn read_board(&mut self) -> bool {
        let mut length = self.lines.end_of_line(0).0;
        for _ in 1..self.parser.vocabulary.pegs {
            length = self.lines.end_of_line(self.lines.next_line(length)).0;
        }
        let statement = self.parser.read_at_rest(&self.lines.unread()[..length]);
        let is_board = matches!(&statement.items[..], [Item { meaning: Meaning::Board(_), .. }]);
        if is_board {
            self.record(statement, length);
            self.lines.pass(length);
            self.lines.pass_line(0);
        }
        is_board
    }

    /// Whether the last line of the input stops in the middle of a move.
    fn is_cut_off(&mut self, length: usize, statement: &Statement) -> bool {
        let text = &self.lines.unread()[..length];
        let last = statement.items.last();
        let is_whole = last
            .is_some_and(|item| item.meaning.written().is_some() && item.setting != Setting::Bare);
        // A choice stays a choice, however the text might have gone on.
        let is_unclear = last.is_some_and(
            |item| matches!(item.meaning, Meaning::Unclear(flaw) if flaw != Flaw::Choice),
        );
        let is_open = |token| {
            matches!(
                token,
                Token::Word(Word::From | Word::To | Word::Peg | Word::Disk | Word::Filler)
                    | Token::Arrow
            )
        };
        let stops_short = self.parser.list.is_some()
            || self.parser.lexemes.last().is_some_and(|last| is_open(last.token));
        let previous = self.sections.current().and_then(|section| section.last_move());
        is_unclear && stops_short
            || previous.is_some_and(|previous| extent::is_cut_off(text, previous, is_whole))
    }

    fn end_list(&mut self) {
        if self.parser.list.take().is_some_and(|list| list.is_unfinished()) {
            self.record(
                Statement::of_items(vec![Item::element(Meaning::Gap(Gap::OpenBracket), 0..0)]),
                0,
            );
        }
    }

    /// Makes entries of a statement about the next `length` bytes.
    fn record(&mut self, mut statement: Statement, length: usize) {
        let Some(section) = self.sections.current() else { return };
        let text = &self.lines.unread()[..length];
        let Label { style, mut step, .. } = statement.label;
        if statement.items.is_empty() && self.parser.list.is_none() {
            // "Step 3" alone.
            let meaning = if step.is_some() { Meaning::Prose(None) } else { Meaning::Blank };
            statement.items.push(Item::plain(meaning, 0..length));
        }
        let has_content =
            |item: &&Item| !matches!(item.meaning, Meaning::Prose(_) | Meaning::ListStart { .. });
        let has_breaks = memchr::memchr2(b'\n', b'\r', text).is_some();
        let is_one_line = !has_breaks && length <= 400;
        let is_alone = statement.items.iter().filter(has_content).count() <= 1;
        let is_worded = |item: &&Item| item.meaning.counts() && item.setting != Setting::Bare;
        let is_plain = statement.is_plain(self.parser.vocabulary);
        let plain_moves =
            if is_plain { statement.items.iter().filter(is_worded).count() } else { 0 };
        section.note_line(plain_moves as u64, statement.has_prose);
        let ((mut line, mut offset), mut passed) = (self.lines.place(), 0);
        for (index, Item { meaning, setting, place }) in statement.items.into_iter().enumerate() {
            // Damaged bytes were read as longer characters, which may shift the places.
            let (start, end) = (place.start.min(length), place.end.min(length));
            let between = &text[passed..start.max(passed)];
            let breaks = |text| if has_breaks { lines::count_breaks(text) } else { 0 };
            line += breaks(between);
            offset += self.lines.characters.map_or(0, |_| lines::count_characters(between));
            passed = start.max(passed);
            let more_lines = breaks(&text[start..end]).try_into().unwrap_or(u16::MAX);
            let is_whole_line = is_one_line && (is_alone || matches!(meaning, Meaning::Prose(_)));
            let quoted = if is_whole_line { text } else { &text[start..end] };
            let step = if meaning.is_like_move() { step.take() } else { None };
            self.has_begun |= meaning.counts();
            if statement.doubtful == Some(index) {
                section.doubt_next_move(Spot { line, text: quoted });
            }
            let entry =
                Entry { meaning, setting, style, step, line, more_lines, offset, text: 0..0 };
            section.push(entry, quoted);
        }
    }
}
