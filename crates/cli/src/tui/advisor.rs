//! A search on another thread, so that the screen never waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

use hanoi_core::{Control, Error, Puzzle, Solution};

/// Positions that a search nobody asked for may visit: a second or two.
const BUDGET_ON_FOUR_PEGS: u64 = 1_000_000_000;
const BUDGET_ON_MORE_PEGS: u64 = 10_000_000;

/// Dropping it cancels the search.
pub struct Advisor {
    answer: Receiver<Result<Solution, Error>>,
    cancel: Arc<AtomicBool>,
}

impl Advisor {
    /// Searches until it has the answer, or runs out of memory.
    pub fn asked(question: Puzzle, control: &Control) -> Self {
        let (cancel, (sender, answer)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let control = control.clone().cancel_flag(cancel.clone());
        std::thread::spawn(move || sender.send(question.solve(&control)).is_ok());
        Self { answer, cancel }
    }

    pub fn unasked(question: Puzzle, control: &Control) -> Self {
        let budget = if question.pegs() <= 4 { BUDGET_ON_FOUR_PEGS } else { BUDGET_ON_MORE_PEGS };
        Self::asked(question, &control.clone().budget(budget))
    }

    /// The answer, once it is there. That uses the advisor up.
    pub fn poll(advisor: &mut Option<Self>) -> Option<Result<Solution, Error>> {
        let answer = advisor.as_ref()?.answer.try_recv().ok()?;
        *advisor = None;
        Some(answer)
    }
}

impl Drop for Advisor {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
