//! Grading one list.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::Result;
use hanoi_core::{Checker, Control, PuzzleOptions};

use super::Check;
use crate::output::{self, BAD, GOOD, paint};
use crate::{Outcome, input};

impl Check {
    pub(super) fn check_one(
        &self,
        file: &Path,
        options: &PuzzleOptions,
        checker: &Checker,
        control: &Control,
    ) -> Result<Outcome> {
        if self.files.is_empty() && io::stdin().is_terminal() {
            options.build_with(control)?;
            output::remark("Type the moves, then Ctrl-D.");
        }
        let report = checker.check(input::open(file)?, control)?;
        let has_passed = report.passes(self.optimal);
        if self.json {
            output::print(report.to_json() + "\n")?;
        } else {
            let headline = report.headline();
            let painted = paint(if has_passed { GOOD } else { BAD }.bold(), &headline);
            output::print(report.to_string().replacen(&headline, &painted, 1))?;
        }
        Ok(if has_passed { Outcome::Done } else { Outcome::Negative })
    }
}
