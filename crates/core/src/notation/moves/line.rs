//! The moves in one line, among its numbering, bullets and remarks.

use super::bare::{self, Placed};
use super::cursor::Cursor;
use super::keyed::keyed;
use super::phrase::{Certainty, Phrase, phrase};
use super::token::{Lexeme, Token};
use super::words::Word;
use super::{DiskRef, PegRef, Said};

pub(crate) use super::bare::Habit;

/// What a line holds.
#[derive(Debug, Default)]
pub(crate) struct Line {
    pub moves: Vec<Placed>,
    /// The most words that a move here has: whether the line is a sentence or a short form.
    pub is_sentence: bool,
    /// How many fields each bare move has, if there are any.
    pub bare_fields: usize,
    pub ending: Ending,
    /// The line is numbered or follows a move, so a move may stand in the middle of its sentence.
    is_listed: bool,
    is_mid_sentence: bool,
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
        (self.is_sentence, self.bare_fields, self.ending) = (false, 0, Ending::Plain);
        let mut cursor = Cursor { lexemes, at: 0 };
        let is_numbered = matches!(
            cursor.next_three(),
            [Some(Token::Number(_)), Some(Token::Dot | Token::Close), _]
                | [Some(Token::Word(Word::Step)), Some(Token::Number(_)), _]
        );
        (self.is_listed, self.is_mid_sentence) = (habit.is_under_way || is_numbered, false);
        if leaves_moves_out(&cursor) {
            self.ending = Ending::Ellipsis;
            return;
        }
        // Amid prose, "A to C" is more likely a remark than a move.
        let mut needed = Certainty::PegsAlone;
        while cursor.peek(0).is_some() && self.ending == Ending::Plain {
            let found = self.moves.len();
            self.clause(&mut cursor, needed, habit);
            needed = if self.moves.len() > found {
                self.after_move(&mut cursor)
            } else {
                self.after_prose(&mut cursor)
            };
        }
    }

    fn clause(&mut self, cursor: &mut Cursor, needed: Certainty, habit: Habit) {
        let leading = skip_lead_in(cursor);
        let Some(begin) = cursor.lexemes.get(cursor.at).map(|first| first.start as usize) else {
            return;
        };
        if needed == Certainty::PegsAlone && self.bare_run(cursor, leading, habit) {
            return;
        }
        let mut ahead = *cursor;
        let has_keys = || cursor.rest().skip(1).take(4).any(|token| token == Token::Colon);
        let found = if ahead.peek(0) == Some(Token::Open(b'{')) && has_keys() {
            ahead.skip_group();
            let members = &ahead.lexemes[cursor.at + 1..ahead.at];
            let names_pegs = members
                .iter()
                .any(|member| matches!(member.token, Token::Word(Word::From | Word::To)));
            let unread = if names_pegs && members.iter().any(|member| bare::is_field(member.token))
            {
                Phrase::Broken
            } else {
                Phrase::Prose
            };
            members
                .split_last()
                .and_then(|(_, members)| keyed(members))
                .map_or(unread, |said| Phrase::Move(said, Certainty::PegsAlone))
        } else {
            ahead.skip(|token| matches!(token, Token::Open(_)));
            phrase(&mut ahead)
        };
        if std::mem::take(&mut self.is_mid_sentence) {
            let ends_sentence = matches!(ahead.peek(0), None | Some(Token::Dot | Token::Open(_)));
            if !matches!(found, Phrase::Move(Said { disk: DiskRef::Number(_), from: Some(_), .. }, _) if ends_sentence)
            {
                return;
            }
        }
        match found {
            Phrase::Move(mut said, certainty) if certainty >= needed => {
                if let (DiskRef::Unsaid, Some(number)) = (said.disk, leading) {
                    said.disk = DiskRef::Leading(number);
                }
                self.is_sentence |= certainty > Certainty::PegsAlone;
                self.moves.push((said, begin..ahead.lexemes[ahead.at - 1].end as usize));
                *cursor = ahead;
            }
            Phrase::Broken
                if needed == Certainty::PegsAlone
                    || cursor.peek(0) == Some(Token::Word(Word::Move)) =>
            {
                self.ending = Ending::Broken(begin)
            }
            _ => {}
        }
    }

    /// Whether the clause is only numbers, letters and separators. If so it is used up.
    fn bare_run(&mut self, cursor: &mut Cursor, leading: Option<u32>, habit: Habit) -> bool {
        // Scanning on after a move would make a long line take quadratic time.
        if !self.moves.is_empty() && self.bare_fields == 0 {
            return false;
        }
        let mut ahead = *cursor;
        ahead.skip(bare::is_bare);
        let mut run = &cursor.lexemes[cursor.at..ahead.at];
        match ahead.next_three() {
            [None | Some(Token::Comment { .. } | Token::Ellipsis), ..]
            | [Some(Token::Dot), None | Some(Token::Word(_)), _] => {}
            // The state that the move leads to.
            [Some(Token::Arrow), ..]
                if run.last().is_some_and(|last| last.token == Token::Close) => {}
            // A remark in brackets, or after a dash.
            [Some(Token::Word(_)), ..]
                if run.len() > 2
                    && matches!(run[run.len() - 1].token, Token::Open(_) | Token::Dash) =>
            {
                run = &run[..run.len() - 1]
            }
            _ => return false,
        }
        if !run.iter().any(|lexeme| bare::is_field(lexeme.token)) {
            return false;
        }
        let found = self.moves.len();
        let size = bare::read(run, habit, &mut self.moves);
        // Dates and thousands look like moves too, but not like a list's first.
        let is_far_fetched = |(said, _): &Placed| {
            [said.from, Some(said.to)]
                .iter()
                .any(|peg| matches!(peg, Some(PegRef::Number(10..) | PegRef::Index(9..))))
        };
        match size.filter(|_| habit.fields > 0 || !self.moves[found..].iter().any(is_far_fetched)) {
            Some(size) => self.bare_fields = size,
            None => {
                self.moves.truncate(found);
                if habit.fields > 0
                    && !run.windows(2).any(|pair| {
                        matches!(
                            [pair[0].token, pair[1].token],
                            [Token::Open(_), Token::Close | Token::Open(_)]
                        )
                    })
                {
                    self.ending = Ending::Broken(run[0].start as usize);
                }
            }
        }
        if let (Some(number), [(said @ Said { disk: DiskRef::Unsaid, .. }, _)]) =
            (leading, &mut self.moves[found..])
        {
            said.disk = DiskRef::Leading(number);
        }
        cursor.at += run.len();
        true
    }

    /// Passes the remarks on a move, up to where the next could begin.
    fn after_move(&mut self, cursor: &mut Cursor) -> Certainty {
        let was_bracketed =
            cursor.eat(Token::Close) || cursor.lexemes[cursor.at - 1].token == Token::Close;
        // "Moving disk 1 from A to B..." is a program at work, and leaves nothing out.
        if cursor.lexemes[0].token == Token::Word(Word::Moving) && cursor.peek(1).is_none() {
            cursor.eat(Token::Ellipsis);
        }
        loop {
            match cursor.next_three() {
                [Some(Token::Ellipsis | Token::Comment { has_ellipsis: true }), ..]
                | [Some(Token::Open(_)), Some(Token::Ellipsis), _] => {
                    self.ending = Ending::Ellipsis;
                    return Certainty::Command;
                }
                [
                    Some(Token::Comma | Token::Semicolon | Token::Dot | Token::Bar | Token::Close),
                    ..,
                ] => cursor.at += 1,
                // Often the same move over again, in another notation.
                [Some(Token::Open(_)), second, third]
                    if !was_bracketed
                        && !matches!(
                            [second, third],
                            [Some(Token::Number(_)), Some(Token::Close)]
                        ) =>
                {
                    cursor.skip_group()
                }
                [Some(Token::Colon | Token::Dash | Token::Arrow), ..] => {
                    cursor.skip(|token| !matches!(token, Token::Dot | Token::Semicolon))
                }
                _ if self.is_sentence || self.bare_fields > 0 => return Certainty::NamesDisk,
                _ => return Certainty::PegsAlone,
            }
        }
    }

    /// Passes prose, up to the next sentence or to what a label introduces.
    fn after_prose(&mut self, cursor: &mut Cursor) -> Certainty {
        let (mut labels_answer, mut is_aside) = (false, false);
        while let Some(token) = cursor.peek(0) {
            if matches!(token, Token::Open(_)) {
                cursor.skip_group();
                continue;
            }
            cursor.at += 1;
            match token {
                Token::Word(Word::Answer | Word::Step) => labels_answer = true,
                // The t of "can't".
                Token::Word(Word::Aside) | Token::Letter(19) => is_aside = true,
                Token::Word(Word::To) => {}
                // "The answer is A->B, A->C" and "Sure! A->B, A->C".
                Token::Word(Word::Filler) | Token::Dot
                    if (labels_answer || token == Token::Dot)
                        && !is_aside
                        && begins_run(cursor) =>
                {
                    return Certainty::PegsAlone;
                }
                _ if self.is_listed
                    && self.moves.is_empty()
                    && !is_aside
                    && matches!(cursor.peek(0), Some(Token::Word(Word::Move | Word::Moving)))
                    && token != Token::Colon =>
                {
                    self.is_mid_sentence = true;
                    return Certainty::NamesDisk;
                }
                Token::Comment { has_ellipsis: true } if !self.moves.is_empty() => {
                    self.ending = Ending::Ellipsis
                }
                Token::Colon if labels_answer && !is_aside => return Certainty::PegsAlone,
                Token::Colon | Token::Bar if !is_aside => return Certainty::NamesDisk,
                Token::Comma if !self.moves.is_empty() => break,
                Token::Dot | Token::Semicolon => break,
                _ => {}
            }
        }
        Certainty::Command
    }
}

