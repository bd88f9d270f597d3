//! The ways to finish a partial solution.
//!
//! The path's head lies in one copy of each size. For each of those, and each usage of it, we keep
//! the ways to draw the rest of the path *outside* it. They follow from those of the next larger
//! copy and the ways inside its other two parts. The smallest copy is the head itself, whose usages
//! are its moves. This is the inside–outside algorithm, as used on the parse trees of a grammar.
//!
//! A move of disk d changes only the copies of fewer than d disks. Most moves are of small disks,
//! so on average a move costs a few multiplications, each by a small number.

use std::ops::Range;
use std::sync::Arc;

use dashu_int::UBig;

use super::Weight;
use super::crossings::{self, Crossings, Path};
use super::subgraph::{Counter, Ends, Subgraph, Ways};
use super::usage::{MAX_USAGES, NO_CORNER};
use crate::error::Result;
use crate::explore::Explorer;
use crate::explore::completions::Completions;
use crate::explore::graph::{Graph, Step};
use crate::puzzle::{Move, Peg};
use crate::work::Control;

#[derive(Debug, Clone)]
pub(crate) struct Cursor<W> {
    shared: Arc<Tables<W>>,
    /// The copies around the head, from that of one disk up.
    levels: Vec<Level<W>>,
    /// The ways outside the copy of each number of disks, up to all. Those outside the head itself are
    /// used at most once, and so are not kept.
    outside: Vec<Ways<W>>,
    /// So many of those, from the first, are out of date. A move without a choice never needs them.
    stale: usize,
    /// The path so far in the head's copy of two disks, if it is only crossing that. The levels within
    /// that copy then stay as they were when it came in.
    crossing: Option<Path>,
    last: Step,
    candidates: Vec<Step>,
    moves_left: usize,
}

#[derive(Debug)]
struct Tables<W> {
    counter: Counter<W>,
    graph: Graph,
    crossings: Crossings<W>,
}

#[derive(Debug, Clone)]
struct Level<W> {
    /// The part with the head is a placeholder, because the levels below describe it.
    parts: [Subgraph<W>; 3],
    ends: [Ends; 3],
    head_part: usize,
    /// Whether the path came in at a corner of an untouched copy, and so leaves it spent.
    is_crossing: bool,
}

impl<W: Weight> Cursor<W> {
    /// At the start, for solutions of `length` moves if `W` tells lengths apart. A solution also
    /// counts if one of the ways in `slack` makes up what it lacks of that length.
    pub(crate) fn new(
        explorer: &Explorer,
        length: usize,
        slack: W,
        control: &Control,
    ) -> Result<Self> {
        let (puzzle, graph) = (&explorer.puzzle, Graph::new(explorer, false));
        let disks = puzzle.disks();
        let counter = Counter::new(explorer.walk, disks - 1, control)?;
        let whole = counter.whole_graph(None, puzzle.goal())?;
        let mut outside = vec![Ways::default(); disks + 1];
        outside[disks][NO_CORNER] = slack;
        let mut cursor = Self {
            last: Step::arrival(graph.start),
            shared: Arc::new(Tables { counter, graph, crossings: Crossings::new(explorer.walk) }),
            levels: vec![Level::inside(Subgraph::Spent, 0, false); disks],
            outside,
            stale: disks,
            crossing: None,
            candidates: Vec::new(),
            moves_left: length,
        };
        cursor.descend(whole, disks, |disk| puzzle.start().homes()[disk], false);
        cursor.list_candidates(cursor.last);
        Ok(cursor)
    }

    /// Puts the head in a copy of so many disks, whose pegs `home` gives.
    fn descend(
        &mut self,
        mut copy: Subgraph<W>,
        disks: usize,
        home: impl Fn(usize) -> Peg,
        is_by_move: bool,
    ) {
        for (disk, level) in self.levels[..disks].iter_mut().enumerate().rev() {
            *level = Level::inside(copy, home(disk).index(), is_by_move);
            copy = level.take_head_part();
        }
    }

    /// What is left of the head's copy of so many disks, once the head has gone.
    fn leave(&mut self, disks: usize) -> Result<Subgraph<W>> {
        let mut copy = Subgraph::Spent;
        for (disk, level) in self.levels[..disks].iter_mut().enumerate() {
            if level.is_crossing {
                continue;
            }
            let mut parts = std::mem::replace(&mut level.parts, [const { Subgraph::Spent }; 3]);
            parts[level.head_part] = copy;
            copy = self.shared.counter.join(disk + 1, parts, [false; 3])?;
        }
        Ok(copy)
    }

