//! The totals of a batch, as a table.

use hanoi_core::BatchSummary;

use crate::output::{counted, table};

/// By the columns, or with none by the number of disks.
pub fn summary_table(summary: &BatchSummary, columns: &[String]) -> String {
    let mut header = if columns.is_empty() { vec!["disks".into()] } else { columns.to_vec() };
    let mut groups = summary.groups();
    let mut rows: Vec<Vec<String>> = if columns.is_empty() {
        summary.disks().map(|disks| row(vec![disks.to_string()], summary, Some(disks))).collect()
    } else {
        let label = |values: &[Option<String>]| -> Vec<String> {
            values.iter().map(|value| value.clone().unwrap_or("(none)".into())).collect()
        };
        groups.sort_by(|(a, _), (b, _)| natord::compare(&label(a).join(","), &label(b).join(",")));
        groups.iter().map(|(values, group)| row(label(values), group, None)).collect()
    };
    rows.push(row(vec!["all".into(); header.len()], summary, None));
    header.extend(summary.counts(None).map(|(name, _)| name.into()));

    let mut lines = vec![format!("Graded {}.", counted(summary.rows(None), "row"))];
    lines.extend(table(&header, &rows));
    for (index, column) in columns.iter().enumerate() {
        if groups.iter().all(|(values, _)| values[index].is_none()) {
            lines.push(format!("note: no row has a value in a column {column:?}"));
        }
    }
    lines.join("\n")
}

fn row(mut cells: Vec<String>, summary: &BatchSummary, disks: Option<usize>) -> Vec<String> {
    cells.extend(summary.counts(disks).map(|(_, count)| count.to_string()));
    cells
}
