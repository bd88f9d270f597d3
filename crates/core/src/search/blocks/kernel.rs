//! All the moves from a page of positions at once.
//!
//! A move of one of the four smallest disks shifts a bit within its block, so a few masks and
//! shifts make all of those. A larger disk can go between two pegs only while the small ones are
//! all on the other two, and it leaves them as they are: one masked OR into another block.
//!
//! docs/algorithms.md draws the bits and works through a move. `search/plain.rs` makes the same
//! layers one position at a time, and the tests compare the two.

use super::page::{
    BITS_A_DISK, BLOCK_DISKS, BLOCKS_A_PAGE, Bits, Block, DensePage, Entry, PAGE_DISKS, Page,
};
use crate::search::space::{Code, Space};

const PEGS: usize = 4;
/// Between two pegs there is at most one move: the smaller of their top disks changes over.
const PEG_PAIRS: [(usize, usize); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
/// A power of two, so that an index taken modulo it needs no bounds check.
const PAIR_SLOTS: usize = PEG_PAIRS.len().next_power_of_two();
/// A slot beyond the pairs. Its mask is empty, so a move that does not exist needs no branch.
const NO_MOVE: u8 = PAIR_SLOTS as u8 - 1;
/// Disks 1 to 3 pick a bit of a word. Disk 4 picks the word.
const WORD_DISKS: usize = BLOCK_DISKS - 1;
const WORD_BITS: usize = u64::BITS as usize;

type ShiftMasks = [[[Block; 2]; PEGS - 1]; WORD_DISKS];

#[derive(Debug)]
pub(super) struct Kernel {
    /// The disks of the key.
    key_space: Space,
    /// For disks 1 to 3 and 1 to 3 pegs' way: the bits whose disk can go that far up, and down.
    shifts: ShiftMasks,
    /// For disk 4, whose peg is the word: the bits that go 1, 2 or 3 words on, wrapping round.
    rotations: [Block; PEGS - 1],
    /// For each pair of pegs, the arrangements of four disks that leave both free.
    frees_pair: [Block; PAIR_SLOTS],
    /// For each place in a page: the moves of disks 5 to 8, as a pair of pegs and a new place.
    neighbours: [[(u8, u8); PEG_PAIRS.len()]; BLOCKS_A_PAGE],
    /// For each place: a bit for each pair of pegs that disks 5 to 8 leave free.
    free_pairs: [u8; BLOCKS_A_PAGE],
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

/// What one page of the next layer is made from.
pub(super) struct Job<'a> {
    pub key: Code,
    pub current: Option<&'a Page>,
    pub previous: Option<Page>,
    /// Everything seen on this page so far, if moves are one-way.
    pub seen: Option<Box<DensePage>>,
    pub edges_in: &'a [PageEdge<'a>],
}

/// A move of a disk of the key, from one page into another.
#[derive(Clone, Copy)]
pub(super) struct PageEdge<'a> {
    pub key: Code,
    pub source: &'a Page,
    pub pair: u8,
}

/// A thread's work space. The dense page is empty between jobs.
#[repr(align(32))]
pub(super) struct Scratch {
    dense: DensePage,
    entries: [Entry; BLOCKS_A_PAGE],
}

impl Scratch {
    pub(super) fn new() -> Self {
        Self {
            dense: [Block::default(); BLOCKS_A_PAGE],
            entries: [Entry::default(); BLOCKS_A_PAGE],
        }
    }
}

impl Kernel {
    pub(super) fn new(space: Space) -> Self {
        let (mut shifts, mut rotations) = <(ShiftMasks, [Block; PEGS - 1])>::default();
        let small = space.with_disks(space.disks.min(BLOCK_DISKS));
        for code in 0..1 << (BITS_A_DISK * small.disks) {
            small.neighbours(code, |next| {
                let step = small.move_between(code, next);
                let (from, to) = (step.from.index(), step.to.index());
                let mask = match step.disk.index() {
                    WORD_DISKS => &mut rotations[(to + PEGS - from) % PEGS - 1],
                    disk => &mut shifts[disk][from.abs_diff(to) - 1][usize::from(to < from)],
                };
                mask.insert(code as u8);
            });
        }
        let free_pairs: [u8; BLOCKS_A_PAGE] = std::array::from_fn(|code| {
            (0..PEG_PAIRS.len())
                .filter(|&pair| top_of_pair(code as Code, BLOCK_DISKS, pair).is_none())
                .map(|pair| 1 << pair)
                .sum()
        });
        let frees_pair = std::array::from_fn(|pair| {
            Block::of(|code| free_pairs[code as usize] >> pair & 1 == 1)
        });
        let middle = space.with_disks(space.disks.saturating_sub(BLOCK_DISKS).min(BLOCK_DISKS));
        let neighbours = std::array::from_fn(|place| {
            std::array::from_fn(|pair| {
                move_within_pair(&middle, place as Code, pair)
                    .map_or((NO_MOVE, place as u8), |next| (pair as u8, next as u8))
            })
        });
        Self {
            key_space: space.with_disks(space.disks.saturating_sub(PAGE_DISKS)),
            shifts,
            rotations,
            frees_pair,
            neighbours,
            free_pairs,
            #[cfg(target_arch = "x86_64")]
            has_avx2: is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("popcnt"),
        }
    }

