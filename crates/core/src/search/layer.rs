//! All the positions at one distance from a goal.

use super::forecast::within_limits;
use super::space::{Code, Space};
use super::wave::{Meter, Stop, Wave};
use super::with_best_wave;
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
        let run = |space: Space, meter: &mut Meter| {
            let goal = space.encode(puzzle.goal().homes());
            with_best_wave!(space, W => spread::<W>(space, goal, distance, meter))
        };
        // A near layer is small however many disks there are, so nothing is refused in advance.
        let codes = within_limits(
            space,
            0.0,
            control,
            |space, meter| run(space, meter).map(drop),
            |meter| run(space, meter),
        )?;
        Ok(codes.map(|codes| Self { space, codes }))
    }

    pub(crate) fn width(&self) -> u64 {
        self.codes.len() as u64
    }

    pub(crate) fn position(&self, index: u64) -> Position {
        let homes =
            (0..self.space.disks).map(|disk| self.space.home(self.codes[index as usize], disk));
        Position::from_homes(self.space.pegs, homes.collect())
    }
}

fn spread<W: Wave>(
    space: Space,
    goal: Code,
    distance: u64,
    meter: &mut Meter,
) -> Result<Result<Vec<Code>, u64>, Stop> {
    let mut wave = W::prepare(space).launch(&[goal]);
    for depth in 0..distance {
        meter.advance(&mut wave, 0)?;
        if wave.width() == 0 {
            return Ok(Err(depth));
        }
    }
    if wave.bytes() + wave.width() * size_of::<Code>() as u64 > meter.limit {
        return Err(Stop::OutOfMemory);
    }
    let mut codes = Vec::with_capacity(wave.width() as usize);
    codes.extend(wave.codes());
    Ok(Ok(codes))
}
