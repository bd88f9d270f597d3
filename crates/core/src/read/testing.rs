//! For the unit tests: reading a text for three disks, and showing its moves briefly.

use super::cursor::Cursor;
use super::tokens::tokenize;
use super::*;

pub(super) fn with_cursor<T>(text: &str, read: impl FnOnce(Cursor) -> T) -> T {
    let (options, words, mut lexemes) = (PuzzleOptions::new(), PegWords::default(), Vec::new());
    tokenize(text, &[], &mut lexemes);
    read(Cursor::new(&Vocabulary::new(&options, 3, 3, &words), text, &lexemes))
}

/// `2:A>C` is disk 2 from A to C, `2?A>C` has a leading number, and `AAC` is a position.
pub(super) fn shown(said: &Said, vocabulary: &Vocabulary) -> String {
    let name = |peg| vocabulary.words.text(peg);
    match said {
        Said::Move(Written { disk, from, to }, _) => {
            let disk = match disk {
                DiskRef::Unsaid => String::new(),
                DiskRef::Number(number) => format!("{number}:"),
                DiskRef::Leading(number) => format!("{number}?"),
            };
            format!("{disk}{}>{}", from.map(name).unwrap_or_default(), name(*to))
        }
        Said::State(state) => match &state.homes {
            Ok(homes) => homes.iter().rev().map(ToString::to_string).collect(),
            Err(message) => message.clone(),
        },
        other => format!("{other:?}").to_lowercase().split(['(', ' ']).take(1).collect(),
    }
}

/// All that one notation claims in a line.
pub(super) fn claims(text: &str, read: fn(&mut Cursor) -> Option<Said>) -> Vec<String> {
    with_cursor(text, |mut line| {
        let mut claims = Vec::new();
        while !line.is_at_end() {
            match read(&mut line) {
                Some(said) => claims.push(shown(&said, line.vocabulary)),
                None => line.at += 1,
            }
        }
        claims
    })
}

/// All that reaches the runs of a text.
pub(super) fn read_all(text: &str) -> Vec<String> {
    struct Collected(Vec<Said>);
    impl Sink for Collected {
        fn run(&mut self, run: Run) {
            self.0.extend(run.entries.iter().map(|entry| entry.said.clone()));
        }
        fn tag(&mut self, _: Tag) {}
        fn skip(&mut self, _: u64, _: &[u8], _: &'static str) {}
        fn prose(&mut self, _: u64, _: &[u8]) {}
    }
    with_cursor("", |Cursor { vocabulary, .. }| {
        let mut collected = Collected(Vec::new());
        read(text.as_bytes(), vocabulary, &ReadOptions::default(), &mut collected, &Control::new())
            .unwrap();
        collected.0.iter().map(|said| shown(said, vocabulary)).collect()
    })
}
