//! Counting, jumping, ranking and sampling, against the walker.

use std::collections::BTreeMap;

use crate::common::*;
use hanoi_core::{
    Branch, Control, Count, ErrorKind, Explorer, Finding, Lengths, Move, NumberedSolution, Puzzle,
    Rules, SolutionIndex, Walk,
};

const BRANCHES: [Branch; 3] = [Branch::Standard, Branch::Reverse, Branch::Random];
const WALKS: [Walk; 2] = [Walk::Strict, Walk::Free];

type Numbered = (u64, Vec<Move>);

fn walked(explorer: &Explorer) -> Vec<Numbered> {
    let walk = explorer.start(&Control::new()).unwrap();
    let moves = |found| if let Finding::Solution(moves) = found { Some(moves) } else { None };
    (1..).zip(walk.filter_map(moves)).collect()
}

fn index(explorer: &Explorer, lengths: Lengths) -> SolutionIndex {
    explorer.clone().lengths(lengths).index(&Control::new().threads(1)).unwrap()
}

fn moves_of(found: &NumberedSolution) -> Vec<Move> {
    found.solution().moves().collect()
}

fn plain(found: Result<NumberedSolution, hanoi_core::Error>) -> Numbered {
    let found = found.unwrap();
    (found.number().unwrap().to_u64().unwrap(), moves_of(&found))
}

fn jump(index: &SolutionIndex, skipped: &Count) -> NumberedSolution {
    index.clone().skip(skipped).unwrap().limit(1).next().unwrap().unwrap()
}

fn lengths_of(solutions: &[Numbered]) -> BTreeMap<u64, Count> {
    let mut counts = BTreeMap::<u64, u64>::new();
    solutions.iter().for_each(|(_, moves)| *counts.entry(moves.len() as u64).or_default() += 1);
    counts.into_iter().map(|(length, count)| (length, count.into())).collect()
}

/// Every `stride`th of the expected solutions is jumped to and ranked.
fn assert_indexes(index: &SolutionIndex, expected: &[Numbered], stride: usize) {
    assert_eq!(index.count().unwrap(), (expected.len() as u64).into(), "{index:?}");
    for (skipped, solution) in (0..).zip(expected).step_by(stride) {
        assert_eq!(plain(Ok(jump(index, &skipped.into()))), *solution);
        assert_eq!(index.rank(&solution.1).unwrap(), solution.0.into());
    }
    let past_the_end = index.clone().skip(&(expected.len() as u64).into()).unwrap_err();
    let kind = if expected.is_empty() { ErrorKind::NotFound } else { ErrorKind::Invalid };
    assert_eq!(past_the_end.kind(), kind);
}

fn assert_matches_walk(explorer: &Explorer, stride: usize) -> Vec<Numbered> {
    let all = walked(explorer);
    assert_eq!(explorer.count(&Control::new()).unwrap(), (all.len() as u64).into(), "{explorer:?}");
    assert_eq!(explorer.count_by_length(&Control::new()).unwrap(), lengths_of(&all));
    assert_indexes(&index(explorer, Lengths::Any), &all, stride);
    all
}

fn of_length(all: &[Numbered], length: usize) -> Vec<Numbered> {
    all.iter().filter(|(_, moves)| moves.len() == length).cloned().collect()
}

#[test]
fn every_pair_of_up_to_three_disks_is_numbered_as_the_walk_does() {
    for disks in 0..=3 {
        let positions = all_positions(3, disks);
        let pairs =
            positions.iter().flat_map(|start| positions.iter().map(move |goal| (start, goal)));
        for (pair, (start, goal)) in pairs.enumerate() {
            let explorer = Explorer::new(&between(Rules::Classic, start, goal));
            for (turn, branch) in BRANCHES.into_iter().enumerate() {
                let explorer = in_order(explorer.clone(), branch, pair as u64);
                if disks < 3 || pair % 3 == turn {
                    assert_matches_walk(&explorer, 1);
                }
                // The free walk has a million solutions in all, so it takes only some pairs.
                if disks < 3 || pair % 47 == turn {
                    assert_matches_walk(&explorer.walk(Walk::Free), 1);
                }
            }
        }
    }
}

