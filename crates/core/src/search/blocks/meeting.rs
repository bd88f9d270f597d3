//! The positions that two layers share, when each is stored up to its own symmetry.

use super::layout::MAX_PLACES;
use super::orbits::{Group, Renamer};
use super::page::{Block, Entry, Page};
use crate::search::space::Code;

#[derive(Clone, Copy)]
pub(super) struct StoredLayer<'a, const P: usize> {
    pub pages: &'a [Page<P>],
    pub group: &'a Group<P>,
}

/// The positions of `ours` that `view` turns into positions of `theirs`, in no order.
pub(super) fn shared<const P: usize>(
    ours: StoredLayer<P>,
    theirs: StoredLayer<P>,
    view: &Renamer<P>,
) -> Vec<Code> {
    let mut shared = Vec::new();
    for page in ours.pages {
        for (key, unfold) in ours.group.orbit(page.key) {
            let (their_key, fold) = theirs.group.stored(view.key(key));
            let Ok(index) = theirs.pages.binary_search_by_key(&their_key, |page| page.key) else {
                continue;
            };
            for entry in shared_entries(page, &theirs.pages[index], [unfold, view, fold]) {
                shared.extend(unfold.entry(entry).codes(key));
            }
        }
    }
    shared
}

/// What there is of `ours` that the renamings, one after another, turn into a part of `theirs`.
fn shared_entries<'a, const P: usize>(
    ours: &'a Page<P>,
    theirs: &'a Page<P>,
    renamers: [&'a Renamer<P>; 3],
) -> impl Iterator<Item = Entry<P>> {
    let mut indices = [0u8; MAX_PLACES];
    for (index, entry) in theirs.entries.iter().enumerate() {
        indices[usize::from(entry.place)] = index as u8;
    }
    let is_as_stored = renamers.iter().all(|renamer| renamer.is_identity());
    ours.entries.iter().filter_map(move |&Entry { block, place }| {
        let their_place = renamers.iter().fold(place, |place, renamer| renamer.place(place));
        let entry = theirs.entries[usize::from(indices[usize::from(their_place)])];
        let their_block = (entry.place == their_place).then_some(entry.block)?;
        let their_bit = |bit| renamers.iter().fold(bit, |bit, renamer| renamer.bit(bit));
        let block = if is_as_stored {
            block & their_block
        } else {
            Block::of(block.bits().filter(|&bit| their_block.contains(their_bit(bit))))
        };
        (!block.is_empty()).then_some(Entry { block, place })
    })
}
