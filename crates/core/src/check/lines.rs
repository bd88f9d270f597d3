//! The answer as a list of lines, each of which holds moves or does not.

use super::cut_off;
use super::list::MoveList;
use super::memo::Memo;
use super::read_as::Form;
use super::replay::Setting;
use crate::notation::moves::line::{Ending, Line};
use crate::notation::moves::stacks::is_one_stack;
use crate::notation::moves::table::{Row, Table};
use crate::notation::moves::token::{Lexeme, Token, tokenize, tokens};
use crate::notation::moves::words::Word;
use crate::notation::moves::{Found, Habit, PegRef, Spot, Style};

const BROKEN: &str = "this looks like a move, but it has no clear source and target peg";
/// A shorter list is not worth a memo's memory.
const MOVES_BEFORE_MEMO: u64 = 200;

/// One line, in each of the stages of reading it.
#[derive(Clone, Copy)]
pub(super) struct Parsed<'a> {
    pub spot: Spot<'a>,
    pub lexemes: &'a [Lexeme],
    pub line: &'a Line,
    /// It can also be read as a position of this puzzle.
    pub is_position: bool,
    /// The text ends here with no line break, so it may have been cut off.
    pub is_last: bool,
}

impl Parsed<'_> {
    fn has(&self, wanted: Token) -> bool {
        tokens(self.lexemes).any(|token| token == wanted)
    }

    fn is_bare_numbers(&self) -> bool {
        let is_numeric = |found: &Found| {
            matches!((found.style, found.said.to), (Style::Bare(_), PegRef::Number(_)))
        };
        self.line.moves.first().is_some_and(is_numeric)
    }
}

/// What a line is to the list.
#[derive(Debug)]
enum Kind {
    Moves,
    /// A lone number before the moves.
    Count(u32),
    /// A lone number that is that of the moves so far.
    Total,
    Header(Table),
    CutOff,
    Prose,
}

/// Why the moves so far may turn out to be a preamble, and not the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Doubt {
    /// "[3, 2, 1]"
    Stacks,
    /// "(1, 2, 3)"
    Numbers,
    /// "From A to C:", "Source: A, Target: C"
    Caption,
}

/// The line of the last move, which the next may only repeat.
#[derive(Debug, Clone, Copy, Default)]
struct LastLine {
    style: Option<Style>,
    is_heading: bool,
    is_numbered: bool,
}

pub(super) struct Lines<'a> {
    setting: &'a Setting,
    pub list: MoveList<'a>,
    /// Whether some line was a move and could not also be a position.
    pub has_plain_move: bool,
    table: Option<Table>,
    last: LastLine,
    doubt: Option<Doubt>,
    /// The line of a total that was a broken move after all, if the list goes on.
    supposed_total: Option<u64>,
    /// Holds lines of the last style only, so that a recalled line is never a restatement.
    memo: Memo,
}

impl<'a> Lines<'a> {
    pub(super) fn new(setting: &'a Setting) -> Self {
        Self {
            setting,
            list: MoveList::new(setting),
            has_plain_move: false,
            table: None,
            last: LastLine::default(),
            doubt: None,
            supposed_total: None,
            memo: Memo::default(),
        }
    }

