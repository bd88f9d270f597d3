//! The model: what a puzzle is, and which moves are legal.

pub(crate) mod count;
mod own_rules;
mod pieces;
mod position;
pub(crate) mod random;
mod rules;

pub use count::Count;
pub use own_rules::OwnRules;
pub use pieces::{Disk, Move, Peg};
pub use position::Position;
pub(crate) use position::check_size;
pub use rules::{IllegalMove, Rules};

use crate::error::wording::counted;
use crate::error::{Error, Result};

pub(crate) const MAX_DISKS: usize = 1_000_000;
pub(crate) const MAX_PEGS: usize = 9;

/// A rule set, a start and a goal with the same disks and pegs.
///
/// ```
/// use hanoi_core::{Puzzle, Rules};
/// let puzzle = Puzzle::new(Rules::Classic, "14-x-23".parse()?, "x-x-1234".parse()?)?;
/// assert_eq!((puzzle.disks(), puzzle.pegs()), (4, 3));
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Puzzle {
    rules: Rules,
    start: Position,
    goal: Position,
}

impl Puzzle {
    /// The puzzle to get from `start` to `goal`.
    ///
    /// # Errors
    ///
    /// If the two positions differ in their disks or pegs, or own rules are for other pegs.
    pub fn new(rules: Rules, start: Position, goal: Position) -> Result<Self> {
        for (noun, ours, theirs) in
            [("disk", start.disks(), goal.disks()), ("peg", start.pegs(), goal.pegs())]
        {
            if ours != theirs {
                let ours = counted(ours, noun);
                return Err(Error::invalid(format!(
                    "the start has {ours} but the goal has {theirs}"
                )));
            }
        }
        Ok(Self { rules: rules.on_pegs(start.pegs())?, start, goal })
    }

    /// The classic puzzle: three pegs, and a tower to be moved from A to C.
    pub fn classic(disks: usize) -> Result<Self> {
        Self::new(
            Rules::Classic,
            Position::tower(3, disks, Peg::A)?,
            Position::tower(3, disks, Peg::C)?,
        )
    }

    /// Which pegs a disk may move between.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Where the disks begin.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where the disks have to end.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// The number of disks.
    pub fn disks(&self) -> usize {
        self.start.disks()
    }

    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.start.pegs()
    }

    /// How many positions there are, or `u64::MAX` if that is less.
    pub(crate) fn positions(&self) -> u64 {
        (self.pegs() as u64).saturating_pow(self.disks() as u32)
    }

    /// The same goal and rules from a position of this puzzle.
    pub(crate) fn starting_at(&self, start: Position) -> Self {
        Self { rules: self.rules, start, goal: self.goal.clone() }
    }

    /// The same start and rules to a position of this puzzle.
    pub(crate) fn ending_at(&self, goal: Position) -> Self {
        Self { rules: self.rules, start: self.start.clone(), goal }
    }

    /// The same puzzle with its smaller disks taken away.
    pub(crate) fn largest_disks(&self, disks: usize) -> Self {
        let part = |position: &Position| {
            Position::from_homes(self.pegs(), position.homes()[self.disks() - disks..].to_vec())
        };
        Self { rules: self.rules, start: part(&self.start), goal: part(&self.goal) }
    }

    pub(crate) fn has_three_classic_pegs(&self) -> bool {
        self.pegs() == 3 && self.rules == Rules::Classic
    }

    /// The two pegs, if the puzzle is to move a whole tower.
    pub(crate) fn towers(&self) -> Option<(Peg, Peg)> {
        self.start.tower_peg().zip(self.goal.tower_peg())
    }

    /// How many of the smallest disks a shortest solution can involve.
    ///
    /// A disk never hinders a smaller one. So if the largest disk is in place, striking its moves
    /// from a solution leaves a shorter solution, whatever the rules; and so on downwards. A disk
    /// in place that is smaller than a misplaced one gets no such pass.
    pub(crate) fn disks_in_play(&self) -> usize {
        let mut homes = self.start.homes().iter().zip(self.goal.homes());
        homes.rposition(|(start, goal)| start != goal).map_or(0, |index| index + 1)
    }
}