    /// The same kernel without vector instructions.
    #[cfg(all(test, target_arch = "x86_64"))]
    pub(super) fn portable(self) -> Self {
        Self { has_avx2: false, ..self }
    }

    /// The moves out of `page` into other pages.
    pub(super) fn edges_out<'a>(&self, page: &'a Page) -> impl Iterator<Item = PageEdge<'a>> {
        Bits(page.exits.into()).filter_map(move |pair| {
            Some(PageEdge {
                key: move_within_pair(&self.key_space, page.key, pair.into())?,
                source: page,
                pair,
            })
        })
    }

    #[inline(always)]
    pub(super) fn page(&self, key: Code, entries: &[Entry]) -> Page {
        let mut exits = 0;
        for &Entry { block, place } in entries {
            for pair in Bits((self.free_pairs[usize::from(place)] & !exits).into()) {
                exits |= u8::from(!(block & self.out_of_the_way(pair)).is_empty()) << pair;
            }
        }
        Page { key, entries: entries.into(), exits }
    }

    /// The job's page of the next layer and its number of positions, unless it is empty.
    pub(super) fn expand(&self, job: &mut Job, scratch: &mut Scratch) -> Option<(Page, u32)> {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[target_feature(enable = "avx2,bmi1,popcnt")]
            fn vectorised(
                kernel: &Kernel,
                job: &mut Job,
                scratch: &mut Scratch,
            ) -> Option<(Page, u32)> {
                kernel.expand_portably(job, scratch)
            }
            // SAFETY: `has_avx2` is true only if this processor reported all three features, and
            // the function is safe code otherwise. docs/performance.md has the gain.
            #[allow(unsafe_code)]
            return unsafe { vectorised(self, job, scratch) };
        }
        self.expand_portably(job, scratch)
    }

    #[inline(always)]
    fn expand_portably(
        &self,
        job: &mut Job,
        Scratch { dense, entries }: &mut Scratch,
    ) -> Option<(Page, u32)> {
        let mut touched = [0u8; BLOCKS_A_PAGE];
        let mut add = |place: u8, block: Block| {
            let place = usize::from(place);
            dense[place] = dense[place] | block;
            touched[place] |= u8::from(!block.is_empty());
        };
        let current = job.current.map_or(&[][..], |page| &page.entries);

        for &Entry { block, place } in current {
            // Phase 1: disks 1 to 4 move within the block.
            add(place, self.small_moves(block));
            // Phase 2: disks 5 to 8 move to other blocks of this page.
            for (pair, target) in self.neighbours[usize::from(place)] {
                add(target, block & self.out_of_the_way(pair));
            }
        }

        // Phase 3: larger disks move in from other pages.
        for &PageEdge { source, pair, .. } in job.edges_in {
            for &Entry { block, place } in &source.entries {
                if self.free_pairs[usize::from(place)] >> pair & 1 == 1 {
                    add(place, block & self.out_of_the_way(pair));
                }
            }
        }

        // Phase 4: duplicate detection. What is in the last two layers is not new.
        for known in [current, job.previous.as_ref().map_or(&[], |page| &page.entries)] {
            for &Entry { block, place } in known {
                dense[usize::from(place)] = dense[usize::from(place)] & !block;
            }
        }

        // Phase 5: pack the blocks that are not empty, which also clears the scratch page.
        let (mut kept, mut width) = (0, 0);
        for (first, flags) in
            (0..=u8::MAX).step_by(WORD_BITS).zip(touched.as_chunks::<WORD_BITS>().0)
        {
            for place in Bits(gather_flags(flags)).map(|bit| first + bit) {
                let mut block = std::mem::take(&mut dense[usize::from(place)]);
                if let Some(seen) = &mut job.seen {
                    block = block & !seen[usize::from(place)];
                    seen[usize::from(place)] = seen[usize::from(place)] | block;
                }
                // An empty block is overwritten by the next, which spares a branch.
                entries[kept % BLOCKS_A_PAGE] = Entry { block, place };
                kept += usize::from(!block.is_empty());
                width += block.len();
            }
        }
        if kept == 0 { None } else { Some((self.page(job.key, &entries[..kept]), width)) }
    }

    /// The bits at which disks 1 to 4 are on neither peg of the pair.
    #[inline(always)]
    fn out_of_the_way(&self, pair: u8) -> Block {
        self.frees_pair[usize::from(pair) % PAIR_SLOTS]
    }

    /// Every position that is one move of disks 1 to 4 from a position in `block`.
    #[inline(always)]
    fn small_moves(&self, block: Block) -> Block {
        let mut moved = Block::default();
        for (disk, by_way) in self.shifts.iter().enumerate() {
            for (way, &[up, down]) in by_way.iter().enumerate() {
                let bits = (way + 1) << (BITS_A_DISK * disk);
                moved = moved
                    | (block & up).map(|word| word << bits)
                    | (block & down).map(|word| word >> bits);
            }
        }
        let (one, two, three) = (
            (block & self.rotations[0]).0,
            (block & self.rotations[1]).0,
            (block & self.rotations[2]).0,
        );
        moved
            | Block([one[3], one[0], one[1], one[2]])
            | Block([two[2], two[3], two[0], two[1]])
            | Block([three[1], three[2], three[3], three[0]])
    }
}