    /// Takes lines, from number `first` on, for as long as they have been seen before. Returns how many.
    #[inline]
    pub(super) fn recall_all<'t>(
        &mut self,
        lines: impl Iterator<Item = &'t [u8]>,
        first: u64,
    ) -> u64 {
        let memo = &self.memo;
        let recall = |(line, text)| Some((memo.recall(text)?, Spot { line, text }));
        self.list.push_all((first..).zip(lines).map_while(recall))
    }

    /// What the list so far says about this line.
    pub(super) fn habit(&self, line: u64) -> Habit {
        let fields = match self.last.style {
            Some(Style::Bare(fields)) => fields,
            None if self.list.stated_count.is_some() => 2,
            _ => 0,
        };
        Habit { fields, is_under_way: self.list.would_go_on_at(line), ..Habit::default() }
    }

    /// Takes the line if it belongs to the current table. `lexemes` and `line` are work space.
    pub(super) fn take_row(
        &mut self,
        spot: Spot,
        is_last: bool,
        lexemes: &mut Vec<Lexeme>,
        line: &mut Line,
    ) -> bool {
        let Some(table) = &self.table else { return false };
        let (row, is_next) = (table.row(spot.text, lexemes), self.list.would_go_on_at(spot.line));
        let whole = spot.narrowed(0..spot.text.len());
        if let Row::Move(said) = row
            && !(is_last && said.may_be_cut_off())
        {
            self.has_plain_move = true;
            self.list.push(said, Form::Table, whole);
            return true;
        }
        tokenize(spot.text, lexemes);
        line.read(lexemes, Habit::default());
        let parsed = Parsed { spot, lexemes, line, is_position: false, is_last };
        if is_last && is_next && cut_off::is_begun_row(table, row, parsed) {
            self.list.truncate();
            return true;
        }
        let is_prose = || {
            let words = tokens(lexemes).filter(|&token| token == Token::Word(Word::Unknown));
            line.is_sentence() || words.count() > 3 || spot.text.contains(&b'[')
        };
        let is_broken = match row {
            Row::Filler => return true,
            _ if line.ending == Ending::Ellipsis || header(parsed).is_some() => false,
            Row::Broken => is_next || !is_prose(),
            Row::Short => !is_prose(),
            Row::Pegless => {
                is_next
                    && !is_prose()
                    && spot.text.iter().any(|&byte| byte.is_ascii_digit() || byte == b'?')
            }
            _ => false,
        };
        if is_broken {
            self.list.push_unreadable(BROKEN, whole);
        }
        is_broken
    }

    /// False if the line is prose.
    pub(super) fn take(&mut self, parsed: Parsed) -> bool {
        match self.classify(parsed) {
            Kind::Moves => return self.take_moves(parsed),
            Kind::Count(count) => self.list.stated_count = Some(count.into()),
            Kind::Header(table) => (self.table, self.memo) = (Some(table), Memo::default()),
            Kind::CutOff => self.list.truncate(),
            Kind::Total => {
                (self.supposed_total, self.memo) = (Some(parsed.spot.line), Memo::default());
                return false;
            }
            Kind::Prose => return parsed.is_position,
        }
        true
    }

    fn classify(&self, parsed: Parsed) -> Kind {
        let Parsed { spot, lexemes, line, is_position, is_last } = parsed;
        let is_begun = self.list.moves > 0;
        let is_among_words = matches!(self.last.style, Some(Style::Linked | Style::Worded));
        let is_bare = parsed.is_bare_numbers() || line.moves.is_empty();
        match *lexemes {
            [Lexeme { token: Token::Number(count), .. }]
                if !is_begun && self.list.stated_count.is_none() =>
            {
                Kind::Count(count)
            }
            [Lexeme { token: Token::Number(count), .. }]
                if is_begun && u64::from(count) == self.list.moves =>
            {
                Kind::Total
            }
            _ if is_position && (line.moves.is_empty() || is_among_words && is_bare) => Kind::Prose,
            _ if is_among_words && parsed.is_bare_numbers() && shows_pegs(lexemes) => Kind::Prose,
            _ if self.doubt == Some(Doubt::Stacks)
                && line.moves.is_empty()
                && spot.text.contains(&b'[') =>
            {
                Kind::Prose
            }
            _ if is_last && is_begun && line.moves.len() < 2 && cut_off::is_begun_move(parsed) => {
                Kind::CutOff
            }
            _ if !line.moves.is_empty() || line.ending != Ending::Plain => Kind::Moves,
            _ => header(parsed).map_or(Kind::Prose, Kind::Header),
        }
    }

    /// Takes a line's moves, and then its ending. False if it only trails off.
    fn take_moves(&mut self, parsed: Parsed) -> bool {
        let Parsed { spot, line, .. } = parsed;
        if let [first, others @ ..] = &line.moves[..] {
            self.settle_doubts(parsed, first);
            let form = if line.is_sentence() { Form::Sentences } else { Form::Short };
            let is_new = !self.restates_last(parsed, first);
            for found in is_new.then_some(first).into_iter().chain(others) {
                self.list.push(found.said, form, spot.narrowed(found.place.clone()));
            }
            self.has_plain_move |= !parsed.is_position;
            self.note_last(parsed, form);
        }
        match line.ending {
            Ending::Plain => {}
            Ending::Ellipsis if self.list.moves == 0 => {}
            Ending::Ellipsis => self.list.truncate(),
            Ending::Broken(_)
                if parsed.is_last
                    && self.list.moves > 0
                    && cut_off::stops_short(parsed.lexemes) =>
            {
                self.list.truncate()
            }
            Ending::Broken(start) => {
                self.list.push_unreadable(BROKEN, spot.narrowed(start..spot.text.len()))
            }
        }
        !line.moves.is_empty() || line.ending != Ending::Ellipsis
    }

    /// A new move shows what the lines before it were.
    fn settle_doubts(&mut self, parsed: Parsed, first: &Found) {
        let is_bare = matches!(first.style, Style::Bare(_));
        if let Some(line) = self.supposed_total.take_if(|_| is_bare) {
            let total = self.list.moves.to_string();
            self.list.push_unreadable(BROKEN, Spot { line, text: total.as_bytes() });
        }
        let doubt = doubt_about(parsed, first).filter(|_| !self.setting.is_strict);
        let was_preamble = match self.doubt {
            Some(Doubt::Stacks) => !parsed.is_bare_numbers(),
            Some(Doubt::Numbers) => {
                !matches!(first.said.to, PegRef::Number(_))
                    && !self.list.is_just_above(parsed.spot.line)
            }
            Some(Doubt::Caption) => doubt != self.doubt && self.list.moves == 1,
            None => false,
        };
        if was_preamble {
            *self = Self::new(self.setting);
        }
        self.doubt = match (self.doubt, doubt) {
            _ if self.list.moves == 0 => doubt,
            (before, now) if before == now => now,
            (Some(Doubt::Stacks | Doubt::Numbers), Some(Doubt::Stacks | Doubt::Numbers)) => {
                Some(Doubt::Numbers)
            }
            _ => None,
        };
    }

    /// Whether the move only spells out the heading above it, or repeats the last in another notation.
    fn restates_last(&self, parsed: Parsed, found: &Found) -> bool {
        let Some(last) = self.list.last.filter(|&last| found.said.restates(last)) else {
            return false;
        };
        if self.last.is_heading {
            return !parsed.has(Token::Heading);
        }
        let is_other_notation = Some(found.style) != self.last.style
            || found.said.from.is_some() != last.from.is_some();
        let both_name_disk = last.named_disk().and(found.said.named_disk()).is_some();
        is_other_notation && !parsed.line.is_numbered && (self.last.is_numbered || both_name_disk)
    }

    fn note_last(&mut self, parsed: Parsed, form: Form) {
        let Parsed { spot, line, .. } = parsed;
        let (style, is_heading) =
            (line.moves.last().map(|found| found.style), parsed.has(Token::Heading));
        let is_self_contained = !line.relies_on_context
            && line.ending == Ending::Plain
            && self.table.is_none()
            && self.doubt.is_none_or(|doubt| doubt == Doubt::Numbers)
            && !spot.text.iter().any(|byte| b"[{<#".contains(byte));
        match &line.moves[..] {
            _ if style != self.last.style || is_heading => self.memo = Memo::default(),
            // Four numbers may be one move or two.
            [Found { style: Style::Bare(4), .. }] => {}
            [Found { said, .. }]
                if is_self_contained
                    && said.from.is_some()
                    && self.list.moves > MOVES_BEFORE_MEMO =>
            {
                self.memo.remember(spot.text, (*said, form))
            }
            _ => {}
        }
        self.last = LastLine { style, is_heading, is_numbered: line.is_numbered };
    }
}

