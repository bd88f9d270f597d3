//! Pruning: can the goal still be reached from here without crossing the path?
//!
//! The pruner remembers one free route to the goal. A position on that route needs no search, and
//! a search from anywhere else ends as soon as it touches the route. The search goes depth first
//! in the walk's own order, so the route that it lays is the one that the walk is about to take,
//! and is seldom searched for twice.

use super::graph::{Graph, Node, NodeSet, Step};
use crate::error::Result;
use crate::work::Control;

#[derive(Debug)]
pub(super) struct Pruner {
    /// From the goal backwards, so that an index is also a number of moves. Never meets the path.
    route: Vec<Node>,
    /// Each node's index in `route`; stale unless `route` agrees.
    place: Vec<u32>,
    /// The search that last saw each node.
    seen_in: Vec<u32>,
    search: u32,
    stack: Vec<(Step, u32)>,
    steps: Vec<Step>,
    /// Positions looked at so far.
    pub effort: u64,
}

/// What the pruner is asked: the path so far, and the step that might extend it.
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub graph: &'a Graph,
    pub path: &'a NodeSet,
    pub step: Step,
    /// With a limit on length: the moves left after the step, and each node's distance from the goal.
    pub length_bound: Option<(usize, &'a [u32])>,
    pub control: &'a Control,
}

impl Pruner {
    pub(super) fn new(graph: &Graph) -> Self {
        let (place, seen_in) = (vec![0; graph.size], vec![0; graph.size]);
        Self {
            route: vec![graph.goal],
            place,
            seen_in,
            search: 0,
            stack: Vec::new(),
            steps: Vec::new(),
            effort: 0,
        }
    }

    /// Whether the goal can be reached after the step. The walk has to take the step if so.
    pub(super) fn can_finish(&mut self, query: Query) -> Result<bool> {
        let Query { graph, step, length_bound, .. } = query;
        if step.target == graph.goal {
            return Ok(true);
        }
        if let Some(place) = self.place_of(step.target) {
            self.route.truncate(place);
            let repeats_disk =
                graph.is_strict && graph.same_disk_reaches(step, self.route[place - 1]);
            if !repeats_disk && length_bound.is_none_or(|(moves, _)| place <= moves) {
                return Ok(true);
            }
        }
        self.search = self.search.checked_add(1).unwrap_or_else(|| {
            self.seen_in.fill(0);
            1
        });
        self.seen_in[step.target as usize] = self.search;
        self.stack.clear();
        self.stack.push((step, 0));
        match length_bound {
            None => self.depth_first(query),
            Some((moves, distances)) => self.breadth_first(query, moves, distances),
        }
    }

    /// Depth first; `stack` holds the way so far.
    fn depth_first(&mut self, query: Query) -> Result<bool> {
        while let Some(&(last, _)) = self.stack.last() {
            self.expand(query, last, self.stack.len() == 1)?;
            // The walk never moves a disk twice, but reachability has to try that too.
            let fresh = self.steps.iter().find(|&&next| !query.graph.moves_twice(last, next));
            let Some(&next) = fresh.or(self.steps.first()) else {
                self.stack.pop();
                continue;
            };
            if let Some(place) = self.place_of(next.target) {
                self.route.truncate(place + 1);
                (1..self.stack.len()).rev().for_each(|index| self.extend_route(index));
                return Ok(true);
            }
            self.seen_in[next.target as usize] = self.search;
            self.stack.push((next, 0));
        }
        Ok(false)
    }

    /// Breadth first, within `moves`; `stack` is the queue, each entry with its parent's index.
    fn breadth_first(&mut self, query: Query, moves: usize, distances: &[u32]) -> Result<bool> {
        let mut layer = 0..1;
        for depth in 1..=moves {
            for mut parent in layer.clone() {
                self.expand(query, self.stack[parent].0, parent == 0)?;
                let joins = self.steps.iter().filter_map(|next| self.place_of(next.target)).min();
                if let Some(place) = joins.filter(|place| depth + place <= moves) {
                    self.route.truncate(place + 1);
                    while parent > 0 {
                        self.extend_route(parent);
                        parent = self.stack[parent].1 as usize;
                    }
                    return Ok(true);
                }
                for &next in self
                    .steps
                    .iter()
                    .filter(|next| distances[next.target as usize] as usize <= moves - depth)
                {
                    self.seen_in[next.target as usize] = self.search;
                    self.stack.push((next, parent as u32));
                }
            }
            layer = layer.end..self.stack.len();
            if layer.is_empty() {
                break;
            }
        }
        Ok(false)
    }

    /// Leaves in `steps` the moves to positions that are neither on the path nor seen.
    #[inline]
    fn expand(
        &mut self,
        Query { graph, path, control, .. }: Query,
        last: Step,
        is_first: bool,
    ) -> Result<()> {
        self.effort += 1;
        if self.effort.is_multiple_of(1 << 16) {
            control.check_cancelled()?;
            if self.stack.len() > 1 << 20 {
                control.report(self.effort, None, "positions");
            }
        }
        let is_new = |next: Step| {
            self.seen_in[next.target as usize] != self.search && !path.contains(next.target)
        };
        graph.steps(
            last.target,
            |next| is_new(next) && !(is_first && graph.moves_twice(last, next)),
            &mut self.steps,
        );
        Ok(())
    }

    fn extend_route(&mut self, index: usize) {
        let node = self.stack[index].0.target;
        self.place[node as usize] = self.route.len() as u32;
        self.route.push(node);
    }

    #[inline]
    fn place_of(&self, node: Node) -> Option<usize> {
        let place = self.place[node as usize] as usize;
        (self.route.get(place) == Some(&node)).then_some(place)
    }
}

/// The distance from every node to the goal, by breadth-first search along reversed moves.
pub(super) fn distances_to_goal(reversed: &Graph, control: &Control) -> Result<Vec<u32>> {
    let mut distances = vec![u32::MAX; reversed.size];
    distances[reversed.goal as usize] = 0;
    let (mut queue, mut steps) = (std::collections::VecDeque::from([reversed.goal]), Vec::new());
    while let Some(node) = queue.pop_front() {
        control.check_cancelled()?;
        reversed.steps(node, |_| true, &mut steps);
        for step in &steps {
            if distances[step.target as usize] == u32::MAX {
                distances[step.target as usize] = distances[node as usize] + 1;
                queue.push_back(step.target);
            }
        }
    }
    Ok(distances)
}
