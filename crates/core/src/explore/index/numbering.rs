//! Sets of solutions in which any one can be reached without the others.

use std::fmt;

use dashu_int::UBig;

use crate::error::Result;
use crate::explore::completions::{self, Completions};
use crate::puzzle::{Move, Puzzle};
use crate::solve::Solution;
use crate::work::Control;

/// Solutions in the walk's order. A rank is how many come before one.
pub(super) trait Numbering: Send + Sync {
    fn count(&self) -> &UBig;

    /// `rank` is less than the count.
    fn unrank(&self, rank: UBig, control: &Control) -> Result<Solution>;

    /// The rank, or else the index of the first move that no solution of the set goes on with.
    fn rank(&self, moves: &[Move], control: &Control) -> Result<Result<UBig, usize>>;
}

impl fmt::Debug for dyn Numbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Numbering({} solutions)", self.count())
    }
}

/// Numbered by counting completions.
pub(super) struct Counted<C> {
    puzzle: Puzzle,
    start: C,
    count: UBig,
    are_optimal: bool,
}

impl<C: Completions + Clone + Send + Sync + 'static> Counted<C> {
    /// The puzzle is not solved already.
    pub(super) fn numbering(
        puzzle: &Puzzle,
        mut start: C,
        are_optimal: bool,
    ) -> Result<Box<dyn Numbering>> {
        let count = start.before(start.choices())?;
        Ok(Box::new(Self { puzzle: puzzle.clone(), start, count, are_optimal }))
    }
}

impl<C: Completions + Clone + Send + Sync> Numbering for Counted<C> {
    fn count(&self) -> &UBig {
        &self.count
    }

    fn unrank(&self, rank: UBig, control: &Control) -> Result<Solution> {
        let moves = completions::unrank(self.start.clone(), rank, control)?;
        Ok(Solution::listed(&self.puzzle, moves, self.are_optimal))
    }

    fn rank(&self, moves: &[Move], control: &Control) -> Result<Result<UBig, usize>> {
        completions::rank(self.start.clone(), moves, control)
    }
}

/// So few that they can all be at hand. Each may be too long to store, and is made as it is read.
pub(super) struct Listed {
    solutions: Vec<Solution>,
    count: UBig,
}

impl Listed {
    pub(super) fn numbering(solutions: Vec<Solution>) -> Box<dyn Numbering> {
        Box::new(Self { count: solutions.len().into(), solutions })
    }
}

impl Numbering for Listed {
    fn count(&self) -> &UBig {
        &self.count
    }

    fn unrank(&self, rank: UBig, _: &Control) -> Result<Solution> {
        Ok(self.solutions[usize::try_from(rank).expect("the rank is less than the count")].clone())
    }

    fn rank(&self, moves: &[Move], _: &Control) -> Result<Result<UBig, usize>> {
        let shared = |solution: &Solution| {
            solution.moves().zip(moves).take_while(|(own, given)| own == *given).count()
        };
        Ok(match self.solutions.iter().map(shared).zip(0usize..).max() {
            Some((shared, rank)) if shared == moves.len() => Ok(rank.into()),
            nearest => Err(nearest.map_or(0, |(shared, _)| shared)),
        })
    }
}
