//! The fast exhaustive walk, for up to five disks on three classic pegs.
//!
//! What lies ahead of a walk depends only on where it stands and on which free positions are
//! still on some way to the goal. Billions of paths run through just a few thousand such
//! situations, so their pruning is worked out once, into a map of forks with the forced moves
//! between them merged. The walk then follows that map to every single solution. The map holds no
//! totals: each solution is counted on arrival.

use std::collections::HashMap;

use super::Explorer;
use super::graph::{Graph, Node, NodeSet, Step};
use super::tally::{Score, Scoreboard, Tally};
use super::walker::Terrain;

const MAX_POSITIONS: usize = 243;
/// A subtree with at most this many forks in a row is walked in one go, by one thread.
const TASK_HEIGHT: u8 = 22;
const GOAL: u32 = u32::MAX;

/// A run of forced moves, up to the next fork or the goal.
#[derive(Debug, Clone, Copy)]
struct Lane {
    end: u32,
    moves: u8,
    /// The fewest moves to the goal by this lane, for the limit on length.
    shortest: u8,
    /// The most forks that can follow.
    height: u8,
}

#[derive(Debug)]
pub(super) struct ForkMap {
    forks: Vec<[Lane; 2]>,
    entry: Option<Lane>,
    max_steps: u8,
}

impl ForkMap {
    pub(super) fn new(
        explorer: &Explorer,
        Terrain { graph, max_steps, prunes, .. }: &Terrain,
    ) -> Option<Self> {
        if !prunes
            || explorer.limit.is_some()
            || !explorer.puzzle.has_three_classic_pegs()
            || graph.size > MAX_POSITIONS
        {
            return None;
        }
        let steps_from = |node| {
            let mut steps = Vec::new();
            graph.steps(node, |_| true, &mut steps);
            steps
        };
        let neighbours = (0..graph.size as Node).map(steps_from).collect();
        let mut surveyor = Surveyor { graph, neighbours, forks: Vec::new(), known: HashMap::new() };
        let mut open = NodeSet::empty(graph.size);
        (0..graph.size as Node).for_each(|node| open.toggle(node));
        let entry = surveyor.lane_after(Step::arrival(graph.start), &open);
        Some(Self { forks: surveyor.forks, entry, max_steps: *max_steps as u8 })
    }

    /// Walks every `threads`-th task, beginning with number `thread`.
    pub(super) fn walk(&self, thread: usize, threads: usize, board: &Scoreboard) -> Tally {
        let states = u64::from(thread == 0);
        let mut share = Share {
            map: self,
            board,
            by_length: [0; 256],
            states,
            is_leader: thread == 0,
            wait: thread,
            threads,
            posted: Score::default(),
        };
        let complete = self.entry.is_none_or(|entry| share.distribute(entry, 0));
        let mut tally = Tally { states: share.states, complete, ..Tally::default() };
        for (length, solutions) in
            (0..).zip(share.by_length).filter(|&(_, solutions)| solutions > 0)
        {
            tally.add_solutions(length, solutions);
        }
        tally
    }
}

struct Share<'a> {
    map: &'a ForkMap,
    board: &'a Scoreboard<'a>,
    by_length: [u64; 256],
    states: u64,
    is_leader: bool,
    /// Tasks to pass over before the next of this thread's own.
    wait: usize,
    threads: usize,
    posted: Score,
}

