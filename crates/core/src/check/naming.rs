//! Which peg each name in a list stands for.

use super::rubric::Rubric;
use crate::error::wording::quoted;
use crate::error::{Advice, Change, Message, OptionName};
use crate::notation::PegNames;
use crate::puzzle::{Peg, Rules};
use crate::read::{DiskRef, PegRef, Place, Written};

/// No puzzle has this many pegs.
const NO_SUCH_PEG: Peg = Peg(99);
/// Letters that stand for the pegs from left to right.
const ALPHABETS: [&[u8]; 5] = [b"XYZ", b"PQR", b"LMR", b"LCR", b"WXYZ"];
/// The initials of the source, of the spare peg's many names, and of the target's.
const INITIALS: [&[u8]; 3] = [b"S", b"AHTIBMVEX", b"DTEGF"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Scheme {
    /// A, B, C, or numbers, or words like "left".
    Standard,
    /// The names are all known beforehand.
    Listed,
    /// The names are taken as they come, and the first is the start.
    Free,
}

#[derive(Debug, Clone)]
pub(super) struct Naming {
    scheme: Scheme,
    named: Vec<(PegRef, Peg)>,
    /// The number of peg A.
    pub first_number: u32,
}

impl Naming {
    pub(super) const STANDARD: Self =
        Self { scheme: Scheme::Standard, named: Vec::new(), first_number: 0 };

    /// The naming of a list that begins with these moves, or why it cannot be told.
    pub(super) fn of(
        moves: impl Iterator<Item = Written>,
        rubric: &Rubric,
    ) -> Result<Self, Message> {
        let pegs = rubric.puzzle().pegs();
        let (mut names, mut uses) = (Vec::new(), 0);
        moves.flat_map(Written::pegs).for_each(|name| {
            uses += 1;
            if !matches!(name, PegRef::Disk(_)) && !names.contains(&name) && names.len() <= pegs {
                names.push(name);
            }
        });
        let usual = &names[..names.len().min(pegs)];
        let listed = |named| Self { scheme: Scheme::Listed, named, first_number: 0 };
        if let Some(own) =
            own_names(rubric).filter(|own| own.iter().any(|(name, _)| names.contains(name)))
        {
            return Ok(listed(own));
        }
        let is_standard = |name: &&PegRef| match **name {
            PegRef::Number(number) => number as usize <= pegs,
            PegRef::Letter(letter) => usize::from(letter - b'A') < pegs,
            _ => false,
        };
        let standard = usual.iter().filter(is_standard).count();
        if standard == usual.len() {
            return Ok(Self::STANDARD);
        }
        if let Some(named) =
            alphabet(usual, pegs).or_else(|| roles(usual, rubric)).or_else(|| places(usual, rubric))
        {
            return Ok(listed(named));
        }
        let start = rubric.puzzle().start().tower_peg();
        // Under other rules it matters which name is which peg.
        let may_be_free = rubric.has_any_goal && rubric.puzzle().rules() == Rules::Classic;
        // A list that has a name for each peg, and keeps to them, has its own names.
        let has_own_names = names.len() == pegs && uses > 2 * pegs - 1;
        let is_slip = 2 * standard >= usual.len() && !has_own_names;
        // A prompt may have run into the first name.
        let text = |name: &PegRef| rubric.words.text(*name);
        let may_be_free = may_be_free
            && !names[1..]
                .iter()
                .any(|it| names.len() > pegs && text(&names[0]).ends_with(&text(it)));
        match start.filter(|_| may_be_free && !is_slip && standard + 1 != pegs) {
            Some(start) => {
                Ok(Self { scheme: Scheme::Free, named: vec![(names[0], start)], first_number: 0 })
            }
            None if is_slip => Ok(Self::STANDARD),
            None => Err(ambiguity(usual, rubric, start.is_some())),
        }
    }

    /// `None` for a word among letters or numbers, which is rather a slip of the pen than a peg.
    pub(super) fn peg(&mut self, name: PegRef, rubric: &Rubric) -> Option<Peg> {
        self.known_peg(name, true).or_else(|| self.new_name(name, rubric))
    }

    /// The peg of a name that has been settled. A number is, if `has_numbering`.
    #[inline(always)]
    pub(super) fn known_peg(&self, name: PegRef, has_numbering: bool) -> Option<Peg> {
        match (self.scheme, name) {
            (Scheme::Standard, PegRef::Letter(letter)) => Some(Peg(letter - b'A')),
            (Scheme::Standard, PegRef::Number(number)) => has_numbering.then(|| {
                Peg(number.wrapping_sub(self.first_number).min(NO_SUCH_PEG.0.into()) as u8)
            }),
            _ => self.named.iter().find(|(known, _)| *known == name).map(|&(_, peg)| peg),
        }
    }

    #[cold]
    fn new_name(&mut self, name: PegRef, rubric: &Rubric) -> Option<Peg> {
        let pegs = rubric.puzzle().pegs();
        let is_unnamed = |peg: &Peg| self.named.iter().all(|(_, named)| named != peg);
        let place = Place::named(&rubric.words.text(name));
        let peg = match self.scheme {
            // A solution's first move is to the goal or the spare peg; nothing says which.
            Scheme::Free => Peg::all(pegs).find(is_unnamed),
            Scheme::Standard => Some(position_of(place?, pegs)?),
            Scheme::Listed if rubric.names.as_ref().is_some_and(|names| names.own().is_some()) => {
                None
            }
            Scheme::Listed => {
                let peg = |place| position_of(place, pegs).or_else(|| peg_in_role(place, rubric));
                // The list's opening has left a peg without a name, and this may be it.
                let is_known = place.and_then(peg).is_some() || self.named.len() >= pegs;
                is_known.then(|| place.and_then(peg))?
            }
        };
        self.named.extend(peg.map(|peg| (name, peg)));
        Some(peg.unwrap_or(NO_SUCH_PEG))
    }

    /// Whether numbers are counted, and so could be counted from 0 or from 1.
    pub(super) fn counts_pegs(&self) -> bool {
        self.scheme == Scheme::Standard
    }

    /// The list's names for the pegs, unless they say no more than letters would.
    pub(super) fn own_names(&self, rubric: &Rubric) -> Option<PegNames> {
        let name =
            |peg| Some(rubric.words.text(self.named.iter().find(|(_, named)| *named == peg)?.0));
        let names = Peg::all(rubric.puzzle().pegs()).map(name).collect::<Option<Vec<_>>>()?;
        let is_positional =
            |name: &String| Place::named(name).is_some_and(|place| !place.is_role());
        names
            .join(",")
            .parse()
            .ok()
            .filter(|_| self.scheme != Scheme::Standard && !names.iter().all(is_positional))
    }
}

fn own_names(rubric: &Rubric) -> Option<Vec<(PegRef, Peg)>> {
    let names = rubric.names.as_ref()?.own()?;
    names.zip(0..).map(|(name, index)| Some((rubric.words.peg(name)?, Peg(index)))).collect()
}

fn alphabet(names: &[PegRef], pegs: usize) -> Option<Vec<(PegRef, Peg)>> {
    let mut alphabets = ALPHABETS.iter().filter(|letters| letters.len() == pegs).map(|letters| {
        letters.iter().map(|&letter| PegRef::Letter(letter)).zip(Peg::all(pegs)).collect::<Vec<_>>()
    });
    alphabets.find(|named| names.iter().all(|name| named.iter().any(|(letter, _)| letter == name)))
}

/// "Left", "second", "III".
fn places(names: &[PegRef], rubric: &Rubric) -> Option<Vec<(PegRef, Peg)>> {
    let peg = |name: PegRef| match name {
        PegRef::Letter(b'I') => Some(Peg::A),
        PegRef::Letter(b'V') => Some(Peg(4)),
        _ => position_of(Place::named(&rubric.words.text(name))?, rubric.puzzle().pegs()),
    };
    names.iter().map(|&name| Some((name, peg(name)?))).collect()
}

fn position_of(place: Place, pegs: usize) -> Option<Peg> {
    match place {
        Place::Nth(index) => Some(Peg(index)),
        Place::Middle => Some(if pegs % 2 == 1 { Peg(pegs as u8 / 2) } else { NO_SUCH_PEG }),
        Place::Rightmost => Some(Peg(pegs as u8 - 1)),
        Place::Source | Place::Spare | Place::Target => None,
    }
}

/// "Source", "spare" and "target", or their initials, where one tower is to become another.
fn roles(names: &[PegRef], rubric: &Rubric) -> Option<Vec<(PegRef, Peg)>> {
    let has_initial = |role: usize, name: PegRef| matches!(name, PegRef::Letter(letter) if INITIALS[role].contains(&letter));
    // T is the target, unless another letter has to be.
    let target = INITIALS[2]
        .iter()
        .map(|&letter| PegRef::Letter(letter))
        .filter(|name| names.contains(name))
        .min_by_key(|&name| has_initial(1, name));
    let role = |name: PegRef| match Place::named(&rubric.words.text(name)) {
        Some(Place::Middle) => Some(Place::Spare),
        Some(place) => Some(place).filter(|place| place.is_role()),
        None if has_initial(0, name) => Some(Place::Source),
        None if Some(name) == target => Some(Place::Target),
        None => has_initial(1, name).then_some(Place::Spare),
    };
    let (source, target) = rubric.puzzle().towers()?;
    let mut spares = Peg::all(rubric.puzzle().pegs()).filter(|&peg| peg != source && peg != target);
    let named = names
        .iter()
        .map(|&name| Some((name, peg_in_role(role(name)?, rubric).or_else(|| spares.next())?)));
    let named: Vec<_> = named.collect::<Option<_>>()?;
    let has = |wanted| named.iter().any(|&(_, peg)| peg == wanted);
    let are_initials = names.iter().any(|name| matches!(name, PegRef::Letter(_)));
    (has(source) || !are_initials && has(target)).then_some(named)
}

fn peg_in_role(place: Place, rubric: &Rubric) -> Option<Peg> {
    let (source, target) = rubric.puzzle().towers()?;
    match place {
        Place::Source => Some(source),
        Place::Target => Some(target),
        _ => None,
    }
}

fn ambiguity(names: &[PegRef], rubric: &Rubric, starts_as_tower: bool) -> Message {
    let names: Vec<String> = names.iter().map(|&name| quoted(&rubric.words.text(name))).collect();
    let cause =
        format!("the pegs are called {}, which does not show which is which", names.join(", "));
    let own_names = Advice::new(Change::Use, OptionName::PegNames).purpose("to list them in order");
    let any_goal =
        (starts_as_tower && !rubric.has_any_goal).then(|| Advice::set(OptionName::Goal, "any"));
    Message::advising(cause, [own_names].into_iter().chain(any_goal))
}

/// Whether the numbers that lead the moves go 1, 2, 3 …, a rare slip allowed. Disks never do for long.
pub(super) fn leading_numbers_are_steps(
    moves: impl Iterator<Item = Written>,
    rubric: &Rubric,
) -> bool {
    let leading = |(index, written): (i64, Written)| match written.disk {
        DiskRef::Leading(number) => Some((i64::from(number), index)),
        _ => None,
    };
    let numbers: Vec<(i64, i64)> = (0..).zip(moves).filter_map(leading).collect();
    let slips =
        numbers.windows(2).filter(|pair| pair[1].0 - pair[0].0 != pair[1].1 - pair[0].1).count();
    let disks =
        i64::from(rubric.first_disk)..i64::from(rubric.first_disk) + rubric.puzzle().disks() as i64;
    let fit_disks = numbers.iter().all(|(number, _)| disks.contains(number));
    match numbers[..] {
        [] => false,
        [(only, _)] => only == 0,
        [(first, index), ..] => slips <= numbers.len() / 6 && (first - index <= 1 || !fit_disks),
    }
}
