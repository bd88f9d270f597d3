//! Takes a text line by line, and hands what each says to the section of the reply that it is in.

use super::line::cache::LONGEST_LINE;
use super::line::label::Label;
use super::line::options::ReadOptions;
use super::line::parser::{Parser, read_in_english};
use super::line::statement::Statement;
use super::line::{extent, sampling};
use super::lists::entry::Entry;
use super::lists::move_list::Player;
use super::lists::sections::{FoundAnswer, Sections};
use super::notation::begins_with_data;
use super::notation::lead_in::LeadIn;
use super::notation::meaning::{Flaw, Gap, Item, Meaning, Setting};
use super::text::envelope::{self, Opened};
use super::text::lines::{self, Ending, Lines};
use super::text::marks::{self, Mark};
use super::tokens::cursor::require;
use super::tokens::lexer::Token;
use super::tokens::vocabulary::Vocabulary;
use super::tokens::words::Word;
use super::tokens::written::Form;
use crate::error::{Error, Result};
use crate::work::Control;

/// How many lines or elements are read between two looks at the cancel flag.
const STRIDE: u64 = 4096;

pub(crate) struct Reader<'a, 'i, P: Player> {
    lines: &'a mut Lines<'i>,
    player: &'a P,
    parser: Parser<'a>,
    /// That of the main section, while another is being read.
    set_aside: Option<Parser<'a>>,
    sections: Sections<'a, P>,
    /// What the player has made of a text in its own format, if the main section has one.
    own_format: Option<P::OwnFormat>,
    /// JSON that stays as it is reaches this line. Nothing in it is opened.
    last_line_of_json: u64,
    /// The key of an answer in JSON that could not be opened.
    unopened_key: Option<&'static str>,
    /// It holds unless all so far turns out to be thinking.
    refusal: Option<Error>,
    ran_out_of_tokens: bool,
}

impl<'a, 'i, P: Player> Reader<'a, 'i, P> {
    pub(crate) fn new(
        lines: &'a mut Lines<'i>,
        vocabulary: &'a Vocabulary,
        options: &'a ReadOptions,
        player: &'a P,
    ) -> Self {
        Self {
            lines,
            player,
            parser: Parser::new(vocabulary, options),
            set_aside: None,
            sections: Sections::new(player, options, vocabulary),
            own_format: None,
            last_line_of_json: 0,
            unopened_key: None,
            refusal: None,
            ran_out_of_tokens: false,
        }
    }

    /// Finds the answer, in bounded memory.
    pub(crate) fn read(
        mut self,
        control: &Control,
    ) -> Result<(FoundAnswer<P>, Option<P::OwnFormat>)> {
        while self.lines.fill()? {
            control.check_cancelled()?;
            if !self.read_known_lines() && !self.read_known_elements() && !self.open_json()? {
                self.read_line()?;
            }
        }
        self.end_list(Gap::OpenAtEnd);
        self.refusal.map_or(Ok(()), Err)?;
        let ran_out_of_tokens = self.ran_out_of_tokens;
        Ok((FoundAnswer { ran_out_of_tokens, ..self.sections.finish() }, self.own_format))
    }

    /// Reads lines that have been seen before. False if the next is not one.
    fn read_known_lines(&mut self) -> bool {
        let (Some(cache), Some(section)) = (self.parser.line_cache(), self.sections.current())
        else {
            return false;
        };
        let (first, mut length, mut plain_moves) = (self.lines.number, 0, 0);
        while self.lines.number < first + STRIDE {
            let text = self.lines.unread();
            // Most lines are as long as the last, and the cache knows none with a break inside.
            let guess = text.get(length).filter(|&&byte| byte == b'\n');
            let known = match guess.and_then(|_| cache.get(text, length + 1)) {
                Some(known) => known,
                None => {
                    let end = memchr::memchr(b'\n', &text[..text.len().min(LONGEST_LINE)]);
                    let Some(end) = end else { break };
                    length = end;
                    match cache.get(text, length + 1) {
                        Some(known) => known,
                        None if cache.change_layout(text, length + 1) => continue,
                        None => break,
                    }
                }
            };
            plain_moves += u64::from(known.is_plain);
            section.push_move(known, self.lines.place(), &text[..length]);
            self.lines.pass_breaks(length + 1, 1);
        }
        self.parser.plain_moves += plain_moves;
        self.lines.number > first
    }

