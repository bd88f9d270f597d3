//! What the prose before some moves says about them. `docs/grading.md` lists every phrase.
//!
//! ```text
//! That was wrong. Final answer:
//! ```

use crate::read::tokens::cursor::Cursor;
use crate::read::tokens::lexer::Token;
use crate::read::tokens::words::Word;

/// Where a line has several, the last of these wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LeadIn {
    Answer,
    /// "n = 3", "For 3 disks:"
    ThisSize,
    /// A check-through, an excerpt or a recap.
    Aside,
    /// "Goal:", "Example:". One move after it is not played, and several are an aside.
    Label,
    OtherSize,
    /// "or", alone on its line.
    Alternative,
    Restart,
    Final,
}

/// In these phrases `#` is a number, `*` the rest of a word, and `$` the end of the words.
const PHRASES: [(LeadIn, &str); 26] = [
    (LeadIn::Final, "final answer"),
    (LeadIn::Final, "final solution"),
    (LeadIn::Final, "answer is $"),
    (LeadIn::Restart, "start over"),
    (LeadIn::Restart, "restart*"),
    (LeadIn::Restart, "try again"),
    (LeadIn::Restart, "wrong"),
    (LeadIn::Restart, "mistake"),
    (LeadIn::Restart, "corrected"),
    (LeadIn::Restart, "revised"),
    (LeadIn::Restart, "redo"),
    (LeadIn::Aside, "check*"),
    (LeadIn::Aside, "verif*"),
    (LeadIn::Aside, "example*"),
    (LeadIn::Aside, "explanation"),
    (LeadIn::Aside, "summar*"),
    (LeadIn::Aside, "recap*"),
    (LeadIn::Aside, "in short"),
    (LeadIn::Aside, "preview"),
    (LeadIn::Aside, "first # moves"),
    (LeadIn::Aside, "last # moves"),
    (LeadIn::Answer, "answer"),
    (LeadIn::Answer, "solution"),
    (LeadIn::Answer, "sequence"),
    (LeadIn::Answer, "output"),
    (LeadIn::Answer, "moves are"),
];
const LABELS: [&str; 4] = ["goal", "example", "format", "note"];
const LONGEST_LABEL: usize = 3;
/// A longer line only speaks of a size.
const LONGEST_SIZE_HEADING: usize = 8;

/// The lead-in among the tokens that the cursor sees.
pub(crate) fn find(prose: Cursor) -> Option<LeadIn> {
    let is_word = |here: &Cursor| matches!(here.peek(), Some(Token::Word(_) | Token::Boxed));
    let words = prose.onwards().filter(is_word);
    let is_among = |here: Cursor, names: &[&str]| names.iter().any(|name| begins_with(here, name));
    let by_shape = match words.clone().count() {
        1 if words.clone().any(|word| is_among(word, &["answer"])) => Some(LeadIn::Final),
        1 if prose.has(Word::Or) => Some(LeadIn::Alternative),
        ..=LONGEST_LABEL
            if prose.rest().last() == Some(Token::Colon)
                && words.clone().any(|word| is_among(word, &LABELS)) =>
        {
            Some(LeadIn::Label)
        }
        ..=LONGEST_SIZE_HEADING => {
            size(prose).map(|size| match size as usize == prose.vocabulary.disks {
                true => LeadIn::ThisSize,
                false => LeadIn::OtherSize,
            })
        }
        _ => None,
    };
    words.filter_map(phrase_at).max().max(by_shape)
}

fn phrase_at(here: Cursor) -> Option<LeadIn> {
    if here.peek() == Some(Token::Boxed) {
        return Some(LeadIn::Final);
    }
    PHRASES.iter().find(|(_, phrase)| begins_with(here, phrase)).map(|&(lead_in, _)| lead_in)
}

/// "n = 3", "3 disks", "Disks: 3". In "Move 2 disks" and "the 2 disks" it is the size of a phase.
fn size(prose: Cursor) -> Option<u32> {
    let is_of_phase = |here| {
        ["move", "moving", "moved", "top", "the #"].iter().any(|word| begins_with(here, word))
    };
    let size =
        prose.onwards().find_map(|here| match (here.peek()?, here.ahead(1)?, here.ahead(2)) {
            (Token::Number(size), Token::Word(Word::Disk | Word::Disks), _)
            | (
                Token::Letter(b'N') | Token::Word(Word::Disks),
                Token::Colon,
                Some(Token::Number(size)),
            ) => Some(size),
            _ => None,
        });
    size.filter(|_| !prose.onwards().any(is_of_phase))
}

#[inline(always)]
pub(crate) fn begins_with(here: Cursor, phrase: &str) -> bool {
    let initial = here.lexemes.get(here.at).map(|next| here.text.as_bytes()[next.start as usize]);
    initial.is_some_and(|it| it.eq_ignore_ascii_case(&phrase.as_bytes()[0]))
        && has_words(here, phrase)
}

fn has_words(mut here: Cursor, phrase: &str) -> bool {
    phrase.split(' ').all(|wanted| {
        let (word, token) = (here.spelling(), here.next_token());
        match wanted.strip_suffix('*') {
            Some(stem) => {
                word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
            }
            None if wanted == "$" => !matches!(token, Some(Token::Word(_) | Token::Number(_))),
            None if wanted == "#" => {
                matches!(token, Some(Token::Number(_) | Token::Word(Word::Numeral(_))))
                    || word.eq_ignore_ascii_case("few")
            }
            None => word.eq_ignore_ascii_case(wanted),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::LeadIn::*;
    use super::{LABELS, PHRASES};
    use crate::read::testing::with_cursor;

    #[test]
    fn the_strongest_phrase_of_a_line_counts() {
        for (text, lead_in) in [
            ("**Answer:**", Some(Final)),
            ("That is wrong. Final answer:", Some(Final)),
            ("Let me verify the solution:", Some(Aside)),
            ("With this strategy, the moves are:", Some(Answer)),
            ("#### Last 10 Moves", Some(Aside)),
            ("Example for n = 40", Some(OtherSize)),
            ("The answer is 7 moves.", Some(Answer)),
            ("That frees the 2 disks.", None),
            ("Goal state:", Some(Label)),
            ("Now move the top 2 disks:", None),
        ] {
            assert_eq!(with_cursor(text, super::find), lead_in, "{text}");
        }
    }

    #[test]
    fn the_manual_lists_every_phrase() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/grading.md");
        let manual = std::fs::read_to_string(path).unwrap().to_lowercase();
        for phrase in PHRASES.map(|(_, phrase)| phrase).into_iter().chain(LABELS) {
            let shown =
                format!("`{}", phrase.replace(" $", "").replace('#', "10").replace('*', "…"));
            assert!(manual.contains(&shown), "{shown}");
        }
    }
}
