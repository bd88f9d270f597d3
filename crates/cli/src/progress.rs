//! A progress line on standard error, for work that turns out to be long.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use hanoi_core::{Control, Progress};
use indicatif::{ProgressBar, ProgressStyle};

use crate::interrupt::Watch;

/// Quick work should not flash a bar.
const DELAY: Duration = Duration::from_millis(400);

/// Runs `work` so that Ctrl-C cancels it, showing its progress if standard error is a terminal.
pub fn watch<T>(control: Control, work: impl FnOnce(&Control) -> T) -> T {
    let bar: Arc<OnceLock<ProgressBar>> = Arc::default();
    let (began, shared) = (Instant::now(), bar.clone());
    let control = control.on_progress(move |progress| {
        if began.elapsed() >= DELAY {
            shared
                .get_or_init(|| new_bar(progress).with_elapsed(began.elapsed()))
                .set_position(progress.done);
        }
    });
    let outcome = watch_silently(control, work);
    if let Some(bar) = bar.get() {
        bar.finish_and_clear();
    }
    outcome
}

/// Runs `work` so that Ctrl-C cancels it.
pub fn watch_silently<T>(control: Control, work: impl FnOnce(&Control) -> T) -> T {
    let interrupt = Watch::begin();
    work(&control.cancel_flag(interrupt.flag()))
}

fn new_bar(progress: Progress) -> ProgressBar {
    let (bar, template) = match progress.total {
        Some(total) => {
            (ProgressBar::new(total), "{bar:24} {percent}%  {human_pos} {msg}, {eta} left")
        }
        None => (ProgressBar::no_length(), "{spinner} {human_pos} {msg} in {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    bar.with_style(style).with_message(progress.unit).with_position(progress.done)
}