/// Whether at least two moves with arrows follow.
fn begins_run(cursor: &Cursor) -> bool {
    [1, 3, 5].map(|ahead| cursor.peek(ahead))
        == [Token::Arrow, Token::Comma, Token::Arrow].map(Some)
}

/// A line such as "...", "(continue ...)" or "# and so on ...".
fn leaves_moves_out(cursor: &Cursor) -> bool {
    let is_lead_in = |token: &Token| {
        matches!(
            token,
            Token::Bullet
                | Token::Dash
                | Token::Bar
                | Token::Open(_)
                | Token::Number(_)
                | Token::Dot
                | Token::Comma
        )
    };
    let mut rest = cursor.rest().skip_while(is_lead_in);
    let is_aside = matches!(cursor.peek(0), Some(Token::Open(b'(')));
    match rest.next() {
        Some(Token::Ellipsis | Token::Comment { has_ellipsis: true }) => true,
        Some(Token::Word(Word::More)) => rest.any(|token| token == Token::Ellipsis),
        Some(Token::Word(Word::Lead)) => rest.take(4).collect::<Vec<_>>().starts_with(&[
            Token::Word(Word::Lead),
            Token::Word(Word::On),
            Token::Ellipsis,
        ]),
        Some(Token::Word(Word::Unknown | Word::Answer)) => {
            is_aside && rest.any(|token| token == Token::Ellipsis)
        }
        _ => false,
    }
}

