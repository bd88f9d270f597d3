//! All the moves from a page of positions at once.
//!
//! A move of one of a block's own disks shifts a bit within the block, so a few masks and shifts
//! make all of those. A larger disk can go between two pegs only while the small ones are all on
//! other pegs, and it leaves them as they are: one masked OR into another block.
//!
//! docs/kernel.md draws the bits and works through a move. `search/plain.rs` makes the same
//! layers one position at a time, and the tests compare the two.

use std::hint::select_unpredictable;

use super::lanes::Lanes;
#[cfg(target_arch = "x86_64")]
use super::lanes::avx2::Avx2;
use super::layout::{Layout, MAX_PAIRS, MAX_PLACES, MAX_WORD_DISKS, WORD_BITS};
use super::orbits::{Renamer, parts};
use super::page::{Bits, Block, DensePage, Entry, unrolled};
use crate::search::space::{Code, Space};

/// A power of two, so that an index taken modulo it needs no bounds check.
const PAIR_SLOTS: usize = MAX_PAIRS.next_power_of_two();
/// A slot beyond the pairs. Its mask is empty, so a move that does not exist needs no branch.
const NO_MOVE: u8 = PAIR_SLOTS as u8 - 1;

/// A bit for each place of a page.
type Places = Block<{ MAX_PLACES / WORD_BITS }>;

#[derive(Debug)]
pub(super) struct Kernel<const P: usize> {
    /// The disks of the key.
    key_space: Space,
    /// A bit for each pair of pegs that the rules connect, and for each way in pegs that a disk can
    /// go up, and down. Under most rules, the other moves need not be tried.
    pairs: u32,
    ways: [u32; 2],
    /// For each disk that picks the bit, and each way in pegs: the bits whose disk can go that far
    /// up, and down.
    shifts: [[[Block<P>; 2]; P]; MAX_WORD_DISKS],
    /// For the disk that picks the word, and each way: the bits that go so far on, wrapping round.
    rotations: [Block<P>; P],
    /// For each pair of pegs, the arrangements of a block's disks that leave both free.
    frees_pair: [Block<P>; PAIR_SLOTS],
    /// For each place in a page and each pair of pegs: the place after the move between them. Where
    /// there is none it is the same place, which phase 4 makes harmless.
    neighbours: Box<[[u8; PAIR_SLOTS]; MAX_PLACES]>,
    /// For each place: a bit for each pair of pegs that those disks leave free.
    free_pairs: [u32; MAX_PLACES],
    /// For each place: the arrangements of the block's disks that leave one of those pairs free too.
    frees_some_pair: Box<DensePage<P>>,
    /// For each place: itself and its neighbours.
    reach: Box<[Places; MAX_PLACES]>,
    /// For each pair of pegs: the places that leave it free.
    places_freeing: [Places; PAIR_SLOTS],
    #[cfg(target_arch = "x86_64")]
    avx2: Option<Avx2>,
}

/// What one page of the next layer is made from.
pub(super) struct Job<'a, const P: usize> {
    pub current: &'a [Entry<P>],
    pub previous: &'a [Entry<P>],
    /// Everything seen on this page so far, if moves are one-way.
    pub seen: Option<&'a mut DensePage<P>>,
    pub arrivals: &'a [Arrival<'a, P>],
}

/// Entries of another page, some of which move a disk of the key between this pair of pegs.
pub(super) struct Arrival<'a, const P: usize> {
    pub key: Code,
    pub pair: u8,
    pub entries: &'a [Entry<P>],
    pub renamer: &'a Renamer<P>,
}

/// A page of the next layer.
pub(super) struct Made<'a, const P: usize> {
    /// The entries from which a disk of the key may be able to move, and the others.
    pub leaving: &'a [Entry<P>],
    pub staying: &'a [Entry<P>],
    /// A bit for each pair of pegs between which it may.
    pub exits: u32,
    pub width: u32,
}

/// A thread's work space. The dense page is empty between jobs.
#[repr(C, align(64))]
pub(super) struct Scratch<const P: usize> {
    dense: DensePage<P>,
    entries: [Entry<P>; MAX_PLACES],
    leaving: [Entry<P>; MAX_PLACES],
}

