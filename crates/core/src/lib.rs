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

mod batch;
mod check;
mod draw;
mod error;
mod explore;
mod game;
mod listing;
mod notation;
mod puzzle;
mod read;
mod search;
mod setup;
mod solve;
mod tasks;
mod work;

pub use batch::{Batch, BatchFormat, BatchSummary, Class, GradedRow, Row, Student};
pub use check::{
    Checker, Diagnosis, Fault, ReadAs, Reason, Report, RunEnding, Statistics, Verdict,
};
pub use draw::Drawing;
pub use error::{Advice, Error, ErrorKind, OptionName, Spelling};
pub use explore::{
    Branch, Exploration, Explorer, Finding, Lengths, NumberedSolution, Seek, Selection,
    SolutionIndex, Tally, Walk,
};
pub use game::{Action, Controller, Game, Reaction};
pub use listing::{Algorithm, Format, Listing};
pub use notation::{OwnNames, PegNames, PuzzleOptions};
pub use puzzle::{Count, Disk, IllegalMove, Move, OwnRules, Peg, Position, Puzzle, Rules};
pub use read::{Form, Template};
pub use search::{GraphFormat, GraphSummary, StateGraph, Survey};
pub use solve::{Call, DiskPattern, Distance, Hint, Moment, Moves, Solution, patterns};
pub use tasks::{Generated, Generator, PromptStyle, Task, TaskSet};
pub use work::{Control, Effort, Progress};

// Runs the README's Rust as a doctest. Cargo gives its path, which differs in a packaged crate.
#[cfg(doctest)]
#[doc = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("CARGO_PKG_README")))]
struct Readme;
