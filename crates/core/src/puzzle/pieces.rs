//! Disks, pegs and moves.

use std::fmt;

use super::{MAX_DISKS, MAX_PEGS};

/// A disk. Disk 1 is the smallest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Disk(pub(crate) u32);

impl Disk {
    /// The disk with this number, from 1 to 1,000,000.
    pub fn new(number: usize) -> Option<Self> {
        (1..=MAX_DISKS).contains(&number).then_some(Self(number as u32))
    }

    /// The disk's number, which is also its size.
    pub fn number(self) -> usize {
        self.0 as usize
    }

    /// The disk that has `index` smaller ones.
    pub(crate) fn at(index: usize) -> Self {
        Self(index as u32 + 1)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize - 1
    }
}

impl fmt::Display for Disk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A peg, from A to I.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(pub(crate) u8);

impl Peg {
    /// The first peg.
    pub const A: Peg = Peg(0);
    /// The second peg.
    pub const B: Peg = Peg(1);
    /// The third peg.
    pub const C: Peg = Peg(2);

    /// The peg that has `index` pegs to its left.
    pub fn from_index(index: usize) -> Option<Self> {
        (index < MAX_PEGS).then_some(Self(index as u8))
    }

    /// How many pegs stand to its left.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn all(pegs: usize) -> impl DoubleEndedIterator<Item = Peg> + Clone {
        (0..pegs as u8).map(Peg)
    }

    /// On three pegs, the one that is neither of two different pegs.
    pub(crate) fn third(self, other: Peg) -> Peg {
        Peg(3 - self.0 - other.0)
    }

    pub(crate) fn letter(self) -> u8 {
        b'A' + self.0
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(self.letter()).fmt(f)
    }
}

/// One disk going from one peg to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Move {
    pub(crate) disk: Disk,
    pub(crate) from: Peg,
    pub(crate) to: Peg,
}

impl Move {
    /// A move that may or may not be legal: [`Rules::check`](crate::Rules::check) decides that.
    pub fn new(disk: Disk, from: Peg, to: Peg) -> Self {
        Self { disk, from, to }
    }

    /// The disk that moves.
    pub fn disk(self) -> Disk {
        self.disk
    }

    /// The peg that it leaves.
    pub fn from(self) -> Peg {
        self.from
    }

    /// The peg that it lands on.
    pub fn to(self) -> Peg {
        self.to
    }

    /// The move that takes this one back.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}
