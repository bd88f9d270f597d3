//! Every way through an untouched copy of two disks, listed once.
//!
//! Five moves in six are made in such a copy. Looking them up spares the cursor its two lowest levels.

use super::Weight;
use crate::explore::Walk;
use crate::puzzle::{Move, Peg};

pub(super) const DISKS: usize = 2;

/// A path that has come in at a corner, as an index into the list.
pub(super) type Path = usize;

/// What follows on one of the head's three moves.
#[derive(Debug, Default)]
pub(super) struct Onward<W> {
    /// If the move stays in the copy.
    pub path: Path,
    /// The ways to each corner, where the path leaves the copy.
    pub ways: [W; 3],
}

/// For each path, its moves by the peg that they leave out.
#[derive(Debug)]
pub(super) struct Crossings<W> {
    moves: Vec<[Onward<W>; 3]>,
    entrances: [Path; 3],
}

impl<W: Weight> Crossings<W> {
    pub(super) fn new(walk: Walk) -> Self {
        let mut crossings = Self { moves: Vec::new(), entrances: [0; 3] };
        for corner in 0..3 {
            crossings.entrances[corner] = crossings.list(walk, &mut vec![[corner; DISKS]]);
        }
        crossings
    }

    pub(super) fn entering_at(&self, corner: Peg) -> Path {
        self.entrances[corner.index()]
    }

    pub(super) fn after(&self, path: Path, step: Move) -> &Onward<W> {
        &self.moves[path][step.from.third(step.to).index()]
    }

    /// Lists the path through these positions, and all that go on from it.
    fn list(&mut self, walk: Walk, trail: &mut Vec<[usize; DISKS]>) -> Path {
        let head = trail[trail.len() - 1];
        let moves = [0, 1, 2].map(|left_out| {
            let mut onward = Onward::<W>::default();
            let Some(disk) = head.iter().position(|&peg| peg != left_out) else {
                onward.ways[left_out] = W::one();
                return onward;
            };
            let mut next = head;
            next[disk] = 3 - head[disk] - left_out;
            let moves_twice =
                trail.iter().nth_back(1).is_some_and(|before| before[disk] != head[disk]);
            if !(trail.contains(&next) || walk == Walk::Strict && moves_twice) {
                trail.push(next);
                onward.path = self.list(walk, trail);
                trail.pop();
                for later in &self.moves[onward.path] {
                    for (ways, more) in onward.ways.iter_mut().zip(&later.ways) {
                        ways.add(more.clone(), 1);
                    }
                }
            }
            onward
        });
        self.moves.push(moves);
        self.moves.len() - 1
    }
}
