//! The totals of a batch, as a table and in a file.

use std::path::Path;

use anyhow::{Context, Result};
use hanoi_core::{BatchFormat, BatchSummary};

use crate::output::{self, counted, table};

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

/// Also sees that it can be written, before the long work.
pub fn file_format(path: &Path) -> Result<BatchFormat> {
    output::check_may_overwrite(path).with_context(|| format!("cannot write {path:?}"))?;
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("json") => Ok(BatchFormat::Json),
        Some("csv" | "") => Ok(BatchFormat::Csv),
        _ => anyhow::bail!("the summary's name has to end in .csv or .json"),
    }
}
