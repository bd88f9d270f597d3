//! A solution as the list of its positions.

use std::io::Write;

use anyhow::Result;
use hanoi_core::{Move, Position, Rules};

/// A walk's next solution mostly begins like the last, so only its new end is written afresh.
pub struct PositionWriter {
    separator: &'static str,
    /// The last solution: its moves, its final position and its text.
    moves: Vec<Move>,
    position: Position,
    text: Vec<u8>,
    /// The length of `text` before each move.
    marks: Vec<usize>,
}

/// Longer solutions are streamed, to keep memory small.
const MAX_KEPT_BYTES: usize = 1 << 20;

impl PositionWriter {
    pub fn new(start: &Position, separator: &'static str) -> Self {
        let (position, text) = (start.clone(), start.to_string().into());
        Self { separator, moves: Vec::new(), position, text, marks: Vec::new() }
    }

    pub fn write(&mut self, out: &mut impl Write, moves: impl Iterator<Item = Move>) -> Result<()> {
        let mut moves = moves.peekable();
        let shared = self.moves.iter().take_while(|old| moves.next_if_eq(old).is_some()).count();
        self.go_back_to(shared)?;
        while let Some(step) = moves.next_if(|_| self.text.len() < MAX_KEPT_BYTES) {
            self.moves.push(step);
            self.marks.push(self.text.len());
            append(&mut self.text, self.separator, &mut self.position, step)?;
        }
        out.write_all(&self.text)?;
        if moves.peek().is_some() {
            let mut position = self.position.clone();
            moves.try_for_each(|step| append(out, self.separator, &mut position, step))?;
        }
        Ok(())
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
fn append(
    out: &mut impl Write,
    separator: &str,
    position: &mut Position,
    step: Move,
) -> Result<()> {
    position.play(Rules::Classic, step)?;
    out.write_all(separator.as_bytes())?;
    Ok(write!(out, "{position}")?)
}