impl<const P: usize> Scratch<P> {
    pub(super) fn new() -> Self {
        let entries = [Entry { block: Block::EMPTY, place: 0 }; MAX_PLACES];
        Self { dense: [Block::EMPTY; MAX_PLACES], entries, leaving: entries }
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
            (Box::new([[0; PAIR_SLOTS]; MAX_PLACES]), [0; MAX_PLACES]);
        let (mut frees_some_pair, mut reach) =
            (Box::new([Block::EMPTY; MAX_PLACES]), Box::new([Places::EMPTY; MAX_PLACES]));
        let mut places_freeing = [Places::EMPTY; PAIR_SLOTS];
        for place in 0..Layout::<P>::PLACES {
            let code = Layout::<P>::code_of_place(place);
            free_pairs[place] = Self::pairs_left_free(code, Layout::<P>::PLACE_DISKS);
            for pair in 0..Layout::<P>::PAIRS {
                neighbours[place][pair] = Self::move_within_pair(&middle, code, pair)
                    .map_or(place as u8, Layout::<P>::place_of);
            }
            let targets =
                neighbours[place][..Layout::<P>::PAIRS].iter().map(|&target| target.into());
            reach[place] = Places::of(targets.chain([place]));
            for pair in Bits(free_pairs[place].into()).map(usize::from) {
                frees_some_pair[place] = frees_some_pair[place].or(frees_pair[pair]);
                places_freeing[pair].insert(place);
            }
        }
        let (mut pairs, mut ways) = (0, [0; 2]);
        for (pair, &(left, right)) in
            Layout::<P>::PEG_PAIRS[..Layout::<P>::PAIRS].iter().enumerate()
        {
            let links = [(left, right), (right, left)]
                .map(|(from, to)| u32::from(space.connects(from.into(), to.into())));
            pairs |= (links[0] | links[1]) << pair;
            ways = [0, 1].map(|down| ways[down] | links[down] << (right - left));
        }
        Self {
            key_space,
            pairs,
            ways,
            shifts,
            rotations,
            frees_pair,
            neighbours,
            free_pairs,
            frees_some_pair,
            reach,
            places_freeing,
            #[cfg(target_arch = "x86_64")]
            avx2: Avx2::detect(),
        }
    }

    /// The same kernel without vector instructions.
    #[cfg(all(test, target_arch = "x86_64"))]
    pub(super) fn portable(self) -> Self {
        Self { avx2: None, ..self }
    }

    /// As a bit. Where the key has no disk, it could be any peg.
    #[inline]
    pub(super) fn peg_of_largest(&self, key: Code) -> u16 {
        let largest = self.key_space.disks.checked_sub(1);
        largest.map_or(u16::MAX, |disk| 1 << self.key_space.home(key, disk).0)
    }

    /// Each of these pairs between which a disk of the key can move, with the key after that.
    #[inline]
    pub(super) fn moves_of_key(&self, key: Code, pairs: u32) -> impl Iterator<Item = (u8, Code)> {
        Bits((pairs & self.pairs).into()).filter_map(move |pair| {
            Some((pair, Self::move_within_pair(&self.key_space, key, pair.into())?))
        })
    }

