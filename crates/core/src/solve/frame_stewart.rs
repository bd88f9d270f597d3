//! A whole tower on four or more pegs.
//!
//! Park the top part on a spare peg, carry the rest with one peg fewer, and put the top part back
//! on it. With the best split, each further disk adds a power of two to the length: on p pegs,
//! C(t+p-2, p-2) disks add at most 2^t each. Bousch proved in 2014 that nothing is shorter on
//! four pegs. On more, a count shows it for short towers, search for those in `data/proven.txt`, and
//! it is presumed for taller ones.

use dashu_int::UBig;

use super::tasks::{Recursion, Subtower, Task, TaskStack};
use crate::puzzle::count::power_of_two;
use crate::puzzle::{Move, Peg};

#[derive(Debug, Clone, Copy)]
pub(super) struct FrameStewart;

/// Before the largest disk first moves, the others go to P - 2 pegs. At most P - 2 of them move only
/// once, and the same holds backwards after its last move. That makes 4N - 2P + 1 moves at the least,
/// which is the length here for up to P(P - 1)/2 disks.
pub(super) fn is_proven(pegs: usize, disks: usize) -> bool {
    let tallest = include_str!("../../data/proven.txt").lines().find_map(|row| {
        let (row_pegs, tallest) = row.split_once(" | ")?;
        (row_pegs.parse() == Ok(pegs)).then_some(tallest.parse().ok()?)
    });
    pegs <= 4 || disks <= pegs * (pegs - 1) / 2 || tallest >= Some(disks)
}

/// The solution for the smallest `disks` disks, and its length.
pub(super) fn plan(
    pegs: usize,
    disks: usize,
    from: Peg,
    to: Peg,
) -> (TaskStack<FrameStewart>, UBig) {
    let spares = ((1 << pegs) - 1) & !(1 << from.0 | 1 << to.0);
    let subtower =
        Subtower { smaller: 0, disks: disks as u32, from, to, spares, is_straight: true };
    (TaskStack::new(FrameStewart, vec![Task::Carry(subtower)]), length(subtower))
}

/// For t = 0, 1, 2 …: how many disks add at most 2^t moves each.
fn capacities(subtower: Subtower) -> impl Iterator<Item = u64> {
    let spares = u64::from(subtower.spares.count_ones());
    (1..)
        .scan(1, move |capacity, t| Some(std::mem::replace(capacity, *capacity * (t + spares) / t)))
}

fn length(subtower: Subtower) -> UBig {
    if subtower.spares.is_power_of_two() {
        return power_of_two(subtower.disks as usize) - 1u8;
    }
    let (disks, mut counted, mut length) = (u64::from(subtower.disks), 0, UBig::ZERO);
    for (t, capacity) in capacities(subtower).enumerate() {
        length += UBig::from(capacity.min(disks) - counted) << t;
        counted = capacity;
        if counted >= disks {
            break;
        }
    }
    length
}

/// How many disks to park. The best splits are those in which neither part has a disk that adds
/// more than the whole subtower's last, nor lacks one that adds less.
fn parked(subtower: Subtower) -> u32 {
    let (disks, mut two_before, mut before) = (u64::from(subtower.disks), 0, 0);
    for capacity in capacities(subtower) {
        if capacity >= disks {
            return two_before.max(disks.saturating_sub(capacity - before)) as u32;
        }
        (two_before, before) = (before, capacity);
    }
    unreachable!("capacities grow without bound")
}

impl Recursion for FrameStewart {
    fn split(&self, subtower: Subtower, parts: &mut Vec<Task>) {
        let Subtower { smaller, disks, from, to, spares, .. } = subtower;
        if disks == 1 {
            return parts.push(Task::Move(Move::new(subtower.largest(), from, to)));
        }
        let (top, parking, others) =
            (parked(subtower), Peg(spares.trailing_zeros() as u8), spares & (spares - 1));
        let parts_in_turn = [
            Subtower { disks: top, to: parking, spares: others | 1 << to.0, ..subtower },
            Subtower { smaller: smaller + top, disks: disks - top, spares: others, ..subtower },
            Subtower { disks: top, from: parking, spares: others | 1 << from.0, ..subtower },
        ];
        parts.extend(parts_in_turn.map(Task::Carry));
    }

    fn length_within(&mut self, subtower: Subtower, most: &UBig) -> Option<UBig> {
        Some(length(subtower)).filter(|length| length <= most)
    }
}
