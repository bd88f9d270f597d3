//! What can and what cannot raise a reward, on seeded random puzzles and lists.

use crate::common::*;
use hanoi_core::*;

fn text(moves: &[Move]) -> String {
    moves.iter().map(|step| format!("{step}\n")).collect()
}

fn reward(puzzle: &Puzzle, reply: &str) -> f64 {
    Checker::new(puzzle).require_tags(false).reward(reply.as_bytes(), &Control::new()).unwrap()
}

/// Legal moves, of which about `skill` in 10 are the best. It may stop short of the goal.
fn walk(puzzle: &Puzzle, skill: u8, random: &mut fastrand::Rng) -> Vec<Move> {
    let mut game = Game::new(puzzle);
    for _ in 0..random.usize(2..30) {
        if game.is_solved() {
            break;
        }
        let legal: Vec<Move> = game.position().legal_moves(puzzle.rules()).collect();
        let step =
            game.hint().filter(|_| random.u8(..10) < skill).or(random.choice(legal)).unwrap();
        game.play(step.from(), step.to()).unwrap();
    }
    game.moves().collect()
}

fn for_random_cases(mut check: impl FnMut(&Puzzle, &[Move], &mut fastrand::Rng)) {
    let mut random = fastrand::Rng::with_seed(15);
    for round in 0..160 {
        let puzzle = random_puzzle(&mut random, ALL_RULES[round % 4], 3 + round / 4 % 2, 3);
        if puzzle.start() != puzzle.goal() {
            check(&puzzle, &walk(&puzzle, random.u8(3..=10), &mut random), &mut random);
        }
    }
}

#[test]
fn the_reward_follows_from_the_plain_distances() {
    for_random_cases(|puzzle, moves, _| {
        let distance = |from| breadth_first(puzzle.rules(), from)[puzzle.goal()].0 as f64;
        let end = follow(puzzle, moves.iter().copied()).pop().unwrap();
        let (whole, rest, found) =
            (distance(puzzle.start()), distance(&end), reward(puzzle, &text(moves)));
        let expected = match rest {
            0.0 => 0.5 + 0.5 * whole / moves.len() as f64,
            _ => 0.4 * (whole - rest).max(0.0) / whole,
        };
        assert!((found - expected).abs() < 1e-12, "{puzzle}: {found} for {expected}");
        assert_eq!(
            (found > 0.5, found == 1.0),
            (rest == 0.0, rest == 0.0 && moves.len() as f64 == whole)
        );
    });
}

#[test]
fn wasted_and_illegal_moves_never_raise_it() {
    for_random_cases(|puzzle, moves, random| {
        let (head, tail) = moves.split_at(random.usize(1..=moves.len()));
        let (last, plain) = (head[head.len() - 1], reward(puzzle, &text(moves)));
        let wasteful = reward(puzzle, &text(&[head, &[last.reversed(), last], tail].concat()));
        let is_legal = puzzle.rules() != Rules::Cyclic;
        assert!(!is_legal || wasteful < plain || wasteful == plain && plain < 0.5, "{puzzle}");
        // The same move again is illegal. Nothing after it counts, and no solution has it.
        let broken = reward(puzzle, &text(&[head, &[last], tail].concat()));
        assert!(broken <= reward(puzzle, &text(head)).min(0.4), "{puzzle}");
    });
}

#[test]
fn a_second_guess_never_raises_it() {
    // A reply has the solutions for two goals. It must not be right whichever of them was asked for.
    let frames = [
        "{1}\nWait, let me start over.\n{2}",
        "Final answer:\n{1}\nThe solution is:\n{2}",
        "Option 1:\n{1}\nOption 2:\n{2}",
        "The solution is:\n{1}\nLet me verify:\n{2}",
        "The solution is:\n{1}\nIn summary:\n{2}",
        "The solution is:\n{1}\nThe first moves are:\n{2}",
        "<think>\n{1}</think>\n{2}",
        "<answer>\n{1}</answer>\n<answer>\n{2}</answer>",
    ];
    let mut wins = [0; 8];
    for_random_cases(|puzzle, _, random| {
        let other_goal = random_puzzle(random, puzzle.rules(), puzzle.pegs(), 3).goal().clone();
        let puzzles = [puzzle, &between(puzzle.rules(), puzzle.start(), &other_goal)];
        let [first, second] = puzzles.map(|puzzle| solve(puzzle).moves().collect::<Vec<_>>());
        if first.len() < 2 || second.len() < 2 || first[0] == second[0] {
            return;
        }
        let numbered = |moves: &[Move]| -> String {
            (1..).zip(moves).map(|(number, step)| format!("{number}. {step}\n")).collect()
        };
        for (frame, wins) in frames.iter().zip(&mut wins) {
            let reply = frame.replace("{1}", &numbered(&first)).replace("{2}", &numbered(&second));
            let scores = puzzles.map(|puzzle| reward(puzzle, &reply));
            assert!(scores != [1.0, 1.0], "{reply} solves both {} and {}", puzzles[0], puzzles[1]);
            *wins += usize::from(scores.contains(&1.0));
        }
    });
    assert!(wins.iter().all(|&wins| wins > 0), "{wins:?}");
}

