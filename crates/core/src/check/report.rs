//! The result of grading a list.

use super::analysis::{Assessment, Waste};
use super::list::Graded;
use crate::count::Count;
use crate::error::{Result, excerpt, named_choices};
use crate::game::Statistics;
use crate::notation::PegNames;
use crate::notation::moves::{MAX_QUOTED_BYTES, Spot};
use crate::puzzle::{IllegalMove, Move, Position, Puzzle};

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
/// assert_eq!((report.verdict, report.first_mistake), (Verdict::Unfinished, Some(1)));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// What the list comes to.
    pub verdict: Verdict,
    /// Whether it solves the puzzle in the fewest moves; `None` if that number is unknown.
    pub optimal: Option<bool>,
    /// Whether that fewest number is proven.
    pub proven: bool,
    /// The moves read.
    pub moves: u64,
    /// The moves played: up to the first error, or all legal ones when keeping going.
    pub legal_moves: u64,
    /// The distance from the start to the goal, unless it is beyond the search budget.
    pub optimal_moves: Option<Count>,
    /// The same from the last legal position.
    pub remaining: Option<Count>,
    /// The first move, counted from 1, that was illegal or did not bring the goal closer.
    pub first_mistake: Option<u64>,
    /// False if the search budget left one of the last three open.
    pub analysis_complete: bool,
    /// The number of illegal moves, when keeping going and in a game log.
    pub violations: Option<u64>,
    /// For a game log: how the game went, and how many of its moves were made for the player.
    pub game: Option<Statistics>,
    /// The puzzle that was graded.
    pub puzzle: Puzzle,
    /// The last legal position.
    pub position: Position,
    /// The moves played, as far as [`Checker::keep_moves`](super::Checker::keep_moves) asked.
    pub played: Vec<Move>,
    pub(super) error: Option<Fault>,
    pub(super) first_violation: Option<Fault>,
    pub(super) waste: Option<Waste>,
    pub(super) read_as: ReadAs,
    pub(super) names: PegNames,
}

impl Report {
    pub(super) fn new(
        Graded { replay, moves, unreadable, read_as }: Graded,
        game: Option<Statistics>,
    ) -> Result<Self> {
        let (setting, has_stopped) = (replay.setting, replay.has_stopped());
        let (oracle, position) = (&setting.oracle, replay.position);
        let (remaining, assessment) = replay.tracker.conclude(&position, replay.played, oracle)?;
        let (verdict, error) = match unreadable {
            _ if has_stopped => (Verdict::Illegal, replay.first_violation.clone()),
            Some(fault) => (Verdict::Unreadable, Some(fault)),
            None if position == *oracle.puzzle.goal() => (Verdict::Solved, None),
            None if position != *oracle.puzzle.start() && position.tower_peg().is_some() => {
                (Verdict::WrongPeg, None)
            }
            None => (Verdict::Unfinished, None),
        };
        let violation = replay.first_violation.as_ref().and_then(|fault| fault.number);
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
            position,
            played: replay.kept,
            error,
            first_violation: replay.first_violation,
            waste,
            read_as,
            names: replay.names,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    Illegal(IllegalMove),
    NotOneMove,
    NoMoves,
    UnreadableMove,
    AmbiguousPegs,
    BadRow,
}

impl Reason {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Illegal(IllegalMove::NoSuchPeg) => "no-such-peg",
            Self::Illegal(IllegalMove::NoSuchDisk) => "no-such-disk",
            Self::Illegal(IllegalMove::EmptyPeg) => "empty-peg",
            Self::Illegal(IllegalMove::NotOnTop) => "not-on-top",
            Self::Illegal(IllegalMove::SamePeg) => "same-peg",
            Self::Illegal(IllegalMove::ForbiddenByRules) => "forbidden-by-rules",
            Self::Illegal(IllegalMove::LargerOnSmaller) => "larger-on-smaller",
            Self::NotOneMove => "not-one-move",
            Self::NoMoves => "no-moves",
            Self::UnreadableMove => "unreadable-move",
            Self::AmbiguousPegs => "ambiguous-pegs",
            Self::BadRow => "bad-row",
        }
    }
}

/// Something wrong with a list, and where.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Fault {
    pub reason: Reason,
    pub message: String,
    /// The move, counted from 1.
    pub number: Option<u64>,
    pub line: Option<u64>,
    /// What was written there, made safe to print.
    pub text: Option<String>,
}

impl Fault {
    pub(super) fn at(reason: Reason, message: String, number: u64, spot: Spot) -> Self {
        let text = String::from_utf8_lossy(spot.narrowed(0..spot.text.len()).text);
        Self {
            reason,
            message,
            number: Some(number),
            line: Some(spot.line),
            text: Some(excerpt(&text, MAX_QUOTED_BYTES)),
        }
    }

    pub(super) fn overall(reason: Reason, message: &str) -> Self {
        Self { reason, message: message.into(), number: None, line: None, text: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Sentences,
    Short,
    List,
    Table,
    Positions,
    Log,
}

/// What settled how the pegs are numbered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbering {
    Option,
    List,
    CountLine,
    NoDifference,
}

/// What was read, and how.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct ReadAs {
    pub form: Option<Form>,
    pub numbering: Option<(PegNames, Numbering)>,
    /// The first and the last line that was used.
    pub lines: Option<(u64, u64)>,
    pub lists_found: u64,
    pub truncated: bool,
    pub in_answer_element: bool,
    /// Whether the numbers that lead the moves are steps rather than disks.
    pub leading_steps: bool,
}

impl ReadAs {
    #[inline]
    pub(super) fn cover(&mut self, form: Form, line: u64) {
        self.form.get_or_insert(form);
        self.lines.get_or_insert((line, line)).1 = line;
    }
}
