//! Grading a batch, with its totals as a table and in a file.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::Result;
use hanoi_core::{Batch, BatchFormat, BatchSummary, Checker, Control, Verdict};

use super::Check;
use crate::output::{self, Stdout, counted, ignore_closed_pipe, table};
use crate::{Outcome, input, progress};

impl Check {
    pub(super) fn check_batch(
        &self,
        batch: &Path,
        checker: Checker,
        control: Control,
    ) -> Result<Outcome> {
        let rows = input::open(batch)?;
        let format = self.summary.as_deref().map(file_format).transpose()?;
        let columns = if self.by.is_empty() { vec!["disks".into()] } else { self.by.clone() };
        let mut out: Box<dyn Write> = match format {
            Some(_) => Box::new(PastItsReader(Stdout::buffered()?)),
            None => Box::new(Stdout::buffered()?),
        };
        let summary = progress::show(control, !io::stdout().is_terminal(), |control| {
            Batch::new(checker).group_by(&columns).check(
                rows,
                &mut out,
                self.batch_format(),
                control,
            )
        })?;
        output::remark(summary_table(&summary, &self.by));
        if let Some((path, format)) = self.summary.as_ref().zip(format) {
            output::replace_file(path, summary.figures(format).as_bytes())?;
        }
        let has_invalid = summary.with_verdict(None, Verdict::Invalid) > 0;
        Ok(if has_invalid { Outcome::BadInput } else { Outcome::Done })
    }
}

/// Goes on when the reader has gone, as `head` does, because the summary needs every row.
struct PastItsReader<W>(W);

impl<W: Write> Write for PastItsReader<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        ignore_closed_pipe(self.0.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        ignore_closed_pipe(self.0.flush())
    }
}

/// By the columns, or with none by the number of disks.
fn summary_table(summary: &BatchSummary, columns: &[String]) -> String {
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
fn file_format(path: &Path) -> Result<BatchFormat> {
    output::try_writing(path)?;
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("json") => Ok(BatchFormat::Json),
        Some("csv" | "") => Ok(BatchFormat::Csv),
        _ => anyhow::bail!("the summary's name has to end in .csv or .json"),
    }
}
