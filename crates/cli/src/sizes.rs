//! The number of disks: one, a range, or a position in its place.

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use hanoi_core::Count;

use crate::args::Start;

const LONGEST_RANGE: u64 = 10_000;

/// Bare or as an option.
#[derive(Debug, Args)]
pub struct Size {
    /// The number of disks, up to 1,000,000, or the start, such as 14-x-23
    #[arg(value_name = "N", allow_negative_numbers = true)]
    bare: Option<String>,
    #[command(flatten)]
    option: Disks,
}

#[derive(Debug, Args)]
pub struct Disks {
    /// The number of disks
    #[arg(
        short = 'n',
        long,
        value_name = "N",
        allow_negative_numbers = true,
        help_heading = "Puzzle"
    )]
    disks: Option<String>,
}

impl Size {
    /// The start, which may stand in the place of the size.
    pub fn start<'a>(&'a self, option: &'a Start) -> Result<Option<&'a str>> {
        ensure!(self.position().and(option.start.as_ref()).is_none(), "the start is given twice");
        Ok(self.position().or(option.start.as_deref()))
    }

    pub fn one(&self) -> Result<Option<usize>> {
        self.disks()?.one()
    }

    /// For a command that has no start.
    pub fn one_alone(&self) -> Result<Option<usize>> {
        ensure!(self.position().is_none(), "this command takes a number of disks, and no position");
        self.one()
    }

    /// `None` unless it is written as several sizes.
    pub fn range(&self) -> Result<Option<Vec<usize>>> {
        let disks = self.disks()?;
        disks.is_range().then(|| disks.all()).transpose()
    }

    fn disks(&self) -> Result<Disks> {
        let bare = self.bare.as_ref().filter(|_| self.position().is_none());
        ensure!(
            bare.and(self.option.disks.as_ref()).is_none(),
            "the number of disks is given twice"
        );
        Ok(Disks { disks: bare.or(self.option.disks.as_ref()).cloned() })
    }

    /// Digits alone are a size, and with one dash a range.
    fn position(&self) -> Option<&str> {
        let is_peg = |letter: char| matches!(letter.to_ascii_uppercase(), 'A'..='I');
        self.bare.as_deref().filter(|text| {
            text.contains(['[', ':', '@', '|', '/'])
                || text.matches('-').count() > 1 && !text.contains("..")
                || !text.is_empty() && text.chars().all(is_peg)
        })
    }
}

impl Disks {
    pub fn all(&self) -> Result<Vec<usize>> {
        let sizes = numbers(self.disks.as_deref()).context("the number of disks")?;
        Ok(sizes.into_iter().map(|disks| disks.try_into().unwrap_or(usize::MAX)).collect())
    }

    pub fn one(&self) -> Result<Option<usize>> {
        let Some(text) = &self.disks else { return Ok(None) };
        ensure!(!self.is_range(), "this command takes one number of disks, and no range");
        let Ok(count) = text.trim().parse::<Count>() else {
            bail!("the number of disks is a whole number, 0 or more, not {text:.40?}")
        };
        // The core states the limit, also for a number too large to pass on.
        Ok(Some(count.to_u64().and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX)))
    }

    /// Not "1,000", which is one number with a comma.
    fn is_range(&self) -> bool {
        let is_range =
            |text: &str| text.contains("..") || text.trim_start_matches('-').contains('-');
        self.disks.as_deref().is_some_and(is_range)
    }
}

/// `6`, `5..10` or `5-10` with both ends, or several of those with commas.
pub fn numbers(text: Option<&str>) -> Result<Vec<u64>> {
    let mut numbers = Vec::new();
    for part in text.iter().flat_map(|text| text.split(',')) {
        let ends = ["..=", "..", "-"].iter().find_map(|between| part.split_once(between));
        let (first, last) = ends.unwrap_or((part, part));
        let number = |text: &str| text.trim().parse::<u64>();
        let (first, last) = (number(first).ok().zip(number(last).ok())).with_context(|| {
            format!("{part:?} is neither a whole number nor a range such as 5..10")
        })?;
        ensure!(first <= last, "the range {first}..{last} goes downwards");
        ensure!(last - first < LONGEST_RANGE, "a range has at most {LONGEST_RANGE} numbers");
        numbers.extend(first..=last);
    }
    Ok(numbers)
}
