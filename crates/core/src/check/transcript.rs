//! All the moves of a list, legal or not, in a few bytes: enough to compare it with another list.

use crate::notation::TriedMove;
use crate::puzzle::{Disk, Move};

/// Most lists that differ do so within this many moves, which cuts the comparison short.
pub(super) const OPENING_MOVES: usize = 7;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Transcript {
    pub moves: u64,
    /// `None` if the list names no disk.
    pub largest_disk: Option<Disk>,
    /// A hash of the moves in order.
    fingerprint: u64,
    opening: [u64; OPENING_MOVES],
    /// The fingerprint after 1, 2, 4, 8 … moves, which stops a comparison soon after a later difference.
    milestones: [u8; 32],
}

/// Takes the moves of another list, for as long as it may turn out to be the same.
pub(super) struct Comparison<'a> {
    wanted: &'a Transcript,
    so_far: Transcript,
    /// How many moves of the opening may still differ.
    leeway: u32,
}

impl Transcript {
    #[inline(always)]
    pub(in crate::check) fn add(&mut self, TriedMove { disk, from, to }: TriedMove) {
        const ODD_MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        let number = disk.map_or(0, |disk| u64::from(disk.0) + 1);
        let packed = number << 16 | u64::from(from.0) << 8 | u64::from(to.0);
        self.fingerprint = (self.fingerprint ^ packed).wrapping_mul(ODD_MIXER).rotate_left(29);
        self.largest_disk = self.largest_disk.max(disk);
        if let Some(place) = self.opening.get_mut(self.moves as usize) {
            *place = packed;
        }
        self.moves += 1;
        if self.moves.is_power_of_two() {
            self.milestones[self.moves.ilog2() as usize % 32] = self.fingerprint as u8;
        }
    }

    /// Whether `print` prints this list.
    pub(super) fn is_printed_by(&self, print: impl FnOnce(&mut Comparison) -> Option<()>) -> bool {
        self.compare(0, print) == (*self, true)
    }

    /// What `print` prints until the lists are known to differ, and whether that is all.
    pub(super) fn compare(
        &self,
        leeway: u32,
        print: impl FnOnce(&mut Comparison) -> Option<()>,
    ) -> (Self, bool) {
        let mut comparison = Comparison { wanted: self, so_far: Self::default(), leeway };
        let is_whole = print(&mut comparison).is_some();
        (comparison.so_far, is_whole)
    }

    pub(in crate::check) fn is_of(&self, mut moves: impl Iterator<Item = Move>) -> bool {
        self.is_printed_by(|output| moves.try_for_each(|step| output.print(step)))
    }
}

impl Comparison<'_> {
    /// `None` once the lists are known to differ.
    pub(super) fn print(&mut self, step: Move) -> Option<()> {
        let Self { wanted, so_far, leeway } = self;
        let index = so_far.moves as usize;
        so_far.add(TriedMove { disk: wanted.largest_disk.and(Some(step.disk)), ..step.into() });
        *leeway =
            leeway.checked_sub((so_far.opening.get(index) != wanted.opening.get(index)).into())?;
        let last = so_far.moves.ilog2() as usize % 32;
        let is_alike = index < OPENING_MOVES || so_far.milestones[last] == wanted.milestones[last];
        (is_alike && so_far.moves <= wanted.moves).then_some(())
    }

    pub(super) fn moves(&self) -> u64 {
        self.so_far.moves
    }
}
