//! Programs' output in many shapes: a right list is solved, and an illegal move is never missed.

use crate::common::lists::{illegal_move, solution, stacks_after};
use crate::common::replies::{Program, programs};
use hanoi_core::{Checker, Control, PuzzleOptions, Report, Verdict};

/// What programs print before and after their moves.
const SURROUNDINGS: [(&str, &str); 14] = [
    ("", ""),
    ("How many disks? ", "Done in {moves} moves."),
    ("Enter the number of disks: ", "\nTotal number of moves: {moves}\n"),
    ("n = ", ""),
    ("Anzahl der Scheiben: ", "Fertig nach {moves} Zügen\n"),
    ("请输入层数：", "共移动{moves}次\n"),
    ("===== Tower of Hanoi =====\n\nDisks: {disks}\n", "Elapsed time: 0.002 s\n"),
    ("Solving Tower of Hanoi with {disks} disks\nThe sequence of moves is:\n", "Solved!\n"),
    ("Moving {disks} disks from A to C using B\n", "All disks were moved from A to C.\n"),
    ("Torres de Hanói con {disks} discos\n", "Número de movimientos: {moves}\n"),
    ("$ python3 hanoi.py {disks}\n", "\nProcess finished with exit code 0\n"),
    ("Minimum moves: 2^{disks} - 1 = {moves}\n", "Press any key to continue . . ."),
    ("Here is the output:\n\n```\n", "```\n\nThat takes {moves} moves."),
    ("<think>\nA->B? No.\n</think>\n<answer>\n", "</answer>"),
];

impl Program {
    fn grade(&self, disks: usize, text: &str) -> Report {
        let options = PuzzleOptions::new().disks(disks);
        grade(if self.has_odd_names { options.goal("any") } else { options }, text)
    }
}

fn grade(options: PuzzleOptions, text: &str) -> Report {
    Checker::new(options).check(text.as_bytes(), &Control::new()).unwrap()
}

/// Runs `fault` on each program's surroundings, with the sizes in turn, and shows the first that it finds for each.
fn assert_no_fault(mut fault: impl FnMut(&Program, usize, (&str, &str)) -> Option<String>) {
    let of_program = |program: Program| {
        let cases =
            (program.line.len()..).zip(SURROUNDINGS).map(|(turn, around)| (2 + turn % 4, around));
        let found: Vec<String> = cases
            .filter_map(|(disks, around)| {
                let fault = fault(&program, disks, around)?;
                Some(format!("{disks} disks after {:?}: {fault}", around.0))
            })
            .collect();
        let (names, line) = (program.names.join(","), program.line);
        Some(format!("{names} | {line:?} fails {} times; {}", found.len(), found.first()?))
    };
    let faults: Vec<String> = programs().filter_map(of_program).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_right_list_is_solved() {
    assert_no_fault(|program, disks, around| {
        let report = program.grade(disks, &program.print(disks, &solution(disks, 0, 2), around));
        (report.optimal() != Some(true)).then(|| report.headline())
    });
}

#[test]
fn an_illegal_move_is_found_wherever_it_is_put() {
    let mut random = fastrand::Rng::with_seed(11);
    assert_no_fault(|program, disks, around| {
        // With two disks, AB is a move and also a position.
        let mut steps = Some(solution(disks, 0, 2)).filter(|_| disks > 2)?;
        let place = random.usize(..=steps.len());
        // Where all disks stand on one peg, another peg is empty.
        let from_empty_peg = program.line.contains("{from}").then_some((1, 1, place.min(1) * 2));
        let illegal = illegal_move(disks, &steps[..place], &mut random)
            .or(from_empty_peg.filter(|_| !program.has_odd_names))?;
        steps.insert(place, illegal);
        let report = program.grade(disks, &program.print(disks, &steps, around));
        let is_found = report.verdict() == Verdict::Illegal && report.legal_moves() == place as u64;
        (!is_found).then(|| format!("move {} is illegal, but: {}", place + 1, report.headline()))
    });
}

#[test]
fn names_that_do_not_show_the_goal_are_not_guessed_at() {
    for program in programs().filter(|program| program.has_odd_names) {
        let text = program.print(3, &solution(3, 0, 2), ("", ""));
        let headline = grade(PuzzleOptions::new().disks(3), &text).headline();
        let mut wanted = program.names.iter().chain(&["`peg_names", "`goal(any)`"]);
        assert!(wanted.all(|words| headline.contains(words)), "{text}{headline}");
        let options = PuzzleOptions::new().disks(3);
        let report = grade(options.peg_names(program.names.join(",").parse().unwrap()), &text);
        assert_eq!(report.optimal(), Some(true), "{text}{report}");
    }
}

#[test]
fn a_right_program_is_solved_or_refused_whatever_runs_into_its_first_move() {
    for prompt in ["Number of rings", "Enter n ", "How many (1-9)", "Disks?"] {
        assert_no_fault(|program, disks, (_, after)| {
            let text = program.print(disks, &solution(disks, 0, 2), (prompt, after));
            let report = program.grade(disks, &text);
            let is_fair = matches!(report.verdict(), Verdict::Solved | Verdict::Unreadable);
            (!is_fair).then(|| format!("{prompt}: {}", report.headline()))
        });
    }
}

#[test]
fn a_stack_on_each_line_is_a_board() {
    for (disks, between, is_top_first) in
        (1..=6).flat_map(|disks| ["", "\n", "---\n"].map(|it| (disks, it, disks % 3 == it.len())))
    {
        let steps = solution(disks, 0, 2);
        let print = |smallest: usize| -> String {
            let line = |mut stack: Vec<usize>| {
                stack.iter_mut().for_each(|disk| *disk = *disk + smallest - 1);
                stack.sort_by_key(|&disk| if is_top_first { disk } else { disks - disk });
                format!("{stack:?}\n")
            };
            let board = |moves| stacks_after(disks, &steps[..moves]).map(line).concat() + between;
            (0..=steps.len()).map(board).collect()
        };
        let options = PuzzleOptions::new().disks(disks);
        assert_eq!(grade(options.clone(), &print(1)).optimal(), Some(true), "{}", print(1));
        let refusal = grade(options.clone(), &print(0)).headline();
        assert!(refusal.contains("disks_from(0)"), "{disks} disks, {between:?}: {refusal}");
        assert_eq!(grade(options.disks_from(0), &print(0)).optimal(), Some(true), "{}", print(0));
    }
}

#[test]
fn a_disk_and_a_direction_is_refused() {
    for line in
        ["{} {}", "Move disk {} {}", "Move disk {} to the {}", "Scheibe {} nach {}", "{}: {}"]
    {
        for disks in 2..=5 {
            let print = |(disk, from, to)| {
                let direction = if (from + 1) % 3 == to { "right" } else { "left" };
                line.replacen("{}", &format!("{disk}"), 1).replace("{}", direction) + "\n"
            };
            let text: String = solution(disks, 0, 2).into_iter().map(print).collect();
            let report = grade(PuzzleOptions::new().disks(disks), &text);
            assert_eq!(report.verdict(), Verdict::Unreadable, "{text}{report}");
        }
    }
}
