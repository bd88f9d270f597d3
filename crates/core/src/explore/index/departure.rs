//! Why a list of moves is not one of a walk's solutions.

use crate::error::wording::counted;
use crate::error::{Error, Result};
use crate::explore::graph::NodeSet;
use crate::explore::order::node_of;
use crate::explore::{Explorer, Walk};
use crate::puzzle::{Move, Position, Puzzle};

pub(super) const AFTER_THE_GOAL: &str =
    "the goal has been reached before it; is this more than one solution?";

/// The error for the move at this index.
pub(super) fn leaves_at(index: usize, why: &str) -> Error {
    Error::not_found(format!("the list leaves the walk at move {}: {why}", index + 1))
}

/// Checks the walk's own conditions, as far as the list goes. The puzzle's positions fit a `Node`.
pub(super) fn check_walk(explorer: &Explorer, moves: &[Move]) -> Result<()> {
    let Explorer { puzzle, walk, max_steps, .. } = explorer;
    let mut position = puzzle.start().clone();
    let mut visited = NodeSet::empty(puzzle.positions() as usize);
    for (index, &step) in moves.iter().enumerate() {
        let refusal = |why: &str| Err(leaves_at(index, why));
        let repeats_disk = |step: Move| index > 0 && moves[index - 1].disk == step.disk;
        let wins = |step| position.after(puzzle.rules(), step).is_ok_and(|to| to == *puzzle.goal());
        let may_win = |step| !repeats_disk(step) && wins(step);
        // Only one disk is out of place beside the goal, which spares trying the moves elsewhere.
        let homes = position.homes().iter().zip(puzzle.goal().homes());
        let misplaced = homes.filter(|(now, wanted)| now != wanted).count();
        let passes_win =
            misplaced == 1 && !wins(step) && position.legal_moves(puzzle.rules()).any(may_win);

        visited.toggle(node_of(&position));
        play(puzzle, &mut position, index, step)?;
        if visited.contains(node_of(&position)) {
            return refusal(&format!("it comes back to {position}"));
        }
        if *walk == Walk::Strict && repeats_disk(step) {
            let disk = step.disk.number();
            return refusal(&format!(
                "disk {disk} moves twice in a row, as only the free walk allows"
            ));
        }
        if *walk == Walk::Strict && passes_win {
            return refusal("it passes over a winning move, as only the free walk allows");
        }
        if let Some(most) = max_steps.filter(|&most| index as u64 >= most) {
            return refusal(&format!("the walk keeps to {}", counted(most, "move")));
        }
    }
    Ok(())
}

/// Checks that the list is legal, and says whether it ends at the goal.
pub(super) fn is_solution(puzzle: &Puzzle, moves: &[Move]) -> Result<bool> {
    let mut position = puzzle.start().clone();
    for (index, &step) in moves.iter().enumerate() {
        play(puzzle, &mut position, index, step)?;
    }
    Ok(position == *puzzle.goal())
}

fn play(puzzle: &Puzzle, position: &mut Position, index: usize, step: Move) -> Result<()> {
    if position == puzzle.goal() {
        return Err(leaves_at(index, AFTER_THE_GOAL));
    }
    position.play(puzzle.rules(), step).map_err(|why| leaves_at(index, &why.to_string()))
}
