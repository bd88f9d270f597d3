//! Exact search on four pegs, and the reference figures that are too large for the tests.

mod common;

use common::*;

fn data(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../core/tests/data/{name}.txt", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// The positions one move away, with two bits a disk. It allocates nothing, to be fair to the peer.
fn neighbours(code: u64, disks: usize) -> impl Iterator<Item = u64> {
    let (mut found, mut count, mut covered) = ([0; 6], 0, 0);
    for disk in 0..disks {
        let from = code >> (2 * disk) & 3;
        if covered & 1 << from == 0 {
            covered |= 1 << from;
            for to in (0..4).filter(|to| covered & 1 << to == 0) {
                found[count] = code ^ (from ^ to) << (2 * disk);
                count += 1;
            }
        }
    }
    found.into_iter().take(count)
}

/// The number of shortest solutions for a tower, by plain breadth-first search over an array.
fn count_plainly(disks: usize) -> u64 {
    let (mut ways, mut depth) = (vec![0u64; 1 << (2 * disks)], vec![u8::MAX; 1 << (2 * disks)]);
    (ways[0], depth[0]) = (1, 0);
    let mut queue = std::collections::VecDeque::from([0]);
    while let Some(code) = queue.pop_front() {
        for next in neighbours(code as u64, disks).map(|next| next as usize) {
            if depth[next] == u8::MAX {
                depth[next] = depth[code] + 1;
                queue.push_back(next);
            }
            if depth[next] == depth[code] + 1 {
                ways[next] = ways[next].wrapping_add(ways[code]);
            }
        }
    }
    ways[ways.len() - 1]
}

fn by_pathfinding(start: &str, goal: &str) -> usize {
    let pack = |letters: &str| {
        letters.bytes().fold(0u64, |code, letter| code << 2 | u64::from(letter - b'A'))
    };
    let neighbours = |&code: &u64| neighbours(code, start.len());
    pathfinding::directed::bfs::bfs_bidirectional(&pack(start), &pack(goal), neighbours, neighbours)
        .unwrap()
        .len()
        - 1
}

/// The number of moves printed, the seconds and the megabytes.
fn solve(start: &str, goal: &str) -> (usize, f64, f64) {
    let (run, memory) =
        with_memory(&format!("MEASURED hanoi solve --pegs 4 --start {start} --goal {goal}"));
    (run.stdout.lines().count(), run.seconds, memory)
}

fn pairs() {
    let mut random = fastrand::Rng::with_seed(1);
    for row in rows(&data("pairs")) {
        let (disks, (moves, seconds, memory)) = (row[0].len(), solve(row[0], row[1]));
        assert_eq!(moves.to_string(), row[2]);
        let Some((_, target)) = [(14, 0.15), (16, 1.5), (18, 12.0), (20, 60.0)]
            .into_iter()
            .find(|&(size, _)| size == disks)
        else {
            continue;
        };
        at_most(&format!("{disks}-disk reference pair"), seconds, target, "s");
        // The largest disks differ, or the puzzle would really be a smaller one.
        let mut letters = |first| {
            std::iter::once(first)
                .chain((1..disks).map(|_| random.char('A'..='D')))
                .collect::<String>()
        };
        let others: Vec<_> = (0..5).map(|_| solve(&letters('A'), &letters('B'))).collect();
        at_most(
            "  slowest of 5 random pairs",
            others.iter().map(|run| run.1).fold(0.0, f64::max),
            target,
            "s",
        );
        at_most(
            "  most memory of all 6",
            others.iter().map(|run| run.2).fold(memory, f64::max),
            8000.0,
            "MB",
        );
        if disks == 14 {
            let (distance, theirs) = timed(|| by_pathfinding(row[0], row[1]));
            assert_eq!(distance, moves);
            note("  pathfinding's bidirectional search", theirs, "s");
            at_least("  against pathfinding", theirs / seconds, 25.0, "times");
        }
    }
}

fn surveys() {
    for row in rows(&data("surveys")) {
        let (run, memory) =
            with_memory(&format!("MEASURED hanoi survey {} --pegs 4 --json", row[0]));
        assert!(run.stdout.contains(&format!("\"width\":{},", row[2])));
        assert!(run.stdout.contains(&format!("\"eccentricity\":{}}}", row[1])));
        if row[0] == "15" {
            assert!(run.stdout.contains(",588]"));
            at_most("survey 15 --pegs 4", run.seconds, 2.5, "s");
        } else if row[0] == "16" {
            at_most("survey 16 --pegs 4", run.seconds, 10.0, "s");
            at_most("  memory", memory, 2000.0, "MB");
        }
    }
}

fn restricted_towers() {
    for row in rows(&data("towers")).filter(|row| row[1] == "4" && row[2] != "classic") {
        let mut last = (0, 0.0);
        for (disks, moves) in (1..).zip(row[5].split(' ')) {
            let run = run(&format!(
                "hanoi {disks} --pegs 4 --rules {} --from {} --to {}",
                row[2], row[3], row[4]
            ));
            assert_eq!(run.stdout.lines().count().to_string(), moves);
            last = (disks, run.seconds);
        }
        note(
            &format!(
                "{} disks, {}, {} to {} (all of {} agrees)",
                last.0, row[2], row[3], row[4], row[0]
            ),
            last.1,
            "s",
        );
    }
}

fn main() {
    pairs();
    surveys();
    restricted_towers();
    for disks in 12..=14 {
        assert_eq!(
            run(&format!("hanoi count {disks} --pegs 4 --optimal")).stdout.trim(),
            count_plainly(disks).to_string()
        );
    }
    for disks in [15, 19] {
        let run = run(&format!("hanoi count {disks} --pegs 4 --optimal"));
        note(&format!("count {disks} --optimal: {}", run.stdout.trim()), run.seconds, "s");
    }
}
