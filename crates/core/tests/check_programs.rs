//! Programs' output in many shapes: a right list is solved, and an illegal move is never missed.

use crate::common::lists::{Step, illegal_move, solution, stacks_after};
use crate::common::rows;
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

struct Program {
    names: Vec<&'static str>,
    /// Whether its names do not show which peg is the goal.
    has_odd_names: bool,
    line: String,
}

fn programs() -> impl Iterator<Item = Program> {
    rows(include_str!("data/programs.txt")).map(|row| Program {
        names: row[0].trim_start_matches('?').split(',').collect(),
        has_odd_names: row[0].starts_with('?'),
        line: row[1].replace("\\n", "\n").replace("\\t", "\t").replace('¦', "|"),
    })
}

impl Program {
    fn print(&self, disks: usize, steps: &[Step], (before, after): (&str, &str)) -> String {
        let line = |(index, &(disk, from, to)): (usize, &Step)| {
            let stacks = stacks_after(disks, &steps[..=index]).map(|stack| format!("{stack:?}"));
            let labelled = [0, 1, 2].map(|peg| format!("{}: {}", self.names[peg], stacks[peg]));
            (self.line.replace("{step}", &(index + 1).to_string()))
                .replace("{disk}", &disk.to_string())
                .replace("{from}", self.names[from])
                .replace("{to}", self.names[to])
                .replace("{via}", self.names[3 - from - to])
                .replace("{depth}", &"  ".repeat(disks - disk))
                .replace("{board}", &stacks.join(" "))
                .replace("{stacks}", &labelled.join("\n"))
                + "\n"
        };
        let lines: String = steps.iter().enumerate().map(line).collect();
        (format!("{before}{lines}{after}").replace("{disks}", &disks.to_string()))
            .replace("{moves}", &steps.len().to_string())
    }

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
