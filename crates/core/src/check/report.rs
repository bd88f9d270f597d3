//! The result of grading a list.

use std::borrow::Borrow;
use std::cmp::Reverse;

use super::analysis::{Assessment, Oracle, Waste};
use super::fault::Fault;
use super::grading::Graded;
use super::read_as::{AttemptSummary, ReadAs};
use super::replay::Replay;
use crate::accessors::accessors;
use crate::choices::named_choices;
use crate::count::Count;
use crate::error::Result;
use crate::game::Statistics;
use crate::notation::PegNames;
use crate::puzzle::{Move, Position, Puzzle};

/// What a move list comes to.
///
/// ```
/// assert_eq!(hanoi_core::Verdict::WrongPeg.to_string(), "wrong-peg");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It reaches the goal.
    Solved,
    /// It builds a whole tower that is neither the start nor the goal.
    WrongPeg,
    /// It is legal, but ends elsewhere.
    Unfinished,
    /// It breaks a rule.
    Illegal,
    /// It has no move, or a broken one.
    Unreadable,
    /// A row of a batch is malformed or states no valid puzzle.
    Invalid,
}

named_choices!(
    Verdict,
    "verdict",
    Solved = "solved",
    WrongPeg = "wrong-peg",
    Unfinished = "unfinished",
    Illegal = "illegal",
    Unreadable = "unreadable",
    Invalid = "invalid"
);

/// The verdict on a move list, and why. [`to_json`](Self::to_json) has every detail.
///
/// ```
/// use hanoi_core::{Checker, Control, PuzzleOptions, Verdict};
/// let checker = Checker::new(PuzzleOptions::new().disks(2));
/// let report = checker.check("A->C, A->B".as_bytes(), &Control::new()).unwrap();
/// assert_eq!((report.verdict(), report.first_mistake()), (Verdict::Unfinished, Some(1)));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    pub(crate) verdict: Verdict,
    pub(crate) optimal: Option<bool>,
    pub(crate) proven: bool,
    pub(crate) moves: u64,
    pub(crate) legal_moves: u64,
    pub(crate) optimal_moves: Option<Count>,
    pub(crate) remaining: Option<Count>,
    pub(crate) first_mistake: Option<u64>,
    pub(crate) analysis_complete: bool,
    pub(crate) violations: Option<u64>,
    pub(crate) game: Option<Statistics>,
    pub(crate) puzzle: Puzzle,
    pub(crate) position: Position,
    pub(crate) played: Vec<Move>,
    pub(super) error: Option<Fault>,
    pub(super) first_violation: Option<Fault>,
    pub(super) waste: Option<Waste>,
    pub(super) read_as: ReadAs,
    pub(super) names: PegNames,
    pub(super) attempts: Option<Vec<AttemptSummary>>,
    pub(super) has_disks_from_zero: bool,
}

accessors! {
    Report;
    let report = Checker::new(&Puzzle::classic(2)?).check(&b"A->C, A->B"[..], &Control::new())?;
    /// What the list comes to.
    verdict -> Verdict => Verdict::Unfinished;
    /// Whether it solves the puzzle in the fewest moves; `None` if that number is unknown.
    optimal -> Option<bool> => Some(false);
    /// Whether that fewest number is proven.
    proven -> bool => true;
    /// The moves read.
    moves -> u64 => 2;
    /// The moves played: up to the first error, or all legal ones when keeping going.
    legal_moves -> u64 => 2;
    /// The distance from the start to the goal, unless it is beyond the search budget.
    optimal_moves.as_ref() -> Option<&Count> => Some(&Count::from(3));
    /// The same from the last legal position.
    remaining.as_ref() -> Option<&Count> => Some(&Count::from(3));
    /// The first move, counted from 1, that was illegal or did not bring the goal closer.
    first_mistake -> Option<u64> => Some(1);
    /// False if the search budget left one of the last three open.
    analysis_complete -> bool => true;
    /// Why the list is illegal or unreadable.
    error.as_ref() -> Option<&Fault> => None;
    /// The number of illegal moves, when keeping going and in a game log.
    violations -> Option<u64> => None;
    /// For a game log: how the game went, and how many of its moves were made for the player.
    game -> Option<Statistics> => None;
    /// The puzzle that was graded.
    puzzle.borrow() -> &Puzzle => &Puzzle::classic(2)?;
    /// The last legal position.
    position.borrow() -> &Position => &"x-2-1".parse::<Position>()?;
    /// The moves played, as far as [`Checker::keep_moves`](super::Checker::keep_moves) asked.
    played.as_slice() -> &[Move] => [];
}

impl Report {
    pub(super) fn new(graded: Graded, game: Option<Statistics>) -> Result<Self> {
        let verdict = graded.verdict();
        let Graded { mut replay, moves, unreadable, read_as } = graded;
        let (setting, names) = (replay.setting, replay.names());
        let (oracle, remaining, assessment) = nearest_goal(&mut replay)?;
        let first_violation = replay.first_violation.map(|fault| *fault);
        let error = if verdict == Verdict::Illegal { first_violation.clone() } else { unreadable };
        let violation = first_violation.as_ref().and_then(|fault| fault.number);
        let waste = if let Assessment::Wasteful(waste) = assessment { Some(waste) } else { None };
        let waste =
            waste.filter(|waste| violation.is_none_or(|violation| waste.number < violation));
        let is_mistake_known = assessment != Assessment::Unknown || violation == Some(1);
        let optimal_moves = oracle.optimal().cloned();
        let violations = replay.violations + game.map_or(0, |game| game.illegal);
        let is_clean = verdict == Verdict::Solved && violations == 0;
        Ok(Self {
            verdict,
            optimal: if is_clean {
                optimal_moves.as_ref().map(|fewest| Count::from(replay.played) <= *fewest)
            } else {
                Some(false)
            },
            proven: oracle.solution.as_ref().is_some_and(|solution| solution.is_proven()),
            moves,
            legal_moves: replay.played,
            analysis_complete: is_mistake_known && remaining.is_some() && optimal_moves.is_some(),
            optimal_moves,
            remaining,
            first_mistake: waste
                .map(|waste| waste.number)
                .or(violation)
                .filter(|_| is_mistake_known),
            violations: (setting.keeps_going || game.is_some()).then_some(violations),
            game,
            puzzle: oracle.puzzle.clone(),
            position: replay.position,
            played: replay.kept,
            error,
            first_violation,
            waste,
            read_as,
            names,
            attempts: None,
            has_disks_from_zero: setting.first_disk == 0,
        })
    }
}

/// The goal that the replay has reached, or else is closest to; how far it is; and the first waste.
fn nearest_goal<'a>(replay: &mut Replay<'a>) -> Result<(&'a Oracle, Option<Count>, Assessment)> {
    let (position, is_solved) = (&replay.position, replay.setting.is_goal(&replay.position));
    let mut outcomes = Vec::new();
    for (tracker, oracle) in replay.trackers.drain(..).zip(&replay.setting.oracles) {
        if !is_solved || oracle.puzzle.goal() == position {
            let (remaining, assessment) = tracker.conclude(position, replay.played, oracle)?;
            outcomes.push((oracle, remaining, assessment));
        }
    }
    // Among equally near goals, the list is credited with the one that it served longest.
    let first_waste = |assessment: &Assessment| {
        if let Assessment::Wasteful(waste) = assessment { waste.number } else { u64::MAX }
    };
    outcomes.sort_by_key(|(_, remaining, assessment)| {
        (remaining.is_none(), remaining.clone(), Reverse(first_waste(assessment)))
    });
    Ok(outcomes.swap_remove(0))
}
