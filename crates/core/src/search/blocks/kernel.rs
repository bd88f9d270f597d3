//! All the moves from a page of positions at once.
//!
//! A move of one of the four smallest disks shifts a bit within its block, so a few masks and
//! shifts make all of those. A larger disk can go between two pegs only while the small ones are
//! all on the other two, and it leaves them as they are: one masked OR into another block.

use super::page::{Bits, Block, Entry, Page, Sheet};
use crate::search::space::{Code, Space};

pub(super) const PAIRS: [(usize, usize); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];

#[derive(Debug)]
pub(super) struct Kernel {
    space: Space,
    /// For disks 1 to 3 and 1 to 3 pegs' way: the bits from which that move goes right, and left.
    shifts: [[[Block; 2]; 3]; 3],
    /// For disk 4, whose peg is the lane: the bits that go 1, 2 or 3 lanes on, wrapping round.
    rotations: [Block; 3],
    /// For each pair of pegs, the arrangements of four disks that leave both free. Then nothing.
    clear: [Block; 8],
    /// For each place in a page: the moves of disks 5 to 8, as an index into `clear` and a place.
    neighbours: [[(u8, u8); 6]; 256],
    /// For each place: a bit for each pair of pegs that disks 5 to 8 leave free.
    free_pairs: [u8; 256],
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

/// What one page of the next layer is made from.
pub(super) struct Job<'a> {
    pub key: Code,
    pub current: Option<&'a Page>,
    pub previous: Option<Page>,
    /// Everything seen on this page so far, if moves are one-way.
    pub seen: Option<Box<Sheet>>,
    pub arrivals: &'a [Arrival<'a>],
}

/// A move of a disk of the key, from one page into another.
#[derive(Clone, Copy)]
pub(super) struct Arrival<'a> {
    pub key: Code,
    pub source: &'a Page,
    pub pair: u8,
}

/// A thread's work space. The sheet is empty between jobs.
#[repr(align(32))]
pub(super) struct Scratch {
    sheet: Sheet,
    entries: [Entry; 256],
}

impl Scratch {
    pub(super) fn new() -> Self {
        Self { sheet: [Block::default(); 256], entries: [Entry::default(); 256] }
    }
}

impl Kernel {
    pub(super) fn new(space: Space) -> Self {
        let (mut shifts, mut rotations) = <([[[Block; 2]; 3]; 3], [Block; 3])>::default();
        let small = space.with_disks(space.disks.min(4));
        for code in 0..1 << (2 * small.disks) {
            small.neighbours(code, |next| {
                let step = small.move_between(code, next);
                let (from, to) = (step.from.index(), step.to.index());
                let mask = match step.disk.index() {
                    3 => &mut rotations[(to + 4 - from) % 4 - 1],
                    disk => &mut shifts[disk][from.abs_diff(to) - 1][usize::from(to < from)],
                };
                mask.insert(code as u8);
            });
        }
        let free_pairs: [u8; 256] = std::array::from_fn(|code| {
            (0..6)
                .filter(|&pair| top_of_pair(code as Code, 4, pair).is_none())
                .map(|pair| 1 << pair)
                .sum()
        });
        let clear = std::array::from_fn(|pair| {
            Block::of(|code| free_pairs[code as usize] >> pair & 1 == 1)
        });
        let middle = space.with_disks(space.disks.saturating_sub(4).min(4));
        let neighbours = std::array::from_fn(|place| {
            std::array::from_fn(|pair| {
                cross(&middle, place as Code, pair)
                    .map_or((7, place as u8), |next| (pair as u8, next as u8))
            })
        });
        Self {
            space: space.with_disks(space.disks.saturating_sub(8)),
            shifts,
            rotations,
            clear,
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
    pub(super) fn departures<'a>(&self, page: &'a Page) -> impl Iterator<Item = Arrival<'a>> {
        Bits(page.exits.into()).filter_map(move |pair| {
            Some(Arrival { key: cross(&self.space, page.key, pair.into())?, source: page, pair })
        })
    }

    #[inline(always)]
    pub(super) fn page(&self, key: Code, entries: &[Entry]) -> Page {
        let mut exits = 0;
        for &Entry { block, place } in entries {
            for pair in Bits((self.free_pairs[usize::from(place)] & !exits).into()) {
                exits |= u8::from(!(block & self.clear[usize::from(pair & 7)]).is_empty()) << pair;
            }
        }
        Page { key, entries: entries.into(), exits }
    }

