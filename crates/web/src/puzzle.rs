//! A puzzle, and the work that the page's worker does on one.

use hanoi_core::{Checker, Control, Generator, Position, PuzzleOptions};
use wasm_bindgen::prelude::*;

use crate::refusal::{Result, check_field};
use crate::shapes::{Graded, GraphNode, Point, Setup, flatten, json};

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
        let Self(puzzle) = self;
        json(&Setup {
            disks: puzzle.disks(),
            pegs: puzzle.pegs(),
            rules: puzzle.rules().to_string(),
            start: puzzle.start().into(),
            goal: puzzle.goal().into(),
        })
    }

    pub fn random(&self, seed: u32) -> Result<String> {
        let drawn = Generator::new(&self.0, seed.into()).draw(&Control::new())?;
        Ok(drawn.puzzle().start().to_letters())
    }

    pub fn check(&self, text: &str, peg_names: Option<String>, most: usize) -> Result<String> {
        let mut options = PuzzleOptions::from(&self.0);
        if let Some(names) = peg_names {
            options = options.peg_names(names.parse()?);
        }
        let checker = Checker::new(options).spelling(check_field).keep_moves(most);
        let report = &checker.check_text(text, &Control::new())?;
        let played = flatten(report.played().iter().copied());
        Ok(json(&Graded { report, headline: report.headline(), remarks: report.remarks(), played }))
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
