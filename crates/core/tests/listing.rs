//! The writers, against formatting each move on its own.

use std::io::{self, Write};

use crate::common::*;
use hanoi_core::{Algorithm, Format, Listing, Move, PegNames, Puzzle, Rules, Solution};

const FORMATS: [Format; 5] =
    [Format::Text, Format::Judge, Format::Json, Format::Csv, Format::States];

fn plainly(solution: &Solution, format: Format, skip: usize, limit: usize) -> String {
    let window: Vec<(usize, Move)> = (1..).zip(solution.moves()).skip(skip).take(limit).collect();
    let rows = |row: fn(usize, usize, usize, usize) -> String| -> Vec<String> {
        window
            .iter()
            .map(|(number, step)| {
                row(*number, step.disk().number(), step.from().index(), step.to().index())
            })
            .collect()
    };
    match format {
        Format::Text => window.iter().map(|(_, step)| format!("{step}\n")).collect(),
        Format::Judge => {
            format!("{}\n", window.len())
                + &rows(|_, _, from, to| format!("{} {}\n", from + 1, to + 1)).concat()
        }
        Format::Json => {
            format!("[{}]\n", rows(|_, disk, from, to| format!("[{disk},{from},{to}]")).join(","))
        }
        Format::Csv => {
            "step,disk,from,to\n".to_owned()
                + &rows(|step, disk, from, to| format!("{step},{disk},{},{}\n", peg(from), peg(to)))
                    .concat()
        }
        _ => replay(solution.puzzle(), solution.moves())[skip..=skip + window.len()]
            .iter()
            .map(|position| format!("{position}\n"))
            .collect(),
    }
}

/// Takes only a part of what it is given, as a pipe may.
struct Sips(Vec<u8>);

impl Write for Sips {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(&bytes[..bytes.len().min(5000)])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn written(listing: &Listing) -> String {
    let mut out = Sips(Vec::new());
    listing.write(&mut out).unwrap();
    String::from_utf8(out.0).unwrap()
}

fn window(solution: &Solution, format: Format, skip: usize, limit: usize) -> Listing<'_> {
    Listing::new(solution).format(format).skip((skip as u64).into()).limit((limit as u64).into())
}

#[test]
fn every_format_and_window_matches_plain_formatting() {
    let mut random = fastrand::Rng::with_seed(5);
    for disks in (0..=14).cycle().take(60) {
        let solution = solve(&random_puzzle(&mut random, Rules::Classic, 3, disks));
        let length = solution.moves().count();
        for format in FORMATS {
            for (skip, limit) in [
                (0, length),
                (length, 1),
                (0, 0),
                (random.usize(..=length), random.usize(..=length)),
            ] {
                assert!(
                    written(&window(&solution, format, skip, limit))
                        == plainly(&solution, format, skip, limit)
                );
            }
        }
    }
}

#[test]
fn the_block_writer_matches_plain_formatting() {
    let mut random = fastrand::Rng::with_seed(6);
    let puzzles = [Puzzle::classic(19).unwrap(), random_puzzle(&mut random, Rules::Classic, 3, 40)];
    for solution in puzzles.iter().map(solve) {
        for format in [Format::Text, Format::Judge, Format::Json] {
            for (skip, limit) in [(0, 600_000), (4096, 300_001), (random.usize(..100_000), 400_000)]
            {
                assert!(
                    written(&window(&solution, format, skip, limit))
                        == plainly(&solution, format, skip, limit)
                );
            }
        }
    }
}

#[test]
fn the_recursive_algorithm_makes_the_same_moves() {
    for (disks, from, to) in
        [(0, "A", "C"), (1, "A", "C"), (5, "B", "A"), (6, "C", "B"), (3, "B", "B")]
    {
        let solution = solve(&towers(Rules::Classic, 3, disks, from, to));
        for skip in 0..=solution.moves().count() {
            for (format, limit) in FORMATS.into_iter().zip([100, 3, 0, 7, 1]) {
                let listing =
                    window(&solution, format, skip, limit).algorithm(Algorithm::Recursive);
                assert_eq!(written(&listing), plainly(&solution, format, skip, limit));
            }
        }
    }
}

#[test]
fn both_algorithms_jump_far() {
    let solution = solve(&Puzzle::classic(1000).unwrap());
    let listing = Listing::new(&solution)
        .format(Format::Csv)
        .skip("9".repeat(300).parse().unwrap())
        .limit(50.into());
    assert!(written(&listing).contains(&format!("\n1{},301,", "0".repeat(300))));
    assert_eq!(written(&listing), written(&listing.clone().algorithm(Algorithm::Recursive)));
}

#[test]
fn lettered_pegs_are_strings_in_json() {
    let solution = solve(&Puzzle::classic(1).unwrap());
    assert_eq!(
        written(&Listing::new(&solution).format(Format::Json).peg_names(PegNames::Letters)),
        "[[1,\"A\",\"C\"]]\n"
    );
}

#[test]
fn the_stated_size_is_close_and_never_too_high() {
    let solution = solve(&Puzzle::classic(14).unwrap());
    let traced = Listing::new(&solution).algorithm(Algorithm::Recursive).trace(true);
    for listing in
        FORMATS.map(|format| Listing::new(&solution).format(format)).into_iter().chain([traced])
    {
        let size = written(&listing).len() as u64;
        let stated = listing.least_bytes().unwrap().to_u64().unwrap();
        assert!((size * 9 / 10..=size).contains(&stated), "{stated} for {size}");
    }
}
