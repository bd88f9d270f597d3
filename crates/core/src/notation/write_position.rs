//! Positions as stacks, as letters and as JSON.

use std::fmt;

use super::PegNames;
use crate::puzzle::{MAX_PEGS, Peg, Position, Puzzle};

/// Up to here a disk is one digit.
const MAX_PADDED_DISKS: usize = 9;
const MAX_PADDED_BYTES: usize = MAX_PEGS * (MAX_PADDED_DISKS + 1);

impl Position {
    /// The stacks as JSON, bottom first.
    pub fn to_json(&self) -> String {
        crate::notation::json::to_json(self)
    }

    /// A peg for each disk, largest first: the shortest notation, and one that needs no escaping.
    pub fn to_letters(&self) -> String {
        self.peg_per_disk(&PegNames::Letters)
    }

    pub(crate) fn peg_per_disk(&self, names: &PegNames) -> String {
        self.homes().iter().rev().map(|&peg| names.name(peg)).collect()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut short, mut long) = ([0; MAX_PADDED_BYTES], Vec::new());
        let text = if self.disks() <= MAX_PADDED_DISKS {
            padded_stacks(&mut short, self)
        } else {
            long.reserve(3 * self.disks() + 10 * self.pegs());
            push_stacks(&mut long, self);
            &long
        };
        f.pad(std::str::from_utf8(text).map_err(|_| fmt::Error)?)
    }
}

/// The start, the goal and the rules, in a few words.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} to {} under {} rules", self.start(), self.goal(), self.rules()))
    }
}

/// Appends the stacks, top disk first: padded up to 9 disks, and with commas from 10.
pub(crate) fn push_stacks(text: &mut Vec<u8>, position: &Position) {
    if position.disks() <= MAX_PADDED_DISKS {
        return text.extend_from_slice(padded_stacks(&mut [0; MAX_PADDED_BYTES], position));
    }
    for peg in Peg::all(position.pegs()) {
        if peg != Peg::A {
            text.push(b'-');
        }
        if position.top(peg).is_none() {
            text.push(b'x');
        } else {
            for disk in position.stack(peg) {
                push_number(text, disk.0);
                text.push(b',');
            }
            text.pop();
        }
    }
}

/// Each stack is filled from its end, the largest disk first.
fn padded_stacks<'a>(text: &'a mut [u8; MAX_PADDED_BYTES], position: &Position) -> &'a [u8] {
    let width = position.disks().max(1) + "-".len();
    let mut ends: [usize; MAX_PEGS] = std::array::from_fn(|peg| (peg + 1) * width - 1);
    text.fill(b'x');
    ends[..position.pegs()].iter().for_each(|&end| text[end] = b'-');
    for (index, peg) in position.homes().iter().enumerate().rev() {
        ends[peg.index()] -= 1;
        text[ends[peg.index()]] = b'1' + index as u8;
    }
    &text[..position.pegs() * width - 1]
}

#[inline]
pub(crate) fn push_number(text: &mut Vec<u8>, number: u32) {
    match number {
        0..10 => text.push(b'0' + number as u8),
        10..100 => text.extend([b'0' + (number / 10) as u8, b'0' + (number % 10) as u8]),
        _ => text.extend(itoa::Buffer::new().format(number).as_bytes()),
    }
}
