//! What long work needs: its limits, its cancel flag, memory and threads.

mod control;
mod effort;
pub(crate) mod memory;
pub(crate) mod parallel;

pub use control::{Control, Progress};
pub use effort::Effort;
