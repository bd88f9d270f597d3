//! One move in words or with an arrow: a disk, a source and a target, in any order.

use super::cursor::Cursor;
use super::token::Token;
use super::words::Word;
use super::{DiskRef, PegRef, Said};

/// What was found where a move might stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Phrase {
    Move(Said, Certainty),
    /// Plainly meant as a move.
    Broken,
    Prose,
}

/// How sure it is that the writer is making a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    /// "A to C"
    PegsAlone,
    /// "Disk 1 from A to C"
    NamesDisk,
    /// "Move disk 1 from A to C"
    Command,
}

#[derive(Default)]
struct Slots {
    disk: Option<DiskRef>,
    from: Option<PegRef>,
    to: Option<PegRef>,
    is_command: bool,
    has_words: bool,
    has_link: bool,
}

/// Reads the move at the cursor, and leaves the cursor behind it if there is one.
pub(super) fn phrase(cursor: &mut Cursor) -> Phrase {
    let (mut ahead, mut slots) = (*cursor, Slots::default());
    let mut filled = ahead;
    while (slots.from.is_none() || slots.to.is_none()) && slots.fill_one(&mut ahead) {
        filled = ahead;
    }
    let said = match (slots.disk, slots.from, slots.to) {
        (disk, Some(from), Some(to)) => Said::new(
            disk.or_else(|| trailing_disk(&mut filled)).unwrap_or(DiskRef::Unsaid),
            from,
            to,
        ),
        (Some(disk @ DiskRef::Number(_)), None, Some(to))
            if ends_cleanly(&filled) && !mentions(&filled, Word::From) =>
        {
            Some(Said { disk, from: None, to })
        }
        _ => None,
    };
    let certainty = match slots {
        Slots { is_command: true, .. } => Certainty::Command,
        Slots { has_words: true, .. } => Certainty::NamesDisk,
        _ => Certainty::PegsAlone,
    };
    match said {
        Some(_) if is_chain(filled) && slots.is_command => Phrase::Broken,
        Some(_) if is_chain(filled) => Phrase::Prose,
        // "Move from A to C using B as auxiliary" states the task.
        Some(Said { disk: DiskRef::Unsaid, .. })
            if slots.disk.is_none() && mentions(&filled, Word::Role) =>
        {
            Phrase::Prose
        }
        Some(said)
            if slots.has_link && (slots.is_command || ends_cleanly(&filled))
                || slots.has_words && ends_cleanly(&filled) =>
        {
            *cursor = filled;
            Phrase::Move(said, certainty)
        }
        None if slots.is_plainly_a_move(&ahead) => Phrase::Broken,
        _ => Phrase::Prose,
    }
}

impl Slots {
    fn fill_one(&mut self, cursor: &mut Cursor) -> bool {
        let is_begun =
            self.disk.is_some() || self.from.is_some() || self.to.is_some() || self.has_words;
        if is_begun {
            cursor.skip_gloss();
            cursor.skip(|token| {
                matches!(
                    token,
                    Token::Comma
                        | Token::Colon
                        | Token::Bar
                        | Token::Open(_)
                        | Token::Word(Word::Filler | Word::Lead)
                )
            });
        }
        let [next, second, _] = cursor.next_three();
        let mut after = Cursor { at: cursor.at + 1, ..*cursor };
        match next {
            Some(Token::Word(Word::Move)) => {
                (self.is_command, self.has_words) = (self.is_command || !is_begun, true)
            }
            Some(Token::Word(Word::Moving)) => self.has_words = true,
            Some(Token::Word(Word::Answer)) if self.disk.is_some() => {}
            Some(Token::Word(Word::Filler)) => {}
            // "Move disk 3 directly from A".
            Some(Token::Word(Word::Unknown))
                if matches!(
                    (self.disk, second),
                    (Some(DiskRef::Number(_)), Some(Token::Word(Word::From)))
                ) => {}
            Some(Token::Dash) if self.from.is_none() && is_begun => {}
            Some(Token::Word(Word::From | Word::Source)) if self.from.is_none() => {
                self.from = after.peg();
                self.has_link |= next == Some(Token::Word(Word::From));
                *cursor = after;
                return self.from.is_some();
            }
            Some(Token::Arrow | Token::Dash | Token::Word(Word::To | Word::Target | Word::On))
                if self.to.is_none() && is_begun =>
            {
                if next == Some(Token::Word(Word::On)) && !self.is_command {
                    return false;
                }
                self.to = after.peg();
                self.has_link |= next != Some(Token::Dash) || self.to.is_some();
                *cursor = after;
                return self.to.is_some();
            }
            _ => return self.fill_unmarked(cursor, second),
        }
        *cursor = after;
        true
    }

