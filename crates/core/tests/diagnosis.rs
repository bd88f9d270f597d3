//! Each bug, made here by changing a right list, or by a recursion with one thing wrong.

use crate::common::lists::{Step, solution, stacks_after};
use crate::common::*;
use hanoi_core::*;

fn sentences(steps: &[Step]) -> String {
    let line =
        |&(disk, from, to): &Step| format!("Move disk {disk} from {} to {}\n", peg(from), peg(to));
    steps.iter().map(line).collect()
}

fn check(disks: usize, text: &str) -> Report {
    let report =
        Checker::new(&Puzzle::classic(disks).unwrap()).check_text(text, &Control::new()).unwrap();
    let feedback = report.feedback();
    assert!(feedback.ends_with('.') && feedback.matches(". ").count() <= 2, "{feedback}");
    assert!(report.advice().is_none_or(|advice| feedback.contains(&advice) && report.to_string().contains(&advice)));
    report
}

/// `body` has `1` and `2` for the calls, `x` for the first with its pegs unchanged, and `m` for the move.
fn program(body: &str, n: usize, [from, to, via]: [usize; 3]) -> Vec<Step> {
    let part = |part| match part {
        '1' => program(body, n - 1, [from, via, to]),
        '2' => program(body, n - 1, [via, to, from]),
        'x' => program(body, n - 1, [from, to, via]),
        _ => vec![(n, from, to)],
    };
    if n == 0 { Vec::new() } else { body.chars().flat_map(part).collect() }
}

#[test]
fn each_classic_bug_is_named() {
    use Diagnosis::*;
    for n in [3, 4, 5, 11] {
        let right = solution(n, 0, 2);
        let changed = |change: &dyn Fn(usize, Step) -> Vec<Step>| {
            (1..)
                .zip(right.clone())
                .flat_map(|(number, step)| change(number, step))
                .collect::<Vec<_>>()
        };
        let one_too_deep =
            solution(n + 1, 0, 2).into_iter().map(|(disk, from, to)| (disk - 1, from, to));
        for (steps, bug) in [
            (solution(n - 1, 0, 2), OtherSize),
            (solution(n + 1, 0, 2), OtherSize),
            (solution(n, 0, 1), SpareAndGoalSwapped),
            (changed(&|_, (disk, from, to)| vec![(disk, to, from)]), FromAndToSwapped),
            (changed(&|number, (_, from, to)| vec![(number, from, to)]), StepAsDisk),
            (changed(&|_, (disk, from, to)| vec![(disk - 1, from, to)]), WrongDiskNumber),
            (changed(&|_, (disk, from, to)| vec![(disk + 1, from, to)]), WrongDiskNumber),
            (solution(n, 2, 0), WrongArguments),
            (changed(&|_, (disk, from, to)| vec![(n + 1 - disk, from, to)]), WrongDiskNumber),
            (changed(&|_, step| vec![step; usize::from(step.0 > 1)]), WrongBaseCase),
            (changed(&|_, step| vec![step; 1 + usize::from(step.0 == 1)]), WrongBaseCase),
            (
                changed(&|_, (disk, from, to)| {
                    vec![(disk, from, if disk == 1 { 3 - from - to } else { to })]
                }),
                WrongBaseCase,
            ),
            (one_too_deep.collect(), WrongBaseCase),
            (program("m2", n, [0, 2, 1]), CallMissing),
            (program("1m", n, [0, 2, 1]), CallMissing),
            (program("m12", n, [0, 2, 1]), MoveBeforeCalls),
            (program("12m", n, [0, 2, 1]), MoveAfterCalls),
            (program("xm2", n, [0, 2, 1]), WrongArguments),
            (changed(&|_, (_, from, to)| vec![(1, from, to)]), WrongDiskNumber),
            (changed(&|_, (_, from, to)| vec![(n, from, to)]), WrongDiskNumber),
            (changed(&|_, (disk, ..)| vec![(disk, 0, 2)]), WrongArguments),
            (changed(&|_, step| vec![step; usize::from(step.0 == 1)]), MoveMissing),
            (changed(&|_, step| vec![step; 2]), PrintedTwice),
            (right.repeat(2), PrintedTwice),
            (right[..1].to_vec(), EarlyReturn),
        ] {
            let report = check(n, &sentences(&steps));
            assert_eq!(report.diagnosis(), Some(bug), "{n} disks: {report}");
            assert!(!report.to_string().contains("waste time"));
        }
    }
}

