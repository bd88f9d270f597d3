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
mod ranking;

use super::frontier::Frontier;
use super::limits::{Monitor, Stop};
use super::plain::PlainFrontier;
use super::space::{Code, Space};
use crate::error::{Error, Result};
use crate::puzzle::Rules;
use crate::work::Control;
use bound::LowerBound;
use canonical::{Canonical, DISKS_A_CHUNK, KEPT_PEGS, chunk_bits};

pub(crate) fn check_tower_fits(pegs: usize, disks: usize) -> Result<()> {
    // The largest disk is not stored.
    let most = Code::BITS as usize / chunk_bits(pegs) * DISKS_A_CHUNK + 1;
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
    let control = &control.on_pegs(pegs);
    let mut monitor = Monitor::new(control);
    monitor.expected_work = Some(cost::expected_work(pegs, disks)).filter(|&work| work > 0);
    let refusal = || cost::refusal(pegs, disks, control.memory_limit());
    if cost::is_sure_to_exceed(pegs, disks, monitor.limit) {
        return Err(refusal());
    }
    let clearing = FOR_PEGS[pegs - 4](disks - 1, known / 2, &mut monitor)
        .map_err(|stop| stop.into_error(refusal))?;
    Ok((clearing.map_or(known, |moves| 2 * moves + 1), monitor.widths))
}

type Search = fn(usize, usize, &mut Monitor) -> Result<Option<usize>, Stop>;

/// From four pegs on. A fixed number of them lets the compiler unroll the loops.
const FOR_PEGS: [Search; 6] = {
    use shortest_clearing as search;
    [search::<4>, search::<5>, search::<6>, search::<7>, search::<8>, search::<9>]
};

/// The fewest moves that take the disks from A and leave B empty, if they are fewer than `to_beat`.
fn shortest_clearing<const P: usize>(
    disks: usize,
    to_beat: usize,
    monitor: &mut Monitor,
) -> Result<Option<usize>, Stop> {
    let (space, bound) = (Canonical::<P>::new(disks), LowerBound::new(disks, monitor)?);
    let is_cleared = |code: Code| space.stacks(code)[..KEPT_PEGS] == [0; KEPT_PEGS];
    let all_on = |peg| std::array::from_fn(|it| u32::from(it == peg) * ((1 << disks) - 1));
    let least_cleared = space.code(&all_on(KEPT_PEGS));
    // Of its space, the frontier then uses only that every move can be taken back.
    let rules = Space::new(Rules::Classic, P, 0).expect("no disks are not too many");
    let mut frontier = PlainFrontier::new(rules).start_from(&[0]);
    for moves in 0..to_beat {
        // No cleared position has a lower code than the tower on C, and a layer is sorted.
        let last_codes = frontier.layer().iter().rev().take_while(|&&code| code >= least_cleared);
        if last_codes.copied().any(is_cleared) {
            return Ok(Some(moves));
        }
        let moves_left = to_beat - 1 - moves;
        if moves_left == 0 || frontier.width() == 0 {
            break;
        }
        let neighbours = |code, found: &mut _| space.push_neighbours(code, found);
        let prune = |found: &mut _| bound.prune(&space, found, moves_left - 1);
        let (width, held) = (frontier.width(), frontier.bytes() + bound.bytes());
        monitor.layer(width, held, |quota| frontier.advance_with(quota, neighbours, prune))?;
        // The tables take memory in each layer, but no time.
        monitor.work -= bound.bytes();
    }
    Ok(None)
}

/// A search that pruned too much would confirm any claim, so it has to refute a false one.
#[test]
fn a_claim_that_is_too_high_is_corrected() {
    let small = [(4, 11), (5, 10), (6, 9), (7, 8), (8, 8), (9, 7)].into_iter();
    let small = small.flat_map(|(pegs, most)| (1..=most).map(move |disks| (pegs, disks)));
    for (pegs, disks) in small.chain([(5, 16)]) {
        let puzzle = crate::PuzzleOptions::new().pegs(pegs).disks(disks).build().unwrap();
        let distance = puzzle.solve(&Control::new()).unwrap().moves().count();
        for claim in [distance, distance + 2, distance + 6] {
            let (found, _) = prove_tower(pegs, disks, claim, &Control::new()).unwrap();
            assert_eq!(found, distance, "{pegs} pegs, {disks} disks");
        }
    }
}
