//! Reading and writing positions, pegs and moves. Nothing here solves or judges anything.

mod explain;
pub(crate) mod game_log;
pub(crate) mod json;
mod named_position;
mod names;
mod numbered_pegs;
mod options;
mod own_names;
mod picture;
mod read_move;
mod read_position;
mod serialization;
pub(crate) mod spreadsheet;
mod statistics;
pub(crate) mod stop_reason;
mod write_position;

pub(crate) use explain::TriedMove;
pub use names::PegNames;
pub use options::PuzzleOptions;
pub use own_names::OwnNames;
pub(crate) use serialization::NamedMove;
pub use statistics::Statistics;
pub(crate) use write_position::{push_number, push_stacks};
