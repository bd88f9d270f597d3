//! The recursion and the iterative pattern, for the Watch view.

use hanoi_core::{Call, Count, Peg, PegNames};
use wasm_bindgen::prelude::*;

use crate::puzzle::Puzzle;
use crate::refusal::Result;
use crate::shapes::{Moment, TreeCall, json};
use crate::solution::Solution;

const MOST_DISKS_IN_TREE: usize = 6;

#[wasm_bindgen]
pub fn textbook() -> Vec<String> {
    Call::textbook().into()
}

#[wasm_bindgen]
impl Puzzle {
    /// Each disk's pegs in the order of its visits, as letters. Only a tower has them.
    pub fn cycles(&self) -> Vec<String> {
        let patterns = self.0.patterns().unwrap_or_default();
        patterns.iter().map(|it| it.cycle().iter().map(Peg::to_string).collect()).collect()
    }
}

#[wasm_bindgen]
impl Solution {
    /// An index past the end gives the last moment before the next move.
    pub fn moment(&self, step: &str, index: usize) -> Result<String> {
        let step: Count = step.parse()?;
        let moments = self.0.moments_at(&step);
        let moment = &moments[index.min(moments.len() - 1)];
        let current = moment.calls.last();
        let carried =
            |call: &Call| (call.smallest().number(), call.largest().number(), call.to().index());
        Ok(json(&Moment {
            count: moments.len(),
            calls: moment.calls.iter().map(|call| call.to_text(PegNames::Letters)).collect(),
            caption: moment.caption.clone(),
            function: current.map(|call| call.function()).unwrap_or_default(),
            line: moment.line,
            carried: current.map(carried),
            tree: self.tree(step.to_u64().unwrap_or(0), moment),
        }))
    }
}

impl Solution {
    /// Each call makes one move, so the moves stand for the calls.
    fn tree(&self, step: u64, moment: &hanoi_core::Moment) -> Vec<TreeCall> {
        let puzzle = self.0.puzzle();
        if puzzle.disks() > MOST_DISKS_IN_TREE || puzzle.patterns().is_err() {
            return Vec::new();
        }
        let is_call = moment.line == Some(0);
        let node = |(number, made): (u64, hanoi_core::Move)| {
            let calls = self.0.calls_at(&number.into());
            let reach = (1 << (made.disk().number() - 1)) - 1;
            let before = number - reach - 1;
            let enters = |it: &hanoi_core::Moment| it.line == Some(0) && it.calls == calls;
            Some(TreeCall {
                text: calls.last()?.to_text(PegNames::Letters),
                step: made.into(),
                is_open: moment.calls.starts_with(&calls)
                    && number.abs_diff(step + u64::from(is_call)) <= reach,
                has_moved: number <= step,
                called_at: (before, self.0.moments_at(&before.into()).iter().position(enters)?),
            })
        };
        (1..).zip(self.0.moves()).filter_map(node).collect()
    }
}
