//! Gathering scattered disks into a tower on three classic pegs.
//!
//! Look at the largest disk. If it is on the target, forget it. If not, the smaller disks have to
//! gather on the third peg first; then it moves, and they follow as a tower. That costs 2^(d-1)
//! moves for disk d, so the distance, written in binary, has a 1 for each disk that is out of place.

use dashu_int::{UBig, ops::BitTest};

use super::tower::Tower;
use crate::puzzle::{Disk, Move, Peg};

/// A part of a solution.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leg {
    Move(Move),
    Tower(Tower),
}

impl Leg {
    fn reversed(self) -> Self {
        match self {
            Self::Move(step) => Self::Move(step.reversed()),
            Self::Tower(tower) => Self::Tower(Tower { from: tower.to, to: tower.from, ..tower }),
        }
    }
}

/// The shortest way between a position and a tower. There is only one.
#[derive(Debug, Clone)]
pub(crate) struct Gathering {
    /// The move of each disk that is out of place, largest first.
    key_moves: Vec<Move>,
    pub length: UBig,
}

impl Gathering {
    pub(crate) fn new(homes: &[Peg], mut target: Peg) -> Self {
        let mut key_moves = Vec::new();
        let mut bits = vec![0u8; homes.len().div_ceil(8)];
        for (index, &home) in homes.iter().enumerate().rev() {
            if home != target {
                key_moves.push(Move::new(Disk::at(index), home, target));
                bits[index / 8] |= 1 << (index % 8);
                target = home.third(target);
            }
        }
        Self { key_moves, length: UBig::from_le_bytes(&bits) }
    }

    /// From the position to the tower.
    pub(super) fn legs(&self) -> impl DoubleEndedIterator<Item = Leg> {
        self.key_moves.iter().rev().flat_map(|&step| {
            let followers =
                Tower { disks: step.disk.0 - 1, from: step.from.third(step.to), to: step.to };
            [Leg::Move(step), Leg::Tower(followers)]
        })
    }

    /// From the tower to the position.
    pub(super) fn legs_backwards(&self) -> impl Iterator<Item = Leg> {
        self.legs().rev().map(Leg::reversed)
    }
}

/// Advances `homes` towards a tower on `target` until only `remaining` moves are left.
pub(super) fn approach(homes: &mut [Peg], mut target: Peg, remaining: &UBig) {
    // Once a large disk has moved, the smaller ones set out afresh from the tower they had formed.
    let mut tower = None;
    for (index, home) in homes.iter_mut().enumerate().rev() {
        let origin = tower.unwrap_or(*home);
        if remaining.bit(index) {
            *home = origin;
            target = origin.third(target);
        } else {
            *home = target;
            if origin != target {
                tower = Some(origin.third(target));
            }
        }
    }
}
