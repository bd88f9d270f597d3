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
//! # Where to begin
//!
//! | To | Use |
//! |---|---|
//! | Solve | [`Puzzle::solve`] for the moves, [`Puzzle::distance`] for their number, [`Puzzle::next_move`] for a hint |
//! | Explore | [`Explorer`] to list, count or pick among all solutions; [`StateGraph`] and [`Puzzle::survey`] for all positions |
//! | Grade | [`Checker`] for one answer, [`Batch`] for rows of replies, [`Class`] for students |
//! | Play | [`Game`] for moves, undo and hints; [`Controller`] to drive one with keys or clicks |
//! | Set tasks | [`TaskSet`] for puzzles with prompts, [`Generator`] for plain random ones |
//! | Show | [`Listing`] for moves as text, [`Drawing`] for pictures |
//!
//! The crate prints nothing and builds for WebAssembly. Long work takes a [`Control`], which
//! carries the caller's limits, cancel flag and progress callback.
//!
//! An [`Error`] names its cause, and has a [kind](ErrorKind). Any method may find its input `Invalid`,
//! and any that takes a `Control` may meet a `Limit` or be `Cancelled`. A method lists only the
//! errors that you would not expect.
//!
//! # Features
//!
//! Both are on by default. `draw` has [`Drawing`]. `grade` has all that reads other people's text:
//! the graders, [`TaskSet`], [`Game::from_log`], and boards such as `A: [2, 1]` as positions.
//!
//! # Serde
//!
//! With serde, values such as [`Puzzle`], [`Position`], [`Move`] and [`Count`] can be written and
//! read, and results such as [`Report`] can be written. They have the shapes of the command's JSON.

// Some helpers in the shared folders serve only a feature.
#![cfg_attr(not(all(feature = "draw", feature = "grade")), allow(dead_code, unused_imports))]

#[cfg(feature = "grade")]
mod batch;
#[cfg(feature = "grade")]
mod check;
#[cfg(feature = "draw")]
mod draw;
mod error;
mod explore;
mod game;
mod listing;
mod notation;
mod puzzle;
#[cfg(feature = "grade")]
mod read;
mod search;
mod setup;
mod solve;
mod tasks;
mod work;

#[cfg(feature = "grade")]
pub use batch::{Batch, BatchFormat, BatchSummary, Class, GradedRow, Row, Student};
#[cfg(feature = "grade")]
pub use check::{Checker, Diagnosis, Fault, ReadAs, Reason, Report, RunEnding, Verdict};
#[cfg(feature = "draw")]
pub use draw::Drawing;
pub use error::{Advice, Error, ErrorKind, OptionName, Spelling};
pub use explore::{
    Branch, Exploration, Explorer, Finding, Lengths, NumberedSolution, Seek, Selection,
    SolutionIndex, Tally, Walk,
};
pub use game::{Action, Controller, Game, Reaction};
pub use listing::{Algorithm, Format, Listing};
pub use notation::{OwnNames, PegNames, PuzzleOptions, Statistics};
pub use puzzle::{Count, Disk, IllegalMove, Move, OwnRules, Peg, Position, Puzzle, Rules};
#[cfg(feature = "grade")]
pub use read::{Form, Template};
pub use search::{GraphFormat, GraphSummary, StateGraph, Survey};
pub use solve::{Call, DiskPattern, Distance, Hint, Moment, Moves, Solution, patterns};
pub use tasks::{Generated, Generator, PromptStyle};
#[cfg(feature = "grade")]
pub use tasks::{Task, TaskSet};
pub use work::{Control, Effort, Progress};

// Runs the README's Rust as a doctest. Cargo gives its path, which differs in a packaged crate.
#[cfg(doctest)]
#[doc = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("CARGO_PKG_README")))]
struct Readme;
