//! What `watch` and `draw` show: a solution, or the user's own list.

use std::path::Path;

use anyhow::{Result, ensure};
use hanoi_core::{Checker, Control, Effort, ErrorKind, Puzzle, PuzzleOptions, Report, Verdict};

use crate::args::Resources;
use crate::input::open;

/// The puzzle to show, which a game log states itself, and the report on a list of moves for it.
pub fn puzzle_with_moves(
    options: PuzzleOptions,
    list: Option<&Path>,
    most: usize,
    resources: &Resources,
) -> Result<(Puzzle, Option<Report>)> {
    let Some(path) = list else { return Ok((resources.build(&options.default_disks(4))?, None)) };
    // Only the legal moves are wanted, so no distance is worth a long search.
    let control = Control::new().effort(Effort::Instant);
    let lacks_size =
        options.build_with(&control).is_err_and(|error| error.kind() == ErrorKind::Invalid);
    let report = Checker::new(options.default_disks(4))
        .spelling(crate::flags::spell)
        .keep_moves(most)
        .check(open(path)?, &control)?;
    ensure!(
        report.verdict() != Verdict::Unreadable || report.legal_moves() > 0,
        "{path:?}: {}",
        report.headline()
    );
    // Against a size that nobody stated, a fault may be ours and not the list's.
    ensure!(
        !lacks_size || report.verdict() == Verdict::Solved || report.game().is_some(),
        "how many disks is {path:?} for? Give their number (-n 4), or the --start"
    );
    ensure!(
        report.legal_moves() <= most as u64,
        "{path:?} has {} legal moves, and the limit is {most}",
        report.legal_moves()
    );
    Ok((report.puzzle().clone(), Some(report)))
}
