//! The Tower of Hanoi, exact from any position and at any size.
//!
//! Everything starts from a [`Puzzle`]: a rule set, a start and a goal. Build one from typed
//! parts, or from what a user wrote with [`PuzzleOptions`].
//!
//! ```
//! use hanoi_core::{Control, PuzzleOptions};
//!
//! let puzzle = PuzzleOptions::new().start("14-x-23").goal("C").build()?;
//! let solution = puzzle.solve(&Control::new())?;
//! for step in solution.moves() {
//!     println!("{step}");
//! }
//! assert_eq!(solution.length().to_u64(), Some(15));
//! # Ok::<(), hanoi_core::Error>(())
//! ```
//!
//! The crate prints nothing and builds for WebAssembly. Long work takes a [`Control`], which
//! carries the caller's limits, cancel flag and progress callback.
//!
//! With serde, values such as [`Puzzle`], [`Position`], [`Move`] and [`Count`] can be written and
//! read, and results such as [`Report`] can be written. They have the shapes of the command's JSON.

mod advice;
mod check;
mod choices;
mod control;
mod count;
mod draw;
mod effort;
mod error;
mod explore;
mod game;
mod generate;
mod json;
mod listing;
mod memory;
mod notation;
mod parallel;
mod puzzle;
mod random;
mod read;
mod search;
mod short_sort;
mod solve;
mod spreadsheet;
mod state_graph;
mod tasks;
mod wording;

pub use advice::{Advice, Change, OptionName, Spelling};
pub use check::{
    BatchFormat, BatchSummary, Checker, Diagnosis, Fault, ReadAs, Reason, Report, Sheet, SheetRow,
    Verdict,
};
pub use control::{Control, Progress};
pub use count::Count;
pub use draw::Drawing;
pub use effort::Effort;
pub use error::{Error, ErrorKind};
pub use explore::{
    Branch, Exploration, ExploreOptions, Explorer, Finding, Lengths, NumberedSolution, Seek,
    Selection, SolutionIndex, Tally, Walk,
};
pub use game::{Action, Controller, Game, Reaction, Statistics};
pub use generate::{Generated, Generator};
pub use listing::{Algorithm, Format, Listing};
pub use notation::{OwnNames, PegNames, PuzzleOptions};
pub use puzzle::{Disk, IllegalMove, Move, OwnRules, Peg, Position, Puzzle, Rules};
pub use read::{Form, Template};
pub use search::Survey;
pub use solve::{Call, DiskPattern, Distance, Hint, Moves, Solution, parity_move, patterns};
pub use state_graph::{GraphFormat, GraphSummary, StateGraph};
pub use tasks::{PromptStyle, Task, TaskSet};

// Runs the README's Rust as a doctest. Cargo gives its path, which differs in a packaged crate.
#[cfg(doctest)]
#[doc = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("CARGO_PKG_README")))]
struct Readme;
