//! Counting solutions on three classic pegs, without walking.
//!
//! While the largest disk rests, the others make a smaller copy of the state graph. So the graph is
//! three copies, joined by the three moves of that disk, and so is each copy in turn:
//!
//! ```text
//!             /\                 A path can enter or leave a copy only at a corner, and at each
//!            /S \                corner only once. So all that the rest of the graph sees of a
//!           /____\               copy is its usage:
//!          /      \
//!        /\        /\                 .           .           |           |
//!       /  \      / G\               / \         / \         /S\         /S\
//!      /____\----/____\             /___\      -=====-      /___\      -=====-
//!                                  unused      crossed       left    left, crossed later
//! ```
//!
//! For each usage we keep the number of ways to draw it. A copy's numbers are sums of products of
//! its three parts' numbers, so counting takes a few multiplications for each disk. Teufl and
//! Wagner count on such graphs in this way, in "Enumeration problems for classes of self-similar
//! graphs" (2007).
//!
//! | File | Job |
//! |---|---|
//! | `usage` | The usages, and which three of them fit together |
//! | `subgraph` | The ways inside a copy, from the smallest copies up |
//! | `cursor` | The ways to finish a partial solution, from the whole graph down |
//! | `crossings` | A table that spares the cursor the smallest copies |
//! | `weight`, `polynomial` | What is counted: all ways, the longest, or those of each length |

mod crossings;
mod cursor;
mod polynomial;
mod subgraph;
mod usage;
mod weight;

use std::collections::BTreeMap;

use dashu_int::UBig;

pub(super) use cursor::Cursor;
pub(super) use polynomial::Polynomial;
pub(super) use weight::{Longest, Weight};

use super::{Explorer, Walk};
use crate::error::{Advice, Change, Error, OptionName, Result};
use crate::puzzle::Count;
use crate::work::Control;
use subgraph::Counter;

/// Each disk more triples the digits: 17 disks have 15 million of them in the free walk.
const MAX_DISKS: usize = 17;
pub(super) const MAX_DISKS_BY_LENGTH: usize = 9;

pub(super) fn count(explorer: &Explorer, control: &Control) -> Result<Count> {
    if explorer.puzzle.disks() > MAX_DISKS && only_length(explorer).is_none() {
        return Err(Error::limit(format!(
            "solutions are counted for at most {MAX_DISKS} disks: each disk triples the digits of the answer"
        )));
    }
    total::<UBig>(explorer, control).map(Count)
}

pub(super) fn count_by_length(
    explorer: &Explorer,
    control: &Control,
) -> Result<BTreeMap<u64, Count>> {
    if explorer.puzzle.disks() > MAX_DISKS_BY_LENGTH && only_length(explorer).is_none() {
        return Err(Error::limit(format!(
            "solutions are counted by length for at most {MAX_DISKS_BY_LENGTH} disks"
        ))
        .advising(Advice::new(Change::LeaveOut, OptionName::ByLength).purpose("for their total")));
    }
    let counts = total::<Polynomial>(explorer, control)?.into_terms();
    Ok(counts.map(|(length, count)| (length as u64, Count(count))).collect())
}

/// All of the walk's solutions, whatever its limits.
pub(super) fn total<W: Weight>(explorer: &Explorer, control: &Control) -> Result<W> {
    let puzzle = &explorer.puzzle;
    if let Some(length) = only_length(explorer) {
        let mut total = W::default();
        total.add(W::one(), length);
        return Ok(total);
    }
    if puzzle.towers().is_some() {
        let counter = Counter::new(explorer.walk, puzzle.disks(), control)?;
        return Ok(counter.into_crossings());
    }
    let counter = Counter::new(explorer.walk, puzzle.disks() - 1, control)?;
    Ok(counter.whole_graph(Some(puzzle.start()), puzzle.goal())?.into_paths())
}

/// The length of the one solution, if the walk has no choice from the start.
pub(super) fn only_length(Explorer { puzzle, walk, .. }: &Explorer) -> Option<usize> {
    let (start, goal, rules) = (puzzle.start(), puzzle.goal(), puzzle.rules());
    let wins = |step| start.after(rules, step).is_ok_and(|after| after == *goal);
    if start == goal {
        return Some(0);
    }
    (*walk == Walk::Strict && start.legal_moves(rules).any(wins)).then_some(1)
}
