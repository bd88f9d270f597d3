//! The fast frontier, for three or four pegs: 256 positions at a time.
//!
//! A layer is a list of pages in order of key. Nearly all moves stay within a page, and the rest
//! are sorted to the page that they lead to. So each page of the next layer is made on its own, in
//! the processor's nearest cache, with no hash table and no lock.

mod kernel;
mod page;

use std::collections::HashMap;
use std::sync::Arc;

use super::frontier::Frontier;
use super::limits::{MemoryQuota, Stop};
use super::space::{Code, Space};
use crate::parallel;
use kernel::{Job, Kernel, PageEdge, Scratch};
use page::{BLOCKS_A_PAGE, Block, DensePage, Entry, KEY_SHIFT, PLACE_SHIFT, Page};

/// A thread takes pages until they hold about this many blocks: some 50 microseconds of work.
const BLOCKS_A_BATCH: usize = 4096;
/// What a job costs apart from its blocks, counted in blocks.
const BLOCKS_A_JOB: usize = 8;
/// Fewer batches are not worth starting threads for.
const MIN_PARALLEL_BATCHES: usize = 4;

pub(super) struct BlockFrontier {
    kernel: Arc<Kernel>,
    previous: Layer,
    current: Layer,
    /// Every layer so far, if moves are one-way.
    seen: Option<HashMap<Code, Box<DensePage>>>,
}

#[derive(Default)]
struct Layer {
    pages: Vec<Page>,
    width: u64,
    bytes: usize,
}

impl Layer {
    fn push(&mut self, page: Page, width: u32) {
        self.width += u64::from(width);
        self.bytes += page.bytes();
        self.pages.push(page);
    }

    fn append(&mut self, other: Layer) {
        self.width += other.width;
        self.bytes += other.bytes;
        self.pages.extend(other.pages);
    }
}

fn empty_dense_page() -> Box<DensePage> {
    Box::new([Block::default(); BLOCKS_A_PAGE])
}

impl Frontier for BlockFrontier {
    fn new(space: Space) -> Self {
        let (previous, current) = Default::default();
        Self {
            kernel: Arc::new(Kernel::new(space)),
            previous,
            current,
            seen: space.is_directed().then(HashMap::new),
        }
    }

    fn start_from(&self, sources: &[Code]) -> Self {
        let (mut current, mut seen) =
            (Layer::default(), self.seen.as_ref().map(|_| HashMap::new()));
        let entry = |codes: &[Code]| {
            let mut block = Block::default();
            codes.iter().for_each(|&code| block.insert(code as u8));
            Entry { block, place: (codes[0] >> PLACE_SHIFT) as u8 }
        };
        for codes in sources.chunk_by(|a, b| a >> KEY_SHIFT == b >> KEY_SHIFT) {
            let (key, entries) = (
                codes[0] >> KEY_SHIFT,
                codes
                    .chunk_by(|a, b| a >> PLACE_SHIFT == b >> PLACE_SHIFT)
                    .map(entry)
                    .collect::<Vec<_>>(),
            );
            if let Some(seen) = &mut seen {
                let dense = seen.entry(key).or_insert_with(empty_dense_page);
                entries.iter().for_each(|entry| dense[usize::from(entry.place)] = entry.block);
            }
            current.push(self.kernel.page(key, &entries), codes.len() as u32);
        }
        Self { kernel: self.kernel.clone(), previous: Layer::default(), current, seen }
    }

    fn advance(&mut self, quota: &MemoryQuota) -> Result<(), Stop> {
        let mut edges_in: Vec<PageEdge> =
            self.current.pages.iter().flat_map(|page| self.kernel.edges_out(page)).collect();
        edges_in.sort_unstable_by_key(|edge| edge.key);
        quota.reserve(size_of_val(&edges_in[..]))?;
        let previous = std::mem::take(&mut self.previous).pages;
        let batches = batches(&self.current.pages, previous, &edges_in, &mut self.seen, quota)?;

        let threads = if batches.len() < MIN_PARALLEL_BATCHES { 1 } else { quota.threads() };
        let kernel = &self.kernel;
        let done = parallel::map(threads, batches, |batch| {
            quota.check()?;
            let (mut scratch, mut part, mut seen_pages) =
                (Scratch::new(), Layer::default(), Vec::new());
            for mut job in batch {
                if let Some((page, width)) = kernel.expand(&mut job, &mut scratch) {
                    part.push(page, width);
                }
                seen_pages.extend(job.seen.map(|dense| (job.key, dense)));
            }
            quota.reserve(part.bytes).map(|()| (part, seen_pages))
        });

        let mut next = Layer::default();
        for outcome in done {
            let (part, seen_pages) = outcome?;
            next.append(part);
            if let Some(seen) = &mut self.seen {
                seen.extend(seen_pages);
            }
        }
        self.previous = std::mem::replace(&mut self.current, next);
        Ok(())
    }

