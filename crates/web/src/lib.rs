//! `hanoi-core` for the page. Values cross as JSON, whose types are in `web/src/engine.ts`.
#![allow(missing_docs)] // Not a public interface: each method is the core's of the same name.

mod game;
mod puzzle;
mod solution;

use hanoi_core::{Disk, Move, Peg, Position};
use serde_json::{Value, json};
use wasm_bindgen::JsError;

/// Moves cross as flat triples of disk, source and target.
fn flatten(moves: impl IntoIterator<Item = Move>) -> Vec<u32> {
    moves
        .into_iter()
        .flat_map(|step| [step.disk().number(), step.from().index(), step.to().index()])
        .map(|number| number as u32)
        .collect()
}

fn unflatten(triples: &[u32]) -> Result<Vec<Move>, JsError> {
    let step = |&[disk, from, to]: &[u32; 3]| {
        Some(Move::new(
            Disk::new(disk as usize)?,
            Peg::from_index(from as usize)?,
            Peg::from_index(to as usize)?,
        ))
    };
    triples
        .as_chunks()
        .0
        .iter()
        .map(step)
        .collect::<Option<_>>()
        .ok_or_else(|| JsError::new("not a list of moves"))
}

fn move_json(step: Option<Move>) -> Value {
    step.map_or(Value::Null, |step| json!({"disk": step.disk().number(), "from": step.from().index(), "to": step.to().index(), "text": step.to_string()}))
}

fn position_json(position: &Position) -> Value {
    let stacks: Vec<Vec<usize>> = position
        .stacks()
        .into_iter()
        .map(|stack| stack.into_iter().map(Disk::number).collect())
        .collect();
    json!({"stacks": stacks, "letters": position.to_letters(), "point": position.graph_point()})
}
