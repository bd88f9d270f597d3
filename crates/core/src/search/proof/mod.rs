//! Showing by exhaustive search that no solution for a tower is shorter than a known one.
//!
//! Before the largest disk first moves, the others have to leave its peg and keep off another. Say
//! that this *clearing* takes at least m moves. Played backwards, so does all that follows the
//! largest disk's last move. Hence a solution has at least 2m + 1 moves. It needs no more, because
//! the second half can mirror the first.
//!
//! So the search is for a clearing that is shorter than the known solution's. It goes breadth
//! first, and takes positions up to a renaming of the spare pegs (`canonical`). It drops one that
//! cannot be cleared in time, which exact tables for fewer disks can often tell (`bound`). This is
//! the method of Korf and Felner, "Recent progress in heuristic search: a case study of the
//! four-peg Towers of Hanoi problem" (2007).

mod bound;
mod canonical;
mod cost;

use super::frontier::Frontier;
use super::limits::{Monitor, Stop, too_large};
use super::plain::PlainFrontier;
use super::space::{Code, Space};
use crate::error::{Error, Result};
use crate::puzzle::Rules;
use crate::work::Control;
use bound::LowerBound;
use canonical::{KEPT_PEGS, push_neighbours};

pub(crate) fn check_tower_fits(pegs: usize, disks: usize) -> Result<()> {
    // The largest disk is not stored.
    let most = Space::most_disks(pegs) + 1;
    if disks > most {
        return Err(Error::limit(format!("on {pegs} pegs a proof takes at most {most} disks")));
    }
    Ok(())
}

/// The distance, and the width of each layer. Some solution has `known` moves.
pub(crate) fn prove_tower(
    pegs: usize,
    disks: usize,
    known: usize,
    control: &Control,
) -> Result<(usize, Vec<u64>)> {
    let space = Space::new(Rules::Classic, pegs, disks - 1)?;
    let control = &control.on_pegs(pegs);
    let mut monitor = Monitor::new(control);
    monitor.expected_work = cost::expected_work(pegs, disks);
    let limit = monitor.limit;
    let refusal = || {
        too_large(
            "proof",
            disks,
            limit,
            cost::likely_bytes(pegs, disks),
            cost::most_disks_that_fit(pegs, disks, limit),
        )
    };
    if cost::is_sure_to_exceed(pegs, disks, limit) {
        return Err(refusal());
    }
    let clearing = shortest_clearing(space, known / 2, &mut monitor)
        .map_err(|stop| stop.into_error(refusal))?;
    Ok((clearing.map_or(known, |moves| 2 * moves + 1), monitor.widths))
}

/// The fewest moves that take the disks from A and leave B empty, if they are fewer than `to_beat`.
fn shortest_clearing(
    space: Space,
    to_beat: usize,
    monitor: &mut Monitor,
) -> Result<Option<usize>, Stop> {
    let bound = LowerBound::new(space, monitor)?;
    let is_cleared =
        |code: Code| (0..space.disks).all(|disk| space.home(code, disk).0 >= KEPT_PEGS);
    let mut frontier = PlainFrontier::new(space).start_from(&[0]);
    for moves in 0..to_beat {
        if frontier.layer().iter().any(|&code| is_cleared(code)) {
            return Ok(Some(moves));
        }
        let moves_left = to_beat - 1 - moves;
        if moves_left == 0 || frontier.width() == 0 {
            break;
        }
        // The allocator keeps about as much again as the layers hold, from merging the ones before.
        let held = 2 * frontier.bytes() + bound.bytes();
        monitor.layer(frontier.width(), held, |quota| {
            frontier.advance_with(
                quota,
                |code, found| push_neighbours(&space, code, found),
                |found| bound.prune(found, moves_left - 1),
            )
        })?;
        // The tables take memory in each layer, but no time.
        monitor.work -= bound.bytes();
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PuzzleOptions;

    /// A search that pruned too much would confirm any claim, so it has to refute a false one.
    #[test]
    fn a_claim_that_is_too_high_is_corrected() {
        for (pegs, most_disks) in [(4, 11), (5, 10), (6, 9), (7, 8), (8, 8), (9, 7)] {
            for disks in 1..=most_disks {
                let puzzle = PuzzleOptions::new().pegs(pegs).disks(disks).build().unwrap();
                let distance = puzzle.solve(&Control::new()).unwrap().moves().count();
                for claim in [distance, distance + 2, distance + 6] {
                    let (found, _) = prove_tower(pegs, disks, claim, &Control::new()).unwrap();
                    assert_eq!(found, distance, "{pegs} pegs, {disks} disks");
                }
            }
        }
    }
}
