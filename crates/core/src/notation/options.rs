//! The one place where what a user typed becomes a puzzle.

use super::numbered_pegs::numbered_pegs;
use super::read_position::Written;
use super::{PegNames, named_position};
use crate::error::wording::{counted, quoted};
use crate::error::{Advice, Error, OptionName, Result};
use crate::puzzle::{Peg, Position, Puzzle, Rules};

/// A puzzle as users state it, with positions in any notation. What is left out is taken from
/// the rest, or else from the classic puzzle.
///
/// ```
/// let puzzle = hanoi_core::PuzzleOptions::new().start("14-x-23").goal("B").build().unwrap();
/// assert_eq!(puzzle.goal().to_string(), "xxxx-1234-xxxx");
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[must_use]
pub struct PuzzleOptions {
    pub(crate) disks: Option<usize>,
    pub(crate) pegs: Option<usize>,
    pub(crate) rules: Option<Rules>,
    pub(crate) start: Option<String>,
    pub(crate) goal: Option<String>,
    pub(crate) peg_names: Option<PegNames>,
    pub(crate) disks_from: Option<usize>,
    pub(crate) next_moves: Option<u64>,
    pub(crate) default_disks: Option<usize>,
    /// The size that the caller stated for a whole batch. A row's own comes first.
    pub(crate) batch_disks: Option<usize>,
    pub(crate) default_pegs: Option<usize>,
}

impl PuzzleOptions {
    /// Nothing stated yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of disks, up to 1,000,000.
    pub fn disks(self, disks: usize) -> Self {
        Self { disks: Some(disks), ..self }
    }

    /// The number of disks to use if nothing else gives it.
    pub fn default_disks(self, disks: usize) -> Self {
        Self { default_disks: Some(disks), ..self }
    }

    /// The number of pegs, from 3 to 9.
    pub fn pegs(self, pegs: usize) -> Self {
        Self { pegs: Some(pegs), ..self }
    }

    /// The number of pegs to use if nothing else gives it. Without one it is three.
    pub fn default_pegs(self, pegs: usize) -> Self {
        Self { default_pegs: Some(pegs), ..self }
    }

    /// The rule set.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// The start; by default a tower on A.
    pub fn start(self, position: impl Into<String>) -> Self {
        Self { start: Some(position.into()), ..self }
    }

    /// The goal; by default a tower on the last peg.
    ///
    /// `any` stands for a tower on any peg but the one where a starting tower stands.
    /// [`build`](Self::build) takes the nearest, and the last peg in a tie.
    pub fn goal(self, position: impl Into<String>) -> Self {
        Self { goal: Some(position.into()), ..self }
    }

    /// How a peg's number or own name is read. Own names also give the number of pegs.
    pub fn peg_names(self, names: PegNames) -> Self {
        Self { peg_names: Some(names), ..self }
    }

    /// The number of the smallest disk in stacks and JSON: 0, or by default 1.
    pub fn disks_from(self, smallest: usize) -> Self {
        Self { disks_from: Some(smallest), ..self }
    }

    /// Has a grader or a task ask only for so many first moves of a shortest solution.
    pub fn next_moves(self, moves: u64) -> Self {
        Self { next_moves: Some(moves), ..self }
    }

    /// Whether any part of a puzzle is stated. Names are no part, nor is a default.
    pub(crate) fn states_anything(&self) -> bool {
        let (peg_names, disks_from, next_moves, default_disks) = Default::default();
        Self { peg_names, disks_from, next_moves, default_disks, ..self.clone() } != Self::new()
    }

    pub(crate) fn has_any_goal(&self) -> bool {
        self.goal.as_deref().is_some_and(says_any)
    }

    /// The puzzle, with the default goal in the place of `any`.
    pub(crate) fn stated_puzzle(&self) -> Result<Puzzle> {
        // Also where no position would come across a wrong one.
        self.first_disk()?;
        if self.next_moves == Some(0) {
            return Err(Error::invalid("the number of next moves has to be at least 1"));
        }
        let names = self.peg_names.clone().unwrap_or_default();
        if self.has_any_goal() && names.own().is_some_and(|mut own| own.any(says_any)) {
            return Err(Error::invalid(
                "the goal: 'any' could be any tower, or the peg of that name; rename the peg",
            ));
        }
        let read = |text: Option<&str>, role| {
            text.map(|text| self.read_unambiguous(text))
                .transpose()
                .map_err(|error| error.about(role))
        };
        let start = read(self.start.as_deref(), "the start")?;
        let goal = read(self.goal.as_deref().filter(|_| !self.has_any_goal()), "the goal")?;
        let stated = |size: fn(&Written) -> Option<usize>| {
            [&start, &goal].map(|written| written.as_ref().and_then(size))
        };
        let stated_pegs = agree("peg", self.pegs, stated(Written::pegs))?;
        let pegs = stated_pegs
            .or(names.pegs())
            .or(self.rules.and_then(Rules::pegs))
            .or(self.default_pegs)
            .unwrap_or(3);
        names.check_fit(pegs)?;
        let disks = agree("disk", self.disks, stated(Written::disks))?
            .or(self.batch_disks)
            .or(self.default_disks)
            .ok_or_else(|| {
                Error::invalid(
                    "how many disks? Give their number, or a position that shows them all",
                )
                .advising(Advice::set(OptionName::Disks, 4))
                .advising(Advice::set(OptionName::Start, "14-x-23"))
            })?;
        let first = Position::tower(pegs, disks, Peg::A)?;
        let place =
            |written, role| self.place(written, pegs, disks).map_err(|error| error.about(role));
        let start = start.map_or(Ok(first), |written| place(written, "the start"))?;
        let goal = place(goal.unwrap_or(Written::Tower(Peg(pegs as u8 - 1))), "the goal")?;
        Puzzle::new(self.rules.unwrap_or_default(), start, goal)
    }

