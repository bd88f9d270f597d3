//! More pegs and restricted moves, against breadth-first search and published figures.
//! The benchmark checks the rows that are too large for a test.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::common::*;
use hanoi_core::{Control, Count, ErrorKind, Move, Puzzle, PuzzleOptions, Rules};

#[test]
fn every_rule_set_on_three_to_nine_pegs_matches_breadth_first_search() {
    let (mut random, control) = (fastrand::Rng::with_seed(9), Control::new());
    for (pegs, most) in [(3, 9), (4, 8), (5, 6), (6, 5), (7, 4), (8, 3), (9, 3)] {
        for (rules, disks) in
            ALL_RULES.into_iter().flat_map(|rules| (0..=most).map(move |disks| (rules, disks)))
        {
            let start = random_position(&mut random, pegs, disks);
            let found = breadth_first(rules, &start);
            for _ in 0..3 {
                let puzzle = between(rules, &start, &random_position(&mut random, pegs, disks));
                let (distance, ways) = found[puzzle.goal()];
                assert_solves_in(&puzzle, distance);
                assert_eq!(
                    puzzle.count_optimal(&control).unwrap().to_string(),
                    ways.to_string(),
                    "{puzzle:?}"
                );
            }
            let survey = between(rules, &start, &start).survey(&control).unwrap();
            let mut layers = vec![0; survey.layers().len()];
            found.values().for_each(|&(distance, _)| layers[distance as usize] += 1);
            assert_eq!(
                (survey.layers(), survey.states()),
                (&layers[..], pegs.pow(disks as u32) as u64)
            );
        }
    }
}

#[test]
fn the_closed_forms_on_three_pegs_hold_for_every_pair() {
    for rules in [Rules::Adjacent, Rules::Cyclic, Rules::Star] {
        for (disks, start) in (1..=4)
            .flat_map(|disks| all_positions(3, disks).into_iter().map(move |start| (disks, start)))
        {
            for (goal, (distance, ways)) in breadth_first(rules, &start).iter() {
                let solution = assert_solves_in(&between(rules, &start, &goal), distance);
                assert_eq!(ways, 1);
                if disks <= 3 {
                    assert_jumps_match_steps(&solution);
                }
            }
        }
    }
}

#[test]
fn towers_take_their_published_number_of_moves() {
    for row in rows(include_str!("data/towers.txt")) {
        let (pegs, rules) = (row[1].parse().unwrap(), row[2].parse().unwrap());
        for (disks, moves) in (1..)
            .zip(row[5].split(' '))
            .filter(|&(disks, _)| rules == Rules::Classic || disks <= 10)
        {
            let solution = assert_solves_in(
                &towers(rules, pegs, disks, row[3], row[4]),
                moves.parse().unwrap(),
            );
            assert!(solution.is_proven() || pegs >= 5 && disks > 12);
        }
    }
    assert_solves_in(&towers(Rules::Classic, 4, 30, "A", "D"), 1025);
}

#[test]
fn pairs_and_surveys_match_the_reference() {
    for row in rows(include_str!("data/pairs.txt")).filter(|row| row[0].len() <= 15) {
        assert_solves_in(
            &towers(Rules::Classic, 4, row[0].len(), row[0], row[1]),
            row[2].parse().unwrap(),
        );
    }
    for row in rows(include_str!("data/surveys.txt")).take(4) {
        let survey = towers(Rules::Classic, 4, row[0].parse().unwrap(), "A", "A")
            .survey(&Control::new())
            .unwrap();
        assert_eq!([survey.eccentricity().to_string(), survey.width().to_string()], row[1..]);
    }
}

