//! The loop that feeds a screen its events and draws it.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::prelude::{CrosstermBackend, Terminal};

use super::Screen;
use super::takeover::Takeover;
use crate::blocking::Blocking;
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

pub fn run(screen: &mut impl Screen) -> Result<Outcome> {
    let (_interrupt, terminated) = (interrupt::Watch::begin(), Arc::new(AtomicBool::new(false)));
    #[cfg(unix)]
    for signal in
        [signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT]
    {
        signal_hook::flag::register(signal, terminated.clone())?;
    }
    #[cfg(unix)]
    let job = super::job_control::JobControl::begin()?;
    let _takeover = Takeover::begin()?;
    // Never dropped: that would print, and so panic, if the terminal has gone away.
    let mut terminal =
        std::mem::ManuallyDrop::new(Terminal::new(CrosstermBackend::new(Blocking(io::stdout())))?);
    // On a thread, so that a terminal that has gone away cannot keep us from seeing a signal.
    let (sender, events) = mpsc::channel();
    std::thread::spawn(move || while sender.send(event::read()).is_ok() {});

    let mut is_stale = true;
    loop {
        #[cfg(unix)]
        let was_stopped = job.was_stopped()?;
        // Before the terminal is taken again, so that `kill %1` ends a stopped game.
        if interrupt::was_raised() {
            return Ok(Outcome::Interrupted);
        } else if terminated.load(Ordering::Relaxed) || !io::stdout().is_terminal() {
            return Ok(Outcome::Terminated);
        }
        #[cfg(unix)]
        if was_stopped {
            super::takeover::take()?;
            clear(&mut terminal)?;
            is_stale = true;
        }
        let wait = screen.tick(Instant::now())?;
        if is_stale || wait.is_some() {
            terminal.draw(|frame| screen.draw(frame, Instant::now()))?;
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
                    (KeyCode::Char('z'), true) => job.suspend()?,
                    (KeyCode::Char('l'), true) => clear(&mut terminal)?,
                    (code, false) => {
                        // Esc and a key in quick succession arrive as one key with Alt.
                        if key.modifiers.contains(KeyModifiers::ALT) {
                            screen.key(KeyCode::Esc, Instant::now());
                        }
                        screen.key(code, Instant::now());
                    }
                    (_, true) => {}
                }
            }
            Some(Event::Mouse(mouse)) => screen.mouse(mouse, Instant::now()),
            _ => {}
        }
    }
}

/// Makes the next picture a whole one. `Terminal::clear` would ask where the cursor is, and wait in
/// vain for a reply that goes to the thread that reads events.
fn clear(terminal: &mut Terminal<CrosstermBackend<impl io::Write>>) -> io::Result<()> {
    terminal.resize(terminal.size()?.into())
}
