//! All 18 sets of moves on three pegs, against breadth-first search and published figures.

use crate::common::*;
use hanoi_core::*;

fn rule_sets() -> Vec<Rules> {
    let moves = ["AB", "AC", "BA", "BC", "CA", "CB"];
    let listed =
        |set: u8| (0..6).filter(|at| set >> at & 1 == 1).map(|at| moves[at]).collect::<Vec<_>>();
    let sets: Vec<Rules> = (0..64).filter_map(|set| listed(set).join(",").parse().ok()).collect();
    assert_eq!(sets.len(), 18);
    sets
}

#[test]
fn every_pair_of_up_to_four_disks_matches_breadth_first_search() {
    // Fewer disks are the pairs whose largest disks rest.
    for rules in rule_sets() {
        for start in all_positions(3, 4) {
            for (goal, (distance, _)) in breadth_first(rules, &start).iter() {
                let solution = solve(&between(rules, &start, &goal));
                let (mut position, mut moves) = (start.clone(), 0);
                for step in solution.moves() {
                    position.play(rules, step).unwrap();
                    moves += 1;
                }
                assert!(position == goal && moves == distance, "{}", solution.puzzle());
                assert_eq!(solution.length().to_u64(), Some(distance));
            }
        }
    }
}

#[test]
fn jumps_match_steps() {
    let mut random = fastrand::Rng::with_seed(26);
    for rules in rule_sets() {
        assert_jumps_match_steps(&solve(&random_puzzle(&mut random, rules, 3, 5)));
        // Across several bands of heights.
        let solution = solve(&random_puzzle(&mut random, rules, 3, 600));
        let step: Count = random.u64(..).to_string().repeat(8).parse().unwrap();
        let (there, _) = solution.after(&step).unwrap();
        let rest = solve(&between(rules, &there, solution.puzzle().goal()));
        assert_eq!(solution.length().checked_sub(&step).as_ref(), Some(rest.length()));
    }
}

#[test]
fn towers_of_30_disks_take_the_reference_figures() {
    for (rules, from, to, moves) in [
        ("AB,BC,CA,BA", "A", "C", 2_270_075_975_275),
        ("AB,BC,CA,BA", "B", "A", 995_308_395_275),
        ("AB,BA,AC,CA,BC", "A", "B", 120_542_514_688),
        ("AB,BA,AC,CA,BC", "C", "B", 201_480_676_955),
    ] {
        assert_eq!(
            solve(&towers(rules.parse().unwrap(), 3, 30, from, to)).length().to_u64(),
            Some(moves)
        );
    }
}

#[test]
fn only_a_renamed_closed_form_goes_beyond_100_000_disks() {
    let distance = |rules: &str, to| {
        towers(rules.parse().unwrap(), 3, 100_001, "A", to).distance(&Control::new())
    };
    assert_eq!(distance("AC,CB,BA", "B"), distance("cyclic", "C"));
    assert_eq!(distance("AB,BC,CA,BA", "C").unwrap_err().kind(), ErrorKind::Limit);
}
