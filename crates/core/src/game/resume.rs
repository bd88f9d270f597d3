//! Taking up a game again from its log.

use super::Game;
use crate::check::LogRows;
use crate::error::{Error, Result};
use crate::notation::TriedMove;
use crate::notation::game_log::Event;
use crate::read::Lines;

impl Game {
    /// The game that wrote this log, with its counters and what it can undo and redo.
    /// [`take_log`](Self::take_log) then gives only the rows that follow.
    ///
    /// ```
    /// # use hanoi_core::*; use std::time::Duration;
    /// let mut game = Game::new(&Puzzle::classic(3)?);
    /// game.play(Peg::A, Peg::C)?;
    /// let resumed = Game::from_log(&game.take_log(Duration::ZERO))?;
    /// assert_eq!(resumed.position().to_letters(), "AAC");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the log states no puzzle, or has a row that cannot have happened.
    pub fn from_log(log: &str) -> Result<Self> {
        let mut input = log.as_bytes();
        let mut lines = Lines::new(&mut input, log.len() + 1, false);
        let (mut rows, puzzle) = LogRows::open(&mut lines)?;
        let puzzle = puzzle.ok_or_else(|| Error::invalid("the game log states no puzzle"))?;
        let mut game = Self::new(&puzzle);
        while let Some(row) = rows.next()? {
            row.event.and_then(|event| game.repeat(event, row.tried)).ok_or_else(|| {
                Error::invalid(format!("line {} of the game log is damaged", row.line))
            })?;
        }
        game.unlogged = Some(Vec::new());
        Ok(game)
    }

    /// `None` if the event cannot have happened.
    fn repeat(&mut self, event: Event, tried: Option<TriedMove>) -> Option<()> {
        match event {
            Event::Move | Event::Auto => {
                let TriedMove { disk, from, to } = tried?;
                let step = self.puzzle.rules().check(&self.position, disk, from, to).ok()?;
                self.make(step, event);
            }
            Event::Undo if self.undo_restart() => {}
            Event::Undo => _ = self.undo()?,
            Event::Redo => _ = self.redo()?,
            Event::Restart => self.restart(),
            Event::Hint => self.statistics.hints += 1,
            Event::Illegal => self.statistics.illegal += 1,
        }
        Some(())
    }
}