fn header(parsed: Parsed) -> Option<Table> {
    let has = |words: [Word; 2]| words.into_iter().any(|word| parsed.has(Token::Word(word)));
    let is_commented = parsed.spot.text.trim_ascii_start().starts_with(b"#");
    let may_be = is_commented || has([Word::From, Word::Source]) && has([Word::To, Word::Target]);
    may_be.then(|| Table::from_header(parsed.spot.text, &mut Vec::new())).flatten()
}

fn doubt_about(parsed: Parsed, first: &Found) -> Option<Doubt> {
    if parsed.is_bare_numbers() {
        let is_stack = parsed.spot.text.contains(&b'[') && is_one_stack(parsed.lexemes);
        return Some(if is_stack { Doubt::Stacks } else { Doubt::Numbers });
    }
    let is_caption = tokens(parsed.lexemes).next_back() == Some(Token::Colon)
        || parsed.has(Token::Word(Word::Source)) && parsed.has(Token::Word(Word::Target));
    (is_caption && first.said.named_disk().is_none() && !parsed.line.is_numbered)
        .then_some(Doubt::Caption)
}

/// Whether bare numbers are part of a picture: one peg's disks, or the pegs' names far apart.
fn shows_pegs(lexemes: &[Lexeme]) -> bool {
    let is_next_name = |pair: &[Lexeme]| {
        let numbers = pair[0].token.number().zip(pair[1].token.number());
        numbers.is_some_and(|(left, right)| left.checked_add(1) == Some(right))
            && pair[1].start > pair[0].end + 2
    };
    is_one_stack(lexemes) || lexemes.len() > 2 && lexemes.windows(2).all(is_next_name)
}
