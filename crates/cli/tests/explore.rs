//! `hanoi explore` and `hanoi count`.

use crate::common::*;
use serde_json::json;

#[test]
fn with_no_options_it_solves_four_disks() {
    let text = stdout(&mut hanoi("explore"), 0);
    assert!(text.contains("Minimum moves to solve: 15\n\nSolution #1\nSteps Required 27\n  1234-xxxx-xxxx\n  x234-xxx1-xxxx\n"));
    assert!(text.ends_with("  xxxx-xxxx-1234\n\nPuzzle solved!\nStates Evaluated: 28\n"));
}

#[test]
fn the_thread_count_changes_nothing() {
    for options in ["", "--summary", "--summary --no-prune"] {
        let run = |threads| {
            json(&format!(
                "explore 4 --seek exhaustive --branch random --seed 5 --json {options} --threads {threads}"
            ))
        };
        assert_eq!(run(1), run(3));
        assert_eq!(run(2)["by_length"], json("count 4 --by-length --json")["by_length"]);
    }
}

#[test]
fn finding_nothing_is_exit_one() {
    assert!(stdout(&mut hanoi("explore 3 --max-steps 6"), 1).contains("No solution found"));
    assert_eq!(stdout(&mut hanoi("count 2 --rules adjacent --walk strict"), 1), "0\n");
}

#[test]
fn limits_and_idle_options_are_refused() {
    assert_refused(&mut hanoi("explore 40"), "there is room for");
    assert_refused(&mut hanoi("explore --seed 1"), "--branch random");
    assert_refused(&mut hanoi("count 18"), "17 disks");
    assert_refused(&mut hanoi("count --start ABCABC --pegs 4 --max-states 1000"), "--max-states");
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_is_still_one_whole_document() {
    for options in ["6", "6 --summary", "5 --summary --walk free"] {
        let (code, output) = interrupted(&format!("explore {options} --seek exhaustive --json"));
        let document: serde_json::Value = serde_json::from_str(&output).unwrap();
        assert_eq!((code, &document["complete"]), (Some(130), &json!(false)));
    }
}

#[test]
fn each_listed_solution_is_the_explorers() {
    // The second has solutions too long to be kept for the next.
    for (disks, limit) in [(4, 1872), (11, 3)] {
        let puzzle = hanoi_core::Puzzle::classic(disks).unwrap();
        let walk =
            hanoi_core::Explorer::new(&puzzle).limit(limit).start(&Default::default()).unwrap();
        let listed = json(&format!("explore {disks} --limit {limit} --json"));
        for (number, finding) in walk.enumerate() {
            let hanoi_core::Finding::Solution(moves) = finding else { panic!("{finding:?}") };
            let (mut position, mut expected) =
                (puzzle.start().clone(), vec![puzzle.start().to_string()]);
            for step in moves {
                position.play(puzzle.rules(), step).unwrap();
                expected.push(position.to_string());
            }
            assert!(listed["solutions"][number] == json!(expected), "{disks} disks, #{number}");
        }
    }
}
