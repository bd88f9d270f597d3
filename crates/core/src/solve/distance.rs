//! The length of a shortest solution, without its moves.

use super::solution::Plan;
use super::{Method, Solution, frame_stewart};
use crate::error::Result;
use crate::puzzle::{Count, Puzzle, Rules};
use crate::search;
use crate::work::Control;

/// The least number of moves.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Distance {
    #[serde(rename = "distance")]
    moves: Count,
    proven: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<Vec<u64>>,
}

impl Distance {
    /// The number of moves.
    pub fn moves(&self) -> &Count {
        &self.moves
    }

    /// Whether it is proven that no solution is shorter.
    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// From [`Puzzle::prove`]: the positions in each layer that the search went on from.
    pub fn layers(&self) -> Option<&[u64]> {
        self.layers.as_deref()
    }
}

impl Puzzle {
    /// The length of the solution that [`solve`](Self::solve) gives. A search finds it sooner.
    pub fn distance(&self, control: &Control) -> Result<Distance> {
        let (moves, proven) = if self.method() != Method::Search {
            let solution = self.solve(control)?;
            (solution.length().clone(), solution.is_proven())
        } else {
            (Count::from(search::distance(self, control)?.0 as u64), true)
        };
        Ok(Distance { moves, proven, layers: None })
    }

    /// The distance by exhaustive search, which relies on no formula.
    pub fn prove(&self, control: &Control) -> Result<Distance> {
        let towers =
            self.towers_in_play().filter(|_| self.pegs() > 3 && self.rules() == Rules::Classic);
        let (moves, layers) = match towers {
            Some((from, to)) => {
                search::check_tower_fits(self.pegs(), self.disks_in_play())?;
                let plan = frame_stewart::plan(self.pegs(), self.disks_in_play(), from, to);
                let known = Solution::new(self, Plan::FrameStewart(plan), false)
                    .moves()
                    .collect::<Vec<_>>();
                // Played out, so that its length is not taken on trust either.
                let (length, played) =
                    (known.len(), Solution::from_moves(self.rules(), self.start(), known)?);
                assert_eq!(played.puzzle(), self, "Frame-Stewart solves a tower");
                search::prove_tower(self.pegs(), self.disks_in_play(), length, control)?
            }
            None => search::distance(self, control)?,
        };
        Ok(Distance { moves: Count::from(moves as u64), proven: true, layers: Some(layers) })
    }
}
