//! The answer as a list of lines, each of which holds moves or does not.

mod cut_off;
mod memo;
mod parsed;
mod preamble;
mod rows;

use super::list::MoveList;
use super::read_as::Form;
use super::replay::Setting;
use crate::notation::moves::line::Ending;
use crate::notation::moves::table::Table;
use crate::notation::moves::token::{Lexeme, Token};
use crate::notation::moves::{Found, Habit, Spot, Style};
use memo::Memo;
pub(super) use parsed::Parsed;
use preamble::{Doubt, Opener};

const BROKEN: &str = "this looks like a move, but it has no clear source and target peg";
/// A shorter list is not worth a memo's memory.
const MOVES_BEFORE_MEMO: u64 = 200;

/// What a line is to the list.
#[derive(Debug)]
enum Kind {
    Moves,
    /// A move at the end of a sentence, with no list around it so far.
    Remark,
    /// A lone number before the moves.
    Count(u32),
    /// A lone number that is that of the moves so far.
    Total,
    Header(Table),
    CutOff,
    Prose,
}

/// The line of the last move, which the next may only repeat.
#[derive(Debug, Clone, Copy, Default)]
struct LastLine {
    style: Option<Style>,
    /// It is a heading or a remark.
    may_announce: bool,
    /// Some move before it had another style.
    is_mixed: bool,
}

pub(super) struct Lines<'a> {
    setting: &'a Setting,
    pub list: MoveList<'a>,
    /// Whether some line was a move and could not also be a position.
    pub has_plain_move: bool,
    table: Option<Table>,
    last: LastLine,
    doubt: Option<Doubt>,
    opener: Option<Opener>,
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
            opener: None,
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

    /// False if the line is prose.
    pub(super) fn take(&mut self, parsed: Parsed) -> bool {
        match self.classify(parsed) {
            Kind::Moves => return self.take_moves(parsed),
            Kind::Remark => {
                self.opener = Opener::new(parsed, self.setting).filter(|_| self.list.moves == 0);
                return false;
            }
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
        let is_numbers_among_words = is_among_words && parsed.is_bare_numbers();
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
            _ if is_position && line.moves.is_empty() => Kind::Prose,
            _ if is_numbers_among_words && (is_position || parsed.shows_pegs()) => Kind::Prose,
            _ if self.doubt == Some(Doubt::Stacks)
                && line.moves.is_empty()
                && spot.text.contains(&b'[') =>
            {
                Kind::Prose
            }
            _ if line.may_be_remark
                && !self.opener.as_ref().is_some_and(|opener| opener.leads_to(parsed)) =>
            {
                Kind::Remark
            }
            _ if is_last
                && is_begun
                && cut_off::is_begun_move(
                    parsed,
                    self.last.style.filter(|_| !self.last.is_mixed),
                ) =>
            {
                Kind::CutOff
            }
            _ if !line.moves.is_empty() || line.ending != Ending::Plain => Kind::Moves,
            _ => parsed.header().map_or(Kind::Prose, Kind::Header),
        }
    }

    /// Takes a line's moves, and then its ending. False if it only trails off.
    fn take_moves(&mut self, parsed: Parsed) -> bool {
        let Parsed { spot, line, .. } = parsed;
        if let [first, others @ ..] = &line.moves[..] {
            self.settle_doubts(parsed, first);
            if let Some(opener) = self.opener.take().filter(|opener| opener.leads_to(parsed)) {
                self.list.push(opener.said, Form::Sentences, opener.spot());
            }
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
                if parsed.is_last && self.list.moves > 0 && cut_off::stops_short(parsed) =>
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
        let doubt = Doubt::about(parsed, first).filter(|_| !self.setting.is_strict);
        if self.doubt.is_some_and(|before| before.is_borne_out(parsed, first, &self.list)) {
            *self = Self::new(self.setting);
        }
        self.doubt = if self.list.moves == 0 { doubt } else { Doubt::of_both(self.doubt, doubt) };
    }

    /// Whether the move only spells out the heading or the line above it, in another notation.
    fn restates_last(&self, parsed: Parsed, found: &Found) -> bool {
        let Some(last) = self.list.last.filter(|&last| found.said.restates(last)) else {
            return false;
        };
        if self.last.may_announce {
            return !parsed.has(Token::Heading) && !parsed.line.relies_on_context;
        }
        let is_other_notation = Some(found.style) != self.last.style
            || found.said.from.is_some() != last.from.is_some();
        let is_sub_item = parsed.spot.text.first().is_some_and(|byte| b" \t-*[".contains(byte));
        is_other_notation
            && is_sub_item
            && !parsed.line.is_numbered
            && self.list.is_just_above(parsed.spot.line)
    }

    fn note_last(&mut self, parsed: Parsed, form: Form) {
        let Parsed { spot, line, .. } = parsed;
        let style = line.moves.last().map(|found| found.style);
        let may_announce = parsed.has(Token::Heading) || line.relies_on_context;
        let is_self_contained = line.ending == Ending::Plain
            && self.table.is_none()
            && self.doubt.is_none_or(|doubt| doubt == Doubt::Figures)
            && !spot.text.iter().any(|byte| b"[{<#".contains(byte));
        match &line.moves[..] {
            _ if style != self.last.style || may_announce => self.memo = Memo::default(),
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
        let is_mixed =
            self.last.is_mixed || self.last.style.is_some_and(|last| Some(last) != style);
        self.last = LastLine { style, may_announce, is_mixed };
    }
}
