//! Searches that use symmetry, own rules, proofs and the graph's figures, against plain search.

use crate::common::*;
use hanoi_core::{
    Checker, Control, Count, GraphFormat, Position, PuzzleOptions, Rules, StateGraph,
};

/// Some moves at random, and a ring so that every peg is reached.
fn own_rules(random: &mut fastrand::Rng, pegs: usize) -> Rules {
    let mut ring: Vec<usize> = (0..pegs).collect();
    random.shuffle(&mut ring);
    let mut moves: Vec<_> = (0..pegs).map(|at| (ring[at], ring[(at + 1) % pegs])).collect();
    moves.extend(
        (0..random.usize(..2 * pegs)).map(|_| (random.usize(..pegs), random.usize(..pegs))),
    );
    let is_two_way = random.bool();
    let words = moves.into_iter().filter(|(from, to)| from != to).map(|(from, to)| {
        let (from, to) = (peg(from), peg(to));
        if is_two_way { format!("{from}{to} {to}{from}") } else { format!("{from}->{to}") }
    });
    words.collect::<Vec<_>>().join(",").parse().unwrap()
}

/// The plain search counts modulo 2^128.
fn low_bits(count: &Count) -> u128 {
    count.to_le_bytes().iter().rev().fold(0, |low, &byte| low << 8 | u128::from(byte))
}

#[test]
fn from_a_tower_every_reduction_gives_what_plain_search_does() {
    let (mut random, control) = (fastrand::Rng::with_seed(21), Control::new());
    // The larger size of each has several pages, which is where symmetry sets in.
    for (pegs, disks) in [(3, 4), (4, 3), (4, 9), (5, 3), (5, 7), (6, 4), (7, 6), (8, 3), (9, 3)] {
        let rule_sets = ALL_RULES.into_iter().chain([own_rules(&mut random, pegs)]);
        // The large sizes share the rule sets out.
        let is_large = pegs > 4 && disks > 5;
        for rules in rule_sets.skip(if is_large { pegs / 2 % 2 } else { 0 }).step_by(if is_large {
            3
        } else {
            1
        }) {
            let start = Position::tower(pegs, disks, peg(random.usize(..2))).unwrap();
            let plain = breadth_first(rules, &start);
            let towers = (0..pegs).map(|to| Position::tower(pegs, disks, peg(to)).unwrap());
            for goal in towers.step_by(if disks > 5 { 3 } else { 1 }).chain([random_position(
                &mut random,
                pegs,
                disks,
            )]) {
                let (puzzle, (distance, ways)) = (between(rules, &start, &goal), plain[&goal]);
                assert_solves_in(&puzzle, distance);
                for found in [puzzle.distance(&control), puzzle.prove(&control)] {
                    assert_eq!(*found.unwrap().moves(), distance.into(), "{puzzle}");
                }
                assert_eq!(low_bits(&puzzle.count_optimal(&control).unwrap()), ways);
            }
            let (survey, farthest) =
                between(rules, &start, &start).survey_with_farthest(&control).unwrap();
            let mut widths = vec![0; survey.layers().len()];
            plain.values().for_each(|&(distance, _)| widths[distance as usize] += 1);
            assert_eq!(survey.layers(), widths);
            assert_eq!(Some(&(farthest.len() as u64)), widths.last());
            assert!(farthest.iter().all(|position| plain[position].0 == survey.eccentricity()));
        }
    }
}

#[test]
fn ends_that_mirror_each_other_take_one_frontier() {
    let mut random = fastrand::Rng::with_seed(22);
    for (rules, pegs, disks) in
        ALL_RULES.into_iter().flat_map(|rules| [(rules, 4, 6), (rules, 5, 5)])
    {
        for _ in 0..3 {
            let start = random_position(&mut random, pegs, disks).to_letters();
            // Each rule set is kept, or turned round, by some such reflection.
            let axis = if rules == Rules::Adjacent { pegs - 1 } else { 0 };
            let reflect =
                |letter: u8| peg((pegs + axis - usize::from(letter - b'A')) % pegs).to_string();
            let puzzle =
                towers(rules, pegs, disks, &start, &start.bytes().map(reflect).collect::<String>());
            let (distance, ways) = breadth_first(rules, puzzle.start())[puzzle.goal()];
            assert_solves_in(&puzzle, distance);
            assert_eq!(low_bits(&puzzle.count_optimal(&Control::new()).unwrap()), ways);
        }
    }
}

#[test]
fn the_star_from_leaf_to_leaf_follows_bouschs_recurrence() {
    let mut lengths = vec![0u128];
    for disks in 1..100 {
        let by_split = (0..disks).map(|split| 3 * lengths[split] + (2 << (disks - split)) - 2);
        lengths.push(by_split.min().unwrap());
        let distance = towers(Rules::Star, 4, disks, "D", "B").distance(&Control::new()).unwrap();
        assert_eq!(distance.moves().to_string(), lengths[disks].to_string());
        if [1, 2, 5, 9, 13].contains(&disks) {
            assert_jumps_match_steps(&assert_solves_in(
                &towers(Rules::Star, 4, disks, "C", "D"),
                lengths[disks] as u64,
            ));
        }
    }
    // From the centre to a leaf: park k disks, take the rest along a row, and bring the k from leaf to leaf.
    let mut bounds = vec![0u128];
    for disks in 1..=23 {
        let by_split =
            (0..disks).map(|k| bounds[k] + lengths[k] + 3u128.pow((disks - k) as u32) / 2);
        bounds.push(by_split.min().unwrap());
    }
    // OEIS A291877 from its 14th term, and then our search's 23rd.
    assert_eq!(bounds[14..], [318, 399, 480, 579, 700, 835, 1012, 1201, 1428, 1671]);
}

