//! Three classic pegs, against breadth-first search.

use crate::common::*;
use hanoi_core::{Control, Count, Disk, Move, Peg, Position, Puzzle, Rules, patterns};

#[test]
fn every_pair_up_to_five_disks_is_solved_optimally() {
    let mut with_two_moves_of_the_largest = 0;
    for disks in 0..=5 {
        for start in all_positions(3, disks) {
            for (goal, (distance, _)) in breadth_first(Rules::Classic, &start).iter() {
                let solution = assert_solves_in(&between(Rules::Classic, &start, &goal), distance);
                let largest = solution.moves().filter(|step| step.disk().number() == disks);
                with_two_moves_of_the_largest += usize::from(largest.count() == 2);
            }
        }
    }
    assert!(with_two_moves_of_the_largest > 1000);
}

#[test]
fn random_pairs_are_solved_optimally() {
    let mut random = fastrand::Rng::with_seed(1);
    for disks in 6..=10 {
        let start = random_position(&mut random, 3, disks);
        let distances = breadth_first(Rules::Classic, &start);
        for _ in 0..100 {
            let goal = random_position(&mut random, 3, disks);
            assert_solves_in(&between(Rules::Classic, &start, &goal), distances[&goal].0);
        }
    }
}

#[test]
fn jumping_matches_stepping_for_every_pair_of_four_disks() {
    let positions = all_positions(3, 4);
    for start in &positions {
        for goal in &positions {
            assert_jumps_match_steps(&solve(&between(Rules::Classic, start, goal)));
        }
    }
}

#[test]
fn a_million_disks_need_no_stack() {
    let puzzle = random_puzzle(&mut fastrand::Rng::with_seed(2), Rules::Classic, 3, 1_000_000);
    let solution = solve(&puzzle);
    let near_the_end = solution.length().checked_sub(&Count::from(1000)).unwrap();
    let (mut position, rest) = solution.after(&near_the_end).unwrap();
    assert_eq!(rest.map(|step| position.play(Rules::Classic, step).unwrap()).count(), 1000);
    assert!(position == *puzzle.goal());
}

#[test]
fn hints_know_the_optimal_path() {
    for target in ["A", "B", "C"] {
        let whole = towers(Rules::Classic, 3, 4, "A", target);
        let path = replay(&whole, solve(&whole).moves());
        for position in all_positions(3, 4) {
            let puzzle = between(Rules::Classic, &position, whole.goal());
            let hint = puzzle.next_move(&Control::new()).unwrap();
            let expected = path.iter().position(|passed| *passed == position);
            assert_eq!(hint.on_path_at().cloned(), expected.map(|step| Count::from(step as u64)));
            assert_eq!(hint.best(), solve(&puzzle).moves().next());
        }
    }
    let scattered_goal = towers(Rules::Classic, 3, 3, "A", "ABC");
    assert_eq!(scattered_goal.next_move(&Control::new()).unwrap().on_path_at(), None);
}

/// Each disk goes round the pegs in the direction that its parity gives it. Of the top disks that
/// can take their next step that way, the largest moves.
fn by_parity(position: &Position) -> Option<Move> {
    let pegs = [Peg::A, Peg::B, Peg::C];
    position.top(Peg::A).or(position.top(Peg::B))?;
    let onward = |from: usize| {
        let disk = position.top(pegs[from])?;
        let to = pegs[(from + 2 - (position.disks() - disk.number()) % 2) % 3];
        position.top(to).is_none_or(|under| under > disk).then(|| Move::new(disk, pegs[from], to))
    };
    (0..3).filter_map(onward).max_by_key(|step| step.disk())
}

#[test]
fn the_parity_rule_follows_the_optimal_path() {
    for disks in 0..=10 {
        let puzzle = Puzzle::classic(disks).unwrap();
        let moves: Vec<Move> = solve(&puzzle).moves().collect();
        for (step, position) in replay(&puzzle, moves.clone()).iter().enumerate() {
            assert_eq!(by_parity(position), moves.get(step).copied());
        }
    }
}

#[test]
fn the_parity_rule_wastes_moves_off_the_path() {
    let puzzle = towers(Rules::Classic, 3, 7, "2-134-567", "C");
    assert_solves_in(&puzzle, 14);
    let mut position = puzzle.start().clone();
    for _ in 0..14 {
        position.play(Rules::Classic, by_parity(&position).unwrap()).unwrap();
    }
    assert_ne!(&position, puzzle.goal());
}

#[test]
fn patterns_describe_the_solution() {
    for disks in 0..=8 {
        let moves: Vec<Move> = solve(&Puzzle::classic(disks).unwrap()).moves().collect();
        for pattern in patterns(disks).unwrap() {
            let [first, period, count] = [pattern.first(), pattern.period(), pattern.moves()]
                .map(|count| count.to_u64().unwrap() as usize);
            let expected = (0..count).map(|turn| {
                (
                    first + turn * period,
                    Move::new(
                        pattern.disk(),
                        pattern.cycle()[turn % 3],
                        pattern.cycle()[(turn + 1) % 3],
                    ),
                )
            });
            assert!(
                (1..)
                    .zip(moves.clone())
                    .filter(|(_, step)| step.disk() == pattern.disk())
                    .eq(expected)
            );
        }
    }
}

#[test]
fn the_first_reason_that_applies_is_given() {
    use hanoi_core::IllegalMove::*;
    let position: Position = "23-1-x".parse().unwrap();
    for (rules, disk, from, to, reason) in [
        (Rules::Classic, 9, 0, 3, NoSuchPeg),
        (Rules::Classic, 9, 2, 2, NoSuchDisk),
        (Rules::Classic, 1, 2, 2, EmptyPeg),
        (Rules::Classic, 3, 0, 0, NotOnTop),
        (Rules::Cyclic, 2, 0, 0, SamePeg),
        (Rules::Cyclic, 1, 1, 0, ForbiddenByRules),
        (Rules::Adjacent, 2, 0, 2, ForbiddenByRules),
        (Rules::Star, 1, 1, 2, ForbiddenByRules),
        (Rules::Classic, 2, 0, 1, LargerOnSmaller),
    ] {
        assert_eq!(rules.check(&position, Disk::new(disk), peg(from), peg(to)), Err(reason));
    }
}
