//! The fast frontier, for up to eight pegs: hundreds of positions at a time.
//!
//! A layer is kept as the blocks that grew in the last step, each with all that has been reached of
//! it. Every position of a block can be reached from every other, so one that stops growing is full,
//! and a bit is enough to remember it. The same goes for a page.
//!
//! The pages lie in order of key. Nearly all moves stay within a page, and the rest are sorted to
//! the page that they lead to. So each page of the next layer is made on its own, in the processor's
//! nearest cache. docs/kernel.md explains it with pictures.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod full;
mod kernel;
mod lanes;
mod layer;
mod layout;
mod meeting;
mod orbits;
mod page;
mod slab;
mod small_moves;

use std::sync::Arc;

use super::frontier::Frontier;
use super::limits::{MemoryQuota, Stop};
use super::space::{Code, Space};
use super::symmetry::Renaming;
use full::FullPages;
use kernel::{Kernel, Made};
use lanes::Lanes;
use layer::{Builder, Layer};
use layout::{Layout, MAX_PLACES};
use meeting::StoredLayer;
use orbits::Group;
use page::{Block, Entry, Places};
use slab::Spares;

pub(super) struct BlockFrontier<const P: usize> {
    space: Space,
    kernel: Arc<Kernel<P>>,
    group: Group<P>,
    /// To list the layer, and to meet its mirror image. Its slabs will hold the next layer.
    previous: Layer<P>,
    current: Layer<P>,
    full_pages: FullPages,
}

impl<const P: usize> BlockFrontier<P> {
    fn with_kernel(space: Space, kernel: Arc<Kernel<P>>, sources: &[Code]) -> Self {
        let (key_shift, place_shift) = (Layout::<P>::KEY_SHIFT, Layout::<P>::PLACE_SHIFT);
        let (group, spares) = (Group::keeping(&space, sources), Spares::default());
        let mut builder = Builder::new(&kernel, &group, &spares);
        let entry = |codes: &[Code]| Entry {
            block: Block::of(codes.iter().map(|&code| Layout::<P>::bit_of(code))),
            place: Layout::<P>::place_of(codes[0] >> place_shift),
        };
        for codes in sources.chunk_by(|a, b| a >> key_shift == b >> key_shift) {
            let key = codes[0] >> key_shift;
            if group.stored(key).0 != key {
                continue;
            }
            let blocks = codes.chunk_by(|a, b| a >> place_shift == b >> place_shift);
            let entries: Vec<_> = blocks.map(entry).collect();
            let reached = Places::of(entries.iter().map(|entry| entry.place.into()));
            let width = codes.len() as u32;
            builder.push(
                key,
                &Made { leaving: &entries, staying: &[], exits: u32::MAX, reached, width },
            );
        }
        let (previous, current) = (Layer::default(), builder.finish());
        Self { space, kernel, group, previous, current, full_pages: FullPages::default() }
    }

    fn stored<'a>(&'a self, layer: &'a Layer<P>) -> StoredLayer<'a, P> {
        StoredLayer { layer, group: &self.group }
    }
}

impl<const P: usize> Frontier for BlockFrontier<P> {
    fn new(space: Space) -> Self {
        Self::with_kernel(space, Arc::new(Kernel::new(space)), &[])
    }

    fn start_from(&self, sources: &[Code]) -> Self {
        Self::with_kernel(self.space, self.kernel.clone(), sources)
    }

    fn advance(&mut self, quota: &MemoryQuota) -> Result<(), Stop> {
        let previous = std::mem::take(&mut self.previous);
        let next = self.current.next(
            previous,
            &mut self.full_pages,
            (&self.kernel, &self.group),
            quota,
        )?;
        self.previous = std::mem::replace(&mut self.current, next);
        Ok(())
    }

    fn width(&self) -> u64 {
        self.current.width
    }

    fn bytes(&self) -> u64 {
        (self.previous.bytes + self.current.bytes + self.full_pages.bytes()) as u64
    }

    fn symmetries(&self) -> u64 {
        self.group.order() as u64
    }

    fn take_room_from(&mut self, other: &mut Self) {
        let Layer { slabs, bytes, .. } = std::mem::take(&mut other.previous);
        self.previous.slabs.extend(slabs);
        self.previous.bytes += bytes;
    }