#[test]
fn shortest_solutions_are_counted_as_published() {
    let count = |puzzle: &Puzzle| puzzle.count_optimal(&Control::new()).unwrap().to_u64().unwrap();
    // OEIS A143807.
    let on_four_pegs: Vec<u64> =
        (1..=11).map(|disks| count(&towers(Rules::Classic, 4, disks, "A", "D"))).collect();
    assert_eq!(on_four_pegs, [1, 2, 2, 22, 40, 18, 2468, 11698, 11426, 2178, 74056628]);
    // OEIS A340309.
    for (disks, ties) in (1..).zip([0, 6, 48, 282, 1476, 7302]) {
        let positions = all_positions(3, disks);
        let pairs = positions.iter().flat_map(|start| {
            positions.iter().map(move |goal| between(Rules::Classic, start, goal))
        });
        assert_eq!(pairs.filter(|puzzle| count(puzzle) == 2).count(), ties);
    }
}

#[test]
fn jumping_matches_stepping() {
    let mut random = fastrand::Rng::with_seed(10);
    for pegs in 4..=9 {
        assert_jumps_match_steps(&solve(&towers(Rules::Classic, pegs, 23, "C", "B")));
        assert_jumps_match_steps(&solve(&random_puzzle(&mut random, Rules::Star, pegs, 4)));
    }
    for rules in [Rules::Cyclic, Rules::Adjacent] {
        assert_jumps_match_steps(&solve(&random_puzzle(&mut random, rules, 3, 7)));
    }
}

#[test]
fn cyclic_lengths_follow_the_plain_recurrence() {
    let (mut one_peg, mut two_pegs) = (Count::default(), Count::default());
    for disks in 1..=300 {
        let twice_and_one = &(&two_pegs + &two_pegs) + &Count::from(1);
        two_pegs = &(&twice_and_one + &one_peg) + &Count::from(1);
        one_peg = twice_and_one;
        assert_eq!(solve(&towers(Rules::Cyclic, 3, disks, "A", "B")).length(), &one_peg);
        assert_eq!(solve(&towers(Rules::Cyclic, 3, disks, "A", "C")).length(), &two_pegs);
    }
}

#[test]
fn a_cyclic_jump_lands_as_far_from_either_end_as_it_should() {
    let mut random = fastrand::Rng::with_seed(12);
    let distance = |start, goal| solve(&between(Rules::Cyclic, &start, &goal)).length().clone();
    for round in 0..300 {
        let disks = random.usize(10..300);
        let puzzle = match round % 3 {
            0 => towers(Rules::Cyclic, 3, disks, "A", ["B", "C"][round % 2]),
            _ => random_puzzle(&mut random, Rules::Cyclic, 3, disks),
        };
        let (solution, start, goal) = (solve(&puzzle), puzzle.start(), puzzle.goal());
        let length = solution.length();
        let digits = random.usize(1..=length.to_string().len());
        let any = (0..digits).map(|_| random.digit(10)).collect::<String>().parse().unwrap();
        // A whole tower's length puts the step next to the move of a large disk.
        let tower = solve(&towers(Rules::Cyclic, 3, random.usize(1..disks), "A", "C"));
        let near_edge = tower.length() + &random.u64(0..3).into();
        for (step, rest) in [any, near_edge]
            .into_iter()
            .filter_map(|part: Count| Some((length.checked_sub(&part)?, part)))
            .flat_map(|(first, second)| [(first.clone(), second.clone()), (second, first)])
        {
            let (there, moves) = solution.after(&step).unwrap();
            assert_eq!(distance(start.clone(), there.clone()), step, "{puzzle:?}");
            let onward = solve(&between(Rules::Cyclic, &there, goal));
            assert_eq!(onward.length(), &rest, "{puzzle:?}");
            assert!(moves.take(50).eq(onward.moves().take(50)), "{puzzle:?}");
        }
    }
}

