//! Exact search, for puzzles that have no closed form. It assumes nothing about how often a disk
//! moves.

mod blocks;
mod forecast;
mod layer;
mod pair;
mod plain;
mod space;
mod survey;
mod wave;

use dashu_int::UBig;

pub(crate) use layer::Layer;
pub use survey::Survey;

use crate::control::Control;
use crate::error::Result;
use crate::puzzle::{Move, Puzzle};
use blocks::BlockWave;
use forecast::within_limits;
use pair::Pair;
use plain::PlainWave;
use space::{Code, Space};
use wave::{Meter, Stop};

/// Calls a method of [`Pair`] with the best wave for the space.
macro_rules! with_best_wave {
    ($method:ident) => {
        |space: Space, meter: &mut Meter, start, goal| match space.pegs {
            ..=4 => Pair::<BlockWave>::new(space, meter).$method(start, goal),
            _ => Pair::<PlainWave>::new(space, meter).$method(start, goal),
        }
    };
}

pub(crate) fn shortest_path(puzzle: &Puzzle, control: &Control) -> Result<Vec<Move>> {
    let (space, path) = between(puzzle, control, with_best_wave!(path))?;
    Ok(path.windows(2).map(|pair| space.move_between(pair[0], pair[1])).collect())
}

pub(crate) fn count_shortest_paths(puzzle: &Puzzle, control: &Control) -> Result<UBig> {
    Ok(between(puzzle, control, with_best_wave!(count))?.1)
}

fn between<T>(
    puzzle: &Puzzle,
    control: &Control,
    job: impl FnOnce(Space, &mut Meter, Code, Code) -> Result<T, Stop>,
) -> Result<(Space, T)> {
    let space = Space::new(puzzle.rules(), puzzle.pegs(), puzzle.disks_in_play())?;
    // A smaller space holds the largest disks, which are what makes a puzzle hard.
    let ends = |part: Space| {
        [puzzle.start(), puzzle.goal()]
            .map(|end| part.encode(&end.homes()[space.disks - part.disks..]))
    };
    let trial = |part, meter: &mut Meter| {
        with_best_wave!(distance)(part, meter, ends(part)[0], ends(part)[1]).map(drop)
    };
    let [start, goal] = ends(space);
    Ok((space, within_limits(space, 0.65, control, trial, |meter| job(space, meter, start, goal))?))
}
