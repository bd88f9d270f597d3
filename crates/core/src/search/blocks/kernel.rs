//! All the moves from a page of positions at once.
//!
//! A move of one of a block's own disks shifts a bit within the block, so a few masks and shifts
//! make all of those. A larger disk can go between two pegs only while the small ones are all on
//! other pegs, and it leaves them as they are: one masked OR into another block.
//!
//! docs/algorithms.md draws the bits and works through a move. `search/plain.rs` makes the same
//! layers one position at a time, and the tests compare the two.

use super::layout::{Layout, MAX_PAIRS, MAX_PLACES, MAX_WORD_DISKS, WORD_BITS};
use super::orbits::{Group, Renamer, parts};
use super::page::{Bits, Block, DensePage, Entry, Page};
use crate::search::space::{Code, Space};

/// A power of two, so that an index taken modulo it needs no bounds check.
const PAIR_SLOTS: usize = MAX_PAIRS.next_power_of_two();
/// A slot beyond the pairs. Its mask is empty, so a move that does not exist needs no branch.
const NO_MOVE: u8 = PAIR_SLOTS as u8 - 1;

#[derive(Debug)]
pub(super) struct Kernel<const P: usize> {
    /// The disks of the key.
    key_space: Space,
    /// For each disk that picks the bit, and each way in pegs: the bits whose disk can go that far
    /// up, and down.
    shifts: [[[Block<P>; 2]; P]; MAX_WORD_DISKS],
    /// For the disk that picks the word, and each way: the bits that go so far on, wrapping round.
    rotations: [Block<P>; P],
    /// For each pair of pegs, the arrangements of a block's disks that leave both free.
    frees_pair: [Block<P>; PAIR_SLOTS],
    /// For each place in a page: the moves of the disks that pick it, as a pair and a new place.
    neighbours: Box<[[(u8, u8); MAX_PAIRS]; MAX_PLACES]>,
    /// For each place: a bit for each pair of pegs that those disks leave free.
    free_pairs: [u32; MAX_PLACES],
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

/// What one page of the next layer is made from.
pub(super) struct Job<'a, const P: usize> {
    pub key: Code,
    pub current: Option<&'a Page<P>>,
    pub previous: Option<Page<P>>,
    /// Everything seen on this page so far, if moves are one-way.
    pub seen: Option<Box<DensePage<P>>>,
    pub edges_in: &'a [PageEdge<'a, P>],
}

/// A move of a disk of the key, from one page into another.
#[derive(Clone, Copy)]
pub(super) struct PageEdge<'a, const P: usize> {
    /// Of the page that is stored for that other one, to which `renamer` leads.
    pub key: Code,
    renamer: &'a Renamer<P>,
    source: &'a Page<P>,
    pair: u8,
}

/// A thread's work space. The dense page is empty between jobs.
#[repr(C, align(64))]
pub(super) struct Scratch<const P: usize> {
    dense: DensePage<P>,
    entries: [Entry<P>; MAX_PLACES],
}

impl<const P: usize> Scratch<P> {
    pub(super) fn new() -> Self {
        Self {
            dense: [Block::EMPTY; MAX_PLACES],
            entries: [Entry { block: Block::EMPTY, place: 0 }; MAX_PLACES],
        }
    }
}

