//! The plain methods that every fast one is tested against.
#![allow(dead_code)] // Each test file uses its own part.

pub mod lists;

use std::collections::{HashMap, VecDeque};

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

/// Breadth-first search: the distance to every position, and the number of shortest ways there.
pub fn breadth_first(rules: Rules, start: &Position) -> HashMap<Position, (u64, u128)> {
    let mut found = HashMap::from([(start.clone(), (0, 1))]);
    let mut queue = VecDeque::from([start.clone()]);
    while let Some(position) = queue.pop_front() {
        let (distance, ways) = found[&position];
        for (_, next) in successors(rules, &position) {
            let entry = found.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                (distance + 1, 0)
            });
            if entry.0 == distance + 1 {
                entry.1 = u128::wrapping_add(entry.1, ways);
            }
        }
    }
    found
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