    fn width(&self) -> u64 {
        self.current.width
    }

    fn bytes(&self) -> u64 {
        (self.previous.bytes
            + self.current.bytes
            + self.seen.as_ref().map_or(0, HashMap::len) * size_of::<DensePage>()) as u64
    }

    fn codes(&self) -> impl Iterator<Item = Code> {
        self.current.pages.iter().flat_map(Page::codes)
    }

    fn intersection(&self, other: &Self) -> Vec<Code> {
        let mut intersection = Vec::new();
        for (ours, theirs) in matching(&self.current.pages, &other.current.pages, |page| page.key) {
            for (a, b) in matching(&ours.entries, &theirs.entries, |entry| entry.place.into()) {
                intersection.extend(ours.codes_in(Entry { block: a.block & b.block, ..*a }));
            }
        }
        intersection
    }
}

/// One job for each page that the next layer may have, in order and in batches.
fn batches<'a>(
    current: &'a [Page],
    previous: Vec<Page>,
    edges_in: &'a [PageEdge<'a>],
    seen: &mut Option<HashMap<Code, Box<DensePage>>>,
    quota: &MemoryQuota,
) -> Result<Vec<Vec<Job<'a>>>, Stop> {
    let (mut current, mut previous) = (current.iter().peekable(), previous.into_iter().peekable());
    let mut edges_in = edges_in.chunk_by(|a, b| a.key == b.key).peekable();
    let (mut batches, mut batch, mut load) = (Vec::new(), Vec::new(), 0);
    while let Some(key) = current
        .peek()
        .map(|page| page.key)
        .into_iter()
        .chain(edges_in.peek().map(|group| group[0].key))
        .min()
    {
        while previous.next_if(|page| page.key < key).is_some() {}
        let dense = |seen: &mut HashMap<_, _>| {
            seen.remove(&key).map_or_else(
                || quota.reserve(size_of::<DensePage>()).map(|()| empty_dense_page()),
                Ok,
            )
        };
        let job = Job {
            key,
            current: current.next_if(|page| page.key == key),
            previous: previous.next_if(|page| page.key == key),
            seen: seen.as_mut().map(dense).transpose()?,
            edges_in: edges_in.next_if(|group| group[0].key == key).unwrap_or_default(),
        };
        load += job.current.map_or(0, |page| page.entries.len()) + BLOCKS_A_JOB;
        batch.push(job);
        if load >= BLOCKS_A_BATCH {
            quota.reserve(size_of_val(&batch[..]))?;
            batches.push(std::mem::take(&mut batch));
            load = 0;
        }
    }
    batches.push(batch);
    Ok(batches)
}

/// The pairs with equal keys from two lists that are in order of key.
fn matching<'a, T>(
    ours: &'a [T],
    mut theirs: &'a [T],
    key: impl Fn(&T) -> Code,
) -> impl Iterator<Item = (&'a T, &'a T)> {
    ours.iter().filter_map(move |item| {
        theirs = &theirs[theirs.iter().take_while(|other| key(other) < key(item)).count()..];
        theirs.first().filter(|other| key(other) == key(item)).map(|other| (item, other))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{limits::Monitor, plain::PlainFrontier};
    use crate::{Control, Rules};

    fn assert_same_layers(space: Space, blocks: &BlockFrontier) {
        let (control, sources) = (
            Control::new().threads(3),
            [0b01_10_00_01_10_00_10_01_00 & ((1 << (2 * space.disks)) - 1)],
        );
        let (mut fast, mut plain) =
            (blocks.start_from(&sources), PlainFrontier::new(space).start_from(&sources));
        while plain.width() > 0 {
            fast.advance_within(&mut Monitor::new(&control), 0).unwrap();
            plain.advance_within(&mut Monitor::new(&control), 0).unwrap();
            assert!(fast.width() == plain.width() && fast.codes().eq(plain.codes()), "{space:?}");
        }
    }

    #[test]
    fn both_kernels_make_the_layers_of_the_plain_frontier() {
        for rules in [Rules::Classic, Rules::Adjacent, Rules::Cyclic, Rules::Star] {
            for (pegs, disks) in [(3, 2), (3, 9), (4, 0), (4, 3), (4, 6), (4, 10)] {
                let space = Space::new(rules, pegs, disks).unwrap();
                assert_same_layers(space.reversed(), &BlockFrontier::new(space.reversed()));
                #[cfg(target_arch = "x86_64")]
                assert_same_layers(
                    space,
                    &BlockFrontier {
                        kernel: Arc::new(Kernel::new(space).portable()),
                        ..BlockFrontier::new(space)
                    },
                );
            }
        }
    }
}
