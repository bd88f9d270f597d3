//! Folders, slides, tables, tasks and worksheets.

use std::fs;

use crate::common::*;
use serde_json::Value;

fn rows(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_file_of_a_folder_gets_a_row() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("class/late")).unwrap();
    for (name, bytes) in [
        ("s10.txt", stdout(&mut hanoi("3"), 0).into_bytes()),
        ("s2.txt", stdout(&mut hanoi("2"), 0).into_bytes()),
        ("late/=empty.txt", Vec::new()),
        ("work.docx", b"PK\x03\x04\0\0".to_vec()),
        (".DS_Store", vec![0]),
    ] {
        fs::write(folder.path().join("class").join(name), bytes).unwrap();
    }
    let check = |arguments: &str, code| stdout(hanoi(arguments).current_dir(&folder), code);

    let results = rows(&check("check class -n 3", 1));
    let verdicts: Vec<_> = results.iter().map(|row| row["verdict"].as_str().unwrap()).collect();
    assert_eq!(verdicts, ["unreadable", "unfinished", "solved", "invalid"]);
    assert!(results[0]["feedback"].as_str().unwrap().starts_with("Your answer is empty."));
    assert_eq!(results[1]["diagnosis"], "other-size");
    assert_refused(hanoi("check class gone.txt -n 3").current_dir(&folder), "gone.txt");
    let sheet = check("check class -n 3 --format csv", 1);
    assert!(sheet.lines().next().unwrap().ends_with("extra,diagnosis,better_move,like"));
    assert_eq!(sheet.lines().count(), 5);
    assert!(
        check("check class -n 3 --format table", 1)
            .contains("s10.txt          solved      7      Solved in 7")
    );
    assert_eq!(rows(&check("check class/s10.txt class/s10.txt -n 3", 0)).len(), 2);
    assert_refused(hanoi("check class").current_dir(&folder), "how many disks");
    fs::create_dir(folder.path().join("none")).unwrap();
    assert_refused(hanoi("check none -n 3").current_dir(&folder), "there is no file");
}

#[test]
fn a_summary_is_grouped_by_any_column() {
    let batch = "model,disks,answer\nm10,1,A->C\nm9,1,A->B\nm10,2,A->B\n,1,A->C\n";
    let outcome = hanoi("check --batch - --by model,size").write_stdin(batch).assert().code(0);
    let summary = String::from_utf8_lossy(&outcome.get_output().stderr).into_owned();
    let starts: Vec<Vec<&str>> =
        summary.lines().map(|line| line.split_whitespace().take(4).collect()).collect();
    assert_eq!(starts[3..5], [["m9", "(none)", "1", "0"], ["m10", "(none)", "2", "1"]]);
    assert!(summary.contains("no row has a value in a column \"size\""));
}

#[test]
fn tasks_go_up_a_ladder_and_generate_remarks_on_repeats() {
    let tasks = stdout(&mut hanoi("tasks 3..4,6 --count 5 --seed 1 --distance 2,5"), 0);
    let rungs: Vec<_> = rows(&tasks)
        .iter()
        .map(|row| (row["disks"].to_string(), row["optimal_moves"].to_string()))
        .collect();
    assert_eq!((rungs.len(), &rungs[29]), (30, &("6".into(), "5".into())));
    let held_out = stdout(
        hanoi("tasks 6 --count 5 --seed 1 --distance 5 --exclude -").write_stdin(&*tasks),
        0,
    );
    assert!(held_out.lines().all(|row| !tasks.contains(row)));
    stdout(hanoi("check --batch -").write_stdin(tasks.replace("\"solution\"", "\"answer\"")), 0);
    assert_refused(
        hanoi("tasks 3 --seed 1 --exclude -").write_stdin("start,goal\n"),
        "excludes nothing",
    );
    assert_refused(&mut hanoi("tasks 9..5"), "goes downwards");
    assert_refused(&mut hanoi("tasks 9 --worksheet --distance 200"), "at most 127 moves");
    let outcome = hanoi("generate 8 --distance 64 --count 100 --seed 1").assert().code(0);
    assert!(
        String::from_utf8_lossy(&outcome.get_output().stderr).contains("98 repeat an earlier one")
    );
}

