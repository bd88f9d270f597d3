//! All the positions at one distance from a goal.

use super::forecast::{Growth, within_limits};
use super::frontier::Frontier;
use super::limits::{Monitor, Stop};
use super::space::{Code, Space};
use super::with_best_frontier;
use crate::control::Control;
use crate::error::Result;
use crate::puzzle::{Position, Puzzle};

#[derive(Debug)]
pub(crate) struct Layer {
    space: Space,
    /// In order, which seeded draws rely on.
    codes: Vec<Code>,
}

impl Layer {
    /// The layer `distance` moves before the goal, or else the greatest distance that there is.
    pub(crate) fn before_goal(
        puzzle: &Puzzle,
        distance: u64,
        control: &Control,
    ) -> Result<Result<Self, u64>> {
        let space = Space::new(puzzle.rules(), puzzle.pegs(), puzzle.disks())?.reversed();
        let run = |space: Space, monitor: &mut Monitor| {
            let goal = space.encode(puzzle.goal().homes());
            with_best_frontier!(space, F => layer_at::<F>(space, goal, distance, monitor))
        };
        // A near layer is small however many disks there are.
        let codes = within_limits(
            space,
            Growth::Unknown,
            control,
            |space, monitor| run(space, monitor).map(drop),
            |monitor| run(space, monitor),
        )?;
        Ok(codes.map(|codes| Self { space, codes }))
    }

    pub(crate) fn width(&self) -> u64 {
        self.codes.len() as u64
    }

    pub(crate) fn position(&self, index: u64) -> Position {
        self.space.decode(self.codes[index as usize])
    }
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
