//! A layer as pages in order of key, and how threads share the making of the next one.
//!
//! The keys are cut into ranges. A thread takes one range of the layer, and of the positions that
//! arrive from other pages, and makes that range of the next layer with no lock.

use std::ops::Range;

use super::full::FullPages;
use super::kernel::{Arrival, Job, Kernel, Made, Scratch};
use super::orbits::Group;
use super::page::Page;
use super::slab::{ENTRIES_A_SLAB, Slab, Spares};
use crate::search::limits::{MemoryQuota, Stop};
use crate::search::space::Code;
use crate::work::parallel;

/// Enough batches that no thread waits long for the last, but each of so many blocks that it is
/// worth a thread, and that its last slab wastes little.
const BATCHES_A_THREAD: usize = 16;
const BLOCKS_A_BATCH: Range<usize> = 2 * ENTRIES_A_SLAB..48 * ENTRIES_A_SLAB;

/// A move of a disk of the key, from one page into another.
#[derive(Clone, Copy)]
struct Exit {
    /// Of the page that is stored for that other one, to which the renaming leads.
    key: Code,
    renaming: u16,
    pair: u8,
    /// The entries that may leave: their slab, counted from the batch's first, where they begin in
    /// it, and how many more than one they are.
    slab: u16,
    begin: u16,
    more: u8,
}

#[derive(Default)]
pub(super) struct Layer<const P: usize> {
    pub slabs: Vec<Slab<P>>,
    /// For each batch that made the layer: the number of its first slab, and its exits in order.
    exits: Vec<(usize, Vec<Exit>)>,
    /// With the positions that symmetry leaves out.
    pub width: u64,
    /// A bit for each peg that the largest disk is on, in some page that is stored.
    pub pegs_of_largest: u16,
    pub bytes: usize,
}

/// Makes a range of a layer, page by page.
pub(super) struct Builder<'a, const P: usize> {
    kernel: &'a Kernel<P>,
    group: &'a Group<P>,
    spares: &'a Spares<P>,
    layer: Layer<P>,
    slab: Option<Slab<P>>,
    exits: Vec<Exit>,
}

impl<'a, const P: usize> Builder<'a, P> {
    pub(super) fn new(kernel: &'a Kernel<P>, group: &'a Group<P>, spares: &'a Spares<P>) -> Self {
        Self { kernel, group, spares, layer: Layer::default(), slab: None, exits: Vec::new() }
    }

    pub(super) fn push(&mut self, key: Code, page: &Made<P>) {
        if self.slab.as_ref().is_some_and(|slab| !slab.has_room_for(page)) {
            self.end_slab();
        }
        let begin = self.slab.get_or_insert_with(|| self.spares.take()).push(key, page);
        self.layer.width += u64::from(page.width) * self.group.orbit_size(key);
        self.layer.pegs_of_largest |= self.kernel.peg_of_largest(key);
        let slab = self.layer.slabs.len().try_into().expect("a batch is far smaller");
        let more = page.leaving.len().saturating_sub(1) as u8;
        for (pair, target) in self.kernel.moves_of_key(key, page.exits) {
            for (key, renaming) in self.group.ways_to_stored(target) {
                self.exits.push(Exit { key, renaming, pair, slab, begin, more });
            }
        }
    }

    fn end_slab(&mut self) {
        self.layer.bytes += self.slab.as_ref().map_or(0, Slab::bytes);
        self.layer.slabs.extend(self.slab.take());
    }

    pub(super) fn finish(mut self) -> Layer<P> {
        self.end_slab();
        self.exits.sort_unstable_by_key(|exit| exit.key);
        self.exits.shrink_to_fit();
        let bytes = self.layer.bytes + size_of_val(&self.exits[..]);
        Layer { bytes, exits: vec![(0, self.exits)], ..self.layer }
    }
}

/// All that one range of keys of the next layer is made from.
struct Batch<'a, const P: usize> {
    /// The first key of the next range.
    end: Code,
    current: &'a [Slab<P>],
    /// Exits, with the slabs that they count from.
    arrivals: Vec<(&'a [Slab<P>], &'a [Exit])>,
}

