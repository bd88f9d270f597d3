//! Jumping to any step under cyclic rules, in the time of a few multiplications.
//!
//! Opening a tower one disk at a time would take a long subtraction for every disk. So the disks
//! are halved instead. One division tells nearly how many moves the larger half has made, which is
//! the same question for half the disks. What is left over is the same question for the other half.

use dashu_int::{UBig, ops::BitTest};

use super::Cyclic;
use super::lengths::{TransferMatrix, Trips, moves_of_trips};
use crate::puzzle::{Peg, Position};
use crate::solve::tasks::{Subtower, Task, TaskStack};

/// log2(1+√3): what one more disk adds to a tower's length, in bits.
const BITS_A_DISK: f64 = 1.449_984_313_476_495_8;
/// An estimate of a height from a length is off by fewer disks than this.
const MARGIN: u32 = 4;
/// Towers with no more disks in question are simply walked through.
const FEW_DISKS: u32 = 2;

/// The position and the stack after `step` of the solution's `length` moves.
pub(in crate::solve) fn resume(
    mut stack: TaskStack<Cyclic>,
    goal: &Position,
    step: &UBig,
    length: &UBig,
) -> (Position, TaskStack<Cyclic>) {
    let mut left = step - skip_finished_tasks(&mut stack, step, &(length - step));
    while !left.is_zero() {
        match stack.peek() {
            Task::Move(_) => left -= 1u8,
            Task::Carry(tower) => match stack.length_within(tower, &left) {
                Some(moves) => left -= moves,
                None => {
                    let matrices = TransferMatrix::doublings(tower.disks as usize);
                    skip_trips(&mut stack, &matrices, 0, tower.disks, left);
                    break;
                }
            },
        }
        stack.skip_tasks(1);
    }
    (position_before(&stack, goal), stack)
}

/// Skips the first tasks as far as the sizes of `step` and of what comes `after` it show that they
/// are over, and returns their moves. The towers grow and then shrink, so few are left in doubt.
fn skip_finished_tasks(stack: &mut TaskStack<Cyclic>, step: &UBig, after: &UBig) -> UBig {
    let [done, to_come] = [step, after].map(|moves| (moves.bit_len() as f64 / BITS_A_DISK) as u32);
    let towers =
        || stack.tasks().iter().enumerate().filter_map(|(at, task)| Some((at, task.subtower()?)));
    let first_unfinished = towers().rfind(|(_, tower)| tower.disks + MARGIN >= done);
    let last_begun = towers().find(|(_, tower)| tower.disks >= to_come + MARGIN);
    let Some((next, _)) = first_unfinished
        .into_iter()
        .chain(last_begun)
        .min_by_key(|&(at, _)| at)
        .filter(|_| !step.is_zero())
    else {
        return UBig::ZERO;
    };
    let finished = &stack.tasks()[next + 1..];
    // The solution opens with a move, and a move follows each of these towers.
    let moves = moves_of_trips(finished) + 1u8;
    stack.skip_tasks(finished.len());
    moves
}

/// Skips `count` trips of height `floor` within the next tower, which is `levels` taller.
fn skip_trips(
    stack: &mut TaskStack<Cyclic>,
    matrices: &[TransferMatrix],
    floor: u32,
    levels: u32,
    count: UBig,
) -> Trips {
    if levels <= FEW_DISKS || count.is_zero() {
        let mut skipped = Trips::default();
        for _ in 0..u8::try_from(count).expect("a few disks make few trips") {
            skipped.add_one(open_down_to(stack, floor));
            stack.skip_tasks(2);
        }
        return skipped;
    }
    let doublings = (levels - 1).ilog2();
    let (lower, matrix) = (1 << doublings, &matrices[doublings as usize]);
    // Short and long trips mix so evenly that the average is never a whole trip out.
    let surely_over = (&count / matrix.average()).max(UBig::ONE) - 1u8;
    let larger = skip_trips(stack, matrices, floor + lower, levels - lower, surely_over);
    let mut skipped = matrix.apply(&larger);
    let mut left = count - skipped.total();
    loop {
        let parts = matrix.parts_of(open_down_to(stack, floor + lower));
        let length = parts.total();
        if length > left {
            break;
        }
        left -= length;
        skipped.add(parts);
        stack.skip_tasks(2);
    }
    skipped.add(&skip_trips(stack, matrices, floor, lower, left));
    skipped
}

/// The tower of `height` disks with which the next, taller one begins.
fn open_down_to(stack: &mut TaskStack<Cyclic>, height: u32) -> Subtower {
    loop {
        let tower = stack.peek().subtower().expect("trips are skipped whole");
        if tower.disks == height {
            return tower;
        }
        stack.skip_tasks(1);
        stack.open(tower);
    }
}

/// Each disk is where its next task finds it, or else at its goal.
fn position_before(stack: &TaskStack<Cyclic>, goal: &Position) -> Position {
    let (mut homes, mut placed): (Vec<Option<Peg>>, _) = (vec![None; goal.disks()], 0);
    for task in stack.tasks().iter().rev() {
        let (disks, from) = match *task {
            Task::Move(step) => (step.disk.index()..step.disk.number(), step.from),
            Task::Carry(tower) => {
                let before = placed;
                placed = before.max(tower.disks as usize);
                (before..placed, tower.from)
            }
        };
        homes[disks].iter_mut().for_each(|home| *home = home.or(Some(from)));
    }
    let homes = homes.into_iter().zip(goal.homes()).map(|(home, &goal)| home.unwrap_or(goal));
    Position::from_homes(3, homes.collect())
}
