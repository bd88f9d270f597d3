//! Where one statement ends, when that is not the end of its line.
//!
//! ```text
//! How many disks? A->C
//! {"from": "A",
//!  "to": "B"}
//! ```

use super::cache::LONGEST_LINE;
use crate::read::tokens::words::{self, Word};

const LONGEST_PROMPT: usize = 200;
/// A bracket that closes within this many bytes joins its lines.
const REACH_OF_BRACKET: usize = 2048;

/// The length of a line together with those that its open bracket goes on over, as in an object
/// that is printed a key to a line. `text` goes on beyond the line.
pub(crate) fn with_open_bracket(text: &[u8], length: usize) -> Option<usize> {
    let line = text[..length].trim_ascii_end();
    // Prose may leave a bracket open, but does not end on one or on a comma.
    line.last().filter(|byte| b"[({,".contains(byte))?;
    // The closing brackets that are due. Another, as in "# 1) left", closes nothing.
    let mut due = Vec::new();
    let follow = |due: &mut Vec<u8>, byte: u8| match byte {
        b'[' | b'{' => due.push(byte + 2),
        b'(' => due.push(b')'),
        _ => _ = due.pop_if(|closer| *closer == byte),
    };
    line.iter().for_each(|&byte| follow(&mut due, byte));
    let (mut lowest, mut end) = (due.len(), None);
    for (at, &byte) in text.iter().enumerate().skip(length).take(REACH_OF_BRACKET) {
        if lowest == 0 || text[at..].starts_with(b"```") || text[at..].starts_with(b"</") {
            break;
        }
        follow(&mut due, byte);
        if due.len() < lowest {
            (lowest, end) = (due.len(), Some(at + 1));
        }
    }
    end
}

/// Where the next element of a list begins, after commas and spaces, and the line breaks before it.
#[inline(always)]
pub(crate) fn next_element(text: &[u8]) -> Option<(usize, u64)> {
    let (mut start, mut breaks) = (0, 0);
    loop {
        match text[start..] {
            [b'[' | b'(' | b'{', ..] => return Some((start, breaks)),
            [b',' | b' ', ..] | [b'\r', b'\n', ..] => {}
            [b'\n', ..] => breaks += 1,
            _ => return None,
        }
        start += 1;
    }
}

/// The length of a bracket with no other inside, which the text begins with.
#[inline(always)]
pub(crate) fn simple_element(text: &[u8]) -> Option<usize> {
    let is_inside =
        |byte: &u8| !matches!(byte, b'[' | b'(' | b'{' | b']' | b')' | b'}' | b'\n' | b'\r' | b'<');
    let close = 1 + text[1..].iter().take(LONGEST_LINE).position(|byte| !is_inside(byte))?;
    matches!(text[close], b']' | b')' | b'}').then_some(close + 1)
}

/// Where a prompt may end: after its question mark or colon, or after "… of disks".
pub(crate) fn ends_of_prompt(line: &[u8]) -> impl Iterator<Item = usize> {
    let has_ending = |text: &[u8]| match text {
        [.., b'?' | b':' | b'='] | [.., b' ' | b'>', b'>'] => true,
        [.., b's', b' '] => text.ends_with(b"of disks ") || text.ends_with(b"of discs "),
        [.., 0xbc, _] => text.ends_with("？".as_bytes()) || text.ends_with("：".as_bytes()),
        _ => false,
    };
    (1..line.len().min(LONGEST_PROMPT))
        .filter(move |&end| has_ending(&line[..end]) && may_be_prompt(&line[..end]))
}

/// Not the start of an object, a peg's label, or words that state the task: "Start and goal:".
fn may_be_prompt(text: &[u8]) -> bool {
    let count = |bytes: &[u8]| text.iter().filter(|byte| bytes.contains(byte)).count();
    let words = text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let has = |wanted: fn(Word) -> bool| words.clone().map(words::meaning).any(wanted);
    let states_task = |word| matches!(word, Word::Peg | Word::Place(_) | Word::From | Word::To);
    count(b"[({") == count(b"])}")
        && words.clone().any(|word| word.len() > 1 || word.eq_ignore_ascii_case(b"n"))
        && (has(|word| word == Word::Disks) || !has(states_task))
}

/// Whether the last line of a text breaks off: it has the shape of the move before it, so far.
pub(crate) fn is_cut_off(line: &[u8], previous_move: &[u8], is_whole_move: bool) -> bool {
    let (line, previous) = (shape(line.trim_ascii_start()), shape(previous_move.trim_ascii()));
    let Some(missing) = previous.strip_prefix(line.as_slice()) else { return false };
    let is_in_word = missing
        .first()
        .zip(line.last())
        .is_some_and(|(next, last)| next.is_ascii_lowercase() && last.is_ascii_alphabetic());
    let lacks_field = missing.iter().any(|byte| matches!(byte, b'0' | b'A'));
    line.len() > 1 && if is_whole_move { is_in_word && lacks_field } else { lacks_field }
}

/// The text with 0 for every number and A for every capital that could be a peg.
fn shape(text: &[u8]) -> Vec<u8> {
    let mut shape = Vec::new();
    for (at, &byte) in text.iter().enumerate() {
        let is_lone = !text.get(at + 1).is_some_and(u8::is_ascii_alphabetic)
            && !shape.last().is_some_and(u8::is_ascii_alphabetic);
        match byte {
            b'0'..=b'9' if shape.last() == Some(&b'0') => {}
            b'0'..=b'9' => shape.push(b'0'),
            b'A'..=b'I' if is_lone => shape.push(b'A'),
            _ => shape.push(byte.to_ascii_lowercase()),
        }
    }
    shape
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_open_bracket_joins_lines() {
        assert_eq!(with_open_bracket(b"[{\n\"a\": [1]\n}, {\n", 2), Some(13));
        assert_eq!(with_open_bracket(b"a (smile\nand) more", 8), None);
    }

    #[test]
    fn a_line_is_cut_off_if_it_lacks_what_the_last_had() {
        let previous = b"9. Move disk 1 from rod A to rod C.";
        assert!(is_cut_off(b"10. Move disk 2 from rod B to r", previous, true));
        assert!(!is_cut_off(b"10. Move disk 2 from rod B to rod A", previous, true));
    }
}
