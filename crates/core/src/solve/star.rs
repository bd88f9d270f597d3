//! A tower from leaf to leaf of a four-peg star, where every move leaves or enters the centre.
//!
//! Park the top part on the third leaf, carry the m other disks along the row of three pegs that
//! is left, in 3^m - 1 moves, and put the top part back. With the best m, the disks add 2, 4, 6, 8,
//! 12 … moves: twice the numbers that have no prime factor but 2 and 3. Those whose number is a power
//! of 3 belong to the bottom part. Stockmeyer (1994) found this, and Bousch (2017) proved it optimal.

use std::sync::Arc;

use dashu_int::{UBig, ops::BitTest};

use super::tasks::{Recursion, Subtower, Task, TaskStack};
use crate::puzzle::{Move, Peg};

const CENTRE: Peg = Peg::A;

/// For m = 0, 1, 2 …: the most disks whose bottom part has m, and its moves.
#[derive(Debug, Clone)]
pub(super) struct Star(Arc<[(u32, UBig)]>);

/// The solution for the smallest `disks` disks, and its length.
pub(super) fn plan(disks: usize, from: Peg, to: Peg) -> (TaskStack<Star>, UBig) {
    let (mut bottoms, mut most, mut power) = (vec![(0, UBig::ZERO)], 0, UBig::ONE);
    while most < disks {
        power *= 3u8;
        // So many numbers of that kind lie from the last power of 3 up to this one.
        most += power.bit_len();
        bottoms.push((most as u32, &power - 1u8));
    }
    let (star, spares) = (Star(bottoms.into()), 0b1110 & !(1 << from.0 | 1 << to.0));
    let length = star.length(disks as u32);
    let tower = Subtower { smaller: 0, disks: disks as u32, from, to, spares, is_straight: false };
    (TaskStack::new(star, vec![Task::Carry(tower)]), length)
}

impl Star {
    fn bottom_disks(&self, disks: u32) -> u32 {
        self.0.partition_point(|&(most, _)| most < disks) as u32
    }

    fn length(&self, mut disks: u32) -> UBig {
        let (mut length, mut times_parked) = (UBig::ZERO, 0);
        while disks > 0 {
            let bottom = self.bottom_disks(disks);
            length += &self.0[bottom as usize].1 << times_parked;
            (disks, times_parked) = (disks - bottom, times_parked + 1);
        }
        length
    }
}

impl Recursion for Star {
    fn split(&self, tower: Subtower, parts: &mut Vec<Task>) {
        let Subtower { disks, from, to, spares, .. } = tower;
        if spares == 0 {
            let others = |from, to| Task::Carry(Subtower { disks: disks - 1, from, to, ..tower });
            let step = |from, to| Task::Move(Move::new(tower.largest(), from, to));
            return parts.extend([
                others(from, to),
                step(from, CENTRE),
                others(to, from),
                step(CENTRE, to),
                others(from, to),
            ]);
        }
        let (top, parking) = (disks - self.bottom_disks(disks), Peg(spares.trailing_zeros() as u8));
        let parts_in_turn = [
            Subtower { disks: top, to: parking, spares: 1 << to.0, ..tower },
            Subtower { smaller: top, disks: disks - top, spares: 0, ..tower },
            Subtower { disks: top, from: parking, spares: 1 << from.0, ..tower },
        ];
        parts.extend(parts_in_turn.map(Task::Carry));
    }

    fn length_within(&mut self, tower: Subtower, most: &UBig) -> Option<UBig> {
        let is_in_row = tower.spares == 0;
        let length = if is_in_row {
            self.0[tower.disks as usize].1.clone()
        } else {
            self.length(tower.disks)
        };
        Some(length).filter(|length| length <= most)
    }
}
