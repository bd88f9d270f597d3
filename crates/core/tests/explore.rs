//! The explorer, against published figures and a plain recursive walk.

use std::collections::BTreeMap;

use crate::common::*;
use hanoi_core::{
    Branch, Control, Count, ErrorKind, Explorer, Finding, Lengths, Move, PegNames, Position,
    Puzzle, Rules, Tally, Walk,
};

fn explore(explorer: &Explorer) -> (Vec<Vec<Move>>, Tally) {
    let mut walk = explorer.start(&Control::new()).unwrap();
    let solutions = walk.by_ref().filter_map(|finding| {
        if let Finding::Solution(moves) = finding { Some(moves) } else { None }
    });
    (solutions.collect(), walk.tally().clone())
}

fn classic(disks: usize) -> Explorer {
    Explorer::new(&Puzzle::classic(disks).unwrap())
}

struct PlainWalk<'a> {
    puzzle: &'a Puzzle,
    is_strict: bool,
    max_steps: usize,
    solutions: Vec<Vec<Move>>,
    states: u64,
}

impl PlainWalk<'_> {
    fn enter(&mut self, path: &[Position], moves: &[Move]) {
        self.states += 1;
        let here = path.last().unwrap();
        if here == self.puzzle.goal() {
            return self.solutions.push(moves.to_vec());
        }
        let rests = |step: &Move| {
            self.is_strict && moves.last().is_some_and(|last| last.disk() == step.disk())
        };
        let mut choices = successors(self.puzzle.rules(), here);
        choices.retain(|(step, next)| {
            moves.len() < self.max_steps && !path.contains(next) && !rests(step)
        });
        if self.is_strict && choices.iter().any(|(_, next)| next == self.puzzle.goal()) {
            choices.retain(|(_, next)| next == self.puzzle.goal());
        }
        for (step, next) in choices {
            self.enter(&[path, &[next]].concat(), &[moves, &[step]].concat());
        }
    }
}

#[test]
fn the_plain_walk_reproduces_the_published_figures() {
    for row in rows(include_str!("data/walks.txt")) {
        let explorer =
            classic(row[0].parse().unwrap()).branch(row[1].parse().unwrap()).prune(false);
        let explorer = if row[2] == "all" { explorer } else { explorer.limit(1) };
        let (solutions, tally) = explore(&explorer);
        assert_eq!(
            [solutions[0].len() as u64, tally.solutions(), tally.states()]
                .map(|number| number.to_string()),
            row[3..],
            "{row:?}"
        );
        assert_eq!(explorer.tally(&Control::new()).unwrap(), tally);
    }
}

#[test]
fn solutions_come_in_the_published_order() {
    let lengths =
        |explorer: Explorer| explore(&explorer).0.iter().map(Vec::len).collect::<Vec<_>>();
    assert_eq!(lengths(classic(3)), [9, 11, 13, 15, 11, 13, 15, 17, 13, 15, 7, 9]);
    assert_eq!(lengths(classic(4))[343 - 1], 15);
    assert_eq!(lengths(classic(4).branch(Branch::Reverse))[1530 - 1], 15);
}

