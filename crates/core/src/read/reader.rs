//! Drives the stages, from lines to runs.

use std::borrow::Cow;
use std::io::Read;

use super::cache::Cache;
use super::cursor::{Cursor, require};
use super::label::Label;
use super::lines::{self, Ending, Lines};
use super::notation::bracketed::List;
use super::notation::table::{self, Table};
use super::notation::template::{self, Template};
use super::runs::{Entry, Runs, Sink};
use super::said::{Item, Said, Stance};
use super::statement::Statement;
use super::tags::{self, Tag};
use super::tokens::{Lexeme, Token, tokenize};
use super::words::Word;
use super::{Form, ReadOptions, Vocabulary, code, extent, mentions, tidy};
use crate::control::Control;
use crate::error::Result;

/// The end of an unfinished line is read again with the next part, so that no move is torn.
const OVERLAP: usize = 1 << 14;

pub(super) struct Reader<'a, R> {
    lines: Lines<R>,
    parser: Parser<'a>,
    cache: Cache,
    runs: Runs,
    /// Whether a move or a board has been found since the last tag.
    has_begun: bool,
}

/// Reads lines, with what earlier ones have set up.
struct Parser<'a> {
    vocabulary: &'a Vocabulary<'a>,
    options: &'a ReadOptions,
    lexemes: Vec<Lexeme>,
    list: Option<List>,
    table: Option<Table>,
    /// Whether bare numbers are the rows of a table of results.
    is_in_counters: bool,
    template: Option<Cow<'a, Template>>,
    /// The indentation of the line of code whose body is being passed.
    code_block: Option<usize>,
    /// The first line at which a template is looked for, unless moves have been found.
    next_inference: Option<u64>,
}

impl<'a, R: Read> Reader<'a, R> {
    pub(super) fn new(input: R, vocabulary: &'a Vocabulary, options: &'a ReadOptions) -> Self {
        let may_infer =
            options.template.is_none() && options.form.is_none_or(|form| form == Form::Template);
        let parser = Parser {
            vocabulary,
            options,
            lexemes: Vec::new(),
            list: None,
            table: None,
            is_in_counters: false,
            template: options.template.as_ref().map(Cow::Borrowed),
            code_block: None,
            next_inference: may_infer.then_some(0),
        };
        // A position takes up to 9 bytes for a disk, and has to fit on one line.
        let lines =
            Lines::new(input, 8 * OVERLAP + 9 * vocabulary.disks, options.counts_characters);
        Self { lines, parser, cache: Cache::default(), runs: Runs::default(), has_begun: false }
    }

    pub(super) fn read(mut self, sink: &mut impl Sink, control: &Control) -> Result<()> {
        let ReadOptions { is_strict, form, .. } = *self.parser.options;
        let context = tidy::Context { pegs: self.parser.vocabulary.pegs, is_strict, form };
        while self.lines.fill()? {
            let (length, ending) = self.lines.end_of_line(0);
            if ending != Ending::Break || !self.read_quickly(length) {
                self.read_line(length, ending);
            }
            if self.runs.is_full() {
                control.go_on()?;
                self.runs.pass_on(sink, &context, false);
            }
        }
        self.end_list();
        self.runs.pass_on(sink, &context, true);
        Ok(())
    }

    /// Reads a line that has been seen before.
    #[inline]
    fn read_quickly(&mut self, length: usize) -> bool {
        let text = &self.lines.unread()[..length];
        let Some(known) = self.parser.is_at_rest().then(|| self.cache.get(text)).flatten() else {
            return false;
        };
        let entry = self.entry(Said::Move(known.written, known.form));
        self.runs.push(
            Entry { stance: known.stance, look: known.look, step: known.step, ..entry },
            text,
        );
        self.lines.pass_line(length);
        true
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
                    (self.parser.table, self.parser.code_block, self.has_begun) =
                        (None, None, false);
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
        let (text, was_at_rest) = (self.lines.unread(), self.parser.is_at_rest());
        if let Some(joined) =
            extent::with_open_bracket(text, length).filter(|_| self.parser.table.is_none())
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
        } else if was_at_rest && self.parser.is_at_rest() {
            self.cache.insert(text, &statement, |other| self.parser.read_at_rest(other));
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
        if self.parser.next_inference.is_none_or(|next| line < next) {
            return;
        }
        self.parser.next_inference = Some(line + template::SAMPLE_LINES as u64 / 2);
        let unread = self.lines.unread();
        let sample = String::from_utf8_lossy(&unread[..unread.len().min(OVERLAP)]);
        let lines: Vec<&str> = sample
            .split(['\r', '\n'])
            .filter(|line| !line.is_empty())
            .take(template::SAMPLE_LINES)
            .collect();
        let Some((template, example)) = template::infer(&lines, self.parser.vocabulary) else {
            return;
        };
        self.parser.next_inference = None;
        let has_header =
            || lines.iter().any(|line| Table::under(line, self.parser.vocabulary).is_some());
        if self.parser.options.form.is_some()
            || !has_header() && !self.parser.is_understood(example.as_bytes())
        {
            self.parser.template = Some(Cow::Owned(template));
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
                self.parser.next_inference = None;
            }
            self.has_begun |= said.written().is_some() && stance != Stance::InProse
                || matches!(said, Said::State(_));
            self.runs.push(Entry { said, stance, look, step, ..place.clone() }, quoted);
        }
    }
}