    /// A disk, or a peg with no "from" or "to" before it.
    fn fill_unmarked(&mut self, cursor: &mut Cursor, second: Option<Token>) -> bool {
        let may_name_disk = self.has_words
            || matches!(
                cursor.peek(0),
                Some(Token::Word(Word::Disk | Word::Smallest | Word::Largest))
            );
        if self.disk.is_none()
            && may_name_disk
            && let Some(disk) = cursor.disk()
        {
            (self.disk, self.has_words) = (Some(disk), true);
            return true;
        }
        let is_linked = matches!(second, Some(Token::Arrow | Token::Dash | Token::Word(Word::To)));
        if let (None, None, Some(Token::Number(number)), false) =
            (self.disk, self.from, cursor.peek(0), is_linked)
            && !(self.has_words
                && cursor.rest().take(4).filter(|token| matches!(token, Token::Number(_))).count()
                    == 2
                && matches!(second, Some(Token::Number(_))))
        {
            self.disk = Some(if self.has_words {
                DiskRef::Number(number)
            } else {
                DiskRef::Leading(number)
            });
            cursor.at += 1;
            return true;
        }
        // Not the t of a "to" that was cut off.
        if self.from.is_some() && matches!(cursor.peek(0), Some(Token::Letter(9..))) {
            return false;
        }
        let Some(peg) = cursor.peg() else { return false };
        // A letter after "disk" and before "from" is a variable, as in "disk n".
        if cursor.peek(0) == Some(Token::Word(Word::From)) && self.from.is_none() {
            cursor.at -= 1;
            return false;
        }
        *(if self.from.is_none() { &mut self.from } else { &mut self.to }) = Some(peg);
        true
    }

    /// `stuck` is where the reading failed.
    fn is_plainly_a_move(&self, stuck: &Cursor) -> bool {
        let explains = |token| match token {
            Token::Word(Word::Source | Word::Target | Word::Role | Word::Disks) => true,
            // i, k, m and n stand for numbers.
            Token::Letter(8 | 10 | 12 | 13) => true,
            _ => false,
        };
        if stuck.rest().take(NEARBY).any(explains)
            || matches!(self.from, Some(PegRef::Index(8 | 10 | 12 | 13)))
        {
            return false;
        }
        let is_numbered = matches!(self.disk, Some(DiskRef::Number(_)));
        let ends_soon = stuck.rest().nth(1).is_none() || self.to.is_some() && ends_cleanly(stuck);
        let has_fraction = is_numbered
            && matches!(
                stuck.next_three(),
                [Some(Token::Dot), Some(Token::Number(_)), Some(Token::Word(Word::From))]
            );
        if has_fraction {
            true
        } else if self.is_command {
            self.has_link && self.from.is_some()
                || self.disk.is_some()
                    && (mentions(stuck, Word::From)
                        || is_numbered
                            && (self.has_link && mentions(stuck, Word::To)
                                || stuck.peek(0).is_none()))
        } else {
            self.from.is_some()
                && self.has_link
                && (is_numbered
                    || ends_soon
                        && stuck.lexemes[..stuck.at]
                            .iter()
                            .rev()
                            .take(3)
                            .any(|lexeme| lexeme.token == Token::Arrow)
                    || stuck.peek(0).is_none())
        }
    }
}

/// How many lexemes on a word can still belong to the same move.
const NEARBY: usize = 6;

fn mentions(cursor: &Cursor, word: Word) -> bool {
    cursor
        .rest()
        .take(NEARBY)
        .take_while(|&token| !matches!(token, Token::Dot | Token::Comma | Token::Semicolon))
        .any(|token| token == Token::Word(word))
}

/// Whether a third peg follows, as in "A -> B -> C", rather than a state, as in "-> A: [2]".
fn is_chain(mut cursor: Cursor) -> bool {
    cursor.eat(Token::Arrow)
        && cursor.peg().is_some()
        && !matches!(cursor.peek(0), Some(Token::Colon | Token::Open(b'[') | Token::Dash))
}

/// The disk in "A -> C (disk 1)".
fn trailing_disk(cursor: &mut Cursor) -> Option<DiskRef> {
    let mut ahead = *cursor;
    ahead.skip(|token| {
        matches!(
            token,
            Token::Comma | Token::Colon | Token::Bar | Token::Open(_) | Token::Word(Word::Move)
        )
    });
    let disk = ahead.disk().filter(|disk| matches!(disk, DiskRef::Number(_)))?;
    matches!(ahead.peek(0), None | Some(Token::Close | Token::Dot | Token::Bar)).then(|| {
        ahead.eat(Token::Close);
        *cursor = ahead;
        disk
    })
}

/// Whether what follows is not the rest of a sentence about something else.
fn ends_cleanly(cursor: &Cursor) -> bool {
    match cursor.peek(0) {
        Some(Token::Word(Word::Lead | Word::Move | Word::Disk | Word::Peg | Word::Step)) => true,
        Some(Token::Word(_) | Token::Other) => false,
        _ => true,
    }
}
