//! The English words that moves are written with. Other languages need none: see `template`.

/// What a word does in a move, or around one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Word {
    Move,
    /// "Moving", "goes": these describe a move more often than they make one.
    Moving,
    Disk,
    Disks,
    Peg,
    From,
    To,
    On,
    Step,
    /// "Id", "size": may stand between "disk" and its number.
    Attribute,
    Size(Size),
    Place(Place),
    /// "Two".
    Numeral(u8),
    /// "The", "back": may stand anywhere in a move.
    Filler,
    Top,
    Empty,
    Is,
    Or,
    /// "Then", "we": may stand before a move.
    Lead,
    /// "Another", "each": speaks of pegs or disks in general.
    Vague,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Size {
    Smallest,
    Medium,
    Largest,
}

/// A well-known name of a peg.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    /// Counted from 0.
    Nth(u8),
    Middle,
    Rightmost,
    Source,
    Spare,
    Target,
}

impl Place {
    pub(crate) fn named(name: &str) -> Option<Self> {
        match meaning(name.as_bytes()) {
            Word::Place(place) => Some(place),
            Word::From => Some(Self::Source),
            Word::To => Some(Self::Target),
            _ => None,
        }
    }

    /// Whether it names a peg by its part in the puzzle, and not by where it stands.
    pub(crate) fn is_role(self) -> bool {
        matches!(self, Self::Source | Self::Spare | Self::Target)
    }
}