/// Passes bullets, numbering and words such as "then". Returns a number that may also be a disk.
fn skip_lead_in(cursor: &mut Cursor) -> Option<u32> {
    use Token::{Bar, Bullet, Close, Colon, Comma, Dash, Dot, Letter, Number, Open};
    let mut leading = None;
    loop {
        let is_bare_after =
            |ahead| cursor.peek(ahead).is_some_and(|token| matches!(token, Number(_)));
        cursor.at += match cursor.next_three() {
            [Some(Bullet | Dash | Bar | Comma | Token::Word(Word::Lead)), ..] => 1,
            [
                Some(Token::Word(Word::First | Word::Place(_))),
                Some(Comma | Colon | Token::Word(Word::Move | Word::Lead)),
                _,
            ] => 1,
            // "I move", "let's move".
            [Some(Letter(8 | 18)), Some(Token::Word(Word::Move | Word::Lead)), _] => 1,
            [
                Some(Token::Word(Word::Step | Word::Move)),
                Some(Number(_)),
                Some(Colon | Dot | Close),
            ] => 3,
            [Some(Token::Word(Word::Move)), Some(Number(_)), Some(Dash)] if !is_bare_after(3) => 3,
            [Some(Token::Word(Word::Step)), Some(Number(_)), _] => 2,
            [Some(Open(_)), Some(Number(_) | Token::Word(Word::Unknown)), Some(Close)]
            | [Some(Open(_)), Some(Close), Some(Token::Word(_))] => {
                2 + usize::from(cursor.peek(1) != Some(Close))
            }
            // "[1/7]".
            [Some(Open(_)), Some(Number(_)), Some(Token::Other)]
                if cursor.peek(4) == Some(Close) =>
            {
                5
            }
            [Some(Token::Word(Word::Move)), Some(Colon), _] => 2,
            // A table's cells, up to the one that holds the move.
            [Some(Number(number)), Some(Bar), Some(Number(_) | Letter(_))]
                if cursor.rest().take(8).any(|token| token == Token::Arrow) =>
            {
                leading = Some(number);
                2
            }
            [Some(Number(_)), Some(Dot | Close), Some(_)] => 2,
            [Some(Number(_)), Some(Token::Word(Word::Move)), _] => 1,
            [Some(Number(number)), Some(Colon), Some(_)] => {
                leading = Some(number);
                2
            }
            [Some(Number(number)), Some(Bar | Dash | Comma), Some(Token::Word(_))]
            | [Some(Number(number)), Some(Dash), Some(Letter(_))] => {
                leading = Some(number);
                2
            }
            [Some(Number(_)), Some(Token::Word(Word::Disk)), Some(Number(_))] => 1,
            _ => return leading,
        };
    }
}

/// The move that an element of a list is, if it is exactly one.
pub(super) fn lone_move(lexemes: &[Lexeme]) -> Option<Said> {
    let mut line = Line::default();
    line.read(lexemes, Habit { fields: 4, ..Habit::default() });
    let [(said, _)] = line.moves[..] else { return None };
    (line.ending == Ending::Plain).then_some(said)
}
