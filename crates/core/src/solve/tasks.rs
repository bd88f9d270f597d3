//! Recursive solutions without recursion: a stack of things still to do.
//!
//! A task is one move, or a pile of disks to be carried to another peg. A scheme says how a pile
//! breaks up into smaller tasks and how long it takes. That is enough both to stream the moves and
//! to jump over any number of them.

use dashu_int::UBig;

use crate::puzzle::{Disk, Move, Peg, Position};

/// Disks of consecutive sizes, to be carried as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Pile {
    /// How many smaller disks there are. They keep out of the way.
    pub smaller: u32,
    pub disks: u32,
    pub from: Peg,
    pub to: Peg,
    /// A bit for each other peg that is free to use.
    pub spares: u16,
}

impl Pile {
    pub(super) fn largest(self) -> Disk {
        Disk(self.smaller + self.disks)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Move(Move),
    Carry(Pile),
}

impl Task {
    pub(super) fn pile(&self) -> Option<Pile> {
        if let Self::Carry(pile) = *self { Some(pile) } else { None }
    }
}

pub(super) trait Scheme: Clone {
    /// Appends the parts of a pile of at least one disk, first part first.
    fn split(pile: Pile, parts: &mut Vec<Task>);

    /// The pile's number of moves, unless it is more than `most`.
    fn length_within(&mut self, pile: Pile, most: &UBig) -> Option<UBig>;
}

#[derive(Debug, Clone)]
pub(super) struct Agenda<S> {
    scheme: S,
    /// The next task is last.
    stack: Vec<Task>,
}

impl<S: Scheme> Agenda<S> {
    pub(super) fn new(scheme: S, mut tasks: Vec<Task>) -> Self {
        tasks.reverse();
        Self { scheme, stack: tasks }
    }

    /// The next task is last.
    pub(super) fn tasks(&self) -> &[Task] {
        &self.stack
    }

    pub(super) fn peek(&self) -> Task {
        *self.stack.last().expect("the step is within the solution")
    }

    pub(super) fn skip_tasks(&mut self, count: usize) {
        self.stack.truncate(self.stack.len() - count);
    }

    pub(super) fn length_within(&mut self, pile: Pile, most: &UBig) -> Option<UBig> {
        self.scheme.length_within(pile, most)
    }

    /// The position and the agenda after `step` moves from `start`.
    pub(super) fn resume(&self, start: &Position, step: &UBig) -> (Position, Self) {
        let (mut rest, mut left, mut homes) = (self.clone(), step.clone(), start.homes().to_vec());
        while !left.is_zero() {
            match rest.stack.pop().expect("the step is within the solution") {
                Task::Move(step) => {
                    homes[step.disk.index()] = step.to;
                    left -= 1u8;
                }
                Task::Carry(pile) => match rest.scheme.length_within(pile, &left) {
                    Some(length) => {
                        homes[pile.smaller as usize..pile.largest().number()].fill(pile.to);
                        left -= length;
                    }
                    None => rest.open(pile),
                },
            }
        }
        (Position::from_homes(start.pegs(), homes), rest)
    }

    /// The piles that are being carried at the move after the first `before`, outermost first.
    pub(super) fn open_piles(mut self, mut before: UBig) -> Vec<Pile> {
        let mut piles = Vec::new();
        while let Some(task) = self.stack.pop() {
            match task {
                Task::Move(_) if before.is_zero() => break,
                Task::Move(_) => before -= 1u8,
                Task::Carry(pile) => match self.scheme.length_within(pile, &before) {
                    Some(length) => before -= length,
                    None => {
                        piles.push(pile);
                        self.open(pile);
                    }
                },
            }
        }
        piles
    }

    /// Puts the parts of a pile first.
    #[inline]
    pub(super) fn open(&mut self, pile: Pile) {
        if pile.disks > 0 {
            let before = self.stack.len();
            S::split(pile, &mut self.stack);
            self.stack[before..].reverse();
        }
    }
}

impl<S: Scheme> Iterator for Agenda<S> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        loop {
            match self.stack.pop()? {
                Task::Move(step) => return Some(step),
                Task::Carry(pile) => self.open(pile),
            }
        }
    }
}