#[test]
fn pairs_of_four_disks_are_numbered_as_the_walk_does() {
    let mut random = fastrand::Rng::with_seed(13);
    for branch in BRANCHES.repeat(10) {
        let explorer = Explorer::new(&random_puzzle(&mut random, Rules::Classic, 3, 4));
        let explorer = in_order(explorer, branch, random.u64(..));
        assert_matches_walk(&explorer, 7);
        let free = explorer.walk(Walk::Free);
        let (index, first) = (index(&free, Lengths::Any), walked(&free.limit(3000)));
        for solution in first.iter().step_by(97) {
            assert_eq!(plain(Ok(jump(&index, &(solution.0 - 1).into()))), *solution);
        }
    }
}

#[test]
fn lengths_pick_from_the_walk_and_keep_its_numbers() {
    let mut random = fastrand::Rng::with_seed(14);
    for (disks, walk) in [(2, Walk::Free), (3, Walk::Free), (3, Walk::Strict), (4, Walk::Strict)] {
        for branch in BRANCHES.repeat(4) {
            let explorer = Explorer::new(&random_puzzle(&mut random, Rules::Classic, 3, disks));
            let explorer = in_order(explorer.walk(walk), branch, random.u64(..));
            let mut all = walked(&explorer);
            let some_length = all[random.usize(..all.len())].1.len();
            let explorer = if random.bool() {
                explorer
            } else {
                let bounded = explorer.max_steps(some_length as u64 + 2);
                all = assert_matches_walk(&bounded, 5);
                bounded
            };
            let greatest = all.iter().map(|(_, moves)| moves.len()).max().unwrap();
            assert_indexes(&index(&explorer, Lengths::Longest), &of_length(&all, greatest), 1);
            let exactly = index(&explorer, Lengths::Exactly(some_length as u64));
            assert_indexes(&exactly, &of_length(&all, some_length), 3);
        }
    }
}

#[test]
fn a_listing_goes_on_from_any_number() {
    let mut random = fastrand::Rng::with_seed(15);
    for (rules, pegs, disks) in
        [(Rules::Classic, 3, 4), (Rules::Classic, 4, 2), (Rules::Cyclic, 3, 3)]
    {
        for branch in BRANCHES {
            let explorer = Explorer::new(&random_puzzle(&mut random, rules, pegs, disks));
            let explorer = explorer.branch(branch);
            let all = assert_matches_walk(&explorer, 101);
            let skipped = random.usize(..all.len());
            let rest = || index(&explorer, Lengths::Any).skip(&(skipped as u64).into()).unwrap();
            assert_eq!(rest().map(plain).collect::<Vec<_>>(), all[skipped..]);
            let counts = lengths_of(&all[skipped..]).into_iter();
            let counts = counts.map(|(length, count)| (length.into(), count)).collect();
            assert_eq!(rest().count_by_length().unwrap(), counts);

            let greatest = all.iter().map(|(_, moves)| moves.len()).max().unwrap();
            let longest = index(&explorer, Lengths::Longest).skip(&0.into()).unwrap();
            assert_eq!(longest.map(plain).collect::<Vec<_>>(), of_length(&all, greatest));
            for drawn in index(&explorer, Lengths::Any).sample(1).unwrap().limit(20).map(plain) {
                assert_eq!(drawn, all[drawn.0 as usize - 1]);
            }
        }
    }
}

#[test]
fn the_shortest_are_those_of_a_walk_that_goes_no_further() {
    let mut random = fastrand::Rng::with_seed(16);
    for (pegs, disks) in [(3, 2), (3, 4), (4, 4), (5, 3)] {
        for (rules, branch) in ALL_RULES.repeat(6).into_iter().zip(BRANCHES.iter().cycle()) {
            let puzzle = random_puzzle(&mut random, rules, pegs, disks);
            let explorer = in_order(Explorer::new(&puzzle), *branch, random.u64(..));
            let distance = solve(&puzzle).length().to_u64().unwrap();
            let shortest = walked(&explorer.clone().max_steps(distance));
            let index = index(&explorer, Lengths::Shortest);
            assert_indexes(&index, &shortest, 1 + shortest.len() / 50);
            assert!(jump(&index, &0.into()).solution().is_proven());
        }
    }
}