    /// Reads elements like `[1,0,2]` in a list that is under way. False if the next is not one.
    fn read_known_elements(&mut self) -> bool {
        let is_under_way = self.parser.list.is_some_and(|list| list.is_unfinished());
        let Some(section) = self.sections.current().filter(|_| is_under_way) else { return false };
        let (mut read, mut length) = (0, 0);
        while read < STRIDE
            && let Some((start, breaks)) = extent::next_element(self.lines.unread())
            && let text = &self.lines.unread()[start..]
            && let Some(known) = self.parser.known_element(text, &mut length)
        {
            let (line, offset) = self.lines.place();
            section.push_move(known, (line + breaks, offset + start as u64), &text[..length]);
            self.lines.pass_breaks(start + length, breaks);
            self.parser.plain_moves += u64::from(known.is_plain);
            read += 1;
        }
        read > 0
    }

    /// Whether the unread text began with JSON that now has given way to the text in it.
    fn open_json(&mut self) -> Result<bool> {
        let is_inside = self.parser.list.is_some() || self.lines.number < self.last_line_of_json;
        if is_inside || !self.sections.is_in_main() || self.refusal.is_some() {
            return Ok(false);
        }
        let is_data = |text: &str| begins_with_data(text, self.parser.vocabulary);
        let whole = if self.sections.is_at_start() {
            envelope::open_whole(self.lines, is_data)?
        } else {
            None
        };
        let opened = if whole.is_some() { whole } else { envelope::open_answer(self.lines)? };
        let is_replaced = matches!(opened, Some(Opened::Chat { .. } | Opened::Answer { .. }));
        match opened {
            Some(Opened::Nothing { last_line }) => self.last_line_of_json = last_line,
            Some(Opened::Refused(error)) => self.refusal = Some(error),
            Some(Opened::Chat { ran_out_of_tokens }) => self.ran_out_of_tokens |= ran_out_of_tokens,
            Some(Opened::Answer { is_final: true }) if self.parser.has_begun => {
                self.sections.current().into_iter().for_each(|section| section.announce_answer());
            }
            _ => {}
        }
        Ok(is_replaced)
    }

    /// Where JSON that cannot be opened has two answers, the first may only be a draft.
    fn note_answer_keys(&mut self, length: usize) {
        for key in envelope::answer_keys_in(&self.lines.unread()[..length]) {
            if let Some(other) = self.unopened_key.replace(key).filter(|&other| other != key) {
                let cause =
                    format!("this has both \"{other}\" and \"{key}\", but is not whole JSON");
                self.refusal.get_or_insert(Error::invalid(cause));
            }
        }
    }

    /// Reads up to the next mark, or else to the end of the statement that this line begins.
    fn read_line(&mut self) -> Result<()> {
        let ((length, ending), is_read) =
            (self.lines.end_of_line(0), self.sections.current().is_some());
        match marks::find(self.lines.unread(), length) {
            Some((mark, place)) => {
                if is_read && place.start > 0 {
                    let statement = self.parse(place.start, Ending::Break)?;
                    self.record(statement, place.start);
                }
                // Inside a string of broken JSON, a mark is only quoted.
                let is_quoted =
                    self.lines.unread()[..place.start].iter().any(|it| b"\"'".contains(it))
                        && self.lines.unread()[place.end..length.max(place.end)]
                            .iter()
                            .any(|it| b"\"'".contains(it));
                if matches!(mark, Mark::EndThink(_))
                    && self.sections.begins_anew(mark)
                    && !is_quoted
                {
                    self.refusal = None;
                }
                self.cross(mark);
                self.lines.pass(place.end);
                self.pass_empty_rest();
            }
            None if !is_read => self.lines.pass_line(length),
            None if self.read_own_format() => {}
            None if ending == Ending::Unfinished => {
                let statement = self.parser.read(&self.lines.unread()[..length], ending);
                let next = self.parser.lexemes.get(statement.end);
                let read = next.map_or(length, |next| next.place().start);
                self.record(statement, length);
                self.lines.pass(read.clamp(1, length));
            }
            None => self.read_whole_lines(length, ending)?,
        }
        Ok(())
    }

    fn read_own_format(&mut self) -> bool {
        let is_due = self.own_format.is_none() && self.sections.is_in_main();
        let read = is_due.then(|| self.player.read_own_format(self.lines)).flatten();
        read.map(|read| self.own_format = Some(read)).is_some()
    }

