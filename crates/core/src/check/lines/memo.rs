//! A long list says the same few dozen lines over and over, so each is parsed only once.

use crate::check::read_as::Form;
use crate::notation::moves::Said;

const SLOTS: usize = 1024;

/// A line of up to 48 bytes, as its length and words that cover it. They overlap in a short line,
/// so that any length takes the same few loads.
#[derive(Debug, Clone, Copy)]
struct Key([u64; 7]);

/// Lines that hold exactly one move, whatever came before them.
#[derive(Debug, Default)]
pub(super) struct Memo {
    slots: Vec<Option<(Key, (Said, Form))>>,
}

impl Memo {
    #[inline(always)]
    pub(super) fn recall(&self, line: &[u8]) -> Option<&(Said, Form)> {
        let key = Key::of(without_step(line))?;
        let (known, meaning) = self.slots.get(key.slot())?.as_ref()?;
        let difference =
            known.0.iter().zip(key.0).fold(0, |difference, (a, b)| difference | (a ^ b));
        (difference == 0).then_some(meaning)
    }

    pub(super) fn remember(&mut self, line: &[u8], meaning: (Said, Form)) {
        if let Some(key) = Key::of(without_step(line)) {
            self.slots.resize(SLOTS, None);
            self.slots[key.slot()] = Some((key, meaning));
        }
    }
}

impl Key {
    #[inline(always)]
    fn of(line: &[u8]) -> Option<Self> {
        let length = line.len();
        let word =
            |at: usize| line[at..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
        let words = match length {
            ..8 => [line.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0, 0, 0, 0, 0],
            8..24 => [word(0), word((length - 8) / 2), word(length - 8), 0, 0, 0],
            24..=48 => {
                [word(0), word(8), word(16), word(length - 24), word(length - 16), word(length - 8)]
            }
            _ => return None,
        };
        let [a, b, c, d, e, f] = words;
        Some(Self([length as u64, a, b, c, d, e, f]))
    }

    #[inline(always)]
    fn slot(&self) -> usize {
        let mixed =
            self.0.iter().fold(0, |hash: u64, word| hash.rotate_left(11).wrapping_add(*word));
        ((mixed ^ mixed >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize
    }
}

/// Drops "12. " or "Step 12: ", which make every line differ and no move.
#[inline(always)]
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
