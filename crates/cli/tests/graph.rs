//! `graph`, proofs and own rules, from the command line.

use crate::common::*;

#[test]
fn a_proof_gives_its_layers() {
    let proof = json("distance 9 --pegs 5 --prove --json");
    assert_eq!((&proof["distance"], &proof["proven"]), (&27.into(), &true.into()));
    assert_eq!(proof["layers"][0], 1);
}

#[test]
fn own_rules_serve_every_kind_of_command() {
    let rules = "--rules AB,BC,CA,BA";
    for command in ["solve 4", "explore 4", "explore 4 --optimal --format text"] {
        let moves = stdout(&mut hanoi(&format!("{command} {rules}")), 0);
        stdout(hanoi(&format!("check -n 4 {rules}")).write_stdin(moves), 0);
    }
    let row = json(&format!("generate 4 --seed 1 {rules}"));
    assert_eq!(row["rules"], "AB,BA,BC,CA");
    let report = stdout(hanoi(&format!("check -n 1 {rules}")).write_stdin("A->C"), 1);
    assert!(report.contains("not from A to C"), "{report}");
    let log = "# hanoi game log,version=1,disks=1 pegs=3 rules=AB+BA+BC+CA,start=A,goal=B\n\
               time,event,disk,from,to\n1.0,move,1,A,B\n";
    stdout(hanoi("check").write_stdin(log), 0);
    assert_eq!(stdout(hanoi("explore --rank -").write_stdin(log), 0), "1\n");
}

#[test]
fn only_one_way_moves_are_drawn_with_arrows() {
    let folder = tempfile::tempdir().unwrap();
    let strokes = |rules: &str| {
        let picture = folder.path().join(format!("{rules}.svg"));
        hanoi(&format!("draw 1 --graph --rules {rules} -o")).arg(&picture).assert().success();
        let text = std::fs::read_to_string(picture).unwrap();
        text.lines().find(|line| line.starts_with("<path")).unwrap().matches('M').count()
    };
    assert_eq!(["classic", "AB,BC,CA,BA", "cyclic"].map(strokes), [3, 5, 6]);
}

#[test]
fn what_is_too_large_is_refused_with_what_would_fit() {
    for (arguments, cause) in [
        ("graph 14 --pegs 4 --summary", "up to 10 disks"),
        ("graph 40", "20 disks"),
        ("distance 30 --pegs 5 --prove", "at most 28 disks"),
        ("distance 40 --prove", "at most 22 disks"),
        ("distance 20 --pegs 6 --prove --memory 1MB", "raise --memory"),
        ("solve 3 --rules AB,BC", "cannot be reached"),
    ] {
        assert_refused(&mut hanoi(arguments), cause);
    }
}
