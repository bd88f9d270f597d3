//! What a line says, given what earlier lines have opened: a list, a table, code or a template.

use super::cache::{Cache, Known};
use super::label::Label;
use super::statement::Statement;
use super::{code, sampling, shortcuts};
use crate::read::notation::bracketed::OpenList;
use crate::read::notation::meaning::{Flaw, Item, Meaning, Setting, Skip};
use crate::read::notation::mentions;
use crate::read::notation::table::Table;
use crate::read::notation::template::{self, Template};
use crate::read::text::lines::{Ending, OVERLAP};
use crate::read::tokens::cursor::{Cursor, with_tokens};
use crate::read::tokens::lexer::{Lexeme, Token, tokenize};
use crate::read::tokens::vocabulary::Vocabulary;
use crate::read::tokens::words::{Place, Word};
use crate::read::tokens::written::{Form, PegRef, Written};
use crate::read::{ReadOptions, notation, text};

pub(crate) struct Parser<'a> {
    pub vocabulary: &'a Vocabulary<'a>,
    pub options: &'a ReadOptions,
    /// Those of the last line.
    pub lexemes: Vec<Lexeme>,
    pub list: Option<OpenList>,
    table: Option<Table>,
    /// What its header says if it is none: "source target".
    header_as_move: Option<Written>,
    /// The indentation of the line of code whose body is being passed.
    code_block: Option<usize>,
    template: Option<&'a Template>,
    /// For lines outside any list or table. Each of those has its own.
    cache: Cache,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(
        vocabulary: &'a Vocabulary,
        options: &'a ReadOptions,
        template: Option<&'a Template>,
    ) -> Self {
        Self {
            vocabulary,
            options,
            lexemes: Vec::new(),
            list: None,
            table: None,
            header_as_move: None,
            code_block: None,
            template,
            cache: Cache::default(),
        }
    }

    /// Whether a line's meaning depends on its text alone.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.list.is_none() && self.table.is_none() && self.code_block.is_none()
    }

    /// Whether the shortcuts for usual lines hold.
    pub(crate) fn allows_shortcuts(&self) -> bool {
        self.is_at_rest() && self.template.is_none()
    }

    pub(crate) fn is_in_table(&self) -> bool {
        self.table.is_some()
    }

    pub(crate) fn end_table_and_code(&mut self) {
        (self.table, self.code_block) = (None, None);
    }

    /// The cache for the lines that come next, if they can be taken from one.
    pub(crate) fn line_cache(&mut self) -> Option<&mut Cache> {
        if self.is_at_rest() {
            return Some(&mut self.cache);
        }
        self.table.as_mut().filter(|_| self.list.is_none()).map(|table| &mut table.cache)
    }

    /// Notes what the line just read says. It is `length` bytes of `text`, with its line break.
    pub(crate) fn remember(&mut self, text: &[u8], length: usize, known: Known) {
        let is_row = known.form == Form::Table;
        if !is_row && !self.is_at_rest() {
            return;
        }
        let Some(mut cache) = self.line_cache().map(std::mem::take) else { return };
        cache.insert(text, length, known, |other| {
            let other = other.trim_ascii_end();
            match is_row {
                true => Known::of(&self.row(&text::lossy(other))?),
                false => Known::of(&self.read_at_rest(other)),
            }
        });
        if let Some(place) = self.line_cache() {
            *place = cache;
        }
    }

    pub(crate) fn read(&mut self, bytes: &[u8], ending: Ending) -> Statement {
        let text = &*text::lossy(bytes);
        let pair =
            shortcuts::pair_of_own_names(text, self.vocabulary).filter(|_| self.allows_shortcuts());
        if let Some(meaning) = pair {
            self.lexemes.clear();
            return Statement::of_whole(meaning, text);
        }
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
            .unwrap_or_else(|| self.with_template(line.text, statement))
    }

    fn row(&self, text: &str) -> Option<Statement> {
        let meaning = self.table.as_ref()?.row(text, self.vocabulary)?;
        let in_header =
            |peg| self.header_as_move.is_some_and(|it| it.pegs().any(|name| name == peg));
        if meaning
            .written()
            .is_some_and(|row| row.pegs().any(in_header) && Some(row) != self.header_as_move)
        {
            return Some(Statement::of_whole(Meaning::Unclear(Flaw::MoveOrHeader), text));
        }
        let is_header =
            meaning.written().is_none() && Table::under(text, self.vocabulary).is_some();
        (!is_header).then(|| Statement::of_whole(meaning, text))
    }

    /// Source code is not played, but a list in it is.
    fn code(&mut self, line: Cursor, statement: &Statement) -> Option<Statement> {
        let indent = line.text.len() - line.text.trim_start().len();
        self.code_block = self.code_block.filter(|&block| indent > block);
        let is_element = |item: &&Item| item.setting == Setting::Element && item.meaning.counts();
        let holds_list =
            self.list.is_some() || statement.items.iter().filter(is_element).count() > 1;
        if holds_list || self.code_block.is_none() && !code::is_code(line.text) {
            return None;
        }
        self.code_block = self.code_block.or(code::opens_block(line.text).then_some(indent));
        let mut code = Statement::of_whole(Meaning::Code, line.text);
        let mention =
            |tokens| Item::plain(Meaning::Mention(Skip::InCode, None), line.place(tokens));
        code.items.extend(mentions::scan(line).map(mention));
        Some(code)
    }

    /// A header opens a table, and a move among words ends it.
    fn header(&mut self, line: Cursor, statement: &Statement) -> Option<Statement> {
        let meaning = || statement.items.iter().map(|item| &item.meaning);
        let is_symbol = |peg| !matches!(peg, PegRef::Word(_)) || self.vocabulary.is_own(peg);
        let may_be_header = line
            .rest()
            .any(|token| matches!(token, Token::Word(Word::From | Word::Place(Place::Source))))
            && line
                .rest()
                .any(|token| matches!(token, Token::Word(Word::To | Word::Place(Place::Target))))
            && !line.has(Word::Disks)
            && line.rest().next_back() != Some(Token::Dot)
            && !meaning().filter_map(Meaning::written).any(|written| written.pegs().all(is_symbol));
        if let Some(table) =
            may_be_header.then(|| Table::under(line.text, self.vocabulary)).flatten()
        {
            (self.table, self.header_as_move) = (Some(table), meaning().find_map(Meaning::written));
            return Some(Statement::of_whole(Meaning::Blank, line.text));
        }
        if statement.has_prose && meaning().any(Meaning::is_like_move) {
            self.table = None;
        }
        // "| Step | Move | Position |", over rows that have a whole move in one cell.
        let is_name = |token| matches!(token, Token::Word(_) | Token::Bar);
        (line.peek() == Some(Token::Bar)
            && line.has(Word::Move)
            && line.rest().all(is_name)
            && !meaning().any(Meaning::is_like_move))
        .then(Statement::default)
    }

    /// What a line says where no list, table or code is open. It opens none either.
    pub(crate) fn read_at_rest(&self, bytes: &[u8]) -> Statement {
        self.with_template(&text::lossy(bytes), read_in_english(bytes, self.vocabulary))
    }

    /// A template that the user stated goes before all else. An inferred one reads what English does not.
    fn with_template(&self, text: &str, statement: Statement) -> Statement {
        let is_pinned =
            self.options.template.is_some() || self.options.form == Some(Form::Template);
        let template = self
            .template
            .filter(|_| is_pinned || !sampling::is_understood(&statement, self.vocabulary));
        let Some(template::TemplateLine { items, step }) =
            template.and_then(|template| template.read(text, self.vocabulary))
        else {
            return statement;
        };
        let mut statement = Statement::of_items(items);
        statement.label = Label { step, ..Label::default() };
        statement
    }
}

/// What a line says in the known notations.
pub(crate) fn read_in_english(bytes: &[u8], vocabulary: &Vocabulary) -> Statement {
    with_tokens(&text::lossy(bytes), vocabulary, |line| {
        Statement::read(line, &mut None, usize::MAX)
    })
}

/// Whether the text begins with a move or a board.
pub(crate) fn begins_with_data(text: &str, vocabulary: &Vocabulary) -> bool {
    with_tokens(text, vocabulary, |mut line| notation::claim(&mut line).is_some())
}
