//! Grading move lists as people and models really write them.

mod analysis;
mod as_csv;
mod as_json;
mod as_text;
mod batch;
mod bracketed;

mod fault;
mod lines;
mod list;
mod log;
mod meaning;

mod passage;
mod positions;
mod read_as;
mod replay;
mod reply;
mod report;
mod row;
mod summary;
mod tags;

use std::io::Read;

pub use batch::BatchFormat;
pub use fault::Fault;
pub use report::{Report, Verdict};
pub use summary::BatchSummary;

use crate::control::Control;
use crate::error::Result;
use crate::notation::PuzzleOptions;
use crate::notation::moves::decode::decoded;
use crate::puzzle::Puzzle;
use analysis::Oracle;
use replay::Setting;

/// Replays move lists against a puzzle. It finds out for itself which form a list has, also
/// inside a longer reply, and reads any length in bounded memory.
///
/// ```
/// use hanoi_core::{Checker, Control, PuzzleOptions, Verdict};
/// let reply = "Sure!\n1. Move disk 1 from peg 1 to peg 2\n2. A to C\n3. move disc1 from rod B to rod C.";
/// let report = Checker::new(PuzzleOptions::new().disks(2).peg_names("1".parse()?)).check(reply.as_bytes(), &Control::new())?;
/// assert_eq!((report.verdict(), report.optimal()), (Verdict::Solved, Some(true)));
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Checker {
    options: PuzzleOptions,
    is_strict: bool,
    keeps_going: bool,
    moves_to_keep: usize,
}

impl Checker {
    /// Grades against a [`Puzzle`], or against options that state one. A game log states its own.
    ///
    /// ```
    /// let checker = hanoi_core::Checker::new(&hanoi_core::Puzzle::classic(3).unwrap());
    /// ```
    pub fn new(puzzle: impl Into<PuzzleOptions>) -> Self {
        Self { options: puzzle.into(), is_strict: false, keeps_going: false, moves_to_keep: 0 }
    }

    /// Whether any line that is not a move makes the list unreadable.
    ///
    /// ```
    /// hanoi_core::Checker::new(hanoi_core::PuzzleOptions::new().disks(3)).strict(true);
    /// ```
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// Whether to leave illegal moves unplayed and carry on.
    ///
    /// ```
    /// hanoi_core::Checker::new(hanoi_core::PuzzleOptions::new().disks(3)).keep_going(true);
    /// ```
    pub fn keep_going(self, keeps_going: bool) -> Self {
        Self { keeps_going, ..self }
    }

    /// Keeps up to this many of the moves played, in [`Report::played`]. By default none.
    ///
    /// ```
    /// hanoi_core::Checker::new(hanoi_core::PuzzleOptions::new().disks(3)).keep_moves(1000);
    /// ```
    pub fn keep_moves(self, most: usize) -> Self {
        Self { moves_to_keep: most, ..self }
    }

    /// Grades the text, in UTF-8 or UTF-16. A bad list is a verdict; an error means a bad puzzle,
    /// a failed read, or brackets nested more than 64 deep.
    ///
    /// Each search for a distance keeps to the budget of `control`: by default 100 million
    /// positions on four pegs, and 1 million on more.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let report = Checker::new(PuzzleOptions::new().disks(1)).check(&b"[[1,0,1]]"[..], &Control::new());
    /// assert_eq!(report.unwrap().verdict(), Verdict::WrongPeg);
    /// ```
    pub fn check(&self, input: impl Read, control: &Control) -> Result<Report> {
        self.check_text(decoded(input)?, control)
    }

    fn check_text(&self, mut input: impl Read, control: &Control) -> Result<Report> {
        let mut head = Vec::new();
        input.by_ref().take(log::HEAD_BYTES).read_to_end(&mut head)?;
        let input = head.as_slice().chain(input);
        if !log::is_log(&head) {
            return Report::new(
                reply::read(input, &self.setting(self.options.build()?, control)?, control)?,
                None,
            );
        }
        let log = log::Log::read(input)?;
        let setting = self.setting(log.puzzle(&self.options)?, control)?;
        let (graded, statistics) = log.grade(&setting);
        Report::new(graded, Some(statistics))
    }

    fn setting(&self, puzzle: Puzzle, control: &Control) -> Result<Setting> {
        Ok(Setting {
            oracle: Oracle::new(puzzle, control)?,
            names: self.options.peg_names,
            is_strict: self.is_strict,
            keeps_going: self.keeps_going,
            moves_to_keep: self.moves_to_keep,
        })
    }
}
