//! Pages, stored end to end.
//!
//! An allocation for each page would cost more than a small page's moves. And all slabs have one
//! size, so those of the layer that is dropped can hold the layer that is made.

use std::sync::{Arc, Mutex};

use super::page::{Entry, Page};
use crate::search::space::Code;

pub(super) const ENTRIES_A_SLAB: usize = 3900;

#[derive(Debug)]
pub(super) struct Slab<const P: usize> {
    /// Each page's key, and where its entries begin and end.
    index: Vec<(Code, u32, u32)>,
    entries: Vec<Entry<P>>,
}

impl<const P: usize> Slab<P> {
    /// Gives where the page's entries begin.
    #[inline]
    pub(super) fn push(&mut self, key: Code, parts: [&[Entry<P>]; 2]) -> usize {
        let begin = self.entries.len();
        parts.iter().for_each(|part| self.entries.extend_from_slice(part));
        self.index.push((key, begin as u32, self.entries.len() as u32));
        begin
    }

    #[inline]
    pub(super) fn entries(&self) -> &[Entry<P>] {
        &self.entries
    }

    pub(super) fn has_room_for(&self, entries: usize) -> bool {
        self.entries.len() + entries <= ENTRIES_A_SLAB
    }

    fn len(&self) -> usize {
        self.index.len()
    }

    #[inline]
    fn page(&self, at: usize) -> Page<'_, P> {
        let (key, begin, end) = self.index[at];
        Page { key, entries: &self.entries[begin as usize..end as usize] }
    }

    #[inline]
    pub(super) fn pages(&self) -> impl Iterator<Item = Page<'_, P>> {
        (0..self.len()).map(|at| self.page(at))
    }

    pub(super) fn first_key(&self) -> Code {
        self.index[0].0
    }

    pub(super) fn last_key(&self) -> Code {
        self.index[self.len() - 1].0
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.index[..]) + size_of_val(&self.entries[..])
    }
}

/// The page with this key, among slabs that are in order.
pub(super) fn find<const P: usize>(slabs: &[Arc<Slab<P>>], key: Code) -> Option<Page<'_, P>> {
    let slab = slabs.get(slabs.partition_point(|slab| slab.last_key() < key))?;
    Some(slab.page(slab.index.partition_point(|&(other, ..)| other < key)))
        .filter(|page| page.key == key)
}

/// Slabs that are free to be filled again.
#[derive(Default)]
pub(super) struct Spares<const P: usize>(Mutex<Vec<Slab<P>>>);

impl<const P: usize> Spares<P> {
    pub(super) fn take(&self) -> Slab<P> {
        let spare = self.0.lock().expect("no holder panics").pop();
        spare.unwrap_or_else(|| Slab {
            index: Vec::new(),
            entries: Vec::with_capacity(ENTRIES_A_SLAB),
        })
    }

    /// Gives the bytes that are freed, which is none while another batch still reads the slab.
    pub(super) fn give_back(&self, slab: Arc<Slab<P>>) -> usize {
        let Some(mut slab) = Arc::into_inner(slab) else { return 0 };
        let bytes = slab.bytes();
        slab.index.clear();
        slab.entries.clear();
        self.0.lock().expect("no holder panics").push(slab);
        bytes
    }
}
