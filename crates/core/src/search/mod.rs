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
use forecast::within_limits;
use pair::Pair;
use space::{Code, Space};
use wave::{Meter, Stop};

/// Evaluates `$job` with `$wave` standing for the best kind of wave for the space.
macro_rules! with_best_wave {
    ($space:expr, $wave:ident => $job:expr) => {
        if $space.pegs <= 4 {
            type $wave = $crate::search::blocks::BlockWave;
            $job
        } else {
            type $wave = $crate::search::plain::PlainWave;
            $job
        }
    };
}
use with_best_wave;

pub(crate) fn shortest_path(puzzle: &Puzzle, control: &Control) -> Result<Vec<Move>> {
    let (space, path) = between(
        puzzle,
        control,
        |space, meter, start, goal| with_best_wave!(space, W => Pair::<W>::new(space, meter).path(start, goal)),
    )?;
    Ok(path.windows(2).map(|pair| space.move_between(pair[0], pair[1])).collect())
}

pub(crate) fn count_shortest_paths(puzzle: &Puzzle, control: &Control) -> Result<UBig> {
    let (_, count) = between(
        puzzle,
        control,
        |space, meter, start, goal| with_best_wave!(space, W => Pair::<W>::new(space, meter).count(start, goal)),
    )?;
    Ok(count)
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
    let trial = |part: Space, meter: &mut Meter| {
        let [start, goal] = ends(part);
        with_best_wave!(part, W => Pair::<W>::new(part, meter).distance(start, goal)).map(drop)
    };
    let [start, goal] = ends(space);
    Ok((space, within_limits(space, 0.65, control, trial, |meter| job(space, meter, start, goal))?))
}
