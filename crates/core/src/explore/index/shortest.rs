//! The shortest solutions, on any pegs and under any rules.

use std::sync::Arc;

use dashu_int::UBig;

use super::numbering::{Counted, Listed, Numbering};
use crate::error::Result;
use crate::explore::Explorer;
use crate::explore::completions::Completions;
use crate::explore::order::BranchOrder;
use crate::puzzle::{Count, Move, Position, Rules};
use crate::search::ShortestPaths;
use crate::work::Control;

/// Their numbering, and their length.
pub(super) fn numbering(
    explorer: &Explorer,
    control: &Control,
) -> Result<(Box<dyn Numbering>, Count)> {
    let (puzzle, order) = (&explorer.puzzle, BranchOrder::of(explorer));
    if let Some(mut solutions) = puzzle.shortest_by_closed_form(control)? {
        let length = solutions[0].length().clone();
        // Where there are two, they part at the first move.
        let openings = order.legal_moves(puzzle.start(), puzzle.rules());
        solutions.sort_by_key(|solution| {
            openings.iter().position(|&step| Some(step) == solution.moves().next())
        });
        return Ok((Listed::numbering(solutions), length));
    }
    let paths = Arc::new(ShortestPaths::new(puzzle, control)?);
    let length = Count::from(paths.distance() as u64);
    let (position, rules) = (puzzle.start().clone(), puzzle.rules());
    let mut start = Descent { paths, order, rules, position, depth: 0, choices: Vec::new() };
    start.list_choices();
    Ok((Counted::numbering(puzzle, start, true)?, length))
}

/// A partial solution that has not wasted a move.
#[derive(Debug, Clone)]
struct Descent {
    paths: Arc<ShortestPaths>,
    order: BranchOrder,
    rules: Rules,
    position: Position,
    depth: usize,
    choices: Vec<(Move, UBig)>,
}

impl Descent {
    fn list_choices(&mut self) {
        let moves = self.order.legal_moves(&self.position, self.rules);
        let with_ways =
            |step| Some((step, self.paths.ways_after(self.depth, &self.position, step)?.clone()));
        self.choices = moves.into_iter().filter_map(with_ways).collect();
    }
}

impl Completions for Descent {
    fn choices(&self) -> usize {
        self.choices.len()
    }

    fn choice(&self, choice: usize) -> Move {
        self.choices[choice].0
    }

    fn after(&mut self, choice: usize) -> Result<UBig> {
        Ok(self.choices[choice].1.clone())
    }

    fn play(&mut self, choice: usize) -> Result<()> {
        self.position.apply(self.choice(choice));
        self.depth += 1;
        self.list_choices();
        Ok(())
    }
}
