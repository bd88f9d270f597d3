//! A puzzle and its state graph.

use hanoi_core::{Position, PuzzleOptions};
use wasm_bindgen::prelude::*;

use crate::refusal::Result;
use crate::shapes::{GraphNode, Point, Setup, json};

#[wasm_bindgen]
pub struct Puzzle(pub(crate) hanoi_core::Puzzle);

#[wasm_bindgen]
impl Puzzle {
    /// With `sizes_yield`, a position that shows its disks or pegs overrides their numbers.
    #[wasm_bindgen(constructor)]
    pub fn new(
        disks: Option<usize>,
        pegs: Option<usize>,
        rules: Option<String>,
        start: Option<String>,
        goal: Option<String>,
        sizes_yield: bool,
    ) -> Result<Puzzle> {
        let mut options = PuzzleOptions::new().default_disks(4);
        if let Some(disks) = disks {
            options = if sizes_yield { options.default_disks(disks) } else { options.disks(disks) };
        }
        if let Some(pegs) = pegs {
            options = if sizes_yield { options.default_pegs(pegs) } else { options.pegs(pegs) };
        }
        if let Some(name) = rules {
            options = options.rules(name.parse()?);
        }
        options = start.into_iter().fold(options, PuzzleOptions::start);
        Ok(Self(goal.into_iter().fold(options, PuzzleOptions::goal).build()?))
    }

    pub fn describe(&self) -> String {
        json(&Setup::from(&self.0))
    }

    pub fn graph(&self) -> Result<String> {
        let rules = self.0.rules();
        let node = |position: Position| {
            let after = |step| Point::of(&position.after(rules, step).ok()?);
            let next = position.legal_moves(rules).filter_map(after).collect();
            Some(GraphNode { letters: position.to_letters(), point: Point::of(&position)?, next })
        };
        Ok(json(
            &Position::all(self.0.pegs(), self.0.disks())?.filter_map(node).collect::<Vec<_>>(),
        ))
    }
}
