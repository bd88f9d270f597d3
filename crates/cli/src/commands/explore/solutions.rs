//! Writing solutions one after another.

use std::io::Write;

use anyhow::Result;
use hanoi_core::{Count, Format, Listing, Move, Puzzle, Solution};

use super::Explore;
use super::numbers::Numbers;
use super::positions::PositionWriter;
use crate::args::With;

pub struct SolutionWriter<'a> {
    explore: &'a Explore,
    puzzle: &'a Puzzle,
    positions: PositionWriter,
    has_written: bool,
    pub numbers: Numbers,
}

impl<'a> SolutionWriter<'a> {
    pub fn new(explore: &'a Explore, puzzle: &'a Puzzle) -> Self {
        let positions =
            PositionWriter::new(puzzle.start(), if explore.json { "\",\"" } else { "\n  " });
        Self { explore, puzzle, positions, has_written: false, numbers: Numbers::default() }
    }

    pub fn write_moves(
        &mut self,
        out: &mut impl Write,
        number: Option<&Count>,
        moves: Vec<Move>,
    ) -> Result<()> {
        if self.explore.format.is_some() {
            let solution = Solution::from_moves(self.puzzle.rules(), self.puzzle.start(), moves)?;
            return self.write(out, number, &solution);
        }
        self.write_positions(out, number, &(moves.len() as u64).into(), moves.into_iter())
    }

    pub fn write(
        &mut self,
        out: &mut impl Write,
        number: Option<&Count>,
        solution: &Solution,
    ) -> Result<()> {
        let Some(format) = self.explore.format else {
            return self.write_positions(out, number, solution.length(), solution.moves());
        };
        // A solution in JSON ends its own line, and in the other formats nothing would end it.
        if std::mem::replace(&mut self.has_written, true) && format != Format::Json {
            writeln!(out)?;
        }
        Ok(self.listing(solution, format).write(out)?)
    }

    pub fn least_bytes(&self, solution: &Solution) -> Result<Count> {
        Ok(self.listing(solution, self.explore.format.unwrap_or(Format::States)).least_bytes()?)
    }

    fn listing<'s>(&self, solution: &'s Solution, format: Format) -> Listing<'s> {
        let names = self.explore.puzzle.board.peg_names.clone();
        Listing::new(solution).format(format).with(names, Listing::peg_names)
    }

    fn write_positions(
        &mut self,
        out: &mut impl Write,
        number: Option<&Count>,
        length: &Count,
        moves: impl Iterator<Item = Move>,
    ) -> Result<()> {
        let end = if self.explore.json {
            let is_later = std::mem::replace(&mut self.has_written, true);
            write!(out, "{}\n[\"", if is_later { "," } else { "" })?;
            number.into_iter().for_each(|number| self.numbers.push(number));
            "\"]"
        } else {
            let gap = if self.explore.narrate { "\n" } else { "" };
            let number = number.map_or(String::new(), |number| format!(" #{number}"));
            write!(out, "{gap}Solution{number}\nSteps Required {length}\n  ")?;
            "\n\n"
        };
        self.positions.write(out, moves)?;
        Ok(out.write_all(end.as_bytes())?)
    }
}
