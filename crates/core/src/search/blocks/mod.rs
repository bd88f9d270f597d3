//! The fast frontier, for up to eight pegs: hundreds of positions at a time.
//!
//! A layer is a list of pages in order of key. Nearly all moves stay within a page, and the rest
//! are sorted to the page that they lead to. So each page of the next layer is made on its own, in
//! the processor's nearest cache, with no hash table and no lock.

mod kernel;
mod layout;
mod meeting;
mod orbits;
mod page;

use std::collections::HashMap;
use std::sync::Arc;

use super::frontier::Frontier;
use super::limits::{MemoryQuota, Stop};
use super::space::{Code, Space};
use super::symmetry::Renaming;
use crate::work::parallel;
use kernel::{Job, Kernel, PageEdge, Scratch};
use layout::{Layout, MAX_PLACES};
use meeting::StoredLayer;
use orbits::{Group, Renamer};
use page::{Block, DensePage, Entry, Page};

/// A thread takes pages until they hold about this many blocks: some 50 microseconds of work.
const BLOCKS_A_BATCH: usize = 4096;
/// What a job costs apart from its blocks, counted in blocks.
const BLOCKS_A_JOB: usize = 8;
/// Fewer batches are not worth starting threads for.
const MIN_PARALLEL_BATCHES: usize = 4;

/// Every layer so far, which is kept if moves are one-way.
type Seen<const P: usize> = Option<HashMap<Code, Box<DensePage<P>>>>;

pub(super) struct BlockFrontier<const P: usize> {
    space: Space,
    kernel: Arc<Kernel<P>>,
    group: Group<P>,
    previous: Layer<P>,
    current: Layer<P>,
    seen: Seen<P>,
}

#[derive(Default)]
struct Layer<const P: usize> {
    pages: Vec<Page<P>>,
    /// With the positions that symmetry leaves out.
    width: u64,
    bytes: usize,
}

impl<const P: usize> Layer<P> {
    fn push(&mut self, page: Page<P>, width: u32, group: &Group<P>) {
        self.width += u64::from(width) * group.orbit_size(page.key);
        self.bytes += page.bytes();
        self.pages.push(page);
    }

    fn append(&mut self, other: Self) {
        self.width += other.width;
        self.bytes += other.bytes;
        self.pages.extend(other.pages);
    }
}

fn empty_dense_page<const P: usize>() -> Box<DensePage<P>> {
    Box::new([Block::EMPTY; MAX_PLACES])
}

impl<const P: usize> BlockFrontier<P> {
    fn with_kernel(space: Space, kernel: Arc<Kernel<P>>, sources: &[Code]) -> Self {
        let (key_shift, place_shift) = (Layout::<P>::KEY_SHIFT, Layout::<P>::PLACE_SHIFT);
        let (group, mut current) = (Group::keeping(&space, sources), Layer::default());
        let mut seen = space.is_directed().then(HashMap::new);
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
            if let Some(seen) = &mut seen {
                let dense = seen.entry(key).or_insert_with(empty_dense_page);
                entries.iter().for_each(|entry| dense[usize::from(entry.place)] = entry.block);
            }
            current.push(kernel.page(key, &entries), codes.len() as u32, &group);
        }
        Self { space, kernel, group, previous: Layer::default(), current, seen }
    }

    fn stored<'a>(&'a self, layer: &'a Layer<P>) -> StoredLayer<'a, P> {
        StoredLayer { pages: &layer.pages, group: &self.group }
    }

    fn shared_with(&self, theirs: StoredLayer<P>, view: Renaming) -> Vec<Code> {
        let view = Renamer::new(&self.space, view);
        let mut codes = meeting::shared(self.stored(&self.current), theirs, &view);
        codes.sort_unstable();
        codes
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
        let (kernel, group, mut edges_in) = (&self.kernel, &self.group, Vec::new());
        self.current.pages.iter().for_each(|page| kernel.edges_out(page, group, &mut edges_in));
        edges_in.sort_unstable_by_key(|edge| edge.key);
        quota.reserve(size_of_val(&edges_in[..]))?;
        let previous = std::mem::take(&mut self.previous).pages;
        let batches = batches(&self.current.pages, previous, &edges_in, &mut self.seen, quota)?;

        let threads = if batches.len() < MIN_PARALLEL_BATCHES { 1 } else { quota.threads() };
        let done = parallel::map(threads, batches, |batch| {
            quota.check()?;
            let (mut scratch, mut part, mut seen_pages) =
                (Scratch::new(), Layer::default(), Vec::new());
            // The previous layer goes as the next one grows, so only two are ever held in full.
            let freed = batch.iter().flat_map(|job| &job.previous).map(Page::bytes).sum();
            for mut job in batch {
                if let Some((page, width)) = kernel.expand(&mut job, &mut scratch) {
                    part.push(page, width, group);
                }
                seen_pages.extend(job.seen.map(|dense| (job.key, dense)));
            }
            quota.release(freed);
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
            + self.seen.as_ref().map_or(0, HashMap::len) * size_of::<DensePage<P>>()) as u64
    }

    fn symmetries(&self) -> u64 {
        self.group.order() as u64
    }

    fn step_back(&mut self) {
        self.current = std::mem::take(&mut self.previous);
    }

    fn codes(&self) -> Vec<Code> {
        let mut codes = Vec::with_capacity(self.width() as usize);
        for page in &self.current.pages {
            for (key, renamer) in self.group.orbit(page.key) {
                codes
                    .extend(page.entries.iter().flat_map(|&entry| renamer.entry(entry).codes(key)));
            }
        }
        codes.sort_unstable();
        codes
    }

    fn intersection(&self, other: &Self) -> Vec<Code> {
        // One side is gone through in full, so let it be the narrower.
        let (ours, theirs) =
            if self.width() <= other.width() { (self, other) } else { (other, self) };
        ours.shared_with(theirs.stored(&theirs.current), Renaming::IDENTITY)
    }

    fn mirror_intersection(&self, view: Renaming, is_with_previous: bool) -> Vec<Code> {
        self.shared_with(
            self.stored(if is_with_previous { &self.previous } else { &self.current }),
            view,
        )
    }
}

/// One job for each page that the next layer may have, in order and in batches.
fn batches<'a, const P: usize>(
    current: &'a [Page<P>],
    previous: Vec<Page<P>>,
    edges_in: &'a [PageEdge<'a, P>],
    seen: &mut Seen<P>,
    quota: &MemoryQuota,
) -> Result<Vec<Vec<Job<'a, P>>>, Stop> {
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
                || quota.reserve(size_of::<DensePage<P>>()).map(|()| empty_dense_page()),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{limits::Monitor, plain::PlainFrontier};
    use crate::{Control, Rules};

    fn assert_same_layers<const P: usize>(blocks: &BlockFrontier<P>, source: Code) {
        let (space, control) = (blocks.space, Control::new().threads(3));
        let (mut fast, mut plain) =
            (blocks.start_from(&[source]), PlainFrontier::new(space).start_from(&[source]));
        while plain.width() > 0 {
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
                        assert_same_layers(blocks, *source);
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

    #[test]
    fn they_do_on_more_pegs_too() {
        assert_kernels_agree::<5>(5, &[1, 4, 7]);
        assert_kernels_agree::<6>(6, &[2, 7]);
        assert_kernels_agree::<7>(7, &[3, 6]);
        assert_kernels_agree::<8>(8, &[6]);
    }
}
