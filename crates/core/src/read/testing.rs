//! For the unit tests: reading a text for three disks, and showing its moves briefly.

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

/// All that the answer of a text holds.
pub(crate) fn read_all(text: &str) -> Vec<String> {
    struct Collector;
    impl Player for Collector {
        type Replay = Vec<Meaning>;
        type Notes = ();
        type OwnFormat = ();
        fn read_own_format(&self, _: &mut Lines) -> Option<()> {
            None
        }
        fn note((): &mut (), _: Spot) {}
        fn play(&self, replay: &mut Option<Vec<Meaning>>, entries: &Entries) {
            replay
                .get_or_insert_default()
                .extend(entries.all().iter().map(|it| it.meaning.clone()));
        }
        fn pass_over(&self, _: MoveList<Vec<Meaning>>, _: bool) {}
        fn take_all_as_thinking(&self) {}
    }
    with_cursor("", |Cursor { vocabulary, .. }| {
        let (mut input, options) = (text.as_bytes(), ReadOptions::default());
        let mut lines = lines_of(&mut input, 3, &options);
        let reader = Reader::new(&mut lines, vocabulary, &options, &Collector);
        let (reading, _) = reader.read(&crate::Control::new()).unwrap();
        let meaning =
            reading.answer.map(|mut list| list.replay(&Collector).clone()).unwrap_or_default();
        meaning.iter().map(|meaning| shown(meaning, vocabulary)).collect()
    })
}
