//! The two ways to list solutions: by walking to each, and by picking them from an index.

use std::io::{BufWriter, Write};

use anyhow::Result;
use hanoi_core::{Control, Count, Error, ErrorKind, Explorer, Finding, Puzzle, Selection};

use super::Explore;
use super::frame::Totals;
use super::solutions::SolutionWriter;
use crate::args::With;
use crate::output::{self, Stdout};
use crate::{flags, interrupt};

type Out = BufWriter<Stdout>;

/// So many solutions show at once, however long the next ones take.
const FLUSHED_SOLUTIONS: u64 = 100;
/// Ctrl-C lets a solution be written to its end, unless it has more moves than this.
const MOVES_TO_WAIT_FOR: u64 = 1 << 23;

impl Explore {
    pub(super) fn walk(&self, puzzle: &Puzzle, control: &Control, out: &mut Out) -> Result<Totals> {
        let names = self.narrate.then(|| self.puzzle.board.names());
        let explorer = self.explorer(puzzle)?.with(names.cloned(), Explorer::narrate);
        // Refusals come before any output. An interruption does not: it still gets its summary.
        let walk = unless_cancelled(explorer.start(control))?;
        if self.narrate || !self.summary {
            // The other formats are shorter, by a share that is not known in advance.
            let bytes = self.format.map_or_else(|| explorer.least_bytes(), |_| Count::default());
            self.refuse_to_flood(&bytes, out)?;
        }
        out.write_all(self.opening(puzzle, None, control).as_bytes())?;
        out.flush()?;
        let Some(mut walk) = walk else { return Ok(Totals::default()) };
        if self.summary && !self.narrate {
            drop(walk);
            return Ok((&explorer.tally_until_cancelled(control)?).into());
        }
        let mut solutions = SolutionWriter::new(self, puzzle);
        while let Some(finding) = walk.next() {
            let found = walk.tally().solutions();
            match finding {
                Finding::Narration(text) => out.write_all(text.as_bytes())?,
                Finding::Solution(moves) if !self.summary => {
                    solutions.write_moves(out, Some(&found.into()), moves)?;
                }
                _ => {}
            }
            if !self.narrate && found < FLUSHED_SOLUTIONS {
                out.flush()?;
            }
        }
        Ok(Totals { numbers: solutions.numbers, ..walk.tally().into() })
    }

    pub(super) fn pick(&self, puzzle: &Puzzle, control: &Control, out: &mut Out) -> Result<Totals> {
        let selection = self.explorer(puzzle)?.select(control).and_then(|mut selection| {
            let first = selection.peek()?.map(|first| first.solution().clone());
            Ok(first.map(|first| (first, selection)))
        });
        let (first, selection) = match selection {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                output::remark(error.worded(flags::spell));
                out.write_all(self.opening(puzzle, None, control).as_bytes())?;
                return Ok(Totals { is_complete: true, ..Totals::default() });
            }
            selection => unless_cancelled(selection)?.flatten().unzip(),
        };
        let solutions = SolutionWriter::new(self, puzzle);
        if let Some(first) = first.as_ref().filter(|_| !self.summary) {
            self.refuse_to_flood(&solutions.least_bytes(first)?, out)?;
            if *first.length() > MOVES_TO_WAIT_FOR.into() {
                interrupt::stop_watching();
            }
        }
        let minimum = first.as_ref().filter(|first| first.is_proven()).map(|first| first.length());
        let opening = self.opening(puzzle, minimum, control);
        let totals = match selection {
            Some(selection) if self.summary && self.sample.is_none() => {
                unless_cancelled(selection.count_by_length())?.map(|by_length| Totals {
                    by_length,
                    is_complete: true,
                    ..Totals::default()
                })
            }
            Some(selection) => {
                out.write_all(opening.as_bytes())?;
                return list(selection, solutions, !self.summary, out);
            }
            None => None,
        };
        out.write_all(opening.as_bytes())?;
        Ok(totals.unwrap_or_default())
    }

    fn refuse_to_flood(&self, bytes: &Count, out: &mut Out) -> Result<()> {
        if !self.force {
            out.get_ref().refuse_to_flood(
                bytes,
                if self.format.is_some() { "fewer disks" } else { "--summary or --limit" },
            )?;
            out.get_mut().stop_at_flood();
        }
        Ok(())
    }
}

fn list(
    mut selection: Selection,
    mut solutions: SolutionWriter,
    is_shown: bool,
    out: &mut Out,
) -> Result<Totals> {
    let mut totals = Totals::default();
    for listed in 1.. {
        let Some(found) = selection.next() else {
            totals.is_complete = true;
            break;
        };
        let Some(found) = unless_cancelled(found)? else { break };
        if is_shown {
            solutions.write(out, found.number(), found.solution())?;
        }
        let count = totals.by_length.entry(found.solution().length().clone()).or_default();
        *count = &*count + &1.into();
        if listed < FLUSHED_SOLUTIONS {
            out.flush()?;
        }
    }
    Ok(Totals { states: selection.states(), numbers: solutions.numbers, ..totals })
}

fn unless_cancelled<T>(outcome: Result<T, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Cancelled => Ok(None),
        outcome => outcome.map(Some),
    }
}