#[test]
fn a_count_proves_short_towers_on_any_pegs() {
    for pegs in 5..=9 {
        let distance = |disks| {
            PuzzleOptions::new()
                .pegs(pegs)
                .disks(disks)
                .build()
                .unwrap()
                .distance(&Control::new())
                .unwrap()
        };
        let tallest = pegs * (pegs - 1) / 2;
        for disks in pegs..=tallest + 1 {
            let meets_bound =
                distance(disks).moves().to_u64() == Some((4 * disks - 2 * pegs + 1) as u64);
            assert_eq!(meets_bound, disks <= tallest);
            assert_eq!(distance(disks).is_proven(), meets_bound || pegs < 8);
        }
    }
}

#[test]
fn the_proven_range_holds_where_it_is_quick_to_check_and_ends_where_it_says() {
    for row in rows(include_str!("../data/proven.txt")) {
        let [pegs, tallest] = [row[0], row[1]].map(|number| number.parse::<usize>().unwrap());
        let distance = |disks| {
            towers(Rules::Classic, pegs, disks, "A", "B").distance(&Control::new()).unwrap()
        };
        let proof = towers(Rules::Classic, pegs, 12, "A", "B").prove(&Control::new()).unwrap();
        assert_eq!(proof.moves(), distance(12).moves());
        assert!(distance(tallest).is_proven() && !distance(tallest + 1).is_proven());
    }
}

#[test]
fn a_summary_and_an_export_agree_with_a_search_from_every_position() {
    let mut random = fastrand::Rng::with_seed(23);
    for (pegs, disks) in [(3, 0), (3, 4), (4, 3), (5, 3), (7, 2), (9, 2)] {
        for rules in ALL_RULES.into_iter().chain([own_rules(&mut random, pegs)]) {
            let (positions, mut eccentricities, mut total) =
                (all_positions(pegs, disks), Vec::new(), 0);
            for start in &positions {
                let distances = breadth_first(rules, start);
                eccentricities.extend(distances.values().map(|&(distance, _)| distance).max());
                total += distances.values().map(|&(distance, _)| distance).sum::<u64>();
            }
            let graph = StateGraph::of(&between(rules, &positions[0], &positions[0]));
            let summary = graph.summary(&Control::new()).unwrap();
            assert_eq!(Some(&summary.diameter()), eccentricities.iter().max());
            assert_eq!(Some(&summary.radius()), eccentricities.iter().min());
            assert_eq!(*summary.total_distance(), total.into());

            let mut text = Vec::new();
            graph.write(GraphFormat::Csv, &mut text, &Control::new()).unwrap();
            let text = String::from_utf8(text).unwrap();
            let moves: Vec<_> = (positions.iter())
                .flat_map(|from| {
                    successors(rules, from).into_iter().map(move |(step, to)| (from, step, to))
                })
                .filter(|(_, step, _)| summary.is_directed() || step.from() < step.to())
                .collect();
            assert_eq!([text.lines().count() - 1, summary.edges() as usize], [moves.len(); 2]);
            for (from, step, to) in moves {
                let (from, to, disk) = (from.to_letters(), to.to_letters(), step.disk().number());
                assert!(text.contains(&format!(
                    "\n{from},{to},{disk},{},{}\n",
                    step.from(),
                    step.to()
                )));
            }
        }
    }
}

#[test]
fn own_rules_are_read_as_typed_and_named_where_they_can_be() {
    let build =
        |rules: &str, options: PuzzleOptions| options.disks(2).rules(rules.parse()?).build();
    let rules = |text| build(text, PuzzleOptions::new()).unwrap().rules();
    assert_eq!(rules(" ca; a->b  B>C,").to_string(), "cyclic");
    assert_eq!(rules("AB,BC,CD,DA,AC").to_string(), "AB,AC,BC,CD,DA");
    for (text, options, cause) in [
        ("AB,BA", PuzzleOptions::new(), "peg C cannot be reached from peg A"),
        ("AB,BC,CB", PuzzleOptions::new(), "peg A cannot be reached from peg B"),
        ("AB,BC,CA", PuzzleOptions::new().pegs(4), "peg D cannot be reached"),
        ("AB,BC,CD,DA", PuzzleOptions::new().pegs(3), "peg D is not there"),
        ("AB,BB", PuzzleOptions::new(), "unknown rules 'BB'"),
        ("", PuzzleOptions::new(), "unknown rules"),
    ] {
        let message = build(text, options).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn under_own_rules_a_budget_may_hide_the_first_mistake_but_never_moves_it() {
    let mut random = fastrand::Rng::with_seed(24);
    for _ in 0..60 {
        let rules = own_rules(&mut random, 3);
        let puzzle = random_puzzle(&mut random, rules, 3, 4);
        let distance = |from: &Position| breadth_first(rules, from)[puzzle.goal()].0;
        let (mut position, mut list, mut first_mistake) =
            (puzzle.start().clone(), String::new(), None);
        for number in 1..=6 {
            let (step, next) = random.choice(successors(rules, &position)).unwrap();
            first_mistake =
                first_mistake.or((distance(&next) >= distance(&position)).then_some(number));
            (position, list) = (next, format!("{list}{step}\n"));
        }
        for budget in [10, 30, 60, 1000] {
            let report =
                Checker::new(&puzzle).check_text(&list, &Control::new().budget(budget)).unwrap();
            let is_unknown =
                budget < 1000 && !report.analysis_complete() && report.first_mistake().is_none();
            assert!(
                report.first_mistake() == first_mistake || is_unknown,
                "{puzzle}\n{list}{report}"
            );
        }
    }
}
