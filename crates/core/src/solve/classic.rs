//! The shortest way between any two positions on three classic pegs.
//!
//! Only the largest misplaced disk matters. It goes straight to its goal, while the smaller disks
//! wait on the third peg; or it goes by way of the third peg, and they cross from its goal to its
//! start in between. Usually the first is shorter, but not always, so both are measured.

use dashu_int::UBig;

use super::gather::{Gathering, Leg, approach};
use super::tower::{Tower, TowerMoves};
use crate::puzzle::count::power_of_two;
use crate::puzzle::{Disk, Move, Peg, Puzzle};

/// One of the two ways. The puzzle's start must differ from its goal.
#[derive(Debug, Clone)]
pub(crate) struct Route {
    largest: Move,
    pub moves_twice: bool,
    gather: Gathering,
    scatter: Gathering,
    pub length: UBig,
}

impl Route {
    /// A tie goes to the direct route. From any position on the chosen route the same choice then
    /// follows, which is what lets `--skip` start afresh from the position it jumps to.
    pub(crate) fn shortest(puzzle: &Puzzle) -> Self {
        let [direct, detour] = Self::both(puzzle);
        if detour.length < direct.length { detour } else { direct }
    }

    pub(crate) fn both(puzzle: &Puzzle) -> [Self; 2] {
        let smaller = puzzle.disks_in_play() - 1;
        let (start, goal) = (puzzle.start().homes(), puzzle.goal().homes());
        let largest = Move::new(Disk::at(smaller), start[smaller], goal[smaller]);
        [false, true].map(|moves_twice| {
            let (before, after) = waiting_pegs(largest, moves_twice);
            let gather = Gathering::new(&start[..smaller], before);
            let scatter = Gathering::new(&goal[..smaller], after);
            let crossing = if moves_twice { power_of_two(smaller) + 1u8 } else { UBig::ONE };
            let length = &gather.length + crossing + &scatter.length;
            Self { largest, moves_twice, gather, scatter, length }
        })
    }

    pub(crate) fn legs(&self) -> Vec<Leg> {
        let Move { disk, from, to } = self.largest;
        let spare = from.third(to);
        let crossing = if self.moves_twice {
            vec![
                Leg::Move(Move::new(disk, from, spare)),
                Leg::Tower(Tower { disks: disk.0 - 1, from: to, to: from }),
                Leg::Move(Move::new(disk, spare, to)),
            ]
        } else {
            vec![Leg::Move(self.largest)]
        };
        self.gather.legs().chain(crossing).chain(self.scatter.legs_backwards()).collect()
    }

    /// Where the disks are after `step` moves, in time proportional to their number.
    pub(super) fn homes_after(&self, puzzle: &Puzzle, step: &UBig) -> Vec<Peg> {
        let Move { disk, from, to } = self.largest;
        let (before, after) = waiting_pegs(self.largest, self.moves_twice);
        let scatter_begins = &self.length - &self.scatter.length;
        let side = if *step < scatter_begins { puzzle.start() } else { puzzle.goal() };
        let mut homes = side.homes().to_vec();
        let smaller = &mut homes[..disk.index()];
        if *step <= self.gather.length {
            approach(smaller, before, &(&self.gather.length - step));
        } else if *step >= scatter_begins {
            approach(smaller, after, &(step - scatter_begins));
        } else {
            smaller.fill(before);
            approach(smaller, after, &(scatter_begins - step - 1u8));
            homes[disk.index()] = from.third(to);
        }
        homes
    }
}

/// Where the smaller disks stand at the largest disk's first move, and at its last.
fn waiting_pegs(Move { from, to, .. }: Move, moves_twice: bool) -> (Peg, Peg) {
    if moves_twice { (to, from) } else { (from.third(to), from.third(to)) }
}

/// The moves of a list of legs.
#[derive(Debug, Clone)]
pub(super) struct LegMoves {
    legs: std::vec::IntoIter<Leg>,
    tower: TowerMoves,
}

impl LegMoves {
    pub(super) fn new(legs: Vec<Leg>) -> Self {
        Self { legs: legs.into_iter(), tower: Tower { disks: 0, from: Peg::A, to: Peg::C }.moves() }
    }
}

impl Iterator for LegMoves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        loop {
            if let Some(step) = self.tower.next() {
                return Some(step);
            }
            match self.legs.next()? {
                Leg::Move(step) => return Some(step),
                Leg::Tower(tower) => self.tower = tower.moves(),
            }
        }
    }
}