#[test]
fn the_shortest_need_no_table_of_positions() {
    let small = Control::new().memory(20 << 20);
    let puzzle = towers(Rules::Classic, 4, 11, "A", "D");
    let index = Explorer::new(&puzzle).lengths(Lengths::Shortest).index(&small).unwrap();
    assert_eq!(index.count(), puzzle.count_optimal(&small));
    for drawn in index.clone().sample(0).unwrap().limit(5).map(Result::unwrap) {
        assert_eq!(index.rank(&moves_of(&drawn)).as_ref(), Ok(drawn.number().unwrap()));
    }
    let tall =
        Explorer::new(&Puzzle::classic(64).unwrap()).lengths(Lengths::Shortest).index(&small);
    assert_eq!(*jump(&tall.unwrap(), &0.into()).solution().length(), u64::MAX.into());
}

#[test]
fn counts_match_the_published_ones() {
    for row in rows(include_str!("data/counts.txt")) {
        let puzzle = towers(Rules::Classic, 3, row[0].len(), row[0], row[1]);
        let explorer = Explorer::new(&puzzle).walk(row[2].parse().unwrap());
        let by_length = explorer.count_by_length(&Control::new()).unwrap();
        let totals = [
            explorer.count(&Control::new()).unwrap(),
            by_length.values().fold(Count::default(), |sum, count| &sum + count),
            index(&explorer, Lengths::Any).count().unwrap(),
        ];
        assert_eq!(totals.map(|total| total.to_string()), [row[3]; 3]);
    }
}

#[test]
fn beyond_the_walk_a_rank_undoes_a_jump_and_the_last_is_the_first_in_reverse() {
    let mut random = fastrand::Rng::with_seed(17);
    for (disks, walk) in (5..=8).flat_map(|disks| WALKS.map(|walk| (disks, walk))) {
        let scattered = random_puzzle(&mut random, Rules::Classic, 3, disks);
        for puzzle in [Puzzle::classic(disks).unwrap(), scattered] {
            let explorer = Explorer::new(&puzzle).walk(walk);
            let all = index(&explorer, Lengths::Any);
            let count = explorer.count(&Control::new()).unwrap();
            assert_eq!(all.count().unwrap(), count);
            let last = jump(&all, &count.checked_sub(&1.into()).unwrap());
            let reversed = explorer.clone().branch(Branch::Reverse).limit(1);
            assert_eq!(moves_of(&last), walked(&reversed)[0].1);

            let shuffled = index(&explorer.clone().branch(Branch::Random), Lengths::Any);
            let inner = jump(&shuffled, &count.portion(random.u32(..1000), 1001));
            assert_eq!(shuffled.rank(&moves_of(&inner)).as_ref(), Ok(inner.number().unwrap()));
            if disks <= 6 {
                let counts = explorer.count_by_length(&Control::new()).unwrap();
                let (&length, count) = counts.iter().nth(random.usize(..counts.len())).unwrap();
                let exactly = index(&explorer, Lengths::Exactly(length));
                assert_eq!(exactly.count().as_ref(), Ok(count));
                let found = jump(&exactly, &count.portion(1, 3));
                assert_eq!(*found.solution().length(), length.into());
                let earlier = found.number().unwrap().checked_sub(&1.into()).unwrap();
                assert_eq!(moves_of(&jump(&all, &earlier)), moves_of(&found));
            }
        }
    }
}

