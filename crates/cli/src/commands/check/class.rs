//! A class's results as a table.

use hanoi_core::{Sheet, SheetRow, Verdict};
use textwrap::core::display_width;

use crate::output::{BAD, GOOD, STRONG, counted, paint};

/// With less room than this beside the other columns, feedback goes below them.
const NARROWEST_FEEDBACK: usize = 36;

/// For a terminal that is `width` columns wide.
pub fn table(sheet: &Sheet, width: usize) -> String {
    let name = SheetRow::printable_id;
    let names = sheet.rows().iter().map(|row| display_width(&name(row)));
    let name_width = names.chain(["file".len()]).max().unwrap_or(0);
    let lead = |name: &str, verdict: &str, moves: &str| {
        format!("{name}{}  {verdict}  {moves:>5}", " ".repeat(name_width - display_width(name)))
    };
    let header = lead("file", "verdict   ", "moves");
    let is_beside = width >= header.len() + 2 + NARROWEST_FEEDBACK;
    let indent = " ".repeat(if is_beside { header.len() + 2 } else { 4 });

    let mut text = paint(STRONG, if is_beside { header + "  feedback" } else { header }) + "\n";
    for row in sheet.rows() {
        let colour = if row.verdict() == Verdict::Solved { GOOD } else { BAD };
        let moves = row.report().map(|report| report.moves().to_string()).unwrap_or_default();
        text += &lead(&name(row), &paint(colour, format!("{:10}", row.verdict())), &moves);
        text += if is_beside { "  " } else { "\n    " };
        text += &textwrap::wrap(&row.feedback(), width.saturating_sub(indent.len()).max(20))
            .join(&format!("\n{indent}"));
        text += "\n";
    }
    text
}

pub fn totals(sheet: &Sheet) -> String {
    let reports = || sheet.rows().iter().filter_map(SheetRow::report);
    let solved = reports().filter(|report| report.verdict() == Verdict::Solved).count();
    let optimal = reports().filter(|report| report.optimal() == Some(true)).count();
    let games = reports()
        .filter(|report| report.verdict() == Verdict::Solved)
        .filter_map(|report| report.game());
    let helped = match games.filter(|game| game.auto_moves() + game.hints() > 0).count() {
        0 => String::new(),
        helped => format!(" {helped} had hints, or moves made for them."),
    };
    format!(
        "Graded {}: {solved} solved, {optimal} of them optimally.{helped}",
        counted(sheet.rows().len(), "file")
    )
}
