//! A search on another thread, so that the screen never waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

use hanoi_core::{Control, Effort, Error, Puzzle, Solution};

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
        Self::asked(question, &control.clone().effort(Effort::Background))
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
