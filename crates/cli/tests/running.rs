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
    programs.iter().for_each(|(name, text)| {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    });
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
            format!("[ \"$(ls -A)\" = b ] && touch y && {{ {RIGHT} }}; read enter"),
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
        ("ib", "pyhton3 a.py".into(), "unreadable", Some("crashed"), "pyhton3: not found"),
        ("ic", "echo MemoryError >&2; exit 1".into(), "unreadable", Some("crashed"), "MemoryError"),
        ("id", "echo A to C; sleep 60".into(), "unreadable", Some("endless"), "after 1.5 s"),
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
        "./bob,1,3,n=4 fixed-size,",
        "./cy,0,3,n=3 spare",
    ];
    assert!(
        sheet.contains("hanoi(N, A, B, C)  # <- should be: hanoi(N, A, C, B)\"\n")
            && sheet.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{sheet}"
    );
    let output =
        run(folder.path(), "-n 3,4 --format table --goal any --by diagnosis").output().unwrap();
    let words = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert!(words(&output.stdout).contains("./cy 2 of 2 B Solved"), "{output:?}");
    assert!(words(&output.stderr).ends_with("none (solved) 2 fixed-size 1"), "{output:?}");
    assert_refused(hanoi("check . -n 3 --run").arg("sh -c 'cat {}'"), "outside quotes");
    assert_refused(&mut hanoi("check . -n 3..4"), "several sizes need --run");
}

