//! Pegs that a position gives by number, which may count from 0 or from 1.

use super::PegNames;
use crate::error::{Advice, Change, Error, OptionName, Result};
use crate::puzzle::Peg;

/// The peg for each number. Unless `names` say where counting starts, only one way may fit.
pub(super) fn numbered_pegs(numbers: &[u8], pegs: usize, names: &PegNames) -> Result<Vec<Peg>> {
    // The pegs, or the first number that is no peg.
    let counted_from = |first: u64| -> Result<Vec<Peg>, u8> {
        let peg = |&number: &u8| {
            let index = u64::from(number).checked_sub(first).filter(|&index| index < pegs as u64);
            index.map(|index| Peg(index as u8)).ok_or(number)
        };
        numbers.iter().map(peg).collect()
    };
    if let Some(first) = names.first_number() {
        let last = first + pegs as u64 - 1;
        return counted_from(first).map_err(|number| {
            Error::invalid(format!("there is no peg {number}: the pegs are {first} to {last}"))
        });
    }
    match (counted_from(0), counted_from(1)) {
        (Ok(homes), Err(_)) | (Err(_), Ok(homes)) => Ok(homes),
        (Ok(from_zero), Ok(from_one)) => {
            let cause = format!(
                "\"{}\" could mean peg {} or peg {}, and a letter would say which",
                numbers[0], from_one[0], from_zero[0],
            );
            Err(Error::invalid(cause)
                .advising(Advice::set(OptionName::PegNames, 0))
                .advising(Advice::set(OptionName::PegNames, 1)))
        }
        (Err(_), Err(_)) => Err(match numbers.iter().find(|&&number| usize::from(number) > pegs) {
            Some(number) => Error::invalid(format!("there is no peg {number} among {pegs} pegs")),
            None => {
                Error::invalid(format!("{pegs} pegs cannot include both a peg 0 and a peg {pegs}"))
                    .advising(Advice::new(Change::Use, OptionName::Pegs).purpose("for more"))
            }
        }),
    }
}
