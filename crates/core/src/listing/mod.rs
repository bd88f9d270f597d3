//! Writing a solution out, in any of the formats.

mod blocks;
mod own_rows;
mod recursion;
mod rows;

use std::io::Write;

use crate::error::choices::named_choices;
use crate::error::{Advice, Change, Error, OptionName, Result};
use crate::notation::PegNames;
use crate::puzzle::{Count, Position};
use crate::solve::Solution;
use rows::{RowWriter, Style};

/// How a solution is written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `Move disk 1 from A to B`, a line per move.
    #[default]
    Text,
    /// The number of moves, then `1 2` for each, as programming contests want it.
    Judge,
    /// `[[1,0,1],[2,0,2]]`: disk, source and target.
    Json,
    /// The columns `step,disk,from,to`.
    Csv,
    /// A line per position, the first included.
    States,
    /// A Markdown table of step, move and position, the first position included.
    Table,
}

named_choices!(
    Format,
    "format",
    Text = "text",
    Judge = "judge",
    Json = "json",
    Csv = "csv",
    States = "states",
    Table = "table"
);

/// Which algorithm makes the moves. They are the same moves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Constant time a move, for any puzzle.
    #[default]
    Iterative,
    /// The textbook's, for a tower of up to 1000 disks on three classic pegs.
    Recursive,
}

named_choices!(Algorithm, "algorithm", Iterative = "iterative", Recursive = "recursive");

/// A solution, or a window of it, ready to be written.
///
/// ```
/// use hanoi_core::{Control, Format, Listing, Puzzle};
/// let solution = Puzzle::classic(2)?.solve(&Control::new())?;
/// let mut text = Vec::new();
/// Listing::new(&solution).format(Format::Json).write(&mut text)?;
/// assert_eq!(text, b"[[1,0,1],[2,0,2],[1,1,2]]\n");
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Listing<'a> {
    solution: &'a Solution,
    format: Format,
    names: Option<PegNames>,
    algorithm: Algorithm,
    trace: bool,
    skip: Count,
    limit: Option<Count>,
}

impl<'a> Listing<'a> {
    /// The whole solution, as text.
    pub fn new(solution: &'a Solution) -> Self {
        let (format, algorithm, skip) = Default::default();
        Self { solution, format, names: None, algorithm, trace: false, skip, limit: None }
    }

    /// Another format.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Other peg names than the format's own.
    pub fn peg_names(self, names: PegNames) -> Self {
        Self { names: Some(names), ..self }
    }

    /// Another algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Shows the recursive algorithm's calls as an indented tree, in the text format.
    pub fn trace(self, trace: bool) -> Self {
        Self { trace, ..self }
    }

    /// Jumps over the first moves.
    pub fn skip(self, moves: Count) -> Self {
        Self { skip: moves, ..self }
    }

    /// Stops after this many moves.
    pub fn limit(self, moves: Count) -> Self {
        Self { limit: Some(moves), ..self }
    }

    /// The number of moves that will be written.
    pub fn length(&self) -> Count {
        let rest = self.solution.length().checked_sub(&self.skip).unwrap_or_default();
        self.limit.iter().cloned().fold(rest, Count::min)
    }

    /// Writes the listing. It buffers for itself.
    ///
    /// # Errors
    ///
    /// - [`Invalid`](crate::ErrorKind::Invalid) if the skip is past the end, the names do not fit
    ///   the pegs, a trace is not of the recursive algorithm as text, or that algorithm is given
    ///   anything but a tower on three classic pegs.
    /// - [`Limit`](crate::ErrorKind::Limit) if that algorithm is given more than 1000 disks.
    /// - [`Io`](crate::ErrorKind::Io) if `out` fails. The other errors come before any output.
    pub fn write(&self, out: &mut impl Write) -> Result<()> {
        self.check()?;
        let length = self.length();
        // No writer lives to see the end of a longer listing.
        let most = u128::try_from(&length.0).unwrap_or(u128::MAX);
        let position = || self.solution.after(&self.skip).map(|(position, _)| position);
        let first: Option<Position> =
            matches!(self.format, Format::States | Format::Table).then(position).transpose()?;
        let mut rows = RowWriter::new(out, self.style(), &self.skip, &length, first);
        let repeats = matches!(self.format, Format::Text | Format::Judge | Format::Json);
        if self.algorithm == Algorithm::Recursive {
            recursion::write(self.solution.puzzle(), &self.skip.0, most, self.trace, &mut rows)?;
        } else if let Some(legs) = repeats.then(|| self.solution.legs_after(&self.skip.0)).flatten()
        {
            blocks::write(legs, most, &mut rows)?;
        } else {
            let moves = self.solution.after(&self.skip)?.1;
            (0..most).zip(moves).try_for_each(|(_, step)| rows.write_move(step))?;
        }
        Ok(rows.finish()?)
    }

    fn style(&self) -> Style {
        let usual = match self.format {
            Format::Judge => PegNames::FromOne,
            Format::Json => PegNames::FromZero,
            _ => PegNames::Letters,
        };
        Style::new(self.format, self.names.clone().unwrap_or(usual))
    }

    fn check(&self) -> Result<()> {
        let skip_less = Advice::new(Change::Lower, OptionName::Skip);
        self.solution.check_step(&self.skip).map_err(|error| error.advising(skip_less))?;
        self.names.clone().unwrap_or_default().check_fit(self.solution.puzzle().pegs())?;
        if self.trace && (self.algorithm, self.format) != (Algorithm::Recursive, Format::Text) {
            let advice = match self.algorithm {
                Algorithm::Iterative => Advice::set(OptionName::Algorithm, Algorithm::Recursive),
                Algorithm::Recursive => Advice::new(Change::LeaveOut, OptionName::Format),
            };
            return Err(Error::invalid("a trace shows the recursive algorithm's calls as text")
                .advising(advice)
                .advising(Advice::new(Change::LeaveOut, OptionName::Trace)));
        }
        match self.algorithm {
            Algorithm::Recursive => recursion::check(self.solution.puzzle()),
            Algorithm::Iterative => Ok(()),
        }
    }

    /// The size of the output, short by the odd disk with a longer number, or peg with a longer
    /// name.
    #[doc(hidden)]
    pub fn least_bytes(&self) -> Result<Count> {
        self.check()?;
        let moves = self.length().0;
        let puzzle = self.solution.puzzle();
        Ok(Count(match self.format {
            Format::States => {
                let line = puzzle.start().to_string();
                // In the comma form, a line shrinks by two bytes for each peg that fills up.
                let slack = if puzzle.disks() < 10 { 0 } else { 2 * line.matches('x').count() };
                (moves + 1u8) * (line.len() + 1 - slack)
            }
            Format::Table => {
                moves * (self.style().shortest_row() + puzzle.start().to_string().len())
            }
            Format::Csv => {
                let end = &self.skip.0 + &moves;
                &moves * self.style().shortest_row() + rows::digits_up_to(&end)
                    - rows::digits_up_to(&self.skip.0)
            }
            _ if self.trace => moves * recursion::least_bytes_a_move(puzzle.disks(), &self.style()),
            _ => moves * self.style().shortest_row(),
        }))
    }
}
