//! A move as it was written. What its names stand for is only settled at replay.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::error::choices::named_choices;

/// The notation that a list is written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Form {
    /// `Move disk 1 from A to C`
    Sentences,
    /// `A->C`, `AC`, `1 0 2`
    Short,
    /// `[[1,0,2], [2,0,1]]`
    List,
    /// Rows under a header with `from` and `to`.
    Table,
    /// `12-x-x`, a line for each position.
    Positions,
    /// The log of `hanoi play`.
    Log,
    /// Lines of one shape, in any language.
    Template,
    /// `[2, 1] [] []`, the pegs after each move.
    Boards,
    /// `(move d1 d2 peg3)`
    Pddl,
}

named_choices!(
    Form,
    "form",
    Sentences = "sentences",
    Short = "short",
    List = "list",
    Table = "table",
    Positions = "positions",
    Log = "log",
    Template = "template",
    Boards = "boards",
    Pddl = "pddl"
);

impl Form {
    pub(crate) fn example(self) -> &'static str {
        match self {
            Self::Sentences => "Move disk 1 from A to C",
            Self::Short => "A->C",
            Self::List => "[[1,0,2], [2,0,1]]",
            Self::Table => "disk,from,to",
            Self::Positions => "23-x-1",
            Self::Log => "# hanoi game log,version=1,…",
            Self::Template => "Scheibe 1 von A nach C",
            Self::Boards => "[3, 2] [] [1]",
            Self::Pddl => "(move d1 d2 peg3)",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
// Two whole words are copied and matched faster than fields of mixed sizes.
#[repr(u32)]
pub(crate) enum PegRef {
    Number(u32),
    /// In upper case.
    Letter(u8),
    Word(WordId),
    /// The peg that holds this disk.
    Disk(u32),
}

impl PegRef {
    /// Tells names of one kind apart.
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Number(number) | Self::Disk(number) => number as usize,
            Self::Letter(letter) => letter.into(),
            Self::Word(WordId(index)) => index.into(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DiskRef {
    Unsaid,
    /// Counted from 1, however it was written.
    Number(u32),
    /// A number at the head of a line, which may only be counting the lines.
    Leading(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Written {
    pub disk: DiskRef,
    /// Left out only where the disk is named.
    pub from: Option<PegRef>,
    pub to: PegRef,
}

impl Written {
    /// Stands for a move that could not be read. No other move says it again.
    pub(crate) const UNKNOWN: Self =
        Self { disk: DiskRef::Number(u32::MAX), from: None, to: PegRef::Number(u32::MAX) };

    /// `None` if one peg goes by number and the other by letter, which is a slip.
    pub(crate) fn new(disk: DiskRef, from: PegRef, to: PegRef) -> Option<Self> {
        use PegRef::{Letter, Number};
        let is_slip = matches!((from, to), (Letter(_), Number(_)) | (Number(_), Letter(_)));
        (!is_slip).then_some(Self { disk, from: Some(from), to })
    }

    pub(crate) fn named_disk(self) -> Option<u32> {
        if let DiskRef::Number(number) = self.disk { Some(number) } else { None }
    }

    pub(crate) fn pegs(self) -> impl Iterator<Item = PegRef> {
        self.from.into_iter().chain([self.to])
    }

    /// Whether the two agree in all that both say. Made twice in a row, no move is legal.
    pub(crate) fn restates(self, other: Self) -> bool {
        let has_same_pegs = |number_of_a: u32| {
            let same = |(ours, theirs)| match (ours, theirs) {
                (PegRef::Disk(_), _) | (_, PegRef::Disk(_)) => true,
                (PegRef::Letter(letter), PegRef::Number(number))
                | (PegRef::Number(number), PegRef::Letter(letter)) => {
                    u32::from(letter - b'A') + number_of_a == number
                }
                _ => ours == theirs,
            };
            self.from.zip(other.from).is_none_or(same) && same((self.to, other.to))
        };
        let disks = self.named_disk().zip(other.named_disk());
        disks.is_none_or(|(ours, theirs)| ours == theirs) && (has_same_pegs(0) || has_same_pegs(1))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct WordId(u16);

/// The words that a text uses as names of pegs, numbered so that a move stays small.
#[derive(Debug, Default)]
pub(crate) struct PegWords {
    spellings: RefCell<Vec<Rc<str>>>,
    by_lower_case: RefCell<HashMap<String, WordId>>,
}

impl PegWords {
    const LONGEST: usize = 255;

    /// The peg that a number, a letter or any other name stands for. `None` beyond all limits.
    pub(crate) fn peg(&self, name: &str) -> Option<PegRef> {
        match name.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                Some(PegRef::Letter(letter.to_ascii_uppercase()))
            }
            bytes if bytes.is_empty() || bytes.len() > Self::LONGEST => None,
            bytes if bytes.iter().all(u8::is_ascii_digit) => {
                Some(PegRef::Number(name.parse().unwrap_or(u32::MAX)))
            }
            _ => self.word(name).map(PegRef::Word),
        }
    }

    fn word(&self, name: &str) -> Option<WordId> {
        let (key, mut known) = (name.to_lowercase(), self.by_lower_case.borrow_mut());
        if let Some(&id) = known.get(&key) {
            return Some(id);
        }
        let id = WordId(known.len().try_into().ok()?);
        known.insert(key, id);
        self.spellings.borrow_mut().push(name.into());
        Some(id)
    }

    pub(crate) fn forget_all(&self) {
        self.spellings.take();
        self.by_lower_case.take();
    }

    /// The name as it was first spelled.
    pub(crate) fn text(&self, peg: PegRef) -> String {
        match peg {
            PegRef::Number(number) => number.to_string(),
            PegRef::Letter(letter) => char::from(letter).into(),
            PegRef::Word(WordId(index)) => self.spellings.borrow()[usize::from(index)].to_string(),
            PegRef::Disk(disk) => format!("d{disk}"),
        }
    }
}
