//! The game log: CSV with a first line that states its version and its puzzle.

use std::time::Duration;

use super::TriedMove;
use crate::error::choices::named_choices;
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
pub(crate) fn header(puzzle: &Puzzle) -> String {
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

pub(crate) fn row(time: Duration, event: Event, attempt: Option<TriedMove>) -> String {
    let cells = attempt.map_or(",,".into(), |TriedMove { disk, from, to }| {
        format!("{},{from},{to}", disk.map_or(String::new(), |disk| disk.to_string()))
    });
    format!("{:.3},{event},{cells}\n", time.as_secs_f64())
}
