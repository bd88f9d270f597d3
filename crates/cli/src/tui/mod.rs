//! The full-screen commands. Each screen is plain state that takes events and draws itself, so
//! only `session` and its `takeover` touch the terminal.

mod advisor;
mod board;
mod chrome;
#[cfg(unix)]
mod job_control;
pub mod play;
mod play_view;
pub mod session;
mod takeover;
pub mod watch;
mod watch_view;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hanoi_core::Puzzle;
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, MouseEvent};

/// The time between pictures while something moves.
const FRAME: Duration = Duration::from_millis(16);
const MAX_DISKS: usize = 1000;

pub trait Screen {
    fn draw(&mut self, frame: &mut Frame, now: Instant);

    fn key(&mut self, key: KeyCode, now: Instant);

    fn mouse(&mut self, mouse: MouseEvent, now: Instant);

    /// Lets time pass, and returns how soon the picture will change by itself.
    fn tick(&mut self, now: Instant) -> Result<Option<Duration>>;
}

pub fn check_size(puzzle: &Puzzle) -> Result<()> {
    ensure!(
        puzzle.disks() <= MAX_DISKS,
        "the screen takes at most {MAX_DISKS} disks; `hanoi next` and `hanoi at` take more"
    );
    Ok(())
}

#[cfg(test)]
mod tests;
