//! Remembers what lines say, because a long list has only a few different ones.
//!
//! Lines that differ only in their step's number share one entry, however the step is labelled. The
//! elements of a bracketed list are remembered in the same way.

use std::ops::Range;

use super::label::{Label, Style};
use super::statement::Statement;
use crate::read::notation::meaning::{Item, Meaning, Setting};
use crate::read::tokens::vocabulary::Vocabulary;
use crate::read::tokens::written::{DiskRef, Form, Written};

pub(crate) const LONGEST_LINE: usize = 256;

/// 32 bytes of a line, which are masked, hashed and compared at once.
type Block = [u64; 4];

/// What a line with a single move says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Known {
    pub written: Written,
    pub form: Form,
    pub setting: Setting,
    pub style: Style,
    pub step: Option<u32>,
    pub has_prose: bool,
    /// Whether it counts among the [plain moves](Statement::plain_moves).
    pub is_plain: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Cache {
    /// By hash, or in the next free slot. A general map needs two loads in turn, and this one.
    slots: Vec<Option<Line>>,
    lines: usize,
    most_lines: usize,
    /// For each length of line, the layout that was used last.
    layouts: Vec<Layout>,
}

#[derive(Debug)]
struct Line {
    /// The line under its layout's mask. Most have one block, which is at hand without a pointer.
    first: Block,
    rest: Box<[Block]>,
    known: Known,
}

impl Line {
    fn hash(&self) -> u64 {
        hash(self.first, self.rest.iter().copied())
    }
}

/// Where a line has the number that counts the lines.
#[derive(Debug, Default, Clone)]
struct Layout {
    counter: Range<usize>,
    /// Zero for the counter and beyond the line. No line has a NUL of its own.
    mask: Vec<Block>,
}

impl Layout {
    fn new(length: usize, counter: Range<usize>) -> Self {
        let mut bytes = [0; LONGEST_LINE];
        bytes[..length].fill(0xff);
        bytes[counter.clone()].fill(0);
        let (blocks, _) = bytes[..length.next_multiple_of(32)].as_chunks();
        Self { mask: blocks.iter().map(block).collect(), counter }
    }

    /// The counter may be the line's first number or its last, or there may be none.
    fn counters(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
        let is_digit = |at: &usize| line[*at].is_ascii_digit();
        let first = (0..line.len())
            .find(is_digit)
            .map(|start| start..start + (start..line.len()).take_while(is_digit).count());
        let last = (0..line.len())
            .rfind(is_digit)
            .map(|end| end + 1 - (0..=end).rev().take_while(is_digit).count()..end + 1)
            .filter(|last| Some(last) != first.as_ref());
        let counters = first.into_iter().chain(last).filter(|counter| counter.len() < 10);
        counters.chain(std::iter::once(0..0))
    }

    /// `None` if too little text follows the line to fill the last block.
    fn key(&self, text: &[u8]) -> Option<impl Iterator<Item = Block> + Clone> {
        let (blocks, _) = text.get(..32 * self.mask.len())?.as_chunks::<32>();
        Some(blocks.iter().zip(&self.mask).map(|(bytes, mask)| {
            let words = block(bytes);
            std::array::from_fn(|index| words[index] & mask[index])
        }))
    }
}

fn block(bytes: &[u8; 32]) -> Block {
    let (words, _) = bytes.as_chunks();
    std::array::from_fn(|index| u64::from_le_bytes(words[index]))
}

