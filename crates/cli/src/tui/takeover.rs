//! Taking over the terminal, and giving it back whatever happens.

use std::io;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute};

use crate::blocking::Blocking;

/// Leaving the alternate screen a second time would move the shell's cursor.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Gives the terminal back when it is dropped, or before a panic's message.
pub struct Takeover(());

impl Takeover {
    pub fn begin() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let usual = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                usual(panic);
            }));
        });
        let takeover = Self(());
        take()?;
        Ok(takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        give_back();
    }
}

/// In the background this stops the process, before it has drawn anything, until `fg`.
pub fn take() -> io::Result<()> {
    // After a SIGSTOP the shell has reset the modes, and crossterm still believes them raw.
    disable_raw_mode()?;
    enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(Blocking(io::stdout()), EnterAlternateScreen, EnableMouseCapture)
}

pub fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let mut out = Blocking(io::stdout());
        let _ = execute!(out, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
}
