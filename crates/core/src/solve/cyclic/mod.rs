//! Three pegs in a circle, between any two positions.
//!
//! The largest misplaced disk is one or two steps from its goal, and going round again could only
//! add moves. Each of its steps needs the smaller disks on the third peg, so everything is forced:
//! they gather, they travel as a tower between its steps, and they scatter to their goal.
//! Gathering and scattering are the same argument again, one disk further down.

mod jump;
mod lengths;

use dashu_int::UBig;

use super::tasks::{Recursion, Subtower, Task, TaskStack};
use crate::puzzle::{Disk, Move, Peg, Puzzle};
pub(super) use jump::resume;
use lengths::{TripLengths, moves_of_trips};

fn is_one_step(from: Peg, to: Peg) -> bool {
    (from.0 + 1) % 3 == to.0
}

/// The disks smaller than `disk`, as a tower.
fn followers(disk: Disk, from: Peg, to: Peg) -> Task {
    Task::Carry(Subtower { smaller: 0, disks: disk.0 - 1, from, to, spares: 0 })
}

/// Where the smaller disks stand when a disk sets out, and when it arrives.
fn waiting_pegs(Move { from, to, .. }: Move) -> (Peg, Peg) {
    if is_one_step(from, to) { (from.third(to), from.third(to)) } else { (to, from) }
}

fn push_crossing(journey: Move, tasks: &mut Vec<Task>) {
    let Move { disk, from, to } = journey;
    if is_one_step(from, to) {
        return tasks.push(Task::Move(journey));
    }
    let between = from.third(to);
    tasks.extend([
        Task::Move(Move::new(disk, from, between)),
        followers(disk, to, from),
        Task::Move(Move::new(disk, between, to)),
    ]);
}

/// The solution and its length. The start must differ from the goal.
pub(super) fn plan(puzzle: &Puzzle) -> (TaskStack<Cyclic>, UBig) {
    let smaller = puzzle.disks_in_play() - 1;
    let (start, goal) = (puzzle.start().homes(), puzzle.goal().homes());
    let largest = Move::new(Disk::at(smaller), start[smaller], goal[smaller]);
    let (mut target, mut origin) = waiting_pegs(largest);

    let mut gathering = Vec::new();
    for (index, &home) in start[..smaller].iter().enumerate().rev() {
        if home != target {
            let journey = Move::new(Disk::at(index), home, target);
            gathering.push(journey);
            target = waiting_pegs(journey).0;
        }
    }
    let mut tasks = Vec::new();
    for journey in gathering.into_iter().rev() {
        push_crossing(journey, &mut tasks);
        tasks.push(followers(journey.disk, waiting_pegs(journey).1, journey.to));
    }
    push_crossing(largest, &mut tasks);
    for (index, &home) in goal[..smaller].iter().enumerate().rev() {
        if home != origin {
            let journey = Move::new(Disk::at(index), origin, home);
            tasks.push(followers(journey.disk, origin, waiting_pegs(journey).0));
            push_crossing(journey, &mut tasks);
            origin = waiting_pegs(journey).1;
        }
    }
    // Moves and towers alternate, with one move more than there are towers.
    let length = moves_of_trips(&tasks) + 1u8;
    (TaskStack::new(Cyclic(TripLengths::at(0)), tasks), length)
}

#[derive(Debug, Clone)]
pub(super) struct Cyclic(TripLengths);

impl Recursion for Cyclic {
    fn split(subtower: Subtower, parts: &mut Vec<Task>) {
        let journey = Move::new(subtower.largest(), subtower.from, subtower.to);
        let (before, after) = waiting_pegs(journey);
        parts.push(followers(journey.disk, subtower.from, before));
        push_crossing(journey, parts);
        parts.push(followers(journey.disk, after, subtower.to));
    }

    fn length_within(&mut self, subtower: Subtower, most: &UBig) -> Option<UBig> {
        self.0.length_within(subtower, most)
    }
}
