//! The result of grading a list.

use std::cmp::Reverse;

use super::analysis::{Assessment, Oracle, Waste};
use super::diagnosis::{Bug, Diagnosis, diagnose};
use super::fault::{Fault, Reason};
use super::grading::Graded;
use super::read_as::{AttemptSummary, ReadAs};
use super::replay::Replay;
use super::transcript::Transcript;
use super::verdict::Verdict;
use crate::error::{Advice, Change, Error, Message, OptionName, Result};
use crate::notation::PegNames;
use crate::notation::Statistics;
use crate::puzzle::{Count, Disk, Move, Peg, Position, Puzzle};

/// The verdict on a move list, and why. [`to_json`](Self::to_json) has every detail.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    pub(crate) verdict: Verdict,
    pub(crate) optimal: Option<bool>,
    pub(crate) proven: bool,
    /// How many were asked for, if not a whole solution.
    pub(crate) next_moves: Option<u64>,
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
    pub(super) better_move: Option<Move>,
    pub(super) bug: Option<Bug>,
    /// `None` unless all moves were read.
    pub(super) transcript: Option<Transcript>,
    pub(super) false_position: Option<Fault>,
    pub(super) offending_disk: Option<Disk>,
    pub(crate) offending_target: Option<Peg>,
    pub(super) likely_disks: Option<usize>,
    /// On the run of the program that printed the list.
    pub(crate) run_remark: Option<String>,
    pub(super) read_as: ReadAs,
    pub(super) names: PegNames,
    pub(super) attempts: Option<Vec<AttemptSummary>>,
    pub(super) has_disks_from_zero: bool,
    /// What to say if the analysis is not complete.
    pub(super) budget_remark: Option<String>,
}

impl Report {
    /// What the list comes to.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether it solves the puzzle in the fewest moves; `None` if that number is unknown.
    pub fn optimal(&self) -> Option<bool> {
        self.optimal
    }

    /// Whether it is solved, and where `must_be_optimal` in the fewest moves.
    pub fn passes(&self, must_be_optimal: bool) -> bool {
        self.verdict == Verdict::Solved && (!must_be_optimal || self.optimal == Some(true))
    }

    /// Whether the fewest number of moves is proven.
    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// The moves read.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The moves played: up to the first error, or all legal ones when keeping going.
    pub fn legal_moves(&self) -> u64 {
        self.legal_moves
    }

    /// The distance from the start to the goal, unless it is beyond the search budget.
    pub fn optimal_moves(&self) -> Option<&Count> {
        self.optimal_moves.as_ref()
    }

    /// The same from the last legal position.
    pub fn remaining(&self) -> Option<&Count> {
        self.remaining.as_ref()
    }

    /// The first move, counted from 1, that was illegal or did not bring the goal closer.
    pub fn first_mistake(&self) -> Option<u64> {
        self.first_mistake
    }

    /// The move that should have been made there, unless the puzzle was solved or none is known.
    pub fn better_move(&self) -> Option<Move> {
        self.better_move
    }

    /// The bug that explains the list, if a known one does.
    pub fn diagnosis(&self) -> Option<Diagnosis> {
        self.bug.as_ref().map(|bug| bug.diagnosis)
    }

    /// The recursion that prints the same as this list, in pseudo-code with its wrong lines marked.
    pub fn like(&self) -> Option<&str> {
        self.bug.as_ref()?.like.as_deref()
    }

    /// The number of disks that a failed list seems to be for, if it is not the puzzle's.
    #[doc(hidden)]
    pub fn likely_disks(&self) -> Option<usize> {
        self.likely_disks
    }

    /// The disk of the first illegal move, if there is such a disk.
    #[doc(hidden)]
    pub fn offending_disk(&self) -> Option<Disk> {
        self.offending_disk
    }

    /// The first position that is stated between the moves and is false. It changes no verdict.
    pub fn false_position(&self) -> Option<&Fault> {
        self.false_position.as_ref()
    }

    /// False if the search budget left a distance or the first mistake open.
    pub fn analysis_complete(&self) -> bool {
        self.analysis_complete
    }

    /// Why the list is illegal or unreadable.
    pub fn error(&self) -> Option<&Fault> {
        self.error.as_ref()
    }

    /// What was read, and how.
    pub fn read_as(&self) -> &ReadAs {
        &self.read_as
    }

    /// The number of illegal moves, when keeping going and in a game log.
    pub fn violations(&self) -> Option<u64> {
        self.violations
    }

    /// For a game log: how the game went, and how many of its moves were made for the player.
    pub fn game(&self) -> Option<Statistics> {
        self.game
    }

    /// The puzzle that was graded.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The last legal position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves played, as far as [`Checker::keep_moves`](super::Checker::keep_moves) asked.
    pub fn played(&self) -> &[Move] {
        &self.played
    }

