//! A layer as pages in order of key, and how threads share the making of the next one.
//!
//! The keys are cut into ranges. A thread takes one range of each layer, and of the positions that
//! arrive from other pages, and makes that range of the next layer with no lock and no hash table.

use std::ops::Range;
use std::sync::Arc;

use super::kernel::{Arrival, Job, Kernel, Made, Scratch};
use super::layout::MAX_PLACES;
use super::orbits::Group;
use super::page::{Block, DensePage, Page};
use super::slab::{ENTRIES_A_SLAB, Slab, Spares};
use crate::search::limits::{MemoryQuota, Stop};
use crate::search::space::Code;
use crate::work::parallel;

/// Enough batches that no thread waits long for the last, but each of so many blocks that it is
/// worth a thread, and that its last slab wastes little.
const BATCHES_A_THREAD: usize = 16;
const BLOCKS_A_BATCH: Range<usize> = 2 * ENTRIES_A_SLAB..48 * ENTRIES_A_SLAB;

/// Everything so far on each page, in order of key. It is kept if moves are one-way.
pub(super) type Seen<const P: usize> = Vec<(Code, Box<DensePage<P>>)>;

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
    pub slabs: Vec<Arc<Slab<P>>>,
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

    pub(super) fn push(&mut self, key: Code, Made { leaving, staying, exits, width }: Made<P>) {
        if self.slab.as_ref().is_some_and(|slab| !slab.has_room_for(leaving.len() + staying.len()))
        {
            self.end_slab();
        }
        let begin =
            self.slab.get_or_insert_with(|| self.spares.take()).push(key, [leaving, staying])
                as u16;
        self.layer.width += u64::from(width) * self.group.orbit_size(key);
        self.layer.pegs_of_largest |= self.kernel.peg_of_largest(key);
        let slab = self.layer.slabs.len().try_into().expect("a batch is far smaller");
        let more = leaving.len().saturating_sub(1) as u8;
        for (pair, target) in self.kernel.moves_of_key(key, exits) {
            let ways = self.group.ways_to_stored(target);
            ways.for_each(|(key, renaming)| {
                self.exits.push(Exit { key, renaming, pair, slab, begin, more })
            });
        }
    }

    fn end_slab(&mut self) {
        self.layer.bytes += self.slab.as_ref().map_or(0, Slab::bytes);
        self.layer.slabs.extend(self.slab.take().map(Arc::new));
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
    keys: Range<Code>,
    current: &'a [Arc<Slab<P>>],
    previous: Vec<Arc<Slab<P>>>,
    /// Exits, with the slabs that they count from.
    arrivals: Vec<(&'a [Arc<Slab<P>>], &'a [Exit])>,
    seen: Option<&'a mut [(Code, Box<DensePage<P>>)]>,
}

