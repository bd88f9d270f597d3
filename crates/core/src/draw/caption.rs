//! The line above the pegs that says which move is shown.

use std::fmt::Display;

use crate::notation::PegNames;
use crate::puzzle::Move;

pub(super) const START: &str = "Start";

pub(super) fn of_move(
    step: Move,
    number: impl Display,
    all: impl Display,
    names: &PegNames,
) -> String {
    let [from, to] = [step.from, step.to].map(|peg| names.label(peg));
    format!("Move {number} of {all}: disk {} from {from} to {to}", step.disk)
}

/// For each of the moves.
pub(super) fn of_moves(moves: &[Move], names: &PegNames) -> impl Iterator<Item = String> {
    (1..).zip(moves).map(|(number, &step)| of_move(step, number, moves.len(), names))
}
