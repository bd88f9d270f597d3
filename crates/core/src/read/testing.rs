//! For the unit tests: reading a line for three disks, and showing its moves briefly.

use super::tokens::cursor;
use super::tokens::cursor::Cursor;
use super::*;

pub(crate) fn with_cursor<T>(text: &str, read: impl FnOnce(Cursor) -> T) -> T {
    cursor::with_tokens(text, &Vocabulary::new((3, 3), None, 1, &PegWords::default()), read)
}

/// `2:A>C` is disk 2 from A to C, `2?A>C` has a leading number, and `AAC` is a position.
pub(crate) fn shown(meaning: &Meaning, vocabulary: &Vocabulary) -> String {
    let name = |peg| vocabulary.words.text(peg);
    match meaning {
        Meaning::Move(Written { disk, from, to }, _) => {
            let disk = match disk {
                DiskRef::Unsaid => String::new(),
                DiskRef::Number(number) => format!("{number}:"),
                DiskRef::Leading(number) => format!("{number}?"),
            };
            format!("{disk}{}>{}", from.map(name).unwrap_or_default(), name(*to))
        }
        Meaning::Board(state) => match &state.homes {
            Ok(homes) => homes.iter().rev().map(ToString::to_string).collect(),
            Err(message) => message.clone(),
        },
        other => format!("{other:?}").to_lowercase().split(['(', ' ']).take(1).collect(),
    }
}

/// All that one notation claims in a line.
pub(crate) fn claims(text: &str, read: fn(&mut Cursor) -> Option<Meaning>) -> Vec<String> {
    with_cursor(text, |mut line| {
        let mut claims = Vec::new();
        while !line.is_at_end() {
            match read(&mut line) {
                Some(meaning) => claims.push(shown(&meaning, line.vocabulary)),
                None => line.at += 1,
            }
        }
        claims
    })
}