impl<const P: usize> Layer<P> {
    pub(super) fn pages(&self) -> impl Iterator<Item = Page<'_, P>> {
        self.slabs.iter().flat_map(|slab| slab.pages())
    }

    /// The next layer. The previous one goes as that grows, so only two are ever held in full.
    pub(super) fn next(
        &mut self,
        previous: Self,
        mut seen: Option<&mut Seen<P>>,
        (kernel, group): (&Kernel<P>, &Group<P>),
        quota: &MemoryQuota,
    ) -> Result<Self, Stop> {
        let (spares, exits) = (Spares::default(), std::mem::take(&mut self.exits));
        let batches = self.batches(previous.slabs, &exits, seen.as_deref_mut(), quota.threads());
        let parts = parallel::map(quota.threads(), batches, |mut batch| {
            quota.check()?;
            let mut builder = Builder::new(kernel, group, &spares);
            let newly_seen = batch.expand(&mut builder, quota)?;
            quota.release(batch.previous.into_iter().map(|slab| spares.give_back(slab)).sum());
            let part = builder.finish();
            quota.reserve(part.bytes).map(|()| (part, newly_seen))
        });
        self.bytes -= exits.iter().map(|(_, exits)| size_of_val(&exits[..])).sum::<usize>();

        let mut next = Self::default();
        for outcome in parts {
            let (part, mut newly_seen) = outcome?;
            next.exits.extend(part.exits.into_iter().map(|(_, exits)| (next.slabs.len(), exits)));
            next.slabs.extend(part.slabs);
            next.width += part.width;
            next.pegs_of_largest |= part.pegs_of_largest;
            next.bytes += part.bytes;
            seen.iter_mut().for_each(|seen| seen.append(&mut newly_seen));
        }
        // A stable sort merely merges the two runs.
        seen.iter_mut().for_each(|seen| seen.sort_by_key(|&(key, _)| key));
        Ok(next)
    }

    fn batches<'a>(
        &'a self,
        previous: Vec<Arc<Slab<P>>>,
        exits: &'a [(usize, Vec<Exit>)],
        seen: Option<&'a mut Seen<P>>,
        threads: usize,
    ) -> Vec<Batch<'a, P>> {
        let blocks = self.slabs.iter().map(|slab| slab.entries().len()).sum::<usize>();
        let share =
            (blocks / (threads * BATCHES_A_THREAD)).clamp(BLOCKS_A_BATCH.start, BLOCKS_A_BATCH.end);
        let (mut batches, mut rest, mut seen) =
            (Vec::new(), &self.slabs[..], seen.map(Vec::as_mut_slice));
        while !rest.is_empty() {
            let mut load = 0;
            let count = rest.iter().position(|slab| {
                load += slab.entries().len();
                load > share
            });
            let current;
            (current, rest) = rest.split_at(count.unwrap_or(rest.len()));
            let first = batches.last().map_or(0, |last: &Batch<P>| last.keys.end);
            let keys = first..rest.first().map_or(Code::MAX, |slab| slab.first_key());
            let before = previous.partition_point(|slab| slab.last_key() < keys.start);
            let overlapping =
                previous[before..].iter().take_while(|slab| slab.first_key() < keys.end);
            let seen = seen.as_mut().and_then(|seen| {
                seen.split_off_mut(..seen.partition_point(|page| page.0 < keys.end))
            });
            batches.push(Batch {
                previous: overlapping.cloned().collect(),
                keys,
                current,
                arrivals: Vec::new(),
                seen,
            });
        }
        for (first_slab, exits) in exits {
            let mut rest = &exits[..];
            while let Some(first) = rest.first() {
                let target = batches.partition_point(|batch| batch.keys.end <= first.key);
                let arriving;
                (arriving, rest) =
                    rest.split_at(rest.partition_point(|exit| exit.key < batches[target].keys.end));
                batches[target].arrivals.push((&self.slabs[*first_slab..], arriving));
            }
        }
        batches
    }
}

impl<const P: usize> Batch<'_, P> {
    /// Gives the pages that are seen for the first time, if those are kept.
    fn expand(&mut self, builder: &mut Builder<P>, quota: &MemoryQuota) -> Result<Seen<P>, Stop> {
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
        let [mut current, mut previous] = [self.current, &self.previous]
            .map(|slabs| slabs.iter().flat_map(|slab| slab.pages()).peekable());
        let (mut scratch, mut newly_seen, mut seen_before) = (Scratch::new(), Seen::new(), 0);
        while let Some(key) = current
            .peek()
            .map(|page| page.key)
            .into_iter()
            .chain(arrivals.peek().map(|all| all[0].key))
            .min()
        {
            while previous.next_if(|page| page.key < key).is_some() {}
            let seen = match &mut self.seen {
                Some(seen) => {
                    seen_before +=
                        seen[seen_before..].iter().take_while(|page| page.0 < key).count();
                    if let Some((_, dense)) = seen.get_mut(seen_before).filter(|page| page.0 == key)
                    {
                        Some(&mut **dense)
                    } else {
                        quota.reserve(size_of::<DensePage<P>>())?;
                        newly_seen.push((key, Box::new([Block::EMPTY; MAX_PLACES])));
                        newly_seen.last_mut().map(|page| &mut *page.1)
                    }
                }
                None => None,
            };
            let [current, previous] = [&mut current, &mut previous].map(|pages| {
                pages.next_if(|page| page.key == key).map_or(&[][..], |page| page.entries)
            });
            let arrivals = arrivals.next_if(|all| all[0].key == key).unwrap_or_default();
            let made =
                builder.kernel.expand(Job { current, previous, seen, arrivals }, &mut scratch);
            if made.width > 0 {
                builder.push(key, made);
            }
        }
        Ok(newly_seen)
    }
}
