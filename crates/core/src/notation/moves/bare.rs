//! Moves with no words at all: `1 3`, `1,0,2`, `[A C]`, and several of those to a line.

use super::cursor::Cursor;
use super::token::{Lexeme, Token, tokens};
use super::{DiskRef, Found, Habit, PegRef, Said, Style};

/// What sets a field apart from the one before, weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Touching,
    Comma,
    Space,
    CommaAndSpace,
    Bar,
    Semicolon,
    Bracket,
}

#[derive(Debug, Clone, Copy)]
struct Field {
    lexeme: Lexeme,
    gap: Gap,
}

pub(super) fn is_bare(token: Token) -> bool {
    use Token::{Bar, Close, Comma, Dash, Open, Semicolon};
    token.is_field() || matches!(token, Comma | Semicolon | Bar | Dash | Open(_) | Close)
}

/// The clause at the cursor, if it is only numbers, letters and separators.
pub(super) fn run_at<'a>(cursor: &Cursor<'a>) -> Option<&'a [Lexeme]> {
    let mut ahead = *cursor;
    ahead.skip(is_bare);
    let whole = &cursor.lexemes[cursor.at..ahead.at];
    let (last, before) = whole.split_last()?;
    let run = match (last.token, ahead.next_three()) {
        (_, [None | Some(Token::Comment { .. } | Token::Ellipsis), ..])
        | (_, [Some(Token::Dot), None | Some(Token::Word(_)), _]) => whole,
        // What the move leads to.
        (Token::Close, [Some(Token::Arrow), ..]) => whole,
        // A remark in brackets, or after a dash.
        (Token::Open(_) | Token::Dash, [Some(Token::Word(_)), ..]) if before.len() > 1 => before,
        _ => return None,
    };
    tokens(run).any(Token::is_field).then_some(run)
}

/// Whether some bracket is empty or holds another, as no bare move does.
pub(super) fn has_nesting(run: &[Lexeme]) -> bool {
    let pairs = tokens(run).zip(tokens(run).skip(1));
    pairs.into_iter().any(|pair| matches!(pair, (Token::Open(_), Token::Close | Token::Open(_))))
}

/// Two fields are pegs. A third before them is the disk, and a fourth before that the step.
#[inline]
pub(super) fn from_fields(fields: &[Token], number: fn(u32) -> DiskRef) -> Option<Said> {
    let peg = PegRef::of_field;
    match *fields {
        [from, to] => Said::new(DiskRef::Unsaid, peg(from)?, peg(to)?),
        [Token::Number(disk), from, to] => Said::new(number(disk), peg(from)?, peg(to)?),
        [Token::Number(_), Token::Number(disk), from, to]
        | [from @ Token::Letter(_), to, Token::Number(disk)] => {
            Said::new(DiskRef::Number(disk), peg(from)?, peg(to)?)
        }
        _ => None,
    }
}

/// The moves of a run, if all of it is moves of one size.
pub(super) fn read(run: &[Lexeme], habit: Habit) -> Option<Vec<Found>> {
    let fields = fields(run)?;
    let opens = tokens(run).filter(|token| matches!(token, Token::Open(_))).count();
    let widest = fields.iter().skip(1).map(|field| field.gap).max()?;
    let is_even = fields[1..].iter().all(|field| field.gap == widest);
    let mut groups: Vec<&[Field]> = match is_even && opens <= 1 {
        true => fields.chunks(even_group_size(&fields, habit)?).collect(),
        false => fields.chunk_by(|_, next| next.gap < widest).collect(),
    };
    if habit.is_partial {
        groups.pop();
    }
    // In "[1,0,2]" the number is a disk, as in any list. Outside brackets it may be a step.
    let number = if opens == 0 { DiskRef::Leading } else { DiskRef::Number };
    let found = |group: &[Field]| {
        let tokens: Vec<Token> = group.iter().take(5).map(|field| field.lexeme.token).collect();
        let place = group[0].lexeme.start as usize..group[group.len() - 1].lexeme.end as usize;
        Some(Found { said: from_fields(&tokens, number)?, style: Style::Bare(group.len()), place })
    };
    let size = groups.first()?.len();
    let all: Option<Vec<Found>> =
        groups.iter().map(|group| found(group).filter(|_| group.len() == size)).collect();
    // Uneven spacing within one move, as in "1,0, 2".
    let is_one_move = opens <= 1 && !is_even && groups.iter().any(|group| group.len() == 1);
    all.or_else(|| found(&fields).filter(|_| is_one_move).map(|found| vec![found]))
}

fn fields(run: &[Lexeme]) -> Option<Vec<Field>> {
    let (mut fields, mut gap, mut last_end) = (Vec::new(), Gap::Touching, 0);
    for (index, &lexeme) in run.iter().enumerate() {
        let is_spaced = lexeme.start > last_end;
        let touches_next = || run.get(index + 1).is_some_and(|next| next.start == lexeme.end);
        match lexeme.token {
            Token::Open(_) | Token::Close => gap = Gap::Bracket,
            Token::Semicolon => gap = gap.max(Gap::Semicolon),
            Token::Bar => gap = gap.max(Gap::Bar),
            Token::Comma => gap = gap.max(Gap::Comma),
            // A minus sign, not a link.
            Token::Dash if gap > Gap::Touching || is_spaced && touches_next() => return None,
            Token::Dash => {}
            _ => {
                let is_linked = index > 0 && run[index - 1].token == Token::Dash;
                let gap = match std::mem::replace(&mut gap, Gap::Touching) {
                    Gap::Touching if is_spaced && !is_linked => Gap::Space,
                    Gap::Comma if is_spaced => Gap::CommaAndSpace,
                    other => other,
                };
                fields.push(Field { lexeme, gap });
            }
        }
        last_end = lexeme.end;
    }
    Some(fields)
}

/// How many fields make a move, where the spacing does not say.
fn even_group_size(fields: &[Field], habit: Habit) -> Option<usize> {
    let tokens: Vec<Token> = fields.iter().map(|field| field.lexeme.token).collect();
    let divides = |size| habit.is_partial || tokens.len().is_multiple_of(size);
    let fits = |size: usize| {
        let is_sound = |group: &[Token]| {
            from_fields(group, DiskRef::Number)
                .is_some_and(|said| said.from != Some(said.to) && said.disk != DiskRef::Number(0))
        };
        divides(size) && tokens.chunks_exact(size).all(is_sound)
    };
    let may_be_two_pairs = || habit.fields == 2 || fields[1].gap == Gap::Space && fits(2);
    match tokens.len() {
        size @ ..=3 => Some(size),
        4 if habit.fields == 4 || habit.is_whole => Some(4),
        4 if tokens[0].number().is_some() && !may_be_two_pairs() => Some(4),
        _ if matches!(habit.fields, 2 | 3) && divides(habit.fields) => Some(habit.fields),
        _ => match (fits(2), fits(3)) {
            (true, false) => Some(2),
            (false, true) => Some(3),
            // Three pegs' numbers and nothing else: the contest form on one line.
            (true, true) if tokens.iter().all(|token| matches!(token, Token::Number(1..=3))) => {
                Some(2)
            }
            _ => None,
        },
    }
}
