//! The totals of a batch, as a table.

use hanoi_core::{BatchSummary, Verdict};

use crate::output::{counted, table};

type Count = fn(&BatchSummary, Option<usize>) -> u64;

const COUNTS: [(&str, Count); 11] = [
    ("rows", BatchSummary::rows),
    ("solved", |summary, disks| summary.with_verdict(disks, Verdict::Solved)),
    ("optimal", BatchSummary::optimal),
    ("unknown", BatchSummary::unknown),
    ("wrong-peg", |summary, disks| summary.with_verdict(disks, Verdict::WrongPeg)),
    ("unfinished", |summary, disks| summary.with_verdict(disks, Verdict::Unfinished)),
    ("illegal", |summary, disks| summary.with_verdict(disks, Verdict::Illegal)),
    ("unreadable", |summary, disks| {
        summary.with_verdict(disks, Verdict::Unreadable)
            - summary.cut_off(disks)
            - summary.empty(disks)
    }),
    ("cut-off", BatchSummary::cut_off),
    ("empty", BatchSummary::empty),
    ("invalid", |summary, disks| summary.with_verdict(disks, Verdict::Invalid)),
];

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
    header.extend(COUNTS.map(|(name, _)| name.into()));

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
    cells.extend(COUNTS.map(|(_, count)| count(summary, disks).to_string()));
    cells
}
