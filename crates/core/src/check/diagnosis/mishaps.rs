//! The bugs that a program's output shows beside its moves: a crash, placeholders, or a wrong total.

use super::{Bug, Diagnosis};
use crate::check::read_as::ReadAs;
use crate::check::replay::Replay;
use crate::error::wording::counted;

pub(super) fn crash(read_as: &ReadAs, is_solved: bool) -> Option<Bug> {
    let (line, has_overflowed) = read_as.signs.crash?;
    let crashed = format!("program crashed, as line {line} of its output shows");
    let explanation = if is_solved {
        format!("But your {crashed}.")
    } else if has_overflowed {
        format!(
            "Your {crashed}. Its recursion never ends: check that there is a base case, and that \
             each call passes n - 1."
        )
    } else {
        format!("Your {crashed}. Run it yourself, and begin with the error that it shows.")
    };
    Some(Bug::new(Diagnosis::Crashed, explanation))
}

/// One such line may only state the format.
pub(super) fn format_string(read_as: &ReadAs, replay: &Replay) -> Option<Bug> {
    let (line, lines) = read_as.signs.placeholders?;
    let explanation = format!(
        "Line {line} of your output is a format string, printed as it stands. Fill in its values: \
         in Python put an f before the string, and in C or Java use printf."
    );
    (lines > 1 || replay.transcript.moves == 0 && replay.position.disks() == 1)
        .then(|| Bug::new(Diagnosis::FormatString, explanation))
}

pub(super) fn wrong_total(read_as: &ReadAs, replay: &Replay) -> Option<Bug> {
    let moves = replay.transcript.moves;
    let printed = read_as.signs.total().or(read_as.count_line.map(u64::from));
    let total = printed.filter(|&total| total != moves && read_as.other_attempts == 0)?;
    let moves = counted(moves, "move");
    Some(Bug::new(
        Diagnosis::WrongTotal,
        format!("You give a total of {total}, but your list has {moves}."),
    ))
}
