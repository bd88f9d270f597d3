//! How single lines and small tables are read, seen in the verdict and the moves that were played.

use hanoi_core::{Checker, Control, PuzzleOptions};

/// The verdict or its reason, and the number of legal moves, for three disks.
fn outcome(text: &str) -> String {
    let checker = Checker::new(PuzzleOptions::new().disks(3).goal("any"));
    let report = checker.check(text.as_bytes(), &Control::new()).unwrap();
    let reason = report.error().map(|fault| fault.reason().to_string());
    format!("{} {}", reason.unwrap_or(report.verdict().to_string()), report.legal_moves())
}

#[test]
fn a_move_is_made_if_it_begins_a_sentence() {
    for (text, is_made) in [
        ("First, we move disk 1 from A to C.", true),
        ("Enter the number of disks Move disk 1 from A to C", true),
        ("That is easy. INFO: move disk 1 from A to C", true),
        ("A->C (Move disk 1 from A to C)", true),
        ("This lets us move disk 1 from A to C.", false),
        ("We cannot move disk 1 from A to C.", false),
        ("## Move disk 1 from A to C", false),
        ("x = 1 // Move disk 1 from A to C", false),
    ] {
        assert_eq!(outcome(text), if is_made { "unfinished 1" } else { "no-moves 0" }, "{text}");
    }
}

#[test]
fn every_move_is_read_and_no_half_of_one() {
    for (text, expected) in [
        ("Move disk 1 from A to C - Move disk 2 from A to B", "unfinished 2"),
        ("A->B\nMove dsik 2 from A to C\n", "unreadable-move 1"),
        ("moves = [\n  (1, 'A', 'C'),  # not A->B\n  \"A -> B\",\n  null,\n]", "unreadable-move 2"),
        ("[[[3,2,1],[],[]], [[3,2],[],[1]]]", "unfinished 1"),
        ("from,to\nA,C\nA,?\ntotal,2\n", "unreadable-move 1"),
        ("hanoi(n, source, target, spare):\nhanoi(3, A, C, B)\n", "no-moves 0"),
        ("n=1 braucht 1\nn=2 braucht 3\nn=3 braucht 7\nn=4 braucht 15\n", "no-moves 0"),
    ] {
        assert_eq!(outcome(text), expected, "{text}");
    }
}

#[test]
fn a_table_has_its_columns_in_any_order_and_any_separator() {
    for text in [
        "disk,from,to\n1,1,3\n2,1,2",
        "To;Note;Disk;From\n3,0;\"a;b\";1,0;1,0\n;;;\n2,00;;2,0;1,0\n",
        "| Disk | Source Peg | Target Peg |\n|--|--|--|\n| 1 | Peg 1 | **3** |\n| 2 | 1 | 2 |",
        "   disk  from  to\n0     1     1   3\n1     2     1   2",
    ] {
        assert_eq!(outcome(text), "unfinished 2", "{text}");
    }
}

/// The outcome of the first five moves, each printed by `line` from its step, disk, source and target.
fn printed(names: [&str; 3], line: impl Fn(usize, usize, &str, &str) -> String) -> String {
    let moves = (1..).zip([(1, 0, 2), (2, 0, 1), (1, 2, 1), (3, 0, 2), (1, 1, 0)]);
    let lines: Vec<String> =
        moves.map(|(step, (disk, from, to))| line(step, disk, names[from], names[to])).collect();
    outcome(&format!("Türme von Hanoi\nWie viele? {}\nFertig!", lines.join("\n")))
}

#[test]
fn a_template_tells_the_step_the_disk_and_the_pegs_apart() {
    let trees = ["Alte Eiche", "Hohe Tanne", "Rote Buche"];
    for outcome in [
        printed(["1", "2", "3"], |step, disk, from, to| {
            format!("Zug {step}: Scheibe {disk} von {from} auf {to}")
        }),
        printed(["1", "2", "3"], |_, disk, from, to| format!("{from}の円盤{disk}を{to}へ")),
        printed(["左", "中央", "右"], |_, _, from, to| format!("{from}から{to}へ")),
        printed(trees, |_, disk, from, to| format!("{disk} von {from} zur {to}")),
    ] {
        assert_eq!(outcome, "unfinished 5");
    }
}

#[test]
fn a_peg_that_never_varies_is_not_taken_for_wording() {
    for names in [["A", "B", "C"], ["1", "2", "3"], ["links", "Mitte", "rechts"]] {
        let line =
            |_, disk, _: &str, to: &str| format!("Scheibe {disk} von {} nach {to}", names[0]);
        let outcome = printed(names, line);
        assert!(outcome == "no-moves 0" || outcome.starts_with("unreadable-move"), "{outcome}");
    }
}

#[test]
fn a_disk_that_never_varies_is_not_taken_for_wording() {
    let after = |words: &str| {
        printed(["A", "B", "C"], |step, _, from, to| {
            format!("Siirto {step}: {words} tangosta {from} tankoon {to}")
        })
    };
    for words in ["kiekko 0", "kiekko 1", "kiekko #3", "kiekko 9"] {
        assert_eq!(after(words), "unreadable-move 0", "{words}");
    }
    assert_eq!(after("2026-01-02 kiekko"), "unfinished 5");
}