    /// These options, with `defaults` for what they leave open.
    pub(crate) fn over(self, defaults: &Self) -> Self {
        let defaults = defaults.clone();
        Self {
            rules: self.rules.or(defaults.rules),
            start: self.start.or(defaults.start),
            goal: self.goal.or(defaults.goal),
            peg_names: self.peg_names.or(defaults.peg_names),
            disks_from: self.disks_from.or(defaults.disks_from),
            next_moves: self.next_moves.or(defaults.next_moves),
            default_disks: defaults.default_disks,
            batch_disks: defaults.disks,
            default_pegs: defaults.pegs.or(defaults.default_pegs),
            ..self
        }
    }

    /// One position on `pegs` pegs, with these peg names and disk numbers. A tower has `disks` disks.
    pub(crate) fn position(&self, text: &str, pegs: usize, disks: usize) -> Result<Position> {
        self.place(self.read(text)?, pegs, disks)
    }

    fn first_disk(&self) -> Result<u64> {
        match self.disks_from.unwrap_or(1) {
            first @ (0 | 1) => Ok(first as u64),
            other => {
                Err(Error::invalid(format!("disks are numbered from 0 or 1, not from {other}")))
            }
        }
    }

    /// Digits that name each disk once may be disks or pegs, unless the pegs are known to be numbers.
    fn read_unambiguous(&self, text: &str) -> Result<Written> {
        let written = self.read(text)?;
        let Written::Digits(digits) = &written else { return Ok(written) };
        let first = self.first_disk()? as u8;
        let names_each_disk = digits.len() < 10
            && (first..first + digits.len() as u8).all(|disk| digits.contains(&disk));
        let is_tower = digits.is_sorted() || digits.iter().rev().is_sorted();
        let parts: Vec<&str> = text.split_whitespace().collect();
        let has_numbered_pegs = self.peg_names.as_ref().and_then(PegNames::first_number).is_some();
        if !names_each_disk || has_numbered_pegs || !is_tower && parts.len() == 1 {
            return Ok(written);
        }
        let letters: String =
            digits.iter().rev().map(|digit| char::from(b'A' + digit - first)).collect();
        let tower = is_tower.then(|| format!("a tower, written {}-x-x", parts.concat()));
        let stacks = (parts.len() > 2)
            .then(|| format!("the disks of each peg, written {}", parts.join("-")));
        let readings: Vec<String> = tower.into_iter().chain(stacks).collect();
        let as_disks = if readings.is_empty() {
            "disks, written as in 14-x-23".into()
        } else {
            readings.join(", or ")
        };
        let cause = format!(
            "{} could be {as_disks}, or a peg for each disk, written {letters}",
            quoted(text)
        );
        Err(Error::invalid(cause)
            .advising(Advice::set(OptionName::PegNames, first).purpose("if the digits are pegs")))
    }

    fn read(&self, text: &str) -> Result<Written> {
        match &self.peg_names {
            Some(PegNames::Own(names)) => named_position::read(text, names, self.first_disk()?),
            _ if says_any(text) => Err(Error::invalid("only the goal can be 'any'")),
            _ => Written::read(text, self.first_disk()?),
        }
    }

    fn place(&self, written: Written, pegs: usize, disks: usize) -> Result<Position> {
        let numbered =
            |numbers| numbered_pegs(numbers, pegs, &self.peg_names.clone().unwrap_or_default());
        match written {
            Written::Stacks(position) => Ok(position),
            Written::Letters(homes) => Position::new(pegs, homes),
            Written::Digits(numbers) => Position::new(pegs, numbered(&numbers)?),
            Written::Tower(peg) => Position::tower(pegs, disks, peg),
            Written::NumberedTower(number) => Position::tower(pegs, disks, numbered(&[number])?[0]),
        }
    }
}

fn says_any(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim().eq_ignore_ascii_case("any")
}

impl From<&Puzzle> for PuzzleOptions {
    fn from(puzzle: &Puzzle) -> Self {
        Self::new()
            .rules(puzzle.rules())
            .start(puzzle.start().to_string())
            .goal(puzzle.goal().to_string())
    }
}

/// The one size that the option, the start and the goal state, if any does.
fn agree(
    noun: &str,
    option: Option<usize>,
    [start, goal]: [Option<usize>; 2],
) -> Result<Option<usize>> {
    let claims =
        [("the start has", start), ("the goal has", goal), ("the puzzle is to have", option)];
    let mut claims = claims.into_iter().filter_map(|(source, size)| Some((source, size?)));
    let Some((source, size)) = claims.next() else { return Ok(None) };
    match claims.find(|&(_, other)| other != size) {
        Some((rival, other)) => {
            Err(Error::invalid(format!("{source} {} but {rival} {other}", counted(size, noun))))
        }
        None => Ok(Some(size)),
    }
}