    /// Takes the head from one part of a copy to another.
    fn change_part(&mut self, Move { disk, from, to }: Move) -> Result<()> {
        let (smaller, corner) = (disk.index(), from.third(to));
        let left_behind = self.leave(smaller)?;
        let level = &mut self.levels[smaller];
        level.parts[from.index()] = left_behind;
        level.head_part = to.index();
        let entered = level.take_head_part();
        self.descend(entered, smaller, |_| corner, true);
        self.stale = self.stale.max(smaller + 1);
        let is_crossing =
            smaller >= crossings::DISKS && self.levels[crossings::DISKS - 1].is_crossing;
        self.crossing = is_crossing.then(|| self.shared.crossings.entering_at(corner));
        Ok(())
    }

    fn list_candidates(&mut self, before: Step) {
        // Any other position of the path has no completions, and so needs no test.
        let is_open = |node| node != before.target;
        self.shared.graph.candidates(self.last, is_open, &mut self.candidates);
    }

    /// For the copies of at least so many disks.
    fn update_outside(&mut self, fewest_disks: usize) -> Result<()> {
        while self.stale > fewest_disks {
            self.stale -= 1;
            let (disks, mut ways) = (self.stale, Ways::default());
            // A copy that is being crossed has no corners left for a second crossing.
            let usages = if self.levels[disks - 1].is_crossing { 0..3 } else { 0..MAX_USAGES };
            self.add_outside(disks, usages, &mut ways)?;
            // The copy has room for no more moves than positions, so the others lie outside.
            let fewest = self.moves_left.saturating_sub(3usize.pow(disks as u32));
            ways.iter_mut().for_each(|ways| ways.keep_lengths(fewest..=self.moves_left));
            self.outside[disks] = ways;
        }
        Ok(())
    }

    /// Adds to `ways` those outside the head's copy of so many disks, for each of these usages.
    #[inline]
    fn add_outside(&self, disks: usize, usages: Range<usize>, ways: &mut [W]) -> Result<()> {
        let (counter, Level { parts, ends, head_part, .. }) =
            (&self.shared.counter, &self.levels[disks]);
        let (left, right) = ((head_part + 1) % 3, (head_part + 2) % 3);
        let (in_left, in_right) =
            (counter.ways(&parts[left], disks), counter.ways(&parts[right], disks));
        for (whole, beyond) in self.outside[disks + 1].iter().enumerate() {
            if beyond.is_zero() {
                continue;
            }
            counter.control.check_cancelled()?;
            for join in counter.joins(disks + 1, *ends, whole) {
                let (one, other) = (&in_left[join.parts[left]], &in_right[join.parts[right]]);
                let usage = join.parts[*head_part];
                if usages.contains(&usage) && !one.is_zero() && !other.is_zero() {
                    ways[usage - usages.start].add_product(beyond, [one, other], join.moves);
                }
            }
        }
        Ok(())
    }
}

impl<W: Weight> Level<W> {
    fn inside(copy: Subgraph<W>, head_part: usize, is_by_move: bool) -> Self {
        let (parts, is_crossing) = match copy {
            Subgraph::Untouched => ([const { Subgraph::Untouched }; 3], is_by_move),
            Subgraph::Spent => ([const { Subgraph::Spent }; 3], true),
            Subgraph::Divided(copy) => (copy.parts, false),
        };
        Self { parts, ends: Default::default(), head_part, is_crossing }
    }

    fn take_head_part(&mut self) -> Subgraph<W> {
        self.ends = self.parts.each_ref().map(Subgraph::ends);
        // The rest of the path starts at the head.
        self.ends[self.head_part].start = true;
        std::mem::replace(&mut self.parts[self.head_part], Subgraph::Spent)
    }
}

impl<W: Weight> Completions for Cursor<W> {
    fn choices(&self) -> usize {
        self.candidates.len()
    }

    fn choice(&self, choice: usize) -> Move {
        self.candidates[choice].to_move()
    }

    fn after(&mut self, choice: usize) -> Result<UBig> {
        let (step, mut ways) = (self.choice(choice), W::default());
        if let Some(path) = self.crossing {
            self.update_outside(crossings::DISKS)?;
            let inside = &self.shared.crossings.after(path, step).ways;
            for (inside, outside) in inside.iter().zip(&self.outside[crossings::DISKS]) {
                if !inside.is_zero() && !outside.is_zero() {
                    ways.add_product(outside, [inside, &W::one()], 0);
                }
            }
        } else {
            self.update_outside(1)?;
            let corner = step.from.third(step.to).index();
            self.add_outside(0, corner..corner + 1, std::slice::from_mut(&mut ways))?;
        }
        Ok(ways.count(self.moves_left))
    }

    fn play(&mut self, choice: usize) -> Result<()> {
        let step = self.choice(choice);
        match self.crossing {
            Some(path) if step.disk.index() < crossings::DISKS => {
                self.crossing = Some(self.shared.crossings.after(path, step).path);
            }
            _ => self.change_part(step)?,
        }
        self.moves_left = self.moves_left.saturating_sub(1);
        let before = std::mem::replace(&mut self.last, self.candidates[choice]);
        self.list_candidates(before);
        Ok(())
    }
}
