//! All the moves from a page of positions at once.
//!
//! A block's own disks move within it (`small_moves.rs`). A larger disk can go between two pegs
//! only while those are all on other pegs, and it leaves them as they are: one masked OR into another
//! block.
//!
//! docs/kernel.md draws the bits and works through a move. `search/plain.rs` makes the same
//! layers one position at a time, and the tests compare the two.

use std::hint::select_unpredictable;

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::lanes::Lanes;
use super::layout::{Layout, MAX_PAIRS, MAX_PLACES, WORD_BITS};
use super::orbits::{Renamer, parts};
use super::page::{Bits, Block, DensePage, Entry, Page, Places};
use super::small_moves::SmallMoves;
use crate::search::space::{Code, Space};

/// A power of two, so that an index taken modulo it needs no bounds check.
const PAIR_SLOTS: usize = MAX_PAIRS.next_power_of_two();
/// A slot beyond the pairs. Its mask is empty, so a move that does not exist needs no branch.
const NO_MOVE: u8 = PAIR_SLOTS as u8 - 1;

#[derive(Debug)]
pub(super) struct Kernel<const P: usize> {
    /// The disks of the key.
    key_space: Space,
    /// A bit for each pair of pegs that the rules connect. The other pairs need not be tried.
    pairs: u32,
    small_moves: SmallMoves<P>,
    /// For each pair of pegs, the arrangements of a block's disks that leave both free.
    frees_pair: [Block<P>; PAIR_SLOTS],
    /// For each place in a page and each pair of pegs: the place after the move between them. Where
    /// there is none it is the same place, which adds nothing.
    neighbours: Box<[[u8; PAIR_SLOTS]; MAX_PLACES]>,
    /// For each place: a bit for each pair of pegs that those disks leave free.
    free_pairs: [u32; MAX_PLACES],
    /// The same for each pair and each place: that pair, or `NO_MOVE`.
    pair_if_free: Box<[[u8; MAX_PLACES]; PAIR_SLOTS]>,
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
    pub page: Page<'a, P>,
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
    pub reached: Places,
    /// The number of positions that are new.
    pub width: u32,
}

/// A thread's work space. The dense page is empty between jobs.
#[repr(C, align(64))]
pub(super) struct Scratch<const P: usize> {
    dense: DensePage<P>,
    /// Those that may leave, and from `MAX_PLACES` on the others.
    entries: [Entry<P>; 2 * MAX_PLACES],
    first_reached: [u8; MAX_PLACES],
}

impl<const P: usize> Scratch<P> {
    pub(super) fn new() -> Self {
        let entry = Entry { block: Block::EMPTY, place: 0 };
        Self {
            dense: [Block::EMPTY; MAX_PLACES],
            entries: [entry; 2 * MAX_PLACES],
            first_reached: [0; MAX_PLACES],
        }
    }
}