    fn codes(&self) -> Vec<Code> {
        let mut codes = Vec::with_capacity(self.width() as usize);
        for page in self.current.pages() {
            let mut before = [Block::EMPTY; MAX_PLACES];
            for entry in
                slab::find(&self.previous.slabs, page.key).map_or(&[][..], |page| page.entries)
            {
                before[usize::from(entry.place)] = entry.block;
            }
            let new = |&Entry { block, place }| Entry {
                block: Lanes::without(block, before[usize::from(place)]),
                place,
            };
            for (key, renamer) in self.group.orbit(page.key) {
                codes.extend(
                    page.entries.iter().flat_map(|entry| renamer.entry(new(entry)).codes(key)),
                );
            }
        }
        codes.sort_unstable();
        codes
    }

    fn intersection(&self, other: &Self) -> Vec<Code> {
        // One side is gone through in full, so let it be the narrower.
        let (ours, theirs) =
            if self.width() <= other.width() { (self, other) } else { (other, self) };
        let [ours, theirs] = [ours, theirs].map(|side| side.stored(&side.current));
        meeting::shared(&self.space, ours, theirs, Renaming::IDENTITY)
    }

    fn mirror_intersection(&self, view: Renaming, is_with_previous: bool) -> Vec<Code> {
        let theirs = if is_with_previous { &self.previous } else { &self.current };
        meeting::shared(&self.space, self.stored(&self.current), self.stored(theirs), view)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{limits::Monitor, plain::PlainFrontier};
    use crate::{Control, Rules};

    fn assert_same_layers<const P: usize>(blocks: &BlockFrontier<P>, source: Code, layers: usize) {
        let (space, control) = (blocks.space, Control::new().threads(3));
        let (mut fast, mut plain) =
            (blocks.start_from(&[source]), PlainFrontier::new(space).start_from(&[source]));
        for _ in 0..layers {
            if plain.width() == 0 {
                break;
            }
            fast.advance_within(&mut Monitor::new(&control), 0).unwrap();
            plain.advance_within(&mut Monitor::new(&control), 0).unwrap();
            assert!(fast.width() == plain.width() && fast.codes() == plain.codes(), "{space:?}");
        }
    }

    /// From a scattered start, and from two that have symmetry. On a large space, each takes
    /// a rule set of its own.
    fn assert_kernels_agree<const P: usize>(pegs: usize, sizes: &[usize]) {
        let rule_sets = [Rules::Classic, Rules::Adjacent, Rules::Cyclic, Rules::Star];
        for (turn, rules) in rule_sets.into_iter().cycle().skip(pegs).take(4).enumerate() {
            for &disks in sizes {
                let space = Space::new(rules, pegs, disks).unwrap();
                let kernel = Kernel::<P>::new(space);
                #[cfg(target_arch = "x86_64")]
                let kernel = kernel.portable();
                let searches = [
                    (BlockFrontier::<P>::new(space), space.encode_with(|_| pegs as u8 / 2)),
                    (
                        BlockFrontier::new(space.reversed()),
                        space.encode_with(|disk| ((disk * disk + disk / 2) % pegs) as u8),
                    ),
                    (
                        BlockFrontier::with_kernel(space, Arc::new(kernel), &[]),
                        space.encode_with(|disk| (disk % 2) as u8),
                    ),
                ];
                for (index, (blocks, source)) in searches.iter().enumerate() {
                    if space.positions() < 20_000.0 || index == turn {
                        assert_same_layers(
                            blocks,
                            *source,
                            if pegs > 5 && disks > 5 { 9 } else { usize::MAX },
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn both_kernels_make_the_layers_of_the_plain_frontier() {
        assert_kernels_agree::<4>(3, &[2, 9]);
        assert_kernels_agree::<4>(4, &[0, 3, 6, 9]);
    }

    /// The large disks lie on top, so that they move within a few layers.
    fn assert_wide_keys_work<const P: usize>() {
        let space = Space::new(Rules::Classic, P, Space::most_disks(P)).unwrap();
        let source = space.encode_with(|disk| if disk + 2 < space.disks { P as u8 - 1 } else { 0 });
        assert_same_layers(&BlockFrontier::<P>::new(space), source, 5);
    }

    #[test]
    fn keys_may_be_as_wide_as_a_code_allows() {
        assert_wide_keys_work::<4>();
        assert_wide_keys_work::<5>();
    }

    #[test]
    fn the_kernels_agree_on_more_pegs_too() {
        assert_kernels_agree::<5>(5, &[1, 4, 7]);
        assert_kernels_agree::<6>(6, &[2, 7]);
        assert_kernels_agree::<7>(7, &[3, 6]);
        assert_kernels_agree::<8>(8, &[6]);
    }
}
