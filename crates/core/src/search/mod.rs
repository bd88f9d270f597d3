//! Exact search, for puzzles that have no closed form. It assumes nothing about how often a disk
//! moves.

mod bidirectional;
mod blocks;
mod forecast;
mod frontier;
mod layer;
mod limits;
mod metrics;
mod plain;
mod proof;
mod shortest_paths;
mod space;
mod state_graph;
mod survey;
mod symmetry;

use dashu_int::UBig;

pub(crate) use layer::{End, Layer};
pub(crate) use proof::{check_tower_fits, prove_tower};
pub(crate) use shortest_paths::ShortestPaths;
pub use state_graph::{GraphFormat, GraphSummary, StateGraph};
pub use survey::Survey;

use crate::error::Result;
use crate::puzzle::{Move, Puzzle};
use crate::work::Control;
use bidirectional::BidirectionalSearch;
use forecast::{Extent, within_limits};
use limits::{Monitor, Stop};
use space::{Code, Space};

/// Evaluates `$job` with `$kind` standing for the best kind of frontier for the space.
macro_rules! with_best_frontier {
    ($space:expr, $kind:ident => $job:expr) => {
        with_best_frontier!($space, $kind => $job; 4 5 6 7 8)
    };
    ($space:expr, $kind:ident => $job:expr; $($pegs:literal)+) => {
        match $space.pegs.max(4) {
            $($pegs => {
                type $kind = $crate::search::blocks::BlockFrontier<$pegs>;
                $job
            })+
            _ => {
                type $kind = $crate::search::plain::PlainFrontier;
                $job
            }
        }
    };
}
use with_best_frontier;

/// Whether that is the bit-parallel one.
fn has_kernel(pegs: usize) -> bool {
    pegs <= 8
}

pub(crate) fn shortest_path(puzzle: &Puzzle, control: &Control) -> Result<Vec<Move>> {
    let (space, path) = between(puzzle, control, |space, monitor, start, goal| {
        with_best_frontier!(space, F => {
            BidirectionalSearch::<F>::new(space, monitor).path(start, goal)
        })
    })?;
    Ok(path.windows(2).map(|pair| space.move_between(pair[0], pair[1])).collect())
}

/// With the width of each layer, in the order in which the two ends advanced.
pub(crate) fn distance(puzzle: &Puzzle, control: &Control) -> Result<(usize, Vec<u64>)> {
    let (_, found) = between(puzzle, control, |space, monitor, start, goal| {
        let distance = with_best_frontier!(space, F => {
            BidirectionalSearch::<F>::new(space, monitor).distance(start, goal)?
        });
        Ok((distance, std::mem::take(&mut monitor.widths)))
    })?;
    Ok(found)
}

pub(crate) fn count_shortest_paths(puzzle: &Puzzle, control: &Control) -> Result<UBig> {
    let (_, count) = between(puzzle, control, |space, monitor, start, goal| {
        with_best_frontier!(space, F => {
            BidirectionalSearch::<F>::new(space, monitor).count(start, goal)
        })
    })?;
    Ok(count)
}

fn between<T>(
    puzzle: &Puzzle,
    control: &Control,
    job: impl Fn(Space, &mut Monitor, Code, Code) -> Result<T, Stop>,
) -> Result<(Space, T)> {
    survey::check_layers("this puzzle needs a search, which has", puzzle, puzzle.disks_in_play())?;
    let space = Space::new(puzzle.rules(), puzzle.pegs(), puzzle.disks_in_play())?;
    let [start, goal] = [puzzle.start(), puzzle.goal()].map(|end| &end.homes()[..space.disks]);
    let run = |part: Space, monitor: &mut Monitor| {
        // A smaller space holds the largest disks, which are what makes a puzzle hard.
        let [start, goal] = [start, goal].map(|end| part.encode(&end[space.disks - part.disks..]));
        job(part, monitor, start, goal)
    };
    let found = within_limits(
        space,
        Extent::Between(start, goal),
        control,
        |part, monitor| run(part, monitor).map(drop),
        |monitor| run(space, monitor),
    )?;
    Ok((space, found))
}
