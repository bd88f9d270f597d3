//! The moves in one line, among its numbering, bullets and remarks.

mod lead_in;
mod prose;

use super::cursor::Cursor;
use super::keyed::keyed;
use super::phrase::{Phrase, Wording, phrase};
use super::stacks::Stacks;
use super::token::{Lexeme, Token, tokens};
use super::words::Word;
use super::{DiskRef, Found, Habit, PegRef, Said, Style, bare};
use prose::Expect;

/// What a line holds.
#[derive(Debug, Default)]
pub(crate) struct Line {
    pub moves: Vec<Found>,
    pub ending: Ending,
    /// It begins with such as "3." or "Step 3".
    pub is_numbered: bool,
    /// Some move counts only because the line is numbered, or follows a move.
    pub relies_on_context: bool,
    /// Its one move ends a sentence about something else, and no list vouches for it.
    pub may_be_remark: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Ending {
    #[default]
    Plain,
    /// After the moves, if any, the writer left some out.
    Ellipsis,
    /// Something that is plainly a move cannot be read. It begins at this byte.
    Broken(usize),
}

impl Line {
    pub(crate) fn read(&mut self, lexemes: &[Lexeme], habit: Habit) {
        self.moves.clear();
        (self.ending, self.is_numbered, self.relies_on_context, self.may_be_remark) =
            Default::default();
        let whole = Cursor { lexemes, at: 0 };
        let mut cursor = whole;
        let mut expect =
            if prose::begins_with_ellipsis(&whole) { Expect::Nothing } else { Expect::AnyMove };
        let mut begins_mid_sentence = false;
        while expect != Expect::Nothing && cursor.peek(0).is_some() && self.ending == Ending::Plain
        {
            let before = self.moves.len();
            expect = match self.clause(&mut cursor, expect, habit) {
                Some(style) => {
                    begins_mid_sentence |= expect == Expect::EndOfSentence;
                    self.drop_restatement(before);
                    prose::after_move(&mut cursor, style)
                }
                None => prose::after_prose(&mut cursor, before > 0),
            };
        }
        if begins_mid_sentence && self.moves.len() == 1 {
            self.relies_on_context = true;
            self.may_be_remark = !habit.is_under_way && !self.is_numbered;
        }
        let is_prose = self.moves.is_empty() && self.ending == Ending::Plain;
        if self.ending == Ending::Plain && expect == Expect::Nothing
            || is_prose && prose::stands_for_moves(&whole)
        {
            self.ending = Ending::Ellipsis;
        }
    }

    pub(crate) fn is_sentence(&self) -> bool {
        self.moves.iter().any(|found| found.style == Style::Worded)
    }

    /// Reads what stands at the cursor. Returns the style of its moves, if it has any.
    fn clause(&mut self, cursor: &mut Cursor, expect: Expect, habit: Habit) -> Option<Style> {
        let opens_line = cursor.at == 0;
        let lead_in = lead_in::skip(cursor);
        self.is_numbered |= opens_line && lead_in.is_numbering;
        cursor.peek(0)?;
        let before = self.moves.len();
        // Scanning for a bare run after every other move would make a long line take quadratic time.
        let may_be_bare = self.moves.last().is_none_or(|last| matches!(last.style, Style::Bare(_)));
        match (expect == Expect::AnyMove && may_be_bare).then(|| bare::run_at(cursor)).flatten() {
            Some(run) => {
                self.take_bare(run, habit, opens_line);
                cursor.at += run.len();
            }
            None => self.take_phrase(cursor, expect, habit, opens_line),
        }
        if let (Some(number), [Found { said, .. }]) = (lead_in.leading, &mut self.moves[before..])
            && said.disk == DiskRef::Unsaid
        {
            said.disk = DiskRef::Leading(number);
        }
        self.moves.get(before).map(|found| found.style)
    }

    fn take_bare(&mut self, run: &[Lexeme], habit: Habit, opens_line: bool) {
        if Stacks::fill(run) {
            return;
        }
        // Dates and thousands look like moves too, but not like a list's first.
        let is_far_fetched = |Found { said, .. }: &Found| {
            [said.from, Some(said.to)]
                .iter()
                .any(|peg| matches!(peg, Some(PegRef::Number(10..) | PegRef::Index(9..))))
        };
        // Not a figure after a label, as in "Total moves: 7".
        let is_meant_as_move =
            || opens_line || tokens(run).filter(|token| token.is_field()).count() > 1;
        match bare::read(run, habit) {
            Some(moves) if habit.fields > 0 || !moves.iter().any(is_far_fetched) => {
                self.moves.extend(moves)
            }
            _ if habit.fields > 0 && is_meant_as_move() && !bare::has_nesting(run) => {
                self.ending = Ending::Broken(run[0].start as usize)
            }
            _ => {}
        }
    }

