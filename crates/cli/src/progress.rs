//! A progress line on standard error, for work that turns out to be long.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use hanoi_core::{Control, Progress};
use indicatif::{ProgressBar, ProgressStyle};

use crate::interrupt::Watch;

/// Quick work should not flash a bar.
const DELAY: Duration = Duration::from_millis(400);

/// Runs `work` so that Ctrl-C cancels it, showing its progress if standard error is a terminal.
pub fn watch<T>(control: Control, work: impl FnOnce(&Control) -> T) -> T {
    watch_if(control, true, work)
}

/// The same, but with `is_wanted` false there is no bar, which would garble output on the screen.
pub fn watch_if<T>(control: Control, is_wanted: bool, work: impl FnOnce(&Control) -> T) -> T {
    let interrupt = Watch::begin();
    show(control.cancel_flag(interrupt.flag()), is_wanted, work)
}

/// Only the bar. Terminal or not, a long search says once how long it will take.
pub fn show<T>(control: Control, is_wanted: bool, work: impl FnOnce(&Control) -> T) -> T {
    let bar: Arc<Mutex<Option<ProgressBar>>> = Arc::default();
    let (began, shared, has_told) = (Instant::now(), bar.clone(), AtomicBool::new(false));
    let outcome = work(&control.on_progress(move |progress| {
        let elapsed = began.elapsed();
        if elapsed < DELAY {
            return;
        }
        let mut bar = shared.lock().expect("no holder panics");
        let outlook =
            (!has_told.load(Ordering::Relaxed)).then(|| progress.outlook(elapsed)).flatten();
        let is_stale =
            |bar: &mut ProgressBar| outlook.is_some() || bar.message() != progress.unit();
        bar.take_if(is_stale).inspect(ProgressBar::finish_and_clear);
        if let Some(outlook) = outlook {
            has_told.store(true, Ordering::Relaxed);
            crate::output::remark(format_args!("note: {outlook}"));
        }
        if is_wanted {
            bar.get_or_insert_with(|| new_bar(progress).with_elapsed(elapsed))
                .set_position(progress.done());
        }
    }));
    if let Some(bar) = bar.lock().expect("no holder panics").take() {
        bar.finish_and_clear();
        // The terminal's echo of Ctrl-C has wrapped the bar's line, so one more is left to clear.
        if crate::interrupt::was_raised() && io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\x1b[A\x1b[2K\r");
        }
    }
    outcome
}

fn new_bar(progress: Progress) -> ProgressBar {
    let (bar, template) = match progress.total() {
        Some(total) => {
            (ProgressBar::new(total), "{bar:24} {percent}%  {human_pos} {msg}, {eta} left")
        }
        None => (ProgressBar::no_length(), "{spinner} {human_pos} {msg} in {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    bar.with_style(style).with_message(progress.unit()).with_position(progress.done())
}
