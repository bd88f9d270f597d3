//! A puzzle, and the work that the page's worker does on one.

use hanoi_core::{Checker, Control, Explorer, Finding, Generator, Peg, Position, PuzzleOptions};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::solution::Solution;
use crate::{flatten, position_json};

#[wasm_bindgen]
pub struct Puzzle(pub(crate) hanoi_core::Puzzle);

#[wasm_bindgen]
impl Puzzle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        disks: Option<usize>,
        pegs: Option<usize>,
        rules: Option<String>,
        start: Option<String>,
        goal: Option<String>,
    ) -> Result<Puzzle, JsError> {
        let mut options =
            disks.into_iter().fold(PuzzleOptions::new().default_disks(4), PuzzleOptions::disks);
        options = pegs.into_iter().fold(options, PuzzleOptions::pegs);
        options = rules
            .map(|name| name.parse())
            .transpose()?
            .into_iter()
            .fold(options, PuzzleOptions::rules);
        options = start.into_iter().fold(options, PuzzleOptions::start);
        Ok(Self(goal.into_iter().fold(options, PuzzleOptions::goal).build()?))
    }

    pub fn describe(&self) -> String {
        describe(&self.0).to_string()
    }

    pub fn solve(&self, budget: Option<u32>) -> Result<Solution, JsError> {
        Ok(Solution(
            self.0
                .solve(&budget.map(u64::from).into_iter().fold(Control::new(), Control::budget))?,
        ))
    }

    pub fn random(&self, seed: u32) -> Result<String, JsError> {
        Ok(Generator::new(&self.0, seed.into())
            .draw(&Control::new())?
            .puzzle()
            .start()
            .to_letters())
    }

    pub fn check(
        &self,
        text: &str,
        peg_names: Option<String>,
        most: usize,
    ) -> Result<String, JsError> {
        let options = peg_names
            .map(|name| name.parse())
            .transpose()?
            .into_iter()
            .fold(PuzzleOptions::from(&self.0), PuzzleOptions::peg_names);
        let report = Checker::new(options).keep_moves(most).check_text(text, &Control::new())?;
        let (fields, headline, remarks) =
            (report.to_json().parse::<Value>()?, report.headline(), report.remarks());
        Ok(json!({"report": fields, "headline": headline, "remarks": remarks, "played": flatten(report.played().iter().copied())}).to_string())
    }

    pub fn explore(&self, limit: u32) -> Result<String, JsError> {
        let walk = Explorer::new(&self.0).limit(limit.into()).start(&Control::new())?;
        let solutions = walk.filter_map(|finding| {
            if let Finding::Solution(moves) = finding { Some(flatten(moves)) } else { None }
        });
        Ok(solutions.collect::<Value>().to_string())
    }

    /// Every position on three pegs, with the points that its moves lead to.
    pub fn graph(&self) -> Result<String, JsError> {
        let (pegs, disks, rules) =
            ([Peg::A, Peg::B, Peg::C], self.0.disks() as u32, self.0.rules());
        let node = |number: usize| {
            let position =
                Position::new(3, (0..disks).map(|disk| pegs[number / 3usize.pow(disk) % 3]))?;
            let legal = (0..9).filter_map(|pair| {
                rules.check(&position, None, pegs[pair / 3], pegs[pair % 3]).ok()
            });
            let after = |step| {
                let mut next = position.clone();
                next.play(rules, step).ok().and(next.graph_point())
            };
            Ok(
                json!({"letters": position.to_letters(), "point": position.graph_point(), "next": legal.filter_map(after).collect::<Vec<_>>()}),
            )
        };
        Ok((0..3usize.pow(disks)).map(node).collect::<Result<Value, JsError>>()?.to_string())
    }
}

fn describe(puzzle: &hanoi_core::Puzzle) -> Value {
    let (start, goal) = (position_json(puzzle.start()), position_json(puzzle.goal()));
    json!({"disks": puzzle.disks(), "pegs": puzzle.pegs(), "rules": puzzle.rules().to_string(), "start": start, "goal": goal})
}
