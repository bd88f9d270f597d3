//! Three pegs in a row, where every move touches the middle one, as under the adjacent rules.
//!
//! No position has more than two moves, so all 3^N of them lie on one line. Counting along it is
//! counting in base 3, with each digit read backwards whenever an odd number of larger disks
//! stands on the middle peg. A solution is the stretch of the line between two ranks.

use dashu_int::UBig;

use crate::puzzle::{Disk, Move, Peg, Position, Puzzle};

#[derive(Debug, Clone)]
pub(super) struct GrayCodeRange {
    /// The pegs from end to end, in the direction that takes the start towards the goal.
    row: [Peg; 3],
    start: UBig,
    pub length: UBig,
}

impl GrayCodeRange {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let is_end =
            |peg: &Peg| Peg::all(3).filter(|&to| puzzle.rules().connects(3, *peg, to)).count() == 1;
        let ends: Vec<Peg> = Peg::all(3).filter(is_end).collect();
        let mut row = [ends[0], ends[0].third(ends[1]), ends[1]];
        let ranks = |row| [puzzle.start(), puzzle.goal()].map(|position| digits(row, position));
        let [mut start, mut goal] = ranks(row);
        if goal < start {
            row.reverse();
            [start, goal] = ranks(row);
        }
        let [start, goal] = [start, goal]
            .map(|digits| UBig::from_str_radix(&digits, 3).expect("the digits are ternary"));
        Self { row, length: goal - &start, start }
    }

    pub(super) fn resume(&self, disks: usize, step: &UBig) -> (Position, RowMoves) {
        let rank = (&self.start + step).in_radix(3).to_string();
        let padded = std::iter::repeat_n(0, disks - rank.len())
            .chain(rank.bytes().map(|digit| digit - b'0'));
        let mut is_reflected = false;
        let gray = |digit| {
            let gray = GrayDigit { digit, is_reflected };
            is_reflected ^= digit == 1;
            gray
        };
        let mut gray_code: Vec<GrayDigit> = padded.map(gray).collect();
        gray_code.reverse();
        let position =
            Position::from_homes(3, gray_code.iter().map(|gray| self.row[gray.slot()]).collect());
        // Nobody lives to see the end of a longer stretch.
        let left = u128::try_from(&self.length - step).unwrap_or(u128::MAX);
        (position, RowMoves { row: self.row, gray_code, left })
    }
}

/// The position's rank in base 3, largest disk first.
fn digits(row: [Peg; 3], position: &Position) -> String {
    let mut is_reflected = false;
    let digit = |&home: &Peg| {
        is_reflected ^= home == row[1];
        if home == row[1] {
            '1'
        } else if (home == row[0]) != is_reflected {
            '0'
        } else {
            '2'
        }
    };
    position.homes().iter().rev().map(digit).collect()
}

#[derive(Debug, Clone, Copy)]
struct GrayDigit {
    digit: u8,
    is_reflected: bool,
}

impl GrayDigit {
    fn slot(self) -> usize {
        usize::from(if self.is_reflected { 2 - self.digit } else { self.digit })
    }
}

#[derive(Debug, Clone)]
pub(super) struct RowMoves {
    row: [Peg; 3],
    gray_code: Vec<GrayDigit>,
    left: u128,
}

impl Iterator for RowMoves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.left = self.left.checked_sub(1)?;
        for (index, gray) in self.gray_code.iter_mut().enumerate() {
            if gray.digit < 2 {
                let from = self.row[gray.slot()];
                gray.digit += 1;
                return Some(Move::new(Disk::at(index), from, self.row[gray.slot()]));
            }
            // A carry: the disk stays where it is and turns round.
            *gray = GrayDigit { digit: 0, is_reflected: !gray.is_reflected };
        }
        None
    }
}