impl<const P: usize> Kernel<P> {
    pub(super) fn new(space: Space) -> Self {
        let [small, middle, key_space] = parts::<P>(&space);
        let (mut shifts, mut rotations) =
            ([[[Block::EMPTY; 2]; P]; MAX_WORD_DISKS], [Block::EMPTY; P]);
        let mut frees_pair = [Block::EMPTY; PAIR_SLOTS];
        for bit in Layout::<P>::bits() {
            let code = Layout::<P>::code_of_bit(bit);
            small.neighbours(code, |next| {
                let step = small.move_between(code, next);
                let (disk, from, to) = (step.disk.index(), step.from.index(), step.to.index());
                if disk == Layout::<P>::WORD_DISKS {
                    rotations[(to + P - from) % P].insert(bit);
                } else {
                    shifts[disk][from.abs_diff(to)][usize::from(to < from)].insert(bit);
                }
            });
            let free = Self::pairs_left_free(code, Layout::<P>::BLOCK_DISKS);
            Bits(free.into()).for_each(|pair| frees_pair[usize::from(pair)].insert(bit));
        }
        let (mut neighbours, mut free_pairs) =
            (Box::new([[(0, 0); MAX_PAIRS]; MAX_PLACES]), [0; MAX_PLACES]);
        for place in 0..Layout::<P>::PLACES {
            let code = Layout::<P>::code_of_place(place);
            free_pairs[place] = Self::pairs_left_free(code, Layout::<P>::PLACE_DISKS);
            for pair in 0..Layout::<P>::PAIRS {
                neighbours[place][pair] = Self::move_within_pair(&middle, code, pair)
                    .map_or((NO_MOVE, place as u8), |next| {
                        (pair as u8, Layout::<P>::place_of(next))
                    });
            }
        }
        Self {
            key_space,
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
    pub(super) fn edges_out<'a>(
        &self,
        source: &'a Page<P>,
        group: &'a Group<P>,
        edges: &mut Vec<PageEdge<'a, P>>,
    ) {
        for pair in Bits(source.exits.into()) {
            if let Some(key) = Self::move_within_pair(&self.key_space, source.key, pair.into()) {
                let ways = group.ways_to_stored(key);
                edges.extend(ways.map(|(key, renamer)| PageEdge { key, renamer, source, pair }));
            }
        }
    }

    #[inline(always)]
    pub(super) fn page(&self, key: Code, entries: &[Entry<P>]) -> Page<P> {
        let mut exits = 0;
        for &Entry { block, place } in entries {
            for pair in Bits((self.free_pairs[usize::from(place)] & !exits).into()) {
                exits |= u32::from(!(block & self.out_of_the_way(pair)).is_empty()) << pair;
            }
        }
        Page { key, entries: entries.into(), exits }
    }

    /// The job's page of the next layer and its number of positions, unless it is empty.
    pub(super) fn expand(
        &self,
        job: &mut Job<P>,
        scratch: &mut Scratch<P>,
    ) -> Option<(Page<P>, u32)> {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[target_feature(enable = "avx2,bmi1,popcnt")]
            fn vectorised<const P: usize>(
                kernel: &Kernel<P>,
                job: &mut Job<P>,
                scratch: &mut Scratch<P>,
            ) -> Option<(Page<P>, u32)> {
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
        job: &mut Job<P>,
        Scratch { dense, entries }: &mut Scratch<P>,
    ) -> Option<(Page<P>, u32)> {
        let mut touched = [0u8; MAX_PLACES];
        let mut add = |place: u8, block: Block<P>| {
            let place = usize::from(place);
            dense[place] = dense[place] | block;
            touched[place] |= u8::from(!block.is_empty());
        };
        let current = job.current.map_or(&[][..], |page| &page.entries);

        for &Entry { block, place } in current {
            // Phase 1: the block's own disks move within it.
            add(place, self.small_moves(block));
            // Phase 2: the disks that pick the place move to other blocks of this page.
            for &(pair, target) in &self.neighbours[usize::from(place)][..Layout::<P>::PAIRS] {
                add(target, block & self.out_of_the_way(pair));
            }
        }

        // Phase 3: larger disks move in from other pages.
        for &PageEdge { source, pair, renamer, .. } in job.edges_in {
            let leaving = source
                .entries
                .iter()
                .filter(|entry| self.free_pairs[usize::from(entry.place)] >> pair & 1 == 1);
            let mask = self.out_of_the_way(pair);
            if renamer.is_identity() {
                for &Entry { block, place } in leaving {
                    add(place, block & mask);
                }
                continue;
            }
            for &Entry { block, place } in leaving {
                if !(block & mask).is_empty() {
                    let Entry { block, place } =
                        renamer.entry(Entry { block: block & mask, place });
                    add(place, block);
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
                let mut block = std::mem::replace(&mut dense[usize::from(place)], Block::EMPTY);
                if let Some(seen) = &mut job.seen {
                    block = block & !seen[usize::from(place)];
                    seen[usize::from(place)] = seen[usize::from(place)] | block;
                }
                // An empty block is overwritten by the next, which spares a branch.
                entries[kept % MAX_PLACES] = Entry { block, place };
                kept += usize::from(!block.is_empty());
                width += block.len();
            }
        }
        if kept == 0 { None } else { Some((self.page(job.key, &entries[..kept]), width)) }
    }

    /// The bits at which the block's own disks are on neither peg of the pair.
    #[inline(always)]
    fn out_of_the_way(&self, pair: u8) -> Block<P> {
        self.frees_pair[usize::from(pair) % PAIR_SLOTS]
    }

    /// Every position that is one move of the block's own disks from a position in it.
    #[inline(always)]
    fn small_moves(&self, block: Block<P>) -> Block<P> {
        let mut moved = Block::EMPTY;
        for disk in 0..Layout::<P>::WORD_DISKS {
            for way in 1..P {
                let [up, down] = self.shifts[disk][way];
                let (up, down, bits) = (block & up, block & down, way * Layout::<P>::WEIGHTS[disk]);
                moved = moved | Block::from_fn(|word| up.0[word] << bits | down.0[word] >> bits);
            }
        }
        for way in 1..P {
            let leaving = block & self.rotations[way];
            moved = moved | Block::from_fn(|word| leaving.0[(word + P - way) % P]);
        }
        moved
    }

    /// A bit for each pair of pegs that holds none of so many disks.
    fn pairs_left_free(code: Code, disks: usize) -> u32 {
        let is_free = |&pair: &usize| Layout::<P>::top_of_pair(code, disks, pair).is_none();
        (0..Layout::<P>::PAIRS).filter(is_free).map(|pair| 1 << pair).sum()
    }

    /// The position after the one move that there can be between a pair of pegs.
    #[inline]
    fn move_within_pair(space: &Space, code: Code, pair: usize) -> Option<Code> {
        let disk = Layout::<P>::top_of_pair(code, space.disks, pair)?;
        let (left, right) = Layout::<P>::PEG_PAIRS[pair];
        let (from, flip) = (space.home(code, disk).index(), usize::from(left ^ right));
        let next = code ^ (flip as Code) << (Layout::<P>::BITS_A_DISK * disk);
        space.connects(from, from ^ flip).then_some(next)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn the_move_that_the_manual_works_through() {
        let kernel = |disks| Kernel::<4>::new(Space::new(Rules::Classic, 4, disks).unwrap());
        let disk_2_two_pegs_up = kernel(4).shifts[1][2][0];
        assert_eq!(disk_2_two_pegs_up, Block([0x005a_005a_005a_005a; 4]));

        let [layer_0, layer_1] = [0b0001, 0b1110].map(|word| Block([word, 0, 0, 0]));
        let layer_2 = kernel(2).small_moves(layer_1) & !layer_1 & !layer_0;
        // BC, BD, CB, CD, DB and DC.
        assert_eq!(layer_2.bits().collect::<Vec<_>>(), [6, 7, 9, 11, 13, 14]);
    }
}
