//! One move in words or with an arrow: a disk, a source and a target, in any order.

mod failure;

use super::cursor::Cursor;
use super::token::Token;
use super::words::Word;
use super::{DiskRef, PegRef, Said};

/// A bound on the words and slots of one move, which keeps a long line's time linear.
const MAX_PARTS: usize = 12;

/// What was found where a move might stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Phrase {
    Move(Said, Wording),
    /// A whole move, with other words straight after it: "A -> C done".
    RunsOn(Said, Wording),
    /// Plainly meant as a move.
    Broken,
    /// A broken move if it stands in a list, and else a rule or a plan: "Move a disk from here to there".
    Vague,
    Prose,
}

/// How much a move says besides its pegs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wording {
    /// "A to C"
    Pegs,
    /// "Disk 1 from A to C"
    Words,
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
    let (mut stuck, mut slots) = (*cursor, Slots::default());
    let mut filled = stuck;
    for _ in 0..MAX_PARTS {
        if slots.from.is_some() && slots.to.is_some() || !slots.fill_one(&mut stuck) {
            break;
        }
        filled = stuck;
    }
    let Some(said) = slots.said(&mut filled) else { return failure::judge(&slots, &stuck) };
    let wording = match slots {
        Slots { is_command: true, .. } => Wording::Command,
        Slots { has_words: true, .. } => Wording::Words,
        _ => Wording::Pegs,
    };
    // "Move from A to C using B as auxiliary" states the task.
    let states_task =
        said.disk == DiskRef::Unsaid && slots.disk.is_none() && mentions(&filled, Word::Role);
    let is_whole_command = slots.is_command && slots.has_link && said.from.is_some();
    let has_arrow = cursor.rest().take(filled.at - cursor.at).any(|token| token == Token::Arrow);
    *cursor = filled;
    if is_chain(filled) {
        return if slots.is_command { Phrase::Broken } else { Phrase::Prose };
    }
    if states_task || !slots.has_link && !slots.has_words {
        return Phrase::Prose;
    }
    if is_whole_command || ends_cleanly(&filled) {
        return Phrase::Move(said, wording);
    }
    let is_telling =
        slots.is_command || said.from.is_some() && (has_arrow || said.named_disk().is_some());
    if is_telling && slots.has_link && !mentions(&filled, Word::Aside) {
        Phrase::RunsOn(said, wording)
    } else {
        Phrase::Prose
    }
}

impl Slots {
    /// The move, if enough is filled. `after` is where the last slot ended.
    fn said(&self, after: &mut Cursor) -> Option<Said> {
        match (self.disk, self.from, self.to?) {
            (disk, Some(from), to) => Said::new(
                disk.or_else(|| trailing_disk(after)).unwrap_or(DiskRef::Unsaid),
                from,
                to,
            ),
            (Some(disk @ DiskRef::Number(_)), None, to) if !mentions(after, Word::From) => {
                Some(Said { disk, from: None, to })
            }
            _ => None,
        }
    }

    fn fill_one(&mut self, cursor: &mut Cursor) -> bool {
        let has_filled = self.disk.is_some() || self.from.is_some() || self.to.is_some();
        let is_begun = has_filled || self.has_words;
        if has_filled {
            cursor.skip_gloss();
        }
        // "Step 3 (disk 1): A -> C"
        if self.disk.is_some() && cursor.next_three()[..2] == [Token::Close, Token::Colon].map(Some)
        {
            cursor.at += 1;
        }
        if is_begun {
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
            // "Move disk 3 straight from A".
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
        if self.from.is_some() && matches!(cursor.peek(0), Some(Token::Letter(b'j'..))) {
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