#[test]
#[cfg(target_os = "linux")]
fn neither_a_timeout_nor_a_signal_leaves_a_process() {
    heed_ctrl_c();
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

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each student's id, and the feedback.
fn feedback(command: &mut assert_cmd::Command, code: i32) -> Vec<(String, String)> {
    let text = |row: &Value, key: &str| row[key].as_str().unwrap().to_owned();
    let rows = stdout(command, code);
    let rows = rows.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    rows.map(|row| (text(&row, "id"), text(&row, "feedback"))).collect()
}

#[test]
fn a_student_is_a_file_a_folder_or_a_zip() {
    let right = RIGHT.as_bytes();
    let own =
        zip_of(&[("work/a.sh", right), ("__MACOSX/work/._a.sh", b"\0"), ("work/notes.txt", b"")]);
    let students: [(&str, &[u8], &str); 11] = [
        ("a.sh", right, "Solved"),
        ("b/src/A.SH", right, "Solved"),
        ("c.zip", &own, "Solved"),
        ("d_assignsubmission_file/mine.zip", &own, "Solved"),
        ("e/.gitkeep", b"", "nothing was handed in"),
        ("f/README.md", b"", "no file is named *.sh; there is only \"README.md\""),
        ("g.zip", &zip_of(&[("1.sh", right), ("2.sh", right)]), "several files"),
        ("h.zip", &own[..own.len() / 2], "damaged"),
        ("i.zip", &zip_of(&[("../a.sh", right)]), "leads outside"),
        ("j.sh", b". ./a.sh", "exit code"),
        ("k.sh", b": > \"$(dirname \"$0\")/a.sh\"; : > \"$0\"", "printed nothing"),
    ];
    let (folder, files) = (class(&[]), students.map(|(name, bytes, _)| (name, bytes)));
    std::fs::write(folder.path().join("class.zip"), zip_of(&files)).unwrap();
    for (name, bytes) in files {
        let path = folder.path().join("class").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    for path in ["class", "class.zip"] {
        let mut command = hanoi(&format!("check {path} -n 3 --program *.sh --run"));
        let rows = feedback(command.arg("sh {}").current_dir(&folder), 1);
        assert_eq!(rows.len(), students.len(), "{rows:?}");
        for ((id, feedback), (name, _, words)) in rows.iter().zip(students) {
            let student = name.split('/').next().unwrap();
            assert!(id.ends_with(student) && feedback.contains(words), "{id}: {feedback}");
        }
    }
    assert!(
        ["a.sh", "k.sh"].iter().all(|it| folder
            .path()
            .join("class")
            .join(it)
            .metadata()
            .unwrap()
            .len()
            > 0)
    );
}

#[test]
fn the_teachers_files_replace_the_students() {
    let folder =
        class(&[("class/ann/lib", RIGHT), ("class/ann/driver", "exit 1"), ("driver", ". \"$1\"")]);
    let mut command = hanoi("check class -n 2,3 --with driver --run");
    assert_eq!(feedback(command.arg("sh driver {} ${n}").current_dir(&folder), 0).len(), 2);
    stdout(hanoi("check class -n 3 --run").arg("echo ${n} | sh lib").current_dir(&folder), 0);
}

#[test]
fn the_teachers_mistake_fails_no_student() {
    let folder = class(&[("ann", RIGHT), ("bob", RIGHT)]);
    for (options, command, cause) in [
        (".", "shh {}", "\"shh\" in --run is no command"),
        (".", "shh {} | cat", "\"shh\" in --run is no command"),
        (".", "sh driver.sh {}", "use --with"),
        (".", "sh {} (", "the shell cannot read --run"),
        (". gone", "sh {}", "cannot read \"gone\""),
        (". --with gone", "sh {}", "--with: cannot read"),
        (". --program a", "make", "--program has no effect"),
    ] {
        assert_refused(
            hanoi(&format!("check {options} -n 3 --run")).arg(command).current_dir(&folder),
            cause,
        );
    }
    let output = hanoi("check . -n 3 --run true").current_dir(&folder).output().unwrap();
    assert!(output.stderr.starts_with(b"note: 2 of 2 fail with the same words"), "{output:?}");
}

#[test]
fn a_long_way_round_is_shown_and_fails_only_on_request() {
    let detour =
        RIGHT.replace("h $n A C B", "[ $n = 3 ] && { h 3 A B C; h 3 B C A; } || h $n A C B");
    let folder = class(&[("ann", &detour)]);
    for (option, code, passed) in [("", 0, "3 of 3"), ("--optimal", 1, "2 of 3")] {
        let table =
            stdout(&mut run(folder.path(), &format!("-n 2..4 --format table {option}")), code);
        assert!(table.contains(&format!("{passed}  n=3 not optimal")), "{table}");
    }
    stdout(hanoi("check -n 1 --optimal").write_stdin("A->B, B->C"), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_had_no_processor_gets_another() {
    let notes = tempfile::tempdir().unwrap();
    let once = format!("mkdir {}/once && kill -STOP $$\n{RIGHT}", notes.path().display());
    let folder = class(&[("sleeps", "echo A to C; sleep 60"), ("stopped", &once)]);
    let rows = feedback(&mut run(folder.path(), "-n 3 --timeout 1"), 1);
    assert!(rows[0].1.contains("mostly waited") && rows[1].1.starts_with("Solved"), "{rows:?}");
}

#[test]
fn what_no_run_has_started_is_spared_and_an_ignored_signal_stays_ignored() {
    let notes = tempfile::tempdir().unwrap();
    let folder = class(&[("ann", &format!("kill -HUP $GRADER; sleep 0.3; {RIGHT}"))]);
    // The reader is a child of the grader, as it is in bash's `> >(tee grades)`.
    let script = format!(
        "cd {}; mkfifo pipe; cat pipe > grades & trap '' HUP; export GRADER=$$; exec {BINARY} check {} -n 3 --run 'sh {{}}' > pipe",
        notes.path().display(),
        folder.path().display()
    );
    assert!(
        std::process::Command::new("sh").args(["-c", &script]).output().unwrap().status.success()
    );
    assert!(comes_true(|| std::fs::read_to_string(notes.path().join("grades"))
        .unwrap()
        .contains("solved")));
}

#[test]
#[ignore = "needs Python, Java and a C compiler"]
fn a_function_is_graded_in_each_language() {
    let python = "def hanoi(n, a, c, b):\n    return hanoi(n - 1, a, b, c) + [(n, a, c)] + hanoi(n - 1, b, c, a) if n else []\n";
    let c = r#"#include <stdio.h>
        void hanoi(int n, char a, char c, char b) { if (n) { hanoi(n - 1, a, b, c); printf("%c->%c\n", a, c); hanoi(n - 1, b, c, a); } }"#;
    let java = r#"public class Hanoi { static void hanoi(int n, char a, char c, char b) {
        if (n > 0) { hanoi(n - 1, a, b, c); System.out.println(a + "->" + c); hanoi(n - 1, b, c, a); } } }"#;
    let folder = class(&[
        ("py/returns.py", &format!("{python}print(hanoi(2, 'A', 'C', 'B'))\nexit()")),
        (
            "py/prints/types.py",
            &format!(
                "{}def hanoi(*them):\n    print(moves(*them))\n    return [7]\nint(input()) / 0",
                python.replace("hanoi", "moves")
            ),
        ),
        ("c/bare.c", c),
        ("c/with_main.c", &format!("{c}\nint main(void) {{ hanoi(3, 'A', 'C', 'B'); }}")),
        ("java/ann/src/Hanoi.java", java),
    ]);
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/examples");
    for (options, command) in [
        ("py --call".into(), "hanoi({n}, 'A', 'C', 'B')"),
        (
            format!("c --with {examples}/driver.c --run"),
            "cc -Dmain=own_main -c -o own.o {} && cc -o prog driver.c own.o && ./prog",
        ),
        (
            format!("java --with {examples}/Driver.java --run"),
            "javac -d . Driver.java {} && java Driver",
        ),
    ] {
        stdout(
            hanoi(&format!("check -n 2,4 --timeout 60 {options}"))
                .arg(command)
                .current_dir(&folder),
            0,
        );
    }
    assert_refused(
        hanoi("check py/returns.py -n 3 --call hanoy({n})").current_dir(&folder),
        "no program defines",
    );
    assert_refused(
        hanoi("check py -n 3 --call hanoi({n},").current_dir(&folder),
        "Python cannot read",
    );
}
