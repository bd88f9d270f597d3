//! A class's results as a table.

use std::collections::{BTreeMap, BTreeSet};

use hanoi_core::{PegNames, Report, Student, Verdict};
use textwrap::core::display_width;

use crate::output::{self, BAD, GOOD, STRONG, counted, paint};

/// With less room than this beside the other columns, feedback goes below them.
const NARROWEST_FEEDBACK: usize = 36;

pub fn has_passed(student: &Student) -> bool {
    student.passed() == student.reports().len()
}

fn is_solved(report: Option<&Report>) -> bool {
    report.is_some_and(|report| report.passes(false))
}

/// A line for each student, for a terminal that is `width` columns wide. With `peg_names`, it shows
/// the peg that the tower has reached.
pub fn of(
    students: &[Student],
    are_runs: bool,
    peg_names: Option<&PegNames>,
    width: usize,
) -> String {
    let header = if are_runs {
        ["student", "passed", "first failure"]
    } else {
        ["file", "verdict", "moves"]
    };
    let header: Vec<String> =
        header.into_iter().chain(peg_names.map(|_| "peg")).map(String::from).collect();
    let students: Vec<_> =
        students.iter().map(|student| (cells(student, are_runs, peg_names), student)).collect();
    let width_of = |column: usize| {
        let lines = students.iter().map(|(cells, _)| cells).chain([&header]);
        lines.map(|cells| display_width(&cells[column])).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..header.len()).map(width_of).collect();
    let lead = |cells: &[String]| -> String {
        let padded = |(cell, width): (&String, &usize)| {
            cell.clone() + &" ".repeat(width + 2 - display_width(cell))
        };
        cells.iter().zip(&widths).map(padded).collect()
    };
    let is_beside = width >= lead(&header).len() + NARROWEST_FEEDBACK;
    let indent = " ".repeat(if is_beside { lead(&header).len() } else { 4 });
    let line = |cells: &[String], feedback: &str| {
        let feedback = textwrap::wrap(feedback, width.saturating_sub(indent.len()).max(20));
        let lead =
            if is_beside { lead(cells) } else { format!("{}\n{indent}", lead(cells).trim_end()) };
        (lead + &feedback.join(&format!("\n{indent}"))).trim_end().to_owned()
    };
    let mut text = paint(STRONG, line(&header, if is_beside { "feedback" } else { "" })) + "\n";
    for (cells, student) in &students {
        text += &(line(cells, &student.feedback()) + "\n");
    }
    text
}

fn cells(student: &Student, are_runs: bool, peg_names: Option<&PegNames>) -> Vec<String> {
    let [result, detail] = match are_runs {
        true => [format!("{} of {}", student.passed(), student.reports().len()), student.flaw()],
        false => [
            student.report().map_or(Verdict::Invalid, Report::verdict).to_string(),
            student.report().map(|report| report.moves().to_string()).unwrap_or_default(),
        ],
    };
    let mut cells =
        vec![student.name(), paint(if has_passed(student) { GOOD } else { BAD }, result), detail];
    cells.extend(peg_names.map(|names| {
        let solved = student.reports().filter(|&it| is_solved(it)).flatten();
        let pegs: BTreeSet<_> = solved.filter_map(|report| report.position().tower_peg()).collect();
        pegs.into_iter().map(|peg| names.label(peg)).collect::<Vec<_>>().join(",")
    }));
    cells
}

/// Where most of a class fails with the same words, the cause is seldom the students'.
pub fn shared_failure(students: &[Student]) -> Option<String> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for student in students.iter().filter(|student| !is_solved(student.report())) {
        *counts.entry(student.feedback()).or_default() += 1;
    }
    let (words, count) = counts.into_iter().max_by_key(|&(_, count)| count)?;
    (count > 1 && 2 * count > students.len()).then(|| {
        format!(
            "note: {count} of {} fail with the same words, so check your command and options: {words}",
            students.len()
        )
    })
}

pub fn totals(students: &[Student], are_runs: bool) -> String {
    let solved = || students.iter().map(Student::report).filter(|&it| is_solved(it)).flatten();
    let optimal = solved().filter(|report| report.passes(true)).count();
    let games = solved().filter_map(Report::game);
    let helped = match games.filter(|game| game.auto_moves() + game.hints() > 0).count() {
        0 => String::new(),
        helped => format!(" {helped} had hints, or moves made for them."),
    };
    let files = counted(students.len(), if are_runs { "student" } else { "file" });
    let sizes =
        if students.iter().any(|it| it.reports().len() > 1) { " at every size" } else { "" };
    format!(
        "Graded {files}: {} solved{sizes}, {optimal} of them optimally.{helped}",
        solved().count()
    )
}

/// How many students have each bug, the commonest first.
pub fn bugs(students: &[Student]) -> String {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for report in students.iter().map(Student::report) {
        let unnamed = if is_solved(report) { "none (solved)" } else { "none (failed)" };
        let diagnosis = report.and_then(Report::diagnosis);
        *counts.entry(diagnosis.map_or(unnamed.into(), |bug| bug.to_string())).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, files)| std::cmp::Reverse(*files));
    let rows: Vec<_> = counts.into_iter().map(|(name, files)| [name, files.to_string()]).collect();
    output::table(&["diagnosis", "files"], &rows).join("\n")
}
