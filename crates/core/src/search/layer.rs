//! All the positions at one distance from a start or a goal.

use super::frontier::Frontier;
use super::limits::{Monitor, Stop, refusal};
use super::space::{Code, Space};
use super::with_best_frontier;
use crate::error::{Error, Result};
use crate::puzzle::{Position, Puzzle};
use crate::work::Control;

#[derive(Debug)]
pub(crate) struct Layer {
    space: Space,
    /// In order, which seeded draws rely on.
    codes: Vec<Code>,
}

/// An end of a puzzle.
#[derive(Clone, Copy)]
pub(crate) enum End {
    Start,
    Goal,
}

impl Layer {
    /// The layer `distance` moves after the start or before the goal, or else the greatest distance
    /// that there is.
    pub(crate) fn around(
        end: End,
        puzzle: &Puzzle,
        distance: u64,
        control: &Control,
    ) -> Result<Result<Self, u64>> {
        let space = Space::new(puzzle.rules(), puzzle.pegs(), puzzle.disks())?;
        let (space, end) = match end {
            End::Start => (space, puzzle.start()),
            End::Goal => (space.reversed(), puzzle.goal()),
        };
        let (goal, control) = (space.encode(end.homes()), control.on_pegs(space.pegs));
        // A near layer is small however many disks there are, so nothing is refused in advance.
        let mut monitor = Monitor::new(&control);
        let codes =
            with_best_frontier!(space, F => layer_at::<F>(space, goal, distance, &mut monitor))
                .map_err(|stop| stop.into_error(|| too_far(&monitor)))?;
        Ok(codes.map(|codes| Self { space, codes }))
    }

    /// Only the positions whose largest disk is on another peg than in `end`.
    pub(crate) fn with_largest_disk_moved(mut self, end: &Position) -> Self {
        let largest = self.space.disks - 1;
        self.codes.retain(|&code| self.space.home(code, largest) != end.homes()[largest]);
        self
    }

    pub(crate) fn width(&self) -> u64 {
        self.codes.len() as u64
    }

    pub(crate) fn position(&self, index: u64) -> Position {
        self.space.decode(self.codes[index as usize])
    }
}

/// Names the last layer on the way that left room to list it.
fn too_far(monitor: &Monitor) -> Error {
    let has_room = |&&width: &&u64| width * size_of::<Code>() as u64 <= monitor.limit / 2;
    let farthest = monitor.widths.iter().take_while(has_room).count().checked_sub(1);
    let fitting = farthest.map(|moves| format!("a distance of about {moves}"));
    refusal("a search so far from the goal", monitor.limit, None, fitting)
}

fn layer_at<F: Frontier>(
    space: Space,
    goal: Code,
    distance: u64,
    monitor: &mut Monitor,
) -> Result<Result<Vec<Code>, u64>, Stop> {
    let mut frontier = F::new(space).start_from(&[goal]);
    for depth in 0..distance {
        frontier.advance_within(monitor, 0)?;
        if frontier.width() == 0 {
            return Ok(Err(depth));
        }
    }
    if frontier.bytes() + frontier.width() * size_of::<Code>() as u64 > monitor.limit {
        return Err(Stop::OutOfMemory);
    }
    Ok(Ok(frontier.codes()))
}
