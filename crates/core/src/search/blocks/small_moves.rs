//! The moves of a block's own disks, which shift a bit within the block.

use super::lanes::Lanes;
use super::layout::{Layout, MAX_WORD_DISKS};
use super::page::{Block, unrolled};
use crate::search::space::Space;

#[derive(Debug)]
pub(super) struct SmallMoves<const P: usize> {
    /// For going up the pegs, and down: a bit for each *way*, or number of pegs, that the rules let a
    /// disk go in one move. The other ways need not be tried.
    pub ways: [u32; 2],
    /// For each disk that picks the bit, and each way: the bits whose disk can go that far
    /// up, and down.
    shifts: [[[Block<P>; 2]; P]; MAX_WORD_DISKS],
    /// For each disk and each way: the bits whose disk can go so far on, round from the last peg
    /// to the first.
    pub turns: [[Block<P>; P]; MAX_WORD_DISKS + 1],
    /// On four pegs, for each set of pegs that disk 1 is on: those that it can go to.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only AVX2 reads it"))]
    pub smallest: [u8; 16],
}

impl<const P: usize> SmallMoves<P> {
    pub(super) fn new(space: &Space) -> Self {
        let mut ways = [0; 2];
        let mut shifts = [[[Block::EMPTY; 2]; P]; MAX_WORD_DISKS];
        let mut turns = [[Block::EMPTY; P]; MAX_WORD_DISKS + 1];
        for bit in Layout::<P>::bits() {
            let code = Layout::<P>::code_of_bit(bit);
            space.neighbours(code, |next| {
                let step = space.move_between(code, next);
                let (disk, from, to) = (step.disk.index(), step.from.index(), step.to.index());
                ways[usize::from(to < from)] |= 1 << from.abs_diff(to);
                turns[disk][(to + P - from) % P].insert(bit);
                if disk < Layout::<P>::WORD_DISKS {
                    shifts[disk][from.abs_diff(to)][usize::from(to < from)].insert(bit);
                }
            });
        }
        let smallest = std::array::from_fn(|pegs| {
            let sources = (0..4).filter(|peg| pegs >> peg & 1 == 1 && space.disks > 0);
            sources.fold(0, |targets, peg| targets | space.links[peg] as u8)
        });
        Self { ways, shifts, turns, smallest }
    }

    /// The block, with every position that is one such move away.
    #[inline(always)]
    pub(super) fn by_shifts(&self, block: Block<P>) -> Block<P> {
        let mut grown = block;
        unrolled(
            P - 1,
            #[inline(always)]
            |less| {
                let way = less + 1;
                unrolled(
                    2 * Layout::<P>::WORD_DISKS,
                    #[inline(always)]
                    |index| {
                        let (down, disk) =
                            (index / Layout::<P>::WORD_DISKS, index % Layout::<P>::WORD_DISKS);
                        if self.ways[down] >> way & 1 == 1 {
                            let Block(moving) = block.and(self.shifts[disk][way][down]);
                            let bits = way * Layout::<P>::WEIGHTS[disk];
                            grown = grown.or(Block::from_fn(
                                #[inline(always)]
                                |word| {
                                    if down == 1 {
                                        moving[word] >> bits
                                    } else {
                                        moving[word] << bits
                                    }
                                },
                            ));
                        }
                    },
                );
                let Block(moving) = block.and(self.turns[Layout::<P>::WORD_DISKS][way]);
                grown = grown.or(Block::from_fn(
                    #[inline(always)]
                    |word| moving[(word + P - way) % P],
                ));
            },
        );
        grown
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn the_move_that_the_manual_works_through() {
        let moves = |disks| SmallMoves::<4>::new(&Space::new(Rules::Classic, 4, disks).unwrap());
        let disk_2_two_pegs_up = moves(4).shifts[1][2][0];
        assert_eq!(disk_2_two_pegs_up, Block([0x005a_005a_005a_005a; 4]));

        let within_one_move = Block([0b1111, 0, 0, 0]);
        let layer_2 = moves(2).by_shifts(within_one_move).without(within_one_move);
        // BC, BD, CB, CD, DB and DC.
        assert_eq!(layer_2.bits().collect::<Vec<_>>(), [6, 7, 9, 11, 13, 14]);
    }
}
