//! What the numbers and names in a written move stand for.

use super::replay::Replay;
use crate::notation::moves::{DiskRef, PegRef, Said};
use crate::notation::{Attempt, PegNames};
use crate::puzzle::{Disk, Peg, Position};

/// No puzzle has this many pegs.
const NO_SUCH_PEG: Peg = Peg(99);

/// What a written move means in one replay.
#[inline(always)]
pub(super) fn attempt(said: &Said, replay: &Replay, leading_steps: bool) -> Attempt {
    let (first, position) = (u32::from(replay.names == PegNames::FromOne), &replay.position);
    let disk = match said.disk {
        DiskRef::Leading(_) if leading_steps => None,
        DiskRef::Unsaid => None,
        DiskRef::Number(number) | DiskRef::Leading(number) => Some(Disk(number)),
        DiskRef::Middle => (position.disks() == 3).then_some(Disk(2)),
        DiskRef::Largest => Some(Disk(position.disks() as u32)),
    };
    let home = || disk.and_then(|disk| position.peg_of(disk)).unwrap_or(Peg::A);
    Attempt {
        disk,
        from: said.from.map_or_else(home, |from| resolve(from, first, position)),
        to: resolve(said.to, first, position),
    }
}

#[inline]
fn resolve(peg: PegRef, first: u32, position: &Position) -> Peg {
    match peg {
        PegRef::Index(index) => Peg(index),
        PegRef::Middle if position.pegs() % 2 == 1 => Peg(position.pegs() as u8 / 2),
        PegRef::Middle => NO_SUCH_PEG,
        PegRef::Rightmost => Peg(position.pegs() as u8 - 1),
        PegRef::Number(number) => Peg(number.wrapping_sub(first).min(NO_SUCH_PEG.0.into()) as u8),
    }
}

/// Whether the numbers that lead the moves go 1, 2, 3 …, a rare slip allowed. Disks never do for long.
pub(super) fn leading_numbers_count(moves: impl Iterator<Item = Said>, disks: usize) -> bool {
    let leading = |(index, said): (i64, Said)| match said.disk {
        DiskRef::Leading(number) => Some((i64::from(number), index)),
        _ => None,
    };
    let numbers: Vec<(i64, i64)> = (0..).zip(moves).filter_map(leading).collect();
    let slips =
        numbers.windows(2).filter(|pair| pair[1].0 - pair[0].0 != pair[1].1 - pair[0].1).count();
    let fit_disks = numbers.iter().all(|(number, _)| (1..=disks as i64).contains(number));
    match numbers[..] {
        [] => false,
        [(only, _)] => only == 0,
        [(first, index), ..] => slips <= numbers.len() / 6 && (first - index <= 1 || !fit_disks),
    }
}
