//! A position as the rest of the toolkit writes it, `23-x-1` or `AAC`, alone on its line.

use std::rc::Rc;

use super::meaning::{Board, Flaw, Meaning};
use crate::error::wording::counted;
use crate::read::tokens::cursor::{Cursor, require};
use crate::read::tokens::lexer::Token;
use crate::read::tokens::written::Form;

/// Takes the rest of the line, if it has the look of a position on the puzzle's pegs.
pub(crate) fn read(line: &mut Cursor) -> Option<Meaning> {
    let vocabulary = line.vocabulary;
    require(!line.is_at_end())?;
    let is_cell = line.behind(1) == Some(Token::Bar) && line.ahead(1).is_some();
    let text = &line.text[line.place(line.at..line.lexemes.len())];
    let text = if is_cell { text.trim_end_matches([' ', '|']) } else { text };
    require(has_look_of_stacks(text, vocabulary.pegs) || is_peg_for_each_disk(text, line))?;
    if vocabulary.disks == 2 && text.len() == 2 {
        // AB is a move too. Only a tower is not.
        return (text[..1] == text[1..]).then(|| {
            line.at = line.lexemes.len();
            Meaning::Unclear(Flaw::MoveOrPosition)
        });
    }
    let homes = match vocabulary.position(text) {
        Ok(position) if position.disks() == vocabulary.disks => Ok(position.homes().to_vec()),
        Ok(position) => Err(format!(
            "this position has {}, but the puzzle has {}",
            counted(position.disks(), "disk"),
            vocabulary.disks
        )),
        Err(error) => Err(error.to_string()),
    };
    // Without an empty peg, "1-1-3" and "1|1|3" are rather moves.
    require(homes.is_ok() || text.contains(['x', 'X']))?;
    line.at = line.lexemes.len();
    Some(Meaning::Board(Rc::new(Board {
        form: Form::Positions,
        homes,
        is_in_order: true,
        has_disk_zero: false,
    })))
}

/// A position in a JSON string.
pub(super) fn quoted(here: &mut Cursor) -> Option<Meaning> {
    require(!here.is_at_end() && here.gap().ends_with('"'))?;
    let start = here.place(here.at..here.at + 1).start;
    let end = start + here.text[start..].find('"')?;
    require(has_look_of_stacks(&here.text[start..end], here.vocabulary.pegs))?;
    let length = here.lexemes[here.at..].partition_point(|lexeme| lexeme.place().start < end);
    let meaning = read(&mut here.within(here.at..here.at + length))?;
    here.at += length;
    Some(meaning)
}

fn has_look_of_stacks(text: &str, pegs: usize) -> bool {
    text.bytes().all(|byte| b"0123456789xX, -/|".contains(&byte))
        && text.bytes().filter(|byte| b"-/|".contains(byte)).count() == pegs - 1
        && text.bytes().any(|byte| byte.is_ascii_alphanumeric())
}

fn is_peg_for_each_disk(text: &str, line: &Cursor) -> bool {
    let (disks, pegs) = (line.vocabulary.disks, line.vocabulary.pegs as u8);
    let all_from = |first: u8, count: u8| text.bytes().all(|byte| byte.wrapping_sub(first) < count);
    // Digits could also be a count, unless the user has said how pegs are numbered.
    let may_be_digits = disks > 2 && line.vocabulary.names.peg_names.is_some();
    text.len() == disks
        && disks > 1
        && (all_from(b'A', pegs)
            || all_from(b'a', pegs)
            || may_be_digits && all_from(b'0', pegs + 1))
}

#[cfg(test)]
mod tests {
    use crate::read::testing::{shown, with_cursor};

    fn read(text: &str) -> Option<String> {
        with_cursor(text, |mut line| Some(shown(&super::read(&mut line)?, line.vocabulary)))
    }

    #[test]
    fn stacks_and_letters_are_positions() {
        for text in ["23-x-1", "32//1", "**aac**"] {
            assert_eq!(read(text).unwrap(), "AAC", "{text}");
        }
        assert_eq!(read("23-x-2").unwrap(), "disk 2 appears twice");
        assert_eq!(read("1-1-3"), None);
    }
}
