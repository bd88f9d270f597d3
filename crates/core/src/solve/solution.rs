//! A solution: its length, its moves one by one, and any step of it on demand.

use dashu_int::UBig;

use super::any_rules::AnyRules;
use super::classic::{LegMoves, Route};
use super::cyclic::{self, Cyclic};
use super::frame_stewart::FrameStewart;
use super::gather::Leg;
use super::row::{GrayCodeRange, RowMoves};
use super::star::Star;
use super::tasks::TaskStack;
use crate::error::wording::counted;
use crate::error::{Error, Result};
use crate::puzzle::{Count, Move, Position, Puzzle, Rules};

/// A way from a puzzle's start to its goal. Its moves are worked out as they are asked for, so it
/// may be far too long to list.
#[derive(Debug, Clone)]
pub struct Solution {
    puzzle: Puzzle,
    length: Count,
    proven: bool,
    plan: Plan,
}

#[derive(Debug, Clone)]
pub(super) enum Plan {
    Classic(Route),
    Row(GrayCodeRange),
    Cyclic((TaskStack<Cyclic>, UBig)),
    FrameStewart((TaskStack<FrameStewart>, UBig)),
    AnyRules((TaskStack<AnyRules>, UBig)),
    Star((TaskStack<Star>, UBig)),
    Listed(Vec<Move>),
}

impl Solution {
    pub(super) fn new(puzzle: &Puzzle, plan: Plan, proven: bool) -> Self {
        let length = match &plan {
            Plan::Classic(route) => route.length.clone(),
            Plan::Row(range) => range.length.clone(),
            Plan::Cyclic((_, length))
            | Plan::FrameStewart((_, length))
            | Plan::AnyRules((_, length))
            | Plan::Star((_, length)) => length.clone(),
            Plan::Listed(moves) => moves.len().into(),
        };
        Self { puzzle: puzzle.clone(), length: Count(length), proven, plan }
    }

    /// Any legal moves from `start`, as a solution whose goal is wherever they end.
    pub fn from_moves(rules: Rules, start: &Position, moves: Vec<Move>) -> Result<Self> {
        let mut end = start.clone();
        for (number, &step) in (1..).zip(&moves) {
            end.play(rules, step)
                .map_err(|why| Error::invalid(format!("move {number} is illegal: {why}")))?;
        }
        Ok(Self::new(&Puzzle::new(rules, start.clone(), end)?, Plan::Listed(moves), false))
    }

    pub(crate) fn is_presumed(&self) -> bool {
        matches!(self.plan, Plan::FrameStewart(_)) && !self.proven
    }

    /// Moves that are known to solve the puzzle.
    pub(crate) fn listed(puzzle: &Puzzle, moves: Vec<Move>, proven: bool) -> Self {
        Self::new(puzzle, Plan::Listed(moves), proven)
    }

    pub(super) fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The puzzle that it solves.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The number of moves.
    pub fn length(&self) -> &Count {
        &self.length
    }

    /// Whether it is proven that no solution is shorter.
    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// The moves, in order.
    pub fn moves(&self) -> Moves {
        self.resume(&UBig::ZERO).1
    }

    /// The position after `step` moves, and the moves from there on. It jumps there, however far.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if `step` is past the end.
    pub fn after(&self, step: &Count) -> Result<(Position, Moves)> {
        self.check_step(step)?;
        Ok(self.resume(&step.0))
    }

    /// Move number `step`, counted from 1, and the position after it. Step 0 has no move.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if `step` is past the end.
    pub fn at(&self, step: &Count) -> Result<(Option<Move>, Position)> {
        self.check_step(step)?;
        if step.0.is_zero() {
            return Ok((None, self.puzzle.start().clone()));
        }
        let (mut position, mut rest) = self.resume(&(&step.0 - 1u8));
        Ok((rest.next().inspect(|&step| position.apply(step)), position))
    }

    pub(crate) fn check_step(&self, step: &Count) -> Result<()> {
        if *step <= self.length {
            return Ok(());
        }
        let excess = Count(&step.0 - &self.length.0).brief();
        let (step, length) = (step.brief(), counted(self.length.brief(), "move"));
        Err(Error::invalid(format!(
            "step {step} is {excess} past the end: the solution has {length}"
        )))
    }

    /// What is left after `step` moves as whole towers and single moves, on three classic pegs.
    pub(crate) fn legs_after(&self, step: &UBig) -> Option<Vec<Leg>> {
        let Plan::Classic(route) = &self.plan else { return None };
        Some(self.resume_route(route, step).1)
    }

    fn resume(&self, step: &UBig) -> (Position, Moves) {
        fn wrap<T>((position, rest): (Position, T), source: fn(T) -> Source) -> (Position, Moves) {
            (position, Moves(source(rest)))
        }
        match &self.plan {
            Plan::Classic(route) => {
                wrap(self.resume_route(route, step), |legs| Source::Legs(LegMoves::new(legs)))
            }
            Plan::Row(range) => wrap(range.resume(self.puzzle.disks(), step), Source::Row),
            Plan::Cyclic((stack, length)) => wrap(
                cyclic::resume(stack.clone(), self.puzzle.goal(), step, length),
                Source::Cyclic,
            ),
            Plan::FrameStewart((stack, _)) => {
                wrap(stack.resume(self.puzzle.start(), step), Source::FrameStewart)
            }
            Plan::AnyRules((stack, _)) => {
                wrap(stack.resume(self.puzzle.start(), step), Source::AnyRules)
            }
            Plan::Star((stack, _)) => wrap(stack.resume(self.puzzle.start(), step), Source::Star),
            Plan::Listed(moves) => {
                let (played, rest) =
                    moves.split_at(step.try_into().expect("the step is in the list"));
                let mut position = self.puzzle.start().clone();
                played.iter().for_each(|&step| position.apply(step));
                wrap((position, Vec::from(rest).into_iter()), Source::Listed)
            }
        }
    }

    fn resume_route(&self, route: &Route, step: &UBig) -> (Position, Vec<Leg>) {
        if step.is_zero() {
            return (self.puzzle.start().clone(), route.legs());
        }
        let position = Position::from_homes(3, route.homes_after(&self.puzzle, step));
        if *step == route.length {
            return (position, Vec::new());
        }
        let legs = Route::shortest(&self.puzzle.starting_at(position.clone())).legs();
        (position, legs)
    }
}

/// The moves of a [`Solution`], made one at a time.
#[derive(Debug, Clone)]
pub struct Moves(Source);

#[derive(Debug, Clone)]
enum Source {
    Legs(LegMoves),
    Row(RowMoves),
    Cyclic(TaskStack<Cyclic>),
    FrameStewart(TaskStack<FrameStewart>),
    AnyRules(TaskStack<AnyRules>),
    Star(TaskStack<Star>),
    Listed(std::vec::IntoIter<Move>),
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        match &mut self.0 {
            Source::Legs(moves) => moves.next(),
            Source::Row(moves) => moves.next(),
            Source::Cyclic(moves) => moves.next(),
            Source::FrameStewart(moves) => moves.next(),
            Source::AnyRules(moves) => moves.next(),
            Source::Star(moves) => moves.next(),
            Source::Listed(moves) => moves.next(),
        }
    }
}

impl std::iter::FusedIterator for Moves {}