pub(crate) fn meaning(word: &[u8]) -> Word {
    let mut lower = [0; 12];
    lower.iter_mut().zip(word).for_each(|(lower, letter)| *lower = letter.to_ascii_lowercase());
    match lower.get(..word.len()).unwrap_or_default() {
        b"move" | b"moved" | b"transfer" | b"take" | b"put" | b"place" | b"shift" | b"slide"
        | b"pick" | b"lift" | b"drop" | b"bring" | b"carry" | b"send" | b"remove" | b"relocate" => {
            Word::Move
        }
        b"moving" | b"goes" | b"moves" | b"transfers" | b"transferred" | b"transferring"
        | b"shifted" | b"shifting" | b"placed" | b"taking" | b"went" => Word::Moving,
        b"disk" | b"disc" | b"ring" | b"plate" | b"piece" | b"block" => Word::Disk,
        b"disks" | b"discs" | b"rings" | b"plates" | b"pieces" | b"blocks" => Word::Disks,
        b"peg" | b"rod" | b"pole" | b"tower" | b"post" | b"stack" | b"pillar" | b"column"
        | b"needle" | b"stick" | b"pin" | b"pile" | b"spindle" | b"position" => Word::Peg,
        // So that "Torre 1: 3 2" is a peg's disks, and no template's move.
        b"torre" | b"turm" | b"stab" | b"tige" | b"toren" | b"varilla" | b"haste" => Word::Peg,
        b"from" | b"off" => Word::From,
        b"to" | b"onto" | b"into" | b"towards" => Word::To,
        b"on" => Word::On,
        b"step" | b"turn" | b"action" | b"round" | b"iteration" => Word::Step,
        b"id" | b"number" | b"num" | b"no" | b"nr" | b"size" | b"index" | b"idx" | b"sized"
        | b"numbered" | b"width" => Word::Attribute,
        b"smallest" | b"small" => Word::Size(Size::Smallest),
        b"medium" => Word::Size(Size::Medium),
        b"largest" | b"biggest" | b"large" | b"big" | b"bottom" => Word::Size(Size::Largest),
        b"the" | b"it" | b"back" | b"of" | b"up" | b"over" | b"directly" | b"its" | b"an"
        | b"single" | b"straight" | b"down" | b"across" => Word::Filler,
        b"top" | b"topmost" | b"upper" | b"uppermost" => Word::Top,
        b"empty" | b"none" | b"nil" => Word::Empty,
        b"is" | b"was" | b"are" | b"were" => Word::Is,
        b"or" | b"either" | b"otherwise" | b"alternatively" | b"maybe" => Word::Or,
        b"then" | b"next" | b"now" | b"finally" | b"lastly" | b"and" | b"so" | b"we"
        | b"please" => Word::Lead,
        b"another" | b"each" | b"any" | b"every" | b"only" | b"nth" | b"some" => Word::Vague,
        b"left" | b"leftmost" | b"first" => Word::Place(Place::Nth(0)),
        b"second" | b"ii" => Word::Place(Place::Nth(1)),
        b"third" | b"iii" => Word::Place(Place::Nth(2)),
        b"fourth" | b"iv" => Word::Place(Place::Nth(3)),
        b"fifth" | b"v" => Word::Place(Place::Nth(4)),
        b"sixth" | b"vi" => Word::Place(Place::Nth(5)),
        b"seventh" | b"vii" => Word::Place(Place::Nth(6)),
        b"eighth" | b"viii" => Word::Place(Place::Nth(7)),
        b"ninth" | b"ix" => Word::Place(Place::Nth(8)),
        b"middle" | b"mid" | b"center" | b"centre" | b"central" => Word::Place(Place::Middle),
        b"right" | b"rightmost" | b"last" => Word::Place(Place::Rightmost),
        b"source" | b"src" | b"origin" | b"start" | b"starting" | b"begin" | b"beginning"
        | b"beg" | b"initial" | b"init" | b"original" | b"orig" => Word::Place(Place::Source),
        b"auxiliary" | b"auxillary" | b"aux" | b"spare" | b"helper" | b"help" | b"temporary"
        | b"temp" | b"tmp" | b"via" | b"buffer" | b"intermediate" | b"inter" | b"extra"
        | b"other" | b"using" | b"work" | b"storage" | b"transit" => Word::Place(Place::Spare),
        b"target" | b"tgt" | b"destination" | b"dest" | b"dst" | b"des" | b"goal" | b"end"
        | b"ending" | b"final" | b"finish" | b"sink" => Word::Place(Place::Target),
        b"zero" => Word::Numeral(0),
        b"one" => Word::Numeral(1),
        b"two" => Word::Numeral(2),
        b"three" => Word::Numeral(3),
        b"four" => Word::Numeral(4),
        b"five" => Word::Numeral(5),
        b"six" => Word::Numeral(6),
        b"seven" => Word::Numeral(7),
        b"eight" => Word::Numeral(8),
        b"nine" => Word::Numeral(9),
        b"ten" => Word::Numeral(10),
        _ => Word::Unknown,
    }
}

/// Where to split two words that were run together: PegA, fromPeg, moveDisk, diskId.
pub(crate) fn boundary(word: &[u8]) -> Option<usize> {
    let parts_two_words = |&at: &usize| {
        let (head, tail) = word.split_at(at);
        match meaning(head) {
            Word::Peg => matches!(tail, [b'A'..=b'Z' | b'a'..=b'c']) && tail != b"S",
            Word::Move => meaning(tail) == Word::Disk,
            Word::From | Word::To | Word::Disk | Word::Place(_) => {
                matches!(meaning(tail), Word::Peg | Word::Attribute)
            }
            _ => false,
        }
    };
    // At a capital, or before a last letter or a short noun. Trying every place would be slow.
    let capital = word.iter().skip(2).position(u8::is_ascii_uppercase).map(|at| at + 2);
    let tails: [&[u8]; 7] = [b"a", b"b", b"c", b"id", b"peg", b"rod", b"disk"];
    let before_tail = tails.into_iter().find_map(|tail| {
        let at = word.len().checked_sub(tail.len()).filter(|&at| at > 1)?;
        word[at..].eq_ignore_ascii_case(tail).then_some(at)
    });
    capital
        .into_iter()
        .chain(before_tail)
        .chain(capital.map(|_| word.len() - 1))
        .find(parts_two_words)
}
