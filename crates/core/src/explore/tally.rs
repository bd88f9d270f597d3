//! Walking for the totals alone, on several threads.

use std::borrow::Borrow;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Explorer;
use super::forks::ForkMap;
use super::walker::{Terrain, Turn, Walker};
use crate::accessors::accessors;
use crate::control::Control;
use crate::error::Result;
use crate::parallel;

/// The totals of a walk.
///
/// ```
/// use hanoi_core::{Control, Explorer, Puzzle};
/// let tally = Explorer::new(&Puzzle::classic(4).unwrap()).tally(&Control::new()).unwrap();
/// assert_eq!((tally.solutions(), tally.by_length()[&15]), (1872, 1));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    pub(crate) solutions: u64,
    pub(crate) states: u64,
    pub(crate) by_length: BTreeMap<u64, u64>,
    pub(crate) complete: bool,
}

accessors! {
    Tally;
    let tally = Explorer::new(&Puzzle::classic(2)?).tally(&Control::new())?;
    /// The solutions found.
    solutions -> u64 => 2;
    /// How often the walk entered a position: the start, dead ends and each arrival at the goal.
    states -> u64 => 9;
    /// The number of solutions of each length.
    by_length.borrow() -> &BTreeMap<u64, u64> => &[(3, 1), (5, 1)].into();
    /// False if the walk was stopped before it had done what was asked.
    complete -> bool => true;
}

impl Tally {
    #[inline]
    pub(super) fn enter(&mut self, walker: &Walker) {
        self.states += 1;
        if walker.is_at_goal() {
            self.add_solutions(walker.depth() as u64, 1);
        }
    }

    pub(super) fn add_solutions(&mut self, length: u64, solutions: u64) {
        self.solutions += solutions;
        *self.by_length.entry(length).or_default() += solutions;
    }

    fn merged(mut self, other: Self) -> Self {
        other
            .by_length
            .into_iter()
            .for_each(|(length, solutions)| self.add_solutions(length, solutions));
        Self {
            states: self.states + other.states,
            complete: self.complete && other.complete,
            ..self
        }
    }
}

/// When a walk gives up, unless the caller's budget of states says otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Patience {
    Endless,
    AboutAMinute,
}

/// A minute's worth on two cores, counted in work so that the outcome repeats.
const MINUTE_OF_WALKER: u64 = 6_000_000_000;
const MINUTE_OF_FORKS: u64 = 25_000_000_000;

/// The running totals of all threads.
pub(super) struct Scoreboard<'a> {
    control: &'a Control,
    total: Option<u64>,
    most_effort: u64,
    solutions: AtomicU64,
    states: AtomicU64,
    effort: AtomicU64,
}

/// One thread's solutions, states and effort.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Score(pub u64, pub u64, pub u64);

impl Scoreboard<'_> {
    /// Adds a thread's gains since `posted`, and says whether the walk goes on.
    pub(super) fn post(&self, posted: &mut Score, now: Score) -> bool {
        let add = |sum: &AtomicU64, gain| sum.fetch_add(gain, Relaxed) + gain;
        let solutions = add(&self.solutions, now.0 - posted.0);
        let states = add(&self.states, now.1 - posted.1);
        let effort = add(&self.effort, now.2 - posted.2);
        *posted = now;
        report(self.control, solutions, states, self.total);
        !self.control.is_cancelled()
            && self.control.budget.map_or(effort <= self.most_effort, |most| states <= most)
    }
}

pub(super) fn report(control: &Control, solutions: u64, states: u64, total: Option<u64>) {
    match total {
        Some(_) => control.report(solutions, total, "solutions"),
        None => control.report(states, None, "states"),
    }
}

pub(super) fn tally(explorer: &Explorer, control: &Control, patience: Patience) -> Result<Tally> {
    let terrain = Arc::new(Terrain::new(explorer, control)?);
    let map = ForkMap::new(explorer, &terrain);
    let most_effort = match (patience, &map) {
        (Patience::Endless, _) => u64::MAX,
        (Patience::AboutAMinute, Some(_)) => MINUTE_OF_FORKS,
        (Patience::AboutAMinute, None) => MINUTE_OF_WALKER * 3 / explorer.puzzle.pegs() as u64,
    };
    let [solutions, states, effort, tickets] = Default::default();
    let board = Scoreboard {
        control,
        total: explorer.expected_solutions(),
        most_effort,
        solutions,
        states,
        effort,
    };
    // The first K solutions are a matter of order, which one thread keeps for free.
    let threads =
        if explorer.limit.is_some() { 1 } else { control.thread_count().min(terrain.room) };
    let shares = parallel::on_threads(threads, |thread| match &map {
        Some(map) => map.walk(thread, threads, &board),
        None => {
            walk_share(Walker::new(terrain.clone()), thread == 0, &tickets, explorer.limit, &board)
        }
    });
    let mut tally = shares.into_iter().reduce(Tally::merged).unwrap_or_default();
    tally.complete &= control.budget.is_none_or(|most| tally.states <= most);
    Ok(tally)
}

/// The tree is shared out at the level where it has branched about this much.
const SHARED_WIDTH: usize = 1 << 18;

/// Every thread walks the top of the tree, which the leader counts. Each subtree below it goes to
/// whichever thread draws its ticket.
fn walk_share(
    mut walker: Walker,
    is_leader: bool,
    tickets: &AtomicU64,
    limit: Option<u64>,
    board: &Scoreboard,
) -> Tally {
    let (mut tally, mut posted) = (Tally::default(), Score::default());
    // How much the tree has branched at each depth of its top.
    let mut widths: Vec<usize> = Vec::new();
    let (mut subtrees, mut ticket) = (0, None);
    for turns in 1u64.. {
        let effort = turns + walker.scouted();
        if effort > posted.2 + (1 << 16)
            && !board.post(&mut posted, Score(tally.solutions, tally.states, effort))
        {
            break;
        }
        let turn = if limit == Some(tally.solutions) {
            Ok(Turn::Finished)
        } else {
            walker.turn(board.control)
        };
        match turn {
            Ok(Turn::Entered) if walker.depth() > widths.len() => tally.enter(&walker),
            Ok(Turn::Entered) => {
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
            Ok(Turn::Left(_)) => widths.truncate(walker.depth() + 1),
            Ok(Turn::Pruned(_)) => {}
            Ok(Turn::Finished) => return Tally { complete: true, ..tally },
            Err(_) => break,
        }
    }
    tally
}
