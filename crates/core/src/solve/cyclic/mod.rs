//! Three pegs in a circle, either way round, between any two positions.
//!
//! The largest misplaced disk is one or two steps from its goal, and going round again could only
//! add moves. Each of its steps needs the smaller disks on the third peg, so everything is forced:
//! they gather, they travel as a tower between its steps, and they scatter to their goal.
//! Gathering and scattering are the same argument again, one disk further down.

mod jump;
mod lengths;

use dashu_int::UBig;

use super::journeys;
use super::tasks::{Recursion, Subtower, Task, TaskStack};
use crate::puzzle::{Puzzle, Rules};
pub(super) use jump::resume;
use lengths::{TripLengths, moves_of_trips};

/// The solution and its length. The start must differ from the goal.
pub(super) fn plan(puzzle: &Puzzle) -> (TaskStack<Cyclic>, UBig) {
    let rules = puzzle.rules();
    let tasks = journeys::tasks(puzzle, |_, journey| !rules.connects(3, journey.from, journey.to));
    // Moves and towers alternate, with one move more than there are towers.
    let length = moves_of_trips(&tasks) + 1u8;
    (TaskStack::new(Cyclic(TripLengths::at(0), rules), tasks), length)
}

#[derive(Debug, Clone)]
pub(super) struct Cyclic(TripLengths, Rules);

impl Recursion for Cyclic {
    fn split(&self, subtower: Subtower, parts: &mut Vec<Task>) {
        journeys::split(self.1, subtower, parts);
    }

    fn length_within(&mut self, subtower: Subtower, most: &UBig) -> Option<UBig> {
        self.0.length_within(subtower, most)
    }
}