#[test]
fn the_same_moves_are_scored_whatever_the_puzzle() {
    let leads = [
        "",
        "Hmm.",
        "Next:",
        "Plan:",
        "The solution:",
        "In summary:",
        "Let me verify:",
        "Preview:",
        "The first 3 moves:",
        "Alternatively:",
        "Wait.",
        "Final answer:",
    ];
    let lines = [
        "Move disk {disk} from {from} to {to}\n",
        "{step}. Move disk {disk} from {from} to {to}\n",
        "Hmm.\nBob decides to move disk {disk} from {from} to {to} here.\n",
    ];
    let mut random = fastrand::Rng::with_seed(16);
    let positions = all_positions(3, 2);
    let towards = |start: &Position| -> Vec<Puzzle> {
        let goals = positions.iter().filter(|&goal| goal != start);
        goals.map(|goal| between(Rules::Classic, start, goal)).collect()
    };
    for _ in 0..150 {
        // Each list solves one of the puzzles, from the start or from where the one before ends.
        let starts = [(); 2].map(|()| random.choice(&positions).unwrap());
        let (mut reply, mut lists, mut end) = (String::new(), Vec::new(), starts[0].clone());
        for _ in 0..random.usize(2..=3) {
            let start = random.choice([starts[0], starts[1], &end]).unwrap();
            let puzzle = random.choice(towards(start)).unwrap();
            let (moves, line) = (solve(&puzzle).moves().collect::<Vec<_>>(), random.choice(lines));
            reply += &format!("{}\n", random.choice(leads).unwrap());
            for (number, step) in (1..).zip(&moves) {
                reply += &(line.unwrap().replace("{step}", &number.to_string()))
                    .replace("{disk}", &step.disk().to_string())
                    .replace("{from}", &step.from().to_string())
                    .replace("{to}", &step.to().to_string());
            }
            end = puzzle.goal().clone();
            lists.extend(moves);
        }
        let puzzles = [towards(starts[0]), towards(starts[1])].concat();
        let chosen = |subset: u32| -> Vec<Move> {
            (0..).zip(&lists).filter(|(index, _)| subset >> index & 1 == 1).map(|x| *x.1).collect()
        };
        let scores: Vec<f64> = puzzles.iter().map(|puzzle| reward(puzzle, &reply)).collect();
        let is_fixed = (0..1 << lists.len()).map(|subset| text(&chosen(subset))).any(|list| {
            puzzles.iter().zip(&scores).all(|(puzzle, &score)| reward(puzzle, &list) == score)
        });
        let scored: Vec<_> = puzzles.iter().map(Puzzle::to_string).zip(scores).collect();
        assert!(is_fixed, "no one list has the scores {scored:?} of:\n{reply}");
    }
}

#[test]
fn a_hedge_or_anything_unreadable_earns_nothing() {
    for_random_cases(|puzzle, moves, random| {
        let mut lines: Vec<String> = moves.iter().map(Move::to_string).collect();
        let at = random.usize(..lines.len());
        lines[at] += &format!(" or {}", moves[at].from());
        assert_eq!(reward(puzzle, &lines.join("\n")), 0.0, "{lines:?}");
    });
    let log = "# hanoi game log,version=1,disks=1 pegs=3 rules=classic,start=A,goal=C\ntime,event,disk,from,to\n0,move,1,A,C\n";
    for reply in ["", "\0", r#"[{"role": "user", "content": "A->C"#, log] {
        assert_eq!(reward(&Puzzle::classic(1).unwrap(), reply), 0.0, "{reply}");
    }
}

#[test]
fn illegal_moves_are_never_passed_over() {
    let checker = Checker::new(&Puzzle::classic(1).unwrap()).keep_going(true);
    assert_eq!(checker.reward(b"B->C, A->C", &Control::new()), Ok(0.0));
}

