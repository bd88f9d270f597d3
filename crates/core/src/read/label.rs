//! What stands before a line's content: indentation, a bullet, a heading's mark, a step number.

use super::cursor::{Cursor, require};
use super::tokens::Token;
use super::words::Word;

/// How a line is set. The lines of one list look alike, and a heading looks different.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub(super) marker: Marker,
    pub(super) indent: u8,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Marker {
    #[default]
    None,
    Bullet,
    /// "3.", "(c)"
    Number,
    /// "Step 3:"
    Worded,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Label {
    pub look: Look,
    pub is_heading: bool,
    /// It begins with `//`.
    pub is_comment: bool,
    /// The whole line is in bold.
    pub is_bold: bool,
    pub step: Option<u32>,
    /// "Moves 1-3:"
    pub is_range: bool,
}

/// Reads the label that a line begins with.
pub(super) fn read(line: &mut Cursor) -> Label {
    let content = line.text.trim_start();
    let indent = (line.text.len() - content.len()).min(255) as u8;
    let mut label = Label { look: Look { indent, ..Look::default() }, ..Label::default() };
    line.skip(&[Token::Bar, Token::Arrow]);
    label.is_comment = content.starts_with("//");
    label.is_heading = line.spelling().starts_with('#') && line.eat(Token::Comment);
    if line.eat_any(&[Token::Dash, Token::Bullet, Token::Comment]) || content.starts_with("* ") {
        label.look.marker = Marker::Bullet;
    }
    let mut opens_bold = line.gap().contains("**");
    let start = *line;
    if line.attempt(|line| worded(line, &mut label)).is_some() {
        label.look.marker = Marker::Worded;
    } else if line.attempt(numbered).is_some() {
        label.look.marker = Marker::Number;
        opens_bold |= line.gap().contains("**");
    }
    label.step = (start.at..line.at).find_map(|at| start.moved_to(at).number());
    let closes_bold = content.trim_end_matches([' ', '.', ':']).ends_with("**");
    label.is_bold = opens_bold && closes_bold && content.matches("**").count() == 2;
    label
}

/// "Step 3:", "Move 2 of 7:", "Step 1a", "Steps 2-5:". Not the "Move 1" of "Move 1 from A to C".
fn worded(line: &mut Cursor, label: &mut Label) -> Option<()> {
    let is_step = line.peek() == Some(Token::Word(Word::Step));
    let is_plural =
        ["steps", "moves"].iter().any(|word| line.spelling().eq_ignore_ascii_case(word));
    require(is_step || is_plural || line.peek() == Some(Token::Word(Word::Move)))?;
    line.at += 1;
    line.skip(&[Token::Word(Word::Attribute), Token::Dot]);
    line.take(|token| require(matches!(token, Token::Number(_) | Token::Fraction)))?;
    if is_plural {
        require(line.eat_any(&[Token::Dash, Token::Word(Word::To)]))?;
        label.is_range = line.number().is_some();
    }
    line.attempt(|line| {
        require(line.gap().is_empty() && matches!(line.next_token()?, Token::Letter(_)))
    });
    line.attempt(out_of_total);
    let is_closed =
        line.eat_any(&[Token::Colon, Token::Dot, Token::Close, Token::Dash, Token::Bar]);
    let goes_on =
        matches!(line.peek(), None | Some(Token::Open(_) | Token::Word(Word::Disk | Word::Move)));
    require(is_closed || is_step || goes_on)
}

/// "3.", "3)", "(3)", "[3/7]", "c)", "[x]", "3 - Move". A number before a colon may be a disk.
fn numbered(line: &mut Cursor) -> Option<()> {
    let is_bracketed = line.eat_any(&[Token::Open(b'('), Token::Open(b'[')]);
    let is_number = line.number().is_some();
    if !is_number {
        require(line.spelling().starts_with(|c: char| c.is_ascii_lowercase()))?;
        line.take(|token| require(matches!(token, Token::Letter(_))))?;
    }
    let has_total = line.attempt(out_of_total).is_some();
    if line.eat(Token::Close) {
        // "[1] [2] [3]" is a board.
        require(line.peek() != Some(Token::Open(b'[')) || !is_bracketed)?;
        line.eat_any(&[Token::Dot, Token::Colon]);
        return Some(());
    }
    require(is_number && !is_bracketed)?;
    if line.eat(Token::Dot) || has_total && line.eat(Token::Colon) {
        return Some(());
    }
    line.eat_any(&[Token::Colon, Token::Dash, Token::Bar, Token::Comma]);
    let is_disk_follows = matches!(
        (line.peek(), line.ahead(1)),
        (Some(Token::Word(Word::Disk)), Some(Token::Number(_)))
    );
    require(
        is_disk_follows || line.peek() == Some(Token::Word(Word::Move)) && line.ahead(1).is_some(),
    )
}

fn out_of_total(line: &mut Cursor) -> Option<u32> {
    require(line.eat_any(&[Token::Slash, Token::Word(Word::Filler)]))?;
    line.number()
}

#[cfg(test)]
mod tests {
    use super::super::testing::with_cursor;

    #[test]
    fn every_style_gives_the_step_and_leaves_the_move() {
        for label in [
            "12.",
            "- (12)",
            "[12/31]",
            "**Step 12:**",
            "step #12 -",
            "Move 12 of 31:",
            "| 12 |",
            "12",
        ] {
            let read = with_cursor(&format!("{label} Move disk 1"), |mut line| {
                (super::read(&mut line).step, line.rest().count())
            });
            assert_eq!(read, (Some(12), 3), "{label}");
        }
    }

    #[test]
    fn a_number_that_may_be_a_disk_is_left_alone() {
        for text in ["1: A -> B", "Move 1 from A to B", "1 2"] {
            assert_eq!(with_cursor(text, |mut line| super::read(&mut line).step), None, "{text}");
        }
    }
}
