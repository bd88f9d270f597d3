//! The words that moves are written with.

use super::token::Token;

/// What a word does in a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Word {
    Move,
    /// "Moving" or "goes", which more often describe a move than make one.
    Moving,
    Disk,
    Disks,
    Peg,
    From,
    To,
    On,
    Source,
    Target,
    /// Another name for a peg by its part in the recursion.
    Role,
    Step,
    /// "Id", "number".
    Label,
    Smallest,
    Largest,
    /// "Left", "second": a peg's index.
    Place(u8),
    Middle,
    Rightmost,
    /// "First" can lead a sentence or name a peg.
    First,
    /// "The", "top".
    Filler,
    /// As in "the moves are".
    Are,
    /// "Then", "we": may stand before a move.
    Lead,
    /// "Moves", "solution": may label a list.
    Answer,
    /// "Example", "goal", "if", "not": what follows is not part of the list.
    Aside,
    /// "Continue", "etc": speaks of moves left out.
    More,
    Unknown,
}

/// The first half of PegA, fromPeg, moveDisk or diskId.
pub(super) fn run_together(lower: &[u8]) -> Option<(Token, usize)> {
    let halves = |second: usize| {
        let (head, tail) = lower.split_at(lower.len().checked_sub(second)?);
        let is_compound = match known(head)? {
            Token::Word(Word::Peg) => matches!(tail, [b'a'..=b'd']),
            Token::Word(Word::Move) => known(tail) == Some(Token::Word(Word::Disk)),
            Token::Word(Word::From | Word::To | Word::Source | Word::Target | Word::Disk) => {
                matches!(known(tail), Some(Token::Word(Word::Peg | Word::Label)))
            }
            _ => false,
        };
        is_compound.then_some((known(head)?, head.len()))
    };
    matches!(lower[0], b'p' | b'r' | b't' | b'f' | b's' | b'd' | b'm')
        .then(|| (1..=6).find_map(halves))
        .flatten()
}

const NUMBER_WORDS: [&[u8]; 11] = [
    b"zero", b"one", b"two", b"three", b"four", b"five", b"six", b"seven", b"eight", b"nine",
    b"ten",
];

pub(super) fn known(lower: &[u8]) -> Option<Token> {
    use Word::*;
    Some(Token::Word(match lower {
        b"move" | b"moved" | b"transfer" | b"take" | b"put" | b"place" | b"shift" | b"slide"
        | b"pick" => Move,
        b"moving" | b"goes" => Moving,
        b"disk" | b"disc" | b"ring" | b"plate" => Disk,
        b"disks" | b"discs" | b"rings" | b"plates" => Disks,
        b"peg" | b"rod" | b"pole" | b"tower" | b"post" | b"stack" | b"pillar" | b"column"
        | b"needle" | b"stick" | b"pin" => Peg,
        b"from" | b"off" => From,
        b"to" | b"onto" | b"into" => To,
        b"on" => On,
        b"source" | b"src" | b"origin" => Source,
        b"target" | b"destination" | b"dest" | b"dst" => Target,
        b"auxiliary" | b"aux" | b"spare" | b"helper" | b"temporary" | b"current" | b"its"
        | b"start" | b"starting" => Role,
        b"step" | b"turn" | b"action" | b"round" | b"iteration" => Step,
        b"id" | b"number" | b"num" | b"no" | b"size" | b"index" => Label,
        b"smallest" => Smallest,
        b"largest" | b"biggest" => Largest,
        b"left" | b"leftmost" => Place(0),
        b"middle" | b"center" | b"centre" | b"medium" => Middle,
        b"second" => Place(1),
        b"third" => Place(2),
        b"fourth" => Place(3),
        b"right" | b"rightmost" => Rightmost,
        b"first" => First,
        b"the" | b"top" | b"topmost" | b"it" | b"back" | b"is" | b"was" | b"of" | b"up"
        | b"over" | b"directly" => Filler,
        b"then" | b"next" | b"now" | b"finally" | b"lastly" | b"and" | b"so" | b"we" | b"you"
        | b"will" | b"ll" | b"let" | b"us" | b"after" | b"that" | b"please" | b"again"
        | b"last" | b"append" => Lead,
        b"moves" | b"steps" | b"answer" | b"solution" | b"sequence" | b"output" => Answer,
        b"example" | b"format" | b"goal" | b"note" | b"task" | b"objective" | b"hint" | b"not"
        | b"cannot" | b"never" | b"if" | b"unless" | b"until" | b"before" | b"when" | b"would"
        | b"could" | b"must" | b"means" => Aside,
        b"are" | b"were" => Are,
        b"nth" => return Some(Token::Letter(b'n')),
        b"continue" | b"continues" | b"continuing" | b"continued" | b"etc" | b"more"
        | b"remaining" | b"omitted" | b"repeat" | b"similarly" => More,

        _ => {
            return NUMBER_WORDS
                .iter()
                .position(|&word| word == lower)
                .map(|value| Token::Number(value as u32));
        }
    }))
}
