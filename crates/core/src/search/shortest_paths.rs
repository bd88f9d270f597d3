//! Every position that lies on a shortest path, with the number of such paths from it to the goal.

use dashu_int::UBig;

use super::bidirectional::BidirectionalSearch;
use super::limits::Stop;
use super::space::{Code, Space};
use super::{between, with_best_frontier};
use crate::error::Result;
use crate::puzzle::{Move, Position, Puzzle};
use crate::work::Control;

const BYTES_A_POSITION: usize = size_of::<(Code, UBig)>();

#[derive(Debug)]
pub(crate) struct ShortestPaths {
    space: Space,
    /// For each move, the positions after it, in order of their codes.
    layers: Vec<Vec<(Code, UBig)>>,
}

impl ShortestPaths {
    pub(crate) fn new(puzzle: &Puzzle, control: &Control) -> Result<Self> {
        let (space, layers) = between(puzzle, control, |space, monitor, start, goal| {
            let layers = with_best_frontier!(space, F => {
                BidirectionalSearch::<F>::new(space, monitor).all_layers(start, goal)?
            });
            let bytes = layers.iter().map(Vec::len).sum::<usize>() * BYTES_A_POSITION;
            if bytes as u64 > monitor.limit { Err(Stop::OutOfMemory) } else { Ok(layers) }
        })?;
        let mut counted: Vec<Vec<(Code, UBig)>> = Vec::new();
        for layer in layers.into_iter().rev() {
            control.check_cancelled()?;
            let with_ways = |code| {
                let Some(later) = counted.last() else { return (code, UBig::ONE) };
                let mut sum = UBig::ZERO;
                space.neighbours(code, |next| sum += ways_from(later, next).unwrap_or(&UBig::ZERO));
                (code, sum)
            };
            counted.push(layer.into_iter().map(with_ways).collect());
        }
        counted.reverse();
        Ok(Self { space, layers: counted })
    }

    pub(crate) fn distance(&self) -> usize {
        self.layers.len()
    }

    /// The shortest paths that go on with `step`, from a position that `depth` moves of one reach.
    pub(crate) fn ways_after(&self, depth: usize, from: &Position, step: Move) -> Option<&UBig> {
        let mut homes = from.homes()[..self.space.disks].to_vec();
        *homes.get_mut(step.disk.index())? = step.to;
        ways_from(self.layers.get(depth)?, self.space.encode(&homes))
    }
}

fn ways_from(layer: &[(Code, UBig)], code: Code) -> Option<&UBig> {
    layer.binary_search_by_key(&code, |&(code, _)| code).ok().map(|index| &layer[index].1)
}