    pub(super) fn new(graded: Graded, game: Option<Statistics>) -> Result<Self> {
        let verdict = graded.verdict();
        let Graded { mut replay, moves, unreadable, read_as, .. } = graded;
        let (rubric, names) = (replay.rubric, replay.names());
        let Outcome { oracle, remaining, assessment, longest_served } = nearest_goal(&mut replay)?;
        let is_judged = oracle.optimal().and(remaining.as_ref()).is_some();
        if rubric.next_moves.is_some() && verdict == Verdict::Unfinished && !is_judged {
            let cause = "the next moves cannot be judged: a distance is beyond the search budget";
            return Err(
                Error::limit(cause).advising(Advice::new(Change::Raise, OptionName::Budget))
            );
        }
        let bug = (rubric.finds_mistake && rubric.next_moves.is_none())
            .then(|| diagnose(&replay, &read_as, verdict, unreadable.is_none()))
            .flatten();
        let is_whole = unreadable.as_ref().is_none_or(|fault| fault.reason == Reason::NoMoves);
        let transcript = (is_whole && !read_as.truncated).then_some(replay.transcript);
        let likely_disks = bug.as_ref().and_then(|bug| bug.other_size).or(replay.likely_disks());
        let first_violation = replay.first_violation.map(|fault| fault.worded(rubric.spelling));
        let unreadable = unreadable.map(|fault| fault.worded(rubric.spelling));
        let error = if verdict == Verdict::Illegal { first_violation.clone() } else { unreadable };
        let violation = first_violation.as_ref().and_then(|fault| fault.number);
        let waste = if let Assessment::Wasteful(waste) = assessment { Some(waste) } else { None };
        let waste =
            waste.filter(|waste| violation.is_none_or(|violation| waste.number < violation));
        let is_mistake_known = assessment != Assessment::Unknown || violation == Some(1);
        let better_move = match (waste, violation.zip(replay.at_first_violation)) {
            (Some(waste), _) => waste.better,
            (None, Some((number, position))) if is_mistake_known && rubric.finds_mistake => {
                longest_served.best_move(&position, number - 1)?
            }
            _ => None,
        };
        let optimal_moves = oracle.optimal().cloned();
        let violations = replay.violations + game.map_or(0, |game| game.illegal);
        let is_clean = verdict == Verdict::Solved && violations == 0;
        let analysis_complete = is_mistake_known && remaining.is_some() && optimal_moves.is_some();
        Ok(Self {
            verdict,
            optimal: if is_clean {
                optimal_moves.as_ref().map(|fewest| Count::from(replay.played) <= *fewest)
            } else {
                Some(false)
            },
            proven: oracle.solution.as_ref().is_some_and(|solution| solution.is_proven()),
            next_moves: rubric.next_moves,
            moves,
            legal_moves: replay.played,
            analysis_complete,
            budget_remark: (!analysis_complete)
                .then(|| over_budget().worded(rubric.spelling) + "."),
            optimal_moves,
            remaining,
            first_mistake: waste
                .map(|waste| waste.number)
                .or(violation)
                .filter(|_| is_mistake_known),
            violations: (rubric.keeps_going || game.is_some()).then_some(violations),
            game,
            puzzle: oracle.puzzle.clone(),
            position: replay.position,
            played: replay.kept,
            error,
            first_violation,
            waste,
            better_move,
            bug,
            transcript,
            false_position: replay.false_position.map(|fault| *fault),
            offending_disk: replay.offending_disk,
            offending_target: replay.offending_target,
            likely_disks: likely_disks
                .filter(|_| verdict != Verdict::Solved && rubric.next_moves.is_none()),
            read_as,
            names,
            attempts: None,
            run_remark: None,
            has_disks_from_zero: rubric.first_disk == 0,
        })
    }
}

fn over_budget() -> Message {
    let advice = Advice::new(Change::Raise, OptionName::Budget).purpose("to find them");
    Message::advising("Some distances are unknown: they are beyond the search budget", [advice])
}

struct Outcome<'a> {
    /// The goal that the replay has reached, or else is closest to.
    oracle: &'a Oracle,
    remaining: Option<Count>,
    /// The goal that the moves went straight towards for longest. A move that serves it is no mistake.
    longest_served: &'a Oracle,
    assessment: Assessment,
}

fn nearest_goal<'a>(replay: &mut Replay<'a>) -> Result<Outcome<'a>> {
    let (position, rubric) = (&replay.position, replay.rubric);
    let is_reached = |oracle: &Oracle| oracle.puzzle.goal() == position;
    let mut goals: Vec<_> = replay.trackers.drain(..).zip(&rubric.oracles).collect();
    goals.sort_by_key(|(_, oracle)| !is_reached(oracle));
    let mut outcomes = Vec::new();
    for (tracker, oracle) in goals {
        let (remaining, assessment) =
            tracker.conclude(position, replay.played, oracle, rubric.finds_mistake)?;
        outcomes.push(Outcome { oracle, remaining, longest_served: oracle, assessment });
        if is_reached(oracle) && (assessment == Assessment::Flawless || !rubric.finds_mistake) {
            break;
        }
    }
    let first_waste = |outcome: &Outcome| match outcome.assessment {
        Assessment::Wasteful(waste) => waste.number,
        Assessment::Unknown => u64::MAX - 1,
        Assessment::Flawless => u64::MAX,
    };
    outcomes.sort_by_key(|outcome| {
        (outcome.remaining.is_none(), outcome.remaining.clone(), Reverse(first_waste(outcome)))
    });
    let best = outcomes.iter().min_by_key(|outcome| Reverse(first_waste(outcome)));
    let &Outcome { longest_served, assessment, .. } = best.expect("there is a goal");
    Ok(Outcome { longest_served, assessment, ..outcomes.swap_remove(0) })
}
