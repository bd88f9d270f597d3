//! No default loses or misreads a user's files.

use std::fs::{self, File};
use std::process::Command;

use crate::common::*;

#[test]
fn an_input_or_a_read_only_file_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (rows, path) = (stdout(&mut hanoi("tasks 3 --seed 1"), 0), folder.path().join("t.jsonl"));
    fs::write(&path, &rows).unwrap();
    let refuses = |arguments, cause| assert_refused(hanoi(arguments).current_dir(&folder), cause);
    refuses("tasks 3 --exclude t.jsonl --worksheet -o ./t.jsonl", "also an input");

    let mut check = Command::new(BINARY);
    check
        .args(["check", "--batch"])
        .arg(&path)
        .stdout(File::options().append(true).open(&path).unwrap());
    assert!(String::from_utf8(check.output().unwrap().stderr).unwrap().contains("the same file"));

    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    refuses("tasks 3 --worksheet -o t.jsonl", "read-only");
    assert_eq!(fs::read_to_string(path).unwrap(), rows);
}

#[test]
#[cfg(unix)]
fn a_pipe_is_written_through() {
    assert!(stdout(&mut hanoi("tasks 3 --worksheet -o /dev/stdout"), 0).contains("<h1>Answers"));
    assert!(stdout(&mut hanoi("draw 2 -o /dev/stdout"), 0).starts_with("<svg"));
    let folder = tempfile::tempdir().unwrap();
    let script = "echo old > log; ln -s new.svg link.svg; \
                  \"$0\" draw 1 -o link.svg; \"$0\" draw 1 -o /dev/stdout >> log";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-ec", script, env!("CARGO_BIN_EXE_hanoi")]).current_dir(&folder);
    assert!(shell.status().unwrap().success());
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("log"), format!("old\n{}", read("new.svg")));
}

#[test]
#[cfg(unix)]
fn a_class_is_only_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let (class, secret) = (folder.path().join("class"), folder.path().join("secret"));
    fs::create_dir(&class).unwrap();
    fs::write(&secret, "password").unwrap();
    std::os::unix::fs::symlink(&secret, class.join("link.txt")).unwrap();
    fs::write(class.join("Thumbs.db"), "").unwrap();
    let log = "# hanoi game log,version=1,disks=1 pegs=3 rules=classic,start=A,goal=C\n\
               time,event,disk,from,to\n1.0,hint,1,A,C\n2.0,auto,1,A,C\n";
    fs::write(class.join("a\u{202e}b.csv"), log).unwrap();

    let mut check = Command::new(BINARY);
    check.args("check . -n 1 --format table".split(' ')).current_dir(&class);
    check.stdout(File::create(class.join("grades.txt")).unwrap()).output().unwrap();
    let table = fs::read_to_string(class.join("grades.txt")).unwrap();
    for shown in ["a\\u{202e}b.csv", "With 1 move made for you, 1 hint.", "leads out of the folder"]
    {
        assert!(table.contains(shown), "{shown}: {table}");
    }
    assert_eq!(table.lines().count(), 3, "{table}");
}

#[test]
fn a_row_that_is_not_utf8_is_refused() {
    for rows in [&b"id,answer\nM\xfcller,A->C\n"[..], b"{\"id\":\"M\xfcller\",\"answer\":\"A->C\"}"]
    {
        let result = stdout(hanoi("check -n 1 --batch -").write_stdin(rows), 2);
        assert!(result.contains("save the file as UTF-8"), "{result}");
    }
}

#[test]
fn a_huge_row_of_a_table_spoils_no_other() {
    let rows = format!("id,answer\n1,\"{}\nx\"\n2,A->C\n", "x".repeat(1 << 27));
    let results = stdout(hanoi("check -n 1 --batch -").write_stdin(rows), 2);
    let [huge, next] = results.lines().collect::<Vec<_>>()[..] else { panic!("{results}") };
    assert!(huge.contains("larger than 128 MB") && next.contains(r#""verdict":"solved""#));
}

#[test]
fn unknown_and_empty_are_counted_apart() {
    let tasks = stdout(&mut hanoi("tasks 6 --pegs 5 --count 1 --seed 1"), 0);
    let rows = tasks.replace("\"solution\"", "\"answer\"") + r#"{"disks":6,"answer":""}"#;
    let outcome = hanoi("check --batch - --budget 1").write_stdin(rows).assert().code(0);
    let summary = String::from_utf8_lossy(&outcome.get_output().stderr).into_owned();
    let cells = |line: usize| summary.lines().nth(line).unwrap().split_whitespace();
    let counted: Vec<_> = cells(1).zip(cells(2)).filter(|(_, count)| *count == "1").collect();
    assert_eq!(counted, [("solved", "1"), ("unknown", "1"), ("empty", "1")]);
    assert_refused(&mut hanoi("tasks 1..1000 --distance 1..10000"), "more than 100,000 pairs");
}