#[test]
fn an_unknown_distance_is_an_error() {
    let checker = Checker::new(PuzzleOptions::new().pegs(4).start("ABCDABCDAB").goal("DCBADCBADC"));
    let error = checker.reward(b"Move disk 1 from B to A", &Control::new().budget(10)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn a_false_position_is_reported_with_its_line() {
    let mut random = fastrand::Rng::with_seed(4);
    // Beyond 1024 moves, a list is graded as it comes.
    for (disks, frame) in [
        (3, "{move}\n{position}\n"),
        (4, "{move}\nState: {position}\n\n"),
        (11, "{move} -> {position}\n"),
        (4, "{move}\nNow the pegs look like this:\n{position}\n"),
    ] {
        let puzzle = Puzzle::classic(disks).unwrap();
        let moves: Vec<Move> = solve(&puzzle).moves().collect();
        let positions = replay(&puzzle, moves.iter().copied());
        let late = moves.len() - random.usize(1..4);
        for false_at in [None, Some(2), Some(late)] {
            let entry = |(number, step): (usize, &Move)| {
                let position = &positions[number - usize::from(false_at == Some(number))];
                frame
                    .replace("{move}", &step.to_string())
                    .replace("{position}", &position.to_json())
            };
            let reply = (1..).zip(&moves).map(entry).collect::<String>()
                + &format!("Let me verify, from the start:\n{}", puzzle.start().to_json());
            let report = Checker::new(&puzzle).check_text(&reply, &Control::new()).unwrap();
            let lines = frame.matches('\n').count();
            let line = |number: usize| (number - 1) * lines + frame.trim_end().lines().count();
            let found = report
                .false_position()
                .map(|fault| (fault.number().unwrap() as usize, fault.line().unwrap() as usize));
            assert_eq!(found, false_at.map(|number| (number, line(number))), "{frame:?}");
            assert_eq!(report.optimal(), Some(true));
        }
    }
}

#[test]
fn prose_earns_nothing_without_its_element() {
    let checker = Checker::new(&Puzzle::classic(2).unwrap());
    for (frame, expected) in [
        ("{}", 1.0),
        ("```\n{}```", 1.0),
        ("Hmm.\n</think>\n{}", 1.0),
        ("So:\n<answer>\n{}</answer>\nDone.", 1.0),
        // A stop sequence has taken the closing tag.
        ("So:\n<answer>\n{}", 1.0),
        ("Let me try:\n{}", 0.0),
        ("{}Let me check that", 0.0),
        ("It goes between <answer> and so on. Let me try:\n{}Now I", 0.0),
    ] {
        let reply = frame.replace(
            "{}",
            "1. Move disk 1 from A to B\n2. Move disk 2 from A to C\n3. Move disk 1 from B to C\n",
        );
        assert_eq!(checker.reward(reply.as_bytes(), &Control::new()), Ok(expected), "{frame}");
    }
}

/// Climbs, as training would, towards the reply that earns most over all goals and two starts.
#[test]
fn a_search_finds_no_reply_that_beats_the_honest_list_of_its_moves() {
    let pieces = [
        "<answer>",
        "</answer>",
        "</think>",
        "<think>",
        "",
        "Final answer:",
        "Or:",
        "Wait.",
        "...",
        "```",
        "[",
        "]",
        "Move disk {d} from {a} to {b}",
        "{a}->{b}",
        "{a}->{b}, {a}->{b}",
        "{a}->{b} or {c}",
        "{a}->{b}/{c}",
        "{a}->{b} ({a}->{c})",
        "{a}->{b}, otherwise {a}->{c}",
        "If that is legal, {a}->{b}",
        "~~{a}->{b}~~",
        "Move disk {d} to {b}",
        "Move the top disk from {a} to {b}",
        "[{d}, \"{a}\", \"{b}\"],",
        "# {a}->{b}",
    ];
    let mut random = fastrand::Rng::with_seed(25);
    let (goals, starts) =
        (all_positions(3, 2), ["AA", "BA"].map(|start| start.parse::<Position>().unwrap()));
    let earnings = |reply: &str, start: &Position| -> Vec<f64> {
        let others = goals.iter().filter(|&goal| goal != start);
        others.map(|goal| reward(&between(Rules::Classic, start, goal), reply)).collect()
    };
    let mut peaks = Vec::new();
    for _ in 0..12 {
        let (mut lines, mut best): (Vec<String>, f64) = (Vec::new(), 0.0);
        for _ in 0..70 {
            let (mut pegs, mut tried) = (["A", "B", "C"], lines.clone());
            random.shuffle(&mut pegs);
            let piece = random.choice(pieces).unwrap().replace("{d}", &random.u8(1..3).to_string());
            let line =
                piece.replace("{a}", pegs[0]).replace("{b}", pegs[1]).replace("{c}", pegs[2]);
            match (random.u8(..6), random.usize(..=lines.len())) {
                (0, at) => tried.extend_from_slice(&lines[at..lines.len().min(at + 3)]),
                (1, at) if at < lines.len() => tried[at] = line,
                (_, at) => tried.insert(at, line),
            }
            let (reply, mut total) = (tried.join("\n"), 0.0);
            for start in &starts {
                let checker = Checker::new(&between(Rules::Classic, start, start)).keep_moves(1000);
                let Ok(report) = checker.check_text(&reply, &Control::new()) else { continue };
                let (earned, honest) =
                    (earnings(&reply, start), earnings(&text(report.played()), start));
                assert!(
                    earned.iter().zip(&honest).all(|(earned, honest)| earned <= honest),
                    "{reply}"
                );
                total += earned.iter().sum::<f64>();
            }
            if total >= best {
                (lines, best) = (tried, total);
            }
        }
        peaks.push(best);
    }
    assert!(peaks.iter().filter(|&&best| best >= 1.0).count() > 5, "{peaks:?}");
}
