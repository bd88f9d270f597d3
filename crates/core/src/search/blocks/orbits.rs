//! Symmetry, a page at a time.
//!
//! Renaming the pegs turns a page into another, with its bits shuffled. Of each such *orbit* of
//! pages, only the one with the least key is stored. Nearly all moves stay on their page, so they
//! need no renaming at all.

use super::layout::{Layout, MAX_PLACES};
use super::page::{Block, Entry};
use crate::search::space::{Code, Space};
use crate::search::symmetry::{Renaming, symmetries};

/// A renaming, worked out for each part of a code.
#[derive(Debug)]
pub(super) struct Renamer<const P: usize> {
    renaming: Renaming,
    is_identity: bool,
    /// A 1 for each bit of a key, and the renaming of a few of its disks at a time.
    key_bits: Code,
    key_parts: [u8; 256],
    /// Of a block. A small puzzle has fewer than a block has room for.
    block_disks: usize,
    places: [u8; MAX_PLACES],
}

impl<const P: usize> Renamer<P> {
    /// As many whole disks as fit a byte.
    const PART_BITS: usize = 8 - 8 % Layout::<P>::BITS_A_DISK;

    pub(super) fn new(space: &Space, renaming: Renaming) -> Self {
        let [small, middle, key_space] = parts::<P>(space);
        let (mut places, mut key_parts) = ([0; MAX_PLACES], [0; 256]);
        if renaming != Renaming::IDENTITY {
            for (place, renamed) in places[..Layout::<P>::PLACES].iter_mut().enumerate() {
                let code = renaming.apply(&middle, Layout::<P>::code_of_place(place));
                *renamed = Layout::<P>::place_of(code);
            }
            let part = space.with_disks(Self::PART_BITS / space.bits);
            for (code, renamed) in (0..1 << Self::PART_BITS).zip(&mut key_parts) {
                *renamed = renaming.apply(&part, code) as u8;
            }
        }
        let key_bits = (1 << (key_space.disks * space.bits)) - 1;
        Self {
            renaming,
            is_identity: renaming == Renaming::IDENTITY,
            key_bits,
            key_parts,
            block_disks: small.disks,
            places,
        }
    }

    #[inline(always)]
    pub(super) fn is_identity(&self) -> bool {
        self.is_identity
    }

    #[inline]
    pub(super) fn key(&self, key: Code) -> Code {
        if self.is_identity() {
            return key;
        }
        let (mut renamed, mut shift) = (0, 0);
        while self.key_bits >> shift != 0 {
            let part = (key >> shift) as usize % (1 << Self::PART_BITS);
            renamed |= Code::from(self.key_parts[part]) << shift;
            shift += Self::PART_BITS;
        }
        renamed & self.key_bits
    }

    #[inline(always)]
    pub(super) fn place(&self, place: u8) -> u8 {
        if self.is_identity() { place } else { self.places[usize::from(place)] }
    }

    /// Disk by disk, the bits that have it on one peg shift to where they have it on that peg's new name.
    #[inline(always)]
    pub(super) fn block(&self, Block(mut words): Block<P>) -> Block<P> {
        if self.is_identity() {
            return Block(words);
        }
        let names = &self.renaming.0[..P];
        for disk in 0..self.block_disks.min(Layout::<P>::WORD_DISKS) {
            let (weight, on_first_peg) =
                (Layout::<P>::WEIGHTS[disk], Layout::<P>::ON_FIRST_PEG[disk]);
            let before = std::mem::replace(&mut words, [0; P]);
            for (peg, &name) in names.iter().enumerate() {
                for (word, before) in words.iter_mut().zip(before) {
                    *word |=
                        (before >> (peg * weight) & on_first_peg) << (usize::from(name) * weight);
                }
            }
        }
        if self.block_disks > Layout::<P>::WORD_DISKS {
            for (word, &name) in words.into_iter().zip(names) {
                words[usize::from(name)] = word;
            }
        }
        Block(words)
    }

    #[inline(always)]
    pub(super) fn entry(&self, Entry { block, place }: Entry<P>) -> Entry<P> {
        Entry { block: self.block(block), place: self.place(place) }
    }
}

/// The disks of a block, of its place, and of the key.
pub(super) fn parts<const P: usize>(space: &Space) -> [Space; 3] {
    let above_block = space.disks.saturating_sub(Layout::<P>::BLOCK_DISKS);
    [
        space.disks.min(Layout::<P>::BLOCK_DISKS),
        above_block.min(Layout::<P>::PLACE_DISKS),
        space.disks.saturating_sub(Layout::<P>::PAGE_DISKS),
    ]
    .map(|disks| space.with_disks(disks))
}

/// The renamings that keep every layer of one frontier, the identity first.
#[derive(Debug)]
pub(super) struct Group<const P: usize>(Vec<Renamer<P>>);

impl<const P: usize> Group<P> {
    pub(super) fn keeping(space: &Space, sources: &[Code]) -> Self {
        // With one page there is nothing to leave out.
        let has_pages = space.disks > Layout::<P>::PAGE_DISKS && !sources.is_empty();
        let renamings =
            if has_pages { symmetries(space, sources) } else { vec![Renaming::IDENTITY] };
        Self(renamings.into_iter().map(|renaming| Renamer::new(space, renaming)).collect())
    }

    pub(super) fn order(&self) -> usize {
        self.0.len()
    }

    /// The key of the page that is stored for this one, and a renaming that leads there.
    #[inline]
    pub(super) fn stored(&self, key: Code) -> (Code, &Renamer<P>) {
        let images = self.0.iter().map(|renamer| (renamer.key(key), renamer));
        images.min_by_key(|&(image, _)| image).unwrap_or((key, &self.0[0]))
    }

    /// The same with the number of every such renaming. A page with symmetry of its own has several.
    #[inline]
    pub(super) fn ways_to_stored(&self, key: Code) -> impl Iterator<Item = (Code, u16)> {
        let (stored, _) = self.stored(key);
        let ways = (0..).zip(&self.0).filter(move |(_, renamer)| renamer.key(key) == stored);
        ways.map(move |(number, _)| (stored, number))
    }

    #[inline]
    pub(super) fn renamer(&self, number: u16) -> &Renamer<P> {
        &self.0[usize::from(number)]
    }

    /// How many pages this one stands for.
    pub(super) fn orbit_size(&self, key: Code) -> u64 {
        match self.0[1..].iter().filter(|renamer| renamer.key(key) == key).count() {
            0 => self.order() as u64,
            others => (self.order() / (others + 1)) as u64,
        }
    }

    /// The key of each of them, with a renaming that leads there.
    #[inline]
    pub(super) fn orbit(&self, key: Code) -> impl Iterator<Item = (Code, &Renamer<P>)> {
        let mut known = Vec::new();
        let images = self.0.iter().map(move |renamer| (renamer.key(key), renamer));
        images.enumerate().filter_map(move |(index, (image, renamer))| {
            let is_new = index == 0 || image != key && !known.contains(&image);
            known.extend((is_new && index > 0).then_some(image));
            is_new.then_some((image, renamer))
        })
    }

    /// Every peg that some renaming makes of one in the set.
    pub(super) fn all_images(&self, pegs: u16) -> u16 {
        self.0.iter().fold(0, |all, renamer| all | renamer.renaming.of_pegs(pegs))
    }
}
