//! A report for programs. These structs are the one definition of its keys: the command, Python,
//! the CSV of a batch and the page's TypeScript types all come from them.

use serde::{Serialize, Serializer};

use super::diagnosis::Diagnosis;
use super::fault::Fault;
use super::read_as::{AttemptSummary, Numbering, ReadAs};
use super::report::Report;
use super::verdict::Verdict;
use crate::notation::Statistics;
use crate::notation::json::to_json;
use crate::notation::{NamedMove, PegNames};
use crate::puzzle::{Count, Position, Rules};
use crate::read::{Form, Skipped};

/// Most values are null for a row that could not be graded.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Report"))]
pub(crate) struct ReportJson<'a> {
    pub verdict: Verdict,
    #[serde(flatten)]
    pub findings: Findings<'a>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Findings<'a> {
    pub optimal: Option<bool>,
    pub proven: bool,
    pub moves: Option<u64>,
    pub legal_moves: Option<u64>,
    pub optimal_moves: Option<&'a Count>,
    pub remaining: Option<&'a Count>,
    pub first_mistake: Option<u64>,
    pub analysis_complete: bool,
    pub error: Option<&'a Fault>,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub rules: Option<Rules>,
    #[cfg_attr(test, ts(as = "Option<Vec<Vec<u32>>>"))]
    pub start: Option<&'a Position>,
    #[cfg_attr(test, ts(as = "Option<Vec<Vec<u32>>>"))]
    pub goal: Option<&'a Position>,
    #[cfg_attr(test, ts(as = "Option<Vec<Vec<u32>>>"))]
    pub position: Option<&'a Position>,
    pub read_as: Option<ReadAsJson<'a>>,
    #[cfg_attr(
        test,
        ts(type = "{ disk: number, from: string | number, to: string | number } | null")
    )]
    pub better_move: Option<NamedMove>,
    pub diagnosis: Option<Diagnosis>,
    pub feedback: String,
    pub like: Option<&'a str>,
    pub false_position: Option<&'a Fault>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub violations: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    own_moves: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    auto_moves: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hints: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    undos: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    restarts: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    attempts: Option<&'a Vec<AttemptSummary>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReadAs"))]
pub(crate) struct ReadAsJson<'a> {
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub form: Option<Form>,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    peg_names: Option<PegNames>,
    peg_names_from: Option<Numbering>,
    lines: Option<(u64, u64)>,
    move_lines: &'a [(u64, u64)],
    lists_found: u64,
    pub truncated: bool,
    cut_off: bool,
    in_answer_element: bool,
    leading_steps: bool,
    skipped: &'a Skipped,
}

impl<'a> ReportJson<'a> {
    pub(crate) fn of(report: &'a Report) -> Self {
        let of_game = |count: fn(Statistics) -> u64| report.game.map(count);
        let findings = Findings {
            optimal: report.optimal,
            proven: report.proven,
            moves: Some(report.moves),
            legal_moves: Some(report.legal_moves),
            optimal_moves: report.optimal_moves(),
            remaining: report.remaining(),
            first_mistake: report.first_mistake,
            analysis_complete: report.analysis_complete,
            error: report.error(),
            rules: Some(report.puzzle.rules()),
            start: Some(report.puzzle.start()),
            goal: Some(report.puzzle.goal()),
            position: Some(&report.position),
            read_as: Some(ReadAsJson::of(&report.read_as)),
            better_move: report.better_move.map(|step| NamedMove::new(step, &report.names)),
            diagnosis: report.diagnosis(),
            feedback: report.feedback(),
            like: report.like(),
            false_position: report.false_position(),
            violations: report.violations,
            own_moves: of_game(|game| game.moves - game.auto_moves),
            auto_moves: of_game(|game| game.auto_moves),
            hints: of_game(|game| game.hints),
            undos: of_game(|game| game.undos),
            restarts: of_game(|game| game.restarts),
            attempts: report.attempts.as_ref(),
        };
        Self { verdict: report.verdict, findings }
    }

    pub(crate) fn invalid(fault: &'a Fault) -> Self {
        Self {
            verdict: Verdict::Invalid,
            findings: Findings {
                error: Some(fault),
                feedback: fault.for_author(),
                ..Findings::default()
            },
        }
    }
}

impl<'a> ReadAsJson<'a> {
    fn of(read_as: &'a ReadAs) -> Self {
        let (peg_names, peg_names_from) = read_as.numbering.clone().unzip();
        Self {
            form: read_as.form,
            peg_names,
            peg_names_from,
            lines: read_as.span(),
            move_lines: &read_as.move_lines,
            lists_found: read_as.lists_found,
            truncated: read_as.truncated,
            cut_off: read_as.cut_off,
            in_answer_element: read_as.in_answer_element,
            leading_steps: read_as.leading_steps,
            skipped: &read_as.skipped,
        }
    }
}

impl Report {
    /// The report as one line of JSON.
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ReportJson::of(self).serialize(serializer)
    }
}

impl Serialize for ReadAs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ReadAsJson::of(self).serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use ts_rs::{Config, TS};

    use super::*;
    use crate::check::Reason;
    use crate::read::Mention;

    #[test]
    fn the_typescript_types_are_up_to_date() {
        let config = Config::new().with_large_int("number");
        let declarations = [
            ReportJson::decl,
            Verdict::decl,
            Diagnosis::decl,
            Count::decl,
            Fault::decl,
            ReadAsJson::decl,
            Numbering::decl,
            Skipped::decl,
            Mention::decl,
            AttemptSummary::decl,
        ]
        .map(|declare| format!("export {}\n", declare(&config)));
        let notice = "// Generated from src/check/as_json.rs by: UPDATE_EXPECT=1 cargo test -p hanoi-core --lib\n";
        expect_test::expect_file!["../../report.d.ts"]
            .assert_eq(&(notice.to_owned() + &declarations.concat()));
    }

    #[test]
    fn the_python_names_are_up_to_date() {
        let mut text =
            "# Generated from as_json.rs by: UPDATE_EXPECT=1 cargo test -p hanoi-core --lib\n\
                        from typing import Literal, TypeAlias\n\n# fmt: off\n"
                .to_owned();
        let union = |inline: fn(&Config) -> String| inline(&Config::new()).replace(" |", ",");
        for (name, values) in [
            ("Verdict", union(Verdict::inline)),
            ("Form", union(Form::inline)),
            ("Reason", Reason::NAMES.map(|(_, name)| format!("{name:?}")).join(", ")),
            ("Diagnosis", union(Diagnosis::inline)),
            ("Numbering", union(Numbering::inline)),
        ] {
            let values = values.replace(", ", ",\n    ");
            text += &format!("{name}: TypeAlias = Literal[\n    {values},\n]\n");
        }
        expect_test::expect_file!["../../../../python/hanoi/_names.py"].assert_eq(&text);
    }
}
