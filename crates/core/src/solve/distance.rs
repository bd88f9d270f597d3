//! The length of a shortest solution, without its moves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dashu_int::UBig;

use super::solution::Plan;
use super::{Method, Solution, frame_stewart};
use crate::error::Result;
use crate::puzzle::{Count, Peg, Puzzle, Rules};
use crate::search;
use crate::work::Control;

/// The least number of moves. [`Puzzle::distance`] has an example.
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
    /// The length of the solution that [`solve`](Self::solve) gives. It is found sooner, and for a
    /// tower between two leaves of a four-peg star with no search at all.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    ///
    /// # Examples
    ///
    /// ```
    /// use hanoi_core::{Control, PuzzleOptions, Rules};
    /// let puzzle = PuzzleOptions::new().disks(12).pegs(4).rules(Rules::Star).start("B").build()?;
    /// assert_eq!(puzzle.distance(&Control::new())?.moves(), &260.into());
    /// # Ok::<(), hanoi_core::Error>(())
    /// ```
    pub fn distance(&self, control: &Control) -> Result<Distance> {
        let (moves, proven) = if self.method() != Method::Search {
            let solution = self.solve(control)?;
            (solution.length().clone(), solution.is_proven())
        } else if self.is_leaf_to_leaf() {
            (Count(leaf_to_leaf(self.disks_in_play())), true)
        } else {
            (Count::from(search::distance(self, control)?.0 as u64), true)
        };
        Ok(Distance { moves, proven, layers: None })
    }

    /// The distance by exhaustive search, which relies on no formula.
    ///
    /// # Errors
    ///
    /// Those of a search, as for [`solve`](Self::solve).
    ///
    /// # Examples
    ///
    /// ```
    /// use hanoi_core::{Control, PuzzleOptions};
    /// let proof = PuzzleOptions::new().disks(10).pegs(5).build()?.prove(&Control::new())?;
    /// assert_eq!((proof.moves(), proof.is_proven()), (&31.into(), true));
    /// # Ok::<(), hanoi_core::Error>(())
    /// ```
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

    fn is_leaf_to_leaf(&self) -> bool {
        let avoids_centre = |(from, to)| from != Peg::A && to != Peg::A;
        (self.pegs(), self.rules()) == (4, Rules::Star)
            && self.towers_in_play().is_some_and(avoids_centre)
    }
}

/// Twice the sum of the first numbers 1, 2, 3, 4, 6, 8, 9 … that have no prime factor but 2 and 3.
/// Stockmeyer (1994) found solutions of that length, and Bousch (2017) proved them optimal.
fn leaf_to_leaf(disks: usize) -> UBig {
    let (mut waiting, mut sum) = (BinaryHeap::from([Reverse(UBig::ONE)]), UBig::ZERO);
    let mut power_of_three = UBig::ONE;
    for _ in 0..disks {
        let Reverse(least) = waiting.pop().expect("each number brings its double");
        if least == power_of_three {
            power_of_three *= 3u8;
            waiting.push(Reverse(power_of_three.clone()));
        }
        sum += &least;
        waiting.push(Reverse(least << 1));
    }
    sum << 1
}
