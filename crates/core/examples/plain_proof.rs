//! The proof of `search/proof/` again, plainly and slowly. It uses nothing of the crate, so each
//! checks the other: `cargo run --release --example plain_proof -- PEGS DISKS MOVES`.
//!
//! A tower on peg 0 is *cleared* when pegs 0 and 1 are empty. If its smaller disks need m moves for
//! that, the tower needs 2m + 1. This is a breadth-first search for a clearing, which drops a position
//! only if groups of its disks, each on its own, already need more moves than are left.

use std::collections::VecDeque;

/// The peg of each disk, smallest first, in four bits each.
type Position = u128;

/// A larger table drops more positions, and takes longer to make.
pub const MOST_TABLE_ENTRIES: usize = 12_000_000;

fn peg_of(position: Position, disk: usize) -> usize {
    (position >> (4 * disk)) as usize & 15
}

fn neighbours(position: Position, pegs: usize, disks: usize, mut visit: impl FnMut(Position)) {
    let mut has_smaller = [false; 9];
    for disk in 0..disks {
        let from = peg_of(position, disk);
        if !std::mem::replace(&mut has_smaller[from], true) {
            let targets = (0..pegs).filter(|&to| !has_smaller[to]);
            targets.for_each(|to| visit(position ^ ((from ^ to) as Position) << (4 * disk)));
        }
    }
}

fn is_cleared(position: Position, disks: usize) -> bool {
    (0..disks).all(|disk| peg_of(position, disk) > 1)
}

/// The spare pegs are interchangeable, so they are named in the order of their largest disks.
fn with_spares_in_order(position: Position, disks: usize) -> Position {
    let (mut names, mut next_name) =
        ([Some(0), Some(1), None, None, None, None, None, None, None], 1);
    (0..disks).rev().fold(0, |renamed, disk| {
        let name = names[peg_of(position, disk)].get_or_insert_with(|| {
            next_name += 1;
            next_name
        });
        renamed << 4 | *name
    })
}

/// For each position of so many disks, the fewest moves that clear it.
struct Table {
    pegs: usize,
    disks: usize,
    moves: Vec<u8>,
}

impl Table {
    fn new(pegs: usize, disks: usize) -> Self {
        let mut table = Self { pegs, disks, moves: vec![u8::MAX; pegs.pow(disks as u32)] };
        let position = |index: usize| {
            (0..disks)
                .map(|disk| ((index / pegs.pow(disk as u32) % pegs) as Position) << (4 * disk))
                .sum()
        };
        let mut queue: VecDeque<Position> =
            (0..table.moves.len()).map(position).filter(|&one| is_cleared(one, disks)).collect();
        for &cleared in &queue {
            let index = table.index(cleared);
            table.moves[index] = 0;
        }
        while let Some(position) = queue.pop_front() {
            let moves = table.moves[table.index(position)];
            neighbours(position, pegs, disks, |next| {
                let index = table.index(next);
                if table.moves[index] == u8::MAX {
                    table.moves[index] = moves + 1;
                    queue.push_back(next);
                }
            });
        }
        table
    }

    fn index(&self, position: Position) -> usize {
        (0..self.disks).rev().fold(0, |index, disk| index * self.pegs + peg_of(position, disk))
    }
}

/// Proves towers on one number of pegs.
pub struct Prover {
    pegs: usize,
    /// For 0, 1, 2 … disks.
    tables: Vec<Table>,
}

impl Prover {
    /// Makes the tables, of which the largest has at most so many entries.
    pub fn new(pegs: usize, most_entries: usize) -> Self {
        Self {
            pegs,
            tables: (0..=most_entries.ilog(pegs) as usize)
                .map(|disks| Table::new(pegs, disks))
                .collect(),
        }
    }

    /// No move serves two groups, and other disks only get in the way. So the groups' moves add up.
    fn lower_bound(&self, position: Position, disks: usize) -> usize {
        let group = self.tables.len() - 1;
        let of_groups = |smallest_group: usize| {
            let (mut sum, mut first, mut size) = (0, 0, smallest_group);
            while first < disks {
                let table = &self.tables[size.min(disks - first)];
                sum += usize::from(table.moves[table.index(position >> (4 * first))]);
                (first, size) = (first + size, group);
            }
            sum
        };
        of_groups(group).max(of_groups(disks % group))
    }

    /// The length of a tower's shortest solution, if that is below `to_beat`.
    pub fn shorter_solution(&self, tower: usize, to_beat: usize) -> Option<usize> {
        let (disks, mut before, mut layer) = (tower - 1, Vec::new(), vec![0]);
        for moves in 0..to_beat / 2 {
            if layer.iter().any(|&position| is_cleared(position, disks)) {
                return Some(2 * moves + 1);
            }
            let mut next = Vec::new();
            for &position in &layer {
                neighbours(position, self.pegs, disks, |after| {
                    if moves + 1 + self.lower_bound(after, disks) < to_beat / 2 {
                        next.push(with_spares_in_order(after, disks));
                    }
                });
            }
            next.sort_unstable();
            next.dedup();
            next.retain(|one| {
                layer.binary_search(one).is_err() && before.binary_search(one).is_err()
            });
            before = std::mem::replace(&mut layer, next);
        }
        None
    }
}

fn main() {
    let numbers: Vec<usize> =
        std::env::args().skip(1).filter_map(|word| word.parse().ok()).collect();
    let [pegs @ 4..=9, disks @ 1..=33, moves] = numbers[..] else {
        return eprintln!("Give 4 to 9 pegs, 1 to 33 disks, and the number of moves to beat.");
    };
    match Prover::new(pegs, MOST_TABLE_ENTRIES).shorter_solution(disks, moves) {
        Some(fewer) => println!("{fewer} moves will do."),
        None => println!("No solution has fewer than {moves} moves."),
    }
}

#[test]
fn it_agrees_with_the_tuned_proof_and_corrects_a_claim_that_is_too_high() {
    use hanoi_core::{Control, PuzzleOptions};
    for pegs in 4..=7 {
        let prover = Prover::new(pegs, 3000);
        for disks in 1..=9 {
            let tower = PuzzleOptions::new().pegs(pegs).disks(disks).build().unwrap();
            let moves = tower.prove(&Control::new()).unwrap().moves().to_u64().unwrap() as usize;
            let found = [moves, moves + 2].map(|claim| prover.shorter_solution(disks, claim));
            assert_eq!(found, [None, Some(moves)], "{disks} disks on {pegs} pegs");
        }
    }
}