impl Share<'_> {
    /// The top of the tree, which all threads walk and the leader counts. False if stopped.
    fn distribute(&mut self, lane: Lane, length: u8) -> bool {
        if lane.shortest > self.map.max_steps - length {
            return true;
        }
        if lane.height > TASK_HEIGHT {
            self.states += if self.is_leader { lane.moves.into() } else { 0 };
            return self.map.forks[lane.end as usize]
                .into_iter()
                .all(|next| self.distribute(next, length + lane.moves));
        }
        if self.wait > 0 {
            self.wait -= 1;
            return true;
        }
        self.wait = self.threads - 1;
        self.states += self.follow(lane, length);
        if self.states < self.posted.1 + (1 << 22) {
            return true;
        }
        let solutions = self.by_length.iter().sum();
        self.board.post(&mut self.posted, Score(solutions, self.states, solutions))
    }

    /// Walks to every solution behind `lane`, and returns the number of states on the way.
    fn follow(&mut self, mut lane: Lane, mut length: u8) -> u64 {
        let mut states = 0;
        while lane.shortest <= self.map.max_steps - length {
            states += u64::from(lane.moves);
            length += lane.moves;
            let Some(&[first, second]) = self.map.forks.get(lane.end as usize) else {
                self.by_length[usize::from(length)] += 1;
                break;
            };
            states += self.follow(first, length);
            lane = second;
        }
        states
    }
}

/// Draws the map. It recurses once per position on a path, so at most 243 deep.
struct Surveyor<'a> {
    graph: &'a Graph,
    neighbours: Vec<Vec<Step>>,
    forks: Vec<[Lane; 2]>,
    known: HashMap<(Node, u8, NodeSet), Option<Lane>>,
}

impl Surveyor<'_> {
    /// The lane onward from where `last` arrives, unless that is a dead end.
    fn lane_after(&mut self, last: Step, open: &NodeSet) -> Option<Lane> {
        if last.target == self.graph.goal {
            return Some(Lane { end: GOAL, moves: 0, shortest: 0, height: 0 });
        }
        let situation = (
            last.target,
            if self.graph.is_strict { last.disk } else { 0 },
            self.still_useful(last.target, open),
        );
        if let Some(&lane) = self.known.get(&situation) {
            return lane;
        }
        let (open, mut candidates) = (&situation.2, Vec::new());
        self.graph.candidates(last, |node| open.contains(node), &mut candidates);
        let one_move_longer =
            |lane: Lane| Lane { moves: lane.moves + 1, shortest: lane.shortest + 1, ..lane };
        let lanes: Vec<Lane> = candidates
            .into_iter()
            .filter_map(|step| self.lane_after(step, open))
            .map(one_move_longer)
            .collect();
        let lane = lanes.into_iter().reduce(|first, second| {
            self.forks.push([first, second]);
            let (shortest, height) =
                (first.shortest.min(second.shortest), first.height.max(second.height) + 1);
            Lane { end: self.forks.len() as u32 - 1, moves: 0, shortest, height }
        });
        self.known.insert(situation, lane);
        lane
    }

    /// The open positions that lie on some path from `here` to the goal. With an extra edge
    /// between those two, they are the biconnected component of that edge.
    fn still_useful(&self, here: Node, open: &NodeSet) -> NodeSet {
        let mut order = [0; MAX_POSITIONS];
        order[here as usize] = 1;
        let mut kept = Vec::new();
        self.keep_attached(self.graph.goal, open, &mut order, &mut 1, &mut kept);
        let mut useful = NodeSet::empty(self.graph.size);
        kept.into_iter().for_each(|node| useful.toggle(node));
        useful
    }

    /// Hopcroft and Tarjan's search. Returns the earliest position that the subtree touches.
    fn keep_attached(
        &self,
        node: Node,
        open: &NodeSet,
        order: &mut [u8],
        clock: &mut u8,
        kept: &mut Vec<Node>,
    ) -> u8 {
        *clock += 1;
        order[node as usize] = *clock;
        kept.push(node);
        let mut earliest = *clock;
        for next in self.neighbours[node as usize].iter().map(|step| step.target) {
            if order[next as usize] > 0 {
                earliest = earliest.min(order[next as usize]);
            } else if open.contains(next) {
                let before = kept.len();
                let touched = self.keep_attached(next, open, order, clock, kept);
                if touched >= order[node as usize] {
                    // A pocket: the only way out is the way in.
                    kept.truncate(before);
                }
                earliest = earliest.min(touched);
            }
        }
        earliest
    }
}
