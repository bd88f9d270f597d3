//! The plain methods that every fast one is tested against.

pub mod lists;
pub mod replies;

use std::collections::VecDeque;
use std::ops::Index;

use hanoi_core::{Control, Count, Move, Peg, Position, Puzzle, PuzzleOptions, Rules, Solution};

pub const ALL_RULES: [Rules; 4] = [Rules::Classic, Rules::Adjacent, Rules::Cyclic, Rules::Star];

pub fn peg(index: usize) -> Peg {
    Peg::from_index(index).unwrap()
}

pub fn all_positions(pegs: usize, disks: usize) -> Vec<Position> {
    let position =
        |number: usize| (0..disks).map(move |disk| peg(number / pegs.pow(disk as u32) % pegs));
    (0..pegs.pow(disks as u32))
        .map(|number| Position::new(pegs, position(number)).unwrap())
        .collect()
}

pub fn random_position(random: &mut fastrand::Rng, pegs: usize, disks: usize) -> Position {
    Position::new(pegs, (0..disks).map(|_| peg(random.usize(..pegs)))).unwrap()
}

pub fn random_puzzle(
    random: &mut fastrand::Rng,
    rules: Rules,
    pegs: usize,
    disks: usize,
) -> Puzzle {
    Puzzle::new(rules, random_position(random, pegs, disks), random_position(random, pegs, disks))
        .unwrap()
}

pub fn between(rules: Rules, start: &Position, goal: &Position) -> Puzzle {
    Puzzle::new(rules, start.clone(), goal.clone()).unwrap()
}

pub fn towers(rules: Rules, pegs: usize, disks: usize, from: &str, to: &str) -> Puzzle {
    PuzzleOptions::new().rules(rules).pegs(pegs).disks(disks).start(from).goal(to).build().unwrap()
}

/// Every legal move with where it leads, by source peg and then target peg.
pub fn successors(rules: Rules, position: &Position) -> Vec<(Move, Position)> {
    let pegs = position.pegs();
    let legal = (0..pegs * pegs)
        .filter_map(|pair| rules.check(position, None, peg(pair / pegs), peg(pair % pegs)).ok());
    legal
        .map(|step| {
            let mut next = position.clone();
            next.play(rules, step).unwrap();
            (step, next)
        })
        .collect()
}

/// For every position: its distance, and the number of shortest ways there.
pub struct Distances {
    pegs: usize,
    disks: usize,
    found: Vec<(u64, u128)>,
}

/// A position's place in `all_positions`.
fn number_of(position: &Position) -> usize {
    let digits = position.to_letters().into_bytes().into_iter().map(|peg| usize::from(peg - b'A'));
    digits.fold(0, |number, digit| number * position.pegs() + digit)
}

impl Distances {
    pub fn values(&self) -> impl Iterator<Item = &(u64, u128)> {
        self.found.iter()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Position, (u64, u128))> + use<> {
        all_positions(self.pegs, self.disks).into_iter().zip(self.found.clone())
    }
}

impl Index<&Position> for Distances {
    type Output = (u64, u128);

    fn index(&self, position: &Position) -> &(u64, u128) {
        &self.found[number_of(position)]
    }
}

pub fn breadth_first(rules: Rules, start: &Position) -> Distances {
    let pegs = start.pegs();
    let mut found = vec![(u64::MAX, 0); pegs.pow(start.disks() as u32)];
    found[number_of(start)] = (0, 1);
    let mut queue = VecDeque::from([(number_of(start), start.clone())]);
    while let Some((number, position)) = queue.pop_front() {
        let (distance, ways) = found[number];
        for pair in 0..pegs * pegs {
            let (from, to) = (pair / pegs, pair % pegs);
            let Ok(step) = rules.check(&position, None, peg(from), peg(to)) else { continue };
            let weight = pegs.pow(step.disk().number() as u32 - 1);
            let next_number = number + to * weight - from * weight;
            let next = &mut found[next_number];
            if next.0 == u64::MAX {
                next.0 = distance + 1;
                queue.push_back((next_number, position.after(rules, step).unwrap()));
            }
            if next.0 == distance + 1 {
                next.1 = u128::wrapping_add(next.1, ways);
            }
        }
    }
    Distances { pegs, disks: start.disks(), found }
}

pub fn solve(puzzle: &Puzzle) -> Solution {
    puzzle.solve(&Control::new()).unwrap()
}

/// Every position along `moves`, which have to be legal.
pub fn follow(puzzle: &Puzzle, moves: impl IntoIterator<Item = Move>) -> Vec<Position> {
    let mut positions = vec![puzzle.start().clone()];
    for step in moves {
        let mut next = positions.last().unwrap().clone();
        next.play(puzzle.rules(), step).unwrap_or_else(|why| panic!("{step}: {why} in {puzzle:?}"));
        positions.push(next);
    }
    positions
}

/// The same for moves that have to end at the goal.
pub fn replay(puzzle: &Puzzle, moves: impl IntoIterator<Item = Move>) -> Vec<Position> {
    let positions = follow(puzzle, moves);
    assert_eq!(positions.last().unwrap(), puzzle.goal(), "{puzzle:?}");
    positions
}

pub fn assert_solves_in(puzzle: &Puzzle, distance: u64) -> Solution {
    let solution = solve(puzzle);
    assert_eq!(solution.length().to_u64(), Some(distance), "{puzzle:?}");
    assert_eq!(replay(puzzle, solution.moves()).len() as u64, distance + 1, "{puzzle:?}");
    solution
}

/// Jumping to any step has to give what walking there gives.
pub fn assert_jumps_match_steps(solution: &Solution) {
    let moves: Vec<Move> = solution.moves().collect();
    for (step, position) in replay(solution.puzzle(), moves.clone()).into_iter().enumerate() {
        let count = Count::from(step as u64);
        let last_move = step.checked_sub(1).map(|index| moves[index]);
        assert_eq!(
            solution.at(&count).unwrap(),
            (last_move, position.clone()),
            "step {step} of {:?}",
            solution.puzzle()
        );
        let (there, rest) = solution.after(&count).unwrap();
        assert_eq!((there, rest.collect::<Vec<_>>()), (position, moves[step..].to_vec()));
    }
    assert!(solution.at(&Count::from(moves.len() as u64 + 1)).is_err());
}

/// The rows of a file in `tests/data`, split at `|`, without its comments.
pub fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split('|').map(str::trim).collect())
}

/// Only the random order takes the seed.
pub fn in_order(
    explorer: hanoi_core::Explorer,
    branch: hanoi_core::Branch,
    seed: u64,
) -> hanoi_core::Explorer {
    if branch == hanoi_core::Branch::Random {
        explorer.branch(branch).seed(seed)
    } else {
        explorer.branch(branch)
    }
}
