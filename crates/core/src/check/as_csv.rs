//! A batch's results for a spreadsheet.

use serde_json::Value;

use super::report::Report;
use crate::json::Members;

/// Each column, with its member and its key within that.
const COLUMNS: [(&str, &str, &str); 18] = [
    ("id", "id", ""),
    ("verdict", "verdict", ""),
    ("optimal", "optimal", ""),
    ("proven", "proven", ""),
    ("moves", "moves", ""),
    ("legal_moves", "legal_moves", ""),
    ("optimal_moves", "optimal_moves", ""),
    ("remaining", "remaining", ""),
    ("first_mistake", "first_mistake", ""),
    ("analysis_complete", "analysis_complete", ""),
    ("violations", "violations", ""),
    ("reason", "error", "reason"),
    ("error_move", "error", "move"),
    ("error_line", "error", "line"),
    ("message", "error", "message"),
    ("form", "read_as", "form"),
    ("truncated", "read_as", "truncated"),
    ("rules", "rules", ""),
];

pub(super) fn header() -> String {
    line(COLUMNS.iter().map(|column| column.0).chain(["disks", "pegs", "extra"]).map(String::from))
}

pub(super) fn row(members: &Members, report: Option<&Report>) -> String {
    let member =
        |name: &str| members.iter().find(|(key, _)| *key == name).map_or("null", |(_, json)| json);
    let cell = |&(_, name, key): &(&str, &str, &str)| match serde_json::from_str(member(name)) {
        Ok(Value::Object(object)) if !key.is_empty() => plain(&object[key].to_string()),
        _ => plain(member(name)),
    };
    let size = |size: fn(&crate::Puzzle) -> usize| {
        report.map_or(String::new(), |report| size(&report.puzzle).to_string())
    };
    line(COLUMNS.iter().map(cell).chain([
        size(crate::Puzzle::disks),
        size(crate::Puzzle::pegs),
        member("extra").into(),
    ]))
}

/// A JSON value as a cell. Text that a spreadsheet would run as a formula gets a quote before it.
fn plain(json: &str) -> String {
    let Ok(text) = serde_json::from_str::<Option<String>>(json) else { return json.into() };
    let text = text.unwrap_or_default();
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let shown = text
        .chars()
        .flat_map(|c| if c.is_control() { c.escape_default().collect() } else { vec![c] });
    guard.chars().chain(shown).collect()
}

/// Every cell with a semicolon is quoted too, because some spreadsheets split there.
fn line(cells: impl Iterator<Item = String>) -> String {
    let quote = |cell: String| {
        if cell.contains([',', ';', '"', '\t']) {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell
        }
    };
    cells.map(quote).collect::<Vec<_>>().join(",") + "\n"
}
