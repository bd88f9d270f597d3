//! Grading many files against one puzzle, as a teacher does.

use std::io::{self, Read, Write};

use serde_json::value::to_raw_value;

use super::row::Row;
use super::{BatchFormat, RowResult, as_csv};
use crate::check::{Checker, Fault, Reason, Report, ReportJson, Verdict};
use crate::error::wording::excerpt;
use crate::error::{Error, ErrorKind, Result};
use crate::work::Control;
use crate::work::parallel;

/// The results for several lists, in order.
///
/// ```
/// # use hanoi_core::*;
/// let class = vec![("a.txt".to_string(), "A->C"), ("b.pdf".to_string(), "%PDF")];
/// let open = |text: &'static str| Ok(text.as_bytes());
/// let sheet = Checker::new(&Puzzle::classic(1)?).check_each(class, open, &Control::new())?;
/// let [text, pdf] = sheet.rows() else { panic!() };
/// assert_eq!((text.id(), text.verdict(), pdf.verdict()), ("a.txt", Verdict::Solved, Verdict::Invalid));
/// assert!(pdf.report().is_none() && pdf.feedback().starts_with("This could not be graded"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sheet(Vec<SheetRow>);

/// One result of a [`Sheet`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SheetRow {
    id: String,
    graded: Result<Report, Fault>,
}

impl SheetRow {
    /// The list's name, as it was given.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The same, with anything that could steer a terminal spelled out.
    pub fn printable_id(&self) -> String {
        excerpt(&self.id, usize::MAX)
    }

    /// There is none if the list could not be opened, or is not text.
    pub fn report(&self) -> Option<&Report> {
        self.graded.as_ref().ok()
    }

    /// Without a report, it is [`Verdict::Invalid`].
    pub fn verdict(&self) -> Verdict {
        self.report().map_or(Verdict::Invalid, Report::verdict)
    }

    /// The report's feedback, or why there is no report.
    pub fn feedback(&self) -> String {
        self.graded.as_ref().map_or_else(Fault::for_author, Report::feedback)
    }
}

impl Sheet {
    /// A row for each list.
    pub fn rows(&self) -> &[SheetRow] {
        &self.0
    }

    /// Writes the rows as the results of a batch.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(&self, out: &mut impl Write, format: BatchFormat) -> Result<()> {
        if format == BatchFormat::Csv {
            out.write_all(as_csv::header().as_bytes())?;
        }
        for SheetRow { id, graded } in &self.0 {
            let (id, no_row) = (to_raw_value(id).ok(), Row::default());
            let report = graded.as_ref().map_or_else(ReportJson::invalid, ReportJson::of);
            let result = RowResult { id: id.as_deref(), report, extra: no_row.extra() };
            out.write_all(result.line(format).as_bytes())?;
        }
        Ok(out.flush()?)
    }
}

impl Checker {
    /// Opens and grades each named list, on all cores. One that cannot be read gets a row with the
    /// cause. [`Sheet`] has an example.
    ///
    /// # Errors
    ///
    /// If the options state no puzzle and no list states its own, or the work is cancelled.
    pub fn check_each<S: Send, R: Read>(
        &self,
        lists: Vec<(String, S)>,
        open: impl Fn(S) -> io::Result<R> + Sync,
        control: &Control,
    ) -> Result<Sheet> {
        let for_list = control.quiet().threads(1);
        let grade = |(id, source)| {
            for_list.check_cancelled()?;
            let report =
                open(source).map_err(Error::from).and_then(|list| self.check(list, &for_list));
            let graded = match report {
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                outcome => outcome.map_err(|error| {
                    Fault::overall(Reason::BadRow, error.into_message()).worded(self.spelling)
                }),
            };
            Ok(SheetRow { id, graded })
        };
        let rows: Vec<SheetRow> = parallel::map(control.thread_count(), lists, grade)
            .into_iter()
            .collect::<Result<_>>()?;
        if rows.iter().all(|row| row.report().is_none()) {
            self.options.candidates()?;
        }
        Ok(Sheet(rows))
    }
}
