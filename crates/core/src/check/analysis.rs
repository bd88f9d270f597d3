//! How far a replay is from the goal, and where it first wasted a move.
//!
//! While the moves are those of the solver's own solution, both are known for nothing. After that,
//! note that no move gains more than one step: the waste so far never shrinks, so its beginning
//! can be found by bisection, with a few searches for a list of any length.

use crate::error::{ErrorKind, Result};
use crate::puzzle::{Count, Move, Position, Puzzle};
use crate::solve::{Moves, Solution};
use crate::work::{Control, Effort};

/// No search reaches this far from a known path.
const MAX_RECORDED: usize = 1 << 16;

/// Solves a puzzle within a budget of positions, so that the outcome is the same everywhere.
#[derive(Debug, Clone)]
pub(crate) struct Oracle {
    pub puzzle: Puzzle,
    control: Control,
    /// From the start, unless that is beyond the budget.
    pub solution: Option<Solution>,
}

impl Oracle {
    pub(crate) fn new(puzzle: Puzzle, control: &Control) -> Result<Self> {
        let control = control.clone().memory(u64::MAX);
        let control = if control.has_effort() { control } else { control.effort(Effort::Brief) };
        let mut oracle = Self { puzzle, control, solution: None };
        oracle.solution = oracle.solve_from(oracle.puzzle.start())?;
        Ok(oracle)
    }

    pub(crate) fn solve_from(&self, position: &Position) -> Result<Option<Solution>> {
        match self.puzzle.starting_at(position.clone()).solve(&self.control) {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// The best move in a position that `played` moves have reached, if it can be found.
    pub(super) fn best_move(&self, position: &Position, played: u64) -> Result<Option<Move>> {
        let on_own_way =
            self.solution.as_ref().and_then(|solution| solution.after(&played.into()).ok());
        Ok(match on_own_way {
            Some((there, mut rest)) if there == *position => rest.next(),
            _ if played == 0 => None,
            _ => self.solve_from(position)?.and_then(|solution| solution.moves().next()),
        })
    }

    pub(super) fn optimal(&self) -> Option<&Count> {
        self.solution.as_ref().map(Solution::length)
    }
}

/// The first move that did not bring the goal closer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Waste {
    pub number: u64,
    pub made: Move,
    /// `None` if the goal had been reached.
    pub better: Option<Move>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Assessment {
    Flawless,
    Wasteful(Waste),
    Unknown,
}

/// Watches the moves of a replay.
#[derive(Debug, Clone)]
pub(super) enum Tracker {
    Following(Moves),
    /// Left the solver's solution at `fork`, after `before` moves.
    Recording {
        fork: Position,
        before: u64,
        moves: Vec<Move>,
    },
    Done(Assessment),
}

impl Tracker {
    pub(super) fn new(oracle: &Oracle) -> Self {
        oracle
            .solution
            .as_ref()
            .map_or(Self::Done(Assessment::Unknown), |solution| Self::Following(solution.moves()))
    }

    /// `step` is about to be played in `position`, after `played` others.
    #[inline]
    pub(super) fn observe(
        &mut self,
        step: Move,
        position: &Position,
        played: u64,
        oracle: &Oracle,
    ) {
        match self {
            Self::Following(expected) => {
                let better = expected.next();
                if better != Some(step) {
                    *self = Self::after_fork(
                        Waste { number: played + 1, made: step, better },
                        position,
                        oracle,
                    );
                }
            }
            Self::Recording { moves, .. } if moves.len() < MAX_RECORDED => moves.push(step),
            _ => {}
        }
    }

    #[cold]
    fn after_fork(waste: Waste, position: &Position, oracle: &Oracle) -> Self {
        if position.pegs() > 3 {
            return Self::Recording {
                fork: position.clone(),
                before: waste.number - 1,
                moves: vec![waste.made],
            };
        }
        // Three pegs need no search, and few moves have another that is as good.
        let mut next = position.clone();
        next.apply(waste.made);
        match oracle.solve_from(&next) {
            Ok(Some(other)) if is_on_time(oracle, waste.number, &other) => {
                Self::Following(other.moves())
            }
            _ => Self::Done(Assessment::Wasteful(waste)),
        }
    }

    /// False also where that cannot be told within the budget.
    pub(super) fn is_flawless(&self, end: &Position, played: u64, oracle: &Oracle) -> bool {
        match self {
            Self::Recording { .. } => oracle
                .solve_from(end)
                .is_ok_and(|rest| rest.is_some_and(|rest| is_on_time(oracle, played, &rest))),
            _ => matches!(self, Self::Following(_)),
        }
    }

    /// The distance from `end`, which `played` moves have reached, and the first waste.
    pub(super) fn conclude(
        self,
        end: &Position,
        played: u64,
        oracle: &Oracle,
        finds_waste: bool,
    ) -> Result<(Option<Count>, Assessment)> {
        if let Self::Following(_) = self {
            return Ok((
                oracle.optimal().and_then(|optimal| optimal.checked_sub(&played.into())),
                Assessment::Flawless,
            ));
        }
        if played == 0 {
            return Ok((None, Assessment::Flawless));
        }
        let rest = oracle.solve_from(end)?;
        let assessment = match self {
            Self::Done(assessment) => assessment,
            _ if !finds_waste => Assessment::Unknown,
            Self::Recording { fork, before, moves }
                if !rest.as_ref().is_some_and(|rest| is_on_time(oracle, played, rest)) =>
            {
                bisect(&fork, before, &moves, oracle)?
            }
            _ => Assessment::Flawless,
        };
        Ok((rest.map(|rest| rest.length().clone()), assessment))
    }
}

fn is_on_time(oracle: &Oracle, played: u64, rest: &Solution) -> bool {
    oracle.optimal().is_some_and(|optimal| &Count::from(played) + rest.length() <= *optimal)
}

/// Gallops out from the fork, because first mistakes come early, and then bisects.
fn bisect(fork: &Position, before: u64, moves: &[Move], oracle: &Oracle) -> Result<Assessment> {
    let mut better =
        oracle.solution.as_ref().and_then(|solution| solution.after(&before.into()).ok()?.1.next());
    let (mut on_time, mut late) = (0, None);
    while late != Some(on_time + 1) {
        let probe = late.map_or((2 * on_time + 1).min(moves.len()), |late| (on_time + late) / 2);
        let mut position = fork.clone();
        moves[..probe].iter().for_each(|&step| position.apply(step));
        match oracle.solve_from(&position)? {
            Some(rest) if !is_on_time(oracle, before + probe as u64, &rest) => late = Some(probe),
            Some(rest) if probe < moves.len() => (on_time, better) = (probe, rest.moves().next()),
            _ => return Ok(Assessment::Unknown),
        }
    }
    Ok(Assessment::Wasteful(Waste {
        number: before + on_time as u64 + 1,
        made: moves[on_time],
        better,
    }))
}
