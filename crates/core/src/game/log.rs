//! Writing a game's log as it goes on.

use std::time::Duration;

use super::Game;
use crate::notation::TriedMove;
use crate::notation::game_log::{Event, header, row};

impl Game {
    /// The next part of the game's log, which [`Checker`](crate::Checker) grades. The first call
    /// gives its header. Later calls give a row for each event since, stamped with `elapsed`.
    pub fn take_log(&mut self, elapsed: Duration) -> String {
        match self.unlogged.replace(Vec::new()) {
            Some(events) => {
                events.into_iter().map(|(event, attempt)| row(elapsed, event, attempt)).collect()
            }
            // Moves made before the log began are its first rows.
            None => self.history.iter().fold(header(&self.puzzle), |text, turn| {
                text + &row(
                    elapsed,
                    if turn.is_auto { Event::Auto } else { Event::Move },
                    Some(turn.step.into()),
                )
            }),
        }
    }

    pub(super) fn record(&mut self, event: Event, attempt: Option<TriedMove>) {
        if let Some(events) = &mut self.unlogged {
            events.push((event, attempt));
        }
    }
}
