//! Proves again each tower that `data/proven.txt` calls proven.

mod common;

use common::*;

fn main() {
    let path = format!("{}/../core/data/proven.txt", env!("CARGO_MANIFEST_DIR"));
    for row in rows(&std::fs::read_to_string(path).unwrap()) {
        for disks in 1..=row[1].parse().unwrap() {
            let command = format!("hanoi distance {disks} --pegs {}", row[0]);
            let (proof, megabytes) = with_memory(&format!("MEASURED {command} --prove"));
            assert_eq!(proof.stdout, run(&command).stdout);
            let job = format!(
                "{disks} disks on {} pegs: {}, in {megabytes:.0} MB",
                row[0],
                proof.stdout.trim()
            );
            match (row[0], disks) {
                ("5", 21) => at_most(&job, proof.seconds, 60.0, "s"),
                ("6", 18) => at_most(&job, proof.seconds, 10.0, "s"),
                (_, 16..) => note(&job, proof.seconds, "s"),
                _ => {}
            }
        }
    }
}
