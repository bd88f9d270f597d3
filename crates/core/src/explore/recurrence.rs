//! Counting a classic tower's solutions without walking.
//!
//! A path that repeats no position moves the largest disk once or twice. So it is two solutions
//! for the smaller disks and one move, or three and two moves. With x marking a move:
//! Q(n+1) = x·Q(n)² + x²·Q(n)³. The free walk starts from Q(0) = 1, and the strict one, in which
//! a lone disk has just one way, from Q(1) = x.

use std::collections::BTreeMap;

use dashu_int::{UBig, ops::BitTest};

use super::Walk;
use crate::advice::{Advice, Change, OptionName};
use crate::control::Control;
use crate::count::Count;
use crate::error::{Error, Result};

/// Each disk more triples the digits: 17 disks have 15 million of them in the free walk.
const MAX_DISKS: usize = 17;
const MAX_DISKS_BY_LENGTH: usize = 9;

/// Q at x = 2^`bits`.
fn evaluate(disks: usize, walk: Walk, bits: usize, control: &Control) -> Result<UBig> {
    let (known, value) =
        if walk == Walk::Strict && disks > 0 { (1, UBig::ONE << bits) } else { (0, UBig::ONE) };
    (known..disks).try_fold(value, |q, _| {
        let square = q.sqr();
        control.check_cancelled()?;
        Ok((square * ((q << bits) + 1u8)) << bits)
    })
}

pub(super) fn count(disks: usize, walk: Walk, control: &Control) -> Result<Count> {
    if disks > MAX_DISKS {
        return Err(Error::limit(format!(
            "solutions are counted for at most {MAX_DISKS} disks: each disk triples the digits of the answer"
        )));
    }
    Ok(Count(evaluate(disks, walk, 0, control)?))
}

/// With x larger than any coefficient, the coefficients are simply the digits of Q in base x.
pub(super) fn count_by_length(
    disks: usize,
    walk: Walk,
    control: &Control,
) -> Result<BTreeMap<u64, Count>> {
    if disks > MAX_DISKS_BY_LENGTH {
        return Err(Error::limit(format!(
            "solutions are counted by length for at most {MAX_DISKS_BY_LENGTH} disks"
        ))
        .advising(Advice::new(Change::LeaveOut, OptionName::ByLength).purpose("for their total")));
    }
    let digit_bytes = evaluate(disks, walk, 0, control)?.bit_len().div_ceil(8);
    let packed = evaluate(disks, walk, 8 * digit_bytes, control)?.to_le_bytes();
    let digits = packed.chunks(digit_bytes).map(|digit| Count(UBig::from_le_bytes(digit)));
    Ok((0..).zip(digits).filter(|(_, count)| !count.0.is_zero()).collect())
}
