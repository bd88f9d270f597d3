//! Remembers what lines say, because a long list has only a few different ones.
//!
//! Lines that differ only in their step's number share one entry, however the step is labelled. The
//! elements of a bracketed list are remembered in the same way.

use std::ops::Range;

use hashbrown::HashTable;

use super::label::Look;
use super::said::{Item, Said, Stance};
use super::statement::Statement;
use super::written::{DiskRef, Form, Written};

const MOST_LINES: usize = 8192;
pub(super) const LONGEST_LINE: usize = 256;

/// What a line with a single move says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Known {
    pub written: Written,
    pub form: Form,
    pub stance: Stance,
    pub look: Look,
    pub step: Option<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Cache {
    /// Each line as its layout's key.
    lines: HashTable<(Box<[u64]>, Known)>,
    /// For each length of line, the layout that was used last.
    layouts: Vec<Layout>,
}

/// Where a line has the number that counts the lines.
#[derive(Debug, Default, Clone)]
struct Layout {
    counter: Range<usize>,
    /// Eight bytes to a word: zero for the counter and beyond the line. No line has a NUL of its own.
    mask: Vec<u64>,
}

impl Layout {
    fn new(length: usize, counter: Range<usize>) -> Self {
        let byte = |at| if at < length && !counter.contains(&at) { 0xff } else { 0 };
        let word = |first: usize| u64::from_le_bytes(std::array::from_fn(|at| byte(first + at)));
        Self { mask: (0..=length).step_by(8).map(word).collect(), counter }
    }

    /// The counter may be the line's first number or its last, or there may be none.
    fn all(line: &[u8]) -> impl Iterator<Item = Self> {
        let is_digit = |at: &usize| line[*at].is_ascii_digit();
        let first = (0..line.len())
            .find(is_digit)
            .map(|start| start..start + (start..line.len()).take_while(is_digit).count());
        let last = (0..line.len())
            .rfind(is_digit)
            .map(|end| end + 1 - (0..=end).rev().take_while(is_digit).count()..end + 1);
        let counters = first.into_iter().chain(last).filter(|counter| counter.len() < 10);
        counters.chain(std::iter::once(0..0)).map(|counter| Self::new(line.len(), counter))
    }

    /// `None` if too little text follows the line to fill the last word.
    #[inline]
    fn key(&self, text: &[u8]) -> Option<impl Iterator<Item = u64> + Clone> {
        let (words, _) = text.get(..8 * self.mask.len())?.as_chunks();
        Some(words.iter().zip(&self.mask).map(|(word, mask)| u64::from_le_bytes(*word) & mask))
    }
}

#[inline]
fn hash(key: impl Iterator<Item = u64>) -> u64 {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key.fold(0, mix).rotate_left(26)
}

impl Cache {
    /// What the first `length` bytes of `text` say. They include the break or bracket that ends them.
    #[inline(always)]
    pub(super) fn get(&mut self, text: &[u8], length: usize) -> Option<Known> {
        let layout = self.layouts.get(length)?;
        self.get_with(layout, text).or_else(|| self.get_with_other_layout(text, length))
    }

    #[cold]
    fn get_with_other_layout(&mut self, text: &[u8], length: usize) -> Option<Known> {
        // Otherwise prose would be looked up three times.
        self.layouts[length].mask.first()?;
        let found = |layout| Some((self.get_with(&layout, text)?, layout));
        let (known, layout) = Layout::all(&text[..length]).find_map(found)?;
        self.layouts[length] = layout;
        Some(known)
    }

    #[inline(always)]
    fn get_with(&self, layout: &Layout, text: &[u8]) -> Option<Known> {
        let key = layout.key(text)?;
        let is_same = |(other, _): &(Box<[u64]>, Known)| {
            let differences =
                key.clone().zip(other).fold(0, |all, (ours, theirs)| all | ours ^ theirs);
            differences == 0 && other.len() == layout.mask.len()
        };
        let (_, known) = self.lines.find(hash(key.clone()), is_same)?;
        if layout.counter.is_empty() {
            return Some(*known);
        }
        let add_digit =
            |number: u32, byte: &u8| Some(number * 10 + char::from(*byte).to_digit(10)?);
        Some(known.counted(text[layout.counter.clone()].iter().try_fold(0, add_digit)?))
    }

    /// `reread` gives what another text says. That shows whether a number only counts the lines.
    pub(super) fn insert(
        &mut self,
        text: &[u8],
        length: usize,
        known: Known,
        mut reread: impl FnMut(&[u8]) -> Option<Known>,
    ) {
        const OTHER_COUNT: u32 = 987654;
        if self.lines.len() >= MOST_LINES || length > LONGEST_LINE {
            return;
        }
        let only_counts = |Layout { counter, .. }: &Layout| {
            let digits = OTHER_COUNT.to_string();
            let other = [&text[..counter.start], digits.as_bytes(), &text[counter.end..length]];
            counter.is_empty() || reread(&other.concat()) == Some(known.counted(OTHER_COUNT))
        };
        let Some(layout) = Layout::all(&text[..length]).find(only_counts) else { return };
        let Some(key) = layout.key(text).map(Box::from_iter) else { return };
        let hash_of = |(key, _): &(Box<[u64]>, Known)| hash(key.iter().copied());
        let line = (key, known);
        self.lines.insert_unique(hash_of(&line), line, hash_of);
        self.layouts.resize(self.layouts.len().max(length + 1), Layout::default());
        self.layouts[length] = layout;
    }
}

impl Known {
    pub(super) fn of(statement: &Statement) -> Option<Self> {
        let [Item { said: Said::Move(written, form), stance, .. }] = statement.items[..] else {
            return None;
        };
        let (look, step) = (statement.label.look, statement.label.step);
        (!statement.is_one_stack).then_some(Self { written, form, stance, look, step })
    }

    /// The same move on a line with another count.
    #[inline]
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
        with_cursor(text, |line| Known::of(&Statement::read(line, &mut None, usize::MAX)))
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
            let padded = |count| format!("{}\n        ", line.replace('#', count)).into_bytes();
            let ([first, second, other], length) = (["2", "3", "x"].map(padded), line.len() + 1);
            let mut cache = Cache::default();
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
