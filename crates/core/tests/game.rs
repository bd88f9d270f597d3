//! The game, and its log.

use std::time::Duration;

use crate::common::*;
use hanoi_core::{
    Action, Checker, Control, Controller, Game, Peg, Puzzle, PuzzleOptions, Reaction, Report,
    Rules, Verdict,
};

fn grade(log: &str) -> Result<Report, hanoi_core::Error> {
    Checker::new(PuzzleOptions::new()).check(log.as_bytes(), &Control::new())
}

#[test]
fn a_random_game_matches_a_plain_model_and_its_own_log() {
    let mut random = fastrand::Rng::with_seed(19);
    for round in 0..120 {
        let (rules, pegs) = match round % 5 {
            4 => ("AB,BC,CA,BA".parse().unwrap(), 3),
            named => (ALL_RULES[named], 3 + round % 3),
        };
        let puzzle = random_puzzle(&mut random, rules, pegs, round % 4);
        let mut game = Game::new(&puzzle);
        let (mut path, mut undone, mut log) =
            (vec![puzzle.start().clone()], Vec::new(), game.take_log(Duration::ZERO));
        for _ in 0..40 {
            let moved = match random.u8(..12) {
                0..6 => {
                    game.play(peg(random.usize(..pegs)), peg(random.usize(..pegs))).ok().flatten()
                }
                6 | 7 => game
                    .hint()
                    .and_then(|best| game.play_best().inspect(|&made| assert_eq!(made, best))),
                8 | 9 => {
                    game.undo().and_then(|_| path.pop()).map(|left| undone.push(left)).and(None)
                }
                10 => game.redo().and_then(|_| undone.pop()).map(|back| path.push(back)).and(None),
                _ => {
                    game.restart();
                    (path, undone) = (vec![puzzle.start().clone()], Vec::new());
                    None
                }
            };
            if let Some(step) = moved {
                let mut next = path.last().unwrap().clone();
                next.play(rules, step).unwrap();
                path.push(next);
                undone.clear();
            }
            assert_eq!(
                (game.position(), game.statistics().moves() as usize),
                (path.last().unwrap(), path.len() - 1)
            );
            assert_eq!(
                game.remaining(),
                Some(breadth_first(rules, game.position())[puzzle.goal()].0.into())
            );
            log += &game.take_log(Duration::from_millis(1500));
        }
        let mut resumed = Game::from_log(&log).unwrap();
        assert!(resumed.moves().eq(game.moves()) && resumed.statistics() == game.statistics());
        assert_eq!((resumed.remaining(), resumed.redo()), (game.remaining(), game.clone().redo()));
        assert!(Game::from_log(&format!("{log}9.0,move,9,A,B\n")).is_err());
        let report = grade(&log).unwrap();
        assert_eq!(
            (report.puzzle(), report.position(), report.game()),
            (&puzzle, game.position(), Some(game.statistics())),
            "{log}"
        );
        assert_eq!(
            (report.violations(), report.verdict() == Verdict::Solved),
            (Some(game.statistics().illegal()), game.is_solved())
        );
    }
}

#[test]
fn a_hard_position_is_a_question_for_the_caller() {
    let mut game = Game::new(&towers(Rules::Classic, 4, 14, "BABBDCCDCADBBD", "ADCBDDCDCACDAB"));
    assert_eq!((game.minimum(), game.hint()), (None, None));
    let answer = solve(&game.question().unwrap());
    game.play(peg(3), Peg::A).unwrap();
    game.learn(answer);
    assert_eq!((game.minimum(), game.remaining()), (Some(72.into()), None));
    game.undo();
    assert_eq!(std::iter::from_fn(|| game.play_best()).count(), 72);
}

