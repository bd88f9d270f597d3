//! Random puzzles, and task sets for benchmarks, training and worksheets.

mod generate;
mod pairs;
mod pool;
mod prompt;
#[cfg(feature = "grade")]
mod set;
mod shape;
#[cfg(feature = "grade")]
mod task;
#[cfg(all(feature = "draw", feature = "grade"))]
mod worksheet;

pub use generate::{Generated, Generator};
pub use prompt::PromptStyle;
#[cfg(feature = "grade")]
pub use {set::TaskSet, task::Task};