    fn take_phrase(&mut self, cursor: &mut Cursor, expect: Expect, habit: Habit, opens_line: bool) {
        let (mut ahead, begin) = (*cursor, cursor.lexemes[cursor.at].start as usize);
        let found = object(&mut ahead).unwrap_or_else(|| {
            ahead.skip(|token| matches!(token, Token::Open(_)));
            phrase(&mut ahead)
        });
        // Directly below a move, what begins like one is one, unless it introduces something.
        let is_next_in_list = opens_line
            && habit.is_under_way
            && cursor.lexemes[0].token != Token::Heading
            && tokens(cursor.lexemes).next_back() != Some(Token::Colon);
        let (said, wording) = match found {
            Phrase::Move(said, wording) if allows(expect, said, wording, &ahead) => (said, wording),
            Phrase::RunsOn(said, wording)
                if is_next_in_list && !is_subject(&ahead)
                    || opens_line
                        && wording == Wording::Pegs
                        && (self.is_numbered || is_short_remark(&ahead)) =>
            {
                self.relies_on_context = true;
                (said, wording)
            }
            Phrase::Broken
                if expect == Expect::AnyMove
                    || expect != Expect::EndOfSentence
                        && cursor.peek(0) == Some(Token::Word(Word::Move)) =>
            {
                return self.ending = Ending::Broken(begin);
            }
            Phrase::Vague if is_next_in_list => return self.ending = Ending::Broken(begin),
            _ => return,
        };
        let style = if wording == Wording::Pegs { Style::Linked } else { Style::Worded };
        let end = ahead.lexemes[ahead.at - 1].end as usize;
        self.moves.push(Found { said, style, place: begin..end });
        *cursor = ahead;
    }

    /// "A->C Move disk 1 from A to C" is one move. The later ones begin at `index`.
    fn drop_restatement(&mut self, index: usize) {
        if let [.., earlier, later] = &mut self.moves[..=index]
            && earlier.style != later.style
            && later.said.restates(earlier.said)
        {
            if later.said.named_disk().is_some() {
                earlier.said.disk = later.said.disk;
            }
            self.moves.remove(index);
        }
    }
}

fn allows(expect: Expect, said: Said, wording: Wording, after: &Cursor) -> bool {
    match expect {
        Expect::AnyMove => true,
        Expect::Words => wording != Wording::Pegs,
        Expect::Command => wording == Wording::Command,
        Expect::EndOfSentence => {
            matches!(said, Said { disk: DiskRef::Number(_), from: Some(_), .. })
                && matches!(after.peek(0), None | Some(Token::Dot | Token::Open(_)))
        }
        Expect::Nothing => false,
    }
}

/// "A->C is the goal", "A->C takes 7 moves".
fn is_subject(after: &Cursor) -> bool {
    after.peek(0) == Some(Token::Word(Word::Filler))
        || after.rest().take(6).any(|token| token == Token::Word(Word::Answer))
}

/// "A->C big one".
fn is_short_remark(after: &Cursor) -> bool {
    after.rest().nth(2).is_none() && after.peek(0) == Some(Token::Word(Word::Unknown))
}

/// What the object at the cursor says, if there is one.
fn object(cursor: &mut Cursor) -> Option<Phrase> {
    let begin = cursor.at + 1;
    if cursor.peek(0) != Some(Token::Open(b'{'))
        || !cursor.rest().take(5).any(|token| token == Token::Colon)
    {
        return None;
    }
    cursor.skip_group();
    let members = &cursor.lexemes[begin..cursor.at];
    let names_pegs =
        tokens(members).any(|token| matches!(token, Token::Word(Word::From | Word::To)));
    Some(match members.split_last().and_then(|(_, members)| keyed(members)) {
        Some(said) => Phrase::Move(said, Wording::Pegs),
        None if names_pegs && tokens(members).any(Token::is_field) => Phrase::Broken,
        None => Phrase::Prose,
    })
}

/// The move that an element of a list is, if it is exactly one.
pub(super) fn lone_move(lexemes: &[Lexeme]) -> Option<Said> {
    let mut line = Line::default();
    line.read(lexemes, Habit::ONE_MOVE);
    let [Found { said, .. }] = line.moves[..] else { return None };
    (line.ending == Ending::Plain && !line.may_be_remark).then_some(said)
}
