//! What a line says, given what earlier lines have opened: a list, a table, code or a template.

use std::borrow::Cow;

use super::cache::{Cache, Known};
use super::cursor::Cursor;
use super::label::Label;
use super::lines::{Ending, OVERLAP};
use super::notation::bracketed::List;
use super::notation::table::{self, Table};
use super::notation::template::{self, Template};
use super::said::{Item, Said};
use super::sampling::{self, Finding};
use super::statement::Statement;
use super::tokens::{Lexeme, Token, tokenize};
use super::words::Word;
use super::{Form, PegRef, ReadOptions, Vocabulary, code, mentions, usual};

pub(super) struct Parser<'a> {
    pub vocabulary: &'a Vocabulary<'a>,
    pub options: &'a ReadOptions,
    /// Those of the last line.
    pub lexemes: Vec<Lexeme>,
    pub list: Option<List>,
    table: Option<Table>,
    /// Whether bare numbers are the rows of a table of results.
    is_in_counters: bool,
    /// The indentation of the line of code whose body is being passed.
    code_block: Option<usize>,
    template: Option<Cow<'a, Template>>,
    /// For lines outside any list or table. Each of those has its own.
    cache: Cache,
}

impl<'a> Parser<'a> {
    pub(super) fn new(vocabulary: &'a Vocabulary, options: &'a ReadOptions) -> Self {
        Self {
            vocabulary,
            options,
            lexemes: Vec::new(),
            list: None,
            table: None,
            is_in_counters: false,
            code_block: None,
            template: options.template.as_ref().map(Cow::Borrowed),
            cache: Cache::default(),
        }
    }

    /// Whether a line's meaning depends on its text alone.
    pub(super) fn is_at_rest(&self) -> bool {
        self.list.is_none()
            && self.table.is_none()
            && self.code_block.is_none()
            && !self.is_in_counters
    }

    pub(super) fn is_in_table(&self) -> bool {
        self.table.is_some()
    }

    pub(super) fn end_table_and_code(&mut self) {
        (self.table, self.code_block) = (None, None);
    }

    /// The cache for the lines that come next, if they can be taken from one.
    pub(super) fn line_cache(&mut self) -> Option<&mut Cache> {
        if self.is_at_rest() {
            return Some(&mut self.cache);
        }
        self.table.as_mut().filter(|_| self.list.is_none()).map(|table| &mut table.cache)
    }

    /// Notes what the line just read says. It is `length` bytes of `text`, with its line break.
    pub(super) fn remember(&mut self, text: &[u8], length: usize, known: Known) {
        let is_row = known.form == Form::Table;
        if !is_row && !self.is_at_rest() {
            return;
        }
        let Some(mut cache) = self.line_cache().map(std::mem::take) else { return };
        cache.insert(text, length, known, |other| {
            let other = other.trim_ascii_end();
            match is_row {
                true => Known::of(&self.row(&String::from_utf8_lossy(other))?),
                false => Known::of(&self.read_at_rest(other)),
            }
        });
        if let Some(place) = self.line_cache() {
            *place = cache;
        }
    }

    pub(super) fn read(&mut self, bytes: &[u8], ending: Ending) -> Statement {
        let is_usual_setting = self.is_at_rest() && self.template.is_none();
        if is_usual_setting && let Some(statement) = usual::sentence(bytes, self.vocabulary) {
            self.lexemes.clear();
            return statement;
        }
        let text = &*String::from_utf8_lossy(bytes);
        if let Some(row) = self.row(text) {
            self.lexemes.clear();
            return row;
        }
        let mut lexemes = std::mem::take(&mut self.lexemes);
        tokenize(text, &self.vocabulary.own_names, &mut lexemes);
        let statement = self.read_tokens(Cursor::new(self.vocabulary, text, &lexemes), ending);
        self.lexemes = lexemes;
        statement
    }

