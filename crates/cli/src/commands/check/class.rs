//! Grading the lists that a class has handed in, and showing any class's results.

use std::fs::File;
use std::io::{self, IsTerminal};

use anyhow::Result;
use hanoi_core::{Class, Control, Student};

use super::{Check, Format, submissions, table};
use crate::Outcome;
use crate::output::{self, Stdout, ignore_closed_pipe};

const WIDTH_OFF_TERMINAL: usize = 120;

impl Check {
    pub(super) fn check_lists(&self, class: &Class, control: &Control) -> Result<Vec<Student>> {
        let files = submissions::find(&self.files, usize::MAX)?;
        Ok(class.check_lists(files, |file| File::open(file?), control)?)
    }

    pub(super) fn show_class(&self, students: &[Student]) -> Result<Outcome> {
        let is_on_terminal = io::stdout().is_terminal();
        let wants_table = is_on_terminal && !self.json && !self.attempts;
        table::shared_failure(students).into_iter().for_each(output::remark);
        if self.format.map_or(wants_table, |format| format == Format::Table) {
            let size = ratatui::crossterm::terminal::size().ok();
            let width = size.filter(|size| is_on_terminal && size.0 > 0).map(|size| size.0.into());
            let peg_names = self.goal.is_any().then(|| self.board.names());
            output::print(table::of(
                students,
                self.runs_programs(),
                peg_names,
                width.unwrap_or(WIDTH_OFF_TERMINAL),
            ))?;
        } else {
            let mut text = Vec::new();
            Class::write(students, &mut text, self.batch_format())?;
            ignore_closed_pipe(io::Write::write_all(&mut Stdout::open()?, &text))?;
        }
        output::remark(table::totals(students, self.runs_programs()));
        if !self.by.is_empty() {
            output::remark(table::bugs(students));
        }
        Ok(if students.iter().all(table::has_passed) { Outcome::Done } else { Outcome::Negative })
    }
}
