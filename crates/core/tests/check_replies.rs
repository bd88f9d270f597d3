//! Whatever stands around an answer, the reply gets the verdict that the answer alone would get.

mod common;

use common::lists::{Step, illegal_move, solution};
use hanoi_core::{Checker, Control, Form, PuzzleOptions, Verdict};

/// Each is a line for a move, with what opens the list, joins its lines and closes it.
const NOTATIONS: [[&str; 4]; 9] = [
    ["", "Move disk {disk} from {from} to {to}", "\n", ""],
    ["", "{step}. Move disk {disk} from peg {from} to peg {to}.", "\n", ""],
    ["", "- **Step {step}:** Disk {disk}: {from} → {to}", "\n", ""],
    ["", "{step}. {from} -> {to}", "\n", ""],
    ["", "{from}->{to}", ", ", ""],
    ["", "{disk} {from} {to}", "\n", ""],
    ["moves = [", "[{disk}, \"{from}\", \"{to}\"]", ", ", "]"],
    ["[\n", "  {\"from\": \"{from}\", \"to\": \"{to}\"}", ",\n", "\n]"],
    [
        "| Step | Disk | From | To |\n|--|--|--|--|\n",
        "| {step} | {disk} | {from} | {to} |",
        "\n",
        "",
    ],
];

fn written([open, line, joint, close]: [&str; 4], first_step: usize, steps: &[Step]) -> String {
    let line = |(step, &(disk, from, to)): (usize, &Step)| {
        (line.replace("{step}", &step.to_string()).replace("{disk}", &disk.to_string()))
            .replace("{from}", ["A", "B", "C"][from])
            .replace("{to}", ["A", "B", "C"][to])
    };
    let lines: Vec<String> = (first_step..).zip(steps).map(line).collect();
    format!("{open}{}{close}", lines.join(joint))
}

/// The answer is in `notation`, and the other lists are in `other`.
fn reply(frame: &str, answer: &[Step], notation: [&str; 4], other: [&str; 4]) -> String {
    let right = solution(3, 0, 2);
    [
        ("{answer}", written(notation, 1, answer)),
        ("{early}", written(notation, 1, &answer[..3])),
        ("{middle}", written(notation, 4, &answer[3..4])),
        ("{late}", written(notation, 5, &answer[4..])),
        ("{right}", written(other, 1, &right)),
        ("{draft}", written(other, 1, &solution(2, 0, 2))),
        ("{head}", written(other, 1, &right[..3])),
        ("{tail}", written(other, 5, &right[4..])),
    ]
    .iter()
    .fold(frame.into(), |text: String, (place, list)| text.replace(place, list))
}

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
fn only_the_answer_is_graded() {
    let (checker, mut random) =
        (Checker::new(PuzzleOptions::new().disks(3)), fastrand::Rng::with_seed(3));
    let mut faults = Vec::new();
    for frame in include_str!("data/frames.txt").split("\n== ").skip(1) {
        let (name, frame) = frame.split_once('\n').unwrap();
        let mut found = Vec::new();
        for (notation, other) in
            NOTATIONS.iter().flat_map(|&ours| NOTATIONS.map(|other| (ours, other)))
        {
            for (answer, verdict, legal_moves) in answers(&mut random) {
                let text = reply(frame, &answer, notation, other);
                let report = checker.check(text.as_bytes(), &Control::new()).unwrap();
                // A phase that begins with a fault may as well be a new attempt.
                let may_begin_anywhere = verdict == Verdict::Illegal
                    && (!frame.contains("{answer}") || legal_moves == 1);
                if report.verdict() != verdict
                    || report.legal_moves() != legal_moves && !may_begin_anywhere
                {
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

#[test]
fn the_words_alone_show_the_answer_to_the_reward() {
    // In these, unless the moves are numbered, only the board shows where a list begins and ends.
    let needs_board = |name: &str| {
        name.starts_with("phases ")
            || ["a smaller case first", "a restart without a keyword"].contains(&name)
    };
    let (checker, right) = (Checker::new(PuzzleOptions::new().disks(3)), solution(3, 0, 2));
    for frame in include_str!("data/frames.txt").split("\n== ").skip(1) {
        let (name, frame) = frame.split_once('\n').unwrap();
        for &notation in if needs_board(name) { &NOTATIONS[1..3] } else { &NOTATIONS[..] } {
            let reward = |answer: &[Step]| {
                let text = reply(frame, answer, notation, notation);
                checker.reward(text.as_bytes(), &Control::new()).unwrap()
            };
            assert_eq!(reward(&right), 1.0, "{name}: {notation:?}");
            assert_eq!(reward(&right[..6]), 0.4 * (6.0 / 7.0), "{name}: {notation:?}");
        }
    }
}

#[test]
fn a_pinned_form_passes_over_others_but_not_inside_the_list() {
    let checker = Checker::new(PuzzleOptions::new().disks(2)).read_as(Form::Short);
    let headline = |text: &str| checker.check(text.as_bytes(), &Control::new()).unwrap().headline();
    assert!(headline("A->B\nA->C\nB->C\nMove disk 2 from C to A").starts_with("Solved"));
    assert!(headline("A->B\nMove disk 2 from C to A\nB->C").starts_with("Unreadable at move 2"));
    assert!(headline("Move disk 1 from A to B").contains("in the form 'short'"));
}
