//! The pegs as programs print them: `[3, 2] [] [1]`, `A: 3 2 | B: | C: 1`, or a peg to a line.

use std::rc::Rc;

use super::meaning::{Board, Meaning};
use super::phrase;
use crate::error::wording::counted;
use crate::notation::PegNames;
use crate::puzzle::Peg;
use crate::read::tokens::cursor::{Cursor, require, with_tokens};
use crate::read::tokens::lexer::Token;
use crate::read::tokens::vocabulary::Vocabulary;
use crate::read::tokens::words::{Place, Word};
use crate::read::tokens::written::{Form, PegRef, PegWords};

const BETWEEN_STACKS: [Token; 7] = [
    Token::Comma,
    Token::Semicolon,
    Token::Bar,
    Token::Slash,
    Token::Newline,
    Token::Dash,
    Token::Bullet,
];

/// The rank of the target peg, however many there are.
const LAST: u32 = 9;

struct Stack {
    label: Option<PegRef>,
    /// As they are written.
    disks: Vec<u32>,
}

pub(crate) fn read(here: &mut Cursor) -> Option<Meaning> {
    require(may_begin(*here))?;
    here.attempt(|here| board(here, Form::Boards)).or_else(|| {
        here.attempt(|here| {
            let form =
                if here.peek()? == Token::Open(b'[') { Form::Positions } else { Form::Boards };
            here.take(|token| require(matches!(token, Token::Open(_))))?;
            here.skip(&[Token::Newline]);
            let board = board(here, form)?;
            here.skip(&[Token::Newline, Token::Comma]);
            require(here.eat(Token::Close)).map(|()| board)
        })
    })
}

/// The disks on each peg, if the text is one board and nothing else. It may have any number of pegs.
pub(crate) fn stacks_in(text: &str, peg_names: Option<PegNames>) -> Option<Vec<Vec<u32>>> {
    with_tokens(text, &Vocabulary::new((0, 3), peg_names, 1, &PegWords::default()), all_stacks)
}

fn all_stacks(text: Cursor) -> Option<Vec<Vec<u32>>> {
    let read = |mut here: Cursor| {
        let mut stacks = Vec::new();
        while !here.is_at_end() {
            stacks.push(stack(&mut here)?);
            here.skip(&BETWEEN_STACKS);
        }
        Some(stacks)
    };
    let mut stacks =
        read(text).or_else(|| read({ text }.group(usize::MAX).filter(|_| is_one_group(text))?))?;
    require(stacks.len() >= 3)?;
    if stacks.iter().any(|stack| stack.label.is_some()) {
        // A peg that is left out, or whose place is not known, would shift the others.
        let ranks: Vec<u32> =
            stacks.iter().map(|stack| rank(stack.label?, &text)).collect::<Option<_>>()?;
        let is_of_roles = ranks.len() == 3 && [0, 1, LAST].iter().all(|rank| ranks.contains(rank));
        let has_no_gap =
            |first| (first..first + ranks.len() as u32).all(|rank| ranks.contains(&rank));
        let are_numbers = stacks.iter().all(|stack| matches!(stack.label, Some(PegRef::Number(_))));
        require(is_of_roles && !are_numbers || has_no_gap(0) || are_numbers && has_no_gap(1))?;
        put_in_peg_order(&mut stacks, &text)?;
    }
    Some(stacks.into_iter().map(|stack| stack.disks).collect())
}

fn is_one_group(mut text: Cursor) -> bool {
    text.group(usize::MAX).is_some() && text.is_at_end()
}

/// Whether the line is one peg's disks, so that the next lines may hold the other pegs.
pub(crate) fn is_one_stack(mut line: Cursor) -> bool {
    let Some(Stack { label, disks }) = may_begin(line).then(|| stack(&mut line)).flatten() else {
        return false;
    };
    // A 0 is a disk, or fills up an array of a fixed length.
    let is_disk = |&disk: &u32| disk as usize <= line.vocabulary.disks;
    let is_filled_up = disks.is_sorted_by(|&a, &b| a > b || b == 0);
    // All pairs count, so that the lines of a list of pairs are all read alike.
    let may_be_disks = disks.len() == 2 || disks.iter().all(is_disk);
    line.is_at_end() && (label.is_some() || may_be_disks && (is_filled_up || is_in_order(&disks)))
}

/// Whether the numbers in brackets here follow a peg's name: `C: [2, 1]`.
pub(crate) fn is_labelled_stack(here: Cursor) -> bool {
    let is_peg = matches!(here.behind(2), Some(Token::Letter(..=b'I')))
        || here.behind(3) == Some(Token::Word(Word::Peg));
    let is_number = |token| matches!(token, Token::Number(_) | Token::Comma);
    is_peg && here.behind(1) == Some(Token::Colon) && { here }
        .group(10)
        .is_some_and(|inside| inside.rest().all(is_number))
}

/// Whether a bracket or a label's colon is near.
fn may_begin(here: Cursor) -> bool {
    here.rest().take(5).any(|token| matches!(token, Token::Open(_) | Token::Colon))
}

