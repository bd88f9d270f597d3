//! The fast exhaustive walk, for up to five disks on three classic pegs.
//!
//! What lies ahead of a walk depends only on where it stands and on which free positions are
//! still on some way to the goal. Billions of paths run through just a few thousand such
//! states, so their pruning is worked out once, into a decision diagram: a node for each fork, and
//! an edge for each chain of forced moves. The walk then follows the diagram to every single
//! solution. The diagram holds no totals: each solution is counted on arrival.

use std::collections::HashMap;

use super::Explorer;
use super::graph::{Graph, Node, NodeSet, Step};
use super::progress::{Counts, SharedProgress};
use super::tally::Tally;
use super::walker::GameTree;

const MAX_POSITIONS: usize = 243;
/// A subtree with at most this many forks in a row is walked in one go, by one thread.
const TASK_HEIGHT: u8 = 22;
const STATES_AN_UPDATE: u64 = 1 << 22;
const GOAL: u32 = u32::MAX;

/// A run of forced moves, up to the next fork or the goal.
#[derive(Debug, Clone, Copy)]
struct Chain {
    end: u32,
    moves: u8,
    /// The fewest moves to the goal by this chain, for the limit on length.
    shortest: u8,
    /// The most forks that can follow.
    height: u8,
}

#[derive(Debug)]
pub(super) struct DecisionDiagram {
    forks: Vec<[Chain; 2]>,
    entry: Option<Chain>,
    max_steps: u8,
}

impl DecisionDiagram {
    pub(super) fn new(
        explorer: &Explorer,
        GameTree { graph, max_steps, prunes, .. }: &GameTree,
    ) -> Option<Self> {
        if !prunes
            || explorer.sought().is_some()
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
        let mut builder = Builder { graph, neighbours, forks: Vec::new(), known: HashMap::new() };
        let mut open = NodeSet::empty(graph.size);
        (0..graph.size as Node).for_each(|node| open.toggle(node));
        let entry = builder.chain_after(Step::arrival(graph.start), &open);
        Some(Self { forks: builder.forks, entry, max_steps: *max_steps as u8 })
    }

    /// Walks every `threads`-th task, beginning with number `thread`.
    pub(super) fn walk(&self, thread: usize, threads: usize, progress: &SharedProgress) -> Tally {
        let states = u64::from(thread == 0);
        let mut worker = Worker {
            diagram: self,
            progress,
            by_length: [0; 256],
            states,
            is_leader: thread == 0,
            wait: thread,
            threads,
            published: Counts::default(),
        };
        let complete = self.entry.is_none_or(|entry| worker.distribute(entry, 0));
        let mut tally = Tally { states: worker.states, complete, ..Tally::default() };
        for (length, solutions) in
            (0..).zip(worker.by_length).filter(|&(_, solutions)| solutions > 0)
        {
            tally.add_solutions(length, solutions);
        }
        tally
    }
}

/// One thread's part of the walk.
struct Worker<'a> {
    diagram: &'a DecisionDiagram,
    progress: &'a SharedProgress<'a>,
    by_length: [u64; 256],
    states: u64,
    is_leader: bool,
    /// Tasks to pass over before the next of this thread's own.
    wait: usize,
    threads: usize,
    published: Counts,
}

impl Worker<'_> {
    /// The top of the tree, which all threads walk and the leader counts. False if stopped.
    fn distribute(&mut self, chain: Chain, length: u8) -> bool {
        if chain.shortest > self.diagram.max_steps - length {
            return true;
        }
        if chain.height > TASK_HEIGHT {
            self.states += if self.is_leader { chain.moves.into() } else { 0 };
            return self.diagram.forks[chain.end as usize]
                .into_iter()
                .all(|next| self.distribute(next, length + chain.moves));
        }
        if self.wait > 0 {
            self.wait -= 1;
            return true;
        }
        self.wait = self.threads - 1;
        self.states += self.follow(chain, length);
        if self.states < self.published.states + STATES_AN_UPDATE {
            return true;
        }
        let solutions = self.by_length.iter().sum();
        self.progress.publish(
            &mut self.published,
            Counts { solutions, states: self.states, effort: solutions },
        )
    }

    /// Walks to every solution behind `chain`, and returns the number of states on the way.
    fn follow(&mut self, mut chain: Chain, mut length: u8) -> u64 {
        let mut states = 0;
        while chain.shortest <= self.diagram.max_steps - length {
            states += u64::from(chain.moves);
            length += chain.moves;
            let Some(&[first, second]) = self.diagram.forks.get(chain.end as usize) else {
                self.by_length[usize::from(length)] += 1;
                break;
            };
            states += self.follow(first, length);
            chain = second;
        }
        states
    }
}

/// Builds the diagram. It recurses once per position on a path, so at most 243 deep.
struct Builder<'a> {
    graph: &'a Graph,
    neighbours: Vec<Vec<Step>>,
    forks: Vec<[Chain; 2]>,
    known: HashMap<(Node, u8, NodeSet), Option<Chain>>,
}

impl Builder<'_> {
    /// The chain onward from where `last` arrives, unless that is a dead end.
    fn chain_after(&mut self, last: Step, open: &NodeSet) -> Option<Chain> {
        if last.target == self.graph.goal {
            return Some(Chain { end: GOAL, moves: 0, shortest: 0, height: 0 });
        }
        let state = (
            last.target,
            if self.graph.is_strict { last.disk } else { 0 },
            self.still_useful(last.target, open),
        );
        if let Some(&chain) = self.known.get(&state) {
            return chain;
        }
        let (open, mut candidates) = (&state.2, Vec::new());
        self.graph.candidates(last, |node| open.contains(node), &mut candidates);
        let one_move_longer =
            |chain: Chain| Chain { moves: chain.moves + 1, shortest: chain.shortest + 1, ..chain };
        let chains: Vec<Chain> = candidates
            .into_iter()
            .filter_map(|step| self.chain_after(step, open))
            .map(one_move_longer)
            .collect();
        let chain = chains.into_iter().reduce(|first, second| {
            self.forks.push([first, second]);
            let (shortest, height) =
                (first.shortest.min(second.shortest), first.height.max(second.height) + 1);
            Chain { end: self.forks.len() as u32 - 1, moves: 0, shortest, height }
        });
        self.known.insert(state, chain);
        chain
    }

    /// The open positions that lie on some path from `here` to the goal. With an extra edge
    /// between those two, they are the biconnected component of that edge.
    fn still_useful(&self, here: Node, open: &NodeSet) -> NodeSet {
        let mut order = [0; MAX_POSITIONS];
        order[here as usize] = 1;
        let mut kept = Vec::new();
        self.biconnected_search(self.graph.goal, open, &mut order, &mut 1, &mut kept);
        let mut useful = NodeSet::empty(self.graph.size);
        kept.into_iter().for_each(|node| useful.toggle(node));
        useful
    }

    /// Hopcroft and Tarjan's search. Returns the earliest position that the subtree touches.
    fn biconnected_search(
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
        let mut low_point = *clock;
        for next in self.neighbours[node as usize].iter().map(|step| step.target) {
            if order[next as usize] > 0 {
                low_point = low_point.min(order[next as usize]);
            } else if open.contains(next) {
                let before = kept.len();
                let child_low_point = self.biconnected_search(next, open, order, clock, kept);
                if child_low_point >= order[node as usize] {
                    // A pocket: the only way out is the way in.
                    kept.truncate(before);
                }
                low_point = low_point.min(child_low_point);
            }
        }
        low_point
    }
}
