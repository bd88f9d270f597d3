//! What stands before a line's content: indentation, a bullet, a heading's mark, a step number.
//!
//! ```text
//!   - **Step 3:** Move disk 1 from C to B
//! ```

use crate::read::notation::meaning::Skip;
use crate::read::tokens::cursor::{Cursor, require};
use crate::read::tokens::lexer::Token;
use crate::read::tokens::words::Word;

/// How a line is set. The lines of one list look alike.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub marker: Marker,
    pub indent: u8,
    /// It begins with `#`, is all in bold, or ends in a colon.
    pub is_heading: bool,
    /// Its first move follows an opening phrase, or a word such as "then".
    pub has_opening: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Marker {
    #[default]
    None,
    Bullet,
    /// "3.", "(c)"
    Number,
    /// "Step 3:"
    Step,
    /// Any other words before the move, such as a prompt.
    Words,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Label {
    pub style: Style,
    pub step: Option<u32>,
    /// Why the line holds only mentions.
    pub skip: Option<Skip>,
}

/// Reads the label that a line begins with.
pub(crate) fn read(line: &mut Cursor) -> Label {
    let content = line.text.trim_start();
    let mut label = Label::default();
    label.style.indent = (line.text.len() - content.len()).min(255) as u8;
    line.skip(&[Token::Bar, Token::Arrow]);
    let has_hash = line.spelling().starts_with('#');
    if line.eat(Token::Comment) {
        label.skip = Some(if has_hash { Skip::InHeading } else { Skip::InComment });
    }
    if line.eat_any(&[Token::Dash, Token::Bullet]) || content.starts_with("* ") {
        label.style.marker = Marker::Bullet;
    }
    let start = *line;
    if line.attempt(|line| worded(line, &mut label)).is_some() {
        label.style.marker = Marker::Step;
    } else if line.attempt(numbered).is_some() {
        label.style.marker = Marker::Number;
    }
    label.step = (start.at..line.at).find_map(|at| start.moved_to(at).number());
    let inside_bold = content.trim_end_matches([' ', '.', ':']).strip_prefix("**");
    label.style.is_heading = has_hash
        || line.rest().next_back() == Some(Token::Colon)
        || inside_bold.is_some_and(|inside| inside.find("**") == inside.len().checked_sub(2));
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
        line.number()?;
        label.skip = Some(Skip::Outline);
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
        // "[1] [2] [3]" is a board, and "[1]" alone may be a peg of one.
        let is_stack = line.behind(3) == Some(Token::Open(b'['))
            && matches!(line.peek(), None | Some(Token::Newline));
        require(!is_stack && (line.peek() != Some(Token::Open(b'[')) || !is_bracketed))?;
        line.eat_any(&[Token::Dot, Token::Colon]);
        return Some(());
    }
    require(is_number && !is_bracketed)?;
    if line.eat(Token::Dot) || has_total && line.eat(Token::Colon) {
        return Some(());
    }
    // A row whose move is left empty, as it shows the start.
    if line.eat_any(&[Token::Colon, Token::Dash, Token::Bar, Token::Comma]) && line.eat(Token::Bar)
    {
        return require(line.behind(4) == Some(Token::Bar));
    }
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
    use crate::read::testing::with_cursor;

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
