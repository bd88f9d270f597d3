//! Naming the bug behind a wrong list. A diagnosis is given only where the whole list matches.

mod function;
mod mishaps;
pub(super) mod slips;

use super::read_as::ReadAs;
use super::replay::Replay;
use super::verdict::Verdict;
use crate::error::choices::named_choices;
use crate::error::wording::counted;
use crate::puzzle::{Count, Position, Puzzle};
use crate::solve::Solution;
use crate::work::{Control, Effort};

/// No list is long enough to show a bug in more, and a recursion this deep is safe.
const MAX_DISKS: usize = 64;
/// A shorter list matches too much by chance.
const FEWEST_MOVES_TO_DIAGNOSE: u64 = 3;

/// The bug that explains a list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Diagnosis {
    /// It is the right solution for another number of disks.
    OtherSize,
    /// The tower is carried to the spare peg.
    SpareAndGoalSwapped,
    /// Each move is printed the wrong way round.
    FromAndToSwapped,
    /// One of the two recursive calls is left out.
    CallMissing,
    /// The move is printed before both calls.
    MoveBeforeCalls,
    /// The move is printed after both calls.
    MoveAfterCalls,
    /// The recursion ends in the wrong way.
    WrongBaseCase,
    /// A recursive call passes the pegs in the wrong order.
    WrongArguments,
    /// The step's number is printed as the disk's.
    StepAsDisk,
    /// The pegs are right, and the disks are misnumbered in another way.
    WrongDiskNumber,
    /// The move between the two calls is not printed.
    MoveMissing,
    /// A `return` on the first recursive call ends the recursion after one move.
    EarlyReturn,
    /// The solution, or each of its moves, is printed twice.
    PrintedTwice,
    /// A format string is printed as it stands, with its placeholders.
    FormatString,
    /// The program printed nothing.
    NoOutput,
    /// The program had to be stopped.
    Endless,
    /// The output has a traceback, a stack overflow or the like.
    Crashed,
    /// A printed total is not the number of moves in the list.
    WrongTotal,
    /// The program prints the same for every size.
    FixedSize,
    /// The program is right for odd sizes and ends on the wrong peg for even ones, or the other way round.
    Parity,
}

named_choices!(
    Diagnosis,
    "diagnosis",
    OtherSize = "other-size",
    SpareAndGoalSwapped = "spare-and-goal-swapped",
    FromAndToSwapped = "from-and-to-swapped",
    CallMissing = "call-missing",
    MoveBeforeCalls = "move-before-calls",
    MoveAfterCalls = "move-after-calls",
    WrongBaseCase = "wrong-base-case",
    WrongArguments = "wrong-arguments",
    StepAsDisk = "step-as-disk",
    WrongDiskNumber = "wrong-disk-number",
    MoveMissing = "move-missing",
    EarlyReturn = "early-return",
    PrintedTwice = "printed-twice",
    FormatString = "format-string",
    NoOutput = "no-output",
    Endless = "endless",
    Crashed = "crashed",
    WrongTotal = "wrong-total",
    FixedSize = "fixed-size",
    Parity = "parity"
);

/// A diagnosis, and what to tell the author.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Bug {
    pub diagnosis: Diagnosis,
    pub explanation: String,
    /// The number of disks that the list solves, if that is the bug.
    pub other_size: Option<usize>,
    /// The recursion that prints the same, with its wrong lines marked.
    pub like: Option<String>,
}

impl Bug {
    pub(super) fn new(diagnosis: Diagnosis, explanation: impl Into<String>) -> Self {
        Self { diagnosis, explanation: explanation.into(), other_size: None, like: None }
    }

    /// Whether the moves show it, and not what is printed beside them.
    pub(super) fn is_in_moves(&self) -> bool {
        self.like.is_some()
            || matches!(
                self.diagnosis,
                Diagnosis::OtherSize | Diagnosis::FixedSize | Diagnosis::Parity
            )
    }
}

/// `is_whole` if the list was read to its end.
pub(super) fn diagnose(
    replay: &Replay,
    read_as: &ReadAs,
    verdict: Verdict,
    is_whole: bool,
) -> Option<Bug> {
    let has_failed = replay.violations > 0 || !replay.rubric.is_goal(&replay.position);
    let in_moves = || {
        let puzzles: Vec<_> = replay.rubric.oracles.iter().map(|oracle| &oracle.puzzle).collect();
        (puzzles.iter().find_map(|puzzle| other_size(puzzle, replay)))
            .or_else(|| slips::explain(&puzzles, &[(replay.position.disks(), &replay.transcript)]))
    };
    let has_moves = is_whole && replay.transcript.moves > 0;
    mishaps::crash(read_as, verdict == Verdict::Solved)
        .or_else(|| has_failed.then(|| mishaps::format_string(read_as, replay))?)
        .or_else(|| (has_moves && has_failed && !read_as.truncated).then(in_moves)?)
        .or_else(|| has_moves.then(|| mishaps::wrong_total(read_as, replay))?)
}

fn other_size(puzzle: &Puzzle, replay: &Replay) -> Option<Bug> {
    let (moves, pegs) = (replay.transcript.moves, puzzle.pegs());
    let (from, to) = puzzle.towers().filter(|(from, to)| from != to)?;
    let solve = |disks| {
        let tower = |peg| Position::tower(pegs, disks, peg).ok();
        let resized = Puzzle::new(puzzle.rules(), tower(from)?, tower(to)?).ok()?;
        resized.solve(&Control::new().effort(Effort::Instant).memory(u64::MAX).threads(1)).ok()
    };
    let solution: Solution =
        (1..=MAX_DISKS).map_while(solve).find(|solution| *solution.length() >= moves.into())?;
    let disks = solution.puzzle().disks();
    // On more pegs there are many right solutions. For fewer disks, the replay has tried this one.
    let has_carried_them = replay.violations == 0
        && replay
            .position
            .homes()
            .iter()
            .enumerate()
            .all(|(index, &home)| home == if index < disks { to } else { from });
    let is_match = *solution.length() == Count::from(moves)
        && disks != puzzle.disks()
        && (moves >= FEWEST_MOVES_TO_DIAGNOSE || disks + 1 == puzzle.disks())
        && (has_carried_them && disks < puzzle.disks()
            || replay.transcript.is_of(solution.moves()));
    let explanation = format!(
        "This is the right solution for {}, but the puzzle has {}. Check the number of disks that you \
         begin with, and where your recursion stops.",
        counted(disks, "disk"),
        puzzle.disks()
    );
    is_match.then(|| Bug { other_size: Some(disks), ..Bug::new(Diagnosis::OtherSize, explanation) })
}
