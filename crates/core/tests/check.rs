//! Grading: what is read, and what it comes to.

use std::io::Read;

use crate::common::*;
use hanoi_core::{
    Checker, Control, ErrorKind, Format, Listing, Move, PegNames, Position, Puzzle, PuzzleOptions,
    Report, Rules, Verdict,
};
use serde_json::{Value, json};

fn check(checker: &Checker, text: impl AsRef<[u8]>) -> Report {
    checker.check(text.as_ref(), &Control::new()).unwrap()
}

fn classic(disks: usize) -> Checker {
    Checker::new(PuzzleOptions::new().disks(disks))
}

fn as_json(report: &Report) -> Value {
    serde_json::from_str(&report.to_json()).unwrap()
}

/// The reason if there is one, else the verdict; the moves read; whether the list was cut.
fn gist(report: &Report) -> [String; 3] {
    let json = as_json(report);
    let outcome = json["error"]["reason"].as_str().or(json["verdict"].as_str()).unwrap();
    [
        outcome.into(),
        report.moves().to_string(),
        if json["read_as"]["truncated"] == true { "cut" } else { "" }.into(),
    ]
}

fn replies() -> impl Iterator<Item = ([&'static str; 3], String)> {
    rows(include_str!("data/replies.txt")).map(|row| {
        (
            [row[0], row[1], row[2]],
            row[3].replace("\\n", "\n").replace('¦', "|").replace('␛', "\u{1b}"),
        )
    })
}

/// Hands over one byte at a time, as a slow pipe may.
struct Drip<'a>(&'a [u8]);

impl Read for Drip<'_> {
    fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut out[..1])
    }
}