#[test]
fn closed_forms_work_at_any_size() {
    let mut random = fastrand::Rng::with_seed(11);
    let puzzles = [
        towers(Rules::Classic, 4, 1_000_000, "A", "D"),
        towers(Rules::Classic, 9, 1_000_000, "A", "B"),
        random_puzzle(&mut random, Rules::Adjacent, 3, 100_000),
        random_puzzle(&mut random, Rules::Cyclic, 3, 100_000),
    ];
    for puzzle in puzzles {
        let solution = solve(&puzzle);
        let (mut position, rest) =
            solution.after(&solution.length().checked_sub(&Count::from(5000)).unwrap()).unwrap();
        assert_eq!(rest.map(|step| position.play(puzzle.rules(), step).unwrap()).count(), 5000);
        assert!(position == *puzzle.goal());
    }
}

/// The distance if the largest disk may move only so often, by breadth-first search.
fn distance_moving_the_largest_at_most(times: usize, puzzle: &Puzzle) -> u64 {
    let start = (puzzle.start().clone(), 0);
    let (mut seen, mut queue) = (HashSet::from([start.clone()]), VecDeque::from([(start, 0)]));
    loop {
        let ((position, moved), distance) = queue.pop_front().expect("the goal can be reached");
        if position == *puzzle.goal() {
            return distance;
        }
        for (step, next) in successors(puzzle.rules(), &position) {
            let moved = moved + usize::from(step.disk().number() == puzzle.disks());
            if moved <= times && seen.insert((next.clone(), moved)) {
                queue.push_back(((next, moved), distance + 1));
            }
        }
    }
}

#[test]
fn the_largest_disk_may_have_to_move_three_times_on_four_pegs() {
    let puzzle = towers(Rules::Classic, 4, 6, "6-12-x-345", "123-x-45-6");
    assert_eq!(distance_moving_the_largest_at_most(3, &puzzle), 10);
    assert!(distance_moving_the_largest_at_most(2, &puzzle) > 10);
    assert_solves_in(&puzzle, 10);
}

#[test]
fn large_disks_in_place_are_set_aside() {
    let bottom = "ABCD".repeat(250);
    let puzzle = towers(
        Rules::Classic,
        4,
        1012,
        &format!("{bottom}BACADDDDBADA"),
        &format!("{bottom}DDADCBACAAAA"),
    );
    assert_solves_in(&puzzle, 56);
}

#[test]
fn the_path_does_not_depend_on_threads_or_memory() {
    for (pegs, disks) in [(4, 15), (5, 9)] {
        let puzzle = random_puzzle(&mut fastrand::Rng::with_seed(13), Rules::Classic, pegs, disks);
        let moves =
            |control: Control| puzzle.solve(&control).unwrap().moves().collect::<Vec<Move>>();
        assert_eq!(
            moves(Control::new().threads(1)),
            moves(Control::new().threads(4).memory(200_000_000))
        );
    }
}

#[test]
fn a_search_keeps_to_its_limits() {
    let puzzle =
        |pegs, disks| random_puzzle(&mut fastrand::Rng::with_seed(14), Rules::Classic, pegs, disks);
    let refusal =
        |puzzle: Puzzle, control: Control| puzzle.solve(&control).unwrap_err().to_string();
    assert!(refusal(puzzle(4, 30), Control::new().memory(1 << 30)).contains("disks would fit"));
    assert!(refusal(puzzle(6, 20), Control::new().memory(1 << 30)).contains("disks would fit"));
    assert!(refusal(puzzle(4, 12), Control::new().memory(1000)).contains("`memory"));
    assert!(refusal(puzzle(4, 40), Control::new()).contains("32 at the very most"));
    assert!(refusal(puzzle(4, 14), Control::new().budget(1000)).contains("budget"));
    assert_eq!(puzzle(4, 21).survey(&Control::new()).unwrap_err().kind(), ErrorKind::Limit);

    let stop = Arc::new(AtomicBool::new(false));
    let control = Control::new()
        .cancel_flag(stop.clone())
        .on_progress(move |now| stop.store(now.done() > 10_000, Ordering::Relaxed));
    assert_eq!(puzzle(4, 18).solve(&control).unwrap_err().kind(), ErrorKind::Cancelled);
}

