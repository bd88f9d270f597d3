//! A long list says the same few dozen lines over and over, so each is parsed only once.

use super::report::Form;
use crate::notation::moves::Said;

const SLOTS: usize = 1024;
const LONGEST_LINE: usize = 64;

#[derive(Debug, Clone, Copy)]
struct Slot {
    length: usize,
    text: [u8; LONGEST_LINE],
    meaning: (Said, Form),
}

/// Lines that hold exactly one move, whatever came before them.
#[derive(Debug, Default)]
pub(super) struct Memo {
    slots: Vec<Option<Slot>>,
}

impl Memo {
    #[inline]
    pub(super) fn recall(&self, line: &[u8]) -> Option<(Said, Form)> {
        let line = without_step(line);
        let slot = self.slots.get(slot_of(line)?)?.as_ref()?;
        (slot.text[..slot.length] == *line).then_some(slot.meaning)
    }

    pub(super) fn remember(&mut self, line: &[u8], meaning: (Said, Form)) {
        let line = without_step(line);
        if let Some(index) = slot_of(line) {
            let mut text = [0; LONGEST_LINE];
            text[..line.len()].copy_from_slice(line);
            self.slots.resize(SLOTS, None);
            self.slots[index] = Some(Slot { length: line.len(), text, meaning });
        }
    }
}

/// Drops "12. " or "Step 12: ", which make every line differ and no move.
#[inline]
fn without_step(line: &[u8]) -> &[u8] {
    let labelled = line.strip_prefix(b"Step ").or_else(|| line.strip_prefix(b"Move "));
    let rest = labelled.unwrap_or(line);
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match &rest[digits..] {
        [b'.' | b')', b' ', rest @ ..] if digits > 0 => rest,
        [b':', b' ', rest @ ..] if digits > 0 && labelled.is_some() => rest,
        _ => line,
    }
}

#[inline]
fn slot_of(line: &[u8]) -> Option<usize> {
    if line.len() > LONGEST_LINE {
        return None;
    }
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = match line.last_chunk() {
        Some(&last) => line
            .as_chunks()
            .0
            .iter()
            .chain([&last])
            .fold(0, |hash, &word| mix(hash, u64::from_le_bytes(word))),
        None => line.iter().fold(0, |hash, &byte| mix(hash, byte.into())),
    };
    Some((hash >> (64 - SLOTS.ilog2())) as usize)
}
