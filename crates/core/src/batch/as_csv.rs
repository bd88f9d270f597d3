//! A batch's results for a spreadsheet.

use serde::Serialize;
use serde_json::value::RawValue;

use super::RowResult;
use crate::check::{Diagnosis, Reason, Verdict};
use crate::notation::json::to_json;
use crate::notation::spreadsheet;
use crate::puzzle::{Count, Position, Rules};
use crate::read::Form;

/// How a student has done at all sizes.
#[derive(Default)]
pub(super) struct Standing {
    pub passed: usize,
    pub sizes: usize,
    pub first_failure: String,
}

/// A class's sheet leads with the standing and the feedback, and a batch has the feedback late.
#[derive(Default, Serialize)]
struct Columns<'a> {
    id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    passed: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sizes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_failure: Option<String>,
    #[serde(rename = "feedback", skip_serializing_if = "Option::is_none")]
    leading_feedback: Option<String>,
    verdict: Option<Verdict>,
    optimal: Option<bool>,
    proven: bool,
    moves: Option<u64>,
    legal_moves: Option<u64>,
    optimal_moves: Option<&'a Count>,
    remaining: Option<&'a Count>,
    first_mistake: Option<u64>,
    analysis_complete: bool,
    violations: Option<u64>,
    reason: Option<Reason>,
    error_move: Option<u64>,
    error_line: Option<u64>,
    message: Option<String>,
    form: Option<Form>,
    truncated: Option<bool>,
    rules: Option<Rules>,
    disks: Option<usize>,
    pegs: Option<usize>,
    extra: String,
    diagnosis: Option<Diagnosis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    feedback: Option<String>,
    better_move: Option<String>,
    /// Its lines stay lines, as it holds no text of the student's.
    #[serde(skip_serializing_if = "Option::is_none")]
    like: Option<&'a str>,
}

impl Columns<'_> {
    fn with(self, feedback: String, standing: Option<Standing>) -> Self {
        let Some(Standing { passed, sizes, first_failure }) = standing else {
            return Self { feedback: Some(feedback), like: None, ..self };
        };
        let (passed, sizes, first_failure) = (Some(passed), Some(sizes), Some(first_failure));
        Self {
            passed,
            sizes,
            first_failure,
            leading_feedback: Some(feedback),
            like: self.like.or(Some("")),
            ..self
        }
    }
}

pub(super) fn header(is_of_class: bool) -> String {
    spreadsheet::header(Columns::default().with(String::new(), is_of_class.then(Standing::default)))
}

pub(super) fn row(
    RowResult { id, report, extra, .. }: &RowResult,
    standing: Option<Standing>,
) -> String {
    let found = &report.findings;
    let columns = Columns {
        id: id.map(cell),
        verdict: Some(report.verdict),
        optimal: found.optimal,
        proven: found.proven,
        moves: found.moves,
        legal_moves: found.legal_moves,
        optimal_moves: found.optimal_moves,
        remaining: found.remaining,
        first_mistake: found.first_mistake,
        analysis_complete: found.analysis_complete,
        violations: found.violations,
        reason: found.error.map(|fault| fault.kind()),
        error_move: found.error.and_then(|fault| fault.number()),
        error_line: found.error.and_then(|fault| fault.line()),
        message: found.error.map(|fault| spreadsheet::as_text(fault.message())),
        form: found.read_as.as_ref().and_then(|read_as| read_as.form),
        truncated: found.read_as.as_ref().map(|read_as| read_as.truncated),
        rules: found.rules,
        disks: found.start.map(Position::disks),
        pegs: found.start.map(Position::pegs),
        extra: to_json(extra),
        diagnosis: found.diagnosis,
        like: found.like,
        better_move: found.better_move.as_ref().map(ToString::to_string),
        ..Columns::default()
    };
    spreadsheet::line(columns.with(spreadsheet::as_text(&found.feedback), standing))
}

/// A value that the user gave: text as text, and anything else as its JSON.
fn cell(value: &RawValue) -> String {
    match serde_json::from_str::<Option<String>>(value.get()) {
        Ok(text) => spreadsheet::as_text(&text.unwrap_or_default()),
        Err(_) => to_json(value),
    }
}