fn hash(first: Block, rest: impl Iterator<Item = Block>) -> u64 {
    let mix = |hash: u64, [a, b, c, d]: Block| {
        let sum = (hash ^ a)
            .wrapping_add(b.rotate_left(13) ^ c.rotate_left(29))
            .wrapping_add(d.rotate_left(43));
        let product = u128::from(sum) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    rest.fold(mix(0, first), mix)
}

impl Cache {
    pub(crate) fn new(most_lines: usize) -> Self {
        Self { most_lines, ..Self::default() }
    }

    /// What the first `length` bytes of `text` say. They include the break or bracket that ends them.
    #[inline(always)]
    pub(crate) fn get(&self, text: &[u8], length: usize) -> Option<Known> {
        self.get_with(self.layouts.get(length)?, text)
    }

    /// Whether [`get`](Self::get) finds the line once its counter is sought in another place.
    #[cold]
    pub(crate) fn change_layout(&mut self, text: &[u8], length: usize) -> bool {
        let Some(current) = self.layouts.get(length).filter(|layout| !layout.mask.is_empty())
        else {
            return false;
        };
        let layout = Layout::counters(&text[..length])
            .filter(|counter| *counter != current.counter)
            .map(|counter| Layout::new(length, counter))
            .find(|layout| self.get_with(layout, text).is_some());
        layout.map(|layout| self.layouts[length] = layout).is_some()
    }

    #[inline(always)]
    fn get_with(&self, layout: &Layout, text: &[u8]) -> Option<Known> {
        let mut rest = layout.key(text)?;
        let first = rest.next()?;
        let agree = |ours: Block, theirs: &Block| {
            (0..4).fold(0, |bits, at| bits | ours[at] ^ theirs[at]) == 0
        };
        let mut slot = hash(first, rest.clone()) as usize;
        let known = loop {
            let line = self.slots[slot & (self.slots.len() - 1)].as_ref()?;
            if agree(first, &line.first)
                && line.rest.len() + 1 == layout.mask.len()
                && rest.clone().zip(&line.rest).all(|(ours, theirs)| agree(ours, theirs))
            {
                break &line.known;
            }
            slot = slot.wrapping_add(1);
        };
        if layout.counter.is_empty() {
            return Some(*known);
        }
        let add_digit =
            |number: u32, byte: &u8| Some(number * 10 + char::from(*byte).to_digit(10)?);
        Some(known.counted(text[layout.counter.clone()].iter().try_fold(0, add_digit)?))
    }

    fn put(&mut self, line: Line) {
        let last = self.slots.len() - 1;
        let mut slot = line.hash() as usize & last;
        while self.slots[slot].is_some() {
            slot = (slot + 1) & last;
        }
        self.slots[slot] = Some(line);
    }

    /// `reread` gives what another text says. That shows whether a number only counts the lines.
    pub(crate) fn insert(
        &mut self,
        text: &[u8],
        length: usize,
        known: Known,
        mut reread: impl FnMut(&[u8]) -> Option<Known>,
    ) {
        const OTHER_COUNT: u32 = 987654;
        if self.lines >= self.most_lines || length > LONGEST_LINE {
            return;
        }
        let has_count = known.counted(OTHER_COUNT) != known;
        let only_counts = |counter: &Range<usize>| {
            // A short number is mostly a disk or a peg, and a second reading would be wasted.
            let is_likely = has_count || counter.len() > 2;
            let other = || {
                let digits = OTHER_COUNT.to_string();
                [&text[..counter.start], digits.as_bytes(), &text[counter.end..length]].concat()
            };
            counter.is_empty() || is_likely && reread(&other()) == Some(known.counted(OTHER_COUNT))
        };
        let Some(counter) = Layout::counters(&text[..length]).find(only_counts) else { return };
        let layout = Layout::new(length, counter);
        let key: Vec<Block> = layout.key(text).into_iter().flatten().collect();
        let Some((&first, rest)) = key.split_first() else { return };
        self.lines += 1;
        if self.slots.len() < 8 * self.lines {
            let empty = std::iter::repeat_with(|| None)
                .take((8 * self.lines).next_power_of_two())
                .collect();
            std::mem::replace(&mut self.slots, empty)
                .into_iter()
                .flatten()
                .for_each(|line| self.put(line));
        }
        self.put(Line { first, rest: rest.into(), known });
        self.layouts.resize(self.layouts.len().max(length + 1), Layout::default());
        self.layouts[length] = layout;
    }
}

impl Known {
    pub(crate) fn of(statement: &Statement, vocabulary: &Vocabulary) -> Option<Self> {
        let [Item { meaning: Meaning::Move(written, form), setting, .. }] = statement.items[..]
        else {
            return None;
        };
        let Statement { label: Label { style, step, .. }, has_prose, is_one_stack, .. } =
            *statement;
        let is_plain = statement.plain_moves(vocabulary) > 0;
        (!is_one_stack).then_some(Self { written, form, setting, style, step, has_prose, is_plain })
    }

    /// The same move on a line with another count.
    fn counted(mut self, count: u32) -> Self {
        match (&mut self.step, &mut self.written.disk) {
            (Some(number), _) | (None, DiskRef::Leading(number)) => *number = count,
            _ => {}
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::testing::with_cursor;

    fn read(text: &[u8]) -> Option<Known> {
        let text = str::from_utf8(text).unwrap().trim_end();
        with_cursor(text, |line| {
            Known::of(&Statement::read(line, &mut None, usize::MAX), line.vocabulary)
        })
    }

    #[test]
    fn a_line_from_the_cache_says_what_it_says_when_read() {
        for line in [
            "**Step #:** Move disk 1 from A to C",
            "#: A -> C",
            "#,2,A,C",
            "A -> C (move #)",
            "Disk # to C",
            "1 #",
        ] {
            let padded = |count| format!("{}\n{:32}", line.replace('#', count), "").into_bytes();
            let ([first, second, other], length) =
                (["102", "103", "xyz"].map(padded), line.len() + 3);
            let mut cache = Cache::new(1);
            read(&first).inspect(|&known| cache.insert(&first, length, known, read));
            let is_move_itself = ["Disk # to C", "1 #"].contains(&line);
            let expected = read(&second).filter(|_| !is_move_itself);
            assert_eq!(
                (cache.get(&second, length), cache.get(&other, length)),
                (expected, None),
                "{line}"
            );
        }
    }
}
