//! A shortcut for `Move disk 1 from A to C`, the sentence that our prompts ask for.
//!
//! A model's reply is too short for the cache to pay, so most of its time goes into first readings.

use super::Vocabulary;
use super::said::Said;
use super::statement::Statement;
use super::written::{DiskRef, Form, PegRef, Written};

/// What the notations would make of the line, if it is that sentence to the letter.
pub(super) fn line(line: &[u8], vocabulary: &Vocabulary) -> Option<Statement> {
    if !vocabulary.own_names.is_empty() {
        return pair_of_own_names(str::from_utf8(line).ok()?, vocabulary);
    }
    let (disk, rest) = line.strip_prefix(b"Move disk ")?.split_first()?;
    let &[from, b' ', b't', b'o', b' ', to] = rest.strip_prefix(b" from ")? else { return None };
    let disk = vocabulary.disk(char::from(*disk).to_digit(10)?);
    let said = Said::Move(Written::new(disk, peg(from)?, peg(to)?)?, Form::Sentences);
    Some(Statement::of_whole(said, str::from_utf8(line).ok()?))
}

/// The judge's format with any names, also `from to` or `# -`, which would otherwise mean more.
fn pair_of_own_names(line: &str, vocabulary: &Vocabulary) -> Option<Statement> {
    let peg = |text| vocabulary.words.peg(vocabulary.own_names.spelled(text)?);
    let mut spaces = line.match_indices(' ').take(16).map(|(at, _)| at);
    let (from, to) = spaces.find_map(|at| peg(&line[..at]).zip(peg(&line[at + 1..])))?;
    let written = Written { disk: DiskRef::Unsaid, from: Some(from), to };
    Some(Statement::of_whole(Said::Move(written, Form::Short), line))
}

fn peg(symbol: u8) -> Option<PegRef> {
    match symbol {
        b'0'..=b'9' => Some(PegRef::Number((symbol - b'0').into())),
        b'A'..=b'I' => Some(PegRef::Letter(symbol)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::testing::with_cursor;

    #[test]
    fn the_shortcut_agrees_with_the_notations() {
        let symbols = || ('0'..='9').chain('A'..='I');
        let pairs = symbols().flat_map(|from| symbols().map(move |to| (from, to)));
        let mut taken = 0;
        for (disk, (from, to)) in (0..=9).flat_map(|disk| pairs.clone().map(move |p| (disk, p))) {
            let text = format!("Move disk {disk} from {from} to {to}");
            with_cursor(&text, |line| {
                let Some(short) = super::line(text.as_bytes(), line.vocabulary) else { return };
                let long = Statement::read(line, &mut None, usize::MAX);
                assert_eq!((short.items, short.label.style), (long.items, long.label.style));
                taken += 1;
            });
        }
        assert!(taken >= 10 * (10 * 9 + 9 * 8), "{taken}");
    }
}
