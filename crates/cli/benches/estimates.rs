//! How long a search says that it will take, beside how long it does. This runs for about twenty minutes.

mod common;

use common::*;

const JOBS: [&str; 10] = [
    "distance 22 --pegs 5 --prove",
    "distance 20 --pegs 6 --prove",
    "distance 22 --pegs 7 --prove",
    "distance 19 --pegs 4 --rules cyclic",
    "distance 19 --pegs 4 --rules adjacent",
    "distance 22 --pegs 4 --rules star --goal B",
    "survey 20 --pegs 4",
    "survey 17 --pegs 4 --rules cyclic",
    "survey 18 --pegs 4 --rules adjacent",
    "distance 23 --pegs 5 --prove",
];

fn main() {
    for job in JOBS {
        let search = run(&format!("hanoi {job} --memory 12G 2>&1 >/dev/null"));
        // A search that expects to take under a minute says nothing.
        let minutes = search.stdout.split(' ').find_map(|word| word.parse().ok()).unwrap_or(1.0);
        assert!(search.stdout.is_empty() || search.stdout.contains("minute"), "{}", search.stdout);
        note(&format!("{job}: said {minutes} min"), search.seconds, "s");
        let ratio: f64 = 60.0 * minutes / search.seconds;
        at_most("  off by a factor of", ratio.max(ratio.recip()), 3.0, "");
    }
}
