//! A class's results as a table.

use std::collections::{BTreeMap, BTreeSet};

use hanoi_core::{PegNames, Report, Sheet, SheetRow, Verdict};
use textwrap::core::display_width;

use crate::output::{self, BAD, GOOD, STRONG, counted, paint};

/// With less room than this beside the other columns, feedback goes below them.
const NARROWEST_FEEDBACK: usize = 36;

fn is_solved(row: &SheetRow) -> bool {
    row.verdict() == Verdict::Solved
}

/// A line for each student, for a terminal that is `width` columns wide. With `peg_names`, it shows
/// the peg that the tower has reached.
pub fn table(sheet: &Sheet, peg_names: Option<PegNames>, width: usize) -> String {
    let are_runs = sheet.rows().iter().any(|row| row.disks().is_some());
    let header =
        if are_runs { ["file", "passed", "first failure"] } else { ["file", "verdict", "moves"] };
    let header: Vec<String> =
        header.into_iter().chain(peg_names.map(|_| "peg")).map(String::from).collect();
    let students: Vec<_> =
        sheet.students().map(|rows| (cells(rows, peg_names), SheetRow::to_discuss(rows))).collect();
    let width_of = |column: usize| {
        let lines = students.iter().map(|(cells, _)| cells).chain([&header]);
        lines.map(|cells| display_width(&cells[column])).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..header.len()).map(width_of).collect();
    let lead = |cells: &[String]| -> String {
        let padded = |(cell, width): (&String, &usize)| {
            cell.clone() + &" ".repeat(width + 2 - display_width(cell))
        };
        cells.iter().zip(&widths).map(padded).collect()
    };
    let is_beside = width >= lead(&header).len() + NARROWEST_FEEDBACK;
    let indent = " ".repeat(if is_beside { lead(&header).len() } else { 4 });
    let line = |cells: &[String], feedback: &str| {
        let feedback = textwrap::wrap(feedback, width.saturating_sub(indent.len()).max(20));
        let lead =
            if is_beside { lead(cells) } else { format!("{}\n{indent}", lead(cells).trim_end()) };
        (lead + &feedback.join(&format!("\n{indent}"))).trim_end().to_owned()
    };
    let mut text = paint(STRONG, line(&header, if is_beside { "feedback" } else { "" })) + "\n";
    for (cells, row) in &students {
        text += &(line(cells, &row.feedback()) + "\n");
    }
    text
}

fn cells(rows: &[SheetRow], peg_names: Option<PegNames>) -> Vec<String> {
    let row = SheetRow::to_discuss(rows);
    let [result, detail] = match row.disks() {
        Some(_) => [
            format!("{} of {}", rows.iter().filter(|row| is_solved(row)).count(), rows.len()),
            if is_solved(row) { String::new() } else { row.outcome() },
        ],
        None => [
            row.verdict().to_string(),
            row.report().map(|report| report.moves().to_string()).unwrap_or_default(),
        ],
    };
    let mut cells =
        vec![row.printable_id(), paint(if is_solved(row) { GOOD } else { BAD }, result), detail];
    cells.extend(peg_names.map(|names| {
        let solved = rows.iter().filter(|row| is_solved(row)).filter_map(SheetRow::report);
        let pegs: BTreeSet<_> = solved.filter_map(|report| report.position().tower_peg()).collect();
        pegs.into_iter().map(|peg| names.label(peg)).collect::<Vec<_>>().join(",")
    }));
    cells
}

pub fn totals(sheet: &Sheet) -> String {
    let rows = || sheet.students().map(SheetRow::to_discuss);
    let solved = || rows().filter(|row| is_solved(row)).filter_map(SheetRow::report);
    let is_optimal = |row: &SheetRow| row.report().and_then(Report::optimal) == Some(true);
    let optimal = sheet.students().filter(|rows| rows.iter().all(is_optimal)).count();
    let games = solved().filter_map(Report::game);
    let helped = match games.filter(|game| game.auto_moves() + game.hints() > 0).count() {
        0 => String::new(),
        helped => format!(" {helped} had hints, or moves made for them."),
    };
    let files = counted(rows().count(), "file");
    let sizes = if rows().count() < sheet.rows().len() { " at every size" } else { "" };
    format!(
        "Graded {files}: {} solved{sizes}, {optimal} of them optimally.{helped}",
        solved().count()
    )
}

/// How many students have each bug, the commonest first.
pub fn bugs(sheet: &Sheet) -> String {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for row in sheet.students().map(SheetRow::to_discuss) {
        let unnamed = if is_solved(row) { "none (solved)" } else { "none (failed)" };
        let diagnosis = row.report().and_then(Report::diagnosis);
        *counts.entry(diagnosis.map_or(unnamed.into(), |bug| bug.to_string())).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, files)| std::cmp::Reverse(*files));
    let rows: Vec<_> = counts.into_iter().map(|(name, files)| [name, files.to_string()]).collect();
    output::table(&["diagnosis", "files"], &rows).join("\n")
}
