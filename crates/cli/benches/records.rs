//! Proves again each tower that `data/proven.txt` calls proven, or whose width is on record in
//! `data/proof_widths.txt`. That takes about an hour and 16 GB. `-- 21` stops at 21 disks, and `-- 21 5` takes only
//! five pegs. The target beside a peer is for release 0.1.0.

mod common;

use common::*;

/// The tower that each row of widths begins with.
const FIRST_RECORDED_DISKS: usize = 12;

fn main() {
    let read = |name| {
        let path = format!("{}/../core/data/{name}", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_to_string(path).unwrap()
    };
    let (proven, recorded) = (read("proven.txt"), read("proof_widths.txt"));
    let mut arguments = std::env::args().skip(1).filter(|word| !word.starts_with('-'));
    let most_disks = arguments.next().map_or(usize::MAX, |disks| disks.parse().unwrap());
    let only_pegs = arguments.next();
    for row in rows(&recorded).filter(|row| only_pegs.as_ref().is_none_or(|pegs| pegs == row[0])) {
        let (pegs, widths) = (row[0], row[1].split(' '));
        let mut tallest = 0;
        for disks in 1..FIRST_RECORDED_DISKS {
            prove(pegs, disks);
        }
        for (disks, width) in (FIRST_RECORDED_DISKS..).zip(widths) {
            if disks <= most_disks {
                assert_eq!(prove(pegs, disks), width.parse().ok(), "{disks} disks on {pegs} pegs");
            }
            tallest = disks;
        }
        let claimed = rows(&proven).find(|row| row[0] == pegs).map(|row| row[1].parse().unwrap());
        assert!(claimed <= Some(tallest), "on {pegs} pegs more is claimed than was proven");
    }
}

/// Confirms the tower's distance, and gives the proof's widest layer.
fn prove(pegs: &str, disks: usize) -> Option<u64> {
    let command = format!("hanoi distance {disks} --pegs {pegs} --json");
    let (proof, megabytes) = with_memory(&format!("MEASURED {command} --prove --memory 24G"));
    let [found, known] = [&proof, &run(&command)]
        .map(|run| serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap());
    assert!(!found["distance"].is_null() && found["distance"] == known["distance"]);
    let job = format!("{disks} disks on {pegs} pegs: {}, in {megabytes:.0} MB", found["distance"]);
    match (pegs, disks) {
        ("5", 21) => {
            at_most(&job, proof.seconds, 60.0, "s");
            beside_peer("21 disks", 3, &format!("{command} --prove"), 1.5);
        }
        ("6", 18) => at_most(&job, proof.seconds, 10.0, "s"),
        (_, 16..) => note(&job, proof.seconds, "s"),
        _ => {}
    }
    found["layers"].as_array().unwrap().iter().filter_map(serde_json::Value::as_u64).max()
}