#[test]
fn a_bug_is_named_in_a_list_without_disks_and_on_other_pegs() {
    let pairs = |steps: Vec<Step>| {
        steps.iter().map(|(_, from, to)| format!("{} {}\n", from + 1, to + 1)).collect::<String>()
    };
    assert_eq!(
        check(4, &pairs(program("12m", 4, [0, 2, 1]))).diagnosis(),
        Some(Diagnosis::MoveAfterCalls)
    );
    let report = check(4, &pairs(solution(5, 0, 2)));
    assert_eq!((report.diagnosis(), report.likely_disks()), (Some(Diagnosis::OtherSize), Some(5)));
    let other_way = "A->C, A->B, A->D, B->D, C->D";
    let report =
        Checker::new(PuzzleOptions::new().disks(4).pegs(4)).check_text(other_way, &Control::new());
    assert_eq!(report.unwrap().likely_disks(), Some(3));
}

#[test]
fn random_wrong_lists_and_near_misses_get_no_diagnosis() {
    let mut random = fastrand::Rng::with_seed(16);
    for round in 0..3000 {
        let n = random.usize(4..=6);
        let bodies = ["1m2", "m12", "12m", "xm2"];
        let mut steps = program(bodies[round % 4], n, [0, 2, 1]);
        let at = random.usize(..steps.len());
        match round % 3 {
            0 => steps.iter_mut().for_each(|step| {
                *step = (random.usize(1..=n), step.1, (step.1 + random.usize(1..3)) % 3)
            }),
            1 => steps[at].2 = 3 - steps[at].1 - steps[at].2,
            _ => drop(steps.remove(at)),
        }
        assert_eq!(check(n, &sentences(&steps)).diagnosis(), None, "{steps:?}");
    }
}