impl<const P: usize> Kernel<P> {
    pub(super) fn new(space: Space) -> Self {
        let [small, middle, key_space] = parts::<P>(&space);
        let mut frees_pair = [Block::EMPTY; PAIR_SLOTS];
        for bit in Layout::<P>::bits() {
            let code = Layout::<P>::code_of_bit(bit);
            let free = Self::pairs_left_free(code, Layout::<P>::BLOCK_DISKS);
            Bits(free.into()).for_each(|pair| frees_pair[usize::from(pair)].insert(bit));
        }
        let (mut neighbours, mut free_pairs) =
            (Box::new([[0; PAIR_SLOTS]; MAX_PLACES]), [0; MAX_PLACES]);
        let (mut frees_some_pair, mut reach) =
            (Box::new([Block::EMPTY; MAX_PLACES]), Box::new([Places::EMPTY; MAX_PLACES]));
        let mut pair_if_free = Box::new([[NO_MOVE; MAX_PLACES]; PAIR_SLOTS]);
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
                pair_if_free[pair][place] = pair as u8;
            }
        }
        let is_connected = |&pair: &usize| {
            let (left, right) = Layout::<P>::PEG_PAIRS[pair];
            space.connects(left.into(), right.into()) || space.connects(right.into(), left.into())
        };
        Self {
            key_space,
            pairs: (0..Layout::<P>::PAIRS).filter(is_connected).map(|pair| 1 << pair).sum(),
            small_moves: SmallMoves::new(&small),
            frees_pair,
            neighbours,
            free_pairs,
            pair_if_free,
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
        Job { page, arrivals }: Job<P>,
        Scratch { dense, entries, first_reached }: &'a mut Scratch<P>,
    ) -> Made<'a, P> {
        // Phase 1: the disks that pick the place move to other blocks of this page.
        let mut touched = V::Places::load(Places::EMPTY);
        for &Entry { block, place } in page.entries {
            let block = V::load(block);
            touched = touched.or(V::Places::load(self.reach[usize::from(place)]));
            for (pair, &target) in
                (0..).zip(&self.neighbours[usize::from(place)][..Layout::<P>::PAIRS])
            {
                if self.pairs >> pair & 1 == 1 {
                    add(dense, target, block.and(self.out_of_the_way(pair)));
                }
            }
        }

        // Phase 2: larger disks move in from other pages.
        for &Arrival { pair, entries, renamer, .. } in arrivals {
            if renamer.is_identity() {
                touched = touched
                    .or(V::Places::load(self.places_freeing[usize::from(pair) % PAIR_SLOTS]));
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
            touched = touched.or(V::Places::load(renamed_places));
        }

        // Phase 3: each block's own disks move within it, and it is kept if it has grown.
        let mut kept = Kept::<P, V>::new(entries);
        for entry @ &Entry { block, place } in page.entries {
            V::fetch_beyond(entry);
            let before = V::load(block);
            let block =
                before.with_small_moves(&self.small_moves).or(V::load(dense[usize::from(place)]));
            kept.push_if_grown(self, place, block, block.without(before));
        }

        // Phase 4: find the blocks that are reached for the first time, and clear the scratch page.
        let (mut reached, touched, mut count) = (*page.reached, touched.store(), 0);
        for word in 0..MAX_PLACES / WORD_BITS {
            let first = (word * WORD_BITS) as u8;
            for place in Bits(touched.0[word] & !reached.0[word]).map(|bit| first + bit) {
                first_reached[count % MAX_PLACES] = place;
                count += usize::from(!V::load(dense[usize::from(place)]).is_empty());
            }
            for place in Bits(touched.0[word] & reached.0[word]).map(|bit| first + bit) {
                dense[usize::from(place)] = Block::EMPTY;
            }
        }
        for &place in &first_reached[..count] {
            let block = V::load(std::mem::replace(&mut dense[usize::from(place)], Block::EMPTY));
            kept.push_if_grown(self, place, block, block);
            reached.insert(place.into());
        }
        let Kept { entries, leaving, staying, width } = kept;
        let (leaving, staying) = (&entries[..leaving], &entries[MAX_PLACES..staying]);
        let exits = leaving
            .iter()
            .fold(0, |exits, entry| exits | self.free_pairs[usize::from(entry.place)]);
        Made { leaving, staying, exits, reached, width: width.store().0.iter().sum::<u64>() as u32 }
    }

    /// The positions of the entry whose smaller disks are all on other pegs than this pair.
    #[inline(always)]
    fn moving<V: Lanes<P>>(&self, &Entry { block, place }: &Entry<P>, pair: u8) -> V {
        let pair = self.pair_if_free[usize::from(pair) % PAIR_SLOTS][usize::from(place)];
        V::load(block).and(self.out_of_the_way(pair))
    }

    /// The bits at which the block's own disks are on neither peg of the pair.
    #[inline(always)]
    fn out_of_the_way<V: Lanes<P>>(&self, pair: u8) -> V {
        V::load(self.frees_pair[usize::from(pair) % PAIR_SLOTS])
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

/// The blocks of the page that is being made.
struct Kept<'a, const P: usize, V> {
    entries: &'a mut [Entry<P>; 2 * MAX_PLACES],
    /// Where the next of each kind goes.
    leaving: usize,
    staying: usize,
    /// Word by word.
    width: V,
}

impl<'a, const P: usize, V: Lanes<P>> Kept<'a, P, V> {
    #[inline(always)]
    fn new(entries: &'a mut [Entry<P>; 2 * MAX_PLACES]) -> Self {
        Self { entries, leaving: 0, staying: MAX_PLACES, width: V::load(Block::EMPTY) }
    }

    /// A block with nothing `new` is overwritten by the next, which spares a branch.
    #[inline(always)]
    fn push_if_grown(&mut self, kernel: &Kernel<P>, place: u8, block: V, new: V) {
        let may_leave = !new.and(V::load(kernel.frees_some_pair[usize::from(place)])).is_empty();
        let index = select_unpredictable(may_leave, self.leaving, self.staying);
        self.entries[index % (2 * MAX_PLACES)] = Entry { block: block.store(), place };
        self.leaving += usize::from(may_leave);
        self.staying += usize::from(!new.is_empty()) - usize::from(may_leave);
        self.width = self.width.plus_ones_of(new);
    }
}

#[inline(always)]
fn add<const P: usize, V: Lanes<P>>(page: &mut DensePage<P>, place: u8, block: V) {
    let there = &mut page[usize::from(place)];
    *there = V::load(*there).or(block).store();
}
