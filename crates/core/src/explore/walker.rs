//! The depth-first walk of the game tree, one event at a time and with a stack of its own.

use std::sync::Arc;

use super::Explorer;
use super::graph::{Graph, NodeSet, Step};
use super::pruner::{Pruner, Query, distances_to_goal};
use crate::error::wording::counted;
use crate::error::{Advice, Change, Error, OptionName, Result};
use crate::puzzle::Move;
use crate::work::Control;

/// The worst case: the path, the pruner's route, stack and tables, and a solution's moves.
const BYTES_A_POSITION: u64 = 48;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Event {
    Entered,
    /// A candidate was passed over, because no solution lies behind it.
    Pruned(Step),
    /// This step was taken back.
    Left(Step),
    Finished,
}

/// What all walkers of one puzzle share.
#[derive(Debug)]
pub(super) struct GameTree {
    pub graph: Graph,
    pub max_steps: usize,
    pub prunes: bool,
    /// Each node's distance from the goal, when pruning has a limit on length to mind.
    distances: Option<Vec<u32>>,
    /// How many walkers fit in memory.
    pub max_walkers: usize,
}

impl GameTree {
    pub(super) fn new(explorer: &Explorer, control: &Control) -> Result<Self> {
        let puzzle = &explorer.puzzle;
        let (pegs, memory) = (puzzle.pegs() as u64, control.memory_limit());
        let most_positions = (memory / BYTES_A_POSITION).clamp(1, u32::MAX.into());
        let most_disks = most_positions.ilog(pegs) as usize;
        if puzzle.disks() > most_disks {
            let refusal = Error::limit(format!(
                "exploring {} on {pegs} pegs takes {BYTES_A_POSITION} bytes for each position, and there is room for {} at most",
                counted(puzzle.disks(), "disk"),
                counted(most_disks, "disk")
            ));
            let more_memory = Advice::new(Change::Raise, OptionName::Memory).purpose("for more");
            let could_fit = puzzle.positions() <= u32::MAX.into();
            return Err(if could_fit { refusal.advising(more_memory) } else { refusal });
        }
        let graph = Graph::new(explorer, false);
        // No path is longer than the graph is large.
        let max_steps = explorer.max_steps.filter(|&most| most < graph.size as u64);
        let distances = (explorer.prunes && max_steps.is_some())
            .then(|| distances_to_goal(&Graph::new(explorer, true), control))
            .transpose()?;
        let max_walkers = (most_positions / graph.size as u64) as usize;
        Ok(Self {
            max_steps: max_steps.map_or(graph.size, |most| most as usize),
            graph,
            prunes: explorer.prunes,
            distances,
            max_walkers,
        })
    }
}

#[derive(Debug)]
pub(super) struct Walker {
    pub tree: Arc<GameTree>,
    /// Each step of the path, with the number of its candidates that have been tried.
    path: Vec<(Step, u8)>,
    pub on_path: NodeSet,
    pruner: Option<Pruner>,
    /// The candidates among which the walk last chose.
    pub candidates: Vec<Step>,
    has_begun: bool,
}

impl Walker {
    pub(super) fn new(tree: Arc<GameTree>) -> Self {
        let (on_path, pruner) =
            (NodeSet::empty(tree.graph.size), tree.prunes.then(|| Pruner::new(&tree.graph)));
        Self { tree, path: Vec::new(), on_path, pruner, candidates: Vec::new(), has_begun: false }
    }

    #[inline]
    pub(super) fn next_event(&mut self, control: &Control) -> Result<Event> {
        if !std::mem::replace(&mut self.has_begun, true) {
            return Ok(self.enter(Step::arrival(self.tree.graph.start)));
        }
        let Some(&(_, tried)) = self.path.last() else { return Ok(Event::Finished) };
        self.list_candidates();
        let Some(&step) = self.candidates.get(usize::from(tried)) else { return Ok(self.leave()) };
        let depth = self.depth();
        self.path[depth].1 += 1;
        if let Some(pruner) = &mut self.pruner {
            let GameTree { graph, max_steps, distances, .. } = &*self.tree;
            let length_bound =
                distances.as_deref().map(|distances| (max_steps - depth - 1, distances));
            if !pruner.can_finish(Query {
                graph,
                path: &self.on_path,
                step,
                length_bound,
                control,
            })? {
                return Ok(Event::Pruned(step));
            }
        }
        Ok(self.enter(step))
    }

    #[inline]
    pub(super) fn list_candidates(&mut self) {
        if self.depth() == self.tree.max_steps {
            return self.candidates.clear();
        }
        self.tree.graph.candidates(
            self.last_step(),
            |node| !self.on_path.contains(node),
            &mut self.candidates,
        );
    }

    /// Puts a fresh walker where it would be on coming to this solution.
    pub(super) fn follow(&mut self, solution: impl Iterator<Item = Move>) {
        self.has_begun = true;
        self.enter(Step::arrival(self.tree.graph.start));
        for (depth, next) in solution.enumerate() {
            self.list_candidates();
            let choice = self.candidates.iter().position(|step| step.to_move() == next);
            let choice = choice.expect("the walk has this solution");
            self.path[depth].1 = choice as u8 + 1;
            self.enter(self.candidates[choice]);
        }
    }

    /// Takes the last step back, whatever lies behind it.
    pub(super) fn leave(&mut self) -> Event {
        let step = self.last_step();
        self.path.pop();
        self.on_path.toggle(step.target);
        if self.path.is_empty() { Event::Finished } else { Event::Left(step) }
    }

    fn enter(&mut self, step: Step) -> Event {
        self.on_path.toggle(step.target);
        self.path.push((step, 0));
        Event::Entered
    }

    pub(super) fn depth(&self) -> usize {
        self.path.len() - 1
    }

    pub(super) fn last_step(&self) -> Step {
        self.path[self.depth()].0
    }

    pub(super) fn is_at_goal(&self) -> bool {
        self.last_step().target == self.tree.graph.goal
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        self.path[1..].iter().map(|(step, _)| step.to_move()).collect()
    }

    pub(super) fn pruning_effort(&self) -> u64 {
        self.pruner.as_ref().map_or(0, |pruner| pruner.effort)
    }
}
