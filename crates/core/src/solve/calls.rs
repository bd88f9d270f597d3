//! The recursion's call stack at any move of a solution.

use std::borrow::Borrow;

use super::frame_stewart::FrameStewart;
use super::gather::Leg;
use super::solution::{Plan, Solution};
use super::tasks::{Subtower, Task, TaskStack};
use crate::notation::PegNames;
use crate::puzzle::{Count, Disk, Peg};

/// One call of the recursion: carry the disks from `smallest` to `largest` to another peg.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub struct Call {
    pub(crate) smallest: Disk,
    pub(crate) largest: Disk,
    pub(crate) from: Peg,
    pub(crate) to: Peg,
    pub(crate) spare: Option<Peg>,
}

impl Call {
    /// The top disk of the pile.
    pub fn smallest(&self) -> Disk {
        self.smallest
    }

    /// Its bottom disk.
    pub fn largest(&self) -> Disk {
        self.largest
    }

    /// Where the pile stood when the call began.
    pub fn from(&self) -> Peg {
        self.from
    }

    /// Where it will stand when the call returns.
    pub fn to(&self) -> Peg {
        self.to
    }

    /// The third peg, where there are only three.
    pub fn spare(&self) -> Option<Peg> {
        self.spare
    }

    /// The call in a few characters.
    pub fn to_text(self, names: impl Borrow<PegNames>) -> String {
        let names = names.borrow();
        let disks = if self.smallest == Disk(1) {
            self.largest.to_string()
        } else {
            format!("{}..{}", self.smallest, self.largest)
        };
        let spare =
            self.spare.map(|peg| format!(", spare {}", names.label(peg))).unwrap_or_default();
        format!("hanoi({disks}, {} → {}{spare})", names.label(self.from), names.label(self.to))
    }
}

impl Solution {
    /// The calls that are open at move number `step`, outermost first. There are none at step 0,
    /// past the end, or where the solution was not built from towers, as after a search. Its time
    /// grows with the square of the disks, so it suits puzzles that fit on a screen.
    pub fn calls_at(&self, step: &Count) -> Vec<Call> {
        let Some(Count(before)) = step.checked_sub(&1.into()).filter(|_| step <= self.length())
        else {
            return Vec::new();
        };
        // With one spare peg, Frame-Stewart is the textbook's recursion.
        let carry = |disks, from: Peg, to| {
            Task::Carry(Subtower {
                smaller: 0,
                disks,
                from,
                to,
                spares: 1 << from.third(to).0,
                is_straight: true,
            })
        };
        let subtowers = match (self.plan(), self.puzzle().towers()) {
            (Plan::Classic(_), Some((from, to))) => {
                TaskStack::new(FrameStewart, vec![carry(self.puzzle().disks() as u32, from, to)])
                    .open_subtowers(before)
            }
            (Plan::Classic(route), None) => {
                let task = |leg| match leg {
                    Leg::Move(step) => Task::Move(step),
                    Leg::Tower(tower) => carry(tower.disks, tower.from, tower.to),
                };
                TaskStack::new(FrameStewart, route.legs().into_iter().map(task).collect())
                    .open_subtowers(before)
            }
            (Plan::Cyclic((stack, _)), _) => stack.clone().open_subtowers(before),
            (Plan::AnyRules((stack, _)), _) => stack.clone().open_subtowers(before),
            (Plan::Star((stack, _)), _) => stack.clone().open_subtowers(before),
            (Plan::FrameStewart((stack, _)), _) => stack.clone().open_subtowers(before),
            (Plan::Row(_) | Plan::Listed(_), _) => Vec::new(),
        };
        // The textbook moves a subtower's largest disk itself, with no call.
        let is_call = |subtower: &Subtower| subtower.smaller == 0 || subtower.spares != 0;
        let mut calls: Vec<Call> = subtowers
            .into_iter()
            .filter(is_call)
            .map(|subtower| Call {
                smallest: Disk(subtower.smaller + 1),
                largest: subtower.largest(),
                from: subtower.from,
                to: subtower.to,
                spare: (self.puzzle().pegs() == 3).then(|| subtower.from.third(subtower.to)),
            })
            .collect();
        // With pegs to spare, Frame-Stewart parks no disk, and hands the same pile on.
        calls.dedup();
        calls
    }
}
