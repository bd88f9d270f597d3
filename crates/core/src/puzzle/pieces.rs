//! Disks, pegs and moves.

use std::fmt;

use super::{MAX_DISKS, MAX_PEGS};

/// A disk. Disk 1 is the smallest.
///
/// ```
/// use hanoi_core::Disk;
/// assert!(Disk::new(1) < Disk::new(2));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Disk(pub(crate) u32);

impl Disk {
    /// The disk with this number, from 1 to 1,000,000.
    ///
    /// ```
    /// assert_eq!(hanoi_core::Disk::new(0), None);
    /// ```
    pub fn new(number: usize) -> Option<Self> {
        (1..=MAX_DISKS).contains(&number).then_some(Self(number as u32))
    }

    /// The disk's number, which is also its size.
    ///
    /// ```
    /// assert_eq!(hanoi_core::Disk::new(4).unwrap().number(), 4);
    /// ```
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
///
/// ```
/// assert_eq!(hanoi_core::Peg::B.to_string(), "B");
/// ```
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
    ///
    /// ```
    /// use hanoi_core::Peg;
    /// assert_eq!(Peg::from_index(2), Some(Peg::C));
    /// ```
    pub fn from_index(index: usize) -> Option<Self> {
        (index < MAX_PEGS).then_some(Self(index as u8))
    }

    /// How many pegs stand to its left.
    ///
    /// ```
    /// assert_eq!(hanoi_core::Peg::A.index(), 0);
    /// ```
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
///
/// ```
/// use hanoi_core::{Disk, Move, Peg};
/// let step = Move::new(Disk::new(1).unwrap(), Peg::A, Peg::C);
/// assert_eq!(step.to_string(), "Move disk 1 from A to C");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Move {
    pub(crate) disk: Disk,
    pub(crate) from: Peg,
    pub(crate) to: Peg,
}

impl Move {
    /// A move that may or may not be legal: [`Rules::check`](crate::Rules::check) decides that.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// assert_eq!(Move::new(Disk::new(2).unwrap(), Peg::A, Peg::A).to_string(), "Move disk 2 from A to A");
    /// ```
    pub fn new(disk: Disk, from: Peg, to: Peg) -> Self {
        Self { disk, from, to }
    }

    /// The disk that moves.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// assert_eq!(Move::new(Disk::new(2).unwrap(), Peg::A, Peg::B).disk().number(), 2);
    /// ```
    pub fn disk(self) -> Disk {
        self.disk
    }

    /// The peg that it leaves.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// assert_eq!(Move::new(Disk::new(2).unwrap(), Peg::A, Peg::B).from(), Peg::A);
    /// ```
    pub fn from(self) -> Peg {
        self.from
    }

    /// The peg that it lands on.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// assert_eq!(Move::new(Disk::new(2).unwrap(), Peg::A, Peg::B).to(), Peg::B);
    /// ```
    pub fn to(self) -> Peg {
        self.to
    }

    /// The move that takes this one back.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// assert_eq!(Move::new(Disk::new(1).unwrap(), Peg::A, Peg::C).reversed().to(), Peg::A);
    /// ```
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}