#[test]
fn every_walk_matches_plain_recursion() {
    let mut random = fastrand::Rng::with_seed(7);
    for (pegs, disks, longest) in
        [(3, 2, 99), (3, 3, 99), (3, 4, 16), (4, 2, 8), (4, 3, 7), (5, 2, 5)]
    {
        for (rules, walk) in
            ALL_RULES.into_iter().flat_map(|rules| [(rules, Walk::Strict), (rules, Walk::Free)])
        {
            for round in 0..6 {
                let puzzle = random_puzzle(&mut random, rules, pegs, disks);
                let max_steps = if round < 3 { longest } else { random.usize(..longest.min(20)) };
                let mut plain = PlainWalk {
                    puzzle: &puzzle,
                    is_strict: walk == Walk::Strict,
                    max_steps,
                    solutions: vec![],
                    states: 0,
                };
                plain.enter(&[puzzle.start().clone()], &[]);
                let explorer = Explorer::new(&puzzle).walk(walk).max_steps(max_steps as u64);
                for prunes in [false, true] {
                    let explorer = explorer.clone().prune(prunes);
                    let (solutions, tally) = explore(&explorer);
                    assert!(solutions == plain.solutions, "{explorer:?}");
                    assert!(
                        tally.states() == plain.states || prunes && tally.states() < plain.states
                    );
                    assert_eq!(
                        explorer.tally(&Control::new().threads(1 + round % 3)).unwrap(),
                        tally,
                        "{explorer:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn pruning_keeps_every_order_without_a_limit_on_length() {
    let mut random = fastrand::Rng::with_seed(8);
    for (rules, pegs, disks) in
        [(Rules::Classic, 3, 4), (Rules::Classic, 4, 2), (Rules::Cyclic, 3, 3), (Rules::Star, 4, 2)]
    {
        for (seed, branch) in
            (0..).zip([Branch::Standard, Branch::Reverse, Branch::Random, Branch::Random])
        {
            let explorer = Explorer::new(&random_puzzle(&mut random, rules, pegs, disks));
            let explorer = in_order(explorer, branch, seed);
            let (solutions, tally) = explore(&explorer);
            assert!(solutions == explore(&explorer.clone().prune(false)).0, "{explorer:?}");
            assert_eq!(explorer.tally(&Control::new()).unwrap(), tally);
        }
    }
    let first = |seed| explore(&classic(5).branch(Branch::Random).seed(seed).limit(1)).0;
    assert!(first(1) == first(1) && first(1) != first(2));
}

#[test]
fn threads_share_out_a_large_tree_exactly() {
    let wide =
        Explorer::new(&towers(Rules::Classic, 4, 3, "A", "D")).walk(Walk::Free).max_steps(11);
    for explorer in [classic(5).max_steps(50), wide] {
        let (_, tally) = explore(&explorer);
        assert!(tally.solutions() > 1000);
        for threads in [1, 2, 5] {
            assert_eq!(explorer.tally(&Control::new().threads(threads)).unwrap(), tally);
        }
    }
}

#[test]
fn deep_walks_need_no_stack() {
    let puzzle = Puzzle::classic(10).unwrap();
    for branch in [Branch::Standard, Branch::Reverse, Branch::Random] {
        let (solutions, tally) = explore(&Explorer::new(&puzzle).branch(branch).limit(1));
        assert_eq!(replay(&puzzle, solutions[0].clone()).len() as u64, tally.states());
    }
}

#[test]
fn the_recurrence_agrees_with_the_walk() {
    let control = Control::new();
    for (disks, walk) in
        (0..=4).map(|disks| (disks, Walk::Strict)).chain((0..=3).map(|disks| (disks, Walk::Free)))
    {
        let explorer = classic(disks).walk(walk);
        let tally = explorer.tally(&control).unwrap();
        let walked: BTreeMap<u64, Count> =
            tally.by_length().iter().map(|(&length, &count)| (length, count.into())).collect();
        assert_eq!(explorer.count_by_length(&control).unwrap(), walked);
        assert_eq!(explorer.count(&control).unwrap(), tally.solutions().into());
    }
    let four: Vec<u64> =
        classic(4).tally(&control).unwrap().by_length().values().copied().collect();
    assert_eq!(
        four,
        [1, 4, 8, 14, 23, 32, 43, 63, 96, 141, 192, 240, 267, 255, 210, 150, 87, 36, 9, 1]
    );
    // OEIS A125295.
    assert_eq!(classic(4).walk(Walk::Free).count(&control).unwrap(), 6_563_711_232.into());
    for (walk, one_disk) in [(Walk::Strict, 1u128), (Walk::Free, 2)] {
        let plain = (1..5).fold(one_disk, |ways, _| ways.pow(2) + ways.pow(3));
        assert_eq!(classic(5).walk(walk).count(&control).unwrap().to_string(), plain.to_string());
    }
    let by_length = classic(7).count_by_length(&control).unwrap();
    assert_eq!(
        by_length.values().fold(Count::default(), |sum, count| &sum + count),
        classic(7).count(&control).unwrap()
    );
}

#[test]
fn limits_are_errors() {
    let scattered = Explorer::new(&towers(Rules::Classic, 4, 3, "ABC", "D"));
    assert!(
        scattered
            .count(&Control::new().budget(1000))
            .unwrap_err()
            .to_string()
            .contains("raise `budget`")
    );
    assert_eq!(classic(18).count(&Control::new()).unwrap_err().kind(), ErrorKind::Limit);
    assert!(
        classic(12)
            .start(&Control::new().memory(1_000_000))
            .unwrap_err()
            .to_string()
            .contains("room for 9 disks")
    );
}

#[test]
fn narration_gives_every_kind_of_reason() {
    let story = |explorer: Explorer| -> String {
        let findings = explorer.narrate(PegNames::Letters).start(&Control::new()).unwrap();
        findings
            .filter_map(
                |finding| if let Finding::Narration(text) = finding { Some(text) } else { None },
            )
            .collect()
    };
    let plain = story(classic(2).prune(false));
    for phrase in [
        "State 10:",
        "it is empty",
        "smaller disk",
        "has just moved",
        "on the path already",
        "winning move",
        "dead end",
        "backtrack",
    ] {
        assert!(story(classic(3).prune(false)).contains(phrase), "{phrase}");
    }
    assert!(!plain.contains("State 11:") && story(classic(2)).contains("Prune"));
}

#[test]
fn a_setting_that_would_be_ignored_is_refused() {
    let control = Control::new();
    let skipping = classic(3).skip(2.into());
    for explorer in [&skipping, &classic(3).sample(2), &classic(3).lengths(Lengths::Longest)] {
        assert!(explorer.start(&control).is_err() && explorer.tally(&control).is_err());
        assert!(explorer.count(&control).is_err() && explorer.select(&control).is_ok());
    }
    assert!(skipping.index(&control).is_err() && classic(3).seed(7).start(&control).is_err());
    let cancelled = control.cancel_flag(std::sync::Arc::new(true.into()));
    assert_eq!(classic(4).tally(&cancelled).unwrap_err().kind(), ErrorKind::Cancelled);
}