#[test]
fn every_sample_reply_is_read_as_it_is_meant() {
    let wrong: Vec<String> = replies()
        .map(|(expected, reply)| (expected, gist(&check(&classic(2), &reply)), reply))
        .filter(|(expected, got, _)| got != expected)
        .map(|(expected, got, reply)| format!("{reply:?}: {got:?}, not {expected:?}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_encoding_and_the_line_ends_change_nothing() {
    for (_, reply) in replies().filter(|(_, reply)| reply.len() > 1) {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let windows = format!("\u{feff}{}", reply.replace('\n', "\r\n"));
        let expected = check(&classic(2), &reply);
        for bytes in [
            utf16(&windows, u16::to_le_bytes),
            utf16(&windows, u16::to_be_bytes),
            windows.into(),
            reply.replace('\n', "\r").into(),
        ] {
            assert_eq!(
                classic(2).check(Drip(&bytes), &Control::new()).unwrap(),
                expected,
                "{reply}"
            );
        }
    }
}

#[test]
fn everything_that_solve_writes_is_read_back_even_strictly() {
    let own_names = [
        "source,spare,target,via,other",
        "target,source,spare,left,right",
        "C,B,A,E,D",
        "from,to,disk,move,step",
        "Old Oak,New York,Los Angeles,New,Old",
        "3,1,2,10,0",
        "x,-,=A1,a.b,(c)",
        "左,🟥,Ü,peg 1,peg 2",
        "a|b,\"q\",n,or,#",
    ];
    let formats =
        [Format::Text, Format::Judge, Format::Json, Format::Csv, Format::States, Format::Table];
    let (mut random, mut faults) = (fastrand::Rng::with_seed(15), Vec::new());
    let sizes = (0..18).map(|round| (ALL_RULES[round % 4], 3 + round % 3, round / 3 % 6));
    for (rules, pegs, disks) in sizes.chain([(Rules::Classic, 3, 10)]) {
        let puzzle = random_puzzle(&mut random, rules, pegs, disks);
        let solution = solve(&puzzle);
        let own = own_names.map(|names| names.split(',').take(pegs).collect::<Vec<_>>().join(","));
        for names in ["letters", "0", "1"].into_iter().chain(own.iter().map(String::as_str)) {
            for format in formats {
                let (names, mut text): (PegNames, _) = (names.parse().unwrap(), Vec::new());
                let listing = Listing::new(&solution).format(format);
                let listing = if format == Format::States {
                    listing
                } else {
                    listing.peg_names(names.clone())
                };
                listing.write(&mut text).unwrap();
                let checker = Checker::new(PuzzleOptions::from(&puzzle).peg_names(names.clone()));
                let report = check(&checker.strict(random.bool()), &text);
                if report.optimal() != Some(true) || *solution.length() != report.moves().into() {
                    faults.push(format!(
                        "{format} with {names}, {disks} disks: {}",
                        report.headline()
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn long_lists_and_long_lines_are_read_like_short_ones() {
    let moves: Vec<Move> = solve(&Puzzle::classic(15).unwrap()).moves().collect();
    let spellings: [(Spelling, &str); 13] = [
        (|number, step| format!("{number}. {step}"), "\n"),
        (|number, step| format!("Step {number}: {step}."), " "),
        (|number, step| format!("{number} {} {}", step.from(), step.to()), "\n"),
        (|_, step| format!("{} -> {}", step.from(), step.to()), " "),
        (|_, step| format!("{}->{}", step.from(), step.to()), "; "),
        (|number, step| format!("{number}. {} → {}", step.from(), step.to()), "; "),
        (
            |_, step| {
                format!("Disk {} from pole {} to pole {}", step.disk(), step.from(), step.to())
            },
            ". ",
        ),
        (|_, step| format!("{} to {}", step.from(), step.to()), ". "),
        (|_, step| format!("{} {}", step.from().index(), step.to().index()), ", "),
        (|_, step| format!("{} {}", step.from(), step.to()), " "),
        (|_, step| format!("[{} {}]", step.from(), step.to()), " "),
        (|_, step| format!("({},{},{})", step.disk(), step.from(), step.to()), ","),
        (|_, step| step.to_json(PegNames::FromOne), "\n"),
    ];
    for (spell, separator) in spellings {
        let text = (1..)
            .zip(&moves)
            .map(|(number, &step)| spell(number, step))
            .collect::<Vec<_>>()
            .join(separator);
        let report = check(&classic(15), &text);
        assert_eq!(
            (report.optimal(), report.moves()),
            (Some(true), 32767),
            "{}: {report}",
            &text[..40]
        );
    }
    let late_numbers = "A->B\nB->A\n".repeat(3000) + "1->2\n2->3\n";
    assert_eq!(check(&classic(1), late_numbers).verdict(), Verdict::Solved);
    let late_numbering = "1 2\n2 1\n".repeat(3000) + "1 3\n";
    assert_eq!(check(&classic(1), late_numbering).verdict(), Verdict::Solved);
}

type Spelling = fn(usize, Move) -> String;

/// Every move of the tower of `disks`, each spelled with its number and the position after it.
fn spelled(disks: usize, spell: impl Fn(usize, Move, &Position) -> String) -> Vec<String> {
    let puzzle = Puzzle::classic(disks).unwrap();
    let moves: Vec<Move> = solve(&puzzle).moves().collect();
    let positions = replay(&puzzle, moves.clone());
    (1..).zip(moves).map(|(number, step)| spell(number, step, &positions[number])).collect()
}

#[test]
fn a_position_after_each_move_is_no_move() {
    let pictures: [fn(&Position) -> String; 4] = [
        Position::to_json,
        |position| position.to_json()[1..].replace("],", "] ").replace("]]", "]"),
        |position| format!("State: {}", position.to_json()),
        |position| position.to_string().replace("xxx", "x"),
    ];
    for (disks, picture) in (3..=9).flat_map(|disks| pictures.map(|picture| (disks, picture))) {
        let texts = [
            spelled(disks, |_, step, after| format!("{step}\n{}\n", picture(after))),
            spelled(disks, |_, step, after| {
                format!("{} -> {}\n{}\n", step.from(), step.to(), picture(after))
            }),
            spelled(disks, |_, _, after| after.to_json() + "\n"),
        ];
        for text in texts.map(|lines| lines.concat()) {
            let report = check(&classic(disks), &text);
            assert_eq!(report.optimal(), Some(true), "{}: {report}", &text[..60]);
        }
    }
}

#[test]
fn a_legal_list_is_unfinished_wherever_it_is_cut_off() {
    let forms: [(&str, Spelling); 11] = [
        ("", |number, step| format!("{number}. {step}.\n")),
        ("", |_, step| {
            format!("Move disk {} from rod {} to rod {}\n", step.disk(), step.from(), step.to())
        }),
        ("", |number, step| {
            format!("**Step {number}:** Peg {} to Peg {}\n", step.from(), step.to())
        }),
        ("", |_, step| format!("{} -> {}, ", step.from(), step.to())),
        ("", |_, step| format!("{} {} {}\n", step.disk(), step.from(), step.to())),
        ("", |_, step| format!("{},{},{}\n", step.disk(), step.from().index(), step.to().index())),
        ("[", |_, step| format!("[{}, {}], ", step.from().index(), step.to().index())),
        ("[", |_, step| format!("\"{step}\", ")),
        ("[\n", |_, step| step.to_json(PegNames::Letters) + ",\n"),
        ("step,disk,from,to\n", |number, step| {
            format!("{number},{},{},{}\n", step.disk(), step.from(), step.to())
        }),
        ("| # | From | To |\n", |number, step| {
            format!("| {number} | Peg {} | Peg {} |\n", step.from(), step.to())
        }),
    ];
    for (opening, spell) in forms {
        let moves = spelled(4, |number, step, _| spell(number, step));
        for whole in 3..14 {
            for cut in 0..moves[whole].len() {
                let text = [opening, &moves[..whole].concat(), &moves[whole][..cut]].concat();
                let report = check(&classic(4), &text);
                assert_eq!(report.verdict(), Verdict::Unfinished, "{text}\n{report}");
                assert!(
                    (whole..=whole + 1).contains(&(report.moves() as usize)),
                    "{text}\n{report}"
                );
            }
        }
    }
}

#[test]
fn the_analysis_matches_breadth_first_search() {
    let mut random = fastrand::Rng::with_seed(16);
    for round in 0..180 {
        let (rules, pegs) = (ALL_RULES[round % 4], 3 + round % 3);
        let puzzle = random_puzzle(&mut random, rules, pegs, 7 - pegs);
        let distance = |position: &Position| breadth_first(rules, position)[puzzle.goal()].0;
        let (mut position, mut text, mut first_mistake) =
            (puzzle.start().clone(), String::new(), None);
        for number in 1..=random.u64(1..12) {
            let (here, mut choices) = (distance(&position), successors(rules, &position));
            random.shuffle(&mut choices);
            let best = choices
                .iter()
                .position(|(_, next)| distance(next) < here)
                .filter(|_| random.u8(..10) > 0);
            let (step, next) = choices.swap_remove(best.unwrap_or(0));
            first_mistake = first_mistake.or((distance(&next) >= here).then_some(number));
            (position, text) = (next, format!("{text}{step}\n"));
        }
        let report = check(&Checker::new(&puzzle), &text);
        assert_eq!(
            (report.first_mistake(), report.remaining()),
            (first_mistake, Some(&distance(&position).into())),
            "{puzzle:?}\n{text}"
        );
        assert_eq!(report.optimal(), Some(first_mistake.is_none() && position == *puzzle.goal()));
    }
}

#[test]
fn the_json_has_the_promised_keys() {
    let report = check(&classic(2), "Plan:\nA->C\nA->C\u{1b}\n");
    let error = json!({"move": 2, "line": 3, "message": "disk 2 cannot go on the smaller disk 1", "reason": "larger-on-smaller", "text": "A->C\\u{1b}"});
    let read_as = json!({"form": "short", "peg_names": "letters", "peg_names_from": "list", "lines": [2, 3], "move_lines": [[2, 3]], "lists_found": 0,
        "truncated": false, "cut_off": false, "in_answer_element": false, "leading_steps": false, "skipped": {"count": 0, "first": []}});
    let expected = json!({"verdict": "illegal", "optimal": false, "proven": true, "moves": 2, "legal_moves": 1, "optimal_moves": 3,
        "remaining": 3, "first_mistake": 1, "analysis_complete": true, "error": error, "rules": "classic",
        "start": [[2, 1], [], []], "goal": [[], [], [2, 1]], "position": [[2], [], [1]], "read_as": read_as,
        "better_move": {"disk": 1, "from": "A", "to": "B"}, "diagnosis": null, "like": null, "false_position": null,
        "feedback": "Move 2, on line 3, is illegal: disk 2 cannot go on the smaller disk 1. You first left the shortest way at move 1, which should have been disk 1 from A to B."});
    assert_eq!(as_json(&report), expected);
}

#[test]
fn keeping_going_counts_violations() {
    let report = check(&classic(2).keep_going(true), "A->B, A->B, A->C, A->C, B->C");
    assert_eq!(
        (report.verdict(), report.violations(), report.optimal(), report.first_mistake()),
        (Verdict::Solved, Some(2), Some(false), Some(2))
    );
}

#[test]
fn strict_reading_refuses_prose_anywhere() {
    for (reply, played) in [
        ("Hi\nA->C", 0),
        ("A->C\nDone", 1),
        ("Hi\n[[1,0,2]]", 0),
        ("[[1,0,2]]\nDone", 1),
        ("1-x-x\nHm\nx-x-1", 0),
    ] {
        let report = check(&classic(1).strict(true), reply);
        assert_eq!(
            (gist(&report)[0].as_str(), report.legal_moves()),
            ("unreadable-move", played),
            "{reply}"
        );
    }
    assert_eq!(
        check(&classic(1).strict(true), "Hi <answer>[\n[1,0,2]\n]</answer>").verdict(),
        Verdict::Solved
    );
}

#[test]
fn nothing_solves_only_a_solved_puzzle() {
    let solved = Checker::new(PuzzleOptions::new().disks(2).goal("A"));
    for reply in ["", " \n", "[]", "moves = []", "0\n", "<answer></answer>"] {
        assert_eq!(
            (check(&solved, reply).optimal(), gist(&check(&classic(2), reply))[0].as_str()),
            (Some(true), "no-moves"),
            "{reply}"
        );
    }
    assert_eq!(check(&solved, "No idea.").verdict(), Verdict::Unreadable);
}

#[test]
fn a_hard_position_leaves_the_analysis_open() {
    let checker = Checker::new(PuzzleOptions::new().disks(25).pegs(4));
    let report =
        checker.check(&b"A->B, A->C, B->A, C->D"[..], &Control::new().budget(10_000)).unwrap();
    assert_eq!(
        (
            report.optimal_moves(),
            report.remaining(),
            report.first_mistake(),
            report.analysis_complete()
        ),
        (Some(&577.into()), None, None, false)
    );
}

#[test]
fn stray_brackets_do_not_stop_the_reading_and_endless_nuls_do() {
    assert_eq!(check(&classic(1), "[".repeat(5000) + " so far\nA->C").verdict(), Verdict::Solved);
    assert_eq!(
        classic(2).check(std::io::repeat(0), &Control::new()).unwrap_err().kind(),
        ErrorKind::Invalid
    );
    assert_eq!(
        check(&classic(1), "a [smile (or two\n".repeat(500) + "A->C").verdict(),
        Verdict::Solved
    );
}

/// Splices and damages the samples. `HANOI_FUZZ_ROUNDS` makes it run for longer.
#[test]
fn damaged_replies_always_get_a_sound_report() {
    let samples: Vec<String> = replies().map(|(_, reply)| reply + " ").collect();
    let mut random = fastrand::Rng::with_seed(17);
    for _ in 0..std::env::var("HANOI_FUZZ_ROUNDS").map_or(4000, |rounds| rounds.parse().unwrap()) {
        let mut text = Vec::new();
        for _ in 0..random.usize(1..6) {
            let sample = samples[random.usize(..samples.len())].as_bytes();
            let begin = random.usize(..sample.len()) * random.usize(..2);
            text.extend(&sample[begin..random.usize(begin..=sample.len())]);
            text.extend(
                random
                    .choice([
                        &b""[..],
                        b"\n",
                        b"[",
                        b"]",
                        b"(",
                        b"{",
                        b",",
                        b".",
                        b"#",
                        b"\xe2",
                        b"\t",
                        b"<answer>",
                    ])
                    .unwrap(),
            );
        }
        let text = if random.u16(..2000) == 0 {
            text.iter().filter(|&&byte| byte != b'\n').cycle().take(200_000).copied().collect()
        } else {
            text
        };
        let checker =
            classic(2).strict(random.u8(..8) == 0).keep_going(random.bool()).keep_moves(usize::MAX);
        let outcome = std::panic::catch_unwind(|| checker.check(&text[..], &Control::new()));
        let Ok(report) = outcome.unwrap_or_else(|_| {
            panic!("{:?}", String::from_utf8_lossy(&text[..text.len().min(600)]))
        }) else {
            continue;
        };
        replay(
            &between(Rules::Classic, report.puzzle().start(), report.position()),
            report.played().to_vec(),
        );
        assert!(report.legal_moves() <= report.moves() && as_json(&report).is_object());
        assert!(!report.to_string().contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn random_bytes_are_no_move_list() {
    let mut random = fastrand::Rng::with_seed(16);
    for _ in 0..200 {
        let bytes: Vec<u8> = (0..3000).map(|_| random.u8(..)).collect();
        let refusal = classic(3).check(&bytes[..], &Control::new()).unwrap_err();
        assert!(refusal.to_string().contains("not text"));
    }
}

#[test]
fn saying_the_puzzle_again_solves_nothing() {
    let reply =
        "Let me see.\nStart: A: [1] | B: [] | C: []\nGoal: A: [] | B: [] | C: [1]\nI give up.";
    assert_eq!(check(&classic(1), reply).verdict(), Verdict::Unreadable);
}
