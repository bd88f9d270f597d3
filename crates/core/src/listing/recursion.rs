//! Lists the moves of the textbook's algorithm, with or without its tree of calls.

use std::io;
use std::ops::ControlFlow;

use dashu_int::UBig;

use super::rows::{RowWriter, Style};
use crate::error::{Advice, Change, Error, OptionName, Result};
use crate::puzzle::count::power_of_two;
use crate::puzzle::{Move, Peg, Puzzle};
use crate::solve::recursive::{MAX_RECURSIVE_DISKS, Observer, hanoi};

pub(super) fn check(puzzle: &Puzzle) -> Result<()> {
    let another = Advice::new(Change::LeaveOut, OptionName::Algorithm);
    if !puzzle.has_three_classic_pegs() || (puzzle.disks() > 0 && puzzle.towers().is_none()) {
        let cause = "the recursive algorithm moves a whole tower on three classic pegs";
        return Err(Error::invalid(cause).advising(another.purpose("for this puzzle")));
    }
    if puzzle.disks() > MAX_RECURSIVE_DISKS {
        let cause = format!("the recursive algorithm takes at most {MAX_RECURSIVE_DISKS} disks");
        return Err(Error::limit(cause).advising(another.purpose("for more")));
    }
    Ok(())
}

/// A move's line and its call's line, which on average stand one level above the deepest.
pub(super) fn least_bytes_a_move(disks: usize, style: &Style) -> usize {
    let names: usize = Peg::all(3).map(|peg| style.names.label(peg).len()).sum();
    "hanoi(1, from , to , via )\n".len()
        + names
        + style.shortest_row()
        + (4 * disks).saturating_sub(6)
}

pub(super) fn write(
    puzzle: &Puzzle,
    skip: &UBig,
    most: u128,
    trace: bool,
    rows: &mut RowWriter,
) -> io::Result<()> {
    let Some((from, to)) = puzzle.towers().filter(|(from, to)| from != to) else { return Ok(()) };
    let disks = puzzle.disks() as u32;
    let mut printer = CallPrinter { rows, disks, trace, skip: skip.clone(), most, outcome: Ok(()) };
    let _ = hanoi(disks, from, to, from.third(to), &mut printer);
    printer.outcome
}

struct CallPrinter<'a, 'b> {
    rows: &'a mut RowWriter<'b>,
    disks: u32,
    trace: bool,
    skip: UBig,
    most: u128,
    outcome: io::Result<()>,
}

impl CallPrinter<'_, '_> {
    fn indent(&mut self, levels: u32) {
        self.rows.text.extend(std::iter::repeat_n(b' ', 2 * levels as usize));
    }
}

impl Observer for CallPrinter<'_, '_> {
    fn enters(&mut self, disks: u32, from: Peg, to: Peg, via: Peg) -> ControlFlow<(), bool> {
        if self.most == 0 {
            return ControlFlow::Break(());
        }
        if !self.skip.is_zero() {
            let moves = power_of_two(disks as usize) - 1u8;
            if moves <= self.skip {
                self.skip -= moves;
                return ControlFlow::Continue(false);
            }
        }
        if self.trace {
            self.indent(self.disks - disks);
            let [from, to, via] = [from, to, via].map(|peg| self.rows.style.names.label(peg));
            let call = format!("hanoi({disks}, from {from}, to {to}, via {via})\n");
            self.rows.text.extend(call.bytes());
        }
        ControlFlow::Continue(true)
    }

    fn moves(&mut self, step: Move) -> ControlFlow<()> {
        if !self.skip.is_zero() {
            self.skip -= 1u8;
            return ControlFlow::Continue(());
        }
        if self.trace {
            self.indent(self.disks - step.disk.0 + 1);
        }
        self.outcome = self.rows.write_move(step);
        self.most -= 1;
        if self.outcome.is_ok() && self.most > 0 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}
