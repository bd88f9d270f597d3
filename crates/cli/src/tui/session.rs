//! Taking over the terminal, and giving it back whatever happens.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEventKind, KeyModifiers,
};
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::prelude::{CrosstermBackend, Terminal};

use super::Screen;
use crate::{Outcome, input, interrupt};

/// How often an idle screen looks for a signal.
const IDLE: Duration = Duration::from_millis(200);

/// `instead` names the command that does the job without a terminal.
pub fn require_terminal(command: &str, instead: &str) -> Result<()> {
    let has_keys = io::stdin().is_terminal() || input::stdin_is_taken();
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    ensure!(
        io::stdout().is_terminal() && has_keys && !is_dumb,
        "`hanoi {command}` needs a terminal; without one, use {instead}"
    );
    Ok(())
}

pub fn has_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

struct Takeover;

impl Takeover {
    fn begin() -> io::Result<Self> {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            usual(panic);
        }));
        let takeover = Self;
        take_over()?;
        Ok(takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            restore();
        }
    }
}

fn take_over() -> io::Result<()> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)
}

/// Raw mode turns Ctrl-Z into a key, so stopping is up to us. Returns once the shell resumes us.
#[cfg(unix)]
fn suspend() -> io::Result<()> {
    restore();
    signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
    take_over()
}

fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}

pub fn run(screen: &mut impl Screen) -> Result<Outcome> {
    let (_interrupt, terminated) = (interrupt::Watch::begin(), Arc::new(AtomicBool::new(false)));
    #[cfg(unix)]
    for signal in
        [signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT]
    {
        signal_hook::flag::register(signal, terminated.clone())?;
    }
    let _takeover = Takeover::begin()?;
    // Never dropped: that would print, and so panic, if the terminal has gone away.
    let mut terminal =
        std::mem::ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?);
    // On a thread, so that a terminal that has gone away cannot keep us from seeing a signal.
    let (sender, events) = mpsc::channel();
    std::thread::spawn(move || while sender.send(event::read()).is_ok() {});

    let mut is_stale = true;
    loop {
        let wait = screen.tick(Instant::now())?;
        if is_stale || wait.is_some() {
            terminal.draw(|frame| screen.draw(frame, Instant::now()))?;
        }
        if interrupt::was_raised() {
            return Ok(Outcome::Interrupted);
        } else if terminated.load(Ordering::Relaxed) || !io::stdout().is_terminal() {
            return Ok(Outcome::Terminated);
        }
        let event = match events.recv_timeout(wait.unwrap_or(IDLE).min(IDLE)) {
            Err(RecvTimeoutError::Timeout) => None,
            received => Some(received??),
        };
        is_stale = event.is_some() || wait.is_some();
        match event {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                    (KeyCode::Char('c'), true) => return Ok(Outcome::Interrupted),
                    (KeyCode::Char('q' | 'Q'), _) | (KeyCode::Char('d'), true) => {
                        return Ok(Outcome::Done);
                    }
                    #[cfg(unix)]
                    (KeyCode::Char('z'), true) => suspend().and_then(|()| terminal.clear())?,
                    (code, false) => {
                        // Esc and a key in quick succession arrive as one key with Alt.
                        if key.modifiers.contains(KeyModifiers::ALT) {
                            screen.key(KeyCode::Esc, Instant::now());
                        }
                        screen.key(code, Instant::now());
                    }
                    (_, true) => terminal.clear()?,
                }
            }
            Some(Event::Mouse(mouse)) => screen.mouse(mouse, Instant::now()),
            _ => {}
        }
    }
}
