//! Grading move lists as people, models and programs really write them.
//!
//! `read` chooses the answer's written moves. `grading` settles what their names mean (`naming`)
//! and plays them (`replay`), `answer` refuses a failure that may be a misreading, `analysis` finds
//! the first wasted move, `diagnosis` names the bug, and `report` holds the result.

mod analysis;
mod answer;
mod as_json;
mod as_text;
mod attempts;
mod checker;
mod claims;
mod diagnosis;
mod fault;
mod feedback;
mod grading;
#[cfg(test)]
#[path = "../../tests/invariance.rs"]
mod invariance;
mod log;
mod naming;
mod rank;
mod read_as;
mod replay;
mod report;
mod reward;
mod rubric;
mod run;
mod signs;
mod sizes;
mod transcript;
mod verdict;

pub(crate) use as_json::ReportJson;
pub use checker::Checker;
pub use diagnosis::Diagnosis;
pub use fault::{Fault, Reason};
pub(crate) use log::Rows as LogRows;
pub use read_as::ReadAs;
pub use report::Report;
pub(crate) use run::Run;
pub use run::RunEnding;
pub use verdict::Verdict;
