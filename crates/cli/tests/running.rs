//! `check --run`, with shell scripts for programs.
#![cfg(unix)]

use std::path::Path;

use serde_json::Value;

use crate::common::*;

const RIGHT: &str = "read n
h() { [ $1 = 0 ] || { h $(($1 - 1)) $2 $4 $3; echo \"Move disk $1 from $2 to $3\"; h $(($1 - 1)) $4 $3 $2; }; }
h $n A C B
";

fn class(programs: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    programs
        .iter()
        .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn run(folder: &Path, options: &str) -> assert_cmd::Command {
    let mut command = hanoi(&format!("check . {options}"));
    command.args(["--run", "sh {}"]).current_dir(folder);
    command
}

fn is_running(pid_file: &Path) -> bool {
    let pid = std::fs::read_to_string(pid_file).unwrap();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -0 {pid}")])
        .output()
        .unwrap()
        .status
        .success()
}

#[test]
fn each_ending_gets_its_diagnosis() {
    let cases = [
        ("a $(touch x); right", RIGHT.to_owned(), "solved", None, "optimal"),
        (
            "b",
            format!("[ -z \"$(ls -A)\" ] && touch y && {{ {RIGHT} }}; read enter"),
            "solved",
            None,
            "optimal",
        ),
        ("c", format!("{RIGHT}exit 3"), "solved", None, "But your program ended with exit code 3."),
        ("d", "kill -SEGV $$".into(), "unreadable", Some("crashed"), "a segmentation fault"),
        (
            "e",
            "echo 'Trace\nNameError: x\n  at y' >&2; exit 1".into(),
            "unreadable",
            Some("crashed"),
            "\"NameError: x\"",
        ),
        (
            "f",
            "echo 'a.c:3:1: error: no\n1 error' >&2; exit 1".into(),
            "unreadable",
            Some("crashed"),
            "compile error",
        ),
        ("g", "yes 'A->C\n'".into(), "unreadable", Some("endless"), "printed far more"),
        ("h", format!("{RIGHT}sleep 60"), "unreadable", Some("endless"), "after 1.5 s"),
        ("i", String::new(), "unreadable", Some("no-output"), "printed nothing"),
        (
            "ia",
            format!("echo A-\\>C; echo Solution:; {RIGHT}"),
            "solved",
            None,
            "more than one list",
        ),
        ("ib", "pyhton3 a.py".into(), "invalid", None, "could not be run"),
        ("j", format!("sleep 60 & {RIGHT}"), "solved", None, "optimal"),
    ];
    let folder = class(&cases.each_ref().map(|case| (case.0, &*case.1)));
    let lines = stdout(&mut run(folder.path(), "-n 3 --timeout 1.5"), 1);
    assert_eq!(lines.lines().count(), cases.len());
    for (line, (_, _, verdict, diagnosis, feedback)) in lines.lines().zip(cases) {
        let row: Value = serde_json::from_str(line).unwrap();
        assert_eq!(
            (row["verdict"].as_str(), row["diagnosis"].as_str()),
            (Some(verdict), diagnosis),
            "{row}"
        );
        assert!(row["disks"] == 3 && row["feedback"].as_str().unwrap().contains(feedback), "{row}");
    }
}

#[test]
fn a_student_has_one_line_and_the_bugs_are_counted() {
    let folder = class(&[
        ("ann", RIGHT),
        ("bob", &RIGHT.replace("read n", "n=3")),
        ("cy", &RIGHT.replace("A C B", "A B C")),
    ]);
    let sheet = stdout(&mut run(folder.path(), "-n 3..5 --format csv"), 1);
    let starts = [
        "id,passed,sizes,first_failure,feedback,",
        "./ann,3,3,,",
        "./bob,1,3,n=4 other-size,",
        "./cy,0,3,n=3 spare",
    ];
    assert!(
        sheet.lines().count() == 4
            && sheet.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{sheet}"
    );
    let output =
        run(folder.path(), "-n 3,4 --format table --goal any --by diagnosis").output().unwrap();
    let words = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert!(words(&output.stdout).contains("./cy 2 of 2 B Solved"), "{output:?}");
    assert!(words(&output.stderr).ends_with("none (solved) 2 other-size 1"), "{output:?}");
    assert_refused(hanoi("check . -n 3 --run").arg("sh -c 'cat {}'"), "outside quotes");
    assert_refused(&mut hanoi("check . -n 3..4"), "several sizes need --run");
}

#[test]
#[cfg(target_os = "linux")]
fn neither_a_timeout_nor_a_signal_leaves_a_process() {
    for signal in [None, Some("INT"), Some("TERM")] {
        let notes = tempfile::tempdir().unwrap();
        let pid = notes.path().join("pid");
        let folder = class(&[(
            "a",
            &format!(
                "setsid sh -c 'echo $$ > {0}.new; mv {0}.new {0}; exec sleep 60' & sleep 60",
                pid.display()
            ),
        )]);
        let timeout = if signal.is_some() { "50" } else { "1" };
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_hanoi"));
        command
            .args(["check", ".", "-n", "1", "--run", "sh {}", "--timeout", timeout])
            .current_dir(&folder);
        let grader = command
            .stdout(std::process::Stdio::piped())
            .stderr(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        assert!(comes_true(|| pid.exists()));
        if let Some(signal) = signal {
            let kill = format!("kill -{signal} {}", grader.id());
            std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        }
        assert!(!grader.wait_with_output().unwrap().status.success());
        assert!(!is_running(&pid), "{signal:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn stopping_one_program_spares_what_another_runs_in_the_background() {
    let folder = class(&[
        ("floods", "sleep 0.2; yes"),
        ("waits", "( setsid sh -c 'sleep 0.7; echo A to C' & ) | cat"),
    ]);
    let sheet = stdout(&mut run(folder.path(), "-n 1 --threads 2 --timeout 50 --format csv"), 1);
    assert!(sheet.lines().any(|line| line.starts_with("./waits,1,1,")), "{sheet}");
}
