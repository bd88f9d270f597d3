//! Whatever stands around an answer, the reply gets the verdict that the answer alone would get.

use crate::common::lists::{Step, illegal_move, solution};
use crate::common::replies::{NOTATIONS, frames, is_bracketed, reply, written};
use hanoi_core::{Checker, Control, Form, PuzzleOptions, Verdict};

/// A right answer, one that stops short, and one with an illegal move; each with its outcome.
fn answers(random: &mut fastrand::Rng) -> [(Vec<Step>, Verdict, u64); 3] {
    let (right, place) = (solution(3, 0, 2), random.usize(1..7));
    let mut faulty = right.clone();
    faulty.insert(place, illegal_move(3, &right[..place], random).unwrap());
    [
        (right[..6].into(), Verdict::Unfinished, 6),
        (faulty, Verdict::Illegal, place as u64),
        (right, Verdict::Solved, 7),
    ]
}

#[test]
fn only_the_answer_is_graded_and_rewarded() {
    let (checker, mut random) =
        (Checker::new(PuzzleOptions::new().disks(3)), fastrand::Rng::with_seed(3));
    let mut faults = Vec::new();
    for (name, frame) in frames() {
        let has_phases = !frame.contains("{answer}");
        let is_marked = frame.to_lowercase().contains("final answer") || frame.contains("think");
        let pairs = NOTATIONS.iter().flat_map(|&ours| NOTATIONS.map(|other| (ours, other)));
        // A bracketed list is complete, and loose lines replace it only if they are marked.
        let pairs = pairs.filter(|&(ours, other)| match is_bracketed(ours) {
            true => !has_phases,
            false => is_marked || !is_bracketed(other),
        });
        let mut found = Vec::new();
        // Each frame takes a fifth of the pairs, in which every notation comes on both sides.
        for (notation, other) in pairs.skip(frame.len() % 5).step_by(5) {
            for (answer, verdict, legal_moves) in answers(&mut random) {
                let text = reply(frame, 3, &answer, notation, other);
                let report = checker.check(text.as_bytes(), &Control::new()).unwrap();
                let reward = |text: &str| {
                    checker
                        .clone()
                        .require_tags(false)
                        .reward(text.as_bytes(), &Control::new())
                        .unwrap()
                };
                // A phase that begins with a fault may as well be another list.
                let is_right = if verdict == Verdict::Illegal && has_phases {
                    report.verdict() != Verdict::Solved
                } else if report.verdict() == Verdict::Unreadable
                    && name.ends_with("that names a move")
                {
                    verdict == Verdict::Unfinished
                } else {
                    (report.verdict(), report.legal_moves()) == (verdict, legal_moves)
                        && reward(&text) == reward(&written(notation, 1, &answer))
                };
                if !is_right {
                    let (got, line, other) = (report.headline(), notation[1], other[1]);
                    found.push(format!(
                        "{line} beside {other} is {verdict} at {legal_moves}, not: {got}"
                    ));
                }
            }
        }
        faults
            .extend(found.first().map(|first| format!("{name} ({} times): {first}", found.len())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Two or three solutions for two disks, each after a lead-in.
fn several_lists(random: &mut fastrand::Rng) -> String {
    const LEAD_INS: [&str; 14] = [
        "",
        "\n",
        "Hmm.\n",
        "Next:\n",
        "The solution is:\n",
        "In summary:\n",
        "Let me verify:\n",
        "Preview:\n",
        "Alternatively:\n",
        "Wait, that is wrong.\n",
        "Final answer:\n",
        "For 2 disks:\n",
        "<answer>\n",
        "</think>\n",
    ];
    let lists = random.usize(2..=3);
    let list = |_| {
        let (from, step) = (random.usize(..3) * random.usize(..2), random.usize(1..3));
        let moves = solution(2, from, (from + step) % 3);
        let list =
            written(random.choice(NOTATIONS).unwrap(), 1, &moves[..random.usize(2..=6).min(3)]);
        format!("{}{list}\n", random.choice(LEAD_INS).unwrap())
    };
    (0..lists).map(list).collect()
}

#[test]
fn the_same_moves_are_graded_whatever_the_puzzle() {
    let (mut random, mut solved) = (fastrand::Rng::with_seed(21), 0);
    for _ in 0..1000 {
        let reply = several_lists(&mut random);
        let mut lines = Vec::new();
        for start in ["A", "B"] {
            let mut goals = 0;
            for goal in ["A", "B", "C"].into_iter().filter(|&goal| goal != start) {
                let checker = Checker::new(PuzzleOptions::new().disks(2).start(start).goal(goal));
                let report = checker.check_text(&reply, &Control::new()).unwrap();
                let reward = checker
                    .clone()
                    .require_tags(false)
                    .reward(reply.as_bytes(), &Control::new())
                    .unwrap();
                assert_eq!(report.verdict() == Verdict::Solved, reward > 0.5, "{reply}");
                assert_eq!(report.optimal() == Some(true), reward == 1.0, "{reply}");
                goals += usize::from(report.verdict() == Verdict::Solved);
                lines.push((report.moves(), report.read_as().move_lines().collect::<Vec<_>>()));
            }
            assert!(goals <= 1, "{reply} solves two goals");
            solved += goals;
        }
        assert!(lines.iter().all(|other| *other == lines[0]), "{reply}: {lines:?}");
    }
    assert!(solved > 300, "{solved}");
}

/// Puts prose with no move and no phrase between some of the lines of a list.
fn with_prose(list: &str, random: &mut fastrand::Rng) -> String {
    const PROSE: [&str; 12] = [
        "",
        "Now the largest disk is free.",
        "Wait, let me think...",
        "### The next phase",
        "**Almost there**",
        "- That leaves 2 disks on the left, and one in the middle, which is just as it should be.",
        "Take care with the next disk:",
        "1. Keep calm",
        "Peg C holds [3, 2] by now",
        "Is that allowed? Yes, or so I hope.",
        "---",
        "Weiter geht es.",
    ];
    let mut text = String::new();
    for line in list.lines() {
        for _ in 0..random.usize(..4).saturating_sub(1) {
            text += &format!("{}\n", random.choice(PROSE).unwrap());
        }
        text += &format!("{line}\n");
    }
    text
}

#[test]
fn prose_changes_no_verdict_and_hides_no_illegal_move() {
    let mut random = fastrand::Rng::with_seed(22);
    let notations = NOTATIONS.into_iter().filter(|&it| it[2] == "\n" && !is_bracketed(it));
    for notation in notations.cycle().take(1500) {
        let disks = random.usize(2..=4);
        let checker = Checker::new(PuzzleOptions::new().disks(disks));
        let check = |text: &str| checker.check_text(text, &Control::new()).unwrap();
        let mut moves = solution(disks, 0, random.usize(1..3));
        moves.truncate(random.usize(1..2 * moves.len()));
        let list = written(notation, 1, &moves);
        let (plain, text) = (check(&list), with_prose(&list, &mut random));
        let report = check(&text);
        assert_eq!((report.verdict(), report.moves()), (plain.verdict(), plain.moves()), "{text}");

        let place = random.usize(..=moves.len());
        if let Some(illegal) = illegal_move(disks, &moves[..place], &mut random) {
            moves.insert(place, illegal);
            let list = written(notation, 1, &moves);
            assert_eq!(check(&list).legal_moves(), place as u64, "{list}");
            let text = with_prose(&list, &mut random);
            assert_ne!(check(&text).verdict(), Verdict::Solved, "{text}");
        }
    }
}

#[test]
fn the_board_only_remarks_on_other_lists() {
    let check = |text| {
        Checker::new(PuzzleOptions::new().disks(2)).check_text(text, &Control::new()).unwrap()
    };
    let report = check("A->B\nA->C\nB->C\nFinal answer:\nA->C\n\nA->B");
    assert_eq!(report.read_as().move_lines().collect::<Vec<_>>(), [5..=5, 7..=7]);
    assert!(report.to_string().contains("The list on lines 1 to 3 would solve it"), "{report}");
    let report =
        check("Move disk 1 from A to B\n\nMove disk 2 from A to C\nMove disk 1 from A to C");
    assert!(report.to_string().contains("that move is a slip"), "{report}");
}

#[test]
fn a_refusal_names_its_cause() {
    let checker = Checker::new(PuzzleOptions::new().disks(2));
    for (text, feedback) in [
        (" \n", "Your answer is empty."),
        ("?", "No move was found"),
        ("2024", "No move was found"),
        ("def f(n):\n    print('Move disk 1 from A to C')\nf(2)", "Your answer is source code."),
        ("<think>A->B", "Your answer is missing: the reply ends inside its thinking."),
        (
            r#"{"choices": [{"message": {"content": ""}, "finish_reason": "length"}]}"#,
            "Your answer is missing",
        ),
    ] {
        let report = checker.check_text(text, &Control::new()).unwrap();
        assert_eq!(report.verdict(), Verdict::Unreadable, "{text}");
        assert!(report.feedback().starts_with(feedback), "{text}: {}", report.feedback());
    }
}

#[test]
fn json_that_the_rule_does_not_reach_is_refused() {
    for json in [
        r#"[{"role":"user","content":"A->C"}]"#,
        r#"[{"role":"assistant","content":"A->C"},{"role":"critic","content":"No"}]"#,
        r#"[{"role":"user","content":"A->C"},{"role":"assistant","content":"No, wa"#,
        r#"{"choices":[{"message":{"content":"A->C"}},{"message":{"content":""}}]}"#,
        r#"{"messages":[{"role":"assistant","content":"A->C"}],"response":null}"#,
        "Here:\n{'steps': [[1,0,2]], 'final_answer': 'No idea'}",
        r#"[{"role":"user","content":"</think>A->C"},{"role":"assistant","content":"No, wa"#,
        r#"{"thoughts":"A->C","reply":"No"}"#,
        r#"<think>Hm.</think>{"scratch":[[1,0,2]]}"#,
        "[{'role': 'user', 'content': 'A->C'}, {'role': 'assistant', 'content': 'No'}]",
        "Message(id='1', content=[ThinkingBlock(thinking='A->C')])",
    ] {
        let checker = Checker::new(PuzzleOptions::new().disks(1));
        assert!(checker.check_text(json, &Control::new()).is_err(), "{json}");
    }
}

#[test]
fn a_game_log_has_to_be_of_the_puzzle_that_is_stated() {
    let log = "# hanoi game log,version=1,disks=2 pegs=3 rules=classic,start=CB,goal=CC\n\
               time,event,disk,from,to\n1.0,move,1,B,C\n";
    let verdict = |options: PuzzleOptions| {
        Checker::new(options).check_text(log, &Control::new()).map(|report| report.verdict()).ok()
    };
    assert_eq!(verdict(PuzzleOptions::new()), Some(Verdict::Solved));
    assert_eq!(verdict(PuzzleOptions::new().start("CB")), Some(Verdict::Solved));
    for options in [PuzzleOptions::new().disks(2), PuzzleOptions::new().goal("C")] {
        assert_eq!(verdict(options), None);
    }
}

#[test]
fn with_any_goal_a_move_is_a_mistake_only_if_it_serves_none() {
    let checker = Checker::new(PuzzleOptions::new().disks(2).goal("any"));
    let report = checker.check_text("A->C, C->B, A->C, B->C", &Control::new()).unwrap();
    assert_eq!((report.verdict(), report.first_mistake()), (Verdict::Solved, Some(2)));
}

#[test]
fn a_pinned_form_passes_over_others_but_not_inside_the_list() {
    let checker = Checker::new(PuzzleOptions::new().disks(2)).read_as(Form::Short);
    let headline = |text: &str| checker.check(text.as_bytes(), &Control::new()).unwrap().headline();
    assert!(headline("A->B\nA->C\nB->C\nMove disk 2 from C to A").starts_with("Solved"));
    assert!(headline("A->B\nMove disk 2 from C to A\nB->C").starts_with("Unreadable at move 2"));
    assert!(headline("Move disk 1 from A to B").contains("in the form 'short'"));
}

#[test]
fn what_is_hedged_withdrawn_or_slipped_in_is_never_solved() {
    let verdict = |text: &str| {
        let text = (text.replace("{right}", "A->B\nA->C\nB->C"))
            .replace("{wrong}", "A->C\nA->B\nC->B")
            .replace("{1}", "Move disk 1 from A to B")
            .replace("{2}", "Move disk 2 from A to C\nMove disk 1 from B to C");
        let checker = Checker::new(PuzzleOptions::new().disks(2));
        checker.check_text(&text, &Control::new()).unwrap().verdict()
    };
    for (text, expected) in [
        ("{1}\n**Move disk 2 from A to B**\n{2}", Verdict::Unreadable),
        ("{1}\nAfter that, move disk 2 from A to B\n{2}", Verdict::Illegal),
        ("{1}\n{2}\nLast, move disk 2 from C to A.", Verdict::Unreadable),
        ("{1}\nAfter that, move disk 1 from A to B\n{2}", Verdict::Unreadable),
        ("{1}\nIn other words, move disk 1 from A to B\n{2}", Verdict::Unreadable),
        ("{1}\n  After that, move disk 1 from A to B\n{2}", Verdict::Unreadable),
        ("Step 1: {1}\n- Then move disk 1 from A to B\n{2}", Verdict::Unreadable),
        ("{1}. Then A->B\n{2}", Verdict::Unreadable),
        ("Step 1: {1}\n- Move disk 1 from A to B\n{2}", Verdict::Solved),
        ("{1}. After that, move disk 1 from A to B\n{2}", Verdict::Unreadable),
        ("{1} and once more move disk 1 from A to B\n{2}", Verdict::Unreadable),
        ("{1}\nThen move disk 1 from A to B\n{2}", Verdict::Illegal),
        ("{1}, which is A->B\n{2}", Verdict::Solved),
        ("{1}\nAction: move disk 1 from A to B\n{2}", Verdict::Solved),
        ("Either\n{wrong}\nor\n{right}", Verdict::Unreadable),
        ("{right}, maybe A", Verdict::Unreadable),
        ("{right}, perhaps B", Verdict::Unreadable),
        ("{right}, no wait, B.", Verdict::Unreadable),
        ("{right}, then to B", Verdict::Unreadable),
        ("{right}, sorry, I meant peg A instead.", Verdict::Unreadable),
        ("{right}. Correction: B", Verdict::Unreadable),
        ("{1}\n{2} (oops, A)", Verdict::Unreadable),
        ("{1}\n{2}, scratch that, the middle peg", Verdict::Unreadable),
        ("{1}\n{2}\nNo wait, A.", Verdict::Unreadable),
        ("{1}\n{2}\nNo wait, disk 1 goes from B to A.", Verdict::Unreadable),
        ("{right}. No. B", Verdict::Unreadable),
        ("{right}, I actually meant B", Verdict::Unreadable),
        ("{right}, then to B instead", Verdict::Unreadable),
        ("{right}\nNo! A", Verdict::Unreadable),
        ("{right}\nor B", Verdict::Unreadable),
        ("{1}\n{2} (via A)\nNo disk is left on A.", Verdict::Solved),
        ("{1}\n{2} to make room on B.\nWait, I am done.", Verdict::Solved),
        ("{1}\n{2}\nActually, that is 3 moves.", Verdict::Solved),
        ("Wait, B is the spare peg.\n{wrong}", Verdict::WrongPeg),
        ("{right}, which actually empties B.", Verdict::Solved),
        ("{right} rather than A.", Verdict::Solved),
        ("{right} instead of A.", Verdict::Solved),
        ("{right}, so no disk has to wait at B", Verdict::Solved),
        ("{right}\nLet me check and redo it:\n{wrong}", Verdict::WrongPeg),
        ("{right}\n\nLet me start over.\nA->C", Verdict::Unreadable),
        ("{right}\n\n**Answer:** A → C in 3 moves.", Verdict::Unreadable),
        (r#"{"steps":["A->B","A->C","B->C"],"final_answer":"No idea"}"#, Verdict::Unreadable),
        ("Assistant: <think>\n{right}\nbut wait", Verdict::Unreadable),
        (
            "Zug 1 von A nach B oder B\nZug 2 von A nach C oder B\nZug 1 von B nach C oder B",
            Verdict::Unreadable,
        ),
        ("n = 2\nSolution:\n{right}\nn = 3\nSolution:\n{wrong}", Verdict::Solved),
        ("Hanoi(n=2)\n{right}", Verdict::Solved),
    ] {
        assert_eq!(verdict(text), expected, "{text}");
    }
}
