//! Reading a position in any of its notations.

use std::str::FromStr;

use serde::Deserialize;

use crate::error::wording::quoted;
use crate::error::{Error, Result};
use crate::puzzle::{MAX_DISKS, Peg, Position, check_size};

/// A position as it was written, before the rest of the puzzle fills in what it leaves open.
#[derive(Debug)]
pub(crate) enum Written {
    /// Stacks or JSON, which state both the disks and the pegs.
    Stacks(Position),
    /// A peg for each disk, smallest first.
    Letters(Vec<Peg>),
    Tower(Peg),
    /// A peg's number for each of two or more disks, smallest first.
    Digits(Vec<u8>),
    NumberedTower(u8),
}

const PEG_SEPARATORS: [char; 3] = ['-', '/', '|'];

impl Written {
    /// In stacks, the smallest disk has the number `first_disk`.
    pub(crate) fn read(text: &str, first_disk: u64) -> Result<Self> {
        check_extent(text)?;
        let is_blank = |character: &char| character.is_whitespace() || *character == '\u{feff}';
        let packed: String = text.chars().filter(|character| !is_blank(character)).collect();
        let packed = packed.to_ascii_lowercase();
        if packed.contains(':') {
            Err(Error::invalid(format!(
                "{} is not a whole board; name each peg once, as in 'A: 3 2, B: 1, C: empty'",
                quoted(text)
            )))
        } else if packed.starts_with('[') {
            from_stacks(&json_stacks(text.trim_start_matches('\u{feff}'))?, first_disk)
                .map(Self::Stacks)
        } else if packed.contains(PEG_SEPARATORS) {
            from_stacks(&text_stacks(&packed, first_disk)?, first_disk).map(Self::Stacks)
        } else if let [digit @ b'0'..=b'9'] = packed.as_bytes() {
            Ok(Self::NumberedTower(digit - b'0'))
        } else if let [letter @ b'a'..=b'z'] = packed.as_bytes() {
            Ok(Self::Tower(Peg(letter - b'a')))
        } else if !packed.is_empty() && packed.bytes().all(|byte| byte.is_ascii_lowercase()) {
            Ok(Self::Letters(packed.bytes().rev().map(|letter| Peg(letter - b'a')).collect()))
        } else if !packed.is_empty() && packed.bytes().all(|byte| byte.is_ascii_digit()) {
            Ok(Self::Digits(packed.bytes().rev().map(|digit| digit - b'0').collect()))
        } else {
            Err(Error::invalid(format!(
                "{} is not a position; write stacks (14-x-23), JSON ([[4,1],[],[3,2]]), \
                 a peg per disk (ACCA) or a tower's peg (C)",
                quoted(text)
            )))
        }
    }

    /// Whether the text is meant as stacks or JSON, be it right or wrong.
    pub(super) fn shows_stacks(text: &str) -> bool {
        text.starts_with('[') || text.contains(PEG_SEPARATORS)
    }

    pub(crate) fn disks(&self) -> Option<usize> {
        match self {
            Self::Stacks(position) => Some(position.disks()),
            Self::Letters(homes) => Some(homes.len()),
            Self::Digits(numbers) => Some(numbers.len()),
            Self::Tower(_) | Self::NumberedTower(_) => None,
        }
    }

    pub(crate) fn pegs(&self) -> Option<usize> {
        match self {
            Self::Stacks(position) => Some(position.pegs()),
            _ => None,
        }
    }
}

impl FromStr for Position {
    type Err = Error;

    /// Letters mean three pegs. For more, for digits and for towers, use
    /// [`PuzzleOptions`](crate::PuzzleOptions).
    fn from_str(text: &str) -> Result<Self> {
        match Written::read(text, 1)? {
            Written::Stacks(position) => Ok(position),
            Written::Letters(homes) => Position::new(3, homes),
            Written::Digits(_) => Err(Error::invalid(format!(
                "{} is not a position without a puzzle that numbers its pegs; write letters (ACCA) or stacks (14-x-23)",
                quoted(text)
            ))),
            Written::Tower(_) | Written::NumberedTower(_) => Err(Error::invalid(format!(
                "{} names a tower but not its height; write its stacks, as in 123-x-x",
                quoted(text)
            ))),
        }
    }
}

/// Refuses oversized text before any of it is stored.
fn check_extent(text: &str) -> Result<()> {
    let count = |wanted: &[u8]| text.bytes().filter(|byte| wanted.contains(byte)).count();
    let pegs = if text.contains('[') { count(b"]").saturating_sub(1) } else { count(b"-/|") + 1 };
    let disks =
        if text.contains(',') { count(b",").saturating_sub(pegs) } else { count(b"123456789") };
    check_size(pegs.max(3), disks)
}

