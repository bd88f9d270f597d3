//! `explore` going straight to a solution.

use crate::common::*;
use serde_json::json;

#[test]
fn numbers_name_the_solutions_of_the_whole_walk() {
    let all = json("explore 3 --seek exhaustive --json");
    assert_eq!(all["numbers"], json!((1..=12).collect::<Vec<_>>()));
    for (options, numbers) in [
        ("--skip 9 --limit 9", Some(json!([10, 11, 12]))),
        ("--length 13 --skip 1 --seek exhaustive", Some(json!([6, 9]))),
        ("--longest", Some(json!([8]))),
        ("--sample 30 --seed 1", None),
    ] {
        let picked = json(&format!("explore 3 --json {options}"));
        assert!(numbers.is_none_or(|numbers| numbers == picked["numbers"]), "{picked}");
        let numbers = picked["numbers"].as_array().unwrap().iter();
        let named = numbers.map(|number| &all["solutions"][number.as_u64().unwrap() as usize - 1]);
        assert_eq!(json!(named.collect::<Vec<_>>()), picked["solutions"]);
    }
}

#[test]
fn every_format_can_be_ranked_again() {
    let puzzle = "--start ABCAB --goal CABBA --walk free --branch random --seed 3";
    for format in
        ["", "--format text", "--format judge", "--format json", "--format csv", "--format states"]
    {
        let mut jump = hanoi(&format!("explore {puzzle} --skip @- {format}"));
        let solution = stdout(jump.write_stdin("99999999999999999999\n"), 0);
        let mut rank = hanoi(&format!("explore {puzzle} --rank - --json"));
        let ranked = stdout(rank.write_stdin(solution), 0);
        assert!(ranked.starts_with(r#"{"rank":"100000000000000000000","#), "{format}: {ranked}");
    }
}

#[test]
fn a_summary_counts_what_could_never_be_listed() {
    let summary = json("explore 6 --length 351 --seek exhaustive --summary --json");
    assert_eq!(summary["solution_count"], json("count 6 --by-length --json")["by_length"]["351"]);
    let rest = json("explore 5 --skip 2 --seek exhaustive --summary --json");
    assert_eq!([&rest["solution_count"], &rest["by_length"]["31"]], [6_563_711_230u64, 1]);
    let summary = json("explore 100 --optimal --summary --json");
    assert_eq!(summary["by_length"], json!({"1267650600228229401496703205375": 1}));
}

#[test]
fn what_does_not_exist_is_a_negative_answer_with_its_cause() {
    for (arguments, list, cause) in [
        ("explore 3 --length 8 --json", "", "the nearest have 7 and 9"),
        ("explore 3 --pegs 4 --length 2 --format csv", "", "no solution has 2 moves"),
        ("explore 3 --pegs 4 --length 100", "", "it would repeat a position"),
        ("explore 3 --length 17 --max-steps 9", "", "within 9 steps"),
        ("explore 2 --rank -", "A->B\nB->C", "at move 2: disk 1 moves twice"),
    ] {
        let outcome = hanoi(arguments).write_stdin(list).assert().code(1);
        assert!(String::from_utf8_lossy(&outcome.get_output().stderr).contains(cause));
    }
}

#[test]
fn options_that_cannot_be_met_are_refused() {
    for (arguments, cause) in [
        ("explore 3 --skip 12", "past the end"),
        ("explore 3 --skip -1", "not a whole number"),
        ("explore 3 --sample 2 --skip 1", "a sample already says"),
        ("explore 3 --longest --optimal", "cannot be used with"),
        ("explore 3 --branch random --rank -", "--seed"),
        ("explore 15 --sample 1", "at most 14 disks"),
        ("explore 3 --pegs 4 --sample 1 --max-states 99", "raise --max-states"),
        ("patterns 3 --goal ABC", "a whole tower"),
    ] {
        assert_refused(&mut hanoi(arguments), cause);
    }
}

#[test]
fn patterns_follow_the_goal() {
    let cycles = |goal| json(&format!("patterns 2 --json --goal {goal}"))["per_disk"].clone();
    assert_eq!([&cycles("B")[0]["cycle"], &cycles("B")[1]["cycle"]], ["ACB", "ABC"]);
    assert_eq!(cycles("C"), json("patterns 2 --json")["per_disk"]);
}

#[test]
fn advice_names_only_flags_of_the_command_and_bad_values_stay_text() {
    for (arguments, unwanted) in [("generate", "--start"), ("solve 1 --rules \u{9b}", "\u{9b}")] {
        let outcome = hanoi(arguments).assert().code(2);
        assert!(!String::from_utf8_lossy(&outcome.get_output().stderr).contains(unwanted));
    }
}

#[test]
fn several_solutions_have_no_rank() {
    let two = stdout(&mut hanoi("explore 3 --limit 2 --format json"), 0);
    assert_refused(hanoi("explore 3 --rank -").write_stdin(two), "2 lists");
}

#[cfg(unix)]
#[test]
fn ctrl_c_does_not_wait_for_the_end_of_a_vast_solution() {
    assert_eq!(interrupted("explore 50 --optimal --format judge").0, Some(130));
}
