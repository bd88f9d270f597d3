//! What long work needs: its limits, its cancel flag, memory and threads.

mod control;
mod effort;
pub(crate) mod memory;
pub(crate) mod parallel;

mod progress;

pub use control::Control;
pub use effort::Effort;
pub use progress::Progress;