impl Parser<'_> {
    /// Whether a line's meaning depends on its text alone.
    #[inline]
    fn is_at_rest(&self) -> bool {
        self.list.is_none()
            && self.table.is_none()
            && self.code_block.is_none()
            && !self.is_in_counters
    }

    fn read(&mut self, bytes: &[u8], ending: Ending) -> Statement {
        let text = &*String::from_utf8_lossy(bytes);
        let row = self.table.as_ref().and_then(|table| table.row(text, self.vocabulary));
        let is_header =
            |said: &Said| said.written().is_none() && Table::under(text, self.vocabulary).is_some();
        if let Some(said) = row.filter(|said| !is_header(said)) {
            self.lexemes.clear();
            return Statement {
                items: vec![Item::firm(said, 0..text.len())],
                ..Statement::default()
            };
        }
        tokenize(text, &self.vocabulary.own_names, &mut self.lexemes);
        let line = Cursor::new(self.vocabulary, text, &self.lexemes);
        if line.is_at_end() {
            return Statement::default();
        }
        let limit = match ending {
            Ending::Unfinished => line
                .lexemes
                .partition_point(|lexeme| lexeme.place().start < text.len() - OVERLAP)
                .max(1),
            _ => usize::MAX,
        };
        let was_in_list = self.list.is_some();
        let statement = Statement::read(line, &mut self.list, limit);
        if was_in_list || ending == Ending::Unfinished && self.template.is_none() {
            return statement;
        }
        let indent = text.len() - text.trim_start().len();
        self.code_block = self.code_block.filter(|&block| indent > block);
        let holds_list = self.list.is_some()
            || statement
                .items
                .iter()
                .filter(|item| matches!(item.said, Said::Move(_, Form::List)))
                .count()
                > 1;
        if !holds_list && (self.code_block.is_some() || code::is_code(text)) {
            self.code_block = self.code_block.or(code::opens_block(text).then_some(indent));
            let skipped = mentions::scan(line)
                .map(|tokens| Item::firm(Said::Skipped("it is source code"), line.place(tokens)));
            let items =
                [Item::firm(Said::Prose(None), 0..text.len())].into_iter().chain(skipped).collect();
            return Statement { items, has_prose: true, ..Statement::default() };
        }
        let may_be_header =
            line.rest().any(|token| matches!(token, Token::Word(Word::From | Word::Place(_))));
        if may_be_header
            && !statement.items.iter().any(|item| {
                item.said.written().is_some_and(|written| {
                    written.pegs().all(|peg| !matches!(peg, super::PegRef::Word(_)))
                })
            })
            && let Some(table) = Table::under(text, self.vocabulary)
        {
            self.table = Some(table);
            return Statement {
                items: vec![Item::firm(Said::ListStart, 0..text.len())],
                ..Statement::default()
            };
        }
        self.table = self.table.take().filter(|_| {
            !statement.has_prose || statement.items.iter().all(|item| !item.said.is_mention())
        });
        let is_numbers = !line.rest().any(|token| {
            matches!(token, Token::Letter(_) | Token::Word(_) | Token::Arrow | Token::Open(_))
        });
        if self.is_in_counters && is_numbers {
            let rows = statement.items.first().map(|_| {
                Item::firm(
                    Said::Skipped("it is a row of a table without from and to"),
                    0..text.len(),
                )
            });
            return Statement { items: rows.into_iter().collect(), ..statement };
        }
        self.is_in_counters = table::heads_counters(line);
        self.with_template(text, statement)
    }

    /// What a line says where no list, table or code is open. It opens none either.
    fn read_at_rest(&self, bytes: &[u8]) -> Statement {
        self.with_template(&String::from_utf8_lossy(bytes), self.read_in_english(bytes))
    }

    fn read_in_english(&self, bytes: &[u8]) -> Statement {
        let (text, mut lexemes) = (&*String::from_utf8_lossy(bytes), Vec::new());
        tokenize(text, &self.vocabulary.own_names, &mut lexemes);
        Statement::read(Cursor::new(self.vocabulary, text, &lexemes), &mut None, usize::MAX)
    }

    /// A template that the user stated goes before all else. An inferred one reads what English does not.
    fn with_template(&self, text: &str, statement: Statement) -> Statement {
        let is_pinned =
            self.options.template.is_some() || self.options.form == Some(Form::Template);
        let template =
            self.template.as_ref().filter(|_| is_pinned || !statement.is_plain(self.vocabulary));
        match template.and_then(|template| template.read(text, self.vocabulary)) {
            Some(template::Reading { items, step }) => Statement {
                items,
                label: Label { step, ..Label::default() },
                end: usize::MAX,
                ..Statement::default()
            },
            None => statement,
        }
    }

    fn is_understood(&self, line: &[u8]) -> bool {
        let statement = self.read_at_rest(line);
        let is_something_else = |item: &Item| {
            matches!(item.said, Said::State(_) | Said::Outline { .. })
                || item.stance == Stance::Bare
        };
        statement.is_plain(self.vocabulary)
            || statement.is_one_stack
            || statement.items.iter().any(is_something_else)
    }
}
