//! The explorer: first solutions of large puzzles, and every solution of five disks.

mod common;

use std::hash::RandomState;

use common::*;
use hanoi_core::{Peg, Position, Rules};
use petgraph::graph::{NodeIndex, UnGraph};

/// The strict walk of five disks is the free walk of four: the simple paths of this graph.
fn four_disk_graph() -> UnGraph<(), ()> {
    let pegs = [Peg::A, Peg::B, Peg::C];
    let mut edges = Vec::new();
    for node in 0..81 {
        let position =
            Position::new(3, [1, 3, 9, 27].map(|weight| pegs[node / weight % 3])).unwrap();
        for (from, to) in [(0, 1), (0, 2), (1, 2)] {
            if let Ok(step) = Rules::Classic.check(&position, None, pegs[from], pegs[to]) {
                edges.push((
                    node as u32,
                    (node + (to - from) * 3usize.pow(step.disk().number() as u32 - 1)) as u32,
                ));
            }
        }
    }
    UnGraph::from_edges(edges)
}

fn main() {
    for (arguments, steps) in [
        ("12", "177147"),
        ("12 --branch reverse", ""),
        ("12 --branch random --seed 1", ""),
        ("15", "4782969"),
    ] {
        let first = median(3, &format!("hanoi explore {arguments} | grep -F -e Steps -e solved"));
        assert!(first.stdout.contains("Puzzle solved!") && first.stdout.contains(steps));
        at_most(&format!("explore {arguments}, printed"), first.seconds, 2.0, "s");
    }

    let all = run("hanoi explore 5 --seek exhaustive --summary");
    let counted = run("hanoi count 5 --by-length").stdout;
    assert!(
        all.stdout.contains("Solutions: 6563711232\n")
            && all.stdout.ends_with(&counted["6563711232\n".len()..])
    );
    at_most("explore 5 --seek exhaustive --summary", all.seconds, 90.0, "s");

    let (graph, sample) = (four_disk_graph(), 200_000);
    assert_eq!(graph.edge_count(), 120);
    let paths = petgraph::algo::all_simple_paths::<Vec<_>, _, RandomState>(
        &graph,
        NodeIndex::new(0),
        NodeIndex::new(80),
        0,
        None,
    );
    let (found, seconds) = timed(|| paths.take(sample).count());
    assert_eq!(found, sample);
    let (ours, theirs) = (6_563_711_232.0 / all.seconds, sample as f64 / seconds);
    note("  ours", ours / 1e6, "million solutions a second");
    note(
        "  petgraph's all_simple_paths, first 200,000",
        theirs / 1e6,
        "million solutions a second",
    );
    at_least("against petgraph", ours / theirs, 1000.0, "times");
}
