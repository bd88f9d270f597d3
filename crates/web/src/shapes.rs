//! What crosses to the page. `shapes.d.ts` is generated from these definitions.

use hanoi_core::{self as core, Disk, Peg, PegNames};
use serde::Serialize;

use crate::refusal::{Refusal, Result};

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// A place in the state graph.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Point(f64, f64);

impl Point {
    /// There is one only on three pegs.
    pub fn of(position: &core::Position) -> Option<Self> {
        position.graph_point().map(|(x, y)| Self(x, y))
    }

    /// The start's, and one after each move.
    pub fn along(puzzle: &core::Puzzle, moves: impl Iterator<Item = core::Move>) -> Vec<Self> {
        let mut position = puzzle.start().clone();
        let first = Self::of(&position);
        let later =
            moves.map(|step| position.play(puzzle.rules(), step).ok().and(Self::of(&position)));
        [first].into_iter().chain(later).flatten().collect()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position {
    /// Bottom first.
    #[cfg_attr(test, ts(as = "Vec<Vec<u32>>"))]
    stacks: Vec<Vec<Disk>>,
    letters: String,
    point: Option<Point>,
}

impl From<&core::Position> for Position {
    fn from(position: &core::Position) -> Self {
        Self {
            stacks: position.stacks(),
            letters: position.to_letters(),
            point: Point::of(position),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Move {
    disk: usize,
    from: usize,
    to: usize,
    text: String,
}

impl From<core::Move> for Move {
    fn from(step: core::Move) -> Self {
        Self::named(step, &PegNames::Letters)
    }
}

impl Move {
    pub fn named(step: core::Move, names: &PegNames) -> Self {
        let (from, to) = (step.from().index(), step.to().index());
        Self { disk: step.disk().number(), from, to, text: step.to_text(names) }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setup {
    pub disks: usize,
    pub pegs: usize,
    pub rules: String,
    /// The moves that they allow, such as "AB".
    pub allowed: Vec<String>,
    pub start: Position,
    pub goal: Position,
}

impl From<&core::Puzzle> for Setup {
    fn from(puzzle: &core::Puzzle) -> Self {
        Self {
            disks: puzzle.disks(),
            pegs: puzzle.pegs(),
            rules: puzzle.rules().to_string(),
            allowed: core::Position::all(puzzle.pegs(), 1)
                .into_iter()
                .flatten()
                .flat_map(|lone| lone.legal_moves(puzzle.rules()).collect::<Vec<_>>())
                .map(|step| format!("{}{}", step.from(), step.to()))
                .collect(),
            start: puzzle.start().into(),
            goal: puzzle.goal().into(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameState {
    pub position: Position,
    pub moves: u64,
    /// Whether the player had a hint, or had a move made for them.
    pub had_help: bool,
    /// Nor was a move refused, so the game may count as a best result.
    pub is_unaided: bool,
    pub is_perfect: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub is_untouched: bool,
    pub is_restarted: bool,
    pub minimum: Option<String>,
    pub presumed: bool,
    pub remaining: Option<String>,
    pub solved: bool,
    pub summary: String,
    pub wrong_peg: Option<String>,
    pub waiting: bool,
    pub finishing: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Reaction {
    Ignored,
    PickedUp { disk: usize },
    PutBack { disk: usize },
    Moved { step: Move },
    Retraced { step: Move },
    Led { step: Move },
    AlreadyWon,
    NothingToUndo,
    NothingToRedo,
    Restarted,
    RestartUndone,
    Hint { step: Move },
    Search,
    Finishing { moves: u64 },
    Stopped,
    EmptyPeg { peg: String },
    Illegal { disk: usize, why: String },
    TooLongToFinish,
}

impl From<core::Reaction> for Reaction {
    fn from(reaction: core::Reaction) -> Self {
        use core::Reaction::*;
        match reaction {
            PickedUp(disk) => Self::PickedUp { disk: disk.number() },
            PutBack(disk) => Self::PutBack { disk: disk.number() },
            Dropped(step) => Self::Moved { step: step.into() },
            Retraced(step) => Self::Retraced { step: step.into() },
            Led(step) => Self::Led { step: step.into() },
            AlreadyWon => Self::AlreadyWon,
            NothingToUndo => Self::NothingToUndo,
            NothingToRedo => Self::NothingToRedo,
            Restarted => Self::Restarted,
            RestartUndone => Self::RestartUndone,
            Hint(step) => Self::Hint { step: step.into() },
            Search(_) => Self::Search,
            Finishing(moves) => Self::Finishing { moves },
            Stopped => Self::Stopped,
            EmptyPeg(peg) => Self::EmptyPeg { peg: peg.to_string() },
            Illegal(disk, why) => Self::Illegal { disk: disk.number(), why: why.to_string() },
            TooLongToFinish => Self::TooLongToFinish,
            _ => Self::Ignored,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    pub r#move: Option<Move>,
    pub position: Position,
}

/// The recursion after a move, a return or a call.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Moment {
    /// How many there are from this move to the next.
    pub count: usize,
    pub calls: Vec<String>,
    pub caption: Option<String>,
    /// The function's lines as far as the innermost call reaches them, and the current one.
    pub function: Vec<String>,
    pub line: Option<usize>,
    /// The smallest and the largest disk that it carries, and their target.
    pub carried: Option<(usize, usize, usize)>,
    /// From left to right, which is the order of their moves. Only a small tower has one.
    pub tree: Vec<TreeCall>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TreeCall {
    pub text: String,
    pub step: Move,
    pub is_open: bool,
    pub has_moved: bool,
    /// The step and the moment at which it is called.
    pub called_at: (u64, usize),
}

/// What a saved game has beside its log.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Recorded {
    pub leaps: Vec<(usize, usize)>,
    pub is_solved: bool,
    pub moves: u64,
    pub own_moves: u64,
    pub has_move: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GraphNode {
    pub letters: String,
    pub point: Point,
    /// Where its moves lead.
    pub next: Vec<Point>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Graded<'a> {
    #[cfg_attr(test, ts(type = "Report"))]
    pub report: &'a core::Report,
    pub headline: String,
    pub advice: Option<String>,
    pub remarks: Vec<String>,
    pub attempts: Vec<String>,
    pub played: Vec<u32>,
    /// What was graded: with any goal, the one that the list was credited with.
    pub setup: Setup,
    /// A game log states its own puzzle.
    pub is_of_other_puzzle: bool,
    pub peg_labels: Vec<String>,
    pub offending_disk: Option<usize>,
    pub likely_disks: Option<usize>,
    pub names_disk_zero: bool,
    /// The characters before the faulty move.
    pub fault_offset: u64,
    /// Of a chat, the text whose lines the report counts.
    pub reply: Option<String>,
}

/// Many moves cross as flat triples of disk, source and target.
pub fn flatten(moves: impl IntoIterator<Item = core::Move>) -> Vec<u32> {
    moves
        .into_iter()
        .flat_map(|step| [step.disk().number(), step.from().index(), step.to().index()])
        .map(|number| number as u32)
        .collect()
}

/// One of the explorer's solutions.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Numbered {
    pub number: String,
    pub moves: Vec<u32>,
}

pub fn unflatten(triples: &[u32]) -> Result<Vec<core::Move>> {
    let step = |&[disk, from, to]: &[u32; 3]| {
        let peg = |index| Peg::from_index(index as usize);
        Some(core::Move::new(Disk::new(disk as usize)?, peg(from)?, peg(to)?))
    };
    let moves: Option<_> = triples.as_chunks().0.iter().map(step).collect();
    moves.ok_or_else(|| Refusal("not a list of moves".into()))
}

#[cfg(test)]
mod tests {
    use ts_rs::{Config, TS};

    use super::*;

    #[test]
    fn the_typescript_types_are_up_to_date() {
        let config = Config::new().with_large_int("number");
        let declarations = [
            Point::decl,
            Position::decl,
            Move::decl,
            Setup::decl,
            GameState::decl,
            Reaction::decl,
            Frame::decl,
            Moment::decl,
            TreeCall::decl,
            Recorded::decl,
            GraphNode::decl,
            Graded::decl,
            Numbered::decl,
        ]
        .map(|declare| format!("export {}\n", declare(&config)));
        let opening = "// Generated from src/shapes.rs by: UPDATE_EXPECT=1 cargo test -p hanoi-web\n\
                       import type { Report } from \"../core/report\";\n";
        expect_test::expect_file!["../shapes.d.ts"]
            .assert_eq(&(opening.to_owned() + &declarations.concat()));
    }
}
