//! Shortest paths between two positions, by bidirectional breadth-first search.
//!
//! A frontier spreads from each end until they meet, which gives the distance and the middle of
//! the path. Frontiers keep no parents, so the rest is found by divide and conquer: the same for
//! each half. Those searches reach half as far and cost a small fraction of the first.

use dashu_int::UBig;

use super::frontier::Frontier;
use super::limits::{Monitor, Stop};
use super::space::{Code, Space};
use super::symmetry::{Renaming, mirror};

/// Whether to follow one shortest path or all of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Keep {
    /// Always the lowest code, so that the path depends on nothing but the puzzle.
    One,
    All,
}

pub(super) struct BidirectionalSearch<'a, 'b, F> {
    space: Space,
    forward: F,
    backward: F,
    monitor: &'a mut Monitor<'b>,
}

struct Meeting {
    from_start: usize,
    to_goal: usize,
    codes: Vec<Code>,
}

impl<'a, 'b, F: Frontier> BidirectionalSearch<'a, 'b, F> {
    pub(super) fn new(space: Space, monitor: &'a mut Monitor<'b>) -> Self {
        Self { space, forward: F::new(space), backward: F::new(space.reversed()), monitor }
    }

    pub(super) fn distance(&mut self, start: Code, goal: Code) -> Result<usize, Stop> {
        self.meet(&[start], &[goal], None).map(|meeting| meeting.from_start + meeting.to_goal)
    }

    /// The positions along one shortest path, both ends included.
    pub(super) fn path(&mut self, start: Code, goal: Code) -> Result<Vec<Code>, Stop> {
        let mut path = vec![start];
        self.layers(&[start], &[goal], None, Keep::One, &mut |layer| path.extend(layer))?;
        Ok(path)
    }

    /// For each move, every position that some shortest path is in after it.
    pub(super) fn all_layers(&mut self, start: Code, goal: Code) -> Result<Vec<Vec<Code>>, Stop> {
        let mut layers = Vec::new();
        self.layers(&[start], &[goal], None, Keep::All, &mut |layer| layers.push(layer.to_vec()))?;
        Ok(layers)
    }

    /// The number of shortest paths: the ways to a position are the sum of the ways to the
    /// positions before it.
    pub(super) fn count(&mut self, start: Code, goal: Code) -> Result<UBig, Stop> {
        let (backwards, mut codes, mut ways) =
            (self.space.reversed(), vec![start], vec![UBig::ONE]);
        self.layers(&[start], &[goal], None, Keep::All, &mut |layer| {
            let ways_to = |&code| {
                let mut sum = UBig::ZERO;
                backwards.neighbours(code, |before| {
                    codes.binary_search(&before).into_iter().for_each(|index| sum += &ways[index])
                });
                sum
            };
            ways = layer.iter().map(ways_to).collect();
            codes = layer.to_vec();
        })?;
        Ok(ways.iter().sum())
    }

    /// Visits, in order, each layer of the shortest paths after `first`, up to and with `last`.
    fn layers(
        &mut self,
        first: &[Code],
        last: &[Code],
        distance: Option<usize>,
        keep: Keep,
        visit: &mut dyn FnMut(&[Code]),
    ) -> Result<(), Stop> {
        match distance {
            Some(0) => {}
            Some(1) => visit(last),
            _ => {
                let Meeting { from_start, to_goal, mut codes } =
                    self.meet(first, last, distance)?;
                if keep == Keep::One {
                    codes.truncate(1);
                }
                self.layers(first, &codes, Some(from_start), keep, visit)?;
                self.layers(&codes, last, Some(to_goal), keep, visit)?;
            }
        }
        Ok(())
    }

    /// With a known distance the frontiers meet halfway. Otherwise the one that stores less moves next.
    /// They always meet, because under all our rules every position can be reached.
    fn meet(
        &mut self,
        starts: &[Code],
        goals: &[Code],
        distance: Option<usize>,
    ) -> Result<Meeting, Stop> {
        if let Some(view) = mirror(&self.space, starts, goals) {
            return self.meet_own_image(starts, view, distance);
        }
        let (mut forward, mut backward) =
            (self.forward.start_from(starts), self.backward.start_from(goals));
        let (mut from_start, mut to_goal) = (0, 0);
        loop {
            if distance.is_none_or(|distance| distance == from_start + to_goal) {
                let codes = forward.intersection(&backward);
                if !codes.is_empty() {
                    return Ok(Meeting { from_start, to_goal, codes });
                }
            }
            let is_forwards_next = if distance.is_some() {
                from_start <= to_goal
            } else {
                forward.width() / forward.symmetries() <= backward.width() / backward.symmetries()
            };
            if is_forwards_next {
                forward.take_room_from(&mut backward);
                forward.advance_within(self.monitor, backward.bytes())?;
                from_start += 1;
            } else {
                backward.take_room_from(&mut forward);
                backward.advance_within(self.monitor, forward.bytes())?;
                to_goal += 1;
            }
        }
    }

    /// Where the two halves mirror each other, one frontier serves as both.
    fn meet_own_image(
        &mut self,
        starts: &[Code],
        view: Renaming,
        distance: Option<usize>,
    ) -> Result<Meeting, Stop> {
        let mut frontier = self.forward.start_from(starts);
        let (mut from_start, mut to_goal) = (0, 0);
        loop {
            if distance.is_none_or(|distance| distance == from_start + to_goal) {
                let codes = frontier.mirror_intersection(view, to_goal < from_start);
                if !codes.is_empty() {
                    return Ok(Meeting { from_start, to_goal, codes });
                }
            }
            if to_goal < from_start {
                to_goal += 1;
            } else {
                frontier.advance_within(self.monitor, 0)?;
                from_start += 1;
            }
        }
    }
}