/// A part of the textbook's function, and a wrong choice for it.
type Slip = (&'static str, usize);

fn all_slips() -> Vec<Slip> {
    let parts = [("top", 5), ("base", 10), ("first", 9), ("second", 8), ("move", 9), ("disk", 6)];
    parts.into_iter().flat_map(|(part, choices)| (1..=choices).map(move |it| (part, it))).collect()
}

/// What the function with these slips prints. Choices 1 to 5 are other orders of the pegs, and 6 fixed pegs.
fn with_slips(slips: &[Slip], disks: usize) -> Vec<Step> {
    fn call(
        choice: &dyn Fn(&str) -> usize,
        n: isize,
        all: isize,
        [a, c, b]: [usize; 3],
        out: &mut Vec<Step>,
    ) {
        let print = |part, out: &mut Vec<Step>| {
            let disk =
                [n, n - 1, n + 1, 1, all, out.len() as isize + 1, all + 1 - n][choice("disk")];
            let [from, to, _] = arranged(choice(part), [a, c, b], [0, 2, 1]);
            out.extend((choice(part) != 7).then_some((disk.max(0) as usize, from, to)));
        };
        let level = [(8, 2), (9, 0)].iter().find(|it| it.0 == choice("base")).map_or(1, |it| it.1);
        if n == level {
            print("base", out);
        }
        if n < level || n == level && choice("base") != 10 {
            return;
        }
        let order = [(8, "m12"), (9, "12m")]
            .iter()
            .find(|it| it.0 == choice("move"))
            .map_or("1m2", |it| it.1);
        for part in order.chars() {
            let (name, pegs, fixed) = match part {
                '1' => ("first", [a, b, c], [0, 1, 2]),
                '2' => ("second", [b, c, a], [1, 2, 0]),
                _ => {
                    print("move", out);
                    continue;
                }
            };
            if choice(name) != 7 {
                call(
                    choice,
                    n - 1 - isize::from(choice(name) == 8),
                    all,
                    arranged(choice(name), pegs, fixed),
                    out,
                );
            }
            if choice(name) == 9 {
                return;
            }
        }
    }
    fn arranged(choice: usize, [x, y, z]: [usize; 3], fixed: [usize; 3]) -> [usize; 3] {
        let others = [[x, y, z], [x, z, y], [y, x, z], [y, z, x], [z, x, y], [z, y, x], fixed];
        *others.get(choice).unwrap_or(&others[0])
    }
    let choice = |part: &str| slips.iter().find(|slip| slip.0 == part).map_or(0, |slip| slip.1);
    let mut out = Vec::new();
    call(
        &choice,
        disks as isize,
        disks as isize,
        arranged(choice("top"), [0, 2, 1], [0; 3]),
        &mut out,
    );
    out
}

fn grade_program(sizes: &[usize], print: impl Fn(usize) -> String + Sync) -> Student {
    let run = |(): &(), disks| Ok((std::io::Cursor::new(print(disks)), RunEnding::Normal));
    let class = Class::new(Checker::new(PuzzleOptions::new()));
    class
        .check_programs(&[(String::new(), ())], sizes, run, &Control::new().threads(1))
        .unwrap()
        .remove(0)
}

#[test]
fn every_slip_and_nearly_every_pair_is_named() {
    let slips = all_slips();
    let marks = |report: Option<&Report>| {
        report.and_then(Report::like).map_or(0, |it| it.matches("<-").count())
    };
    for &slip in &slips {
        for sizes in [&[4][..], &[1, 2, 3, 4, 5]] {
            let student = grade_program(sizes, |disks| sentences(&with_slips(&[slip], disks)));
            assert!(marks(student.report()) > 0, "{slip:?} at {sizes:?}: {}", student.feedback());
            assert_eq!(student.feedback().matches(". ").count(), 1, "{}", student.feedback());
        }
    }
    let pairs = slips.iter().flat_map(|&a| slips.iter().map(move |&b| [a, b]));
    let pairs: Vec<_> = pairs.filter(|[a, b]| a.0 < b.0).collect();
    let is_named =
        |pair: &&[Slip; 2]| check(4, &sentences(&with_slips(&pair[..], 4))).diagnosis().is_some();
    let named = pairs.iter().filter(is_named).count();
    assert!(100 * named >= 85 * pairs.len(), "{named} of {}", pairs.len());
}

#[test]
fn one_move_changed_at_random_is_no_bug() {
    let mut random = fastrand::Rng::with_seed(32);
    let is_named = |_: &usize| {
        let disks = random.usize(1..=6);
        let mut steps = solution(disks, 0, 2);
        let at = random.usize(..steps.len());
        steps[at] = (random.usize(1..=disks), random.usize(..3), random.usize(..3));
        check(disks, &sentences(&steps)).diagnosis().is_some()
    };
    assert!((0..1000).filter(is_named).count() <= 10);
}

#[test]
fn the_function_is_shown_with_its_wrong_lines_marked() {
    let report = check(4, &sentences(&with_slips(&[("first", 1), ("move", 9)], 4)));
    let like = "hanoi(n, source, target, spare):
    if n == 0: return
    hanoi(n - 1, source, target, spare)  # <- should be: hanoi(n - 1, source, spare, target)
    hanoi(n - 1, spare, target, source)
    print(n, source, target)  # <- belongs between the calls
hanoi(N, A, C, B)";
    assert_eq!(report.like(), Some(like));
    assert!(report.to_string().contains(like));
}

#[test]
fn a_diagnosis_explains_every_size() {
    let to = |disks, peg| sentences(&solution(disks, 0, peg));
    let board = |disks| format!("{:?}\n", stacks_after(3, &solution(3, 0, 2)[..disks]));
    type Program<'a> = &'a (dyn Fn(usize) -> String + Sync);
    let programs: [(Program, &str, &str); 7] = [
        (&|n| to(n, 1 + n % 2), "n=2 parity", "right for odd numbers"),
        (&|n| to(n, 2 - n % 2), "n=1 parity", "right for even numbers"),
        (&|_| to(7, 2), "n=1 fixed-size", "right for 7 disks"),
        (&|_| to(3, 1), "n=1 fixed-size", "right for none"),
        (&|_| (0..8).map(board).collect(), "n=1 fixed-size", "right for 3 disks"),
        (&|n| to(n - 1, 2), "n=1 other-size", "right solution for"),
        (&|n| to(n, if n == 4 { 1 } else { 2 }), "n=4 wrong-peg", "Wrong peg"),
    ];
    for (print, flaw, words) in programs {
        let student = grade_program(&[1, 2, 3, 4, 5, 6], print);
        assert!(
            student.flaw() == flaw && student.feedback().contains(words),
            "{flaw}: {}",
            student.feedback()
        );
    }
}

#[test]
fn a_crash_is_named_and_talk_of_one_is_not() {
    let some_moves = sentences(&solution(4, 0, 2)[..4]);
    for crash in [
        "Traceback (most recent call last):\n  File \"h.py\", line 3, in hanoi\n    hanoi(n - 1, a, c, b)\nRecursionError: maximum recursion depth exceeded",
        "Exception in thread \"main\" java.lang.StackOverflowError\n\tat Hanoi.move(Hanoi.java:5)",
        "Segmentation fault (core dumped)",
        "run.sh: line 2:  4711 Segmentation fault      ./a.out",
        "RangeError: Maximum call stack size exceeded\n    at hanoi (h.js:2:3)",
        "thread 'main' has overflowed its stack\nfatal runtime error: stack overflow",
        "thread 'main' panicked at src/main.rs:4:11:\nattempt to subtract with overflow",
        "runtime: goroutine stack exceeds 1000000000-byte limit\nfatal error: stack overflow",
        "h.rb:2:in `hanoi': stack level too deep (SystemStackError)",
        "Stack overflow.\nRepeat 261000 times:",
        "Disks? Traceback (most recent call last):\nValueError: invalid literal",
        "Enter n: Exception in thread \"main\" java.util.NoSuchElementException",
        "Enter n: Segmentation fault",
        "> Segmentation fault",
        "Number of disks: Unhandled exception. System.FormatException",
        "  File \"h.py\", line 2\n    def hanoi(n)\nSyntaxError: expected ':'",
        "Hanoi.java:5: error: ';' expected",
        "h.c:4:11: error: too few arguments to function",
        "h.rb:2:in `hanoi': undefined method `-' for nil (NoMethodError)",
        "TypeError: hanoi is not a function",
    ] {
        for output in [crash.into(), format!("{some_moves}{crash}\n")] {
            assert_eq!(check(4, &output).diagnosis(), Some(Diagnosis::Crashed), "{output}");
        }
    }
    for talk in [
        "A loop avoids a stack overflow, or a RecursionError.",
        "Stack overflow is no risk here.",
        "This loop avoids the usual risk: Segmentation fault on deep recursion.",
        "Recursion would print \"Traceback (most recent call last)\" for large n.",
    ] {
        assert_eq!(check(4, &format!("{talk}\n{some_moves}")).diagnosis(), None, "{talk}");
    }
}

#[test]
fn right_moves_get_their_credit_before_a_crash() {
    let output = format!("{}Segmentation fault\n", sentences(&solution(3, 0, 2)));
    assert_eq!(
        check(3, &output).feedback(),
        "Solved in 7 moves, which is optimal. But your program crashed, as line 8 of its output shows."
    );
}

#[test]
fn the_least_number_of_moves_is_no_total() {
    let detour = sentences(&[solution(3, 0, 1), solution(3, 1, 2)].concat());
    for remark in ["Minimum moves: 7", "Moves needed: 7", "7 moves are required."] {
        assert_eq!(check(3, &format!("{detour}{remark}")).diagnosis(), None, "{remark}");
    }
}

#[test]
fn a_total_has_to_agree_with_the_list() {
    let right = sentences(&solution(3, 0, 2));
    for (output, is_wrong) in [
        (format!("{right}Total moves: 8"), true),
        (format!("Solved 3 disks in 6 moves.\n{right}"), true),
        ("8\n1 3\n1 2\n3 2\n1 3\n2 1\n2 3\n1 3\n".into(), true),
        (format!("{right}Total moves: 7"), false),
        (format!("Number of disks: 3\n{right}"), false),
        ("3\n1 3\n1 2\n3 2\n1 3\n2 1\n2 3\n1 3\n".into(), false),
    ] {
        let report = check(3, &output);
        assert_eq!(report.diagnosis(), is_wrong.then_some(Diagnosis::WrongTotal), "{output}");
        assert_eq!(report.verdict(), Verdict::Solved);
    }
}

#[test]
fn the_better_move_brings_the_goal_closer() {
    let mut random = fastrand::Rng::with_seed(6);
    for round in 0..400 {
        let puzzle = random_puzzle(&mut random, ALL_RULES[round % 4], 3 + round / 4 % 2, 4);
        let mut moves: Vec<Move> = solve(&puzzle).moves().take(random.usize(..6)).collect();
        let mut any_move = || {
            Move::new(
                Disk::new(random.usize(1..=4)).unwrap(),
                peg(random.usize(..3)),
                peg(random.usize(..3)),
            )
        };
        moves.extend([any_move(), any_move()]);
        let text: String = moves.iter().map(|step| format!("{step}\n")).collect();
        let report = Checker::new(&puzzle)
            .keep_going(round % 3 == 0)
            .check_text(&text, &Control::new())
            .unwrap();
        let Some(mistake) = report.first_mistake() else { continue };
        let before = follow(&puzzle, moves[..mistake as usize - 1].iter().copied()).pop().unwrap();
        let distance = |from: &Position| breadth_first(puzzle.rules(), from)[puzzle.goal()].0;
        let after =
            report.better_move().map(|step| distance(&before.after(puzzle.rules(), step).unwrap()));
        assert_eq!(after, distance(&before).checked_sub(1), "{puzzle}\n{text}");
    }
}

#[test]
fn fixed_letters_and_a_bare_format_string_are_named() {
    let fixed = "1 A B\n2 A B\n1 B C\n3 A C\n1 A B\n2 B C\n1 B C";
    assert!(check(3, fixed).feedback().contains("fixed letters"));
    for line in [
        "Move disk {n} from {source} to {target}",
        "Move disk %d from %c to %c",
        "Disk ${n} goes from ${a} to ${b}",
    ] {
        let report = check(3, &format!("Enter n: \n{}", format!("{line}\n").repeat(7)));
        assert_eq!(report.diagnosis(), Some(Diagnosis::FormatString), "{report}");
    }
}

#[test]
fn the_text_states_a_mistake_once() {
    let text = check(2, "A->C\nA->C").to_string();
    assert_eq!(
        (text.matches("cannot go on").count(), text.matches("from A to B").count()),
        (1, 1),
        "{text}"
    );
}
