//! Grading a list, for the Check view.

use hanoi_core::{Checker, Control, Disk, OptionName, Peg, Position, PuzzleOptions};
use wasm_bindgen::prelude::*;

use crate::puzzle::Puzzle;
use crate::refusal::{Result, check_field};
use crate::shapes::{Graded, flatten, json};

#[wasm_bindgen]
impl Puzzle {
    /// Keeps up to `most` moves for the replay.
    pub fn check(
        &self,
        text: &str,
        peg_names: Option<String>,
        has_any_goal: bool,
        has_disk_zero: bool,
        most: usize,
    ) -> Result<String> {
        let mut options = PuzzleOptions::from(&self.0);
        if let Some(names) = peg_names {
            options = options.peg_names(names.parse()?);
        }
        if has_disk_zero {
            let from_zero = |end: &Position| {
                let numbers =
                    |stack: Vec<Disk>| stack.iter().map(|disk| disk.number() - 1).collect();
                json(&end.stacks().into_iter().map(numbers).collect::<Vec<Vec<_>>>())
            };
            options = options
                .disks_from(0)
                .start(from_zero(self.0.start()))
                .goal(from_zero(self.0.goal()));
        }
        if has_any_goal {
            options = options.goal("any");
        }
        let visible_text = Checker::new(options.clone()).visible_text(text).ok();
        let grade = |options: PuzzleOptions| {
            let checker = Checker::new(options).spelling(check_field).attempts(true);
            checker.keep_moves(most).check_text(text, &Control::new())
        };
        // Only a game log can be graded with no puzzle given.
        let (report, is_of_other_puzzle) = match grade(options) {
            Ok(report) => (report, false),
            Err(error) => (grade(PuzzleOptions::new()).map_err(|_| error)?, true),
        };
        let names = report.read_as().peg_names().unwrap_or_default();
        let advice = report.error().map_or(&[][..], |fault| fault.advice());
        let pegs = (0..report.puzzle().pegs()).filter_map(Peg::from_index);
        Ok(json(&Graded {
            report: &report,
            headline: report.headline(),
            advice: report.advice(),
            remarks: report.remarks(),
            attempts: report.attempts(),
            played: flatten(report.played().iter().copied()),
            setup: report.puzzle().into(),
            is_of_other_puzzle,
            peg_labels: pegs.map(|peg| names.label(peg).into()).collect(),
            offending_disk: report.offending_disk().map(Disk::number),
            likely_disks: report.likely_disks(),
            names_disk_zero: advice.iter().any(|advice| advice.option() == OptionName::DisksFrom),
            fault_offset: report.read_as().stopped_at,
            reply: visible_text.filter(|visible| visible != text),
        }))
    }
}
