//! The parts of a solution on three pegs, once it is known which disks go by way of the third peg.
//!
//! The smaller disks gather, the largest misplaced one crosses, and they scatter to their goal.
//! A *journey* takes one disk from one peg to another, in one move or in two.

use super::tasks::{Subtower, Task};
use crate::puzzle::{Disk, Move, Peg, Puzzle, Rules};

#[derive(Debug, Clone, Copy)]
pub(super) enum Part {
    Gathering,
    Crossing,
    Scattering,
}

#[derive(Clone, Copy)]
struct Journey {
    rules: Rules,
    whole: Move,
    is_detour: bool,
}

impl Journey {
    /// Where the smaller disks stand when the disk sets out, and when it arrives.
    #[inline]
    fn waiting_pegs(self) -> (Peg, Peg) {
        let Move { from, to, .. } = self.whole;
        if self.is_detour { (to, from) } else { (from.third(to), from.third(to)) }
    }

    /// The smaller disks, as a tower.
    #[inline]
    fn followers(self, from: Peg, to: Peg) -> Task {
        let (disks, is_straight) = (self.whole.disk.0 - 1, self.rules.connects(3, from, to));
        Task::Carry(Subtower { smaller: 0, disks, from, to, spares: 0, is_straight })
    }

    #[inline]
    fn push_moves(self, tasks: &mut Vec<Task>) {
        let Move { disk, from, to } = self.whole;
        if !self.is_detour {
            return tasks.push(Task::Move(self.whole));
        }
        let between = from.third(to);
        tasks.extend([
            Task::Move(Move::new(disk, from, between)),
            self.followers(to, from),
            Task::Move(Move::new(disk, between, to)),
        ]);
    }
}

/// Moves and towers in turn, beginning and ending with a move. The start must differ from the goal.
pub(super) fn tasks(puzzle: &Puzzle, is_detour: impl Fn(Part, Move) -> bool) -> Vec<Task> {
    let journey = |part, index, from, to| {
        let whole = Move::new(Disk::at(index), from, to);
        Journey { rules: puzzle.rules(), whole, is_detour: is_detour(part, whole) }
    };
    let smaller = puzzle.disks_in_play() - 1;
    let (start, goal) = (puzzle.start().homes(), puzzle.goal().homes());
    let crossing = journey(Part::Crossing, smaller, start[smaller], goal[smaller]);
    let (mut target, mut origin) = crossing.waiting_pegs();

    let mut gathering = Vec::new();
    for (index, &home) in start[..smaller].iter().enumerate().rev() {
        if home != target {
            let next = journey(Part::Gathering, index, home, target);
            gathering.push(next);
            target = next.waiting_pegs().0;
        }
    }
    let mut tasks = Vec::new();
    for next in gathering.into_iter().rev() {
        next.push_moves(&mut tasks);
        tasks.push(next.followers(next.waiting_pegs().1, next.whole.to));
    }
    crossing.push_moves(&mut tasks);
    for (index, &home) in goal[..smaller].iter().enumerate().rev() {
        if home != origin {
            let next = journey(Part::Scattering, index, origin, home);
            tasks.push(next.followers(origin, next.waiting_pegs().0));
            next.push_moves(&mut tasks);
            origin = next.waiting_pegs().1;
        }
    }
    tasks
}

/// A tower's largest disk goes straight wherever it may.
#[inline]
pub(super) fn split(rules: Rules, tower: Subtower, parts: &mut Vec<Task>) {
    let whole = Move::new(tower.largest(), tower.from, tower.to);
    let journey = Journey { rules, whole, is_detour: !tower.is_straight };
    let (before, after) = journey.waiting_pegs();
    parts.push(journey.followers(tower.from, before));
    journey.push_moves(parts);
    parts.push(journey.followers(after, tower.to));
}
