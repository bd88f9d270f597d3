//! The solving commands, and the behaviour that all commands share.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::common::*;
use serde_json::json;

#[test]
fn json_has_the_promised_keys() {
    assert_eq!(
        json("distance 54 --json"),
        json!({"distance": "18014398509481983", "proven": true})
    );
    assert_eq!(
        json("at 2 --step 0 --json"),
        json!({"step": 0, "move": null, "position": [[2, 1], [], []]})
    );
    assert_eq!(
        json("next x-x-12 --json"),
        json!({"move": null, "remaining": 0, "proven": true, "on_path_at": 3, "because": null})
    );
    assert_eq!(
        json("next 2 1 x --json --peg-names 1")["move"],
        json!({"disk": 2, "from": 1, "to": 3})
    );
    assert_eq!(
        json("patterns 1 --json"),
        json!({"per_disk": [{"disk": 1, "cycle": "ACB", "first": 1, "period": 2, "moves": 1}]})
    );
    assert_eq!(json("next -12-3 --json"), json("next x-12-3 --json"));
    assert_eq!(json("0 --json"), json!([]));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (arguments, cause) in [
        ("solve", "how many disks"),
        ("1000001", "1,000,000"),
        ("99999999999999999999999", "1,000,000"),
        ("-3", "whole number"),
        ("solve --start 13-x-x", "the start: disk 2 is missing"),
        ("solve --start 12-x-x --goal AAA", "the start has 2 disks but the goal has 3"),
        ("solve --start 1-x-x --pegs 4", "3 pegs"),
        ("3 --goal D", "no peg D"),
        ("3 --skip 8", "past the end"),
        ("at 3 --step 8", "step 8 is 1 past the end: the solution has 7 moves"),
        ("at 3 --step -1", "--step"),
        ("3 --trace --algorithm iterative", "--algorithm recursive"),
        ("1001 --algorithm recursive", "1000 disks"),
        ("--start ABC --algorithm recursive", "whole tower"),
        ("patterns 1001", "1000 disks"),
        ("patterns 3 --rules cyclic", "--rules"),
        ("next 1-2 3 4", "\"1-2\" does not"),
        ("next 12,3-x-x", "12 was read as one disk"),
        ("-n 3 distance", "the command comes first"),
        ("next 1 2", "one for each peg"),
        ("next @no-such-file", "no-such-file"),
    ] {
        assert_refused(&mut hanoi(arguments), cause);
    }
}

#[test]
fn a_million_disks_come_from_standard_input() {
    let letters = "C".repeat(999_998) + "AB";
    assert_eq!(stdout(hanoi("distance --start @-").write_stdin(letters), 0), "2\n");
    assert_refused(hanoi("distance --start @-").write_stdin("[".repeat(1_000_000)), "JSON");
}

#[test]
fn a_position_file_may_be_utf16() {
    let bytes: Vec<u8> =
        "\u{feff}2-134-567\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(stdout(hanoi("distance --start @-").write_stdin(bytes), 0), "14\n");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = Command::new(BINARY)
        .arg("64")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (first.as_str(), output.status.code(), output.stderr.len()),
        ("Move disk 1 from A to B", Some(0), 0)
    );
}

#[test]
fn a_huge_solution_is_not_written_to_a_file() {
    let file = tempfile::tempfile().unwrap();
    let output = Command::new(BINARY).arg("64").stdout(file.try_clone().unwrap()).output().unwrap();
    assert_eq!((output.status.code(), file.metadata().unwrap().len()), (Some(2), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("442 EB"));
}

#[cfg(target_os = "linux")]
#[test]
fn endless_input_and_failed_writes_are_errors() {
    assert_refused(&mut hanoi("next @/dev/zero"), "32 MB");
    for arguments in ["3", "distance 3", "patterns", "man", "completions bash", "--help"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = Command::new(BINARY).args(arguments.split(' ')).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{arguments}");
    }
}

#[test]
fn every_command_has_examples_a_manual_entry_and_completions() {
    let overview = stdout(&mut hanoi(""), 0);
    let listed = overview
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(commands.contains(&"solve"));
    let (manual, completions) =
        (stdout(&mut hanoi("man"), 0), stdout(&mut hanoi("completions zsh"), 0));
    for command in commands {
        assert!(
            stdout(&mut hanoi(&format!("{command} --help")), 0).contains("Examples:"),
            "{command}"
        );
        assert!(
            manual.contains(&format!("hanoi {command}")) && completions.contains(command),
            "{command}"
        );
    }
}

#[test]
fn a_range_of_sizes_gives_a_sequence() {
    assert_eq!(stdout(&mut hanoi("distance 1..4 --pegs 4"), 0), "1 1\n2 3\n3 5\n4 9\n");
    assert_eq!(json("distance -n 3..3 --json"), json!({"disks": 3, "distance": 7, "proven": true}));
    assert_refused(&mut hanoi("distance 4..1"), "goes downwards");
}

#[test]
fn a_position_may_stand_in_the_place_of_the_size() {
    for (short, long) in [
        ("solve 14-x-23", "solve --start 14-x-23"),
        ("14-x-23 --goal B", "solve --start 14-x-23 --goal B"),
        ("distance ACCA", "distance --start ACCA"),
        ("3 --trace", "3 --trace --algorithm recursive"),
    ] {
        assert_eq!(stdout(&mut hanoi(short), 0), stdout(&mut hanoi(long), 0));
    }
    assert_eq!(stdout(hanoi("next").arg("A:32 B:1 C:"), 0), stdout(&mut hanoi("next 32-1-x"), 0));
    assert_refused(&mut hanoi("solve 14-x-23 --start B"), "given twice");
    assert_refused(&mut hanoi("solve 1..3"), "no range");
}

#[test]
fn a_range_gives_a_line_for_each_size() {
    assert_eq!(stdout(&mut hanoi("count 1..4"), 0), "1 1\n2 2\n3 12\n4 1872\n");
    assert_eq!(stdout(&mut hanoi("survey 2..3 --pegs 4"), 0), "2 3 3 6 16\n3 5 5 30 64\n");
    assert_eq!(
        stdout(&mut hanoi("graph 1..2 --summary"), 0),
        "1 3 3 1 1 1.000000\n2 9 12 3 3 2.000000\n"
    );
}