    /// What the next `length` bytes say, with the template of the lines below if they need one.
    fn parse(&mut self, length: usize, ending: Ending) -> Result<Statement> {
        let ReadOptions { template, form, .. } = self.parser.options;
        let may_infer = template.is_none()
            && form.is_none_or(|form| form == Form::Template)
            && self.lines.number > self.parser.sampled_lines
            && self.parser.is_at_rest();
        let statement = self.parser.read(&self.lines.unread()[..length], ending);
        let is_blank = self.lines.unread()[..length].trim_ascii().is_empty();
        if !may_infer
            || is_blank
            || !self.parser.is_at_rest()
            || !self.parser.may_have_template(&statement)
        {
            return Ok(statement);
        }
        let (lines, is_found) =
            self.parser.look_for_template(self.lines.ahead(2 * sampling::SAMPLE_BYTES)?);
        self.parser.sampled_lines = self.lines.number + lines.max(1) - 1;
        Ok(if is_found {
            self.parser.read(&self.lines.unread()[..length], ending)
        } else {
            statement
        })
    }

    /// What is left of a line is no empty line.
    fn pass_empty_rest(&mut self) {
        if self.lines.unread().starts_with(b"<|message|>") {
            self.lines.pass("<|message|>".len());
        }
        let unread = self.lines.unread();
        let filler = unread.iter().take(8).take_while(|byte| b" ,".contains(byte)).count();
        if lines::break_length(&unread[filler..]) > 0 {
            self.lines.pass_line(filler);
        }
    }

    fn cross(&mut self, mark: Mark) {
        if self.sections.divides(mark) {
            self.end_list(Gap::OpenBracket);
            let fresh = Parser::new(self.parser.vocabulary, self.parser.options);
            let last = std::mem::replace(&mut self.parser, fresh);
            if self.sections.begins_anew(mark) {
                (self.set_aside, self.own_format, self.unopened_key) = (None, None, None);
            } else if self.sections.is_in_main() {
                self.set_aside = Some(last);
            }
            self.sections.cross(mark);
            if let Some(main) = self.set_aside.take_if(|_| self.sections.is_in_main()) {
                self.parser = main;
            }
        }
    }

    fn read_whole_lines(&mut self, length: usize, ending: Ending) -> Result<()> {
        let (text, was_in_reach_of_cache) =
            (self.lines.unread(), self.parser.line_cache().is_some());
        let joined = extent::with_open_bracket(text, length).filter(|_| !self.parser.is_in_table());
        if let Some(joined) =
            joined.filter(|&joined| marks::before_division(text, joined) == joined)
        {
            let statement = self.parser.read(&text[..joined], Ending::Break);
            self.record(statement, joined);
            self.lines.pass(joined);
            self.pass_empty_rest();
            return Ok(());
        }
        if let Some(prompt) = self.prompt(length) {
            let statement = read_in_english(&text[..prompt], self.parser.vocabulary);
            self.record(statement, prompt);
            self.lines.pass(prompt);
            return Ok(());
        }
        let mut statement = self.parse(length, ending)?;
        if statement.is_one_stack && self.read_board() {
            return Ok(());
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
        } else if was_in_reach_of_cache {
            self.parser.remember(self.lines.unread(), self.lines.next_line(length), &statement);
        }
        self.record(statement, length);
        self.lines.pass_line(length);
        Ok(())
    }

    /// The length of a prompt before the first move, which a program prints if its input is piped.
    /// Without it, the line has to be as plain as the next one.
    fn prompt(&self, length: usize) -> Option<usize> {
        require(!self.parser.has_begun && self.parser.is_at_rest())?;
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

    fn end_list(&mut self, gap: Gap) {
        if self.parser.list.take().is_some_and(|list| list.is_unfinished()) {
            self.record(Statement::of_items(vec![Item::element(Meaning::Gap(gap), 0..0)]), 0);
        }
    }

    /// Makes entries of a statement about the next `length` bytes.
    fn record(&mut self, mut statement: Statement, length: usize) {
        if self.sections.is_in_main() {
            self.note_answer_keys(length);
        }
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
        if statement.is_final_mark() {
            (self.parser.plain_moves, self.parser.sampled_lines) = (0, 0);
        }
        self.parser.plain_moves += statement.plain_moves(self.parser.vocabulary);
        section.note_prose(statement.has_prose);
        let ((mut line, mut offset), mut passed) = (self.lines.place(), 0);
        for Item { meaning, setting, place } in statement.items {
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
            self.parser.has_begun |= meaning.counts();
            let entry =
                Entry { meaning, setting, style, step, line, more_lines, offset, text: 0..0 };
            section.push(entry, quoted);
        }
    }
}