    /// The job's page of the next layer and its number of positions, unless it is empty.
    pub(super) fn spread(&self, job: &mut Job, scratch: &mut Scratch) -> Option<(Page, u32)> {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[target_feature(enable = "avx2,bmi1,popcnt")]
            fn vectorised(
                kernel: &Kernel,
                job: &mut Job,
                scratch: &mut Scratch,
            ) -> Option<(Page, u32)> {
                kernel.spread_portably(job, scratch)
            }
            // SAFETY: `has_avx2` is true only if this processor reported all three features, and
            // the function is safe code otherwise. docs/performance.md has the gain.
            #[allow(unsafe_code)]
            return unsafe { vectorised(self, job, scratch) };
        }
        self.spread_portably(job, scratch)
    }

    #[inline(always)]
    fn spread_portably(
        &self,
        job: &mut Job,
        Scratch { sheet, entries }: &mut Scratch,
    ) -> Option<(Page, u32)> {
        let mut touched = [0u8; 256];
        let mut add = |place: u8, block: Block| {
            let place = usize::from(place);
            sheet[place] = sheet[place] | block;
            touched[place] |= u8::from(!block.is_empty());
        };
        let current = job.current.map_or(&[][..], |page| &page.entries);
        for &Entry { block, place } in current {
            add(place, self.small_moves(block));
            for (pair, target) in self.neighbours[usize::from(place)] {
                add(target, block & self.clear[usize::from(pair & 7)]);
            }
        }
        for &Arrival { source, pair, .. } in job.arrivals {
            for &Entry { block, place } in &source.entries {
                if self.free_pairs[usize::from(place)] >> pair & 1 == 1 {
                    add(place, block & self.clear[usize::from(pair & 7)]);
                }
            }
        }
        for known in [current, job.previous.as_ref().map_or(&[], |page| &page.entries)] {
            for &Entry { block, place } in known {
                sheet[usize::from(place)] = sheet[usize::from(place)] & !block;
            }
        }
        let (mut kept, mut width) = (0, 0);
        for (first, flags) in (0..=u8::MAX).step_by(64).zip(touched.as_chunks::<64>().0) {
            for place in Bits(gather_flags(flags)).map(|bit| first + bit) {
                let mut block = std::mem::take(&mut sheet[usize::from(place)]);
                if let Some(seen) = &mut job.seen {
                    block = block & !seen[usize::from(place)];
                    seen[usize::from(place)] = seen[usize::from(place)] | block;
                }
                entries[kept & 255] = Entry { block, place };
                kept += usize::from(!block.is_empty());
                width += block.len();
            }
        }
        if kept == 0 { None } else { Some((self.page(job.key, &entries[..kept]), width)) }
    }

    #[inline(always)]
    fn small_moves(&self, block: Block) -> Block {
        let mut moved = Block::default();
        for (disk, by_way) in self.shifts.iter().enumerate() {
            for (way, &[right, left]) in by_way.iter().enumerate() {
                let bits = (way + 1) << (2 * disk);
                moved = moved
                    | (block & right).map(|lane| lane << bits)
                    | (block & left).map(|lane| lane >> bits);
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

/// Packs 64 bytes that are each 0 or 1 into a word. The multiplication lines up eight at a time.
#[inline(always)]
fn gather_flags(flags: &[u8; 64]) -> u64 {
    let mut packed = 0;
    for (index, &eight) in flags.as_chunks::<8>().0.iter().enumerate() {
        packed |=
            (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * index);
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
    let (left, right) = PAIRS[pair];
    Some((on(left) | on(right)).trailing_zeros() as usize / 2).filter(|&disk| disk < disks)
}

/// The position after the one move that there can be between a pair of pegs.
#[inline]
fn cross(space: &Space, code: Code, pair: usize) -> Option<Code> {
    let disk = top_of_pair(code, space.disks, pair)?;
    let (from, flip) = (space.home(code, disk).index(), PAIRS[pair].0 ^ PAIRS[pair].1);
    (space.links[from] >> (from ^ flip) & 1 == 1).then_some(code ^ (flip as Code) << (2 * disk))
}
