//! The positions of a puzzle as numbers, with one digit per disk, and the moves between them.

use super::order::{BranchOrder, node_of};
use super::{Explorer, Walk};
use crate::puzzle::{Disk, MAX_PEGS, Move, Peg};

pub(super) type Node = u32;

/// A move, with the position that it leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    pub target: Node,
    pub disk: u8,
    from: Peg,
    to: Peg,
}

impl Step {
    /// How the walk comes to be at its start: no disk has moved.
    pub(super) fn arrival(target: Node) -> Self {
        Self { target, disk: 0, from: Peg::A, to: Peg::A }
    }

    pub(super) fn to_move(self) -> Move {
        Move::new(Disk(self.disk.into()), self.from, self.to)
    }
}

#[derive(Debug, Clone)]
pub(super) struct Graph {
    pegs: u32,
    /// What one step to the right adds to a node, for each disk.
    weights: Vec<Node>,
    /// For each peg, the set of pegs that the rules let a disk go to.
    links: [u16; MAX_PEGS],
    /// The moves for each arrangement of the smallest disks, where those alone decide them.
    table: Vec<Option<Box<[Step]>>>,
    order: BranchOrder,
    pub is_strict: bool,
    pub start: Node,
    pub goal: Node,
    pub size: usize,
}

/// A table for about this many arrangements stays in the processor's cache.
const MAX_TABLE: u32 = 4096;

impl Graph {
    /// The puzzle's positions have to fit a `Node`. With `backwards`, every move is reversed.
    pub(super) fn new(explorer: &Explorer, backwards: bool) -> Self {
        let puzzle = &explorer.puzzle;
        let (pegs, disks) = (puzzle.pegs() as u32, puzzle.disks() as u32);
        let weights: Vec<Node> = (0..disks).map(|disk| pegs.pow(disk)).collect();
        let mut graph = Self {
            pegs,
            links: puzzle.rules().links(puzzle.pegs(), backwards),
            table: Vec::new(),
            order: BranchOrder::of(explorer),
            is_strict: explorer.walk == Walk::Strict,
            start: node_of(puzzle.start()),
            goal: node_of(puzzle.goal()),
            size: pegs.pow(disks) as usize,
            weights,
        };
        let small = MAX_TABLE.ilog(pegs).min(disks);
        let entry = |node| {
            let mut steps = Vec::new();
            (graph.scan(node, &mut steps) <= small).then(|| steps.into())
        };
        graph.table = (0..pegs.pow(small)).map(entry).collect();
        graph
    }

    /// Fills `steps` with the legal moves from `node` that are `wanted`, in branch order.
    #[inline]
    pub(super) fn steps(&self, node: Node, wanted: impl Fn(Step) -> bool, steps: &mut Vec<Step>) {
        steps.clear();
        let small = node % self.table.len() as Node;
        if let Some(known) = &self.table[small as usize] {
            let placed =
                known.iter().map(|&step| Step { target: node - small + step.target, ..step });
            placed.filter(|&step| wanted(step)).for_each(|step| steps.push(step));
        } else {
            self.scan(node, steps);
            steps.retain(|&step| wanted(step));
        }
        self.order.arrange(node, steps, |step| step.target);
    }

    /// Appends the legal moves in standard order. Returns how many disks it took to find them.
    fn scan(&self, node: Node, steps: &mut Vec<Step>) -> u32 {
        let mut movers = [(0, 0u16); MAX_PEGS];
        let (mut covered, mut digits, mut disks) = (0u16, node, 0);
        while disks < self.weights.len() && covered.count_ones() < self.pegs - 1 {
            let peg = (digits % self.pegs) as usize;
            if covered & (1 << peg) == 0 {
                covered |= 1 << peg;
                movers[peg] = (disks, self.links[peg] & !covered);
            }
            digits /= self.pegs;
            disks += 1;
        }
        for (from, (disk, targets)) in (0..self.pegs).zip(movers) {
            for to in (0..self.pegs).filter(|to| targets >> to & 1 == 1) {
                let target = node - from * self.weights[disk] + to * self.weights[disk];
                steps.push(Step {
                    target,
                    disk: disk as u8 + 1,
                    from: Peg(from as u8),
                    to: Peg(to as u8),
                });
            }
        }
        disks as u32
    }

    /// Fills `steps` with the moves that the walk may try after `last`.
    #[inline]
    pub(super) fn candidates(
        &self,
        last: Step,
        is_open: impl Fn(Node) -> bool,
        steps: &mut Vec<Step>,
    ) {
        if last.target == self.goal {
            return steps.clear();
        }
        self.steps(
            last.target,
            |step| is_open(step.target) && !self.moves_twice(last, step),
            steps,
        );
        if self.is_strict && steps.iter().any(|step| step.target == self.goal) {
            steps.retain(|step| step.target == self.goal);
        }
    }

    /// Whether the move from `last`'s target to its neighbour `next` is by `last`'s disk again.
    #[inline]
    pub(super) fn same_disk_reaches(&self, last: Step, next: Node) -> bool {
        let weight = self.weights[usize::from(last.disk) - 1];
        (weight..weight * self.pegs).contains(&last.target.abs_diff(next))
    }

    #[inline]
    pub(super) fn moves_twice(&self, last: Step, next: Step) -> bool {
        self.is_strict && last.disk == next.disk
    }
}

/// One bit for each position.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct NodeSet(Vec<u64>);

impl NodeSet {
    pub(super) fn empty(size: usize) -> Self {
        Self(vec![0; size.div_ceil(64)])
    }

    #[inline]
    pub(super) fn contains(&self, node: Node) -> bool {
        self.0[node as usize / 64] >> (node % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn toggle(&mut self, node: Node) {
        self.0[node as usize / 64] ^= 1 << (node % 64);
    }
}
