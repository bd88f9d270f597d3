//! A position as a few lines of text.

use std::borrow::Borrow;

use super::PegNames;
use crate::puzzle::{Disk, Peg, Position};

/// Wider pictures would wrap on a standard terminal.
const MAX_COLUMNS: usize = 80;
const MAX_LISTED: usize = 10;

impl Position {
    /// A small picture of the pegs. Where drawn disks would not fit 80 columns, it lists the top
    /// disks of each peg instead.
    pub fn picture(&self, names: impl Borrow<PegNames>) -> String {
        let names = names.borrow();
        let name_width = |peg| names.label(peg).chars().count();
        let longest_name = Peg::all(self.pegs()).map(name_width).max().unwrap_or(1);
        // Odd, so that the peg has a middle column, and with a dash on each side of a name.
        let width = 2 * self.disks().max(longest_name / 2 + 1) + 1;
        if (width + 1) * self.pegs() > MAX_COLUMNS {
            return self.top_disks(names);
        }
        let stacks = self.stacks();
        let height = stacks.iter().map(Vec::len).max().unwrap_or(0).max(1);
        let draw = |disk: &Disk| format!("{:=^1$}", disk.number(), 2 * disk.number() + 1);
        let mut rows: Vec<Vec<String>> = (0..height)
            .rev()
            .map(|level| {
                stacks.iter().map(|stack| stack.get(level).map_or("|".into(), draw)).collect()
            })
            .collect();
        rows.push(
            Peg::all(self.pegs()).map(|peg| format!("{:-^width$}", names.label(peg))).collect(),
        );
        let line = |row: &Vec<String>| {
            let cells: String = row.iter().map(|cell| format!("{cell:^width$} ")).collect();
            format!("{}\n", cells.trim_end())
        };
        rows.iter().map(line).collect()
    }

    fn top_disks(&self, names: &PegNames) -> String {
        let line = |peg| {
            let top: Vec<String> =
                self.stack(peg).take(MAX_LISTED).map(|disk| disk.to_string()).collect();
            let listed = match self.stack(peg).count() {
                0 => "empty".into(),
                1..=MAX_LISTED => format!("{} (top first)", top.join(" ")),
                all => format!("{} (top first) and {} more", top.join(" "), all - MAX_LISTED),
            };
            format!("{}: {listed}\n", names.label(peg))
        };
        Peg::all(self.pegs()).map(line).collect()
    }
}