/// Packs 64 bytes that are each 0 or 1 into a word.
#[inline(always)]
fn gather_flags(flags: &[u8; WORD_BITS]) -> u64 {
    /// Multiplying by this lines up the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    const TOP_BYTE: u32 = u64::BITS - u8::BITS;
    let mut packed = 0;
    for (index, &eight) in flags.as_chunks::<8>().0.iter().enumerate() {
        packed |= (u64::from_le_bytes(eight).wrapping_mul(GATHER) >> TOP_BYTE) << (8 * index);
    }
    packed
}

/// The smallest of `disks` disks that is on either peg of the pair.
#[inline]
fn top_of_pair(code: Code, disks: usize, pair: usize) -> Option<usize> {
    const LOW_BITS: Code = 0x5555_5555_5555_5555;
    let on = |peg: usize| {
        let same = !(code ^ (LOW_BITS * peg as Code));
        same & same >> 1 & LOW_BITS
    };
    let (left, right) = PEG_PAIRS[pair];
    Some((on(left) | on(right)).trailing_zeros() as usize / BITS_A_DISK)
        .filter(|&disk| disk < disks)
}

/// The position after the one move that there can be between a pair of pegs.
#[inline]
fn move_within_pair(space: &Space, code: Code, pair: usize) -> Option<Code> {
    let disk = top_of_pair(code, space.disks, pair)?;
    let (from, flip) = (space.home(code, disk).index(), PEG_PAIRS[pair].0 ^ PEG_PAIRS[pair].1);
    (space.links[from] >> (from ^ flip) & 1 == 1)
        .then_some(code ^ (flip as Code) << (BITS_A_DISK * disk))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn the_move_that_the_manual_works_through() {
        let kernel = |disks| Kernel::new(Space::new(Rules::Classic, 4, disks).unwrap());
        let disk_2_two_pegs_up = |disks| kernel(disks).shifts[1][1][0];
        assert_eq!(disk_2_two_pegs_up(2), Block([0b0101_1010, 0, 0, 0]));
        assert_eq!(disk_2_two_pegs_up(4), Block([0x005a_005a_005a_005a; 4]));

        let [layer_0, layer_1] = [0b0001, 0b1110].map(|word| Block([word, 0, 0, 0]));
        let layer_2 = kernel(2).small_moves(layer_1) & !layer_1 & !layer_0;
        // BC, BD, CB, CD, DB and DC.
        assert_eq!(layer_2.bits().collect::<Vec<_>>(), [6, 7, 9, 11, 13, 14]);
    }
}
