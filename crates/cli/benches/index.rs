//! Counting, jumping, ranking and sampling between scattered positions on three pegs.
//! The peer needs `pip install graphillion`.

mod common;

use common::*;
use hanoi_core::{Control, Count, Explorer, PuzzleOptions, Walk};

/// Prints the number of paths between two positions, and the seconds that counting them took.
const GRAPHILLION: &str = r#"
import itertools, sys, time
from graphillion import GraphSet
start, goal = sys.argv[1:]
edges = [
    ("".join(larger) + one + rest * smaller, "".join(larger) + other + rest * smaller)
    for smaller in range(len(start))
    for larger in itertools.product("ABC", repeat=len(start) - smaller - 1)
    for one, other, rest in ("ABC", "ACB", "BCA")
]
began = time.perf_counter()
GraphSet.set_universe(sorted(edges), traversal="as-is")
print(GraphSet.paths(start, goal).len(), time.perf_counter() - began)
"#;

fn ends(disks: usize) -> [String; 2] {
    ["ABC", "CABBAC"].map(|letters| letters.chars().cycle().take(disks).collect())
}

fn main() {
    for walk in ["strict", "free"] {
        let puzzle = |disks| {
            let [start, goal] = ends(disks);
            format!("--start {start} --goal {goal} --walk {walk}")
        };
        for (command, disks, options, target) in [
            ("count", 14, "", 5.0),
            ("count", 16, "", 60.0),
            ("count", 8, "--by-length", 5.0),
            ("explore", 6, "--sample 10000", 2.0),
            ("explore", 10, "--sample 1", 5.0),
            ("explore", 7, "--length 1201", 5.0),
            ("explore", 7, "--longest", 5.0),
        ] {
            let timed =
                median(3, &format!("hanoi {command} {} {options} >/dev/null", puzzle(disks)));
            at_most(&format!("{command} {disks} {options}, {walk}"), timed.seconds, target, "s");
        }
        for (disks, target) in [(10, 5.0), (12, 60.0)] {
            jump_and_rank(&format!("{disks} disks, {walk}"), &puzzle(disks), target);
        }
    }
    against_graphillion();
}

fn jump_and_rank(job: &str, puzzle: &str, target: f64) {
    let folder = tempfile::tempdir().unwrap();
    let [number, solution] = ["number", "solution"].map(|name| folder.path().join(name));
    let count: Count = run(&format!("hanoi count {puzzle}")).stdout.parse().unwrap();
    let skipped = count.portion(2, 7);
    std::fs::write(&number, skipped.to_string()).unwrap();
    let (number, solution) = (number.display(), solution.display());
    let (jump, megabytes) = with_memory(&format!(
        "MEASURED hanoi explore {puzzle} --skip @{number} --format text >{solution}"
    ));
    let rank = run(&format!("hanoi explore {puzzle} --rank {solution}"));
    assert_eq!(rank.stdout.parse(), Ok(&skipped + &1.into()));
    at_most(&format!("explore --skip, {job}"), jump.seconds, target, "s");
    at_most("  memory", megabytes, 1000.0, "MB");
    at_most(&format!("explore --rank, {job}"), rank.seconds, target, "s");
}

fn against_graphillion() {
    let [start, goal] = ends(7);
    let peer =
        std::process::Command::new("python3").args(["-c", GRAPHILLION, &start, &goal]).output();
    let Some(peer) = peer.ok().filter(|peer| peer.status.success()) else {
        return println!("Graphillion is not installed, so it is left out");
    };
    let peer = String::from_utf8(peer.stdout).unwrap();
    let (count, seconds) = peer.trim().split_once(' ').unwrap();
    let command = median(11, &format!("hanoi count --start {start} --goal {goal} --walk free"));
    let puzzle = PuzzleOptions::new().start(start).goal(goal).build().unwrap();
    let (ours, our_seconds) =
        timed(|| Explorer::new(&puzzle).walk(Walk::Free).count(&Control::new()));
    assert_eq!([command.stdout.trim(), &ours.unwrap().to_string()], [count; 2]);
    let seconds: f64 = seconds.parse().unwrap();
    note("count 7, free: Graphillion's call", seconds, "s");
    note("  our call", our_seconds * 1e3, "ms");
    note("  our whole command, with a shell", command.seconds * 1e3, "ms");
    at_least("against Graphillion, call for call", seconds / our_seconds, 500.0, "times");
}
