//! The one place where what a user typed becomes a puzzle.

use super::PegNames;
use super::read_position::Written;
use crate::error::{Error, Result};
use crate::puzzle::{Peg, Position, Puzzle, Rules};
use crate::wording::counted;

/// A puzzle as users state it, with positions in any notation. What is left out is taken from
/// the rest, or else from the classic puzzle.
///
/// ```
/// let puzzle = hanoi_core::PuzzleOptions::new().start("14-x-23").goal("B").build().unwrap();
/// assert_eq!(puzzle.goal().to_string(), "xxxx-1234-xxxx");
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PuzzleOptions {
    pub(crate) disks: Option<usize>,
    pub(crate) pegs: Option<usize>,
    pub(crate) rules: Option<Rules>,
    pub(crate) start: Option<String>,
    pub(crate) goal: Option<String>,
    pub(crate) peg_names: Option<PegNames>,
    pub(crate) default_disks: Option<usize>,
    pub(crate) default_pegs: Option<usize>,
}

impl PuzzleOptions {
    /// Nothing stated yet.
    ///
    /// ```
    /// assert!(hanoi_core::PuzzleOptions::new().build().is_err());
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of disks, up to 1,000,000.
    ///
    /// ```
    /// assert_eq!(hanoi_core::PuzzleOptions::new().disks(5).build().unwrap().disks(), 5);
    /// ```
    pub fn disks(self, disks: usize) -> Self {
        Self { disks: Some(disks), ..self }
    }

    /// The number of disks to use if nothing else gives it.
    ///
    /// ```
    /// let options = hanoi_core::PuzzleOptions::new().default_disks(4);
    /// assert_eq!(options.start("AB").build().unwrap().disks(), 2);
    /// ```
    pub fn default_disks(self, disks: usize) -> Self {
        Self { default_disks: Some(disks), ..self }
    }

    /// The number of pegs, from 3 to 9.
    ///
    /// ```
    /// assert_eq!(hanoi_core::PuzzleOptions::new().disks(2).pegs(4).build().unwrap().pegs(), 4);
    /// ```
    pub fn pegs(self, pegs: usize) -> Self {
        Self { pegs: Some(pegs), ..self }
    }

    /// The rule set.
    ///
    /// ```
    /// hanoi_core::PuzzleOptions::new().rules(hanoi_core::Rules::Star);
    /// ```
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// The start; by default a tower on A.
    ///
    /// ```
    /// hanoi_core::PuzzleOptions::new().start("[[4,1],[],[3,2]]");
    /// ```
    pub fn start(self, position: impl Into<String>) -> Self {
        Self { start: Some(position.into()), ..self }
    }

    /// The goal; by default a tower on the last peg.
    ///
    /// ```
    /// hanoi_core::PuzzleOptions::new().goal("ACCA");
    /// ```
    pub fn goal(self, position: impl Into<String>) -> Self {
        Self { goal: Some(position.into()), ..self }
    }

    /// How a peg's number is read.
    ///
    /// ```
    /// use hanoi_core::{PegNames, PuzzleOptions};
    /// let puzzle = PuzzleOptions::new().disks(1).goal("2").peg_names(PegNames::FromOne).build();
    /// assert_eq!(puzzle.unwrap().goal().to_string(), "x-1-x");
    /// ```
    pub fn peg_names(self, names: PegNames) -> Self {
        Self { peg_names: Some(names), ..self }
    }

    /// The puzzle, or the first thing that is missing, wrong or contradictory.
    ///
    /// ```
    /// let error = hanoi_core::PuzzleOptions::new().disks(3).start("12-x-x").build().unwrap_err();
    /// assert_eq!(error.to_string(), "the start has 2 disks but the puzzle is to have 3");
    /// ```
    pub fn build(&self) -> Result<Puzzle> {
        let read = |text: &Option<String>, role| {
            text.as_deref().map(Written::read).transpose().map_err(|error| error.about(role))
        };
        let (start, goal) = (read(&self.start, "the start")?, read(&self.goal, "the goal")?);
        let stated = |size: fn(&Written) -> Option<usize>| {
            [&start, &goal].map(|written| written.as_ref().and_then(size))
        };
        let pegs =
            agree("peg", self.pegs, stated(Written::pegs))?.or(self.default_pegs).unwrap_or(3);
        let disks = agree("disk", self.disks, stated(Written::disks))?.or(self.default_disks).ok_or_else(|| {
            Error::invalid("how many disks? Give their number (-n 4), or a position that shows them all (--start 14-x-23)")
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
            default_disks: defaults.disks.or(defaults.default_disks),
            default_pegs: defaults.pegs,
            ..self
        }
    }

    /// One position on `pegs` pegs. A tower has `disks` disks.
    pub(crate) fn position(text: &str, pegs: usize, disks: usize) -> Result<Position> {
        Self::new().place(Written::read(text)?, pegs, disks)
    }

    fn place(&self, written: Written, pegs: usize, disks: usize) -> Result<Position> {
        match written {
            Written::Stacks(position) => Ok(position),
            Written::Letters(homes) => Position::new(pegs, homes),
            Written::Tower(peg) => Position::tower(pegs, disks, peg),
            Written::NumberedTower(number) => {
                Position::tower(pegs, disks, self.numbered_peg(number, pegs as u64)?)
            }
        }
    }

    fn numbered_peg(&self, number: u64, pegs: u64) -> Result<Peg> {
        let reading = |first: u64| {
            number.checked_sub(first).filter(|&index| index < pegs).map(|index| Peg(index as u8))
        };
        if let Some(first) = self.peg_names.and_then(PegNames::first_number) {
            let last = first + pegs - 1;
            return reading(first).ok_or_else(|| {
                Error::invalid(format!("there is no peg {number}: the pegs are {first} to {last}"))
            });
        }
        match (reading(0), reading(1)) {
            (Some(from_zero), Some(from_one)) => Err(Error::invalid(format!(
                "peg {number} is {from_zero} counted from 0, but {from_one} counted from 1; \
                 write the letter, or add --peg-names 0 or --peg-names 1"
            ))),
            (Some(peg), None) | (None, Some(peg)) => Ok(peg),
            (None, None) => {
                Err(Error::invalid(format!("there is no peg {number} among {pegs} pegs")))
            }
        }
    }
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
