//! Walking for the totals alone, on several threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Explorer;
use super::diagram::DecisionDiagram;
use super::progress::{Counts, SharedProgress};
use super::tally::Tally;
use super::walker::{Event, GameTree, Walker};
use crate::error::Result;
use crate::work::Control;
use crate::work::parallel;

/// When a walk gives up, unless the caller's budget of states says otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum WorkLimit {
    Unlimited,
    AboutAMinute,
}

/// A minute's worth on two cores, counted in work so that the outcome repeats.
const MINUTE_OF_WALKER: u64 = 6_000_000_000;
const MINUTE_OF_DIAGRAM: u64 = 25_000_000_000;

/// The same for one thread. A state costs more on more pegs.
pub(super) fn minute_of_one_walker(pegs: usize) -> u64 {
    MINUTE_OF_WALKER * 3 / pegs as u64 / 2
}

pub(super) fn tally(
    explorer: &Explorer,
    control: &Control,
    work_limit: WorkLimit,
) -> Result<Tally> {
    let tree = Arc::new(GameTree::new(explorer, control)?);
    let diagram = DecisionDiagram::new(explorer, &tree);
    let most_effort = match (work_limit, &diagram) {
        (WorkLimit::Unlimited, _) => u64::MAX,
        (WorkLimit::AboutAMinute, Some(_)) => MINUTE_OF_DIAGRAM,
        (WorkLimit::AboutAMinute, None) => 2 * minute_of_one_walker(explorer.puzzle.pegs()),
    };
    let progress = SharedProgress::new(control, explorer.expected_solutions(), most_effort);
    let tickets = AtomicU64::new(0);
    // The first K solutions are a matter of order, which one thread keeps for free.
    let threads =
        if explorer.sought().is_some() { 1 } else { control.thread_count().min(tree.max_walkers) };
    let shares = parallel::on_threads(threads, |thread| match &diagram {
        Some(diagram) => diagram.walk(thread, threads, &progress),
        None => walk_share(
            Walker::new(tree.clone()),
            thread == 0,
            &tickets,
            explorer.sought(),
            &progress,
        ),
    });
    let mut tally = shares.into_iter().reduce(Tally::merged).unwrap_or_default();
    tally.complete &= control.budget.is_none_or(|most| tally.states <= most);
    Ok(tally)
}

/// The tree is shared out at the level where it has branched about this much.
const SHARED_WIDTH: usize = 1 << 18;
const EFFORT_AN_UPDATE: u64 = 1 << 16;

/// Every thread walks the top of the tree, which the leader counts. Each subtree below it goes to
/// whichever thread draws its ticket.
fn walk_share(
    mut walker: Walker,
    is_leader: bool,
    tickets: &AtomicU64,
    limit: Option<u64>,
    progress: &SharedProgress,
) -> Tally {
    let (mut tally, mut published) = (Tally::default(), Counts::default());
    // How much the tree has branched at each depth of its top.
    let mut widths: Vec<usize> = Vec::new();
    let (mut subtrees, mut ticket) = (0, None);
    for events in 1u64.. {
        let effort = events + walker.pruning_effort();
        if effort > published.effort + EFFORT_AN_UPDATE
            && !progress.publish(
                &mut published,
                Counts { solutions: tally.solutions, states: tally.states, effort },
            )
        {
            break;
        }
        let event = if limit == Some(tally.solutions) {
            Ok(Event::Finished)
        } else {
            walker.next_event(progress.control)
        };
        match event {
            Ok(Event::Entered) if walker.depth() > widths.len() => tally.enter(&walker),
            Ok(Event::Entered) => {
                let width = widths.last().map_or(1, |width| width * walker.candidates.len());
                if width < SHARED_WIDTH {
                    widths.push(width);
                    if is_leader {
                        tally.enter(&walker);
                    }
                    continue;
                }
                if *ticket.get_or_insert_with(|| tickets.fetch_add(1, Relaxed)) == subtrees {
                    ticket = None;
                    tally.enter(&walker);
                } else {
                    walker.leave();
                }
                subtrees += 1;
            }
            Ok(Event::Left(_)) => widths.truncate(walker.depth() + 1),
            Ok(Event::Pruned(_)) => {}
            Ok(Event::Finished) => return Tally { complete: true, ..tally },
            Err(_) => break,
        }
    }
    tally
}
