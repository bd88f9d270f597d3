//! Each solution as the list of its positions.

use std::io::Write;

use anyhow::Result;
use hanoi_core::{Move, Position, Puzzle, Rules};

/// A walk's next solution mostly begins like the last, so only its new end is written afresh.
pub struct SolutionWriter {
    is_json: bool,
    /// What sets a solution off from the narration above it.
    gap: &'static str,
    written: u64,
    /// The last solution: its moves, its final position and its text.
    moves: Vec<Move>,
    position: Position,
    text: Vec<u8>,
    /// The length of `text` before each move.
    marks: Vec<usize>,
}

/// Longer solutions are streamed, to keep memory small.
const MAX_KEPT_BYTES: usize = 1 << 20;

impl SolutionWriter {
    pub fn new(puzzle: &Puzzle, is_json: bool, is_narrated: bool) -> Self {
        Self {
            is_json,
            gap: if is_narrated { "\n" } else { "" },
            written: 0,
            moves: Vec::new(),
            position: puzzle.start().clone(),
            text: puzzle.start().to_string().into(),
            marks: Vec::new(),
        }
    }

    pub fn write(&mut self, out: &mut impl Write, moves: &[Move]) -> Result<()> {
        self.written += 1;
        let (between, end) = if self.is_json {
            write!(out, "{}\n[\"", if self.written > 1 { "," } else { "" })?;
            ("\",\"", "\"]")
        } else {
            write!(
                out,
                "{}Solution #{}\nSteps Required {}\n  ",
                self.gap,
                self.written,
                moves.len()
            )?;
            ("\n  ", "\n\n")
        };
        self.go_back_to(self.moves.iter().zip(moves).take_while(|(old, new)| old == new).count())?;
        while let Some(&step) =
            moves.get(self.moves.len()).filter(|_| self.text.len() < MAX_KEPT_BYTES)
        {
            self.moves.push(step);
            self.marks.push(self.text.len());
            append(&mut self.text, between, &mut self.position, step)?;
        }
        out.write_all(&self.text)?;
        if self.moves.len() < moves.len() {
            let mut position = self.position.clone();
            for &step in &moves[self.moves.len()..] {
                append(out, between, &mut position, step)?;
            }
        }
        Ok(out.write_all(end.as_bytes())?)
    }

    fn go_back_to(&mut self, shared: usize) -> Result<()> {
        self.text.truncate(self.marks.get(shared).copied().unwrap_or(self.text.len()));
        self.marks.truncate(shared);
        for step in self.moves.drain(shared..).rev() {
            self.position.play(Rules::Classic, step.reversed())?;
        }
        Ok(())
    }
}

/// The classic rules allow whatever any others do.
fn append(out: &mut impl Write, between: &str, position: &mut Position, step: Move) -> Result<()> {
    position.play(Rules::Classic, step)?;
    out.write_all(between.as_bytes())?;
    Ok(write!(out, "{position}")?)
}
