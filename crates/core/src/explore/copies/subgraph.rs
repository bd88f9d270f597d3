//! The ways inside a copy, for each of its usages.
//!
//! Nearly all copies are alike, because the path has not touched them or has used them up. Only
//! those around its ends are told apart, and so divided into their parts.

use super::Weight;
use super::usage::{Join, MAX_USAGES, NO_CORNER, USAGES, joins};
use crate::error::Result;
use crate::explore::Walk;
use crate::puzzle::{Peg, Position};
use crate::work::Control;

/// A weight for each usage, in the order of [`USAGES`].
pub(super) type Ways<W> = [W; MAX_USAGES];

#[derive(Debug, Clone)]
pub(super) enum Subgraph<W> {
    Untouched,
    /// The path has been here, and cannot come again.
    Spent,
    Divided(Box<Divided<W>>),
}

#[derive(Debug, Clone)]
pub(super) struct Divided<W> {
    ends: Ends,
    ways: Ways<W>,
    pub parts: [Subgraph<W>; 3],
}

/// Which of the path's ends a copy holds.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Ends {
    pub start: bool,
    pub goal: bool,
}

impl Ends {
    fn count(self) -> usize {
        usize::from(self.start) + usize::from(self.goal)
    }
}

impl<W: Weight> Subgraph<W> {
    pub(super) fn ends(&self) -> Ends {
        match self {
            Self::Divided(copy) => copy.ends,
            Self::Untouched | Self::Spent => Ends::default(),
        }
    }

    /// The paths from the start to the goal, if this holds both.
    pub(super) fn into_paths(self) -> W {
        let Self::Divided(mut copy) = self else { return W::default() };
        std::mem::take(&mut copy.ways[NO_CORNER])
    }
}

#[derive(Debug)]
pub(super) struct Counter<W> {
    walk: Walk,
    /// For each number of disks.
    untouched: Vec<Ways<W>>,
    spent: Ways<W>,
    pub control: Control,
}

impl<W: Weight> Counter<W> {
    /// A path crosses an untouched copy through two of its parts or through all three. With x
    /// marking a move, Q(n+1) = x·Q(n)² + x²·Q(n)³.
    pub(super) fn new(walk: Walk, most_disks: usize, control: &Control) -> Result<Self> {
        let ways = |crossings: &W| {
            std::array::from_fn(|usage| match USAGES[0].get(usage) {
                Some(usage) if usage.is_crossed() => crossings.clone(),
                Some(_) => W::one(),
                None => W::default(),
            })
        };
        let (mut crossings, mut untouched) = (W::one(), vec![ways(&W::one())]);
        for disks in 1..=most_disks {
            let (two_parts, mut ways_on) = (crossings.times(&crossings), W::default());
            control.check_cancelled()?;
            ways_on.add(W::one(), 1);
            if walk == Walk::Free || disks > 1 {
                ways_on.add(crossings, 2);
            }
            crossings = two_parts.times(&ways_on);
            untouched.push(ways(&crossings));
        }
        Ok(Self { walk, untouched, spent: ways(&W::default()), control: control.clone() })
    }

    /// The ways from one corner of the largest copy to another.
    pub(super) fn into_crossings(mut self) -> W {
        self.untouched.pop().map(|[_, crossings, ..]| crossings).unwrap_or_default()
    }

    pub(super) fn whole_graph(
        &self,
        start: Option<&Position>,
        goal: &Position,
    ) -> Result<Subgraph<W>> {
        self.holding([start.map(Position::homes), Some(goal.homes())], [true; 3])
    }

    /// The copy around the start or the goal, each given by the pegs of the copy's own disks. A
    /// corner is closed if no move leaves it, and its usages are then not worth counting.
    fn holding(&self, ends: [Option<&[Peg]>; 2], is_closed: [bool; 3]) -> Result<Subgraph<W>> {
        let disks = match ends.into_iter().flatten().next() {
            None => return Ok(Subgraph::Untouched),
            Some([]) => return Ok(single_position(ends.map(|end| end.is_some()))),
            Some(homes) => homes.len(),
        };
        let part = |part: usize| {
            let within = ends.map(|homes| {
                let (largest, smaller) = homes?.split_last()?;
                (largest.index() == part).then_some(smaller)
            });
            self.holding(within, [0, 1, 2].map(|corner| corner == part && is_closed[corner]))
        };
        self.join(disks, [part(0)?, part(1)?, part(2)?], is_closed)
    }

    /// The copy of so many disks that has these parts.
    pub(super) fn join(
        &self,
        disks: usize,
        parts: [Subgraph<W>; 3],
        is_closed: [bool; 3],
    ) -> Result<Subgraph<W>> {
        let held = parts.each_ref().map(Subgraph::ends);
        let ends = Ends {
            start: held.iter().any(|ends| ends.start),
            goal: held.iter().any(|ends| ends.goal),
        };
        let mut ways = Ways::<W>::default();
        for (whole, usage) in USAGES[ends.count()].iter().enumerate() {
            if (0..3).any(|corner| is_closed[corner] && usage.uses(corner)) {
                continue;
            }
            for join in self.joins(disks, held, whole) {
                self.control.check_cancelled()?;
                let [a, b, c] =
                    [0, 1, 2].map(|at| &self.ways(&parts[at], disks - 1)[join.parts[at]]);
                ways[whole].add(a.times(b).times(c), join.moves);
            }
        }
        Ok(Subgraph::Divided(Box::new(Divided { ends, ways, parts })))
    }

    /// The joins for one usage of the whole that the walk allows. The strict walk differs only in a
    /// copy of one disk, a triangle: two moves in it would be two in a row, and beside the goal it
    /// has to win.
    #[inline]
    pub(super) fn joins(&self, disks: usize, ends: [Ends; 3], whole: usize) -> &'static [Join] {
        let counts = ends.map(Ends::count);
        let joins = &joins(counts)[whole];
        if self.walk == Walk::Free || disks > 1 {
            return joins;
        }
        let is_crossed = USAGES[counts.iter().sum::<usize>()][whole].is_crossed();
        let passes_goal = is_crossed && ends.iter().any(|ends| ends.goal);
        &joins[..joins.partition_point(|join| join.moves <= 1 && !passes_goal)]
    }

    pub(super) fn ways<'a>(&'a self, copy: &'a Subgraph<W>, disks: usize) -> &'a Ways<W> {
        match copy {
            Subgraph::Untouched => &self.untouched[disks],
            Subgraph::Spent => &self.spent,
            Subgraph::Divided(copy) => &copy.ways,
        }
    }
}

/// A copy of no disks that is an end of the path. Its corners are its three moves, and the path
/// takes any one of them. If it is both ends, the path is empty.
fn single_position<W: Weight>([start, goal]: [bool; 2]) -> Subgraph<W> {
    let usages = if start && goal { 1 } else { 3 };
    Subgraph::Divided(Box::new(Divided {
        ends: Ends { start, goal },
        ways: std::array::from_fn(|usage| if usage < usages { W::one() } else { W::default() }),
        parts: [const { Subgraph::Spent }; 3],
    }))
}