#[test]
fn samples_are_uniform_and_do_not_depend_on_threads() {
    let explorer = Explorer::new(&towers(Rules::Classic, 3, 3, "ABC", "CAB")).walk(Walk::Free);
    let draw = |threads| {
        let index =
            explorer.clone().lengths(Lengths::Any).index(&Control::new().threads(threads)).unwrap();
        index.sample(5).unwrap().limit(624 * 20).map(|drawn| plain(drawn).1).collect::<Vec<_>>()
    };
    let drawn = draw(1);
    assert_eq!(drawn, draw(3));
    let chi_square: f64 = (walked(&explorer).iter())
        .map(|(_, moves)| drawn.iter().filter(|&other| other == moves).count() as f64)
        .map(|times| (times - 20.0).powi(2) / 20.0)
        .sum();
    // With 623 degrees of freedom, these are three standard deviations from the mean.
    assert!((517.0..729.0).contains(&chi_square), "{chi_square}");
}

#[test]
fn a_list_that_is_no_solution_is_told_where_it_leaves_the_walk() {
    let two = Explorer::new(&Puzzle::classic(2).unwrap());
    let free = two.clone().walk(Walk::Free);
    let four_pegs = Explorer::new(&towers(Rules::Classic, 4, 2, "A", "D"));
    for (explorer, lengths, list, cause) in [
        (&two, Lengths::Any, "AB BC", "move 2: disk 1 moves twice"),
        (&four_pegs, Lengths::Any, "AB BC", "move 2: disk 1 moves twice"),
        (&free, Lengths::Any, "AB BC CA", "move 3: it comes back to 12-xx-xx"),
        (&two, Lengths::Any, "AB AC BA AC", "move 3: it passes over a winning move"),
        (&two, Lengths::Any, "AB AC BC CA", "move 4: the goal has been reached"),
        (&two, Lengths::Any, "AB AB", "move 2: disk 2 cannot go on"),
        (&two, Lengths::Any, "AB AC", "ends after 2 moves"),
        (&two.clone().max_steps(3), Lengths::Any, "AC AB CA BC AC", "move 4: the walk keeps to 3"),
        (&two, Lengths::Shortest, "AC AB CA BC AC", "move 1: no shortest solution"),
        (&four_pegs, Lengths::Shortest, "AB AC", "move 2: no shortest solution"),
        (&four_pegs, Lengths::Shortest, "AB AD", "ends after 2 moves"),
    ] {
        let pegs = if std::ptr::eq(explorer, &four_pegs) { 4 } else { 3 };
        let options = hanoi_core::PuzzleOptions::new().disks(2).pegs(pegs);
        let checker = hanoi_core::Checker::new(options).keep_moves(9);
        let report = checker.check_text(list, &Control::new()).unwrap();
        let error = index(explorer, lengths).rank_report(&report).unwrap_err();
        assert!(
            error.kind() == ErrorKind::NotFound && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn what_cannot_be_had_is_refused_with_the_reason() {
    let classic = |disks| Explorer::new(&Puzzle::classic(disks).unwrap());
    let four_pegs = Explorer::new(&towers(Rules::Classic, 4, 3, "A", "D"));
    let cyclic = Explorer::new(&towers(Rules::Cyclic, 3, 3, "A", "C"));
    for (explorer, lengths, skipped, cause) in [
        (classic(3), Lengths::Any, 12, "solution 13 is 1 past the end: this walk has 12 solutions"),
        (classic(3), Lengths::Longest, 5, "this walk has 1 solution of 17 moves"),
        (classic(3), Lengths::Exactly(8), 0, "no solution has 8 moves: the nearest have 7 and 9"),
        (classic(3), Lengths::Exactly(u64::MAX), 0, "the longest has 17"),
        (classic(10), Lengths::Exactly(2000), 0, "at most 9 disks"),
        (classic(15), Lengths::Longest, 0, "at most 14 disks"),
        (four_pegs.clone(), Lengths::Exactly(4), 0, "no solution has 4 moves"),
        (four_pegs.clone(), Lengths::Any, 900, "can only be reached by walking"),
        (four_pegs, Lengths::Any, u64::MAX, "can only be reached by walking"),
        (cyclic.walk(Walk::Strict), Lengths::Shortest, 0, "twice in a row"),
    ] {
        let index = explorer.clone().lengths(lengths).index(&Control::new().budget(1000));
        let error = index.and_then(|index| index.skip(&skipped.into())).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
