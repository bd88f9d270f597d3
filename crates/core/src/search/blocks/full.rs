//! The pages of which every position has been reached.

use std::collections::HashMap;

use super::layout::WORD_BITS;
use crate::search::space::Code;

/// A bit for each key. Neighbouring keys share a word, because they fill up at about the same time.
#[derive(Default)]
pub(super) struct FullPages(HashMap<Code, u64>);

impl FullPages {
    pub(super) fn insert(&mut self, key: Code) {
        *self.0.entry(key / WORD_BITS as Code).or_default() |= 1 << (key % WORD_BITS as Code);
    }

    pub(super) fn contains(&self, key: Code) -> bool {
        let word = self.0.get(&(key / WORD_BITS as Code));
        word.is_some_and(|word| word >> (key % WORD_BITS as Code) & 1 == 1)
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<(Code, u64)>()
    }
}