    pub(super) fn expand<'a>(&self, job: Job<P>, scratch: &'a mut Scratch<P>) -> Made<'a, P> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return avx2.expand(self, job, scratch);
        }
        self.expand_in::<Block<P>>(job, scratch)
    }

    #[inline(always)]
    pub(super) fn expand_in<'a, V: Lanes<P>>(
        &self,
        Job { current, previous, seen, arrivals }: Job<P>,
        Scratch { dense, entries, leaving }: &'a mut Scratch<P>,
    ) -> Made<'a, P> {
        // With every pair connected, the compiler can leave the tests out.
        let mut touched =
            if self.pairs == (1 << Layout::<P>::PAIRS) - 1 && self.ways == [(1 << P) - 2; 2] {
                self.moves_within_page::<V>(current, dense, u32::MAX, [u32::MAX; 2])
            } else {
                self.moves_within_page::<V>(current, dense, self.pairs, self.ways)
            };

        // Phase 3: larger disks move in from other pages.
        for &Arrival { pair, entries, renamer, .. } in arrivals {
            if renamer.is_identity() {
                touched = touched.or(self.places_freeing[usize::from(pair) % PAIR_SLOTS]);
                for entry in entries {
                    add(dense, entry.place, self.moving::<V>(entry, pair));
                }
                continue;
            }
            let mut renamed_places = Places::EMPTY;
            for entry in entries {
                let block = self.moving::<V>(entry, pair);
                if !block.is_empty() {
                    let Entry { block, place } =
                        renamer.entry(Entry { block: block.store(), ..*entry });
                    add(dense, place, V::load(block));
                    renamed_places.insert(place.into());
                }
            }
            touched = touched.or(renamed_places);
        }

        // Phase 4: duplicate detection. What is in the last two layers is not new. If moves are
        // one-way, all that has been seen takes their place, below.
        for known in if seen.is_none() { [current, previous] } else { [&[][..]; 2] } {
            for &Entry { block, place } in known {
                let found = &mut dense[usize::from(place)];
                *found = V::load(*found).without(V::load(block)).store();
            }
        }

        // Phase 5: pack the blocks that are not empty, which also clears the scratch page. An empty
        // one is overwritten by the next, which spares a branch.
        let mut kept = 0;
        for (first, word) in (0..=u8::MAX).step_by(WORD_BITS).zip(touched.0) {
            for place in Bits(word).map(|bit| first + bit) {
                let block =
                    V::load(std::mem::replace(&mut dense[usize::from(place)], Block::EMPTY));
                entries[kept % MAX_PLACES] = Entry { block: block.store(), place };
                kept += usize::from(!block.is_empty());
            }
        }
        if let Some(seen) = seen {
            for index in 0..std::mem::take(&mut kept) {
                let Entry { block, place } = entries[index % MAX_PLACES];
                let new = V::load(block).without(V::load(seen[usize::from(place)]));
                add(seen, place, new);
                entries[kept % MAX_PLACES] = Entry { block: new.store(), place };
                kept += usize::from(!new.is_empty());
            }
        }

        // Phase 6: set apart the blocks that phase 3 of the next layer has to look at.
        let (mut width, mut exits, mut may_leave) = (0, 0, 0);
        for index in 0..kept {
            let entry @ Entry { block, place } = entries[index % MAX_PLACES];
            let is_leaving =
                !V::load(block).and(V::load(self.frees_some_pair[usize::from(place)])).is_empty();
            width += block.len();
            exits |= select_unpredictable(is_leaving, self.free_pairs[usize::from(place)], 0);
            (leaving[may_leave % MAX_PLACES], entries[(index - may_leave) % MAX_PLACES]) =
                (entry, entry);
            may_leave += usize::from(is_leaving);
        }
        Made { leaving: &leaving[..may_leave], staying: &entries[..kept - may_leave], exits, width }
    }

    /// Gives the places that may have got a position.
    #[inline(always)]
    fn moves_within_page<V: Lanes<P>>(
        &self,
        current: &[Entry<P>],
        dense: &mut DensePage<P>,
        pairs: u32,
        ways: [u32; 2],
    ) -> Places {
        let mut touched = Places::EMPTY;
        for &Entry { block, place } in current {
            let block = V::load(block);
            touched = touched.or(self.reach[usize::from(place)]);
            // Phase 1: the block's own disks move within it.
            add(dense, place, self.small_moves(block, ways));
            // Phase 2: the disks that pick the place move to other blocks of this page.
            for (pair, &target) in
                (0..).zip(&self.neighbours[usize::from(place)][..Layout::<P>::PAIRS])
            {
                if pairs >> pair & 1 == 1 {
                    add(dense, target, block.and(self.out_of_the_way(pair)));
                }
            }
        }
        touched
    }

    /// The positions of the entry whose smaller disks are all on other pegs than this pair.
    #[inline(always)]
    fn moving<V: Lanes<P>>(&self, &Entry { block, place }: &Entry<P>, pair: u8) -> V {
        let is_free = self.free_pairs[usize::from(place)] >> pair & 1 == 1;
        V::load(block).and(self.out_of_the_way(select_unpredictable(is_free, pair, NO_MOVE)))
    }

    /// The bits at which the block's own disks are on neither peg of the pair.
    #[inline(always)]
    fn out_of_the_way<V: Lanes<P>>(&self, pair: u8) -> V {
        V::load(self.frees_pair[usize::from(pair) % PAIR_SLOTS])
    }

    /// Every position that is one move of the block's own disks from a position in it.
    #[inline(always)]
    fn small_moves<V: Lanes<P>>(&self, block: V, [ways_up, ways_down]: [u32; 2]) -> V {
        let mut moved = V::load(Block::EMPTY);
        unrolled(
            P - 1,
            #[inline(always)]
            |less| {
                let way = less + 1;
                if ways_up >> way & 1 == 1 {
                    unrolled(
                        Layout::<P>::WORD_DISKS,
                        #[inline(always)]
                        |disk| {
                            let moving = block.and(V::load(self.shifts[disk][way][0]));
                            moved = moved.or(moving.shifted_up(way * Layout::<P>::WEIGHTS[disk]));
                        },
                    );
                }
                if ways_down >> way & 1 == 1 {
                    unrolled(
                        Layout::<P>::WORD_DISKS,
                        #[inline(always)]
                        |disk| {
                            let moving = block.and(V::load(self.shifts[disk][way][1]));
                            moved = moved.or(moving.shifted_down(way * Layout::<P>::WEIGHTS[disk]));
                        },
                    );
                }
                moved = moved.or(block.and(V::load(self.rotations[way])).rotated(way));
            },
        );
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

#[inline(always)]
fn add<const P: usize, V: Lanes<P>>(page: &mut DensePage<P>, place: u8, block: V) {
    let there = &mut page[usize::from(place)];
    *there = V::load(*there).or(block).store();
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
        let layer_2 =
            kernel(2).small_moves(layer_1, [u32::MAX; 2]).without(layer_1).without(layer_0);
        // BC, BD, CB, CD, DB and DC.
        assert_eq!(layer_2.bits().collect::<Vec<_>>(), [6, 7, 9, 11, 13, 14]);
    }
}
