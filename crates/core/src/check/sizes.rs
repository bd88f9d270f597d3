//! The one bug that explains what a program printed at every size.

use super::diagnosis::{Bug, Diagnosis, slips};
use super::report::Report;
use super::verdict::Verdict;
use crate::error::wording::counted;
use crate::puzzle::Puzzle;

/// Each report comes with a hash of the whole output, the smallest size first. `puzzles` have the
/// goals that are allowed.
pub(super) fn at_all_sizes(puzzles: &[Puzzle], runs: &[(&Report, u64)]) -> Option<Bug> {
    let reports = || runs.iter().map(|&(report, _)| report);
    let lists: Vec<_> =
        reports().filter_map(|it| Some((it.puzzle.disks(), it.transcript.as_ref()?))).collect();
    let other_size = |report: &Report| report.bug.as_ref()?.other_size;
    let has_same_moves =
        lists.len() == runs.len() && lists.iter().all(|it| it.1.moves > 0 && it.1 == lists[0].1);
    let is_fixed = runs.len() > 1
        && reports().any(|report| report.moves > 0)
        && (has_same_moves || runs.iter().all(|run| run.1 == runs[0].1));
    let has_wrong_list =
        reports().any(|it| it.transcript.is_some() && it.verdict != Verdict::Solved);
    let in_slips = || has_wrong_list.then(|| slips::explain(&Vec::from_iter(puzzles), &lists))?;
    if is_fixed {
        let solved = reports().find(|it| it.verdict == Verdict::Solved).map(|it| it.puzzle.disks());
        let right_for = solved.or_else(|| reports().find_map(other_size));
        // Too early a `return` prints the same for sizes 3 and 5.
        return right_for.is_none().then(in_slips).flatten().or(Some(fixed_size(right_for)));
    }
    // One disk too few is none at all.
    let is_other_size =
        |it: &Report| other_size(it).is_some() || it.puzzle.disks() + it.moves as usize <= 1;
    let of_other_size =
        reports().rfind(|it| other_size(it).is_some()).filter(|_| reports().all(is_other_size));
    of_other_size.and_then(|report| report.bug.clone()).or_else(|| parity(runs)).or_else(in_slips)
}

fn fixed_size(right_for: Option<usize>) -> Bug {
    let worth = match right_for {
        Some(disks) => format!("and that is right for {}", counted(disks, "disk")),
        None => "and that is right for none".into(),
    };
    let explanation = format!(
        "Your program prints the same for every size, {worth}. Use the number of disks that it is given."
    );
    Bug::new(Diagnosis::FixedSize, explanation)
}

fn parity(runs: &[(&Report, u64)]) -> Option<Bug> {
    let all_end = |parity: usize, verdict: Verdict| {
        let mut reports = runs.iter().filter(|run| run.0.puzzle.disks() % 2 == parity).peekable();
        reports.peek().is_some() && reports.all(|run| run.0.verdict == verdict)
    };
    let right =
        (0..2).find(|&it| all_end(it, Verdict::Solved) && all_end(1 - it, Verdict::WrongPeg))?;
    let [right, wrong] = [right, 1 - right].map(|parity| ["even", "odd"][parity]);
    let explanation = format!(
        "Your program is right for {right} numbers of disks, but ends on the wrong peg for {wrong} ones. \
         For those alone, the smallest disk has to go round the other way."
    );
    Some(Bug::new(Diagnosis::Parity, explanation))
}