fn board(here: &mut Cursor, form: Form) -> Option<Meaning> {
    let mut stacks = vec![stack(here)?];
    while stacks.len() < here.vocabulary.pegs {
        here.skip(&BETWEEN_STACKS);
        stacks.push(stack(here)?);
    }
    let is_labelled = stacks.iter().all(|stack| stack.label.is_some());
    if is_labelled {
        put_in_peg_order(&mut stacks, here)?;
    }
    let could_be_moves = stacks.iter().all(|stack| (2..=4).contains(&stack.disks.len()));
    let (first_disk, disks) = (here.vocabulary.first_disk, here.vocabulary.disks);
    let has_disk_zero = first_disk > 0 && homes(&stacks, disks, 0).is_ok();
    for stack in &mut stacks {
        // Arrays of a fixed length are filled up with 0.
        stack.disks.retain(|&disk| disk >= first_disk);
    }
    let homes = homes(&stacks, disks, first_disk);
    require(homes.is_ok() || has_disk_zero || is_labelled || !could_be_moves)?;
    let is_in_order = stacks.iter().all(|stack| is_in_order(&stack.disks));
    Some(Meaning::Board(Rc::new(Board { form, homes, is_in_order, has_disk_zero })))
}

fn stack(here: &mut Cursor) -> Option<Stack> {
    let label = here.attempt(|here| {
        let label = phrase::peg(here)?;
        let is_before_list =
            here.peek() == Some(Token::Open(b'[')) && !matches!(label, PegRef::Number(_));
        require(here.eat(Token::Colon) || is_before_list)?;
        // "State: A: [3]".
        let heads_board = matches!(here.peek(), Some(Token::Letter(_) | Token::Word(_)))
            && here.peek() != Some(Token::Word(Word::Empty));
        require(here.vocabulary.is_known(label) || !heads_board).map(|()| label)
    });
    let is_bracketed = here.take(|token| require(matches!(token, Token::Open(_)))).is_some();
    require(is_bracketed || label.is_some())?;
    let separators: &[Token] =
        if is_bracketed { &[Token::Comma, Token::Newline] } else { &[Token::Comma] };
    let mut disks = Vec::new();
    while let Some(disk) = here.attempt(|here| {
        here.skip(separators);
        // Not the label of the next peg.
        here.number().filter(|_| here.peek() != Some(Token::Colon))
    }) {
        disks.push(disk);
    }
    if disks.is_empty() {
        here.eat_any(&[Token::Word(Word::Empty), Token::Dash]);
    }
    here.skip(if is_bracketed { separators } else { &[] });
    let is_whole = !matches!(here.peek(), Some(Token::Arrow | Token::Word(Word::To | Word::Move)));
    require(if is_bracketed { here.eat(Token::Close) } else { is_whole })?;
    Some(Stack { label, disks })
}

/// A recursive program may print its pegs in another order each time. `None` if a label repeats.
fn put_in_peg_order(stacks: &mut [Stack], here: &Cursor) -> Option<()> {
    let labels: Vec<PegRef> = stacks.iter().filter_map(|stack| stack.label).collect();
    require(labels.iter().enumerate().all(|(index, label)| !labels[..index].contains(label)))?;
    if labels.iter().all(|&label| rank(label, here).is_some()) {
        stacks.sort_by_key(|stack| rank(stack.label?, here));
    }
    Some(())
}

/// Where a label's peg comes among the others, if its name tells.
fn rank(label: PegRef, Cursor { vocabulary, .. }: &Cursor) -> Option<u32> {
    if let (PegRef::Number(number), true) = (label, vocabulary.own_names.is_empty()) {
        return Some(number);
    }
    let name = vocabulary.words.text(label).to_lowercase();
    let own = vocabulary.own_names.iter().position(|own| own.to_lowercase() == name);
    own.map(|index| index as u32).or(match (label, Place::named(&name)) {
        (PegRef::Number(number), _) => Some(number),
        (PegRef::Letter(letter @ ..=b'I'), _) => Some((letter - b'A').into()),
        (_, Some(Place::Source | Place::Nth(0))) => Some(0),
        (_, Some(Place::Spare | Place::Middle)) => Some(1),
        (_, Some(Place::Target | Place::Rightmost)) => Some(LAST),
        _ => None,
    })
}

fn homes(stacks: &[Stack], disks: usize, first_disk: u32) -> Result<Vec<Peg>, String> {
    let shown: usize = stacks.iter().map(|stack| stack.disks.len()).sum();
    if shown != disks {
        return Err(format!(
            "this position has {}, but the puzzle has {disks}",
            counted(shown, "disk")
        ));
    }
    let mut homes = vec![None; disks];
    for (peg, stack) in Peg::all(stacks.len()).zip(stacks) {
        for &disk in &stack.disks {
            match homes.get_mut((disk - first_disk) as usize).map(|home| home.replace(peg)) {
                Some(None) => {}
                Some(Some(_)) => return Err(format!("disk {disk} appears twice")),
                None => return Err(format!("the puzzle has no disk {disk}")),
            }
        }
    }
    Ok(homes.into_iter().flatten().collect())
}

fn is_in_order(disks: &[u32]) -> bool {
    disks.is_sorted_by(|a, b| a < b) || disks.is_sorted_by(|a, b| a > b)
}

#[cfg(test)]
mod tests {
    use crate::read::testing::claims;

    #[test]
    fn a_board_gives_each_disk_its_peg() {
        for text in [
            "[3, 2] [] [1]",
            "[[2,3],[],[1]]",
            "A: 3 2 | B: empty | C: 1",
            "Peg 1: [3, 2, 0]\nPeg 2: [0, 0, 0]\nPeg 3: [1, 0, 0]",
            "{'target': [1], 'source': [3, 2], 'spare': []}",
        ] {
            assert_eq!(claims(text, super::read), ["AAC"], "{text}");
        }
    }

    #[test]
    fn three_moves_are_no_board() {
        assert_eq!(claims("[[1,0,2],[2,0,1],[1,2,1]]", super::read), [""; 0]);
        assert_eq!(claims("[3, 3] [] [1]", super::read), ["disk 3 appears twice"]);
    }
}
