//! Recursive solutions without recursion: a stack of things still to do.
//!
//! A task is one move, or a subtower to be carried to another peg. A recursion says how a subtower
//! breaks up into smaller tasks and how long it takes. That is enough both to stream the moves and
//! to jump over any number of them.

use dashu_int::UBig;

use crate::puzzle::{Disk, Move, Peg, Position};

/// Disks of consecutive sizes, to be carried as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Subtower {
    /// How many smaller disks there are. They keep out of the way.
    pub smaller: u32,
    pub disks: u32,
    pub from: Peg,
    pub to: Peg,
    /// A bit for each other peg that is free to use.
    pub spares: u16,
    /// Whether the rules let a disk go straight from the one peg to the other.
    pub is_straight: bool,
}

impl Subtower {
    pub(super) fn largest(self) -> Disk {
        Disk(self.smaller + self.disks)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Move(Move),
    Carry(Subtower),
}

impl Task {
    pub(super) fn subtower(&self) -> Option<Subtower> {
        if let Self::Carry(subtower) = *self { Some(subtower) } else { None }
    }
}

pub(super) trait Recursion: Clone {
    /// Appends the parts of a subtower of at least one disk, first part first.
    fn split(&self, subtower: Subtower, parts: &mut Vec<Task>);

    /// The subtower's number of moves, unless it is more than `most`.
    fn length_within(&mut self, subtower: Subtower, most: &UBig) -> Option<UBig>;
}

#[derive(Debug, Clone)]
pub(super) struct TaskStack<S> {
    recursion: S,
    /// The next task is last.
    stack: Vec<Task>,
}

impl<S: Recursion> TaskStack<S> {
    pub(super) fn new(recursion: S, mut tasks: Vec<Task>) -> Self {
        tasks.reverse();
        Self { recursion, stack: tasks }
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

    pub(super) fn length_within(&mut self, subtower: Subtower, most: &UBig) -> Option<UBig> {
        self.recursion.length_within(subtower, most)
    }

    /// The position and the stack after `step` moves from `start`.
    pub(super) fn resume(&self, start: &Position, step: &UBig) -> (Position, Self) {
        let (mut rest, mut left, mut homes) = (self.clone(), step.clone(), start.homes().to_vec());
        while !left.is_zero() {
            match rest.stack.pop().expect("the step is within the solution") {
                Task::Move(step) => {
                    homes[step.disk.index()] = step.to;
                    left -= 1u8;
                }
                Task::Carry(subtower) => match rest.recursion.length_within(subtower, &left) {
                    Some(length) => {
                        homes[subtower.smaller as usize..subtower.largest().number()]
                            .fill(subtower.to);
                        left -= length;
                    }
                    None => rest.open(subtower),
                },
            }
        }
        (Position::from_homes(start.pegs(), homes), rest)
    }

    /// The subtowers that are being carried at the move after the first `before`, outermost first.
    pub(super) fn open_subtowers(mut self, mut before: UBig) -> Vec<Subtower> {
        let mut subtowers = Vec::new();
        while let Some(task) = self.stack.pop() {
            match task {
                Task::Move(_) if before.is_zero() => break,
                Task::Move(_) => before -= 1u8,
                Task::Carry(subtower) => match self.recursion.length_within(subtower, &before) {
                    Some(length) => before -= length,
                    None => {
                        subtowers.push(subtower);
                        self.open(subtower);
                    }
                },
            }
        }
        subtowers
    }

    /// Puts the parts of a subtower first.
    #[inline]
    pub(super) fn open(&mut self, subtower: Subtower) {
        if subtower.disks > 0 {
            let before = self.stack.len();
            self.recursion.split(subtower, &mut self.stack);
            self.stack[before..].reverse();
        }
    }
}

impl<S: Recursion> Iterator for TaskStack<S> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        loop {
            match self.stack.pop()? {
                Task::Move(step) => return Some(step),
                Task::Carry(subtower) => self.open(subtower),
            }
        }
    }
}
