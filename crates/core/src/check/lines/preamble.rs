//! Where a list begins: only the next move shows whether a line introduced it or was part of it.

use super::Parsed;
use crate::check::list::MoveList;
use crate::check::replay::Setting;
use crate::notation::moves::stacks::is_one_stack;
use crate::notation::moves::token::{Token, tokens};
use crate::notation::moves::words::Word;
use crate::notation::moves::{Found, PegRef, Said, Spot, Style};
use crate::puzzle::Disk;

/// What else the moves so far could be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    /// "[3, 2, 1]"
    Stacks,
    /// A table of other numbers.
    Figures,
    /// "From A to C:", "Source: A, Target: C"
    Caption,
}

impl Doubt {
    /// `first` is the line's first move.
    pub(super) fn about(parsed: Parsed, first: &Found) -> Option<Self> {
        if parsed.is_bare_numbers() {
            if parsed.has(Token::Open(b'[')) && is_one_stack(parsed.lexemes) {
                return Some(Self::Stacks);
            }
            return parsed.spot.text.starts_with(b"|").then_some(Self::Figures);
        }
        let is_caption = tokens(parsed.lexemes).next_back() == Some(Token::Colon)
            && !parsed.has(Token::Arrow)
            || parsed.has(Token::Word(Word::Source)) && parsed.has(Token::Word(Word::Target));
        (is_caption && first.said.named_disk().is_none() && !parsed.line.is_numbered)
            .then_some(Self::Caption)
    }

    /// The doubt about some lines and the next together.
    pub(super) fn of_both(before: Option<Self>, next: Option<Self>) -> Option<Self> {
        before.filter(|_| before == next && before != Some(Self::Caption))
    }

    /// Whether the next line with moves shows that `list` was not the list.
    pub(super) fn is_borne_out(self, parsed: Parsed, first: &Found, list: &MoveList) -> bool {
        match self {
            Self::Stacks => !parsed.is_bare_numbers(),
            Self::Figures => {
                !matches!(first.said.to, PegRef::Number(_)) && !list.is_just_above(parsed.spot.line)
            }
            Self::Caption => Self::about(parsed, first) != Some(self),
        }
    }
}

/// "Start by moving disk 1 from A to B." It is the first move if the story goes on from it.
#[derive(Debug)]
pub(super) struct Opener {
    pub said: Said,
    line: u64,
    text: Vec<u8>,
}

impl Opener {
    /// A move of a buried disk is a plan.
    pub(super) fn new(parsed: Parsed, setting: &Setting) -> Option<Self> {
        let (found, start) = (parsed.line.moves.first()?, setting.oracle.puzzle.start());
        let (disk, spot) =
            (Disk(found.said.named_disk()?), parsed.spot.narrowed(found.place.clone()));
        (start.top(start.peg_of(disk)?) == Some(disk)).then(|| Self {
            said: found.said,
            line: spot.line,
            text: spot.text.into(),
        })
    }

    /// Whether the next sentence, after an empty line at most, moves another disk.
    pub(super) fn leads_to(&self, next: Parsed) -> bool {
        let goes_on =
            |found: &Found| found.style == Style::Worded && found.said.disk != self.said.disk;
        next.spot.line <= self.line + 2
            && !next.line.is_numbered
            && next.line.moves.first().is_some_and(goes_on)
    }

    pub(super) fn spot(&self) -> Spot<'_> {
        Spot { line: self.line, text: &self.text }
    }
}
