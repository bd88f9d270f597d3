//! Random puzzles.

use std::collections::HashMap;

use crate::common::*;
use hanoi_core::{Control, Count, Generated, Generator, Puzzle, Rules};

fn draws(mut generator: Generator, count: usize) -> Vec<Generated> {
    (0..count).map(|_| generator.draw(&Control::new()).unwrap()).collect()
}

/// Users rely on these for good: a change here breaks every published seed.
#[test]
fn seeds_are_pinned() {
    let (classic, four_pegs) =
        (Puzzle::classic(6).unwrap(), towers(Rules::Classic, 4, 5, "A", "D"));
    let generators = [
        Generator::new(&classic, 1),
        Generator::new(&classic, 1).random_goal(true),
        Generator::new(&classic, 1).distance(21.into()),
        Generator::new(&classic, 1).distance(21.into()).random_goal(true),
        Generator::new(&classic, 1).distance(63.into()).random_goal(true),
        Generator::new(&four_pegs, u64::MAX),
        Generator::new(&four_pegs, 2).distance(7.into()),
    ];
    let show = |drawn: Generated| {
        format!("{} {} {}\n", drawn.puzzle().start(), drawn.puzzle().goal(), drawn.optimal_moves())
    };
    let rows: String =
        generators.into_iter().flat_map(|generator| draws(generator, 3)).map(show).collect();
    assert_eq!(rows, include_str!("data/seeds.txt"));
}

#[test]
fn starts_at_a_distance_are_exactly_those_and_equally_likely() {
    let mut random = fastrand::Rng::with_seed(18);
    let kinds = [(Rules::Classic, 3, 4); 3].into_iter().chain([
        (Rules::Cyclic, 3, 2),
        (Rules::Classic, 4, 3),
        (Rules::Star, 5, 2),
    ]);
    for (rules, pegs, disks) in kinds {
        let like = random_puzzle(&mut random, rules, pegs, disks);
        let distances: HashMap<_, _> = all_positions(pegs, disks)
            .into_iter()
            .map(|start| (start.clone(), breadth_first(rules, &start)[like.goal()].0))
            .collect();
        let farthest = *distances.values().max().unwrap();
        for distance in 0..=farthest {
            let mut hits: HashMap<_, usize> = distances
                .iter()
                .filter(|&(_, &d)| d == distance)
                .map(|(start, _)| (start, 0))
                .collect();
            for drawn in
                draws(Generator::new(&like, distance).distance(distance.into()), 300 * hits.len())
            {
                *hits.get_mut(drawn.puzzle().start()).unwrap() += 1;
            }
            assert!(
                hits.values().all(|count| (215..385).contains(count)),
                "{like:?} at {distance}: {hits:?}"
            );
        }
        assert!(
            Generator::new(&like, 0).distance((farthest + 1).into()).draw(&Control::new()).is_err()
        );
    }
}

#[test]
fn plain_starts_are_uniform_and_carry_their_distance() {
    let mut hits = HashMap::new();
    for drawn in draws(Generator::new(&Puzzle::classic(3).unwrap(), 3), 27 * 300) {
        assert_eq!(
            drawn.optimal_moves(),
            &breadth_first(Rules::Classic, drawn.puzzle().start())[drawn.puzzle().goal()].0.into()
        );
        *hits.entry(drawn.puzzle().clone()).or_insert(0) += 1;
    }
    assert!(hits.len() == 27 && hits.values().all(|count| (215..385).contains(count)));
}

#[test]
fn any_distance_works_at_any_size() {
    let like = Puzzle::classic(3000).unwrap();
    let longest = solve(&like).length().clone();
    for distance in [
        Count::from(1),
        12345.into(),
        "7".repeat(700).parse().unwrap(),
        longest.checked_sub(&5.into()).unwrap(),
        longest.clone(),
    ] {
        for varies_goal in [false, true] {
            for drawn in draws(
                Generator::new(&like, 4).distance(distance.clone()).random_goal(varies_goal),
                3,
            ) {
                assert_eq!(solve(drawn.puzzle()).length(), &distance);
            }
        }
    }
    assert!(
        Generator::new(&like, 4)
            .distance(&longest + &1.into())
            .random_goal(true)
            .draw(&Control::new())
            .is_err()
    );
}
