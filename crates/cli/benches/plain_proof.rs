//! Compares the tuned proof with the plain one, on ever taller towers, for about ten minutes.

mod common;
#[expect(dead_code, reason = "it is also a program")]
#[path = "../../core/examples/plain_proof.rs"]
mod plain;

use common::*;

const SECONDS_FOR_EACH_PEG_COUNT: f64 = 200.0;
/// One disk more seldom takes more than so many times as long.
const GROWTH: f64 = 5.0;

fn main() {
    for (pegs, tallest) in [(5, 24), (6, 21), (7, 22)] {
        let (prover, mut spent) = timed(|| plain::Prover::new(pegs, plain::MOST_TABLE_ENTRIES));
        for disks in 10..=tallest {
            let tuned = run(&format!("hanoi distance {disks} --pegs {pegs} --prove"));
            let moves = tuned.stdout.trim().parse().unwrap();
            let (shorter, seconds) = timed(|| prover.shorter_solution(disks, moves));
            assert_eq!(shorter, None, "{disks} disks on {pegs} pegs");
            note(&format!("{disks} disks on {pegs} pegs: both proofs give {moves}"), seconds, "s");
            spent += tuned.seconds + seconds;
            if spent + GROWTH * seconds > SECONDS_FOR_EACH_PEG_COUNT {
                break;
            }
        }
    }
}
