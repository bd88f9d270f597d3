//! Moves with no words at all: `1 3`, `1,0,2`, `[A C]`, and several of those to a line.

use super::token::{Lexeme, Token};
use super::{DiskRef, PegRef, Said};

/// A number or a letter, with how strongly it is set apart from the one before.
#[derive(Debug, Clone, Copy)]
struct Field {
    lexeme: Lexeme,
    gap: u8,
}

/// A move, and the bytes of the line that it takes.
pub(super) type Placed = (Said, std::ops::Range<usize>);

pub(super) fn is_bare(token: Token) -> bool {
    is_field(token)
        || matches!(
            token,
            Token::Comma
                | Token::Semicolon
                | Token::Bar
                | Token::Dash
                | Token::Open(_)
                | Token::Close
        )
}

pub(super) fn is_field(token: Token) -> bool {
    matches!(token, Token::Number(_) | Token::Letter(_))
}

/// Two fields are pegs. A third before them is the disk, and a fourth before that the step.
#[inline]
pub(super) fn from_fields(fields: &[Token], number: fn(u32) -> DiskRef) -> Option<Said> {
    let peg = |token| match token {
        Token::Number(number) => Some(PegRef::Number(number)),
        Token::Letter(index) => Some(PegRef::Index(index)),
        _ => None,
    };
    match *fields {
        [from, to] => Said::new(DiskRef::Unsaid, peg(from)?, peg(to)?),
        [Token::Number(disk), from, to] => Said::new(number(disk), peg(from)?, peg(to)?),
        [Token::Number(_), Token::Number(disk), from, to] => {
            Said::new(DiskRef::Number(disk), peg(from)?, peg(to)?)
        }
        [from @ Token::Letter(_), to, Token::Number(disk)] => {
            Said::new(DiskRef::Number(disk), peg(from)?, peg(to)?)
        }
        _ => None,
    }
}

/// What the list so far says about a run of evenly spaced numbers.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Habit {
    /// How many fields the last bare move had, or 2 after a count line.
    pub fields: usize,
    /// The line goes on beyond these lexemes.
    pub is_partial: bool,
    /// The line before held a move.
    pub is_under_way: bool,
}

/// Appends the moves of a run of bare lexemes. Returns how many fields each has.
pub(super) fn read(lexemes: &[Lexeme], habit: Habit, moves: &mut Vec<Placed>) -> Option<usize> {
    let fields = fields(lexemes)?;
    let opens = lexemes.iter().filter(|lexeme| matches!(lexeme.token, Token::Open(_))).count();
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
    let place = |group: &[Field]| {
        let tokens: Vec<Token> = group.iter().take(5).map(|field| field.lexeme.token).collect();
        Some((
            from_fields(&tokens, number)?,
            group[0].lexeme.start as usize..group[group.len() - 1].lexeme.end as usize,
        ))
    };
    let size = groups.first()?.len();
    let all: Option<Vec<Placed>> =
        groups.iter().map(|group| place(group).filter(|_| group.len() == size)).collect();
    match all {
        Some(all) => moves.extend(all),
        // Uneven spacing within one move, as in "1,0, 2".
        None if opens <= 1 && !is_even && groups.iter().any(|group| group.len() == 1) => {
            moves.push(place(&fields)?);
            return Some(fields.len());
        }
        None => return None,
    }
    Some(size)
}

fn fields(lexemes: &[Lexeme]) -> Option<Vec<Field>> {
    let (mut fields, mut gap, mut last_end) = (Vec::new(), 0, 0);
    for (index, &lexeme) in lexemes.iter().enumerate() {
        let is_spaced = lexeme.start > last_end;
        match lexeme.token {
            Token::Open(_) | Token::Close => gap = 6,
            Token::Semicolon => gap = gap.max(5),
            Token::Bar => gap = gap.max(4),
            Token::Comma => gap = gap.max(1),
            // A minus sign, not a link.
            Token::Dash
                if gap > 0
                    || is_spaced
                        && lexemes.get(index + 1).is_some_and(|next| next.start == lexeme.end) =>
            {
                return None;
            }
            Token::Dash => {}
            _ => {
                let is_linked = index > 0 && lexemes[index - 1].token == Token::Dash;
                fields.push(Field {
                    lexeme,
                    gap: if gap < 2 && is_spaced && !is_linked { gap + 2 } else { gap },
                });
                gap = 0;
            }
        }
        last_end = lexeme.end;
    }
    Some(fields)
}

/// How many fields make a move, where the spacing does not say.
fn even_group_size(fields: &[Field], habit: Habit) -> Option<usize> {
    let tokens: Vec<Token> = fields.iter().map(|field| field.lexeme.token).collect();
    let fits = |size: usize| {
        let is_sound = |group: &[Token]| {
            from_fields(group, DiskRef::Number)
                .is_some_and(|said| said.from != Some(said.to) && said.disk != DiskRef::Number(0))
        };
        (habit.is_partial || tokens.len().is_multiple_of(size))
            && tokens.chunks_exact(size).all(is_sound)
    };
    match tokens.len() {
        size @ ..=3 => Some(size),
        4 if habit.fields == 4
            || habit.fields != 2
                && (fields[1].gap != 2 || !fits(2))
                && matches!(tokens[0], Token::Number(_)) =>
        {
            Some(4)
        }
        _ if matches!(habit.fields, 2 | 3)
            && (habit.is_partial || tokens.len().is_multiple_of(habit.fields)) =>
        {
            Some(habit.fields)
        }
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
