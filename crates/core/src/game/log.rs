//! The game log: CSV with a first line that states its version and its puzzle.

use std::time::Duration;

use super::Game;
use crate::choices::named_choices;
use crate::notation::TriedMove;
use crate::puzzle::{Position, Puzzle};

pub(crate) const SIGNATURE: &str = "# hanoi game log";
pub(crate) const VERSION: u64 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    Move,
    Undo,
    Redo,
    Restart,
    Hint,
    Auto,
    Illegal,
}

named_choices!(
    Event,
    "event",
    Move = "move",
    Undo = "undo",
    Redo = "redo",
    Restart = "restart",
    Hint = "hint",
    Auto = "auto",
    Illegal = "illegal"
);

/// Positions go by letter, because stacks may hold commas and look like dates to a spreadsheet.
pub(super) fn header(puzzle: &Puzzle) -> String {
    let letters = |position: &Position| {
        if position.disks() == 0 { "A".into() } else { position.to_letters() }
    };
    let (disks, pegs, rules, start, goal) = (
        puzzle.disks(),
        puzzle.pegs(),
        // A comma would end the cell.
        puzzle.rules().to_string().replace(',', "+"),
        letters(puzzle.start()),
        letters(puzzle.goal()),
    );
    format!(
        "{SIGNATURE},version={VERSION},disks={disks} pegs={pegs} rules={rules},start={start},goal={goal}\ntime,event,disk,from,to\n"
    )
}

pub(super) fn row(time: Duration, event: Event, attempt: Option<TriedMove>) -> String {
    let cells = attempt.map_or(",,".into(), |TriedMove { disk, from, to }| {
        format!("{},{from},{to}", disk.map_or(String::new(), |disk| disk.to_string()))
    });
    format!("{:.3},{event},{cells}\n", time.as_secs_f64())
}

impl Game {
    /// The next part of the game's log, which [`Checker`](crate::Checker) grades. The first call
    /// gives its header. Later calls give a row for each event since, stamped with `elapsed`.
    ///
    /// ```
    /// # use hanoi_core::*; use std::time::Duration; let mut game = Game::new(&Puzzle::classic(3).unwrap());
    /// game.take_log(Duration::ZERO);
    /// game.play(Peg::A, Peg::C).unwrap();
    /// assert_eq!(game.take_log(Duration::from_secs(2)), "2.000,move,1,A,C\n");
    /// ```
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
