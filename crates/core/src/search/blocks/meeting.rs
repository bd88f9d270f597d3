//! The positions that two layers share, when each is stored up to its own symmetry.
//!
//! Their blocks hold positions of earlier layers too, but none of those is shared at the first meeting.

use super::lanes::Lanes;
use super::layer::Layer;
use super::layout::MAX_PLACES;
use super::orbits::{Group, Renamer};
use super::page::{Block, Entry, Page};
use super::slab;
use crate::search::space::{Code, Space};
use crate::search::symmetry::Renaming;

#[derive(Clone, Copy)]
pub(super) struct StoredLayer<'a, const P: usize> {
    pub layer: &'a Layer<P>,
    pub group: &'a Group<P>,
}

/// The positions of `ours` that `view` turns into positions of `theirs`, in order.
pub(super) fn shared<const P: usize>(
    space: &Space,
    ours: StoredLayer<P>,
    theirs: StoredLayer<P>,
    view: Renaming,
) -> Vec<Code> {
    // For most of a search, the largest disk alone keeps the two apart.
    let [our_pegs, their_pegs] =
        [ours, theirs].map(|side| side.group.all_images(side.layer.pegs_of_largest));
    if view.of_pegs(our_pegs) & their_pegs == 0 {
        return Vec::new();
    }
    let (view, mut shared) = (&Renamer::new(space, view), Vec::new());
    let is_as_stored = view.is_identity() && ours.group.order() * theirs.group.order() == 1;
    // Keys that are as they are stored come in order, so the other layer is gone through only once.
    let mut their_pages = theirs.layer.pages().peekable();
    for page in ours.layer.pages() {
        for (key, unfold) in ours.group.orbit(page.key) {
            let (their_key, fold) = theirs.group.stored(view.key(key));
            let their_page = if is_as_stored {
                while their_pages.next_if(|page| page.key < key).is_some() {}
                their_pages.next_if(|page| page.key == key)
            } else {
                slab::find(&theirs.layer.slabs, their_key)
            };
            if let Some(their_page) = their_page {
                let entries = shared_entries(page, their_page, [unfold, view, fold]);
                shared.extend(entries.flat_map(|entry| unfold.entry(entry).codes(key)));
            }
        }
    }
    shared.sort_unstable();
    shared
}

/// What there is of `ours` that the renamings, one after another, turn into a part of `theirs`.
fn shared_entries<'a, const P: usize>(
    ours: Page<'a, P>,
    theirs: Page<'a, P>,
    renamers: [&'a Renamer<P>; 3],
) -> impl Iterator<Item = Entry<P>> {
    let mut indices = [0u8; MAX_PLACES];
    for (index, entry) in theirs.entries.iter().enumerate() {
        indices[usize::from(entry.place)] = index as u8;
    }
    ours.entries.iter().filter_map(move |&Entry { block, place }| {
        let their_place = renamers.iter().fold(place, |place, renamer| renamer.place(place));
        let entry = theirs.entries[usize::from(indices[usize::from(their_place)])];
        let their_block = (entry.place == their_place).then_some(entry.block)?;
        let meets = |block| {
            let renamed = renamers.iter().fold(block, |block, renamer| renamer.block(block));
            !renamed.and(their_block).is_empty()
        };
        let shared = || block.bits().filter(|&bit| meets(Block::of([bit].into_iter())));
        meets(block).then(|| Entry { block: Block::of(shared()), place })
    })
}