impl<const P: usize> Layer<P> {
    pub(super) fn pages(&self) -> impl Iterator<Item = Page<'_, P>> {
        self.slabs.iter().flat_map(|slab| slab.pages())
    }

    /// The next layer, in the slabs of one that is no longer needed.
    pub(super) fn next(
        &mut self,
        spent: Self,
        full_pages: &mut FullPages,
        (kernel, group): (&Kernel<P>, &Group<P>),
        quota: &MemoryQuota,
    ) -> Result<Self, Stop> {
        quota.release(spent.bytes);
        let (spares, exits) = (Spares::new(spent.slabs), std::mem::take(&mut self.exits));
        let batches = self.batches(&exits, quota.threads());
        let parts = parallel::map(quota.threads(), batches, |batch| {
            quota.check()?;
            let mut builder = Builder::new(kernel, group, &spares);
            let filled = batch.expand(&mut builder, full_pages);
            let part = builder.finish();
            quota.reserve(part.bytes).map(|()| (part, filled))
        });
        self.bytes -= exits.iter().map(|(_, exits)| size_of_val(&exits[..])).sum::<usize>();

        let mut next = Self::default();
        for outcome in parts {
            let (part, filled) = outcome?;
            next.exits.extend(part.exits.into_iter().map(|(_, exits)| (next.slabs.len(), exits)));
            next.slabs.extend(part.slabs);
            next.width += part.width;
            next.pegs_of_largest |= part.pegs_of_largest;
            next.bytes += part.bytes;
            filled.into_iter().for_each(|key| full_pages.insert(key));
        }
        Ok(next)
    }

    fn batches<'a>(&'a self, exits: &'a [(usize, Vec<Exit>)], threads: usize) -> Vec<Batch<'a, P>> {
        let blocks = self.slabs.iter().map(|slab| slab.entries().len()).sum::<usize>();
        let share =
            (blocks / (threads * BATCHES_A_THREAD)).clamp(BLOCKS_A_BATCH.start, BLOCKS_A_BATCH.end);
        let (mut batches, mut rest) = (Vec::new(), &self.slabs[..]);
        while !rest.is_empty() {
            let mut load = 0;
            let count = rest.iter().position(|slab| {
                load += slab.entries().len();
                load > share
            });
            let current;
            (current, rest) = rest.split_at(count.unwrap_or(rest.len()));
            let end = rest.first().map_or(Code::MAX, Slab::first_key);
            batches.push(Batch { end, current, arrivals: Vec::new() });
        }
        for (first_slab, exits) in exits {
            let mut rest = &exits[..];
            while let Some(first) = rest.first() {
                let target = batches.partition_point(|batch| batch.end <= first.key);
                let arriving;
                (arriving, rest) =
                    rest.split_at(rest.partition_point(|exit| exit.key < batches[target].end));
                batches[target].arrivals.push((&self.slabs[*first_slab..], arriving));
            }
        }
        batches
    }
}

impl<const P: usize> Batch<'_, P> {
    /// Gives the keys of the pages that turn out to be full.
    fn expand(&self, builder: &mut Builder<P>, full_pages: &FullPages) -> Vec<Code> {
        let mut arrivals =
            Vec::with_capacity(self.arrivals.iter().map(|(_, exits)| exits.len()).sum());
        for (slabs, exits) in &self.arrivals {
            arrivals.extend(exits.iter().map(
                |&Exit { key, renaming, pair, slab, begin, more }| {
                    let entries = &slabs[slab as usize].entries()[begin.into()..][..=more.into()];
                    Arrival { key, pair, entries, renamer: builder.group.renamer(renaming) }
                },
            ));
        }
        arrivals.sort_by_key(|arrival| arrival.key);
        let mut arrivals = arrivals.chunk_by(|a, b| a.key == b.key).peekable();
        let mut pages = self.current.iter().flat_map(Slab::pages).peekable();
        let (mut scratch, mut filled) = (Scratch::new(), Vec::new());
        while let Some(key) = pages
            .peek()
            .map(|page| page.key)
            .into_iter()
            .chain(arrivals.peek().map(|all| all[0].key))
            .min()
        {
            let arrivals = arrivals.next_if(|all| all[0].key == key).unwrap_or_default();
            let page = match pages.next_if(|page| page.key == key) {
                Some(page) => page,
                None if full_pages.contains(key) => continue,
                None => Page::unreached(key),
            };
            let made = builder.kernel.expand(Job { page, arrivals }, &mut scratch);
            if made.width > 0 {
                builder.push(key, &made);
            } else if !page.entries.is_empty() {
                filled.push(key);
            }
        }
        filled
    }
}
