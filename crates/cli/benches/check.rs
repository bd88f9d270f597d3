//! Grading: moves a second, memory, and time in step with the input.
//!
//! `HANOI_REPLIES` may name files of models' replies, as rows for `check --batch`.

mod common;

use common::*;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("input").display().to_string();
    let moves = f64::from((1 << 22) - 1);
    let numbered = |label: &str| format!("| awk '{{printf \"{label}%s\\n\", NR, $0}}'");
    let printed = |line: &str, fields: &str| format!("| awk '{{printf \"{line}\\n\", {fields}}}'");
    for (name, writer) in [
        ("sentences", "--peg-names 1 | sed 's/from /from Peg /; s/to /to Peg /'".into()),
        ("after '12.'", numbered("%d. ")),
        ("after 'Step 12:'", numbered("Step %d: ")),
        ("after 'step 12:'", numbered("step %d: ")),
        ("after '**Step 12:**'", numbered("**Step %d:** ")),
        ("after '- [12/4194303]'", numbered("- [%d/4194303] ")),
        ("after '[INFO] Move #12 -'", numbered("[INFO] Move #%d - ")),
        ("before '(move 12)'", printed("%s (move %d)", "$0, NR")),
        ("a German template", printed("Zug %d: Scheibe %d von %s auf %s", "NR, $3, $5, $7")),
        ("a Chinese template", printed("第%d步：将%d号盘子从%s移动到%s", "NR, $3, $5, $7")),
        ("pairs of numbers", "--format judge".into()),
        ("JSON", "--format json".into()),
        ("CSV", "--format csv".into()),
    ] {
        run(&format!("hanoi 22 {writer} >{file}"));
        let graded = median(3, &format!("hanoi check {file} -n 22"));
        assert!(graded.stdout.starts_with("Solved in 4194303 moves, which is optimal"));
        note(name, moves / graded.seconds / 1e6, "million moves a second");
        beside_peer("the same", 5, &format!("hanoi check {file} -n 22"), 0.8);
    }
    real_replies(&file);
    for format in ["text", "json"] {
        let (graded, memory) =
            with_memory(&format!("hanoi 24 --format {format} | MEASURED hanoi check -n 24"));
        assert!(graded.stdout.contains("which is optimal"));
        at_most(&format!("24 disks as {format} through a pipe"), memory, 64.0, "MB");
    }
    let head = "# hanoi game log,version=1,disks=24 pegs=3 rules=classic,start=AAAAAAAAAAAAAAAAAAAAAAAA,goal=CCCCCCCCCCCCCCCCCCCCCCCC";
    let rows = r#"awk '{print "1.0,move," $3 "," $5 "," $7}'"#;
    let (graded, memory) = with_memory(&format!(
        "(echo '{head}'; echo time,event,disk,from,to; hanoi 24 | {rows}) | MEASURED hanoi check"
    ));
    assert!(graded.stdout.contains("which is optimal"));
    at_most("24 disks as a game log", memory, 64.0, "MB");
    for (name, piece) in [
        ("prose", "We think about how to move the disks from here, and why.\n"),
        ("prose on one line", "Think: 1; 2; then move on (or not "),
        ("verbs on one line", "move the "),
        ("brackets", "[[], [[1]], ([{}])] [x "),
        ("many small lists", "[[1,0,2]] "),
        ("many answer elements", "<answer>A->C</answer>"),
    ] {
        let [small, large] = [4, 32].map(|megabytes| {
            std::fs::write(&file, piece.repeat(megabytes * 1_000_000 / piece.len())).unwrap();
            median(3, &format!("hanoi check {file} -n 1000; test $? -eq 1")).seconds
        });
        at_most(
            &format!("{name}: 8 times the input, at {:.0} MB/s", 32.0 / large),
            large / small,
            10.0,
            "times as long",
        );
    }
    let class = tempfile::tempdir().unwrap();
    let right = run("hanoi 5").stdout;
    let submissions = [&right, &run("hanoi 4").stdout, &right.replace("2 from A", "2 from B")];
    for (number, text) in submissions.iter().cycle().take(1000).enumerate() {
        std::fs::write(class.path().join(format!("{number}.txt")), text).unwrap();
    }
    let sheet = median(3, &format!("hanoi check {} -n 5; test $? -eq 1", class.path().display()));
    assert_eq!(sheet.stdout.matches(r#""verdict":"solved""#).count(), 334);
    at_most("a folder of 1,000 files", sheet.seconds, 1.0, "s");
    // No recursion prints this, so all are tried.
    let row = r#"printf '{"disks":8,"answer":"%s"}\n' "$(hanoi 8 | awk '{printf "%d %s %s;", NR % 9, $7, $5}')""#;
    run(&format!("yes \"$({row})\" | head -100 >{file}"));
    let searched = median(3, &format!("hanoi check --batch {file} --threads 1 2>/dev/null"));
    assert_eq!(searched.stdout.matches(r#""verdict":"illegal""#).count(), 100);
    at_most("trying every slip and pair for 8 disks", searched.seconds * 10.0, 10.0, "ms");
    let hard = run(
        "echo 'A->B, A->C, B->C, A->B, C->D, C->A' | hanoi check -n 20 --pegs 4 --json; test $? -eq 1",
    );
    assert!(hard.stdout.contains("\"analysis_complete\":false"));
    note("a four-peg row beyond the search budget", hard.seconds, "s");
}

fn real_replies(file: &str) {
    let Ok(replies) = std::env::var("HANOI_REPLIES") else { return };
    run(&format!("for round in $(seq 20); do cat {replies}; done >{file}"));
    let script = format!("hanoi check --batch {file} --threads 1 >/dev/null 2>&1");
    let megabytes = std::fs::metadata(file).unwrap().len() as f64 / 1e6;
    note("real replies, on one thread", megabytes / median(3, &script).seconds, "MB a second");
    beside_peer("the same", 5, &script, 0.7);
}
