//! `hanoi check`, its batches, and `hanoi generate`.

use crate::common::*;
use serde_json::{Value, json};

fn batch(options: &str, rows: &[String], code: i32) -> Vec<Value> {
    let output =
        stdout(hanoi(&format!("check --batch - {options}")).write_stdin(rows.join("\n")), code);
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn only_a_solution_exits_with_zero() {
    assert!(
        stdout(hanoi("check -n 1").write_stdin("A->C"), 0)
            .starts_with("Solved in 1 move, which is optimal.")
    );
    assert!(stdout(hanoi("check -n 1").write_stdin("A->B"), 1).starts_with("Wrong peg"));
    assert_refused(hanoi("check").write_stdin("A->C"), "how many disks");
    assert_refused(&mut hanoi("check no-such-file -n 1"), "no-such-file");
}

#[test]
fn generated_rows_are_graded_in_order() {
    let answered = |line: &str| {
        let mut row: Value = serde_json::from_str(line).unwrap();
        row["answer"] = stdout(
            &mut hanoi(&format!("solve --start {} --goal {}", row["start"], row["goal"])),
            0,
        )
        .into();
        row.to_string()
    };
    let rows: Vec<String> =
        stdout(&mut hanoi("generate 4 --pegs 4 --random-goal --count 20 --seed 3"), 0)
            .lines()
            .map(answered)
            .collect();
    let results = batch("--threads 3", &rows, 0);
    assert_eq!((rows.len(), results.len()), (20, 20));
    for ((id, row), result) in (1..).zip(&rows).zip(results) {
        let row: Value = serde_json::from_str(row).unwrap();
        assert_eq!(
            (&result["id"], &result["optimal"], &result["moves"]),
            (&json!(id), &json!(true), &row["optimal_moves"])
        );
        assert_eq!(result["extra"]["optimal_moves"], row["optimal_moves"]);
    }
}

#[test]
fn the_command_line_gives_the_defaults() {
    let rows = [
        json!({"answer": "1 2", "model": "m"}),
        json!({"answer": [[1, 0, 2]], "from": [[1], [2], []], "to": "x-2-1", "peg_names": 0}),
    ];
    let results = batch("-n 1 --goal B --peg-names 1", &rows.map(|row| row.to_string()), 0);
    assert!(results.len() == 2 && results.iter().all(|result| result["verdict"] == "solved"));
    assert_eq!(results[0]["extra"], json!({"model": "m"}));
}

#[test]
fn a_bad_row_is_invalid_and_the_rest_go_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), "1-x-x").unwrap();
    let rows = [
        "{oops".into(),
        "[1]".into(),
        json!({"id": "a", "disks": 1}).to_string(),
        json!({"answer": "A->C"}).to_string(),
        json!({"disks": -1, "answer": ""}).to_string(),
        json!({"disks": 1, "answer": 7}).to_string(),
        json!({"start": format!("@{}", file.path().display()), "answer": "A->C"}).to_string(),
        r#"{"disks": 1.0, "answer": "A->C\n\ud83d"}"#.into(),
    ];
    let results = batch("", &rows, 2);
    assert!(
        results[..7]
            .iter()
            .all(|result| result["verdict"] == "invalid" && result["error"]["reason"] == "bad-row")
    );
    assert_eq!((&results[2]["id"], &results[7]["verdict"]), (&json!("a"), &json!("solved")));
    let keys = |result: &Value| result.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(keys(&results[0]), keys(&results[7]));
}

#[test]
fn a_spreadsheet_runs_nothing() {
    let row = json!({"id": "=SUM(1,2)\n", "disks": 1, "answer": "A->C", "note": "@x"}).to_string();
    let table = stdout(hanoi("check --batch - --format csv").write_stdin(row), 0);
    let lines: Vec<&str> = table.lines().collect();
    assert!(
        lines.len() == 2
            && lines[1].starts_with(r#""'=SUM(1,2)\n",solved,true"#)
            && lines[1].contains(r#","{""note"":""@x""}","#),
        "{table}"
    );
}

#[test]
fn an_impossible_request_is_refused() {
    assert_refused(&mut hanoi("generate 3 --distance 8"), "the farthest is 7");
    assert_refused(&mut hanoi("generate 3 --pegs 4 --distance 8"), "the farthest is 5");
}
