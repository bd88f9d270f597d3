//! Whether a move is made or only spoken of, judged by the words before it.

use std::ops::Range;

use super::cursor::Cursor;
use super::said::{Said, Stance};
use super::tokens::Token;
use super::words::{Place, Word};

/// How far back a sentence is searched.
const REACH: usize = 40;

/// How the mention in these tokens is put forward, or why it is not played. The prose before it
/// begins at `prose`, and follows a mention of the stance `previous` on the same line.
pub(super) fn of(
    line: Cursor,
    prose: usize,
    tokens: Range<usize>,
    said: &Said,
    previous: Option<Stance>,
) -> Result<Stance, &'static str> {
    let floor = prose.max(tokens.start.saturating_sub(REACH));
    let since = |ends: fn(Token) -> bool| {
        let end = (floor..tokens.start).rev().find(|&at| ends(line.lexemes[at].token));
        line.within(end.map_or(floor, |at| at + 1)..tokens.start)
    };
    let (sentence, part, clause) = (since(ends_sentence), since(ends_part), since(ends_clause));
    let (mention, after) = (line.within(tokens.clone()), line.moved_to(tokens.end));

    if sentence.has(Word::Aside) || is_caption(sentence) || is_summary(mention, after) {
        return Err("it is an example, or states the task");
    }
    if is_report(mention, said) {
        return Err("it reports where several disks went");
    }
    if matches!(said, Said::Unclear(_)) && is_reasoning(mention) {
        return Ok(Stance::InProse);
    }
    if clause.has(Word::Denial) && !begins_anew(mention) {
        return Err("it is denied, or only considered");
    }
    let is_described = mention.peek() == Some(Token::Word(Word::Moving))
        && mention.behind(1).is_some()
        && line.moved_to(tokens.start - 1).spelling() != "by";
    let is_led = |at| is_lead(line.moved_to(at));
    let is_ordered = (part.at..tokens.start).all(is_led);
    let is_short = matches!(said, Said::Move(_, super::Form::Short));
    Ok(match previous {
        // One of a series.
        Some(stance)
            if is_ordered
                && part.at == prose
                && clause.rest().all(|token| !matches!(token, Token::Word(Word::Move))) =>
        {
            stance
        }
        _ if begins_anew(mention) => Stance::Firm,
        _ if is_subject(after) && (is_short || is_described) => return Err("it is only described"),
        _ if is_ordered => Stance::Firm,
        _ if is_described => return Err("it is only described"),
        // A prompt stands before it.
        _ if is_short && after.is_at_end() && previous.is_none() && has_arrow(mention) => {
            Stance::Firm
        }
        _ => Stance::InProse,
    })
}

fn ends_sentence(token: Token) -> bool {
    matches!(token, Token::Dot | Token::Question | Token::Newline | Token::Ellipsis)
}

fn ends_part(token: Token) -> bool {
    ends_sentence(token)
        || matches!(
            token,
            Token::Colon
                | Token::Semicolon
                | Token::Bar
                | Token::Dash
                | Token::Close
                | Token::Arrow
        )
}

pub(super) fn ends_clause(token: Token) -> bool {
    ends_part(token) || matches!(token, Token::Comma | Token::Open(_))
}

/// Whether this token may stand before a move that is made: "Then we", "First,", "Start by".
pub(super) fn is_lead(here: Cursor) -> bool {
    match here.peek() {
        Some(Token::Word(Word::Lead | Word::Filler | Word::Step | Word::Place(Place::Nth(_)))) => {
            true
        }
        Some(Token::Word(Word::Place(Place::Source | Place::Rightmost))) => true,
        Some(Token::Word(_)) => here.spelling() == "by",
        Some(Token::Letter(letter)) => letter == b'I',
        _ => true,
    }
}

/// A capital in mid-line: a program's move after its prompt.
fn begins_anew(mention: Cursor) -> bool {
    matches!(mention.peek(), Some(Token::Word(Word::Move | Word::Moving | Word::Disk)))
        && mention.spelling().starts_with(|c: char| c.is_ascii_uppercase())
        && (mention.peek() != Some(Token::Word(Word::Disk))
            || !matches!(mention.behind(1), Some(Token::Word(_))))
}

/// "Goal:", "Last move:", "Previous move:".
fn is_caption(sentence: Cursor) -> bool {
    let words = (sentence.peek(), sentence.ahead(1), sentence.ahead(2));
    let is_last = ["first", "last", "previous", "latest"]
        .iter()
        .any(|word| sentence.spelling().eq_ignore_ascii_case(word));
    sentence.spelling().eq_ignore_ascii_case("goal")
        && sentence.rest().any(|token| token == Token::Colon)
        || is_last && matches!(words, (_, Some(Token::Word(Word::Move)), Some(Token::Colon)))
}

/// "… from A to C in 7 moves".
fn is_summary(mention: Cursor, after: Cursor) -> bool {
    let rest = after.moved_to(mention.at);
    (mention.at..after.at + 1).map(|at| rest.moved_to(at)).any(|here| {
        let noun = here.moved_to(here.at + 2).spelling();
        here.spelling() == "in"
            && matches!(here.ahead(1), Some(Token::Number(2..)))
            && ["moves", "steps"].contains(&noun)
    })
}

/// "Moved 3 disks from A to C", "All disks have been moved from A to C".
fn is_report(mention: Cursor, said: &Said) -> bool {
    let is_past =
        ["moved", "transferred"].iter().any(|verb| mention.spelling().eq_ignore_ascii_case(verb));
    let before = (1..=4).map_while(|distance| mention.behind(distance));
    let mut subject = before.take_while(|&token| !ends_clause(token));
    let is_plural = !begins_anew(mention)
        && subject.any(|token| matches!(token, Token::Word(Word::Disks | Word::Peg)));
    is_past
        && said.written().is_none_or(|written| is_plural && written.named_disk().is_none())
        && !matches!(said, Said::Unclear(_))
}

/// "Disk 3 has to go to C".
fn is_reasoning(mention: Cursor) -> bool {
    const VERBS: [&str; 10] =
        ["has", "have", "must", "should", "needs", "can", "cannot", "can't", "always", "will"];
    mention.peek() != Some(Token::Word(Word::Move))
        && mention.onwards().any(|here| VERBS.contains(&here.spelling()))
}

/// "A to C is the hard part", "A->C takes 3 moves".
fn is_subject(after: Cursor) -> bool {
    after.peek() == Some(Token::Word(Word::Is))
        || ["takes", "requires", "needs", "means", "would"].contains(&after.spelling())
}

fn has_arrow(mention: Cursor) -> bool {
    mention.rest().any(|token| token == Token::Arrow)
}

#[cfg(test)]
mod tests {
    use crate::read::said::Said;
    use crate::read::statement::Statement;
    use crate::read::testing::with_cursor;

    #[test]
    fn the_words_before_a_move_say_whether_it_is_made() {
        for (text, expected) in [
            ("First, we move disk 1 from A to C.", "Firm"),
            ("Enter the number of disks Move disk 1 from A to C", "Firm"),
            ("Number of disks A -> C", "Firm"),
            ("This lets us move disk 1 from A to C.", "InProse"),
            ("We cannot move disk 1 from A to C.", "skipped"),
            ("For example, move disk 1 from A to C.", "skipped"),
        ] {
            let statement = with_cursor(text, |line| Statement::read(line, &mut None, usize::MAX));
            let item = statement.items.last().unwrap();
            let stance = if let Said::Skipped(_) = item.said {
                "skipped".into()
            } else {
                format!("{:?}", item.stance)
            };
            assert_eq!(stance, expected, "{text}");
        }
    }
}
