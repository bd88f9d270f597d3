//! Passing over the words between moves, and what they say about the next one.

use crate::notation::moves::Style;
use crate::notation::moves::cursor::Cursor;
use crate::notation::moves::token::Token::{
    self, Arrow, Bar, Bullet, Close, Colon, Comma, Comment, Dash, Dot, Ellipsis, Letter, Number,
    Open, Semicolon, Slash,
};
use crate::notation::moves::words::Word;

/// What has to come next, to count as a move. Amid prose, "A to C" is more likely a remark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Expect {
    AnyMove,
    /// "Disk 1 from A to C"
    Words,
    /// "Move disk 1 from A to C"
    Command,
    /// The same in the middle of a sentence, which it has to end.
    EndOfSentence,
    /// The writer has left moves out.
    Nothing,
}

/// Passes the remarks on a move, up to where the next could begin.
pub(super) fn after_move(cursor: &mut Cursor, style: Style) -> Expect {
    let was_bracketed = cursor.eat(Close) || cursor.lexemes[cursor.at - 1].token == Close;
    // "Moving disk 1 from A to B..." is a program at work, and leaves nothing out.
    if cursor.lexemes[0].token == Token::Word(Word::Moving) && cursor.peek(1).is_none() {
        cursor.eat(Ellipsis);
    }
    loop {
        match cursor.next_three() {
            [Some(Ellipsis | Comment { has_ellipsis: true }), ..]
            | [Some(Open(_)), Some(Ellipsis), _] => return Expect::Nothing,
            [Some(Comma | Semicolon | Dot | Bar | Slash | Close), ..] => cursor.at += 1,
            // The next move's bullet or number.
            [Some(Dash), Some(Token::Word(Word::Move)), _]
                if matches!(cursor.lexemes[cursor.at - 1].token, Comma | Semicolon | Dot) =>
            {
                break;
            }
            [Some(Open(_)), Some(Number(_)), Some(Close)] => break,
            [Some(Open(_)), ..] if !was_bracketed => cursor.skip_group(),
            [Some(Arrow), Some(Open(_)), _] if was_bracketed && chains_on(*cursor, style) => {
                cursor.at += 1;
                return Expect::AnyMove;
            }
            [Some(Colon | Dash | Arrow), ..] => {
                cursor.skip(|token| !matches!(token, Dot | Semicolon))
            }
            _ => break,
        }
    }
    // "I moved A to B, A to C".
    let is_run =
        style == Style::Worded && matches!(cursor.lexemes[cursor.at - 1].token, Comma | Semicolon);
    if style == Style::Linked || is_run { Expect::AnyMove } else { Expect::Words }
}

/// Whether the arrow leads to one more move like the last, and not to the state after it.
fn chains_on(mut cursor: Cursor, style: Style) -> bool {
    let begin = cursor.at;
    cursor.at += 1;
    cursor.skip_group();
    let fields = cursor.lexemes[begin..cursor.at].iter().filter(|lexeme| lexeme.token.is_field());
    let is_nested = cursor.lexemes.get(begin + 2).is_some_and(|next| matches!(next.token, Open(_)));
    !is_nested
        && style == Style::Bare(fields.count())
        && matches!(cursor.peek(0), None | Some(Arrow | Dot))
}

/// Passes prose, up to the next sentence, to what a label introduces, or to a verb of moving.
pub(super) fn after_prose(cursor: &mut Cursor, has_moves: bool) -> Expect {
    let (begin, mut labels_answer, mut is_aside) = (cursor.at, false, false);
    while let Some(token) = cursor.peek(0) {
        if matches!(token, Open(_)) {
            cursor.skip_group();
            continue;
        }
        cursor.at += 1;
        let verb_follows = match cursor.peek(0) {
            // Not "the key is moving disk 3".
            Some(Token::Word(Word::Move | Word::Moving)) => {
                !matches!(token, Colon | Token::Word(Word::Filler))
            }
            // A verb that we do not know.
            Some(Token::Word(Word::Disk)) => {
                cursor.at == begin + 1 && token == Token::Word(Word::Unknown)
            }
            _ => false,
        };
        match token {
            // "Moves 1-3:" sums some up.
            Token::Word(Word::Answer)
                if matches!(cursor.next_three(), [Some(Number(_)), Some(Dash), _]) => {}
            Token::Word(Word::Answer | Word::Step) => labels_answer = true,
            // The t of "can't".
            Token::Word(Word::Aside) | Letter(b't') => is_aside = true,
            // "We need to move" is a plan.
            Token::Word(Word::To) => {}
            // "The answer is A->B, A->C" and "Sure! A->B, A->C".
            Token::Word(Word::Filler | Word::Are) | Dot
                if (labels_answer || token == Dot) && !is_aside && begins_run(cursor) =>
            {
                return Expect::AnyMove;
            }
            Dot | Semicolon => break,
            _ if verb_follows && !has_moves && !is_aside => return Expect::EndOfSentence,
            Comment { has_ellipsis: true } if has_moves => return Expect::Nothing,
            Colon | Token::Word(Word::Are)
                if labels_answer && !is_aside && cursor.peek(0) != Some(Colon) =>
            {
                return Expect::AnyMove;
            }
            Colon | Bar if !is_aside => return Expect::Words,
            Comma if has_moves => break,
            _ => {}
        }
    }
    Expect::Command
}

/// Whether at least two moves with arrows follow.
fn begins_run(cursor: &Cursor) -> bool {
    [1, 3, 5].map(|ahead| cursor.peek(ahead)) == [Arrow, Comma, Arrow].map(Some)
}

/// Whether a line begins by leaving moves out: "...", "4. ..." or "# and so on ...".
pub(super) fn begins_with_ellipsis(cursor: &Cursor) -> bool {
    let is_lead_in =
        |token: &Token| matches!(token, Bullet | Dash | Bar | Open(_) | Number(_) | Dot | Comma);
    matches!(
        cursor.rest().find(|token| !is_lead_in(token)),
        Some(Ellipsis | Comment { has_ellipsis: true })
    )
}

/// Whether a line of prose stands for moves, as "Continue until done ..." does and "Let me think..." does not.
pub(super) fn stands_for_moves(cursor: &Cursor) -> bool {
    let Some(dots) = cursor.rest().position(|token| token == Ellipsis) else { return false };
    let last_word = dots.checked_sub(1).and_then(|last| cursor.peek(last));
    cursor.peek(0) == Some(Open(b'('))
        || cursor.rest().take(3).any(|token| token == Token::Word(Word::More))
        // "Steps 2-5: ..." and "and so on ..."
        || matches!(last_word, Some(Colon | Token::Word(Word::On)))
}
