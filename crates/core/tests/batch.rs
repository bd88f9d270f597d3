//! Batches, in the files that people really have.

use std::io;

use hanoi_core::{Batch, BatchFormat, Checker, Control, PuzzleOptions};
use serde_json::{Value, json};

fn graded_as(format: BatchFormat, rows: &str) -> String {
    let mut out = Vec::new();
    Batch::new(Checker::new(PuzzleOptions::new()))
        .check(rows.as_bytes(), &mut out, format, &Control::new())
        .unwrap();
    String::from_utf8(out).unwrap()
}

fn graded(rows: &str) -> Vec<Value> {
    graded_as(BatchFormat::Json, rows)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

const LINES: &str = r#"{"id":1,"start":"[[2,1],[],[]]","answer":"A->B\nA->C, \"B->C\"","score":0.5}
{"id":"007","start":"AB","answer":"","score":null}"#;

#[test]
fn every_kind_of_file_gives_the_results_of_json_lines() {
    let expected = graded(LINES);
    assert_eq!([&expected[0]["verdict"], &expected[1]["verdict"]], ["solved", "unreadable"]);
    let rows: Vec<Value> = LINES.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let table =
        "id|start|answer|score\n1|\"[[2,1],[],[]]\"|\"A->B\nA->C, \"\"B->C\"\"\"|0.5\n007|AB||\n";
    for file in [
        serde_json::to_string(&rows).unwrap(),
        serde_json::to_string_pretty(&rows).unwrap(),
        LINES.replace("null", "NaN").replace(r#""[[2,1],[],[]]""#, "[[2.0,1.0],[],[]]"),
        table.replace('|', ","),
        table.replace('|', "\t").replace('\n', "\r\n"),
        format!(
            "\u{feff}My results\n\n{};;;\n",
            table.replace('|', ";").replace("id;start;answer", "ID; Start;Answer")
        ),
    ] {
        assert_eq!(graded(&file), expected, "{file}");
    }
}

#[test]
fn a_broken_row_keeps_its_id_and_spoils_no_other() {
    let results =
        graded("{\"id\":5,\"answer\":oops}\n{\"disks\":1,\"answer\":\"A->C\",\"loss\":-Infinity}");
    assert_eq!((&results[0]["id"], &results[0]["verdict"]), (&json!(5), &json!("invalid")));
    assert_eq!(
        (&results[1]["verdict"], &results[1]["extra"]),
        (&json!("solved"), &json!({"loss": "-Infinity"}))
    );
}

#[test]
fn a_table_whose_quotes_are_wrong_gets_no_verdict_from_half_an_answer() {
    let results = graded("disks,answer\n2,A->B, A->C, B->C\n1,\"A->C\n1,A->C\n");
    let messages: Vec<&str> =
        results.iter().map(|result| result["error"]["message"].as_str().unwrap()).collect();
    assert!(
        messages[0].contains("4 cells but the header has 2")
            && messages[1].contains("never closed")
    );
    assert_eq!(results[1]["error"]["line"], 3);
}

#[test]
fn a_chat_is_graded_by_its_reply() {
    let chat = json!([{"role": "user", "content": "Answer as in:\nA->B"}, {"role": "assistant", "content": "Sure.\nA->C"}]);
    assert_eq!(graded(&json!({"disks": 1, "answer": chat}).to_string())[0]["verdict"], "solved");
}

#[test]
fn nothing_in_a_result_can_steer_a_terminal() {
    let row = "{\"id\":[\"\u{9b}2J\"],\"disks\":1,\"answer\":\"A->C\",\"\u{9b}\":\"\u{9b}\u{7f}\"}";
    for format in [BatchFormat::Json, BatchFormat::Csv] {
        assert!(!graded_as(format, row).contains(|c: char| c.is_control() && c != '\n'));
    }
    assert_eq!(graded(row)[0]["id"], json!(["\u{9b}2J"]));
}

#[test]
fn large_results_are_written_in_small_groups() {
    let rows = "{\"disks\":100000,\"answer\":\"A->B\"}\n".repeat(30);
    let (sender, progress) = std::sync::mpsc::channel();
    let control =
        Control::new().threads(2).on_progress(move |now| sender.send(now.done()).unwrap());
    let checker = Checker::new(PuzzleOptions::new());
    let summary = Batch::new(checker)
        .check(rows.as_bytes(), &mut io::sink(), BatchFormat::Json, &control)
        .unwrap();
    // A result takes 1.8 MB, and 16 MB may wait to be written.
    let done: Vec<u64> = progress.try_iter().collect();
    assert!(done[0] <= 12 && done.len() >= 3 && summary.rows(None) == 30, "{done:?}");
}

fn verdicts(rows: &str) -> Vec<String> {
    graded(rows).iter().map(|row| row["verdict"].as_str().unwrap().into()).collect()
}

#[test]
fn a_tables_words_for_a_missing_value_are_no_moves_or_pegs() {
    let table = "disks,goal,answer\n1,NA,A->C\n2,C,NA\n1,NaN,#N/A\n";
    assert_eq!(verdicts(table), ["solved", "unreadable", "unreadable"]);
    assert_eq!(graded("answer\nA->C\n\"\"\n\nA->B\n").len(), 3);
}

#[test]
fn a_stray_quote_does_not_swallow_rows_in_silence() {
    let table = "disks,answer\n1,\"A->B\n1,\"A->C\"\n1,\"Well,\n\"\"A->C\"\"\"\n";
    assert_eq!(verdicts(table), ["invalid", "solved"]);
}

#[test]
fn a_header_is_not_taken_from_inside_a_reply() {
    for reply in ["Answer\nA->C", "step,answer\n1,A->C"] {
        let table = format!("id,disks,response\n1,1,\"Hm.\n{reply}\"\n");
        let checker = Checker::new(PuzzleOptions::new());
        let outcome = Batch::new(checker).check(
            table.as_bytes(),
            &mut io::sink(),
            BatchFormat::Json,
            &Control::new(),
        );
        assert!(outcome.unwrap_err().to_string().contains("no column \"answer\""));
    }
    assert_eq!(verdicts("Answer\n{\"disks\":1,\"answer\":\"A->C\"}"), ["invalid", "solved"]);
}

#[test]
fn a_key_is_known_however_it_is_typed() {
    for rows in [
        "{\"Disks\": 1, \"Rules\": \"cyclic\", \" ANSWER\": \"A->C\"}",
        "disks,\u{a0}Rules\u{a0},Answer\u{a0}\n1,cyclic,A->C",
    ] {
        let (checker, mut out) = (Checker::new(PuzzleOptions::new()), Vec::new());
        let summary = Batch::new(checker).check(
            rows.as_bytes(),
            &mut out,
            BatchFormat::Json,
            &Control::new(),
        );
        assert_eq!(summary.unwrap().with_verdict(None, hanoi_core::Verdict::Illegal), 1, "{rows}");
    }
}

fn figures(rows: &str) -> Value {
    let batch = Batch::new(Checker::new(PuzzleOptions::new()));
    let summary = batch.check(rows.as_bytes(), &mut io::sink(), BatchFormat::Json, &Control::new());
    serde_json::from_str::<Value>(&summary.unwrap().figures(BatchFormat::Json)).unwrap()[0].take()
}

#[test]
fn every_unsolved_reply_that_was_cut_off_counts_as_that() {
    let message = |text, key: &str, why| json!({"role": "assistant", "content": text, key: why});
    for (row, is_cut_off) in [
        (json!({"answer": "A->B", "finish_reason": "length"}), true),
        (json!({"answer": "B->C", "Stop Reason": "model_length"}), true),
        (json!({"answer": "", "response_metadata": {"stopReason": "max_tokens"}}), true),
        (json!({"answer": message("A->B", "status", "incomplete")}), true),
        (
            json!({"answer": {"output": {"message": message("A->B", "id", "")}, "stopReason": "max_tokens"}}),
            true,
        ),
        (json!({"answer": "Move disk 1 from A to B\nMove disk 2 fr"}), true),
        (json!({"answer": "[[1,0,1],[2,0,2],"}), true),
        (json!({"answer": "A->B\n...\nB->C"}), false),
        (json!({"answer": null, "finish_reason": "FinishReason.MAX_TOKENS"}), true),
        (json!({"answer": "A->B", "response_metadata": "{'finish_reason': 'length'}"}), true),
        (json!({"answer": "A->B", "finish_reason": "stop"}), false),
        (json!({"answer": "A->B, A->C, B->C", "finish_reason": "length"}), false),
    ] {
        let row = row.to_string().replacen('{', r#"{"disks":2,"#, 1);
        let figures = figures(&row);
        assert_eq!(figures["cut_off"], u8::from(is_cut_off), "{row}");
        assert_eq!(figures["rate_without_cut_off"].is_null(), is_cut_off, "{row}");
    }
}

/// `samples` replies to each of some puzzles, solved where `is_solved` says so of the puzzle's index.
fn repeated(puzzles: usize, samples: usize, mut is_solved: impl FnMut(usize) -> bool) -> Value {
    let row = |puzzle: usize| {
        // Larger disks that never move make the puzzles differ.
        let rest: String = (0..5).map(|bit| ['A', 'B'][puzzle >> bit & 1]).collect();
        let answer = if is_solved(puzzle) { "A->C" } else { "A->B" };
        format!("{rest}A,{rest}C,{answer}\n")
    };
    let rows: String = (0..puzzles * samples).map(|at| at / samples).map(row).collect();
    figures(&format!("start,goal,answer\n{rows}"))
}

#[test]
fn an_interval_allows_for_puzzles_that_repeat() {
    let ends = |it: Value| ["puzzles", "low", "high"].map(|key| it[key].as_f64().unwrap());
    assert_eq!(ends(repeated(4, 64, |puzzle| puzzle < 2)), [4.0, 0.150039, 0.849961]);
    let mut turns = [true, false].into_iter().cycle();
    assert_eq!(ends(repeated(1, 256, |_| turns.next().unwrap())), [1.0, 0.439206, 0.560794]);

    let mut random = fastrand::Rng::with_seed(34);
    // A puzzle's chance is a uniform number to this power, so its mean is known.
    for (puzzles, samples, power) in [(3, 12, 1), (8, 6, 4), (25, 3, 1)] {
        let is_covered = |_: &_| {
            let chances: Vec<f64> = (0..puzzles).map(|_| random.f64().powi(power)).collect();
            let [_, low, high] = ends(repeated(puzzles, samples, |at| random.f64() < chances[at]));
            (low..=high).contains(&(1.0 / f64::from(power + 1)))
        };
        let covered = (0..300).filter(is_covered).count();
        assert!((276..300).contains(&covered), "{covered} of 300 for {puzzles} puzzles");
    }
}

#[test]
fn a_sheets_total_is_no_reply() {
    let table = "id,answer,disks\nada,A->C,1\nbob,,1\nTotal,,5\ntotal,A->C,1\nSum:,4,\n";
    assert_eq!(verdicts(table), ["solved", "unreadable", "solved"]);
}

#[test]
fn a_row_whose_answer_is_a_game_log_needs_no_puzzle() {
    let row = json!({"answer": include_str!("data/game-v1.csv")});
    assert_eq!(verdicts(&row.to_string()), ["solved"]);
}