/// A disk's number in JSON, where data frames write 2 as 2.0.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct WholeNumber(u64);

impl TryFrom<f64> for WholeNumber {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        let whole = number as u64;
        if whole as f64 == number { Ok(Self(whole)) } else { Err("not a whole number") }
    }
}

fn json_stacks(text: &str) -> Result<Vec<Vec<u64>>> {
    let stacks: Vec<Vec<WholeNumber>> = serde_json::from_str(text).map_err(|error| {
        Error::invalid(format!(
            "a position in JSON is one list of disk numbers per peg, as in [[4,1],[],[3,2]]; \
             this one goes wrong at line {}, column {}",
            error.line(),
            error.column()
        ))
    })?;
    Ok(stacks.iter().map(|stack| stack.iter().map(|disk| disk.0).collect()).collect())
}

fn text_stacks(packed: &str, first_disk: u64) -> Result<Vec<Vec<u64>>> {
    if packed.contains('-') && packed.contains(['/', '|']) {
        return Err(Error::invalid(
            "a dash could part two pegs or be an empty one; write an empty peg as x, as in 14|x|23",
        ));
    }
    let has_commas = packed.contains(',');
    // Counted from 0, "10" is two disks, unless there are more than single digits can number.
    let has_disk_ten = packed.contains("10")
        && (first_disk == 1 || packed.bytes().filter(u8::is_ascii_digit).count() > 10);
    if !has_commas && has_disk_ten {
        return Err(Error::invalid(
            "from 10 disks on, put commas between the disks, as in 1,4,10-x-2,3",
        ));
    }
    let disk = |text: &str| {
        let number = text.parse().ok().filter(|_| !text.starts_with('+'));
        number.ok_or_else(|| Error::invalid(format!("{} is not a disk number", quoted(text))))
    };
    let stack = |text: &str| {
        let pieces = text.split_inclusive(|character| !has_commas || character == ',');
        pieces
            .map(|piece| piece.trim_matches([',', 'x']))
            .filter(|piece| !piece.is_empty())
            .map(disk)
            .collect()
    };
    packed.split(PEG_SEPARATORS).map(stack).collect()
}

/// Checks that the stacks hold each disk from `first_disk` on once, and that all run the same way.
pub(super) fn from_stacks(stacks: &[Vec<u64>], first_disk: u64) -> Result<Position> {
    let disks = stacks.iter().map(Vec::len).sum();
    check_size(stacks.len(), disks)?;
    let mut homes = vec![None; disks];
    for (peg, stack) in Peg::all(stacks.len()).zip(stacks) {
        for &disk in stack {
            if disk < first_disk {
                return Err(Error::invalid(
                    "there is no disk 0: the smallest is 1, and x marks an empty peg",
                ));
            }
            // A number beyond N leaves a gap, which is reported below.
            let home = homes.get_mut((disk - first_disk).min(MAX_DISKS as u64) as usize);
            if home.is_some_and(|home| home.replace(peg).is_some()) {
                return Err(Error::invalid(format!("disk {disk} appears twice")));
            }
        }
    }
    if let Some(gap) = homes.iter().position(Option::is_none) {
        let (missing, largest) =
            (gap as u64 + first_disk, stacks.iter().flatten().max().unwrap_or(&0));
        let run_together = if *largest > 9 {
            format!(", and {largest} was read as one disk")
        } else {
            String::new()
        };
        return Err(Error::invalid(format!("disk {missing} is missing{run_together}")));
    }
    check_order(stacks)?;
    Position::new(stacks.len(), homes.into_iter().flatten())
}

fn check_order(stacks: &[Vec<u64>]) -> Result<()> {
    let mut first_direction = None;
    for (peg, stack) in Peg::all(stacks.len()).zip(stacks).filter(|(_, stack)| stack.len() > 1) {
        let rises = stack[0] < stack[1];
        if let Some(&[a, b, c]) = stack.windows(3).find(|run| (run[1] < run[2]) != rises) {
            return Err(Error::invalid(format!(
                "disks {a}, {b} and {c} are out of order on peg {peg}: a larger disk would lie on a smaller one"
            )));
        }
        let (other, other_rises) = *first_direction.get_or_insert((peg, rises));
        if rises != other_rises {
            return Err(Error::invalid(format!(
                "the disks on pegs {other} and {peg} run in opposite order; write every stack top first \
                 or every stack bottom first"
            )));
        }
    }
    Ok(())
}
