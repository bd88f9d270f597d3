//! The goal "any tower": which towers count, and which of them is nearest.
//!
//! Under the classic rules that takes no search. Suppose that a way to a tower moves the largest
//! disk, for the last time from P to Q. No other disk is on P or Q just then, so leave that move
//! out and swap P with Q in the rest: that is a shorter way to a tower. Hence the nearest tower is
//! where the largest disk lies. If the start is that tower, all others are equally far.
//!
//! Other rules tell the pegs apart, so the distances are compared, by branch and bound.

use crate::error::Result;
use crate::puzzle::{Count, Peg, Position, Puzzle, Rules};
use crate::work::Control;

impl Puzzle {
    /// This puzzle with each tower as its goal, but for one that is the start. Last peg first.
    pub(crate) fn to_each_tower(&self) -> Vec<Self> {
        self.goal_pegs().map(|peg| self.to_tower(peg)).collect()
    }

    /// The shortest of [`to_each_tower`](Self::to_each_tower). The last peg wins a tie.
    pub(crate) fn to_nearest_tower(&self, control: &Control) -> Result<Self> {
        let mut pegs: Vec<Peg> = self.goal_pegs().collect();
        // The likeliest goes first, and bounds the others.
        pegs.sort_by_key(|peg| Some(peg) != self.start().homes().last());
        let mut nearest = pegs[0];
        if self.rules() == Rules::Classic {
            return Ok(self.to_tower(nearest));
        }
        let mut least = self.to_tower(nearest).solve(control)?.length().clone();
        for &peg in &pegs[1..] {
            if let Some(distance) = self.to_tower(peg).distance_within(&least, control)?
                && (distance < least || peg > nearest)
            {
                (nearest, least) = (peg, distance);
            }
        }
        Ok(self.to_tower(nearest))
    }

    fn goal_pegs(&self) -> impl Iterator<Item = Peg> {
        Peg::all(self.pegs()).rev().filter(|&peg| Some(peg) != self.start().tower_peg())
    }

    fn to_tower(&self, peg: Peg) -> Self {
        self.ending_at(Position::from_homes(self.pegs(), vec![peg; self.disks()]))
    }

    /// The distance, unless it is above `most`.
    ///
    /// The largest disks alone never take more moves. Adding one disk at a time therefore rules
    /// out a far tower that would be too hard to search. Three pegs need no search.
    fn distance_within(&self, most: &Count, control: &Control) -> Result<Option<Count>> {
        let fewest_disks = if self.pegs() == 3 { self.disks() } else { 0 };
        let mut distance = Count::default();
        for disks in fewest_disks..=self.disks() {
            distance = self.largest_disks(disks).solve(control)?.length().clone();
            if distance > *most {
                return Ok(None);
            }
        }
        Ok(Some(distance))
    }
}
