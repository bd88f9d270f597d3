//! All the moves of a list, legal or not, in a few bytes: enough to compare it with another list.

use crate::notation::TriedMove;
use crate::puzzle::{Disk, Move};

/// Most lists that differ do so within this many moves, which cuts the comparison short.
const OPENING_MOVES: u64 = 7;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::check) struct Transcript {
    pub moves: u64,
    /// `None` if the list names no disk.
    pub largest_disk: Option<Disk>,
    /// A hash of the moves in order.
    fingerprint: u64,
    opening_fingerprint: u64,
}

/// Takes the moves of another list, for as long as it may turn out to be the same.
pub(super) struct Comparison<'a> {
    wanted: &'a Transcript,
    so_far: Transcript,
}

impl Transcript {
    #[inline(always)]
    pub(in crate::check) fn add(&mut self, TriedMove { disk, from, to }: TriedMove) {
        const ODD_MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        let number = disk.map_or(0, |disk| u64::from(disk.0) + 1);
        let packed = number << 16 | u64::from(from.0) << 8 | u64::from(to.0);
        self.fingerprint = (self.fingerprint ^ packed).wrapping_mul(ODD_MIXER).rotate_left(29);
        self.largest_disk = self.largest_disk.max(disk);
        self.moves += 1;
        if self.moves == OPENING_MOVES {
            self.opening_fingerprint = self.fingerprint;
        }
    }

    /// Whether `print` prints this list.
    pub(super) fn is_printed_by(&self, print: impl FnOnce(&mut Comparison) -> Option<()>) -> bool {
        let mut comparison = Comparison { wanted: self, so_far: Self::default() };
        print(&mut comparison).is_some() && comparison.so_far == *self
    }

    pub(in crate::check) fn is_of(&self, mut moves: impl Iterator<Item = Move>) -> bool {
        self.is_printed_by(|output| moves.try_for_each(|step| output.print(step)))
    }
}

impl Comparison<'_> {
    /// `None` once the lists are known to differ.
    pub(super) fn print(&mut self, step: Move) -> Option<()> {
        let Self { wanted, so_far } = self;
        so_far.add(TriedMove { disk: wanted.largest_disk.and(Some(step.disk)), ..step.into() });
        let has_other_opening = so_far.moves == OPENING_MOVES
            && so_far.opening_fingerprint != wanted.opening_fingerprint;
        (so_far.moves <= wanted.moves && !has_other_opening).then_some(())
    }

    pub(super) fn moves(&self) -> u64 {
        self.so_far.moves
    }
}