    fn read_tokens(&mut self, line: Cursor, ending: Ending) -> Statement {
        if line.is_at_end() {
            return Statement::default();
        }
        let is_unfinished = ending == Ending::Unfinished;
        let is_in_reach =
            |lexeme: &Lexeme| !is_unfinished || lexeme.place().start < line.text.len() - OVERLAP;
        let limit = line.lexemes.partition_point(is_in_reach).max(1);
        let was_in_list = self.list.is_some();
        let statement = Statement::read(line, &mut self.list, limit);
        if was_in_list || is_unfinished && self.template.is_none() {
            return statement;
        }
        (self.code(line, &statement))
            .or_else(|| self.header(line, &statement))
            .or_else(|| self.counters(line, &statement))
            .unwrap_or_else(|| self.with_template(line.text, statement))
    }

    fn row(&self, text: &str) -> Option<Statement> {
        let said = self.table.as_ref()?.row(text, self.vocabulary)?;
        let is_header = said.written().is_none() && Table::under(text, self.vocabulary).is_some();
        (!is_header).then(|| Statement::of_whole(said, text))
    }

    /// Source code is not played, but a list in it is.
    fn code(&mut self, line: Cursor, statement: &Statement) -> Option<Statement> {
        let indent = line.text.len() - line.text.trim_start().len();
        self.code_block = self.code_block.filter(|&block| indent > block);
        let is_element = |item: &&Item| matches!(item.said, Said::Move(_, Form::List));
        let holds_list =
            self.list.is_some() || statement.items.iter().filter(is_element).count() > 1;
        if holds_list || self.code_block.is_none() && !code::is_code(line.text) {
            return None;
        }
        self.code_block = self.code_block.or(code::opens_block(line.text).then_some(indent));
        let mut prose =
            Statement { has_prose: true, ..Statement::of_whole(Said::Prose(None), line.text) };
        let skipped = |tokens| Item::firm(Said::Skipped("it is source code"), line.place(tokens));
        prose.items.extend(mentions::scan(line).map(skipped));
        Some(prose)
    }

    /// A header opens a table, and a move among words ends it.
    fn header(&mut self, line: Cursor, statement: &Statement) -> Option<Statement> {
        let said = || statement.items.iter().map(|item| &item.said);
        let is_symbol = |peg| !matches!(peg, PegRef::Word(_));
        let may_be_header =
            line.rest().any(|token| matches!(token, Token::Word(Word::From | Word::Place(_))))
                && !said().filter_map(Said::written).any(|written| written.pegs().all(is_symbol));
        if let Some(table) =
            may_be_header.then(|| Table::under(line.text, self.vocabulary)).flatten()
        {
            self.table = Some(table);
            return Some(Statement::of_whole(Said::ListStart, line.text));
        }
        if statement.has_prose && said().any(Said::is_mention) {
            self.table = None;
        }
        None
    }

    fn counters(&mut self, line: Cursor, statement: &Statement) -> Option<Statement> {
        let is_wording = |token| {
            matches!(token, Token::Letter(_) | Token::Word(_) | Token::Arrow | Token::Open(_))
        };
        if !self.is_in_counters || line.rest().any(is_wording) {
            self.is_in_counters = table::heads_counters(line);
            return None;
        }
        Some(match statement.items.is_empty() {
            true => Statement::default(),
            false => Statement::of_whole(
                Said::Skipped("it is a row of a table without from and to"),
                line.text,
            ),
        })
    }

    /// What a line says where no list, table or code is open. It opens none either.
    pub(super) fn read_at_rest(&self, bytes: &[u8]) -> Statement {
        self.with_template(&String::from_utf8_lossy(bytes), self.read_in_english(bytes))
    }

    pub(super) fn read_in_english(&self, bytes: &[u8]) -> Statement {
        if let Some(statement) = usual::sentence(bytes, self.vocabulary) {
            return statement;
        }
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

    /// Whether the sample settles if there is a template, and which.
    pub(super) fn infer_template(&mut self, sample: &str) -> bool {
        match sampling::examine(sample, self) {
            Finding::Nothing => return false,
            Finding::NoNeed => {}
            Finding::Template(template) => self.template = Some(Cow::Owned(template)),
        }
        true
    }
}