/// The error of `job`, which has to come before the search has reported any progress.
fn refusal_in_advance<T>(
    bytes: u64,
    job: impl Fn(&Control) -> Result<T, hanoi_core::Error>,
) -> String {
    let control = Control::new()
        .memory(bytes)
        .on_progress(|now| assert_eq!(now.unit(), "positions in a trial"));
    job(&control).err().expect("it is too large").to_string()
}

#[test]
fn what_is_too_large_is_refused_before_the_search_begins() {
    let tower = |pegs, disks| PuzzleOptions::new().pegs(pegs).disks(disks).build().unwrap();
    let survey = refusal_in_advance(200_000_000, |control| tower(4, 18).survey(control));
    assert!(survey.contains("about 16 disks would fit"), "{survey}");
    for (pegs, disks, fitting) in [(4, 30, 17), (6, 22, 17), (5, 22, 20)] {
        let proof = refusal_in_advance(200_000_000, |control| tower(pegs, disks).prove(control));
        assert!(proof.contains(&format!("about {fitting} disks would fit")), "{proof}");
    }
}

#[test]
fn a_search_that_fills_its_memory_names_a_size_that_fits() {
    let control = Control::new().memory(1_000_000);
    let tower = |disks| PuzzleOptions::new().pegs(4).disks(disks).build().unwrap();
    assert!(tower(13).survey(&control).unwrap_err().to_string().contains("about 12 disks"));
    assert!(tower(12).survey(&control).is_ok());
    assert!(tower(15).prove(&control).unwrap_err().to_string().contains("about 12 disks"));
    assert!(tower(12).prove(&control).is_ok());
}

#[test]
fn small_disks_that_never_move_get_no_search_refused() {
    for (pegs, start, goal, moves) in [
        (7, "CFDBECDGGGGGGGGGGGGGG", "DABEDBCGGGGGGGGGGGGGG", 9),
        (8, "GBEGEBDHHHHHHHHHHHHHH", "ADGCEEBHHHHHHHHHHHHHH", 9),
    ] {
        let puzzle = PuzzleOptions::new().pegs(pegs).start(start).goal(goal).build().unwrap();
        let distance = puzzle.distance(&Control::new().memory(50_000_000)).unwrap();
        assert_eq!(distance.moves().to_u64(), Some(moves));
    }
}

#[test]
fn one_way_moves_need_no_memory_for_the_positions_behind() {
    // A bit for each position would be 500 kB.
    let puzzle = PuzzleOptions::new().disks(11).pegs(4).rules(Rules::Cyclic).build().unwrap();
    let survey = puzzle.survey(&Control::new().memory(200_000)).unwrap();
    assert_eq!(survey.states(), 4u64.pow(11));
}

#[test]
fn a_long_search_reports_its_trials_and_then_its_outlook() {
    use std::sync::{Arc, Mutex, atomic};
    let outlook = |start: &str| {
        let (cancel, seen) =
            (Arc::new(atomic::AtomicBool::new(false)), Arc::new(Mutex::new(Vec::new())));
        let (flag, shared) = (cancel.clone(), seen.clone());
        let control = hanoi_core::Control::new().cancel_flag(cancel).on_progress(move |now| {
            flag.fetch_or(now.unit() == "positions", atomic::Ordering::Relaxed);
            shared.lock().unwrap().push(now);
        });
        let puzzle = hanoi_core::PuzzleOptions::new().pegs(4).rules(Rules::Star).disks(14);
        assert!(puzzle.start(start).goal("B").build().unwrap().distance(&control).is_err());
        let seen = seen.lock().unwrap();
        (seen[0].unit(), seen.last().unwrap().outlook(std::time::Duration::from_secs(40)).unwrap())
    };
    let (first, tower) = outlook("A");
    assert!(first == "positions in a trial" && tower.contains("will take about"), "{tower}");
    assert!(outlook("ABCDABCDABCDAB").1.ends_with("cannot be told"));
}