#[test]
fn a_table_is_read_back() {
    for puzzle in
        ["-n 3", "-n 10", "--start 14-x-23 --peg-names 0", "-n 4 --pegs 4 --peg-names n,o,s,w"]
    {
        let table = stdout(&mut hanoi(&format!("solve {puzzle} --format table")), 0);
        let report = stdout(hanoi(&format!("check {puzzle} --json")).write_stdin(table), 0);
        assert!(
            report.contains(r#""optimal":true"#) && report.contains(r#""false_position":null"#),
            "{report}"
        );
    }
}

#[test]
fn still_pictures_are_drawn_as_png_with_their_text() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |arguments: &str| {
        stdout(hanoi(&format!("draw {arguments} -o slide.png")).current_dir(&folder), 0);
        resvg::tiny_skia::Pixmap::load_png(folder.path().join("slide.png")).unwrap()
    };
    let tree = draw("6 --calls");
    assert_eq!((tree.width(), tree.height()), (1920, 1080));
    // Only the title is up there.
    assert!(
        tree.pixels()[1920 * 50..1920 * 51].iter().filter(|pixel| pixel.red() < 64).count() > 100
    );
    assert_ne!(draw("3 --step 1"), draw("3 --step 2"));
    assert!(draw("3 --filmstrip").height() >= 1080);
    for (arguments, cause) in [
        ("3 -o a.png", "a PNG cannot move"),
        ("7 --calls -o a.svg", "at most 6 disks"),
        ("--start ABC --calls -o a.svg", "carries a tower"),
        ("3 --step 8 -o a.svg", "7 moves"),
        ("8 --filmstrip -o a.svg", "at most 127 moves"),
        ("3 --speed 0 -o a.gif", "from 0.1 to 25"),
        ("3 --speed 2 --still -o a.svg", "cannot be used with"),
    ] {
        assert_refused(hanoi(&format!("draw {arguments}")).current_dir(&folder), cause);
    }
}

#[test]
fn a_summary_is_written_with_wilson_intervals() {
    let folder = tempfile::tempdir().unwrap();
    let row =
        |answer: &str| format!("{{\"model\": \"=x\", \"disks\": 1, \"answer\": \"{answer}\"}}\n");
    let rows = row("A->C").repeat(81) + &row("A->B").repeat(182) + &row("<think>Hmm").repeat(37);
    let summary = |name: &str| {
        let mut command = hanoi(&format!("check --batch - --by model,disks --summary {name}"));
        stdout(command.write_stdin(rows.clone()).current_dir(&folder), 0);
        std::fs::read_to_string(folder.path().join(name)).unwrap()
    };
    let figures = &serde_json::from_str::<Value>(&summary("s.json")).unwrap()[0];
    assert!(
        figures["disks"] == 1 && figures["cut_off"] == 37 && figures["rate"] == 0.27,
        "{figures}"
    );
    // The roots of (81/263 - p)² = 1.96² p (1 - p) / 263.
    let ends = ["low_without_cut_off", "high_without_cut_off"]
        .map(|end| format!("{:.4}", figures[end].as_f64().unwrap()));
    assert_eq!(ends, ["0.2553", "0.3662"]);
    assert!(summary("s.csv").contains("\n'=x,1,300,81,81,"));
}

#[test]
#[cfg(unix)]
fn a_summary_is_whole_though_the_reader_leaves_and_its_path_is_tried_first() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("rows"), "{\"disks\": 1, \"answer\": \"A->C\"}\n".repeat(3000))
        .unwrap();
    let script = format!("{BINARY} check --batch rows --summary s.csv | head -1");
    std::process::Command::new("sh").args(["-c", &script]).current_dir(&folder).output().unwrap();
    assert!(fs::read_to_string(folder.path().join("s.csv")).unwrap().contains("\n1,3000,3000,"));
    assert_refused(
        hanoi("check --batch rows --summary gone/s.csv").current_dir(&folder),
        "no folder",
    );
}
