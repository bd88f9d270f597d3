//! What a line says, given what earlier lines have opened: a list, a table, code or a template.
//!
//! ```text
//! to,from
//! C,A
//! ```

use super::cache::{Cache, Known};
use super::label::Label;
use super::options::ReadOptions;
use super::statement::Statement;
use super::{code, extent};
use crate::read::notation::bracketed::OpenList;
use crate::read::notation::meaning::{Flaw, Item, Meaning, Setting, Skip};
use crate::read::notation::table::Table;
use crate::read::notation::template::{self, Template};
use crate::read::notation::{mentions, short};
use crate::read::text;
use crate::read::text::lines::Ending;
use crate::read::tokens::cursor::{Cursor, with_tokens};
use crate::read::tokens::lexer::{Lexeme, Token, tokenize};
use crate::read::tokens::vocabulary::Vocabulary;
use crate::read::tokens::words::{Place, Word};
use crate::read::tokens::written::{Form, PegRef, Written};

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
    template: Option<Template>,
    /// How the template's moves are set.
    template_setting: Setting,
    /// The moves in the known notations since the section began, or since its last final mark.
    pub plain_moves: u64,
    /// Up to this line, a template has been looked for.
    pub sampled_lines: u64,
    /// Whether a move or a board has been found.
    pub has_begun: bool,
    /// Whatever changes the meaning of a line empties it.
    lines: Cache,
    /// Those of the list that is open.
    elements: Cache,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(vocabulary: &'a Vocabulary, options: &'a ReadOptions) -> Self {
        Self {
            vocabulary,
            options,
            lexemes: Vec::new(),
            list: None,
            table: None,
            header_as_move: None,
            code_block: None,
            template: options.template.clone(),
            template_setting: Setting::Plain,
            plain_moves: 0,
            sampled_lines: 0,
            has_begun: false,
            lines: Cache::new(options.buffers.cached_lines),
            elements: Cache::default(),
        }
    }

    /// Whether a line's meaning depends on its text alone.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.list.is_none() && self.table.is_none() && self.code_block.is_none()
    }

    pub(crate) fn is_in_table(&self) -> bool {
        self.table.is_some()
    }

    fn set_table(&mut self, table: Option<Table>) {
        if self.table.is_some() || table.is_some() {
            (self.table, self.lines) = (table, Cache::new(self.options.buffers.cached_lines));
        }
    }

    pub(super) fn take_up(&mut self, template: Template, is_beside_plain_moves: bool) {
        self.template_setting =
            if is_beside_plain_moves { Setting::OtherWording } else { Setting::Plain };
        (self.template, self.lines) =
            (Some(template), Cache::new(self.options.buffers.cached_lines));
    }

    /// The cache for the lines that come next, if they can be taken from one.
    pub(crate) fn line_cache(&mut self) -> Option<&mut Cache> {
        (self.list.is_none() && self.code_block.is_none()).then_some(&mut self.lines)
    }

    /// Notes what the line just read says. It is `length` bytes of `text`, with its line break.
    pub(crate) fn remember(&mut self, text: &[u8], length: usize, statement: &Statement) {
        let Some(known) = Known::of(statement, self.vocabulary) else { return };
        // Any other line has to be read again, as a template may begin there.
        let is_settled = matches!(known.form, Form::Table | Form::Template)
            || !self.may_have_template(statement);
        if !is_settled || known.form != Form::Table && !self.is_at_rest() {
            return;
        }
        let mut cache = std::mem::take(&mut self.lines);
        cache.insert(text, length, known, |other| {
            let other = other.trim_ascii_end();
            let statement =
                self.row(&text::lossy(other)).unwrap_or_else(|| self.read_at_rest(other));
            Known::of(&statement, self.vocabulary)
        });
        self.lines = cache;
    }

    /// The move that `text` begins with, if that is an element of the open list. `length` is that
    /// of the last element, which most others share, and then of this one.
    #[inline(always)]
    pub(crate) fn known_element(&mut self, text: &[u8], length: &mut usize) -> Option<Known> {
        self.elements.get(text, *length).or_else(|| {
            *length = extent::simple_element(text)?;
            self.elements.get(text, *length).or_else(|| self.new_element(text, *length))
        })
    }

    #[cold]
    fn new_element(&mut self, text: &[u8], length: usize) -> Option<Known> {
        if self.elements.change_layout(text, length) {
            return self.elements.get(text, length);
        }
        let list = self.list.filter(|_| self.options.buffers.cached_lines > 0)?;
        let read = |text: &[u8]| {
            let text = str::from_utf8(text).ok()?;
            let meaning = with_tokens(text, self.vocabulary, |here| list.only_element(here))?;
            let statement = Statement::of_items(vec![Item::element(meaning, 0..text.len())]);
            Known::of(&statement, self.vocabulary)
        };
        let known = read(&text[..length])?;
        self.elements.insert(text, length, known, read);
        Some(known)
    }

    pub(crate) fn read(&mut self, bytes: &[u8], ending: Ending) -> Statement {
        let text = &*text::lossy(bytes);
        let pair = short::pair_of_own_names(text, self.vocabulary)
            .filter(|_| self.is_at_rest() && self.options.template.is_none());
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
        let limit = if is_unfinished { self.end_of_part(line) } else { usize::MAX };
        let was_in_list = self.list.is_some();
        let statement = Statement::read(line, &mut self.list, limit);
        let opens_list = |item: &Item| matches!(item.meaning, Meaning::ListStart { .. });
        if statement.items.iter().any(opens_list) {
            self.elements = Cache::new(self.options.buffers.cached_lines);
        }
        if was_in_list || is_unfinished && self.template.is_none() {
            return statement;
        }
        (self.code(line, &statement))
            .or_else(|| self.header(line, &statement))
            .unwrap_or_else(|| self.with_template(line.text, statement))
    }

    /// The token at which the next part of a long line begins: after a sentence, if one ends near.
    fn end_of_part(&self, line: Cursor) -> usize {
        let reach = line.text.len() - self.options.buffers.overlap;
        let last = line.lexemes.partition_point(|lexeme| lexeme.place().start < reach).max(1);
        let ends_sentence = |&at: &usize| {
            let here = line.moved_to(at);
            here.behind(1) == Some(Token::Dot) && !matches!(here.behind(2), Some(Token::Number(_)))
        };
        (last / 2 + 1..last).rfind(ends_sentence).unwrap_or(last)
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
        let whole = statement.items.iter().find_map(|item| match item.meaning {
            _ if item.setting == Setting::Bare => None,
            Meaning::Move(written, Form::Sentences) | Meaning::Mention(_, Some(written)) => {
                Some(written)
            }
            _ => None,
        });
        if let Some(first) = code.items.get_mut(1) {
            first.meaning = Meaning::Mention(Skip::InCode, whole);
        }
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
            self.set_table(Some(table));
            self.header_as_move = meaning().find_map(Meaning::written);
            return Some(Statement::of_whole(Meaning::Blank, line.text));
        }
        if statement.has_prose && meaning().any(Meaning::is_like_move) {
            self.set_table(None);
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

    pub(super) fn is_pinned(&self) -> bool {
        self.options.template.is_some() || self.options.form == Some(Form::Template)
    }

    pub(super) fn fits_template(&self, line: &[u8]) -> bool {
        let read =
            self.template.as_ref().and_then(|it| it.read(&text::lossy(line), self.vocabulary));
        read.is_some_and(|read| read.items.iter().any(|item| item.meaning.counts()))
    }

    /// A template that the user stated goes before all else. An inferred one reads what English does not.
    fn with_template(&self, text: &str, statement: Statement) -> Statement {
        let is_due = |_: &_| self.is_pinned() || !statement.is_understood(self.vocabulary);
        let Some(template::TemplateLine { mut items, step }) =
            self.template.as_ref().filter(is_due).and_then(|it| it.read(text, self.vocabulary))
        else {
            return statement;
        };
        items.iter_mut().for_each(|item| item.setting = self.template_setting);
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
