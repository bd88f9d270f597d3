//! Three pegs in a circle, between any two positions.
//!
//! The largest misplaced disk is one or two steps from its goal, and going round again could only
//! add moves. Each of its steps needs the smaller disks on the third peg, so everything is forced:
//! they gather, they travel as a tower between its steps, and they scatter to their goal.
//! Gathering and scattering are the same argument again, one disk further down.

use dashu_int::{UBig, ops::BitTest};

use super::tasks::{Agenda, Pile, Scheme, Task};
use crate::puzzle::{Disk, Move, Peg, Puzzle};

fn is_one_step(from: Peg, to: Peg) -> bool {
    (from.0 + 1) % 3 == to.0
}

/// The disks smaller than `disk`, as a tower.
fn followers(disk: Disk, from: Peg, to: Peg) -> Task {
    Task::Carry(Pile { smaller: 0, disks: disk.0 - 1, from, to, spares: 0 })
}

/// Where the smaller disks stand when a disk sets out, and when it arrives.
fn waiting_pegs(Move { from, to, .. }: Move) -> (Peg, Peg) {
    if is_one_step(from, to) { (from.third(to), from.third(to)) } else { (to, from) }
}

fn push_crossing(journey: Move, tasks: &mut Vec<Task>) {
    let Move { disk, from, to } = journey;
    if is_one_step(from, to) {
        return tasks.push(Task::Move(journey));
    }
    let between = from.third(to);
    tasks.extend([
        Task::Move(Move::new(disk, from, between)),
        followers(disk, to, from),
        Task::Move(Move::new(disk, between, to)),
    ]);
}

/// The solution and its length. The start must differ from the goal.
pub(super) fn plan(puzzle: &Puzzle) -> (Agenda<Cyclic>, UBig) {
    let smaller = puzzle.disks_in_play() - 1;
    let (start, goal) = (puzzle.start().homes(), puzzle.goal().homes());
    let largest = Move::new(Disk::at(smaller), start[smaller], goal[smaller]);
    let (mut target, mut origin) = waiting_pegs(largest);

    let mut gathering = Vec::new();
    for (index, &home) in start[..smaller].iter().enumerate().rev() {
        if home != target {
            let journey = Move::new(Disk::at(index), home, target);
            gathering.push(journey);
            target = waiting_pegs(journey).0;
        }
    }
    let mut tasks = Vec::new();
    for journey in gathering.into_iter().rev() {
        push_crossing(journey, &mut tasks);
        tasks.push(followers(journey.disk, waiting_pegs(journey).1, journey.to));
    }
    push_crossing(largest, &mut tasks);
    for (index, &home) in goal[..smaller].iter().enumerate().rev() {
        if home != origin {
            let journey = Move::new(Disk::at(index), origin, home);
            tasks.push(followers(journey.disk, origin, waiting_pegs(journey).0));
            push_crossing(journey, &mut tasks);
            origin = waiting_pegs(journey).1;
        }
    }
    let length = total_length(&tasks, smaller + 1);
    (Agenda::new(Cyclic::at(0), tasks), length)
}

/// Weights for q and r of one tower height; see [`Cyclic`].
type Weights = [UBig; 2];

/// Turns weights for a height into weights for a lower one.
struct Descent([Weights; 2]);

impl Descent {
    fn one_level() -> Self {
        Self([[0u8, 2], [1, 2]].map(|row| row.map(UBig::from)))
    }

    fn apply(&self, [q, r]: &Weights) -> Weights {
        [0, 1].map(|column| q * &self.0[0][column] + r * &self.0[1][column])
    }

    fn twice(&self) -> Self {
        Self(self.0.each_ref().map(|row| self.apply(row)))
    }
}

/// The sum of the weighted q and r of all heights. Merging neighbours pairwise keeps the large
/// multiplications few, where a sum from the bottom up would be quadratic.
fn weighted_sum(mut heights: Vec<Weights>) -> UBig {
    let mut descent = Descent::one_level();
    while heights.len() > 1 {
        let merge = |pair: &[Weights]| match pair {
            [low, high] => {
                let [q, r] = descent.apply(high);
                [q + &low[0], r + &low[1]]
            }
            _ => pair[0].clone(),
        };
        heights = heights.chunks(2).map(merge).collect();
        if heights.len() > 1 {
            descent = descent.twice();
        }
    }
    heights.iter().flatten().sum()
}

/// Moves and towers alternate, with one move more than there are towers.
fn total_length(tasks: &[Task], disks: usize) -> UBig {
    let mut heights = vec![Weights::default(); disks];
    for task in tasks {
        if let Task::Carry(pile) = task {
            heights[pile.disks as usize][usize::from(!is_one_step(pile.from, pile.to))] += 1u8;
        }
    }
    weighted_sum(heights) + 1u8
}

/// For one height of tower: q and r are one more than its moves for one step and for two.
/// q(n+1) = 2·r(n) and r(n+1) = 2·r(n) + q(n), and both begin at 1.
#[derive(Debug, Clone)]
pub(super) struct Cyclic {
    height: u32,
    q: UBig,
    r: UBig,
}

impl Cyclic {
    fn at(height: u32) -> Self {
        let [q, r] = [0, 1].map(|which| {
            let mut heights = vec![Weights::default(); height as usize + 1];
            heights[height as usize][which] = UBig::ONE;
            weighted_sum(heights)
        });
        Self { height, q, r }
    }

    /// A jump asks for neighbouring heights nearly every time.
    fn seek(&mut self, height: u32) {
        if self.height.abs_diff(height) > 4096 {
            *self = Self::at(height);
        }
        while self.height < height {
            self.r <<= 1;
            std::mem::swap(&mut self.q, &mut self.r);
            self.r += &self.q;
            self.height += 1;
        }
        while self.height > height {
            self.r -= &self.q;
            std::mem::swap(&mut self.q, &mut self.r);
            self.r >>= 1;
            self.height -= 1;
        }
    }
}

impl Scheme for Cyclic {
    fn split(pile: Pile, parts: &mut Vec<Task>) {
        let journey = Move::new(pile.largest(), pile.from, pile.to);
        let (before, after) = waiting_pegs(journey);
        parts.push(followers(journey.disk, pile.from, before));
        push_crossing(journey, parts);
        parts.push(followers(journey.disk, after, pile.to));
    }

    fn length_within(&mut self, pile: Pile, most: &UBig) -> Option<UBig> {
        // No tower is quicker than the classic 2^n - 1, so a short jump needs no large numbers.
        if pile.disks as usize > most.bit_len() {
            return None;
        }
        self.seek(pile.disks);
        let length = if is_one_step(pile.from, pile.to) { &self.q } else { &self.r } - 1u8;
        (length <= *most).then_some(length)
    }
}