/// Logs that users have stored must keep opening: this file never changes.
#[test]
fn a_version_one_log_is_graded() {
    let log = include_str!("data/game-v1.csv");
    let resaved = log.replace(',', ";").replace('\n', ";\r\n").replace(".5", ",5");
    for text in [log, &resaved, &format!("{log}9.1,mo")] {
        let report = grade(text).unwrap();
        assert_eq!(
            (report.verdict(), report.moves(), report.violations(), report.optimal()),
            (Verdict::Solved, 3, Some(1), Some(false))
        );
        assert!(
            report
                .to_json()
                .ends_with(r#""own_moves":2,"auto_moves":1,"hints":1,"undos":1,"restarts":1}"#)
        );
    }
    let headless = log.split_once('\n').unwrap().1;
    assert_eq!(
        Checker::new(&Puzzle::classic(2).unwrap())
            .check(headless.as_bytes(), &Control::new())
            .unwrap()
            .moves(),
        3
    );
}

#[test]
fn a_damaged_or_foreign_log_is_refused() {
    let log = include_str!("data/game-v1.csv");
    assert!(
        grade(&log.replace("version=1", "version=2"))
            .unwrap_err()
            .to_string()
            .contains("update hanoi")
    );
    assert!(grade(&log.replace("event,", "")).unwrap_err().to_string().contains("header row"));
    assert!(grade(&log.repeat(2)).unwrap_err().to_string().contains("second game log"));
    assert_eq!(grade(&log.replace("undo", "jump")).unwrap().verdict(), Verdict::Unreadable);
    assert_eq!(grade(&log.replace("undo,2", "undo,1")).unwrap().verdict(), Verdict::Unreadable);
    assert_eq!(grade(&log.replace("auto,1,B", "auto,1,A")).unwrap().verdict(), Verdict::Illegal);
    assert!(
        Checker::new(PuzzleOptions::new().disks(3)).check(log.as_bytes(), &Control::new()).is_err()
    );
}

#[test]
fn the_call_stack_is_that_of_the_recursion() {
    fn recurse(
        disks: usize,
        [from, to, via]: [Peg; 3],
        open: &[(usize, Peg, Peg)],
        stacks: &mut Vec<Vec<(usize, Peg, Peg)>>,
    ) {
        if disks > 0 {
            let open = [open, &[(disks, from, to)]].concat();
            recurse(disks - 1, [from, via, to], &open, stacks);
            stacks.push(open.clone());
            recurse(disks - 1, [via, to, from], &open, stacks);
        }
    }
    let (solution, mut stacks) = (solve(&Puzzle::classic(6).unwrap()), vec![vec![]]);
    recurse(6, [Peg::A, Peg::C, Peg::B], &[], &mut stacks);
    for (step, stack) in (0..).zip(stacks) {
        assert!(
            solution
                .calls_at(&step.into())
                .iter()
                .map(|call| (call.largest().number(), call.from(), call.to()))
                .eq(stack)
        );
    }
    for (pegs, disks) in [(4, 9), (5, 2), (5, 9), (8, 4)] {
        let solution = solve(&towers(Rules::Classic, pegs, disks, "A", "D"));
        for (step, made) in (1..).zip(solution.moves()) {
            let calls = solution.calls_at(&step.into());
            assert!(calls.windows(2).all(|pair| pair[0] != pair[1]));
            let innermost = calls.last().unwrap();
            assert_eq!(
                (innermost.largest(), innermost.from(), innermost.to()),
                (made.disk(), made.from(), made.to())
            );
        }
    }
}

#[test]
fn a_hint_that_needs_a_search_is_given_when_the_search_is_done() {
    let far =
        PuzzleOptions::new().pegs(4).start("ABCDABCDABCD").goal("DCBADCBADCBA").build().unwrap();
    let mut controller = Controller::new(Game::new(&far));
    assert_eq!(controller.act(Action::Finish), Reaction::Search(Box::new(far.clone())));
    assert_eq!(controller.act(Action::Cancel), Reaction::SearchCancelled);
    assert_eq!(controller.act(Action::Finish), Reaction::Search(Box::new(far.clone())));
    // The search that is under way serves the later wish too.
    assert_eq!(controller.act(Action::Hint), Reaction::Ignored);
    let solution = far.solve(&Control::new()).unwrap();
    let best = solution.moves().next().unwrap();
    assert_eq!(controller.learn(solution), Reaction::Hint(best));
    assert!(!controller.is_waiting());
}

#[test]
fn the_hand_is_empty_after_a_refused_drop_and_any_action_stops_the_finishing() {
    let mut controller =
        Controller::new(Game::new(&PuzzleOptions::new().start("2-1-x").build().unwrap()));
    assert_eq!(controller.act(Action::Touch(Peg::C)), Reaction::EmptyPeg(Peg::C));
    controller.act(Action::Touch(Peg::A));
    assert!(matches!(controller.act(Action::Touch(Peg::B)), Reaction::Illegal(..)));
    assert_eq!(controller.held(), None);
    assert_eq!(controller.act(Action::Finish), Reaction::Finishing(2));
    assert_eq!(controller.act(Action::Undo), Reaction::NothingToUndo);
    assert_eq!(controller.finish_step(), None);
}

#[test]
fn taking_back_the_moves_that_were_made_for_the_player_is_one_undo() {
    let mut game = Game::new(&Puzzle::classic(3).unwrap());
    let mut log = game.take_log(Duration::ZERO);
    game.play(Peg::A, Peg::C).unwrap();
    while game.play_best().is_some() {}
    while game.undo().is_some() {}
    log += &game.take_log(Duration::ZERO);
    assert_eq!(game.statistics().undos(), 2);
    let report = Checker::new(PuzzleOptions::new()).check_text(&log, &Control::new()).unwrap();
    assert!(serde_json::to_string(&report).unwrap().contains(r#""undos":2"#));
}

#[test]
fn a_restart_is_undone_alike_by_the_game_its_log_and_the_grader() {
    let mut random = fastrand::Rng::with_seed(24);
    for _ in 0..300 {
        let mut controller = Controller::new(Game::new(&Puzzle::classic(3).unwrap()));
        let mut log = controller.take_log(Duration::ZERO);
        for _ in 0..25 {
            let touch = Action::Touch(peg(random.usize(..3)));
            let actions = [touch, touch, touch, touch, Action::Undo, Action::Redo, Action::Restart];
            controller.act(random.choice(actions).unwrap());
        }
        log += &controller.take_log(Duration::ZERO);
        let (game, resumed) = (controller.game(), Game::from_log(&log).unwrap());
        let report = Checker::new(PuzzleOptions::new()).check_text(&log, &Control::new()).unwrap();
        assert_eq!(
            (resumed.position(), resumed.statistics()),
            (game.position(), game.statistics())
        );
        assert_eq!(
            (report.position(), report.game()),
            (game.position(), Some(game.statistics())),
            "{log}"
        );
    }
}

fn position(letters: &str) -> hanoi_core::Position {
    PuzzleOptions::new().start(letters).build().unwrap().start().clone()
}

#[test]
fn a_won_game_stays_as_it_is_until_the_player_moves_again() {
    let mut controller = Controller::new(Game::new(&Puzzle::classic(2).unwrap()));
    [0, 1, 0, 2, 1, 2].into_iter().for_each(|at| _ = controller.act(Action::Touch(peg(at))));
    controller.take_log(Duration::ZERO);
    let mut go_to = |letters| controller.go_to(&position(letters), &Control::new()).unwrap();
    assert_eq!(go_to("BB"), Reaction::AlreadyWon);
    assert!(matches!([go_to("AB"), go_to("CC")], [Reaction::Retraced(_), Reaction::Retraced(_)]));
    assert!(controller.game().is_perfect());
    controller.act(Action::Undo);
    assert_eq!(controller.game().position(), &position("CB"));
    assert!(controller.recorded().is_perfect() && controller.take_log(Duration::ZERO).is_empty());
    [1, 0].into_iter().for_each(|at| _ = controller.act(Action::Touch(peg(at))));
    assert_eq!(controller.take_log(Duration::ZERO), "0.000,undo,1,B,C\n0.000,move,1,B,A\n");
}

#[test]
fn each_leap_is_one_undo_and_stays_help() {
    let mut controller = Controller::new(Game::new(&Puzzle::classic(3).unwrap()));
    let mut log = controller.take_log(Duration::ZERO);
    for letters in ["ABB", "CBB", "CAA"] {
        controller.go_to(&position(letters), &Control::new()).unwrap();
    }
    log += &controller.take_log(Duration::ZERO);
    let (leaps, mut resumed) = (controller.game().leaps(), Game::from_log(&log).unwrap());
    assert_eq!((&leaps[..], &resumed.leaps()[..]), (&[(0, 3), (4, 7)][..], &[(0, 7)][..]));
    resumed.set_leaps(&leaps);
    let mut controller = Controller::new(resumed);
    let moves = [Action::Undo, Action::Undo, Action::Undo, Action::Redo, Action::Undo].map(|it| {
        controller.act(it);
        controller.game().statistics().moves()
    });
    assert_eq!(moves, [4, 3, 0, 3, 0]);
    assert!(!controller.game().statistics().is_unaided());
}

#[test]
fn the_moments_are_those_of_running_the_function() {
    fn run([n, from, to, spare]: [usize; 4], depth: usize, seen: &mut Vec<(usize, String)>) {
        let [a, b, c] = [from, to, spare].map(peg);
        seen.push((depth, format!("hanoi({n}, {a}, {b}, {c}):")));
        if n == 1 {
            return seen.push((depth, format!("if 1 == 1: move(1, {a}, {b}); return")));
        }
        run([n - 1, from, spare, to], depth + 1, seen);
        seen.push((depth, format!("hanoi({}, {a}, {c}, {b})", n - 1)));
        seen.push((depth, format!("move({n}, {a}, {b})")));
        run([n - 1, spare, to, from], depth + 1, seen);
        seen.push((depth, format!("hanoi({}, {c}, {b}, {a})", n - 1)));
    }
    let mut expected = Vec::new();
    run([5, 0, 2, 1], 1, &mut expected);
    let solution = Puzzle::classic(5).unwrap().solve(&Control::new()).unwrap();
    let moments = (0..32).flat_map(|step| solution.moments_at(&step.into()));
    let shown = |it: hanoi_core::Moment| {
        Some((it.calls.len(), it.calls.last()?.function()[it.line?].trim().to_owned()))
    };
    assert_eq!(moments.filter_map(shown).collect::<Vec<_>>(), expected);
}
