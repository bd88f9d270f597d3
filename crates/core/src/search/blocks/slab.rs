//! Pages, stored end to end.
//!
//! An allocation for each page would cost more than a small page's moves. And all slabs have one
//! size, so those of the layer that is dropped can hold the layer that is made.

use std::sync::Mutex;

use super::kernel::Made;
use super::page::{Entry, Page, Places};
use crate::search::space::Code;

pub(super) const ENTRIES_A_SLAB: usize = 3900;

#[derive(Debug)]
struct Heading {
    key: Code,
    /// Of the page's entries.
    begin: u16,
    end: u16,
    reached: Places,
}

#[derive(Debug)]
pub(super) struct Slab<const P: usize> {
    index: Vec<Heading>,
    entries: Vec<Entry<P>>,
}

impl<const P: usize> Slab<P> {
    /// Gives where the page's entries begin.
    #[inline]
    pub(super) fn push(&mut self, key: Code, page: &Made<P>) -> u16 {
        let begin = self.entries.len() as u16;
        self.entries.extend_from_slice(page.leaving);
        self.entries.extend_from_slice(page.staying);
        let end = self.entries.len() as u16;
        self.index.push(Heading { key, begin, end, reached: page.reached });
        begin
    }

    #[inline]
    pub(super) fn entries(&self) -> &[Entry<P>] {
        &self.entries
    }

    pub(super) fn has_room_for(&self, page: &Made<P>) -> bool {
        self.entries.len() + page.leaving.len() + page.staying.len() <= ENTRIES_A_SLAB
    }

    #[inline]
    fn page<'a>(&'a self, heading: &'a Heading) -> Page<'a, P> {
        let entries = &self.entries[heading.begin.into()..heading.end.into()];
        Page { key: heading.key, entries, reached: &heading.reached }
    }

    #[inline]
    pub(super) fn pages(&self) -> impl Iterator<Item = Page<'_, P>> {
        self.index.iter().map(|heading| self.page(heading))
    }

    pub(super) fn first_key(&self) -> Code {
        self.index[0].key
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.index[..]) + size_of_val(&self.entries[..])
    }
}

/// The page with this key, among slabs that are in order.
pub(super) fn find<const P: usize>(slabs: &[Slab<P>], key: Code) -> Option<Page<'_, P>> {
    let slab = &slabs[slabs.partition_point(|slab| slab.first_key() <= key).checked_sub(1)?];
    let at = slab.index.binary_search_by_key(&key, |heading| heading.key).ok()?;
    Some(slab.page(&slab.index[at]))
}

/// Slabs that are free to be filled again.
#[derive(Default)]
pub(super) struct Spares<const P: usize>(Mutex<Vec<Slab<P>>>);

impl<const P: usize> Spares<P> {
    pub(super) fn new(slabs: Vec<Slab<P>>) -> Self {
        Self(Mutex::new(slabs))
    }

    pub(super) fn take(&self) -> Slab<P> {
        let spare = self.0.lock().expect("no holder panics").pop();
        let mut slab = spare.unwrap_or_else(|| Slab {
            index: Vec::new(),
            entries: Vec::with_capacity(ENTRIES_A_SLAB),
        });
        slab.index.clear();
        slab.entries.clear();
        slab
    }
}
